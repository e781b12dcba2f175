//! The command line of a day's own binary.

use crate::day::{Day, Solution, choose};
use anyhow::{Result, bail, ensure};
use cases::{Part, Selection};
use lexopt::{Arg, Parser, ValueExt};

pub const USAGE: &str = "\
Options: [FILE | --example [N|NAME] | --no-example] [--part 1|2] [--solution NAME]
It solves FILE, or else your input, or else the examples. For more, use `cargo day`.";

#[derive(Default)]
pub struct Options {
    /// `None` for the user's input or, if there is none, the examples.
    pub cases: Option<Selection>,
    pub solutions: Vec<&'static Solution>,
    /// `--part` and `--solution`, as they were given.
    pub flags: Vec<String>,
    pub wants_help: bool,
}

impl Options {
    pub fn parse(day: &Day) -> Result<Self> {
        let mut options = Self::default();
        let mut parts = Part::BOTH.to_vec();
        let mut name = None;
        let mut parser = Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Value(file) => options.select(Selection::Files(vec![file.into()]))?,
                Arg::Long("example") => options.select(examples(&mut parser))?,
                Arg::Long("no-example") => options.select(Selection::Input)?,
                Arg::Long("part") => {
                    let part = parser.value()?.string()?;
                    parts = vec![part.parse()?];
                    options.flags.push(format!("--part={part}"));
                }
                Arg::Long("solution") => {
                    let solution = parser.value()?.string()?;
                    options.flags.push(format!("--solution={solution}"));
                    name = Some(solution);
                }
                Arg::Long("help") | Arg::Short('h') => options.wants_help = true,
                Arg::Long(flag) => bail!("there is no --{flag}"),
                Arg::Short(flag) => bail!("there is no -{flag}"),
            }
        }
        let keys = day.keys();
        let chosen = parts.into_iter().filter_map(|part| choose(&keys, part, name.as_deref()));
        options.solutions = chosen.filter_map(|key| day.solution(key)).collect();
        let fits = options.flags.is_empty() || !options.solutions.is_empty();
        ensure!(fits, "no solver fits {}", options.flags.join(" "));
        Ok(options)
    }

    fn select(&mut self, cases: Selection) -> Result<()> {
        ensure!(self.cases.is_none(), "name one file or example at most");
        self.cases = Some(cases);
        Ok(())
    }
}

/// What `--example` means, with the number or name after it if there is one.
fn examples(parser: &mut Parser) -> Selection {
    let name = parser.values().ok().and_then(|mut values| values.next());
    name.map_or(Selection::Examples, |name| Selection::Example(name.display().to_string()))
}

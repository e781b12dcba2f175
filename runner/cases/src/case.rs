//! A case: one text to solve, and what it should give.
//!
//! A [`Selection`] says which cases are wanted, and gives the [`Origin`] of each. [`Case::load`]
//! reads one, and [`Case::judge`] gives the verdict on what a solution made of it.

mod judge;

pub use judge::{Judgement, lost_solver};

use crate::workspace::{self, name_of};
use crate::{Example, Id, InputDir, Manifest, Params, Part, Record, RecordFile, input, walk};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Which of a day's cases are wanted.
#[derive(Clone, Default, PartialEq)]
pub enum Selection {
    /// The examples, and then the user's input.
    #[default]
    Everything,
    /// The examples alone.
    Examples,
    /// The example with this number or name.
    Example(String),
    /// The user's input alone.
    Input,
    /// These files, each `.txt` in these folders, and standard input for `-`.
    Files(Vec<PathBuf>),
}

/// Where a case's text is from.
#[derive(Clone)]
pub enum Origin {
    /// The day's `puzzle.toml`.
    Example(Box<Example>),
    /// The user's own input for the day.
    Input(PathBuf),
    /// Any other file, or standard input.
    File(PathBuf),
}

/// One text to solve.
#[derive(Clone)]
pub struct Case {
    /// Its puzzle.
    pub id: Id,
    /// Where it is from.
    pub origin: Origin,
    /// Normalised.
    pub text: String,
    /// What is known of its answers. For an example that is only what `puzzle.toml` says.
    pub record: Record,
    /// What `puzzle::param` reads.
    pub params: Params,
}

/// How long a solver may take.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    /// The time.
    pub time: Duration,
    /// Whether nobody asked for it. Such a limit is lifted for a solver that waits for the keyboard.
    pub is_default: bool,
}

impl Selection {
    /// The wanted examples. A skipped one is left out, unless it is named, which is an error.
    pub fn examples(&self, id: Id, manifest: &Manifest) -> Result<Vec<Origin>> {
        let examples = manifest.examples.iter().filter(|example| example.skip.is_none());
        Ok(match self {
            Self::Everything | Self::Examples => examples.map(Origin::from).collect(),
            Self::Input | Self::Files(_) => Vec::new(),
            Self::Example(name) => vec![find_example(name, id, manifest)?],
        })
    }

    /// The wanted files. The user's input is among them only if it is there.
    pub fn files(&self, id: Id, inputs: &InputDir) -> Result<Vec<Origin>> {
        let Self::Files(paths) = self else {
            let own = inputs.existing_input(id).filter(|_| self.has_input());
            return Ok(Vec::from_iter(own.map(Origin::Input)));
        };
        let mut files = Vec::new();
        for path in paths {
            let texts = if path.is_dir() { walk::texts_in(path) } else { Ok(vec![path.clone()]) };
            let (texts, name) = (texts.context(name_of(path))?, path.display());
            ensure!(
                !texts.is_empty(),
                "{name}: this folder holds no .txt file; name one that does, or a file"
            );
            files.extend(texts.into_iter().map(Origin::File));
        }
        Ok(files)
    }

    /// Whether it asks for examples and nothing else.
    pub fn is_examples_only(&self) -> bool {
        matches!(self, Self::Examples | Self::Example(_))
    }

    /// Whether it asks for the user's input.
    pub fn has_input(&self) -> bool {
        matches!(self, Self::Everything | Self::Input)
    }
}

/// The example with this number or name, or else the file `NAME.txt` in the day's folder.
fn find_example(name: &str, id: Id, manifest: &Manifest) -> Result<Origin> {
    let (examples, file) = (&manifest.examples, id.manifest_name());
    let numbered = examples.iter().find(|example| name.parse() == Ok(example.index));
    let named = examples.iter().find(|example| example.name.as_deref() == Some(name));
    if let Some(example) = numbered.or(named) {
        let Some(why) = &example.skip else { return Ok(example.into()) };
        bail!("example {name} is skipped ({why}); delete its `skip` line in {file}");
    }
    if let Some(folder) = workspace::root().and_then(|root| workspace::day_folder(root, id)) {
        let mut files = walk::names_in(&folder).into_iter().map(|file| folder.join(file));
        if let Some(file) = files.find(|file| file.ends_with(format!("{name}.txt"))) {
            return Ok(Origin::File(file));
        }
    }
    let known: Vec<_> = examples.iter().map(|it| it.label().replacen("example ", "", 1)).collect();
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    bail!("there is no such example as {name}; {file} has {known}")
}

impl From<&Example> for Origin {
    fn from(example: &Example) -> Self {
        Self::Example(example.clone().into())
    }
}

impl Origin {
    /// The example that it is, if it is one.
    pub fn example(&self) -> Option<&Example> {
        if let Self::Example(example) = self { Some(example) } else { None }
    }

    /// Whether it is an example.
    pub fn is_example(&self) -> bool {
        matches!(self, Self::Example(_))
    }

    /// The file that it is, if it is no example.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Example(_) => None,
            Self::Input(path) | Self::File(path) => Some(path),
        }
    }

    /// Such as `example 2`, or a path, which starts from the workspace if it lies in it.
    pub fn name(&self) -> String {
        match self {
            Self::Example(example) => example.label(),
            Self::Input(path) | Self::File(path) => name_of(path),
        }
    }

    /// Whether it runs for `part`.
    pub fn covers(&self, part: Part) -> bool {
        self.example().is_none_or(|example| example.covers(part))
    }

    /// Whether it is an example that is only proposed for `part`.
    pub fn is_proposed(&self, part: Part) -> bool {
        self.example().is_some_and(|example| example.is_proposed(part))
    }
}

impl Case {
    /// Reads the text, and the record beside it if there is one.
    pub fn load(id: Id, origin: Origin) -> Result<Self> {
        let text = match &origin {
            Origin::Example(example) => example.input.clone(),
            Origin::Input(path) | Origin::File(path) => input::read(path)?,
        };
        let mut case = Self { id, origin, text, record: Record::default(), params: Params::new() };
        if let Some(file) = case.record_file() {
            case.record = file.load()?;
        } else if let Some(example) = case.origin.example() {
            case.record.answers = example.answers.clone();
            case.params = example.params.clone();
        }
        Ok(case)
    }

    /// The file for its record, if it can have one.
    pub fn record_file(&self) -> Option<RecordFile<'_>> {
        RecordFile::beside(self.origin.path()?, self.id, &self.text)
    }

    /// The answer that it should give, if one is known.
    pub fn expected(&self, part: Part) -> Option<&str> {
        // The last star is claimed with a `0`, which is no answer.
        let has_puzzle = self.id.parts().contains(&part);
        if has_puzzle { self.record.expected(part) } else { self.record.answers[part].as_deref() }
    }

    /// Its time limit: the one `given` on the command line, or else an example's own, or else the
    /// `default`. Zero means none.
    pub fn limit(&self, given: Option<Duration>, default: Option<Duration>) -> Option<TimeLimit> {
        let asked = given.or(self.origin.example().and_then(|example| example.timeout));
        let time = asked.or(default).filter(|time| !time.is_zero())?;
        Some(TimeLimit { time, is_default: asked.is_none() })
    }
}

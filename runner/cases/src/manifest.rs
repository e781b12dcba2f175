//! A day's `puzzle.toml`: its title and its examples.

use crate::{Answers, Id, Limit, Part, text, toml, workspace};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;
use toml_edit::{Item, Table, TableLike, Value};

const MOST_EXAMPLES: usize = 1000;
const EXAMPLE_KEYS: [&str; 8] =
    ["name", "input", "part1", "part2", "params", "timeout", "skip", "guess"];

/// An example's `params` table.
pub type Params = BTreeMap<String, String>;

/// What a `puzzle.toml` says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// Empty until someone fills it in.
    pub title: String,
    /// Those with an input or an answer. A new day starts with a blank one, which is left out.
    pub examples: Vec<Example>,
}

/// One `[[example]]`, or one entry of `example = [ … ]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Example {
    /// Its place in the file, from 1.
    pub index: usize,
    /// The line on which its `input` starts, from 1.
    pub line: usize,
    /// What its author calls it.
    pub name: Option<String>,
    /// Normalised as any input is.
    pub input: String,
    /// What it should give.
    pub answers: Answers,
    /// For `puzzle::param`.
    pub params: Params,
    /// Its own time limit, in place of the usual one. Zero lifts the limit.
    pub timeout: Option<Duration>,
    /// Why it isn't run, if it isn't.
    pub skip: Option<String>,
    /// The parts for which it is only proposed: taken from the puzzle's page, and not yet
    /// confirmed. The file's key is `guess`: `true` stands for both parts, and `"part2"` for one.
    pub proposed: Vec<Part>,
}

impl Manifest {
    /// The day's file as it is now in the workspace. A program that runs outside its workspace
    /// uses the copy that was `compiled` into it.
    pub fn load(id: Id, compiled: &[u8]) -> Result<Self> {
        match workspace::root().and_then(|root| workspace::day_folder(root, id)) {
            Some(folder) => Self::read(&folder),
            None => Self::from_bytes(compiled),
        }
    }

    /// Reads the file in a day's folder.
    pub fn read(folder: &Path) -> Result<Self> {
        let bytes = text::read_bytes(&folder.join("puzzle.toml"), Limit::TOML)?;
        Self::from_bytes(&bytes.context("it is missing; `cargo day new` adds it")?)
    }

    /// Reads the file's bytes, in any encoding that an input may have.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes.to_vec())?;
        let document = toml::parse_with_places(&text)?;
        let document = document.as_table();
        only_keys(document, &["title", "example"])?;
        let tables = example_tables(document).context(
            "write each example under a line `[[example]]`, or all as in `example = [{ input = \"ab\" }]`",
        )?;
        if tables.len() > MOST_EXAMPLES {
            bail!("it is over the limit of {MOST_EXAMPLES} examples; delete some");
        }
        let line_ends: Vec<_> = text.match_indices('\n').map(|(byte, _)| byte).collect();
        let mut examples = Vec::new();
        for (table, index) in tables.into_iter().zip(1..) {
            let start = table.get("input").and_then(Item::span).unwrap_or_default().start;
            let line = 1 + line_ends.partition_point(|&end| end < start);
            let example = Example::read(table, index, line).context(format!("example {index}"))?;
            if !example.input.is_empty() || !example.answers.is_empty() {
                examples.push(example);
            }
        }
        let title = toml::string(document, "title")?.unwrap_or_default().to_owned();
        Ok(Self { title, examples })
    }
}

impl Example {
    /// Whether it is meant for `part`: it has that answer, or has none at all.
    pub fn covers(&self, part: Part) -> bool {
        self.answers[part].is_some() || self.answers.is_empty()
    }

    /// Whether it is only proposed for `part`.
    pub fn is_proposed(&self, part: Part) -> bool {
        self.proposed.contains(&part)
    }

    /// Whether its input is a single line.
    pub fn is_tiny(&self) -> bool {
        !self.input.contains('\n')
    }

    /// `example 2`, or `example 2 (small)`.
    pub fn label(&self) -> String {
        let name = self.name.as_ref().map(|name| format!(" ({name})"));
        format!("example {}{}", self.index, name.unwrap_or_default())
    }

    fn read(table: &dyn TableLike, index: usize, line: usize) -> Result<Self> {
        only_keys(table, &EXAMPLE_KEYS)?;
        let input = toml::string(table, "input")?.context("it needs an `input`")?;
        let skip = toml::string(table, "skip").ok();
        let skip =
            skip.context("`skip` takes a reason, as in `skip = \"needs the real input\"`")?;
        Ok(Self {
            index,
            line,
            name: toml::string(table, "name")?.map(str::to_owned),
            input: text::unify_line_ends(input.to_owned()).trim_end_matches('\n').to_owned(),
            answers: toml::answers(table)?,
            params: params(table)?,
            timeout: timeout(table)?,
            skip: skip.map(str::to_owned),
            proposed: proposed(table)?,
        })
    }
}

/// The examples in either of TOML's forms, unless they are in neither.
fn example_tables(document: &Table) -> Option<Vec<&dyn TableLike>> {
    match document.get("example") {
        None => Some(Vec::new()),
        Some(Item::ArrayOfTables(tables)) => Some(tables.iter().map(|table| table as _).collect()),
        Some(list) => list.as_array()?.iter().map(|it| Some(it.as_inline_table()? as _)).collect(),
    }
}

fn params(example: &dyn TableLike) -> Result<Params> {
    let mut params = Params::new();
    let Some(item) = example.get("params") else { return Ok(params) };
    let table = item.as_table_like().context("write `params` as in `params = { size = 7 }`")?;
    for (name, value) in table.iter() {
        // TOML puts every key below an `[example.params]` line into that table.
        let is_misplaced = ["part1", "part2"].contains(&name);
        ensure!(!is_misplaced, "`{name}` is among the parameters; move it above them");
        let value = match value.as_value() {
            Some(Value::String(text)) => text.value().clone(),
            Some(Value::Integer(number)) => number.value().to_string(),
            Some(Value::Float(number)) => number.value().to_string(),
            Some(Value::Boolean(flag)) => flag.value().to_string(),
            _ => bail!("the parameter `{name}` must be a number, a string, true or false"),
        };
        params.insert(name.to_owned(), value);
    }
    Ok(params)
}

fn timeout(example: &dyn TableLike) -> Result<Option<Duration>> {
    let Some(seconds) = example.get("timeout") else { return Ok(None) };
    let whole = seconds.as_integer().and_then(|whole| whole.try_into().ok());
    let limit = whole.map(Duration::from_secs);
    let limit = limit.or_else(|| Duration::try_from_secs_f64(seconds.as_float()?).ok());
    ensure!(limit.is_some(), "`timeout` takes seconds, as in `timeout = 60`, or 0 for no limit");
    Ok(limit)
}

fn proposed(example: &dyn TableLike) -> Result<Vec<Part>> {
    let Some(guess) = example.get("guess") else { return Ok(Vec::new()) };
    match (guess.as_bool(), guess.as_str()) {
        (Some(true), _) => Ok(Part::BOTH.to_vec()),
        (Some(false), _) => Ok(Vec::new()),
        (_, Some("part1")) => Ok(vec![Part::One]),
        (_, Some("part2")) => Ok(vec![Part::Two]),
        _ => bail!("`guess` must be true or false, or name a part as in `guess = \"part2\"`"),
    }
}

fn only_keys(table: &dyn TableLike, known: &[&str]) -> Result<()> {
    for (key, _) in table.iter() {
        ensure!(known.contains(&key), "unknown key `{key}`; use `{}`", known.join("`, `"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Example, Manifest};

    fn examples(text: &str) -> Result<Vec<Example>, String> {
        let manifest = Manifest::from_bytes(text.as_bytes());
        manifest.map(|manifest| manifest.examples).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn a_list_says_the_same_as_tables_with_any_line_ends() {
        let list =
            "example = [\n{ input = 'a', part1 = 1 },\n\n\n{ input = 'b', params.n = 2 },\n]";
        let tables =
            "[[example]]\ninput = 'a'\npart1 = '1'\n[[example]]\ninput = 'b'\nparams.n = 2";
        let expected = examples(tables).unwrap();
        assert_eq!(expected.iter().map(|example| example.line).collect::<Vec<_>>(), [2, 5]);
        assert_eq!(examples(list).unwrap(), expected);
        assert_eq!(examples(&list.replace('\n', "\r\n")).unwrap(), expected);
    }

    #[test]
    fn a_mistake_is_named_with_its_example() {
        for (line, problem) in [
            ("part3 = 1", "unknown key `part3`"),
            ("timeout = -1", "`timeout` takes seconds"),
            ("skip = true", "`skip` takes a reason"),
            ("guess = 'part3'", "`guess` must be"),
            ("params.part1 = 1", "`part1` is among the parameters"),
        ] {
            let error = examples(&format!("example = [{{ input = 'a', {line} }}]")).unwrap_err();
            assert!(error.starts_with(&format!("example 1: {problem}")), "{error}");
        }
    }
}

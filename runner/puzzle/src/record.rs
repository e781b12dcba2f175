//! The record beside an input: its right answers, and what the site said to each guess.

use crate::id::{Answers, Id, Part};
use crate::{files, text, toml};
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

/// What is known about one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The right answers.
    pub answers: Answers,
    /// Oldest first. An update may change or add guesses, but not remove them.
    pub guesses: Vec<Guess>,
}

/// One answer sent to the site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The part that it was for.
    pub part: Part,
    /// As it was sent.
    pub answer: String,
    /// What came back, such as `too-high`.
    pub verdict: String,
    /// When, such as `2024-12-13T05:10:00Z`.
    pub time: String,
}

/// Where the record of one input is kept, and what it must describe.
pub struct RecordFile<'a> {
    /// The file, which need not exist.
    pub path: PathBuf,
    id: Id,
    input: &'a str,
}

impl<'a> RecordFile<'a> {
    /// `X.toml` for `X.txt`, whose text is `input`. Other files, and `puzzle.txt`, have no record.
    pub fn beside(path: &Path, id: Id, input: &'a str) -> Option<Self> {
        let is_taken =
            |stem| ["puzzle", "cargo"].iter().any(|name| name.eq_ignore_ascii_case(stem));
        (path.extension()?.eq_ignore_ascii_case("txt")
            && !path.file_stem()?.to_str().is_some_and(is_taken))
        .then(|| Self { path: path.with_extension("toml"), id, input })
    }

    /// Reads the record. No file means an empty one.
    pub fn load(&self) -> Result<Record> {
        Ok(self.open()?.1)
    }

    /// Reads, changes and replaces the record, under a lock. Comments and unknown keys survive.
    pub fn update<T>(&self, change: impl FnOnce(&mut Record) -> Result<T>) -> Result<T> {
        let lock = files::lock_beside(&self.path)?;
        let (mut document, old) = self.open()?;
        let mut new = old.clone();
        let result = change(&mut new)?;
        if new != old {
            self.store(&mut document, &old, &new);
            lock.replace(&self.path, document.to_string().as_bytes())?;
        }
        Ok(result)
    }

    /// Reads a record's text, and checks that it is this input's.
    pub fn parse(&self, text: &str) -> Result<(DocumentMut, Record)> {
        const DAMAGED: &str = "this record is damaged; mend it, or move it away to start afresh";
        let document = toml::parse(text).context(DAMAGED)?;
        let table = document.as_table();
        toml::check_format(&document)?;
        if let Some(puzzle) = toml::string(table, "puzzle").context(DAMAGED)? {
            ensure!(
                puzzle.parse().ok() == Some(self.id),
                "this record is for puzzle {puzzle}, not {}; name that puzzle, or move it away",
                self.id
            );
        }
        if let Some(hash) = toml::string(table, "input_sha256").context(DAMAGED)? {
            ensure!(
                hash.eq_ignore_ascii_case(&sha256(self.input)),
                "the input has changed since this record was written; restore the input, or move \
                 the record away and use --accept again"
            );
        }
        let record = read(table).context(DAMAGED)?;
        Ok((document, record))
    }

    fn open(&self) -> Result<(DocumentMut, Record)> {
        let opened =
            text::read_file(&self.path).and_then(|text| self.parse(&text.unwrap_or_default()));
        opened.with_context(|| crate::workspace::name_of(&self.path))
    }

    /// Writes the difference between `old` and `new` into the document that `old` came from.
    pub fn store(&self, document: &mut DocumentMut, old: &Record, new: &Record) {
        toml::set(document, "format", toml::FORMAT);
        toml::set(document, "puzzle", self.id.to_string());
        toml::set(document, "input_sha256", sha256(self.input));
        for part in Part::BOTH.into_iter().filter(|&part| old.answers[part] != new.answers[part]) {
            match &new.answers[part] {
                Some(answer) => toml::set(document, part.key(), answer),
                None => drop(document.remove(part.key())),
            }
        }
        let tables = document.entry("guess").or_insert(ArrayOfTables::new().into());
        let Some(tables) = tables.as_array_of_tables_mut() else { return };
        tables.extend((tables.len()..new.guesses.len()).map(|_| Table::new()));
        for (index, (table, guess)) in tables.iter_mut().zip(&new.guesses).enumerate() {
            if old.guesses.get(index) != Some(guess) {
                toml::set(table, "part", guess.part as i64);
                toml::set(table, "answer", &guess.answer);
                toml::set(table, "verdict", &guess.verdict);
                toml::set(table, "time", &guess.time);
            }
        }
    }
}

fn read(table: &Table) -> Result<Record> {
    let guesses = toml::tables(table, "guess")?.into_iter().zip(1..);
    let guesses = guesses.map(|(table, n)| guess(table).with_context(|| format!("guess {n}")));
    Ok(Record { answers: toml::answers(table)?, guesses: guesses.collect::<Result<_>>()? })
}

fn guess(table: &Table) -> Result<Guess> {
    let required = |key| toml::answer(table, key)?.with_context(|| format!("it needs `{key}`"));
    let time = match table.get("time").and_then(Item::as_value) {
        Some(Value::Datetime(time)) => time.value().to_string(),
        _ => toml::answer(table, "time")?.unwrap_or_default(),
    };
    Ok(Guess {
        part: required("part")?.parse()?,
        answer: required("answer")?,
        verdict: required("verdict")?,
        time,
    })
}

/// The SHA-256 of `text`, in hexadecimal.
pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().fold(String::new(), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

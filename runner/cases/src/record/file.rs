//! A record's file: reading it, checking that it is of this input, and changing it.

use super::{Record, Submission, Verdict};
use crate::toml::{self, set};
use crate::workspace::name_of;
use crate::{Id, Part, files, text};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

const DAMAGED: &str = "this record is damaged; mend it, or move it away to start afresh";

/// Where the record of one input is kept, and what it must describe.
pub struct RecordFile<'a> {
    /// The file, which need not exist.
    pub path: PathBuf,
    id: Id,
    /// The input's normalised text.
    input: &'a str,
}

impl<'a> RecordFile<'a> {
    /// `X.toml` for `X.txt`, whose text is `input`. Other files have no record, and nor do
    /// `puzzle.txt` and `Cargo.txt`, whose names are taken.
    pub fn beside(path: &Path, id: Id, input: &'a str) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.strip_suffix(".txt")? {
            "" | "puzzle" | "cargo" => None,
            _ => Some(Self { path: path.with_extension("toml"), id, input }),
        }
    }

    /// Reads the record. No file means an empty one.
    pub fn load(&self) -> Result<Record> {
        self.open().map(|(_, record)| record)
    }

    /// Reads, changes and replaces the record, under a lock. Comments and unknown keys survive.
    pub fn update<T>(&self, change: impl FnOnce(&mut Record) -> Result<T>) -> Result<T> {
        let lock = files::lock_beside(&self.path)?;
        let (mut document, old) = self.open()?;
        let mut new = old.clone();
        let result = change(&mut new)?;
        if new != old {
            self.write(&mut document, &old, &new);
            lock.replace(&self.path, document.to_string().as_bytes())?;
        }
        Ok(result)
    }

    fn open(&self) -> Result<(DocumentMut, Record)> {
        let text = text::read_file(&self.path).map(Option::unwrap_or_default);
        text.and_then(|text| self.parse(&text)).context(name_of(&self.path))
    }

    /// Reads a record's text, and checks that it is this input's.
    pub fn parse(&self, text: &str) -> Result<(DocumentMut, Record)> {
        let (document, record) = parse(&self.path, text)?;
        if let Some(puzzle) = toml::string(document.as_table(), "puzzle").context(DAMAGED)? {
            let (id, remedy) = (self.id, "name that puzzle, or move it away");
            let is_ours = puzzle.parse().ok() == Some(id);
            ensure!(is_ours, "this record is for puzzle {puzzle}, not {id}; {remedy}");
        }
        if let Some(hash) = toml::string(document.as_table(), "input_sha256").context(DAMAGED)? {
            ensure!(
                hash.eq_ignore_ascii_case(&text::sha256(self.input)),
                "the input has changed since this record was written; restore the input, or move \
                 the record away and use --accept again"
            );
        }
        Ok((document, record))
    }

    /// Writes the difference between `old` and `new` into the document that `old` came from.
    pub fn write(&self, document: &mut Table, old: &Record, new: &Record) {
        set(document, "format", files::FORMAT);
        set(document, "puzzle", self.id.to_string());
        set(document, "input_sha256", text::sha256(self.input));
        for part in Part::BOTH.into_iter().filter(|&part| old.answers[part] != new.answers[part]) {
            if let Some(answer) = &new.answers[part] {
                set(document, part.key(), answer);
            } else {
                // One that stays does no harm, since the site's verdict counts for more.
                toml::remove_if_bare(document, part.key());
            }
        }
        let tables = document.entry("guess").or_insert(ArrayOfTables::new().into());
        let Some(tables) = tables.as_array_of_tables_mut() else { return };
        while tables.len() < new.submissions.len() {
            tables.push(Table::new());
        }
        for (index, (table, sent)) in tables.iter_mut().zip(&new.submissions).enumerate() {
            if old.submissions.get(index) != Some(sent) {
                write_submission(table, sent);
            }
        }
    }
}

impl Record {
    /// Reads the record beside the input at `path`, without that input, which may be missing.
    pub fn beside(path: &Path) -> Result<Self> {
        let path = path.with_extension("toml");
        let text = text::read_file(&path).with_context(|| name_of(&path))?;
        let (_, record) = parse(&path, &text.unwrap_or_default()).context(name_of(&path))?;
        Ok(record)
    }
}

fn parse(path: &Path, text: &str) -> Result<(DocumentMut, Record)> {
    toml::check_readable(text)?;
    let document = toml::parse_with_places(text).context(DAMAGED)?;
    toml::check_format(&document)?;
    let mut record = read(&document).context(DAMAGED)?;
    for (key, byte) in misplaced_answers(document.as_table(), true).into_iter().take(10) {
        let (name, (line, _)) = (name_of(path), text::position(text, byte));
        let rule = "an answer is `part1` or `part2`, above any [table]";
        record.warnings.push(format!("{name}:{line}: `{key}` is ignored here; {rule}"));
    }
    Ok((document.into_mut(), record))
}

fn read(file: &Table) -> Result<Record> {
    let mut record = Record { answers: toml::answers(file)?, ..Record::default() };
    let Some(tables) = file.get("guess") else { return Ok(record) };
    let tables = tables.as_array_of_tables().context("write each `guess` under `[[guess]]`")?;
    for (table, number) in tables.iter().zip(1..) {
        let submission = read_submission(table).with_context(|| format!("[[guess]] {number}"))?;
        record.submissions.push(submission);
    }
    Ok(record)
}

fn read_submission(table: &Table) -> Result<Submission> {
    let required = |key| toml::answer(table, key)?.with_context(|| format!("it needs `{key}`"));
    let time = match table.get("time") {
        Some(Item::Value(Value::Datetime(time))) => time.value().to_string(),
        _ => toml::answer(table, "time")?.unwrap_or_default(),
    };
    Ok(Submission {
        part: required("part")?.parse()?,
        answer: required("answer")?,
        verdict: Verdict::from_word(&required("verdict")?),
        time,
        is_overruled: table.get("overruled").and_then(Item::as_bool) == Some(true),
    })
}

fn write_submission(table: &mut Table, sent: &Submission) {
    set(table, "part", sent.part as i64);
    set(table, "answer", &sent.answer);
    set(table, "verdict", sent.verdict.word());
    set(table, "time", &sent.time);
    if sent.is_overruled {
        set(table, "overruled", true);
    }
}

/// Each key that was surely meant as an answer, such as `Part_2`, with its byte in the file.
fn misplaced_answers(table: &dyn TableLike, is_top: bool) -> Vec<(String, usize)> {
    const MEANT: [&str; 8] =
        ["part1", "part2", "partone", "parttwo", "p1", "p2", "answer1", "answer2"];
    let mut found = Vec::new();
    for (key, item) in table.iter() {
        let counts = is_top && ["part1", "part2"].contains(&key);
        if !counts && MEANT.contains(&key.to_lowercase().replace(['_', '-', ' '], "").as_str()) {
            let span = table.key(key).and_then(toml_edit::Key::span);
            found.push((key.to_owned(), span.unwrap_or_default().start));
        }
        if let Some(inner) = item.as_table_like() {
            found.extend(misplaced_answers(inner, false));
        }
        for inner in item.as_array_of_tables().into_iter().flatten() {
            found.extend(misplaced_answers(inner, false));
        }
    }
    found
}

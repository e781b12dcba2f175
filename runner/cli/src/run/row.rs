//! One result of a run.

use cases::workspace::name_of;
use cases::{Case, Ending, Example, Id, Judgement, Origin, Outcome, Part, Status};
use puzzle::Key;
use std::fmt::Display;
use std::path::PathBuf;

/// The label of the user's own input.
pub const OWN_INPUT: &str = "your input";

/// What one solution made of one case, or why something couldn't run.
#[derive(Clone)]
pub struct Row {
    pub id: Id,
    /// `None` if it is about the whole day.
    pub key: Option<Key>,
    pub subject: Subject,
    pub status: Status,
    pub outcome: Outcome,
    pub expected: Option<String>,
    /// What went wrong, for people: where, what, and the line with a caret.
    pub explanation: Option<String>,
    pub showing: Showing,
}

/// How a table shows a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Alone,
    /// On one line with the other one-line examples that this solution passes.
    Shared,
    /// Only in the last line: an example with no news, in a run of many days.
    Counted,
}

/// What a row is about.
#[derive(Clone)]
pub enum Subject {
    /// The day's code, which doesn't build.
    Code,
    /// Its `puzzle.toml`, which can't be read.
    Manifest,
    Case(Origin),
    /// The user's input, which isn't at this path.
    NoInput(PathBuf),
    NoExample,
}

impl Row {
    /// Judges one solution's outcome.
    pub fn judged(case: &Case, key: &Key, outcome: Outcome) -> Self {
        let Judgement { status, explanation } = case.judge(key.part, &outcome);
        let (id, expected) = (case.id, case.expected(key.part).map(str::to_owned));
        let (key, subject) = (Some(key.clone()), Subject::Case(case.origin.clone()));
        Self { id, key, subject, status, outcome, expected, explanation, showing: Showing::Alone }
    }

    /// A part that isn't written, and had nothing to run on.
    pub fn unwritten(id: Id, key: &Key, subject: Subject) -> Self {
        Self::new(id, Some(key), subject, Status::Unsolved, Ending::Unwritten)
    }

    /// Something that couldn't be read, run or recorded.
    pub fn error(id: Id, key: Option<&Key>, subject: Subject, why: &dyn Display) -> Self {
        let row = Self::new(id, key, subject, Status::Error, Ending::Error(format!("{why:#}")));
        let path = row.path().unwrap_or_default();
        let place = if path == "-" { "standard input" } else { &path };
        Self { explanation: Some(format!("{place}: {why:#}")), ..row }
    }

    pub fn build_failed(id: Id, errors: &str) -> Self {
        let ending = Ending::Error(errors.into());
        let row = Self::new(id, None, Subject::Code, Status::BuildFailed, ending);
        Self { explanation: Some(format!("{} doesn't build:\n{errors}", id.crate_name())), ..row }
    }

    fn new(id: Id, key: Option<&Key>, subject: Subject, status: Status, ending: Ending) -> Self {
        let (key, outcome, expected, explanation) = (key.cloned(), ending.into(), None, None);
        Self { id, key, subject, status, outcome, expected, explanation, showing: Showing::Alone }
    }

    /// Whether it is about `part`, or about the whole day.
    pub fn concerns(&self, part: Part) -> bool {
        self.key.as_ref().is_none_or(|key| key.part == part)
    }

    /// The example that it ran on, if it did.
    pub fn example(&self) -> Option<&Example> {
        if let Subject::Case(origin) = &self.subject { origin.example() } else { None }
    }

    /// Whether it ran on an example that is only proposed for its part.
    pub fn is_proposed(&self) -> bool {
        self.example().zip(self.key.as_ref()).is_some_and(|(it, key)| it.is_proposed(key.part))
    }

    /// The file that it is about: as typed, or else relative to the workspace.
    pub fn path(&self) -> Option<String> {
        match &self.subject {
            Subject::Code => None,
            Subject::Case(Origin::File(path)) => Some(path.display().to_string()),
            Subject::Case(Origin::Input(path)) | Subject::NoInput(path) => Some(name_of(path)),
            _ => Some(self.id.manifest_name()),
        }
    }

    /// The shortest name that tells its subject from the run's others.
    pub fn label(&self) -> String {
        match (&self.subject, &self.key) {
            (Subject::Case(origin), Some(key)) => label_of(origin, key.part),
            (Subject::NoInput(_), _) => "no input".to_owned(),
            (Subject::NoExample, _) => "no example".to_owned(),
            _ => self.path().unwrap_or_default(),
        }
    }
}

/// The shortest name that tells a case from the run's others.
pub fn label_of(origin: &Origin, part: Part) -> String {
    match origin {
        Origin::Input(_) => OWN_INPUT.to_owned(),
        _ if origin.is_proposed(part) => format!("{}, proposed", origin.name()),
        _ => origin.name(),
    }
}

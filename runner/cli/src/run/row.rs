//! One result of a run.

use crate::project::manifest_name;
use puzzle::day::Key;
use puzzle::id::{Id, Part};
use puzzle::manifest::Example;
use puzzle::outcome::{Ending, Outcome, Status};
use puzzle::show;
use puzzle::workspace::name_of;
use std::path::Path;

/// The label of the user's own input.
pub const OWN_INPUT: &str = "your input";

/// What one solution made of one text, or why a whole day couldn't run.
pub struct Row {
    pub id: Id,
    pub key: Option<Key>,
    pub source: Option<Source>,
    pub status: Status,
    pub outcome: Outcome,
    pub expected: Option<String>,
    /// What went wrong, for people: where, what, and the line with a caret.
    pub explanation: Option<String>,
    /// An example with no news, which a table of many days only counts.
    pub is_routine: bool,
}

/// Where a text is from.
#[derive(Clone)]
pub struct Source {
    /// As typed, or else relative to the workspace.
    pub path: String,
    pub example: Option<Example>,
    /// Whether it is the user's own input for the day.
    pub is_own: bool,
}

impl Source {
    pub fn example(path: String, example: &Example) -> Self {
        Self { path, example: Some(example.clone()), is_own: false }
    }

    pub fn file(path: &Path, is_own: bool) -> Self {
        let path = if is_own { name_of(path) } else { path.display().to_string() };
        Self { path, example: None, is_own }
    }

    /// The shortest name that tells it from the run's other texts.
    pub fn label(&self) -> String {
        match &self.example {
            Some(example) if example.guess => format!("{}, a guess", example.label()),
            Some(example) => example.label(),
            None if self.is_own => OWN_INPUT.to_owned(),
            None => self.path.clone(),
        }
    }

    /// The name by which to find it.
    fn full_name(&self) -> String {
        match &self.example {
            Some(_) => format!("{}, {}", self.path, self.label()),
            None if self.path == "-" => "standard input".to_owned(),
            None => self.path.clone(),
        }
    }
}

impl Row {
    /// Judges an outcome on `text`.
    pub fn new(
        id: Id,
        key: &Key,
        source: &Source,
        text: &str,
        outcome: Outcome,
        expected: Option<&str>,
    ) -> Self {
        let strict = outcome.ending.judge(expected);
        let status =
            source.example.as_ref().map_or(strict, |it| it.judge(key.part, &outcome.ending));
        let explanation = strict.is_failure().then(|| {
            let hint = if strict == Status::Timeout { "; change that with --timeout" } else { "" };
            show::error(&source.full_name(), text, &(outcome.describe(expected) + hint))
        });
        let (key, source) = (Some(key.clone()), Some(source.clone()));
        let expected = expected.map(str::to_owned);
        Self { id, key, source, status, outcome, expected, explanation, is_routine: false }
    }

    /// A solution that couldn't be run on a source, or whose answer couldn't be recorded.
    pub fn error(id: Id, key: &Key, source: &Source, message: String) -> Self {
        Self::new(id, key, source, "", Ending::Error(message).into(), None)
    }

    pub fn build_failed(id: Id, message: &str) -> Self {
        let explanation = format!("{} doesn't build:\n{message}", id.crate_name());
        Self::of_day(id, Status::BuildFailed, message, explanation)
    }

    pub fn bad_manifest(id: Id, message: &str) -> Self {
        let path = manifest_name(id);
        let row = Self::of_day(id, Status::Error, message, format!("{path}: {message}"));
        Self { source: Some(Source { path, example: None, is_own: false }), ..row }
    }

    fn of_day(id: Id, status: Status, message: &str, explanation: String) -> Self {
        let (outcome, explanation) = (Ending::Error(message.to_owned()).into(), Some(explanation));
        let (key, source, expected) = (None, None, None);
        Self { id, key, source, status, outcome, expected, explanation, is_routine: false }
    }

    /// Makes this `wrong`, if it is one of several results that disagree.
    pub fn mark_disputed(&mut self) {
        if matches!(self.outcome.ending, Ending::Answer(_) | Ending::NoAnswer) {
            self.status = Status::Wrong;
            self.explanation = Some("the solutions disagree, and no answer is on record".into());
        }
    }

    /// Whether it is about `part`, or about the whole day.
    pub fn concerns(&self, part: Part) -> bool {
        self.key.as_ref().is_none_or(|key| key.part == part)
    }

    /// The example that it ran on, if it did.
    pub fn example(&self) -> Option<&Example> {
        self.source.as_ref()?.example.as_ref()
    }

    /// Its text and solution, in a few words.
    pub fn label(&self) -> String {
        let source = self.source.as_ref().map(Source::label);
        let solution = self.key.as_ref().and_then(|key| key.name.clone());
        source.into_iter().chain(solution).collect::<Vec<_>>().join(", ")
    }
}

//! What a run is to do.

use crate::build::Programs;
use cases::{Case, Id, Params, Part, Record, Selection};
use puzzle::day::choose;
use puzzle::{Body, Key};
use std::collections::BTreeSet;
use std::time::Duration;

/// The choices that make up a run. The default is each part's default solution, on everything.
#[derive(Default)]
pub struct Plan {
    pub part: Option<Part>,
    pub solutions: Solutions,
    pub cases: Selection,
    pub accept: Accept,
    /// As given: zero means no limit.
    pub timeout: Option<Duration>,
    /// How many parts may run at once. Zero is as good as one.
    pub jobs: usize,
    pub style: Style,
    /// Whether parts are repeated, for a steady time.
    pub is_steady: bool,
    /// Those of `--param`.
    pub params: Params,
}

/// Which of a part's solutions run.
#[derive(Default, PartialEq)]
pub enum Solutions {
    #[default]
    Default,
    Named(String),
    All,
}

/// Whether answers are recorded.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Accept {
    #[default]
    No,
    /// Where the record has none.
    New,
    /// Over those that it has, too.
    Replace,
}

/// How the rows are shown.
#[derive(Default)]
pub enum Style {
    #[default]
    Table,
    Json,
    Hidden,
}

impl Plan {
    /// The parts to run, each with at least one of the day's `keys`. One with no solver has a
    /// stand-in.
    pub fn parts(&self, id: Id, keys: &[Key]) -> Vec<(Part, Vec<Key>)> {
        let mut parts = Vec::new();
        for part in Part::BOTH.into_iter().filter(|&part| self.has_part(part)) {
            let mut all: Vec<_> = keys.iter().filter(|key| key.part == part).cloned().collect();
            if all.is_empty() && id.parts().contains(&part) {
                all.push(Key { part, name: None, body: Body::Template, solves_both: false });
            }
            let chosen = match &self.solutions {
                Solutions::Default => Vec::from_iter(choose(&all, part, None).cloned()),
                Solutions::Named(name) => Vec::from_iter(choose(&all, part, Some(name)).cloned()),
                Solutions::All => all,
            };
            if !chosen.is_empty() {
                parts.push((part, chosen));
            }
        }
        parts
    }

    /// Whether `case` is what the run is about. An example is only a check, unless it is asked for.
    fn is_about(&self, case: &Case) -> bool {
        !case.origin.is_example() || self.cases.is_examples_only()
    }

    pub fn wants_steady_time(&self, case: &Case) -> bool {
        self.is_steady && self.is_about(case)
    }

    /// Gives `case` the run's parameters. What is known of its answers doesn't hold for those.
    pub fn with_params(&self, mut case: Case) -> Case {
        if !self.params.is_empty() && self.is_about(&case) {
            case.params.extend(self.params.clone());
            case.record = Record::default();
        }
        case
    }

    fn has_part(&self, part: Part) -> bool {
        self.part.is_none_or(|only| only == part)
    }

    /// Whether the command line names the inputs.
    pub fn has_given_files(&self) -> bool {
        matches!(self.cases, Selection::Files(_))
    }

    /// The message for a run in which no day has a part to run.
    pub fn why_nothing_ran(&self, programs: &Programs) -> String {
        let Solutions::Named(name) = &self.solutions else {
            return "nothing to run: a year's last day has no part 2".to_owned();
        };
        let mut names = BTreeSet::from(["default"]);
        for day in programs.days.values().flatten() {
            names.extend(day.keys.iter().filter(|key| self.has_part(key.part)).map(Key::label));
        }
        format!("no solution is named `{name}`; choose from: {}", Vec::from_iter(names).join(", "))
    }
}

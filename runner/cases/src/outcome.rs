//! How one run of one solution ended, and the verdict on that.

use serde_derive::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

/// The result of one run of one solution.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// What came of it.
    pub ending: Ending,
    /// The answer to part 2, from a run for part 1 that solves both.
    pub second_answer: Option<String>,
    /// Whether the times are of many runs, and not of the first.
    pub is_steady: bool,
    /// Whether it ended in the generator.
    pub is_unparsed: bool,
    /// The generator's time, if there is one and it finished.
    pub parse: Option<Duration>,
    /// The solver's time, if it gave an answer.
    pub solve: Option<Duration>,
    /// The most heap that the two held, in a program that counts it.
    pub peak_heap: Option<usize>,
    /// The names that were passed to `puzzle::param`.
    pub params_read: BTreeSet<String>,
}

/// The ways in which a run can end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// With an answer.
    Answer(String),
    /// The solver returned `None`.
    #[default]
    NoAnswer,
    /// There is no solver, or it is still the template's.
    Unwritten,
    /// At any other `todo!()`.
    Todo(String),
    /// With a bad input, a returned `Err`, or a generator's `None`.
    Error(String),
    /// With a panic, an abort, an exit or a stack overflow.
    Panic(String),
    /// At its time limit.
    Timeout(String),
}

/// The verdict on an outcome. It displays as the JSON spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The expected answer.
    Correct,
    /// Not the expected answer.
    Wrong,
    /// There is nothing to compare with.
    Unchecked,
    /// The part isn't written yet.
    Unsolved,
    /// See [`Ending::Error`].
    Error,
    /// See [`Ending::Panic`].
    Panic,
    /// See [`Ending::Timeout`].
    Timeout,
    /// The day doesn't compile.
    BuildFailed,
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        Self { ending, ..Self::default() }
    }
}

impl Outcome {
    /// The answer, if there is one.
    pub fn answer(&self) -> Option<&str> {
        if let Ending::Answer(answer) = &self.ending { Some(answer) } else { None }
    }

    /// The time from text to answer, if there is an answer.
    pub fn total(&self) -> Option<Duration> {
        Some(self.solve? + self.parse.unwrap_or_default())
    }

    /// What a run that solves both parts has made of the second. Its time is counted with the first.
    #[must_use]
    pub fn of_part_two(&self) -> Self {
        let ending = self.second_answer.clone().map_or(self.ending.clone(), Ending::Answer);
        Self { ending, second_answer: None, parse: None, solve: None, ..self.clone() }
    }
}

impl Ending {
    /// The ending of a run that took longer than `limit`.
    pub fn after(limit: Duration) -> Self {
        Self::Timeout(format!("no answer within {}", crate::show::duration(limit)))
    }

    /// What went wrong, if something did.
    pub fn problem(&self) -> Option<&str> {
        match self {
            Self::Todo(why) | Self::Error(why) | Self::Panic(why) | Self::Timeout(why) => Some(why),
            Self::Answer(_) | Self::NoAnswer | Self::Unwritten => None,
        }
    }
}

impl Status {
    /// Whether it makes a run exit with 1.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Correct | Self::Unchecked | Self::Unsolved)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Unchecked => "unchecked",
            Self::Unsolved => "unsolved",
            Self::Error => "error",
            Self::Panic => "panic",
            Self::Timeout => "timeout",
            Self::BuildFailed => "build-failed",
        })
    }
}

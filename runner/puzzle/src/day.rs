//! What a day exposes. The macros fill these tables from its source.

use crate::id::{Id, Part};
pub use aoc_runner::{ArcStr, Runner};
use serde_derive::{Deserialize, Serialize};
use std::error::Error;

/// One day's crate.
pub struct Day {
    /// Its puzzle.
    pub id: Id,
    /// Its `puzzle.toml`, as it was when compiled.
    pub manifest: &'static [u8],
    /// Its solvers, in the order written.
    pub solutions: &'static [Solution],
}

/// Runs a generator, and gives the solver that is ready for its output.
pub type Generate = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// One `#[aoc]` attribute.
pub struct Solution {
    /// The part that it solves.
    pub part: Part,
    /// The attribute's third word.
    pub name: Option<&'static str>,
    /// False for a solver that takes the text itself.
    pub has_generator: bool,
    /// The way in.
    pub generate: Generate,
}

/// Names a solution, to another process too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key {
    /// The part that it solves.
    pub part: Part,
    /// `None` for the unnamed one.
    pub name: Option<String>,
}

impl Day {
    /// Each solution's key, by part, with a part's default first: the unnamed one, or else the
    /// first written.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys: Vec<_> = self.solutions.iter().map(Solution::key).collect();
        keys.sort_by_key(|key| (key.part, key.name.is_some()));
        keys
    }

    /// The solution that `key` names.
    pub fn solution(&self, key: &Key) -> Option<&'static Solution> {
        self.solutions.iter().find(|solution| solution.key() == *key)
    }
}

impl Solution {
    /// Its part and name.
    pub fn key(&self) -> Key {
        Key { part: self.part, name: self.name.map(str::to_owned) }
    }
}

impl Key {
    /// The name that people and scripts see.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or("default")
    }
}

/// The days that a program was built with.
pub struct Linked {
    /// Oldest first.
    pub days: &'static [Day],
    /// The sources of those days and of `common`.
    pub snapshots: &'static [Snapshot],
}

/// A crate's files as they were compiled, by which a program can tell that it is out of date.
pub struct Snapshot {
    /// The crate's folder in the workspace.
    pub folder: &'static str,
    /// Each file's path in the workspace, and its content.
    pub files: &'static [(&'static str, &'static [u8])],
}

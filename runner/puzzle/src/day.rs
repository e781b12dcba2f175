//! What a day exposes. The macros fill these tables from its source.

pub use aoc_runner::{ArcStr, Runner};
pub use cases::id::{Id, Part};
use cases::sources::Sources;
use serde_derive::{Deserialize, Serialize};
use std::error::Error;
use std::fmt;

/// The days that a program was built with.
pub struct Linked {
    /// Oldest first.
    pub days: &'static [Day],
}

/// One day's crate.
pub struct Day {
    /// Its puzzle.
    pub id: Id,
    /// Its `puzzle.toml`, as it was when compiled.
    pub manifest: &'static [u8],
    /// Its solvers, in the order written.
    pub solutions: &'static [Solution],
    /// What it was compiled from, as [`Sources`] displays that.
    pub sources: &'static str,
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
    /// Whether its generator is the whole day's, which names no part.
    pub has_days_generator: bool,
    /// How far it is written.
    pub body: Body,
    /// Its generator, which leads to its solver.
    pub generate: Generate,
}

/// What a solver's function holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    /// The template's `todo!`, untouched.
    Template,
    /// Some other `todo!`, and nothing else.
    Todo,
    /// Anything more.
    Written,
}

/// Names a solution, to another process too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key {
    /// The part that it solves.
    pub part: Part,
    /// `None` for the unnamed one.
    pub name: Option<String>,
    /// How far it is written.
    pub body: Body,
}

impl Linked {
    /// What all of its days were compiled from.
    pub fn sources(&self) -> Sources {
        Sources(self.days.iter().flat_map(|day| day.sources().0).collect())
    }

    /// The day, if the program has it.
    pub fn day(&self, id: Id) -> Option<&'static Day> {
        self.days.iter().find(|day| day.id == id)
    }
}

impl Day {
    /// What it was compiled from.
    pub fn sources(&self) -> Sources {
        Sources::parse(self.sources)
    }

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
        Key { part: self.part, name: self.name.map(str::to_owned), body: self.body }
    }
}

impl Key {
    /// The name that people and scripts see.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or("default")
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "part {} ({})", self.part, self.label())
    }
}

/// The part's solution of this name, in any letter case, or its default. `keys` are in the order of
/// [`Day::keys`].
pub fn choose<'a>(keys: &'a [Key], part: Part, name: Option<&str>) -> Option<&'a Key> {
    let mut keys = keys.iter().filter(|key| key.part == part);
    match name.map(str::to_lowercase) {
        Some(name) if name != "default" => keys.find(|key| key.label().to_lowercase() == name),
        _ => keys.next(),
    }
}

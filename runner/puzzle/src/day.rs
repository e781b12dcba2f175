//! What a day exposes. The macros fill these tables from its source.

use crate::call::Call;
pub use aoc_runner::ArcStr;
use cases::{Ending, Sources};
pub use cases::{Id, Part};
use serde_derive::{Deserialize, Serialize};
use std::{fmt, fs};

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

/// One solver of one part: a function with an `#[aoc]` attribute, or a plain one.
pub struct Solution {
    /// The part that it solves.
    pub part: Part,
    /// The attribute's third word, or the name of its module.
    pub name: Option<&'static str>,
    /// False for a solver that takes the text itself.
    pub has_generator: bool,
    /// Whether its generator serves the other part too.
    pub shares_generator: bool,
    /// Whether one call gives the answers to both parts.
    pub solves_both: bool,
    /// How far it is written.
    pub body: Body,
    /// Calls its generator and then its solver.
    pub call: fn(&mut Call) -> Result<(), Ending>,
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
    /// Whether one call gives the answers to both parts.
    pub solves_both: bool,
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

    /// Whether its code declares a `static` that can change, in which a run may leave its results.
    pub fn has_global_state(&self) -> bool {
        const MUTABLE: [&str; 8] =
            [" mut ", " ref ", "Once", "Lazy", "Mutex", "RwLock", "Cell", "Atomic"];
        let is_state = |line: &str| {
            let is_static =
                line.replace("'static", "").contains("static ") && !line.trim().starts_with("//");
            is_static && MUTABLE.iter().any(|word| line.contains(word))
                || line.contains("#[cached")
                || line.contains("#[memoize")
        };
        let root = cases::workspace::root().unwrap_or("".as_ref());
        // Outside the workspace there are no sources to go by.
        let has_state = |code: Vec<u8>| String::from_utf8_lossy(&code).lines().any(is_state);
        self.sources().0.keys().any(|file| fs::read(root.join(file)).map_or(true, has_state))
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
        let &Self { part, body, solves_both, .. } = self;
        Key { part, name: self.name.map(str::to_owned), body, solves_both }
    }
}

impl Key {
    /// Whether a run of this solution answers for the `later` one too.
    pub fn also_solves(&self, later: &Self) -> bool {
        self.solves_both && self.name == later.name && self.part < later.part
    }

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

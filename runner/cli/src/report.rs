//! Stars, times and benchmarks, for the terminal and the README. This file reads the benchmarks'
//! results.

pub mod baseline;
mod chart;
pub mod overview;
pub mod readme;
pub mod slowest;
pub mod status;
pub mod synced;
pub mod table;

use cases::timing::{self, Code, Machine, Note};
use cases::{Id, Part, text};
use serde_derive::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Each day's results, oldest first.
pub type Results = BTreeMap<Id, DayTimings>;

/// One day's results, by the rest of their ids: `parse`, `part1`, `part1/plain`.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DayTimings {
    pub by_stage: BTreeMap<String, Timing>,
}

/// One benchmark's result.
#[derive(Serialize, Deserialize)]
pub struct Timing {
    pub ns: f64,
    pub peak_heap: Option<usize>,
    pub input: String,
    pub machine: Machine,
    /// What it is of. Figures that were stored before version 0.4.0 don't say.
    pub code: Option<Code>,
    /// Whether it is of a generator that both parts share, or of a function that solves both.
    #[serde(default)]
    pub serves_both_parts: bool,
}

impl Timing {
    pub fn is_current(&self, root: &Path) -> bool {
        self.code.as_ref().is_some_and(|code| code.is_current(root))
    }

    /// Whether it is on the user's input, and not on a sample or an example.
    pub fn is_real(&self) -> bool {
        self.input == "own"
    }
}

impl DayTimings {
    pub fn ns(&self, stage: &str) -> Option<f64> {
        self.by_stage.get(stage).map(|timing| timing.ns)
    }

    /// The default solutions of the parts that were timed.
    pub fn parts(&self) -> impl Iterator<Item = &Timing> {
        Part::BOTH.into_iter().filter_map(|part| self.by_stage.get(part.key()))
    }

    /// Whether `part` was timed, by itself or along with part 1.
    pub fn covers(&self, part: Part) -> bool {
        self.by_stage.contains_key(part.key())
            || self.by_stage.get("part1").is_some_and(|one| one.serves_both_parts)
    }

    /// Part 1 plus part 2. Each includes its generator, so a shared one is taken off once.
    pub fn total(&self) -> Option<f64> {
        let (one, two) = (self.ns("part1"), self.ns("part2"));
        let (Some(one), Some(two)) = (one, two) else { return one.or(two) };
        let shared = self.by_stage.get("parse").filter(|parse| parse.serves_both_parts);
        // The three are measured apart, so noise can make the generator seem slower than a part.
        Some(one + two - shared.map_or(0.0, |parse| parse.ns).min(one).min(two))
    }
}

/// What `cargo bench` last measured for these days, as far as it is of the current code.
pub fn measured(root: &Path, days: &[Id]) -> Results {
    let mut results = Results::new();
    for &id in days {
        let folder = timing::folder().join(id.crate_name());
        let mut stages = vec!["parse".to_owned()];
        for part in Part::BOTH.map(Part::key) {
            let names = fs::read_dir(folder.join(part)).into_iter().flatten().flatten();
            stages.extend(names.map(|name| format!("{part}/{}", name.file_name().display())));
            stages.push(part.to_owned());
        }
        for stage in stages {
            if let Some(timing) = read(&folder.join(&stage)).filter(|it| it.is_current(root)) {
                results.entry(id).or_default().by_stage.insert(stage, timing);
            }
        }
    }
    results
}

/// The result in one benchmark's folder. Without a note it wasn't checked, and doesn't count.
pub fn read(folder: &Path) -> Option<Timing> {
    let note = text::read_file(&folder.join(timing::NOTE)).ok()??;
    let Note { machine, input, code, peak_heap, slow_ns, serves_both_parts } =
        serde_json::from_str(&note).ok()?;
    let ns = slow_ns.or_else(|| criterions_median(folder))?;
    Some(Timing { ns, peak_heap, input, machine, code: Some(code), serves_both_parts })
}

fn criterions_median(folder: &Path) -> Option<f64> {
    let estimates = text::read_file(&folder.join(timing::ESTIMATES)).ok()??;
    serde_json::from_str::<Value>(&estimates).ok()?["median"]["point_estimate"].as_f64()
}

//! The last known time of each part on the user's input: from a run, or from a later benchmark.

use crate::run::times::{self, LastRun};
use crate::workspace::Project;
use anyhow::Result;
use cases::{Id, Part, sources, timing};
use std::path::Path;

/// One part's time.
pub struct PartTime {
    pub id: Id,
    pub part: Part,
    pub ns: f64,
    pub is_benchmark: bool,
}

/// The times of these days' parts, slowest first.
pub fn slowest(project: &Project, days: &[Id]) -> Result<Vec<PartTime>> {
    let runs = times::load(project)?;
    let mut times = Vec::new();
    for &id in days {
        for part in Part::BOTH {
            let run = runs.get(&times::key(id, part));
            let benchmark = project.root.and_then(|root| benchmark_after(run, root, id, part));
            let (ns, is_benchmark) = (benchmark.or(run.map(|run| run.ns)), benchmark.is_some());
            times.extend(ns.map(|ns| PartTime { id, part, ns, is_benchmark }));
        }
    }
    times.sort_by(|a, b| b.ns.total_cmp(&a.ns));
    Ok(times)
}

/// The time of the part's benchmark, if that is of the current code on the user's input, and later than `run`.
fn benchmark_after(run: Option<&LastRun>, root: &Path, id: Id, part: Part) -> Option<f64> {
    let folder = timing::folder().join(id.crate_name()).join(part.key());
    let measured = times::seconds(sources::modified(&folder.join(timing::NOTE))?);
    let is_later = run.is_none_or(|run| run.at < measured);
    let timing = super::read(&folder)?;
    (is_later && timing.is_real() && timing.is_current(root)).then_some(timing.ns)
}

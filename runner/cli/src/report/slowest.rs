//! The last known time of each part on the user's input: from a run, or from a later benchmark.

use super::Timing;
use crate::run::times::{self, LastRun};
use crate::workspace::Project;
use anyhow::Result;
use cases::id::{Id, Part};
use cases::timing;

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
            if let Some(ns) = benchmark_after(run, id, part) {
                times.push(PartTime { id, part, ns, is_benchmark: true });
            } else if let Some(run) = run {
                times.push(PartTime { id, part, ns: run.ns, is_benchmark: false });
            }
        }
    }
    times.sort_by(|a, b| b.ns.total_cmp(&a.ns));
    Ok(times)
}

/// The time of the part's benchmark, if that was on the user's input and later than `run`.
fn benchmark_after(run: Option<&LastRun>, id: Id, part: Part) -> Option<f64> {
    let folder = timing::folder().join(id.crate_name()).join(part.key());
    let measured = folder.join(timing::NOTE).metadata().ok()?.modified().ok()?;
    if run.is_some_and(|run| run.at >= times::seconds(measured)) {
        return None;
    }
    super::read(&folder).filter(Timing::is_real).map(|timing| timing.ns)
}

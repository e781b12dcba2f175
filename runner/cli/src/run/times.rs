//! The time that each part last took on the user's input, which `status` shows.

use super::row::{Row, Subject};
use super::{Plan, Solutions};
use crate::workspace::{Project, private, stored};
use anyhow::Result;
use cases::{Id, Origin, Part, files};
use serde_derive::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

/// The last run of each part, by its [`key`].
pub type LastRuns = BTreeMap<String, LastRun>;

#[derive(Serialize, Deserialize)]
pub struct LastRun {
    /// Parsing included, as in a benchmark.
    pub ns: f64,
    /// When, in [`seconds`].
    pub at: f64,
}

pub fn load(project: &Project) -> Result<LastRuns> {
    stored::load(&path(project))
}

/// Keeps the time of each part's default solution, whose row comes first.
pub(super) fn remember(project: &Project, plan: &Plan, rows: &[Row]) {
    // Parts that run side by side slow each other.
    if matches!(plan.solutions, Solutions::Named(_)) || plan.jobs > 1 || !plan.params.is_empty() {
        return;
    }
    let mut runs = LastRuns::new();
    for row in rows.iter().filter(|row| !row.status.is_failure()) {
        if let (Subject::Case(Origin::Input(_)), Some(solution), Some(time)) =
            (&row.subject, &row.key, row.outcome.total())
        {
            let run = LastRun { ns: time.as_secs_f64() * 1e9, at: seconds(SystemTime::now()) };
            // One call that solves both parts counts once, as part 1.
            let part = if solution.solves_both { Part::One } else { solution.part };
            runs.entry(key(row.id, part)).or_insert(run);
        }
    }
    if !runs.is_empty() {
        // A run is no worse for a folder that can't be written, and `status` reports a damaged file.
        let _ = add(project, runs);
    }
}

fn add(project: &Project, runs: LastRuns) -> Result<()> {
    private::hide(&project.inputs, project.inputs.path(), &["/.times.json"])?;
    let lock = files::lock_beside(&path(project))?;
    let mut all = load(project)?;
    all.extend(runs);
    stored::save(&lock, &path(project), &all)
}

pub fn key(id: Id, part: Part) -> String {
    format!("{id}/{}", part.key())
}

/// Since 1970.
pub fn seconds(time: SystemTime) -> f64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

/// Times belong to one machine, so this is no TOML file, which would be committed.
fn path(project: &Project) -> PathBuf {
    project.inputs.path().join(".times.json")
}

//! `report --write`: the marked section of the README, and its chart.

use super::{Day, Results, chart, table};
use crate::workspace::stored;
use anyhow::{Context, Result, bail};
use cases::id::Id;
use cases::{files, timing};
use std::fs;
use std::path::Path;

pub const START: &str = "<!-- benchmarks -->";
const END: &str = "<!-- /benchmarks -->";
pub const CHART: &str = "docs/benchmarks.svg";
/// The figures behind the section, so that days which weren't measured this time keep theirs.
const FIGURES: &str = "docs/benchmarks.json";

/// Writes `measured` over the earlier figures, and drops those of days that are gone.
pub fn write(root: &Path, days: &[Id], measured: Results) -> Result<()> {
    let path = root.join("README.md");
    let readme = fs::read_to_string(&path).context("can't read README.md")?;
    let section =
        readme.split_once(START).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
    let Some((before, after)) = section else {
        bail!("README.md has no place for the table; add a line `{START}` and then one `{END}`");
    };

    let docs_lock = files::lock_beside(&root.join(FIGURES))?;
    let mut figures = stored::load::<Day>(&root.join(FIGURES))?;
    // A day that was benchmarked here is as it was found, even if nothing of it could be timed.
    figures.retain(|name, _| {
        !name.parse().is_ok_and(|id: Id| timing::folder().join(id.crate_name()).exists())
    });
    for (id, mut day) in measured {
        day.0.retain(|stage, _| !stage.contains('/'));
        figures.insert(id.to_string(), day);
    }
    figures.retain(|name, day| !day.0.is_empty() && days.iter().any(|id| id.to_string() == *name));
    stored::save(&docs_lock, &root.join(FIGURES), &figures)?;

    let results =
        figures.into_iter().filter_map(|(name, day)| Some((name.parse().ok()?, day))).collect();
    docs_lock.replace(&root.join(CHART), chart::svg(&results).as_bytes())?;
    let section = format!("\n{}\n\n![The time of each part]({CHART})\n", table::markdown(&results));
    let section = if readme.contains("\r\n") { section.replace('\n', "\r\n") } else { section };
    // The README may be a link into the same folder, whose lock can't be held twice.
    drop(docs_lock);
    files::replace(&path, [before, START, &section, END, after].concat().as_bytes())
}

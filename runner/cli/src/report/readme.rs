//! `report --write`: the README's two sections, each between `<!-- name -->` and `<!-- /name -->`.

use super::status::{self, YearStatus};
use super::{DayTimings, Results, chart, table};
use crate::workspace::{Project, stored};
use anyhow::{Context, Result, bail};
use cases::id::Id;
use cases::{files, timing};
use std::fs;
use std::path::Path;

pub const CHART: &str = "docs/benchmarks.svg";
/// The figures behind the benchmarks' section, so that days which weren't measured keep theirs.
const FIGURES: &str = "docs/benchmarks.json";

pub fn has_section(root: &Path, name: &str) -> bool {
    let readme = fs::read_to_string(root.join("README.md")).unwrap_or_default();
    readme.contains(&format!("<!-- {name} -->"))
}

/// Puts `content` in place of what the section holds, with the README's own line ends.
fn replace_section(root: &Path, name: &str, content: &str) -> Result<()> {
    let path = root.join("README.md");
    let readme = fs::read_to_string(&path).context("can't read README.md")?;
    let (start, end) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let (before, rest) = readme.split_once(&start).unwrap_or_default();
    let Some((_, after)) = rest.split_once(&end) else {
        bail!(
            "README.md has no place for the table; it needs a line `{start}` and then one `{end}`"
        );
    };
    let line_end = if readme.contains("\r\n") { "\r\n" } else { "\n" };
    let section = format!("{start}\n{content}\n{end}").replace('\n', line_end);
    files::replace(&path, [before, &section, after].concat().as_bytes())
}

/// Writes the table of stars, unless a record can't be read.
pub fn write_stars(project: &Project) -> Result<()> {
    let mut problems = Vec::new();
    let mut years = status::years(project, &project.days()?, None, &mut problems);
    if !problems.is_empty() {
        return Err(problems.remove(0));
    }
    years.retain(|year| year.stars() > 0);
    let table = if years.is_empty() { "No stars yet.".to_owned() } else { stars_table(&years) };
    replace_section(project.workspace()?, "stars", &table)
}

/// A column for each year, and a row for each day that has a star in any of them.
fn stars_table(years: &[YearStatus]) -> String {
    let row = |first: &str, cell: &dyn Fn(&YearStatus) -> String| {
        format!("| {first} | {} |", years.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut rows =
        vec![row("Day", &|year| year.year.to_string()), row("---:", &|_| ":---:".into())];
    for number in 1..=25 {
        let stars = |year: &YearStatus| year.days.get(number - 1).map_or(0, |day| day.stars.into());
        if years.iter().any(|year| stars(year) > 0) {
            rows.push(row(&number.to_string(), &|year| "★".repeat(stars(year))));
        }
    }
    rows.push(row("Stars", &|year| year.stars().to_string()));
    rows.join("\n")
}

/// Writes what was `measured` of the `named` days over their earlier figures, and drops the figures
/// of days that are gone.
pub fn write_benchmarks(project: &Project, named: &[Id], measured: Results) -> Result<()> {
    let root = project.workspace()?;
    let mut stored = stored::load::<DayTimings>(&root.join(FIGURES))?;
    let mut results = Results::new();
    for id in project.days()? {
        // A named day that was benchmarked here loses its old figures, even if nothing could be timed.
        let is_replaced = named.contains(&id) && timing::folder().join(id.crate_name()).exists();
        if !is_replaced && let Some(day) = stored.remove(&id.to_string()) {
            results.insert(id, day);
        }
    }
    results.extend(measured);
    for day in results.values_mut() {
        // Named solutions aren't shown.
        day.0.retain(|stage, _| !stage.contains('/'));
    }
    results.retain(|_, day| !day.0.is_empty());
    let section = format!("{}\n\n![The time of each part]({CHART})", table::markdown(&results));
    replace_section(root, "benchmarks", &section)?;

    let lock = files::lock_beside(&root.join(FIGURES))?;
    lock.replace(&root.join(CHART), chart::svg(&results).as_bytes())?;
    let figures = results.iter().map(|(id, day)| (id.to_string(), day)).collect();
    stored::save(&lock, &root.join(FIGURES), &figures)
}

//! `report --write`: the README's table of stars.

use super::status::{self, Year};
use crate::workspace::Project;
use anyhow::Result;
use cases::files;
use std::fs;

const START: &str = "<!-- stars -->";
const END: &str = "<!-- /stars -->";

/// Writes the table if the README has a place for it, and says whether it has.
pub fn write(project: &Project) -> Result<bool> {
    let path = project.workspace()?.join("README.md");
    let readme = fs::read_to_string(&path).unwrap_or_default();
    let Some((before, rest)) = readme.split_once(START) else { return Ok(false) };
    let Some((_, after)) = rest.split_once(END) else {
        anyhow::bail!("README.md has `{START}` but no `{END}` after it; add that line");
    };
    let mut years = status::whole_years(project)?;
    years.retain(|year| year.stars() > 0);
    let line_end = if readme.contains("\r\n") { "\r\n" } else { "\n" };
    let section = format!("\n{}\n", table(&years)).replace('\n', line_end);
    files::replace(&path, [before, START, &section, END, after].concat().as_bytes())?;
    Ok(true)
}

/// A column for each year, and a row for each day that has a star in any of them.
fn table(years: &[Year]) -> String {
    if years.is_empty() {
        return "No stars yet.".to_owned();
    }
    let row = |first: &str, cell: &dyn Fn(&Year) -> String| {
        format!("| {first} | {} |", years.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut rows = vec![row("Day", &|it| it.year.to_string()), row("---:", &|_| ":---:".into())];
    for day in 1..=25 {
        let stars = |year: &Year| year.days.get(day - 1).map_or(0, |it| it.stars.into());
        if years.iter().any(|year| stars(year) > 0) {
            rows.push(row(&day.to_string(), &|year| "★".repeat(stars(year))));
        }
    }
    rows.push(row("Stars", &|year| year.stars().to_string()));
    rows.join("\n")
}

//! `report --write`: the README's two sections, each between `<!-- name -->` and `<!-- /name -->`.

use super::status::{self, YearStatus};
use super::{DayTimings, Results, chart, table};
use crate::workspace::{Project, git, stored};
use anyhow::{Context, Result, bail, ensure};
use cases::timing::{self, Code};
use cases::workspace::{self, name_of};
use cases::{Id, Limit, files, text};
use std::ops::Range;
use std::path::Path;

const CHART: &str = "docs/benchmarks.svg";
/// The figures behind the benchmarks' section, so that days which weren't measured keep theirs.
const FIGURES: &str = "docs/benchmarks.json";

/// The README's text, cut into lines that keep their ends.
struct Readme(Vec<String>);

impl Readme {
    /// The lines between a section's two markers, if it has any. Only a whole line is a marker.
    fn section(&self, name: &str) -> Result<Option<Range<usize>>> {
        let (start, end) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
        let text = |line: usize| self.0[line].trim_start_matches('\u{feff}').trim_end();
        let lines_of = |it| (0..self.0.len()).filter(|&at| text(at) == it).collect::<Vec<_>>();
        // Our own text has no comment, so one in there may be another section's marker.
        let is_ours = |lines: Range<usize>| !self.0[lines].concat().contains("<!--");
        match (&lines_of(&start)[..], &lines_of(&end)[..]) {
            ([], []) => Ok(None),
            (&[first], &[last]) if first < last && is_ours(first + 1..last) => {
                Ok(Some(first + 1..last))
            }
            _ => bail!(
                "README.md is unchanged, since its markers are unclear; it needs one line `{start}`, \
                 then one line `{end}`, and no other comment between them"
            ),
        }
    }

    /// Puts `content` between a section's markers, with the README's own line ends.
    fn replace(&mut self, section: Range<usize>, content: &str) {
        let end = if self.0[section.start - 1].ends_with("\r\n") { "\r\n" } else { "\n" };
        self.0.splice(section, content.lines().map(|line| format!("{line}{end}")));
    }
}

/// Updates each section that the README has. What was `measured` is of the `named` days.
pub fn write(project: &Project, named: &[Id], measured: Results) -> Result<()> {
    let (root, name) = (project.workspace()?, "README.md");
    let bytes = text::read_bytes(&root.join(name), Limit::FILE).context(name)?.unwrap_or_default();
    let text = String::from_utf8(bytes).context("README.md isn't UTF-8; save it as that")?;
    let mut readme = Readme(text.split_inclusive('\n').map(str::to_owned).collect());
    ensure!(
        readme.section("benchmarks")?.or(readme.section("stars")?).is_some(),
        "README.md has no place for the table; it needs a line `<!-- benchmarks -->` and then one `<!-- /benchmarks -->`"
    );
    if let Some(section) = readme.section("stars")? {
        readme.replace(section, &stars(project)?);
    }
    if let Some(section) = readme.section("benchmarks")? {
        readme.replace(section, &benchmarks(project, named, measured)?);
    }
    files::replace(&root.join(name), readme.0.concat().as_bytes())
}

/// The table of stars, unless a record can't be read.
fn stars(project: &Project) -> Result<String> {
    let mut problems = Vec::new();
    let mut years = status::years(project, &project.days()?, None, &mut problems);
    if !problems.is_empty() {
        return Err(problems.remove(0));
    }
    years.retain(|year| year.stars() > 0);
    Ok(if years.is_empty() { "No stars yet.".to_owned() } else { stars_table(&years) })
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

/// The section of times, with its figures and chart stored. It has what was `measured` of the `named`
/// days and the earlier figures of the others, as far as they are of the current code on a real input.
fn benchmarks(project: &Project, named: &[Id], mut measured: Results) -> Result<String> {
    let (root, days) = (project.workspace()?, project.days()?);
    let mut stored = stored::load::<DayTimings>(&root.join(FIGURES))?;
    let mut results = Results::new();
    for &id in &days {
        let mut day = measured.remove(&id).unwrap_or_default();
        day.by_stage.retain(|_, timing| timing.is_real());
        // A day that has failed its check here loses its earlier figures.
        let was_tried = named.contains(&id)
            && project.inputs.existing_input(id).is_some()
            && timing::folder().join(id.crate_name()).exists();
        if day.by_stage.is_empty() && !was_tried {
            day = stored.remove(&id.to_string()).unwrap_or_default();
        }
        for timing in day.by_stage.values_mut().filter(|timing| timing.code.is_none()) {
            timing.code = code_when_stored(root, id);
        }
        // Named solutions aren't shown.
        day.by_stage
            .retain(|stage, it| !stage.contains('/') && it.is_real() && it.is_current(root));
        if day.total().is_some() {
            results.insert(id, day);
        }
    }
    if results.is_empty() && !root.join(FIGURES).exists() {
        return Ok("No times yet.".to_owned());
    }
    let lock = files::lock_beside(&root.join(FIGURES))?;
    lock.replace(&root.join(CHART), chart::svg(&results).as_bytes())?;
    let figures = results.iter().map(|(id, day)| (id.to_string(), day)).collect();
    stored::save(&lock, &root.join(FIGURES), &figures)?;
    let table = table::markdown(project, root, &results, &days);
    Ok(format!("{table}\n\n![The time of each part]({CHART})"))
}

/// The code of a figure that doesn't say what it is of: today's, unless git knows of a change to
/// that since the figures were committed.
fn code_when_stored(root: &Path, id: Id) -> Option<Code> {
    let crates = workspace::crates_used_by(root, &[id]);
    let code = Code::at(root, crates.iter().map(|folder| name_of(&folder.join("src"))).collect());
    let commit =
        git::output(root, &["log", "-1", "--format=%H", "--", FIGURES]).unwrap_or_default();
    let mut diff = vec!["diff", "--quiet", commit.trim(), "--"];
    diff.extend(code.paths.iter().map(String::as_str));
    (commit.is_empty() || git::output(root, &diff).is_ok()).then_some(code)
}

//! The report's table, for the terminal and as Markdown.

use super::{DayTimings, Results, Timing};
use crate::workspace::Project;
use cases::show::{nanoseconds, ranges, ranking, scaled};
use cases::workspace::day_path;
use cases::{Id, Part};
use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;
use std::path::Path;

const HEADER: [&str; 7] = ["Puzzle", "Parse", "Part 1", "Part 2", "Total", "Peak heap", "Input"];
const HOW: &str = "A part's time includes parsing. A total is part 1 plus part 2, with parsing\n\
                   that they share counted once. Times are medians.";

type Cells = [String; 7];

/// The table for the terminal. Its footnote names those of `days` that have no time.
pub fn for_terminal(results: &Results, days: &[Id]) -> String {
    let mut lines = Vec::new();
    let rows = rows(results).into_iter().map(|(_, cells)| cells);
    for [puzzle, parse, one, two, total, heap, input] in once(HEADER.map(String::from)).chain(rows)
    {
        let line =
            format!("{puzzle:<10}{parse:>10}{one:>10}{two:>10}{total:>10}{heap:>11}  {input}");
        lines.push(line.trim_end().to_owned());
    }
    let mut sections = vec![lines.join("\n"), rankings(results), footnote(results, days)];
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

/// The table for the README, in which a day has its title and its share of its year's time. Each
/// of the `results` must have a total, on a real input.
pub fn markdown(project: &Project, root: &Path, results: &Results, days: &[Id]) -> String {
    let head =
        "| Puzzle | Title | Parse | Part 1 | Part 2 | Total | Peak heap | Share of its year |";
    let mut lines = vec![format!("{head}\n| --- | --- | --: | --: | --: | --: | --: | --- |")];
    for (id, [name, cells @ .., _input]) in rows(results) {
        let (mut title, mut share) = (String::new(), String::new());
        if let Some(id) = id {
            let text = project.title(id);
            let text = if text.trim().is_empty() { id.crate_name() } else { text };
            title = format!("[{}]({}/src/lib.rs)", escaped(&text), day_path(root, id));
            let year = results.iter().filter(|(other, _)| other.year == id.year);
            let percent = 100.0 * results[&id].total().unwrap_or(0.0)
                / year.filter_map(|(_, day)| day.total()).sum::<f64>();
            // A block for each 10%, rounded.
            let blocks = (1..=10).filter(|&block| (percent / 10.0).round() >= block.into()).count();
            share = format!("{} {percent:.0}%", "█".repeat(blocks)).trim().into();
        }
        lines.push(format!("| {name} | {title} | {} | {share} |", cells.join(" | ")));
    }
    format!("{}\n\n{}", lines.join("\n"), footnote(results, days).replace('<', "&lt;"))
}

/// A line of `text` as Markdown that shows just that text.
fn escaped(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>&|!~$".contains(c) { format!("\\{c}") } else { c.into() };
    text.chars().map(escape).collect()
}

/// A row for each day, with its id, and one for the total of each year that has several. The days
/// that weren't timed on a real input come last, and are in no total.
fn rows(results: &Results) -> Vec<(Option<Id>, Cells)> {
    let day_row = |(id, day): &(&Id, &DayTimings)| {
        let inputs: BTreeSet<_> =
            day.by_stage.values().map(|timing| timing.input.as_str()).collect();
        (Some(**id), row(id.to_string(), &[day], Vec::from_iter(inputs).join(", ")))
    };
    let (real, others): (Vec<_>, Vec<_>) =
        results.iter().partition(|(_, day)| day.parts().all(Timing::is_real));
    let mut rows = Vec::new();
    for year in real.chunk_by(|(a, _), (b, _)| a.year == b.year) {
        rows.extend(year.iter().map(day_row));
        if year.len() > 1 {
            let days: Vec<_> = year.iter().map(|(_, day)| *day).collect();
            rows.push((None, row(format!("{} total", year[0].0.year), &days, String::new())));
        }
    }
    rows.extend(others.iter().map(day_row));
    rows
}

fn row(name: String, days: &[&DayTimings], input: String) -> Cells {
    let [parse, one, two] =
        ["parse", "part1", "part2"].map(|stage| sum(days.iter().filter_map(|day| day.ns(stage))));
    // One call solves both parts, so part 1's time includes part 2.
    let solves_both = matches!(days, [day] if day.ns("part2").is_none() && day.covers(Part::Two));
    let two = if solves_both { "with 1".into() } else { two };
    let total = sum(days.iter().filter_map(|day| day.total()));
    let heap = days.iter().flat_map(|day| day.parts()).filter_map(|timing| timing.peak_heap).max();
    // Peaks don't add up, so a total has none.
    let heap = heap.filter(|_| days.len() == 1);
    #[expect(clippy::cast_precision_loss, reason = "it is shown to three digits")]
    let heap =
        heap.map_or("-".into(), |bytes| scaled(bytes as f64, 1024.0, &["B", "KiB", "MiB", "GiB"]));
    [name, parse, one, two, total, heap, input]
}

fn sum(times: impl Iterator<Item = f64>) -> String {
    times.reduce(|a, b| a + b).map_or("-".into(), nanoseconds)
}

/// A line for each part that has named solutions, with all of its solutions from the fastest down.
fn rankings(results: &Results) -> String {
    let mut lines = Vec::new();
    for (id, day) in results {
        for part in Part::BOTH {
            let mut ranked = Vec::new();
            for (stage, timing) in &day.by_stage {
                let (stage, name) = stage.split_once('/').unwrap_or((stage, "default"));
                if stage == part.key() {
                    ranked.push((name, timing.ns));
                }
            }
            lines.extend(ranking(ranked).map(|ranking| format!("{id:<8}part {part}: {ranking}")));
        }
    }
    lines.join("\n")
}

/// How and where the times were measured, and which are missing. If there are several machines, each lists its days.
fn footnote(results: &Results, days: &[Id]) -> String {
    let mut machines = BTreeMap::<_, Vec<_>>::new();
    for (id, day) in results {
        for timing in day.by_stage.values() {
            machines.entry(&timing.machine).or_default().push(id.to_string());
        }
    }
    let has_several = machines.len() > 1;
    let mut lines = vec![HOW.to_owned()];
    let (untimed, timed): (Vec<_>, Vec<_>) = days.iter().partition(|id| !results.contains_key(id));
    let mut missing = Vec::new();
    if !untimed.is_empty() {
        missing.push(ranges(&untimed));
    }
    for id in timed {
        let parts = id.parts().iter().filter(|part| !results[&id].covers(**part));
        missing.extend(parts.map(|part| format!("{id} part {part}")));
    }
    if !missing.is_empty() {
        let missing = missing.join(", ");
        lines.push(format!(
            "Left out, with no time for the current code on a real input: {missing}."
        ));
    }
    for (machine, mut days) in machines {
        days.dedup();
        let days = if has_several { format!(": {}", days.join(", ")) } else { String::new() };
        lines.push(format!("Measured on {machine}{days}."));
    }
    lines.join("\n")
}

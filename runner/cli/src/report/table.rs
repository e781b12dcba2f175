//! The report's table, for the terminal and as Markdown.

use super::{DayTimings, Results, Timing};
use cases::id::{Id, Part};
use cases::show::{nanoseconds, ranges, scaled};
use std::collections::{BTreeMap, BTreeSet};

const HEADER: [&str; 7] = ["Puzzle", "Parse", "Part 1", "Part 2", "Total", "Peak heap", "Input"];
const HOW: &str = "A part's time is text to answer, so it includes parsing. A total is part 1 plus\n\
                   part 2, with parsing that they share counted once. Times are medians.";

type Cells = [String; 7];

/// The table for the terminal. `days` are all that it should have.
pub fn plain(results: &Results, days: &[Id]) -> String {
    let mut lines = Vec::new();
    for [puzzle, parse, one, two, total, heap, input] in rows(results) {
        let line =
            format!("{puzzle:<10}{parse:>10}{one:>10}{two:>10}{total:>10}{heap:>11}  {input}");
        lines.push(line.trim_end().to_owned());
    }
    let mut sections = vec![lines.join("\n"), rankings(results), footnote(results, days)];
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

/// The table for the README.
pub fn markdown(results: &Results, days: &[Id]) -> String {
    let mut lines: Vec<_> =
        rows(results).iter().map(|row| format!("| {} |", row.join(" | "))).collect();
    lines.insert(1, "| --- | --: | --: | --: | --: | --: | --- |".into());
    format!("{}\n\n{}", lines.join("\n"), footnote(results, days).replace('<', "&lt;"))
}

/// The header, a row for each day, and one for the total of each year that has several. The days
/// that weren't timed on a real input come last, and are in no total.
fn rows(results: &Results) -> Vec<Cells> {
    let day_row = |(id, day): &(&Id, &DayTimings)| {
        let inputs: BTreeSet<_> = day.0.values().map(|timing| timing.input.as_str()).collect();
        row(id.to_string(), &[day], Vec::from_iter(inputs).join(", "))
    };
    let (real, others): (Vec<_>, Vec<_>) =
        results.iter().partition(|(_, day)| day.parts().all(Timing::is_real));
    let mut rows = vec![HEADER.map(String::from)];
    for year in real.chunk_by(|(a, _), (b, _)| a.year == b.year) {
        rows.extend(year.iter().map(day_row));
        if let [(first, _), _, ..] = year {
            let days: Vec<_> = year.iter().map(|(_, day)| *day).collect();
            rows.push(row(format!("{} total", first.year), &days, String::new()));
        }
    }
    rows.extend(others.iter().map(day_row));
    rows
}

fn row(name: String, days: &[&DayTimings], input: String) -> Cells {
    let [parse, one, two] =
        ["parse", "part1", "part2"].map(|stage| sum(days.iter().filter_map(|day| day.ns(stage))));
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
            for (stage, timing) in &day.0 {
                let (stage, name) = stage.split_once('/').unwrap_or((stage, "default"));
                if stage == part.key() {
                    ranked.push((timing.ns, name));
                }
            }
            ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
            if let [(best, _), _, ..] = ranked[..] {
                let entry = |(ns, name)| format!("{name} {} ({:.1}x)", nanoseconds(ns), ns / best);
                let entries: Vec<_> = ranked.into_iter().map(entry).collect();
                lines.push(format!("{id:<8}part {part}: {}", entries.join(", ")));
            }
        }
    }
    lines.join("\n")
}

/// How and where the times were measured, and which are missing. If there are several machines, each lists its days.
fn footnote(results: &Results, days: &[Id]) -> String {
    let mut machines = BTreeMap::<_, Vec<_>>::new();
    for (id, day) in results {
        for timing in day.0.values() {
            machines.entry(&timing.machine).or_default().push(id.to_string());
        }
    }
    let has_several = machines.len() > 1;
    let mut lines = vec![HOW.to_owned()];
    let (untimed, timed): (Vec<_>, Vec<_>) = days.iter().partition(|id| !results.contains_key(id));
    let mut missing = Vec::from_iter((!untimed.is_empty()).then(|| ranges(&untimed)));
    for id in timed {
        let parts = id.parts().iter().filter(|part| results[&id].ns(part.key()).is_none());
        missing.extend(parts.map(|part| format!("{id} part {part}")));
    }
    if !missing.is_empty() {
        lines.push(format!(
            "Left out, with no time for today's code on a real input: {}.",
            missing.join(", ")
        ));
    }
    for (machine, mut days) in machines {
        days.dedup();
        let days = if has_several { format!(": {}", days.join(", ")) } else { String::new() };
        lines.push(format!("Measured on {machine}{days}."));
    }
    lines.join("\n")
}

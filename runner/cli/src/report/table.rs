//! The report's table, for the terminal and as Markdown.

use super::{DayTimings, Results};
use cases::id::Part;
use cases::show::{nanoseconds, scaled};
use std::collections::{BTreeMap, BTreeSet};

const HEADER: [&str; 7] = ["Puzzle", "Parse", "Part 1", "Part 2", "Total", "Peak heap", "Input"];
const HOW: &str = "A part's time is text to answer, so it includes parsing. A total is part 1 plus\n\
                   part 2, with parsing that they share counted once. Times are medians.";

type Cells = [String; 7];

pub fn plain(results: &Results) -> String {
    let mut lines = Vec::new();
    for [puzzle, parse, one, two, total, heap, input] in rows(results) {
        let line =
            format!("{puzzle:<10}{parse:>10}{one:>10}{two:>10}{total:>10}{heap:>11}  {input}");
        lines.push(line.trim_end().to_owned());
    }
    let mut sections = vec![lines.join("\n"), rankings(results), footnote(results)];
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n")
}

pub fn markdown(results: &Results) -> String {
    let mut lines: Vec<_> =
        rows(results).iter().map(|row| format!("| {} |", row.join(" | "))).collect();
    lines.insert(1, "| --- | --: | --: | --: | --: | --: | --- |".into());
    format!("{}\n\n{}", lines.join("\n"), footnote(results).replace('<', "&lt;"))
}

/// The header, a row for each day, and one for the total of each year that has several.
fn rows(results: &Results) -> Vec<Cells> {
    let mut rows = vec![HEADER.map(String::from)];
    for year in Vec::from_iter(results).chunk_by(|(a, _), (b, _)| a.year == b.year) {
        for (id, day) in year {
            let inputs: BTreeSet<_> = day.0.values().map(|timing| timing.input.as_str()).collect();
            rows.push(row(id.to_string(), &[day], Vec::from_iter(inputs).join(", ")));
        }
        if let [(first, _), _, ..] = year {
            let days: Vec<_> = year.iter().map(|(_, day)| *day).collect();
            rows.push(row(format!("{} total", first.year), &days, String::new()));
        }
    }
    rows
}

fn row(name: String, days: &[&DayTimings], input: String) -> Cells {
    let [parse, one, two] =
        ["parse", "part1", "part2"].map(|stage| sum(days.iter().filter_map(|day| day.ns(stage))));
    let total = sum(days.iter().filter_map(|day| day.total()));
    let heap = days.iter().flat_map(|day| day.parts()).filter_map(|timing| timing.peak_heap).max();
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

/// How and where the times were measured. If there are several machines, each lists its days.
fn footnote(results: &Results) -> String {
    let mut machines = BTreeMap::<_, Vec<_>>::new();
    for (id, day) in results {
        for timing in day.0.values() {
            machines.entry(&timing.machine).or_default().push(id.to_string());
        }
    }
    let has_several = machines.len() > 1;
    let mut lines = vec![HOW.to_owned()];
    for (machine, mut days) in machines {
        days.dedup();
        let days = if has_several { format!(": {}", days.join(", ")) } else { String::new() };
        lines.push(format!("Measured on {machine}{days}."));
    }
    lines.join("\n")
}

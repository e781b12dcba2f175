//! What `status` prints. Each state has a mark of its own, so colour only adds to it.

use super::slowest::PartTime as Time;
use super::status::{Day, State, Year};
use crate::output::{HALFWAY_COLOUR, STAR_COLOUR, json_object, terminal};
use crate::workspace::Project;
use cases::id::Part;
use cases::show::{nanoseconds, printable};
use console::{StyledObject, style, truncate_str};
use serde_json::json;
use site::calendar;
use std::time::SystemTime;

const SLOWEST: usize = 5;

/// Each year as a row of days, with a mark for each part, and then what the marks mean.
pub fn calendars(years: &[Year], now: SystemTime) {
    for year in years {
        let row = |cell: &dyn Fn(&Day) -> String| {
            format!("  {}", year.days.iter().map(cell).collect::<Vec<_>>().join(" ").trim_end())
        };
        let marks = |day: &Day| {
            let is_locked = calendar::unlock(day.id) > now && !day.has_crate;
            let marks = Part::BOTH.map(|part| mark(day.state(part)).to_string());
            if is_locked { "  ".to_owned() } else { marks.concat() }
        };
        let (name, most) = (style(year.year).bold(), 2 * year.days.len());
        terminal::out(format!("{name}  {} of {most} stars", year.stars()));
        terminal::out(style(row(&|day| format!("{:>2}", day.id.day))).dim());
        terminal::out(row(&marks) + "\n");
    }
    let legend = [
        (State::Star, "star"),
        (State::Accepted, "answer accepted"),
        (State::Begun, "begun"),
        (State::NotStarted, "not started"),
    ];
    let legend = legend.map(|(state, meaning)| format!("{} {meaning}", mark(state)));
    terminal::out(format!("  {}\n", legend.join("   ")));
}

fn mark(state: State) -> StyledObject<char> {
    match state {
        State::Star => style('*').color256(STAR_COLOUR),
        State::Accepted => style('+').color256(HALFWAY_COLOUR),
        State::Begun => style('o'),
        State::NotStarted => style('.').dim(),
    }
}

/// The first few of `times`.
pub fn slowest(project: &Project, times: &[Time]) {
    if times.is_empty() {
        return;
    }
    terminal::out(style("Slowest parts").bold());
    for &Time { id, part, ns, is_benchmark } in times.iter().take(SLOWEST) {
        let title = project.manifest(id).map(|manifest| manifest.title).unwrap_or_default();
        let title = printable(&title).replace('\n', " ");
        let (time, source) = (nanoseconds(ns), if is_benchmark { "benchmark" } else { "run" });
        let line = format!("  {id:<7} part {part} {time:>9}  {source:<9}  {title}");
        terminal::out(truncate_str(line.trim_end(), 80, "…"));
    }
    terminal::out("");
}

/// One object for each open day. Scripts depend on these fields; `docs/status.md` lists them.
pub fn json(years: &[Year], now: SystemTime) {
    let days = years.iter().flat_map(|year| &year.days);
    for day in days.filter(|day| calendar::unlock(day.id) <= now) {
        terminal::out(json_object(&[
            ("year", json!(day.id.year)),
            ("day", json!(day.id.day)),
            ("stars", json!(day.stars)),
            ("has_crate", json!(day.has_crate)),
            ("has_input", json!(day.has_input)),
        ]));
    }
}

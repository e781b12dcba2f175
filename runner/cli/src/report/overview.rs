//! What `status` prints. Each state has a mark of its own, so it can be read without colour.

use super::slowest::PartTime;
use super::status::PartState::{self, Accepted, Begun, NotStarted, Star};
use super::status::YearStatus;
use crate::output::{HALFWAY_COLOUR, STAR_COLOUR, json_object, terminal};
use crate::workspace::Project;
use cases::Part;
use cases::show::nanoseconds;
use console::{StyledObject, style, truncate_str};
use serde_json::json;
use site::calendar;
use std::fmt::Write;
use std::time::SystemTime;

const SLOWEST: usize = 5;

/// Each year as a row of days, with a mark for each part, and then their total and what the marks mean.
pub fn calendars(years: &[YearStatus], now: SystemTime) {
    for year in years {
        let (mut numbers, mut marks) = (String::new(), String::new());
        for day in &year.days {
            let _ = write!(numbers, " {:>2}", day.id.day);
            let [one, two] = Part::BOTH.map(|part| mark(day.state(part)));
            let is_locked = calendar::unlock(day.id) > now && !day.has_crate;
            let _ = if is_locked { write!(marks, "   ") } else { write!(marks, " {one}{two}") };
        }
        let (name, most) = (style(year.year).bold(), 2 * year.days.len());
        terminal::out(format!("{name}  {} of {most} stars", year.stars()));
        terminal::out(format!(" {}\n {}\n", style(numbers).dim(), marks.trim_end()));
    }
    if years.len() > 1 {
        let stars: usize = years.iter().map(YearStatus::stars).sum();
        let most: usize = years.iter().map(|year| 2 * year.days.len()).sum();
        terminal::out(format!("{} {stars} of {most} stars\n", style("Total").bold()));
    }
    let [star, accepted, begun, not_started] = [Star, Accepted, Begun, NotStarted].map(mark);
    let done = format!("{star} star   {accepted} answer accepted");
    terminal::out(format!("  {done}   {begun} begun   {not_started} not started\n"));
}

fn mark(state: PartState) -> StyledObject<char> {
    match state {
        Star => style('*').color256(STAR_COLOUR),
        Accepted => style('+').color256(HALFWAY_COLOUR),
        Begun => style('o'),
        NotStarted => style('.').dim(),
    }
}

/// The first few of `times`, which are sorted slowest first.
pub fn slowest(project: &Project, times: &[PartTime]) {
    if times.is_empty() {
        return;
    }
    terminal::out(style("Slowest parts").bold());
    for &PartTime { id, part, ns, is_benchmark } in times.iter().take(SLOWEST) {
        let title = project.title(id);
        let (time, source) = (nanoseconds(ns), if is_benchmark { "benchmark" } else { "run" });
        let line = format!("  {id:<7} part {part} {time:>9}  {source:<9}  {title}");
        terminal::out(truncate_str(line.trim_end(), 80, "…"));
    }
    terminal::out("");
}

/// One object for each open day. Scripts depend on these fields; `docs/status.md` lists them.
pub fn json(years: &[YearStatus], now: SystemTime) {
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

//! The current year, and the bare day that leans on it: `16` for `2024/16`.

use crate::output::terminal;
use crate::workspace::edited_last;
use anyhow::{Context, Error, Result};
use cases::workspace;
use site::calendar;
use std::str::FromStr;

/// The year of the event under way, or else that of the day edited last.
pub fn year() -> Result<Option<u16>> {
    if let Some(year) = calendar::event_under_way(calendar::now()?) {
        return Ok(Some(year));
    }
    Ok(workspace::root().and_then(edited_last).map(|id| id.year))
}

/// The day that `name` is, if it is only a day's number.
pub fn bare_day(name: &str) -> Option<u8> {
    if name.len() <= 2 { name.parse().ok() } else { None }
}

/// Reads a puzzle's name from the command line, and says what a bare day was taken for.
pub fn puzzle<T: FromStr<Err = Error>>(name: &str) -> Result<T> {
    let Some(day) = bare_day(name) else { return name.parse() };
    let year = year()?.with_context(|| {
        format!("no event is under way and there is no day here; add the year, as in 2025/{day}")
    })?;
    let puzzle = format!("{year}/{day}").parse()?;
    terminal::note(format!("day {day} is taken as {year}/{day}"));
    Ok(puzzle)
}

//! When puzzles unlock, and what time it is.

use anyhow::{Context, Result};
use cases::Id;
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

/// The variable with which tests start the clock at another time, such as `2024-12-13T04:59:58Z`.
pub const CLOCK_VARIABLE: &str = "AOC_NOW";

/// The current time.
pub fn now() -> Result<SystemTime> {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    let Ok(start) = std::env::var(CLOCK_VARIABLE) else { return Ok(SystemTime::now()) };
    let start = humantime::parse_rfc3339(&start)
        .with_context(|| format!("{CLOCK_VARIABLE} must look like 2024-12-13T05:00:00Z"))?;
    Ok(start + STARTED.elapsed())
}

/// The moment at which `id` unlocks: 05:00 UTC on its day of December.
pub fn unlock(id: Id) -> SystemTime {
    let time = format!("{}-12-{:02}T05:00:00Z", id.year, id.day);
    humantime::parse_rfc3339(&time).unwrap_or(UNIX_EPOCH)
}

/// The puzzle that unlocked in the 24 hours up to `time`.
pub fn puzzle_of_the_day(time: SystemTime) -> Option<Id> {
    let age = |id| time.duration_since(unlock(id));
    Id::all_of(year_of(time)).find(|&id| age(id).is_ok_and(|age| age < Duration::from_hours(24)))
}

/// The year whose event is on: from a day before its first unlock, to a day after its last.
pub fn event_under_way(time: SystemTime) -> Option<u16> {
    let puzzle = puzzle_of_the_day(time).or(puzzle_of_the_day(time + Duration::from_hours(24)));
    puzzle.map(|id| id.year)
}

/// The last year whose first puzzle is open.
pub fn latest_event(time: SystemTime) -> u16 {
    let year = year_of(time);
    if unlock(Id { year, day: 1 }) <= time { year } else { year.saturating_sub(1) }
}

/// The first puzzle that is still locked.
pub fn next_to_unlock(time: SystemTime) -> Id {
    let year = latest_event(time);
    Id::all_of(year).find(|&id| unlock(id) > time).unwrap_or(Id { year: year + 1, day: 1 })
}

fn year_of(time: SystemTime) -> u16 {
    let text = humantime::format_rfc3339(time).to_string();
    text.get(..4).and_then(|year| year.parse().ok()).unwrap_or_default()
}

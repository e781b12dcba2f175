//! `status`: the stars, the slowest parts and the next puzzle.

use super::{args, current};
use crate::account;
use crate::output::{terminal, usage};
use crate::report::status::{self, DayStatus, PartState, YearStatus};
use crate::report::{overview, slowest, synced};
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::{FIRST_YEAR, Part};
use site::calendar;
use std::process::ExitCode;
use std::time::SystemTime;

pub fn status(project: &Project, args: &args::StatusArgs) -> Result<ExitCode> {
    let now = calendar::now()?;
    if args.all {
        for year in FIRST_YEAR..=calendar::latest_event(now) {
            sync(project, year, now).with_context(|| format!("{year}'s stars"))?;
        }
    } else if args.sync {
        let year = if args.year.is_some() { args.year } else { current::year()? };
        sync(project, year.unwrap_or(calendar::latest_event(now)), now)?;
    }
    let (mut crates, mut problems) = (project.days()?, Vec::new());
    let mut years = match args.year {
        Some(year) => vec![YearStatus::read(project, &crates, year, &mut problems)],
        None => status::years(project, &crates, calendar::event_under_way(now), &mut problems),
    };
    if years.is_empty() {
        years.push(YearStatus::read(project, &crates, calendar::latest_event(now), &mut problems));
    }
    if args.json {
        overview::json(&years, now);
    } else {
        crates.retain(|id| years.iter().any(|shown| shown.year == id.year));
        let times = status::or_empty(slowest::slowest(project, &crates), &mut problems);
        overview::calendars(&years, now);
        overview::slowest(project, &times);
        terminal::out(next(&years, now)?);
    }
    for problem in &problems {
        terminal::error(format!("{problem:#}"));
    }
    Ok(super::exit_code(!problems.is_empty()))
}

fn sync(project: &Project, year: u16, now: SystemTime) -> Result<()> {
    ensure!(year <= calendar::latest_event(now), usage(format!("{year}/1 hasn't opened yet")));
    let stars = account::client(project)?.stars(year)?;
    synced::save(project, year, &stars)?;
    let count: usize = stars.values().copied().map(usize::from).sum();
    terminal::note(format!("the site shows {count} of {year}'s stars"));
    Ok(())
}

/// The first open part with no answer: in the current year, or else in the latest that has one.
fn next(years: &[YearStatus], now: SystemTime) -> Result<String> {
    let open: Vec<_> = years.iter().filter_map(|year| first_open_part(year, now)).collect();
    // Finding the day edited last looks at every file, so it is done only if there is a choice.
    let current = if open.len() > 1 { current::year()? } else { None };
    let in_current_year = open.iter().find(|(day, _)| Some(day.id.year) == current);
    let Some((day, part)) = in_current_year.or(open.last()) else {
        let id = calendar::next_to_unlock(now);
        return Ok(format!("next: {id} opens on {}-12-{:02} at 05:00 UTC", id.year, id.day));
    };
    let (id, verb) = (day.id, if day.has_crate { "watch" } else { "new" });
    Ok(format!("next: {id} part {part}, with `cargo day {verb} {id}`"))
}

fn first_open_part(year: &YearStatus, now: SystemTime) -> Option<(&DayStatus, Part)> {
    let days = year.days.iter().filter(|day| calendar::unlock(day.id) <= now);
    let mut parts = days.flat_map(|day| day.id.parts().iter().map(move |&part| (day, part)));
    parts.find(|&(day, part)| day.state(part) < PartState::Accepted)
}

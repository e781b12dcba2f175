//! `status`: the stars, the slowest parts and the next puzzle.

use super::args;
use super::current;
use crate::account;
use crate::output::terminal;
use crate::output::usage;
use crate::report::status::{self, State, Year};
use crate::report::{overview, slowest, synced};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use cases::id::Id;
use site::calendar;
use std::process::ExitCode;
use std::time::SystemTime;

pub fn status(project: &Project, args: &args::StatusArgs) -> Result<ExitCode> {
    let now = calendar::now()?;
    if args.sync {
        let year = args.year.map_or_else(current::year, |year| Ok(Some(year)))?;
        sync(project, year.unwrap_or_else(|| calendar::latest_event(now)), now)?;
    }
    let (crates, mut problems) = (project.days()?, Vec::new());
    let mut years =
        if args.year.is_none() { status::years(project, &crates, &mut problems) } else { vec![] };
    let wanted = args.year.or(calendar::event_under_way(now));
    let wanted = wanted.or(years.is_empty().then(|| calendar::latest_event(now)));
    if let Some(year) = wanted.filter(|&wanted| years.iter().all(|it| it.year != wanted)) {
        years.push(Year::read(project, &crates, year, &mut problems));
        years.sort_by_key(|it| it.year);
    }
    if args.json {
        overview::json(&years, now);
    } else {
        let is_shown = |id: &Id| years.iter().any(|it| it.year == id.year);
        let shown: Vec<_> = crates.into_iter().filter(is_shown).collect();
        let times = slowest::slowest(project, &shown).map_err(|error| problems.push(error));
        overview::calendars(&years, now);
        overview::slowest(project, &times.unwrap_or_default());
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
fn next(years: &[Year], now: SystemTime) -> Result<String> {
    let open = years.iter().rev().filter_map(|year| {
        let days = year.days.iter().filter(|day| calendar::unlock(day.id) <= now);
        let mut parts = days.flat_map(|day| day.id.parts().iter().map(move |&part| (day, part)));
        parts.find(|(day, part)| day.state(*part) < State::Accepted)
    });
    let open: Vec<_> = open.collect();
    // Finding the day edited last takes a look at every file, so it is done only for a choice.
    let current = if open.len() > 1 { current::year()? } else { None };
    let Some((day, part)) = open.iter().find(|it| Some(it.0.id.year) == current).or(open.first())
    else {
        let id = calendar::next_to_unlock(now);
        return Ok(format!("next: {id} opens on {}-12-{:02} at 05:00 UTC", id.year, id.day));
    };
    let (id, verb) = (day.id, if day.has_crate { "watch" } else { "new" });
    Ok(format!("next: {id} part {part}, with `cargo day {verb} {id}`"))
}

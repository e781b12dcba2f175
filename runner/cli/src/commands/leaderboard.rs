//! `leaderboard`: shows a private leaderboard.

use super::args;
use crate::account::{self, board};
use crate::output::{terminal, usage};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use cases::id::Id;
use site::calendar;
use site::leaderboard::copy;
use std::process::ExitCode;

pub fn leaderboard(project: &Project, args: &args::LeaderboardArgs) -> Result<ExitCode> {
    let id = if args.id.is_some() { args.id } else { copy::last_id()? };
    let id = id.ok_or_else(|| {
        usage("name the board by the number that ends its address: `cargo day leaderboard 123456`")
    })?;
    let now = calendar::now()?;
    let year = args.year.unwrap_or_else(|| calendar::latest_event(now));
    let day = args.day.map(|day| format!("{year}/{day}").parse::<Id>());
    let day = day.transpose().map_err(|error| usage(error.to_string()))?;
    let first = day.unwrap_or(Id { year, day: 1 });
    ensure!(calendar::unlock(first) <= now, usage(format!("{first} hasn't opened yet")));

    let copy::Board { members, age, failure } = copy::board(&account::client(project)?, year, id)?;
    match day {
        _ if args.json => board::json(&members, day),
        Some(day) => board::times(&members, day),
        None => board::stars(&members, year, now),
    }
    if let Some(error) = failure {
        terminal::warning(format!("this is an old copy: {error:#}"));
    }
    let age = match age.as_secs() / 60 {
        0 => "less than a minute".to_owned(),
        minutes @ 1..120 => format!("{minutes} min"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    terminal::note(format!("board {id} of {year}; this copy is {age} old"));
    Ok(ExitCode::SUCCESS)
}

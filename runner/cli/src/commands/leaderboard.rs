//! `leaderboard`: shows a private leaderboard.

use super::args::{self, LeaderboardArgs};
use crate::account::{self, board};
use crate::output::{terminal, usage};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use cases::Id;
use site::leaderboard::{BoardAddress, copy};
use site::{Cookie, calendar};
use std::process::ExitCode;

const HOW_TO_NAME: &str = "name the board once, by its number, join code or address, as in \
    `cargo day leaderboard 123456`; or add --link, and paste its read-only link";

pub fn leaderboard(project: &Project, args: &LeaderboardArgs) -> Result<ExitCode> {
    let now = calendar::now()?;
    let address = address(args)?;
    let year = match &args.year {
        Some(year) => args::year(year).map_err(|error| usage(format!("--year: {error}")))?,
        None => address.year.unwrap_or(calendar::latest_event(now)),
    };
    let day = args.day.as_ref().map(|day| format!("{year}/{day}").parse::<Id>()).transpose();
    let days = Id::all_of(year).count();
    let day = day.map_err(|_| usage(format!("--day: {year} has days 1 to {days}")))?;
    let first = day.unwrap_or(Id { year, day: 1 });
    ensure!(calendar::unlock(first) <= now, usage(format!("{first} hasn't opened yet")));

    let client = match address.view_key {
        Some(_) => account::client_with(project, Cookie::find()?, None)?,
        None => account::client(project)?,
    };
    let shown = copy::board(&client, year, &address)?;
    match day {
        _ if args.json => board::json(&shown.members, day),
        Some(day) => board::race(&shown, day, args.all),
        None => board::stars(&shown, year, now, args.all),
    }
    if let Some(error) = shown.failure {
        terminal::warning(format!("this is an old copy: {error:#}"));
    }
    let age = match shown.age.as_secs() / 60 {
        0 => "less than a minute".to_owned(),
        minutes @ 1..120 => format!("{minutes} min"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    terminal::note(format!("board {} of {year}; this copy is {age} old", address.id));
    Ok(ExitCode::SUCCESS)
}

/// The board that is named, or else the one shown last, with its key if one is given or stored.
fn address(args: &LeaderboardArgs) -> Result<BoardAddress> {
    let address = match &args.board[..] {
        [] if args.link => BoardAddress::parse(&terminal::read_secret("The board's link")?),
        [] => copy::last_id()?.map(|id| BoardAddress { id, year: None, view_key: None }),
        [pasted] => BoardAddress::parse(pasted),
        _ => None,
    };
    let mut address = address.ok_or_else(|| usage(HOW_TO_NAME))?;
    if address.view_key.is_none() {
        address.view_key = copy::stored_key(address.id)?;
    }
    Ok(address)
}

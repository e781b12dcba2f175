//! `new`: adds days.

use super::{args, fetch};
use crate::account;
use crate::build::Programs;
use crate::output::{terminal, usage};
use crate::workspace::scaffold::scaffold;
use crate::workspace::{Project, cargo, private};
use anyhow::Result;
use cases::Id;
use cases::workspace::{day_path, name_of};
use site::Cookie;
use site::calendar::{self, puzzle_of_the_day};
use std::process::ExitCode;
use std::time::Duration;

/// From this long before an unlock, the coming puzzle is the one that people mean.
const ABOUT_TO_OPEN: Duration = Duration::from_hours(1);

pub fn new(project: &Project, args: &args::NewArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let days = match &args.puzzles[..] {
        [] => vec![of_today(project, args.wait)?],
        named => fetch::named_days(named, |&id| project.folder(id).is_none())?,
    };
    let Some(&first) = days.first() else {
        terminal::out("every open day of that year is here; `cargo day fetch` gets what they lack");
        return Ok(ExitCode::SUCCESS);
    };
    for &id in &days {
        let created = scaffold(root, id)?;
        match &created[..] {
            [] => terminal::out(format!("{} is already complete", day_path(root, id))),
            _ if days.len() > 1 => terminal::out(format!("created {}", day_path(root, id))),
            files => terminal::out(format!("created {}", files.join("\ncreated "))),
        }
    }
    cargo::update_lock(root);
    if args.wait {
        Programs::prepare(project, &[first])?;
        fetch::all(project, &account::client(project)?, &days, None, true)?;
    } else if let Err(error) = fetch_if_logged_in(project, &days) {
        let ready = if days.len() > 1 { "the days are" } else { "the day is" };
        terminal::warning(format!("{ready} ready, but fetching failed: {error:#}"));
    }
    let folder = day_path(root, first);
    terminal::out(format!("next: edit {folder}/src/lib.rs under `cargo day watch {first}`"));
    Ok(ExitCode::SUCCESS)
}

fn fetch_if_logged_in(project: &Project, days: &[Id]) -> Result<()> {
    if let Some(cookie) = Cookie::find()? {
        let client = account::client_with(project, Some(cookie), None)?;
        return fetch::all(project, &client, days, None, false);
    }
    for &id in days.iter().filter(|&&id| project.inputs.existing_input(id).is_none()) {
        private::hide_downloads(&project.inputs, id)?;
        terminal::out(format!("your input goes in {}", name_of(&project.inputs.input(id))));
    }
    Ok(())
}

/// The puzzle that is open or about to open. With `--wait`, it is tomorrow's if today's is already
/// in the workspace.
fn of_today(project: &Project, is_waiting: bool) -> Result<Id> {
    let now = calendar::now()?;
    let open = puzzle_of_the_day(now + ABOUT_TO_OPEN).or(puzzle_of_the_day(now));
    let next = puzzle_of_the_day(now + Duration::from_hours(24));
    let id = match open {
        Some(open) if is_waiting && project.folder(open).is_some() => next.or(Some(open)),
        _ => open.or(next),
    };
    id.ok_or_else(|| usage("no puzzle opens today; name one, as in `cargo day new 2025/3`"))
}

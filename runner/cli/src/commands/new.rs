//! `new`: adds a day.

use super::args;
use super::fetch;
use crate::account;
use crate::build::Programs;
use crate::output::terminal;
use crate::output::usage;
use crate::workspace::Project;
use crate::workspace::scaffold::scaffold;
use crate::workspace::{cargo, private};
use anyhow::Result;
use cases::id::Id;
use cases::workspace::{day_path, name_of};
use site::calendar::{self, puzzle_of_the_day};
use site::login::Cookie;
use std::process::ExitCode;
use std::time::Duration;

/// From this long before an unlock, the coming puzzle is the one that people mean.
const ABOUT_TO_OPEN: Duration = Duration::from_hours(1);

pub fn new(project: &Project, args: &args::NewArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let id = match args.puzzle {
        Some(id) => id,
        None => of_today(project, args.wait)?,
    };
    let created = scaffold(root, id)?;
    if created.is_empty() {
        terminal::out(format!("{} is already complete", day_path(root, id)));
    }
    for name in created {
        terminal::out(format!("created {name}"));
    }
    cargo::update_lock(root);
    if args.wait {
        Programs::prepare(project, &[id])?;
        fetch::one(project, &account::client(project)?, id, None, true)?;
    } else if let Err(error) = fetch_if_logged_in(project, id) {
        terminal::warning(format!("the day is ready, but fetching it failed: {error:#}"));
    }
    terminal::out(format!(
        "next: edit {}/src/lib.rs under `cargo day watch {id}`",
        day_path(root, id)
    ));
    Ok(ExitCode::SUCCESS)
}

fn fetch_if_logged_in(project: &Project, id: Id) -> Result<()> {
    if let Some(cookie) = Cookie::find()? {
        fetch::one(project, &account::client_with(project, Some(cookie), None)?, id, None, false)?;
    } else if project.inputs.existing_input(id).is_none() {
        let input = project.inputs.input(id);
        private::hide_downloads(&project.inputs, id)?;
        terminal::out(format!("your input goes in {}", name_of(&input)));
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

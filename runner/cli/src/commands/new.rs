//! `new`: adds a day.

use crate::Exit;
use crate::args::{self, usage};
use crate::output::terminal;
use crate::project::Project;
use crate::scaffold::scaffold;
use anyhow::Result;
use puzzle::calendar::{self, puzzle_of_the_day};
use puzzle::id::Id;
use std::time::Duration;

/// From this long before an unlock, the coming puzzle is the one that people mean.
const ABOUT_TO_OPEN: Duration = Duration::from_hours(1);

pub fn new(project: &Project, args: &args::New) -> Result<Exit> {
    let root = project.workspace()?;
    let id = args.puzzle.map_or_else(|| of_today(project, args.wait), Ok)?;
    let done = scaffold(root, id)?;
    if done.is_empty() {
        terminal::out(format!("{} is already complete", id.crate_name()));
    }
    done.into_iter().for_each(terminal::out);
    terminal::out(format!(
        "next: edit {}/src/lib.rs under `cargo day watch {id}`",
        id.crate_name()
    ));
    Ok(Exit::Success)
}

/// The puzzle that is open or about to open. Who waits, and has that one, means the next.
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

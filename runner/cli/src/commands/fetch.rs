//! `fetch`: gets inputs, puzzle texts, examples and earned answers.

use super::args;
use crate::account::examples::Block;
use crate::account::stored::{self, OwnInput};
use crate::account::{self, proposals};
use crate::output::{terminal, usage};
use crate::workspace::{Project, private};
use anyhow::{Result, ensure};
use cases::workspace::name_of;
use cases::{Id, Selector, files};
use site::examples::candidates;
use site::{Client, Page, calendar};
use std::collections::BTreeSet;
use std::process::ExitCode;

pub fn fetch(project: &Project, args: &args::FetchArgs) -> Result<ExitCode> {
    let days = match &args.puzzles[..] {
        [] if args.all => open(project.days()?)?,
        [] => vec![project.day_or_default(None)?],
        named => named_days(named, |_| true)?,
    };
    if args.block.is_some() || args.blocks {
        ensure!(days.len() == 1, usage("--block and --blocks need exactly one puzzle"));
    }
    // Before the login is looked for, so that anyone can ask how long is left.
    if let Some(&first) = days.first().filter(|_| !args.wait) {
        account::ensure_open(first, false)?;
    }
    if args.blocks {
        let page = match stored::page(project, days[0]) {
            Some(page) => page,
            None => account::client(project)?.page(days[0])?,
        };
        let input = OwnInput::read(project, days[0]).map(|input| input.text).unwrap_or_default();
        proposals::show_blocks(days[0], &candidates(&page, &input));
        return Ok(ExitCode::SUCCESS);
    }
    all(project, &account::client(project)?, &days, args.block, args.wait)?;
    if let [id] = days[..]
        && project.root.is_some()
        && project.folder(id).is_none()
    {
        terminal::out(format!("next: `cargo day new {id}`"));
    }
    Ok(ExitCode::SUCCESS)
}

/// The days that are named, in order. A year stands for those of its open days that are `wanted`.
pub fn named_days(selectors: &[Selector], is_wanted: impl Fn(&Id) -> bool) -> Result<Vec<Id>> {
    let mut days = BTreeSet::new();
    for &selector in selectors {
        match selector {
            Selector::Day(id) => days.extend([id]),
            Selector::Year(year) => {
                days.extend(open(Id::all_of(year).collect())?.into_iter().filter(&is_wanted));
            }
        }
    }
    Ok(days.into_iter().collect())
}

/// Those of `days` that are open or, if none is, the first to open.
fn open(mut days: Vec<Id>) -> Result<Vec<Id>> {
    let now = calendar::now()?;
    days.truncate(days.partition_point(|&id| calendar::unlock(id) <= now).max(1));
    Ok(days)
}

/// Fetches each of the days in turn, and stops at the first that fails.
pub fn all(
    project: &Project,
    client: &Client,
    days: &[Id],
    block: Block,
    wait: bool,
) -> Result<()> {
    for (&id, number) in days.iter().zip(1..) {
        account::ensure_open(id, wait)?;
        if days.len() > 1 {
            terminal::note(format!("fetching {id} ({number} of {})", days.len()));
        }
        one(project, client, id, block)?;
    }
    Ok(())
}

/// Fetches what is missing or may have changed of one puzzle.
fn one(project: &Project, client: &Client, id: Id, block: Block) -> Result<()> {
    let path = project.inputs.input(id);
    cases::input::check_links(&path)?;
    let is_missing = project.inputs.existing_input(id).is_none();
    if is_missing {
        let input = client.input(id)?;
        private::hide_downloads(&project.inputs, id)?;
        let lock = files::lock_beside(&path)?;
        // Looked at again, since the user or another runner may have been quicker.
        if project.inputs.existing_input(id).is_none() {
            lock.replace(&path, &input)?;
        }
    }
    let input = OwnInput::read(project, id)?;
    let saved = format!("input in {}", name_of(&path));
    terminal::out(format!(
        "{id}: {}",
        if is_missing { &saved } else { "the input is already there" }
    ));
    // The page of a finished puzzle never changes, and choosing a block needs no newer one.
    let is_enough = |page: &Page| match block {
        Some(number) => number.get() <= candidates(page, &input.text).len(),
        None => page.is_complete && input.record().is_ok_and(|record| record.path.exists()),
    };
    let page = match stored::page(project, id) {
        Some(page) if is_enough(&page) => page,
        _ => client.page(id)?,
    };
    input.keep(project, client, &page, block)
}

//! `remove`: takes days out.

use super::args::RemoveArgs;
use crate::output::terminal;
use crate::workspace::{Project, cargo, removal};
use anyhow::{Context, Result, bail};
use std::process::ExitCode;

pub fn remove(project: &Project, args: &RemoveArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let leaving = project.select(&args.puzzles)?;
    for &id in &leaving {
        if let Some(place) = removal::first_use_of(root, id, &leaving) {
            bail!("{place} uses the code of {id}; remove both, or move that code to `common`");
        }
        if !args.force {
            removal::ensure_restorable(root, id).context("nothing is removed without --force")?;
        }
    }
    for id in leaving {
        removal::remove_day(root, id)?;
        terminal::out(format!("removed {}; its input and record stay", id.crate_name()));
    }
    cargo::update_lock(root);
    Ok(ExitCode::SUCCESS)
}

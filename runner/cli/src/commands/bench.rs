//! `bench`: `cargo bench` for some days, building no other.

use super::args::BenchArgs;
use super::exit_code;
use crate::build::BenchProgram;
use crate::output::usage;
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::id::Id;
use cases::input;
use cases::text::sha256;
use cases::timing;
use cases::walk;
use cases::workspace::name_of;
use std::fs;
use std::process::ExitCode;
use std::time::SystemTime;

pub fn bench(project: &Project, args: &BenchArgs) -> Result<ExitCode> {
    let days = match args.puzzles.as_slice() {
        [] => vec![project.day_or_default(None)?],
        named => project.select(named)?,
    };
    ensure!(days.len() == 1 || args.input.is_none(), usage("--input needs exactly one puzzle"));
    if let Some(file) = &args.input {
        input::read(file).with_context(|| file.display().to_string())?;
    }
    let program = BenchProgram::build(project, &days)?;
    let (mut command, start) = (program.command(), SystemTime::now());
    if let Some(file) = &args.input {
        // Criterion compares with the last results in its folder, so each file has its own.
        let file = fs::canonicalize(file)?;
        let folder = timing::folder().join("inputs").join(&sha256(name_of(&file))[..16]);
        command.env(timing::INPUT_VARIABLE, file).env(timing::FOLDER_VARIABLE, folder);
    }
    let status = command.args(&args.flags).status().context("can't start the benchmarks")?;
    program.ensure_current().inspect_err(|_| withdraw_results(&days, start))?;
    Ok(exit_code(!status.success()))
}

/// Keeps what was measured since `start` out of `report`.
fn withdraw_results(days: &[Id], start: SystemTime) {
    for id in days {
        let folder = timing::folder().join(id.crate_name());
        for name in walk::names_in(&folder).iter().filter(|name| name.ends_with(timing::NOTE)) {
            let note = folder.join(name);
            if note.metadata().and_then(|note| note.modified()).is_ok_and(|time| time >= start) {
                let _ = fs::remove_file(note);
            }
        }
    }
}

//! `bench`: `cargo bench` for some days, building no other.

use super::args::BenchArgs;
use super::exit_code;
use crate::build::BenchProgram;
use crate::output::usage;
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::text::sha256;
use cases::workspace::name_of;
use cases::{Id, input, timing, walk};
use std::fs;
use std::process::ExitCode;

pub fn bench(project: &Project, args: &BenchArgs) -> Result<ExitCode> {
    let days = project.select_or_default(&args.puzzles)?;
    ensure!(days.len() == 1 || args.input.is_none(), usage("--input needs exactly one puzzle"));
    if let Some(file) = &args.input {
        input::read(file).with_context(|| file.display().to_string())?;
    }
    let program = BenchProgram::build(project, &days)?;
    let mut command = program.command();
    if let Some(file) = &args.input {
        // Criterion compares with the last results in its folder, so each file has its own.
        let file = fs::canonicalize(file)?;
        let folder = timing::folder().join("inputs").join(&sha256(name_of(&file))[..16]);
        command.env(timing::INPUT_VARIABLE, file).env(timing::FOLDER_VARIABLE, folder);
    }
    let status = command.args(&args.flags).status().context("can't start the benchmarks")?;
    program.ensure_current().inspect_err(|_| withdraw_results(&days))?;
    Ok(exit_code(!status.success()))
}

/// Keeps the results of these days out of `report`.
fn withdraw_results(days: &[Id]) {
    for folder in days.iter().map(|id| timing::folder().join(id.crate_name())) {
        for name in walk::names_in(&folder).iter().filter(|name| name.ends_with(timing::NOTE)) {
            let _ = fs::remove_file(folder.join(name));
        }
    }
}

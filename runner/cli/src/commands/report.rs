//! `report`: the benchmarks' table, its chart, and the check for slowdowns.

use super::args;
use crate::output::terminal;
use crate::report::{self, baseline, readme, table};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use std::process::ExitCode;

pub fn report(project: &Project, args: &args::ReportArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let days =
        if args.puzzles.is_empty() { project.days()? } else { project.select(&args.puzzles)? };
    if args.save_baseline {
        baseline::save(project, &days)?;
        return Ok(ExitCode::SUCCESS);
    }
    if args.check {
        return Ok(super::exit_code(!baseline::check(project, &days)?));
    }
    let results = report::measured(root, &days);
    if results.is_empty() {
        ensure!(args.write, "the current code hasn't been measured yet; run `cargo bench`");
    } else {
        terminal::out(table::for_terminal(&results, &days));
    }
    if args.write {
        readme::write(project, &days, results)?;
        terminal::note("updated README.md");
    }
    Ok(ExitCode::SUCCESS)
}

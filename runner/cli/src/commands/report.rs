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
    let results = report::measured(&days);
    if args.write && readme::has_section(root, "stars") {
        readme::write_stars(project)?;
        terminal::note("updated the stars in README.md");
        if results.is_empty() || !readme::has_section(root, "benchmarks") {
            return Ok(ExitCode::SUCCESS);
        }
    }
    ensure!(!results.is_empty(), "nothing has been measured yet; run `cargo bench`");
    terminal::out(table::plain(&results));
    if args.write {
        readme::write_benchmarks(project, &days, results)?;
        terminal::note(format!("updated README.md and {}", readme::CHART));
    }
    Ok(ExitCode::SUCCESS)
}

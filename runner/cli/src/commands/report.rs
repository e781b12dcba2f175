//! `report`: the benchmarks' table, its chart, and the check for slowdowns.

use super::args;
use crate::output::terminal;
use crate::report::{self, baseline, readme, stars, table};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use std::fs;
use std::process::ExitCode;

pub fn report(project: &Project, args: &args::ReportArgs) -> Result<ExitCode> {
    let (root, all) = (project.workspace()?, project.days()?);
    let days = if args.puzzles.is_empty() { all.clone() } else { project.select(&args.puzzles)? };
    if args.save_baseline {
        baseline::save(project, &days)?;
        return Ok(ExitCode::SUCCESS);
    }
    if args.check {
        return Ok(super::exit_code(!baseline::check(project, &days)?));
    }
    let results = report::measured(&days);
    if args.write && stars::write(project)? {
        terminal::note("updated the stars in README.md");
        if results.is_empty()
            || !fs::read_to_string(root.join("README.md"))?.contains(readme::START)
        {
            return Ok(ExitCode::SUCCESS);
        }
    }
    ensure!(!results.is_empty(), "nothing has been measured yet; run `cargo bench`");
    terminal::out(table::plain(&results));
    if args.write {
        readme::write(root, &all, results)?;
        terminal::note(format!("updated README.md and {}", readme::CHART));
    }
    Ok(ExitCode::SUCCESS)
}

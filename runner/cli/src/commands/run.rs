//! The command with no verb: run days.

use super::args::{RunArgs, RunOptions};
use super::exit_code;
use crate::build::Programs;
use crate::output::{terminal, usage};
use crate::run::{self, Accept, Plan, Solutions, Style, steady};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use cases::Selection;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;

pub fn run(project: &Project, args: &RunArgs) -> Result<ExitCode> {
    let days = if args.all { project.days()? } else { project.select_or_default(&args.puzzles)? };
    let mut plan = plan(&args.options);
    if args.accept {
        plan.accept = if args.force { Accept::Replace } else { Accept::New };
    }
    let needs_one_day = matches!(plan.cases, Selection::Files(_) | Selection::Example(_));
    let problem = "--input and --example=N need exactly one puzzle, as in `2025/3 --input FILE`";
    ensure!(days.len() == 1 || !needs_one_day, usage(problem));
    if days.is_empty() {
        terminal::note("there are no days here; in the workspace, `cargo day new` adds one");
        return Ok(exit_code(project.root.is_none()));
    }
    let build = if args.accept { Programs::each_alone } else { Programs::prepare };
    let rows = run::days(project, &plan, &build(project, &days)?)?;
    steady::compare(&rows, &mut steady::Times::new());
    Ok(exit_code(rows.iter().any(|row| row.status.is_failure())))
}

/// What the options of a run, or of `watch`, ask for.
pub fn plan(options: &RunOptions) -> Plan {
    let solutions = match &options.solution {
        Some(name) => Solutions::Named(name.to_lowercase()),
        None if options.compare => Solutions::All,
        None => Solutions::Default,
    };
    let cases = match &options.example {
        Some(Some(name)) => Selection::Example(name.clone()),
        Some(None) => Selection::Examples,
        None if !options.input.is_empty() => Selection::Files(options.input.clone()),
        None if options.no_example => Selection::Input,
        None => Selection::Everything,
    };
    let jobs = match options.jobs {
        Some(0) => thread::available_parallelism().map_or(1, NonZeroUsize::get),
        given => given.unwrap_or(1),
    };
    let style = if options.json { Style::Json } else { Style::Table };
    let (part, timeout, is_steady) = (options.part, options.timeout, options.time);
    let params = options.param.iter().cloned().collect();
    Plan { part, solutions, cases, accept: Accept::No, timeout, jobs, style, is_steady, params }
}

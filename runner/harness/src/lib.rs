//! The benchmarks: checks each solution of each day, and then times it.
//!
//! `benchmark` lists what there is to time, and `readiness` checks the answers. `parts` times with
//! criterion, or through `cold` where a loop would mislead. `pace` times for `report --check`.

mod benchmark;
mod cold;
mod pace;
mod parts;
mod readiness;

use anyhow::{Context, Result};
use cases::timing::{CHECKER_VARIABLE, PACE_FLAG};
use puzzle::Linked;
use puzzle::solve::{NO_STACK, solver_thread};
use puzzle::supervisor::Program;
use std::env;
use std::process::ExitCode;

/// The whole program behind `cargo bench`. `checker` is the path of a program with the same days
/// whose `main` is `puzzle::heap_counting_main!`.
pub fn main(linked: &'static Linked, checker: &str) -> ExitCode {
    puzzle::child::serve_if_asked(linked, None);
    if let Err(error) = run(linked, checker) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(linked: &'static Linked, checker: &str) -> Result<()> {
    let checker = env::var_os(CHECKER_VARIABLE).unwrap_or(checker.into());
    let checker = Program::new(checker, linked.stamp);
    let time_all = if env::args().any(|flag| flag == PACE_FLAG) { pace::run } else { parts::run };
    let thread = solver_thread().spawn(move || time_all(linked, &checker)).context(NO_STACK)?;
    thread.join().ok().context("a solver panicked")?
}

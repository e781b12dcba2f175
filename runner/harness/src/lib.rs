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
use cases::timing::{self, CHECKER_VARIABLE, FOLDER_VARIABLE, PACE_FLAG};
use puzzle::solve::{NO_STACK, solver_thread};
use puzzle::{Linked, Program};
use std::env;
use std::process::{Command, ExitCode};

/// The whole program behind `cargo bench`. `checker` is the path of a program with the same days
/// whose `main` is `puzzle::heap_counting_main!`.
pub fn main(linked: &'static Linked, checker: &str) -> ExitCode {
    puzzle::child::serve_if_asked(linked);
    run(linked, checker).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(linked: &'static Linked, checker: &str) -> Result<ExitCode> {
    // Criterion takes its folder from a variable, which only a new process can be given safely.
    if env::var_os(FOLDER_VARIABLE).is_none_or(|folder| folder != timing::folder()) {
        let mut again = Command::new(env::current_exe()?);
        again.args(env::args_os().skip(1)).env(FOLDER_VARIABLE, timing::folder());
        return Ok(u8::from(!platform::hand_over(&mut again)?.success()).into());
    }
    linked.sources().ensure_current()?;
    let checker = env::var_os(CHECKER_VARIABLE).unwrap_or(checker.into());
    let checker = Program::new(checker);
    let time_all = if env::args().any(|flag| flag == PACE_FLAG) { pace::run } else { parts::run };
    let thread = solver_thread().spawn(move || time_all(linked, &checker)).context(NO_STACK)?;
    thread.join().ok().context("a solver panicked")??;
    Ok(ExitCode::SUCCESS)
}

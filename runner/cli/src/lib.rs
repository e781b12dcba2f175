//! Every command of the runner. It knows no day, and never calls a solver in its own process.
//!
//! The modules are layers, and each uses only those below it:
//!
//! | Module | Job |
//! | --- | --- |
//! | `commands` | The command line, and a file for each verb. |
//! | `account` | What the site's commands share, and what they keep of its pages. |
//! | `report` | Stars, times and benchmarks, for the terminal and the README. |
//! | `run` | Solves cases in child processes, and shows a row for each. |
//! | `build` | Has cargo build the days, and checks that it has missed no change. |
//! | `workspace` | The days, the workspace's own files, cargo and git. |
//! | `output` | The two output streams. |
//!
//! [`main`] is stable, and so are the commands, their files and their JSON.

mod account;
mod build;
mod commands;
mod output;
mod report;
mod run;
mod workspace;

use output::{Usage, terminal};
use puzzle::Linked;
use std::process::ExitCode;

/// The whole program, given the days that it was built with, if any.
pub fn main(linked: Option<&'static Linked>) -> ExitCode {
    let linked = linked.unwrap_or(&Linked { days: &[] });
    puzzle::child::serve_if_asked(linked);
    match commands::dispatch(linked) {
        Ok(code) => code,
        Err(error) => {
            terminal::error(format!("{error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

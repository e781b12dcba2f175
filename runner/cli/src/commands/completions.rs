//! `completions`: a script for the user's shell.

use super::args::Args;
use crate::output::terminal;
use clap::CommandFactory;
use std::process::ExitCode;

pub fn completions(shell: clap_complete::Shell) -> ExitCode {
    // Through a buffer, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "runner", &mut script);
    terminal::out(String::from_utf8_lossy(&script).trim_end());
    ExitCode::SUCCESS
}

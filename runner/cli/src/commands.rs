//! The command line, and a file for each verb.

mod args;
mod bench;
mod completions;
mod current;
mod fetch;
mod import;
mod init;
mod leaderboard;
mod login;
mod new;
mod read;
mod remove;
mod report;
mod run;
mod status;
mod submit;
mod upgrade;
mod watch;

use crate::output::{terminal, usage};
use crate::workspace::{self, Project};
use anyhow::{Result, ensure};
use args::{Args, Command};
use clap::Parser;
use puzzle::Linked;
use std::process::ExitCode;

/// Does what the command line says. `linked` has the days that were compiled into this program.
pub fn dispatch(linked: &'static Linked) -> Result<ExitCode> {
    args::note_ambiguous_example_flag();
    let args = Args::parse();
    let is_in_order = args.command.is_none() || args.run == args::RunArgs::default();
    ensure!(is_in_order, usage("put the command first, and its options after it"));
    let project = Project::new(linked, args.input_dir);
    if let Some(root) = project.root
        && args.command.as_ref().is_none_or(Command::concerns_days)
    {
        workspace::health::mend(root)?;
    }
    let code = match args.command {
        None => run::run(&project, &args.run),
        Some(Command::Init(args)) => init::init(&args),
        Some(Command::New(args)) => new::new(&project, &args),
        Some(Command::Import(args)) => import::import(&project, &args),
        Some(Command::Remove(args)) => remove::remove(&project, &args),
        Some(Command::Watch(args)) => watch::watch(&project, &args),
        Some(Command::Login(args)) => login::login(&project, &args),
        Some(Command::Fetch(args)) => fetch::fetch(&project, &args),
        Some(Command::Read(args)) => read::read(&project, &args),
        Some(Command::Submit(args)) => submit::submit(&project, &args),
        Some(Command::Bench(args)) => bench::bench(&project, &args),
        Some(Command::Status(args)) => status::status(&project, &args),
        Some(Command::Leaderboard(args)) => leaderboard::leaderboard(&project, &args),
        Some(Command::Report(args)) => report::report(&project, &args),
        Some(Command::Completions { shell }) => Ok(completions::completions(shell)),
        Some(Command::Upgrade(args)) => upgrade::upgrade(&project, &args),
    }?;
    terminal::ensure_written()?;
    Ok(code)
}

/// The exit status of a command that has already printed its own errors.
fn exit_code(has_failed: bool) -> ExitCode {
    if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

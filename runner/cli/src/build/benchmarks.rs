//! The benchmarks' program, built under the same rule as a day's.

use super::links::Links;
use super::order::Order;
use super::shelf::Shelf;
use super::verified::Build;
use crate::workspace::Project;
use anyhow::{Result, bail, ensure};
use cases::id::Id;
use cases::timing::CHECKER_VARIABLE;
use cases::workspace::InputDir;
use puzzle::solve::THREAD_STACK_BYTES;
use source::freshness::Present;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct BenchProgram {
    root: &'static Path,
    inputs: PathBuf,
    program: PathBuf,
    checker: PathBuf,
    /// The list of what it was built from.
    sources: String,
    _links: Links,
}

impl BenchProgram {
    /// Builds it with these days alone.
    pub fn build(project: &Project, days: &[Id]) -> Result<Self> {
        let root = project.workspace()?;
        let shelf = Shelf::of(root);
        let mut paths = days.iter().flat_map(|&id| shelf.paths(id)).collect();
        let mut links = Links::default();
        let build = Build::run(root, &Order::benchmark(days), &mut paths, &mut links)?;
        let (Some((program, _)), Some((checker, _))) =
            (build.programs.get("parts"), build.programs.get("check"))
        else {
            let broken = days.iter().find(|&&id| !build.log.errors(Some(id)).is_empty());
            let reason = broken.or(days.first()).map(|&id| build.log.failure(id));
            bail!("the benchmarks don't build:\n{}", reason.unwrap_or(build.log.complaint));
        };
        Ok(Self {
            root,
            inputs: std::path::absolute(project.inputs.path())?,
            program: program.path.clone(),
            checker: checker.path.clone(),
            sources: build.sources.into_values().collect(),
            _links: links,
        })
    }

    /// The command that `cargo bench` would run.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--bench").current_dir(self.root.join("benches"));
        command.env(InputDir::VARIABLE, &self.inputs).env(CHECKER_VARIABLE, &self.checker);
        if env::var_os("RUST_MIN_STACK").is_none() {
            command.env("RUST_MIN_STACK", THREAD_STACK_BYTES.to_string());
        }
        command
    }

    /// Fails if the sources have changed since it was built.
    pub fn ensure_current(&self) -> Result<()> {
        ensure!(
            self.sources.is_empty() || Present::new(self.root).matches(&self.sources),
            "the sources have changed while they were timed, so these times don't count; run this again"
        );
        Ok(())
    }
}

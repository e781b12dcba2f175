//! The benchmarks' program, built under the same check as a day's.

use super::checked::Build;
use crate::workspace::Project;
use anyhow::{Result, bail, ensure};
use cases::timing::{self, CHECKER_VARIABLE, FOLDER_VARIABLE};
use cases::{Id, InputDir};
use puzzle::solve::THREAD_STACK_BYTES;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct BenchProgram {
    root: &'static Path,
    inputs: PathBuf,
    build: Build,
}

impl BenchProgram {
    /// Builds it with these days alone.
    pub fn build(project: &Project, days: &[Id]) -> Result<Self> {
        let root = project.workspace()?;
        let command = "bench --no-run --package=benches --bench=parts --no-default-features";
        let build = Build::run(root, days, command, "--features=days/")?;
        if !["parts", "check"].iter().all(|&name| build.programs.contains_key(name)) {
            let broken = days.iter().find(|&&id| build.output.blames(id));
            let reason = broken.or(days.first()).map(|&id| build.output.failure(id));
            bail!("the benchmarks don't build:\n{}", reason.unwrap_or(build.output.error));
        }
        Ok(Self { root, inputs: std::path::absolute(project.inputs.path())?, build })
    }

    /// The command that `cargo bench` would run.
    pub fn command(&self) -> Command {
        let [program, checker] = ["parts", "check"].map(|name| &self.build.programs[name].0.path);
        let mut command = Command::new(program);
        command.arg("--bench").current_dir(self.root.join("benches"));
        command.env(InputDir::VARIABLE, &self.inputs).env(CHECKER_VARIABLE, checker);
        command.env(FOLDER_VARIABLE, timing::folder());
        if env::var_os("RUST_MIN_STACK").is_none() {
            command.env("RUST_MIN_STACK", THREAD_STACK_BYTES.to_string());
        }
        command
    }

    /// Fails if the sources have changed since it was built.
    pub fn ensure_current(&self) -> Result<()> {
        let problem = "the sources have changed while they were timed, so these times don't count";
        ensure!(self.build.is_current(), "{problem}; run this again");
        Ok(())
    }
}

//! The cargo command that builds some days.

use super::log::Log;
use crate::workspace::{cargo, health};
use anyhow::{Context, Result, ensure};
use cases::id::Id;
use source::freshness::STAMP_VARIABLE;
use std::collections::BTreeSet;
use std::path::Path;

/// These packages hold only the table of days and the harness. The stamp keeps them current.
const STAMPED: [&str; 2] = ["days", "benches"];

/// What cargo is to build.
pub struct Order<'a> {
    pub days: &'a [Id],
    /// The command, and its choice of packages.
    pub arguments: Vec<String>,
    profile: &'static str,
}

impl<'a> Order<'a> {
    /// Each day's own binary.
    pub fn each(days: &'a [Id]) -> Self {
        Self::for_runs(days, days.iter().map(|id| format!("--package={}", id.crate_name())))
    }

    /// One program with all of these days.
    pub fn together(days: &'a [Id]) -> Self {
        Self::for_runs(days, only(days).into_iter().chain(["--package=days".to_owned()]))
    }

    /// The benchmarks' program, with these days alone.
    pub fn benchmark(days: &'a [Id]) -> Self {
        let command = ["bench", "--no-run", "--package=benches", "--bench=parts"];
        let arguments = command.map(str::to_owned).into_iter().chain(only(days)).collect();
        Self { days, arguments, profile: "bench" }
    }

    fn for_runs(days: &'a [Id], packages: impl Iterator<Item = String>) -> Self {
        let command =
            ["build", "--bins", "--keep-going", "--config=profile.dev.overflow-checks=true"];
        let arguments = command.map(str::to_owned).into_iter().chain(packages).collect();
        Self { days, arguments, profile: "dev" }
    }

    /// Has cargo build it with this stamp. If cargo can't even start, that is mended or explained.
    pub fn run(&self, root: &Path, stamp: &str) -> Result<Log> {
        let mut log = self.run_once(root, stamp)?;
        if !log.is_success && !log.has_begun() {
            match health::ensure_loads(root) {
                Ok(()) => log = self.run_once(root, stamp)?,
                Err(error) => log.complaint = format!("{error:#}"),
            }
        }
        log.crates.retain(|built| !STAMPED.contains(&built.package.as_str()));
        Ok(log)
    }

    /// Makes cargo compile these packages again.
    pub fn discard(&self, root: &Path, packages: &BTreeSet<&str>) -> Result<()> {
        const FAILED: &str = "can't discard an old build; run `cargo clean`";
        if !packages.is_empty() {
            let mut clean = cargo::command(root);
            clean.args(["clean", "--profile", self.profile]);
            clean.args(packages.iter().map(|package| format!("--package={package}")));
            ensure!(clean.output().context(FAILED)?.status.success(), FAILED);
        }
        Ok(())
    }

    fn run_once(&self, root: &Path, stamp: &str) -> Result<Log> {
        let what = match self.days {
            [id] => format!("building {id}"),
            days => format!("building {} days", days.len()),
        };
        Log::of(cargo::command(root).args(&self.arguments).env(STAMP_VARIABLE, stamp), &what)
    }
}

/// The arguments that leave all other days out of the list.
fn only(days: &[Id]) -> [String; 2] {
    let features: Vec<_> = days.iter().map(|id| format!("days/{}", id.crate_name())).collect();
    ["--no-default-features".to_owned(), format!("--features={}", features.join(","))]
}

//! Has cargo build, again if need be, until the result is of the sources as they are now.
//!
//! `cases::sources` says why cargo's word isn't enough.

use super::ReadyDay;
use super::link::Link;
use super::output::CargoOutput;
use crate::workspace::{cargo, health};
use anyhow::{Result, bail};
use cases::sources::modified;
use cases::{BuildStep, Id, Sources, walk, workspace};
use puzzle::Program;
use puzzle::child::Listing;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MOST_ATTEMPTS: usize = 10;

/// A finished build, which may have failed.
pub struct Build {
    pub days: Vec<Id>,
    pub output: CargoOutput,
    /// By name, each with what it says that it holds.
    pub programs: BTreeMap<String, (Link, Result<Listing>)>,
    root: &'static Path,
    sources: Sources,
}

impl Build {
    /// Runs cargo with the words of `command`, and with each day's name after `flag`.
    pub fn run(root: &'static Path, days: &[Id], command: &str, flag: &str) -> Result<Self> {
        let mut arguments: Vec<_> = command.split(' ').map(str::to_owned).collect();
        arguments.extend(days.iter().map(|id| format!("{flag}{}", id.crate_name())));
        for _ in 0..MOST_ATTEMPTS {
            if let Some(build) = Self::attempt(root, days, &arguments)? {
                return Ok(build);
            }
        }
        bail!("the sources keep changing while they are built; try again once they are at rest")
    }

    /// Returns `None` if a source changed during the build, or cargo missed an earlier change.
    fn attempt(root: &'static Path, days: &[Id], arguments: &[String]) -> Result<Option<Self>> {
        let start = SystemTime::now();
        let mut lists = vec![Sources::as_they_are(root, code_of(root, days))];
        let output = run_cargo(root, days, arguments)?;
        lists.extend(output.compiled.iter().map(|step| step.sources(root)));
        lists.extend(output.script_runs.iter().map(|(run, at)| script_inputs(root, run, at)));
        let mut programs = BTreeMap::new();
        for (name, executable) in &output.executables {
            // Another cargo may be replacing the program, or may have done so since ours ended.
            let Some(link) = Link::to(executable)? else { return Ok(None) };
            let listing = Program::new(&link.path).list();
            lists.extend(listing.iter().map(|listing| listing.sources.clone()));
            programs.insert(name.clone(), (link, listing));
        }

        // Lists that disagree about a file can't all be right, so such a file counts as changed.
        let mut sources = Sources::default();
        for (file, digest) in lists.into_iter().flat_map(|list| list.0) {
            let known = sources.0.entry(root.join(file)).or_insert_with(|| digest.clone());
            if *known != digest {
                known.clear();
            }
        }
        let is_current = sources.touch_changed(root, start).is_empty();
        Ok(is_current.then(|| Self { days: days.to_vec(), output, programs, root, sources }))
    }

    /// Whether the sources are still those that it was built from.
    pub fn is_current(&self) -> bool {
        self.sources.changed(self.root).is_empty()
    }

    /// The files that the compiler has read, or looked for in vain.
    pub fn files(&self) -> Vec<PathBuf> {
        let named = self.output.files_in_errors().into_iter().map(|name| self.root.join(name));
        self.sources.0.keys().cloned().chain(named).collect()
    }

    /// The day, or else what the compiler said.
    pub fn day(&self, id: Id) -> Result<ReadyDay, String> {
        let program = self.programs.get(&id.crate_name()).or(self.programs.get("days"));
        let (link, listing) = program.ok_or_else(|| self.output.failure(id))?;
        let listing = listing.as_ref().map_err(|error| format!("{error:#}"))?;
        let day = listing.days.iter().find(|(listed, _)| *listed == id);
        let (_, keys) = day.ok_or("its binary is of another day")?;
        Ok(ReadyDay { program: Program::new(&link.path), keys: keys.clone() })
    }
}

/// If cargo can't even load the workspace, its error is replaced by a plainer one.
fn run_cargo(root: &Path, days: &[Id], arguments: &[String]) -> Result<CargoOutput> {
    let what = if let [id] = days { id.to_string() } else { format!("{} days", days.len()) };
    let mut output =
        CargoOutput::of(cargo::command(root).args(arguments), &format!("building {what}"))?;
    if !output.is_success
        && !output.has_begun
        && let Err(error) = health::ensure_loads(root)
    {
        output.error = format!("{error:#}");
    }
    Ok(output)
}

/// The Rust files and manifests of these days and of the crates that they use.
fn code_of(root: &Path, days: &[Id]) -> Vec<PathBuf> {
    let crates = workspace::crates_used_by(root, days);
    let mut files: Vec<_> = crates.iter().flat_map(|folder| walk::code_in(folder)).collect();
    files.retain(|file| file.extension() == Some("rs".as_ref()) || file.ends_with("Cargo.toml"));
    files.extend([root.join("Cargo.toml"), root.join(".cargo/config.toml")]);
    files
}

/// What a build script may have read: the files of its package, which is in `folder`.
fn script_inputs(root: &Path, run: &BuildStep, folder: &Path) -> Sources {
    let files = || walk::names_in(folder).iter().map(|name| folder.join(name)).collect();
    let mut inputs = run.noted(root, files);
    // Cargo has seen a file that is newer, and found that the script has no use for it.
    inputs.0.retain(|file, _| modified(file).is_some_and(|time| time < run.time));
    inputs
}

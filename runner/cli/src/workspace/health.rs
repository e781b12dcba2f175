//! Keeps the workspace in a state that cargo can load, or says why it can't.

use super::list::{self, LIST};
use super::{cargo, git};
use crate::output::terminal;
use anyhow::{Context, Result, bail, ensure};
use cases::workspace::{self, name_of};
use cases::{Id, text, toml};
use std::fs;
use std::path::Path;

/// Mends the list of days and `Cargo.lock`, after folders were moved by hand or by a merge.
pub fn mend(root: &Path) -> Result<()> {
    for id in workspace::days(root)? {
        let (top, below) = (id.crate_name(), format!("{}/{}", id.year, id.crate_name()));
        let is_twice = [&top, &below].iter().all(|day| root.join(day).join("Cargo.toml").exists());
        ensure!(!is_twice, "{id} is in both {top} and {below}; delete one, or rename it");
    }
    warn_of_misnamed_days(root);
    // A list that can't be mended stops only cargo, whose failure is explained when it comes.
    match list::update(root, &[]) {
        Ok(true) => terminal::note(format!("brought {LIST} in line with the days' folders")),
        Ok(false) => {}
        Err(error) => terminal::warning(format!("{error:#}")),
    }
    // Only where `.gitattributes` lacks its line for this file does a merge leave markers in it.
    let lock = text::read_file(&root.join("Cargo.lock"))?.unwrap_or_default();
    if text::ensure_merged(&lock).is_err() {
        let mended = git::output(root, &["checkout", "--ours", "Cargo.lock"]);
        mended.context("Cargo.lock has conflict markers; delete it")?;
        cargo::update_lock(root);
        terminal::note(format!(
            "mended Cargo.lock after the merge; run `git add Cargo.lock {LIST}`"
        ));
    }
    Ok(())
}

/// Names each crate that looks like a day and is none, such as `day2026_13` or `day2024_1`.
fn warn_of_misnamed_days(root: &Path) {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let years =
        entries(root).filter(|entry| entry.file_name().to_string_lossy().parse::<u16>().is_ok());
    for entry in entries(root).chain(years.flat_map(|year| entries(&year.path()))) {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let numbers = name.strip_prefix("day").and_then(|rest| rest.split_once(['_', '-']));
        let is_meant =
            numbers.is_some_and(|(year, day)| year.parse::<u16>().and(day.parse::<u16>()).is_ok());
        if is_meant && entry.path().join("Cargo.toml").exists() {
            let why = match name.parse::<Id>().map(|id| workspace::day_path(root, id)) {
                Ok(path) if root.join(&path) == entry.path() => continue,
                Ok(path) => format!("it must be {path}"),
                Err(error) => error.to_string(),
            };
            let name = name_of(&entry.path());
            terminal::warning(format!("{name} is no day, since {why}; rename it"));
        }
    }
}

/// Fails, naming the cause, if cargo can't load the workspace.
pub fn ensure_loads(root: &Path) -> Result<()> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let Err(error) = cargo::run(root, &arguments, "loading the workspace") else { return Ok(()) };
    check_manifests(root).context("cargo can't load the workspace")?;
    // Cargo starts with the member that it happened to be loading; the cause comes last.
    let complaint = format!("{error:#}");
    let causes: Vec<_> = complaint.split("\nCaused by:\n").map(str::trim).collect();
    bail!("cargo can't load the workspace: {}", causes[causes.len().saturating_sub(2)..].join("\n"))
}

fn check_manifests(root: &Path) -> Result<()> {
    for name in ["Cargo.toml", "common/Cargo.toml", LIST] {
        toml::read(&root.join(name))?;
    }
    for id in workspace::days(root)? {
        let (file, name) = (workspace::day_path(root, id) + "/Cargo.toml", id.crate_name());
        let manifest = toml::read(&root.join(&file))?;
        let is_named_so = toml::text_at(&manifest, &["package", "name"]) == Some(&name);
        ensure!(is_named_so, "{file} must have `name = \"{name}\"` under [package]");
    }
    Ok(())
}

//! Keeps the workspace in a state that cargo can load, or says why it can't.

use super::{cargo, git, list};
use crate::output::terminal;
use anyhow::{Context, Result, ensure};
use cases::id::Id;
use cases::workspace::name_of;
use cases::{text, toml, workspace};
use std::fs;
use std::path::Path;
use toml_edit::Item;

/// The lines of `[workspace.dependencies]` that the template needs, as `init` writes them.
const USUAL_DEPENDENCIES: &str = r#"
aoc-runner = "0.3"
aoc-runner-derive = "0.3"
common = { path = "common" }
itertools = { version = "0.16", default-features = false, features = ["use_std"] }
"#;

/// Follows what was done to the workspace by hand or by a merge.
pub fn prepare(root: &Path) -> Result<()> {
    for id in workspace::days(root)? {
        let (top, below) = (id.crate_name(), format!("{}/{}", id.year, id.crate_name()));
        let is_twice = [&top, &below].iter().all(|day| root.join(day).join("Cargo.toml").exists());
        ensure!(!is_twice, "{id} is in both {top} and {below}; delete one, or rename it");
    }
    warn_of_misnamed_days(root);
    // A list that can't be mended stops only cargo, whose failure is explained when it comes.
    match list::update(root, &[]) {
        Ok(true) => {
            terminal::note(format!("brought {} in line with the days' folders", list::FILE));
        }
        Ok(false) => {}
        Err(error) => terminal::warning(format!("{error:#}")),
    }
    // Only where `.gitattributes` lacks its line for this file does a merge leave markers in it.
    if text::read_file(&root.join("Cargo.lock"))?
        .is_some_and(|lock| text::ensure_merged(&lock).is_err())
    {
        git::output(root, &["checkout", "--ours", "Cargo.lock"])
            .context("Cargo.lock has conflict markers; delete it")?;
        cargo::update_lock(root);
        terminal::note(format!(
            "mended Cargo.lock after the merge; run `git add Cargo.lock {}`",
            list::FILE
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
            terminal::warning(format!(
                "{} is no day, since {why}; rename it",
                name_of(&entry.path())
            ));
        }
    }
}

/// Fails, naming the cause, if cargo can't load the workspace even after mending.
pub fn ensure_loads(root: &Path) -> Result<()> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    while let Err(error) = cargo::run(root, &arguments, "loading the workspace") {
        let complaint = format!("{error:#}");
        check_manifests(root).context("cargo can't load the workspace")?;
        // Cargo starts with the member that it happened to be loading; the cause comes last.
        let causes: Vec<_> = complaint.split("\nCaused by:\n").map(str::trim).collect();
        let cause = causes[causes.len().saturating_sub(2)..].join("\n");
        ensure!(restore_inherited(root, &complaint)?, "cargo can't load the workspace: {cause}");
    }
    Ok(())
}

fn check_manifests(root: &Path) -> Result<()> {
    for name in ["Cargo.toml", "common/Cargo.toml", list::FILE] {
        toml::read(&root.join(name))?;
    }
    for id in workspace::days(root)? {
        let (file, name) = (workspace::day_path(root, id) + "/Cargo.toml", id.crate_name());
        let manifest = toml::read(&root.join(&file))?;
        let is_named_so =
            toml::get(&manifest, &["package", "name"]).and_then(Item::as_str) == Some(&name);
        ensure!(is_named_so, "{file} must have `name = \"{name}\"` under [package]");
    }
    Ok(())
}

/// Puts back the dependency that cargo's `complaint` is about, if it is one that the template needs,
/// and says whether it did. `cargo remove` drops all that no day inherits at the moment.
fn restore_inherited(root: &Path, complaint: &str) -> Result<bool> {
    let usual = toml::parse(USUAL_DEPENDENCIES)?;
    toml::edit(&root.join("Cargo.toml"), |manifest| {
        for (name, line) in usual.iter() {
            let is_lost = toml::get(manifest, &["workspace", "dependencies", name]).is_none();
            if is_lost && complaint.contains(&format!("inheriting `{name}`")) {
                toml::table(manifest, &["workspace", "dependencies"])?.insert(name, line.clone());
                terminal::note(format!(
                    "put `{name}` back under [workspace.dependencies] in Cargo.toml"
                ));
                return Ok(true);
            }
        }
        Ok(false)
    })
}

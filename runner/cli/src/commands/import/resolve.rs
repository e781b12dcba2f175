//! Asks cargo, in a workspace apart, whether it can find the dependencies of parked days.
//!
//! One that it can't find would stop every cargo command here, the one that runs `import` too.

use super::folders::parked;
use crate::import::{self, Package};
use crate::output::progress::Progress;
use crate::workspace::cargo;
use anyhow::{Context, Result};
use cases::files;
use cases::id::Id;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = ".aoc-resolve";
const MANIFEST: &str = "[workspace]\nresolver = '3'\n[package]\nname = 'import-trial'\n\
    edition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\nrunner.path = '../runner'\n";

/// Dependencies, each as an inline table that needs no particular key.
type Lines = BTreeSet<String>;

/// The days that can't join the workspace, each with the reason.
pub fn refused(root: &Path, days: &[Id]) -> Result<BTreeMap<Id, String>> {
    let (mut refused, mut wishes) = (BTreeMap::new(), BTreeMap::new());
    for &id in days {
        match lines(root, parked(root, id)) {
            Ok(lines) => drop(wishes.insert(id, lines)),
            Err(error) => drop(refused.insert(id, format!("{error:#}"))),
        }
    }
    let all = wishes.values().flatten().cloned().collect();
    if complaint(root, &all)?.is_some() {
        let mut granted = Lines::new();
        for line in all {
            granted.insert(line.clone());
            if let Some(why) = complaint(root, &granted)? {
                granted.remove(&line);
                let users = wishes.iter().filter(|(_, lines)| lines.contains(&line));
                refused.extend(users.map(|(&id, _)| (id, why.clone())));
            }
        }
    }
    Ok(refused)
}

/// What the crate in `folder` and its path crates depend on.
fn lines(root: &Path, folder: PathBuf) -> Result<Lines> {
    let (mut lines, mut pending) = (Lines::new(), vec![folder]);
    while let Some(folder) = pending.pop() {
        for dependency in Package::read(&folder)?.dependencies() {
            let mut line = dependency.details.clone();
            line.remove("optional");
            line.insert("package", dependency.package().into());
            if let Some(folder) = &dependency.folder {
                line.insert("path", folder.to_string_lossy().as_ref().into());
            }
            line.fmt();
            let is_tools =
                dependency.folder.as_ref().is_some_and(|it| it.starts_with(root.join("runner")));
            if !is_tools
                && !import::INHERITED.contains(&dependency.package())
                && lines.insert(line.to_string())
            {
                pending.extend(dependency.folder);
            }
        }
    }
    Ok(lines)
}

/// What cargo has against these dependencies, beside those that the workspace has.
fn complaint(root: &Path, lines: &Lines) -> Result<Option<String>> {
    if lines.is_empty() {
        return Ok(None);
    }
    let (folder, mut manifest) = (root.join(FOLDER), MANIFEST.to_owned());
    for (number, line) in lines.iter().enumerate() {
        writeln!(manifest, "d{number} = {line}")?;
    }
    let lock = fs::read(root.join("Cargo.lock")).unwrap_or_default();
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(folder.join("Cargo.toml"), manifest))
        .and_then(|()| fs::write(folder.join("Cargo.lock"), lock))
        .with_context(|| files::unwritable(&folder))?;
    let mut cargo = cargo::command(&folder);
    cargo.args(["update", "--workspace", "--quiet", "--color=never"]);
    let output = Progress::new("looking up dependencies".into()).during(|| cargo.output());
    let _ = fs::remove_dir_all(&folder);
    let output = output.context("can't start cargo; is it on the PATH?")?;
    let said = String::from_utf8_lossy(&output.stderr);
    let said = said
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.contains("import-trial") && *it != "Caused by:");
    Ok((!output.status.success()).then(|| said.take(3).collect::<Vec<_>>().join("\n")))
}

//! Lets parked days into the workspace, and parks again those that don't build.

use super::folders::parked;
use crate::build::Programs;
use crate::output::terminal;
use crate::workspace::list::{self, ON_TRIAL};
use crate::workspace::{cargo, scaffold};
use anyhow::{Context, Result};
use cases::Id;
use cases::files::unwritable;
use cases::workspace::{day_path, name_of};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The compiler's errors for an unstable feature.
const NIGHTLY: [&str; 2] = ["error[E0658]", "error[E0554]"];
/// The start of a manifest that makes a workspace apart, beside the days of this one.
const APART: &str = "[workspace]\nresolver = '3'\n[package]\nname = 'import-trial'\n\
    edition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\n";

/// Tries these parked days, and gives the reason for each that stays parked.
pub fn admit(root: &'static Path, candidates: &[Id]) -> Result<BTreeMap<Id, String>> {
    let (mut days, mut reasons) = (Vec::new(), BTreeMap::new());
    let is_any_refused = !candidates.is_empty() && refusal(root, candidates).is_some();
    for &id in candidates {
        days.push(id);
        if is_any_refused && let Some(errors) = refusal(root, &days) {
            days.pop();
            reasons.insert(id, reason(root, id, &errors));
        }
    }
    if days.is_empty() {
        return Ok(reasons);
    }

    for &id in &days {
        let (from, to) = (root.join(parked(root, id)), root.join(day_path(root, id)));
        let moved = fs::write(from.join(ON_TRIAL), "").and_then(|()| platform::rename(&from, &to));
        moved.with_context(|| unwritable(&from))?;
    }
    terminal::note(format!("trying {}", cases::show::ranges(&days)));
    let mut in_doubt = Vec::new();
    list::update(root, &[])?;
    let mut programs = Programs::default();
    programs.add_binaries(root, &days)?;
    for (id, built) in programs.days {
        let Err(errors) = built else {
            let mark = root.join(day_path(root, id)).join(ON_TRIAL);
            fs::remove_file(&mark).with_context(|| unwritable(&mark))?;
            continue;
        };
        park(root, id)?;
        // An error outside its own code may be of something that only another day uses.
        let is_own = errors.contains(&format!("--> {}", day_path(root, id)));
        if is_own || days.len() == 1 || NIGHTLY.iter().any(|code| errors.contains(code)) {
            reasons.insert(id, reason(root, id, &errors));
        } else {
            in_doubt.push(id);
        }
    }
    list::update(root, &[])?;
    for id in in_doubt {
        reasons.extend(admit(root, &[id])?);
    }
    Ok(reasons)
}

/// Takes a day that is on trial out of cargo's sight.
pub fn park(root: &Path, id: Id) -> Result<()> {
    let (from, to) = (root.join(day_path(root, id)), root.join(parked(root, id)));
    list::update(root, &[id])?;
    platform::rename(&from, &to)
        .with_context(|| format!("can't rename {}; import again", name_of(&from)))?;
    let _ = fs::remove_file(to.join(ON_TRIAL));
    Ok(())
}

/// What cargo has against the dependencies of these parked days.
fn refusal(root: &Path, days: &[Id]) -> Option<String> {
    let mut lines = String::from("runner.path = '../runner'\n");
    let line = |&id: &Id| format!("{}.path = '../{}'\n", id.crate_name(), parked(root, id));
    lines.extend(days.iter().map(line));
    ask_cargo(root, &lines, &["update", "--workspace"]).err().map(|error| format!("{error:#}"))
}

/// The name by which code knows the crate in this line of `[dependencies]`.
pub fn library_name(root: &Path, line: &str) -> Option<String> {
    let arguments =
        ["metadata", "--format-version=1", "--all-features", "--filter-platform=host-tuple"];
    let metadata: Value = serde_json::from_str(&ask_cargo(root, line, &arguments).ok()?).ok()?;
    let graph = &metadata["resolve"];
    let ours = graph["nodes"].as_array()?.iter().find(|node| node["id"] == graph["root"])?;
    Some(ours["deps"][0]["name"].as_str()?.to_owned())
}

/// Runs cargo on a crate with these `dependencies`. That has a workspace of its own, since one
/// that cargo can't find would stop every command here, the one that runs `import` too.
fn ask_cargo(root: &Path, dependencies: &str, arguments: &[&str]) -> Result<String> {
    let (folder, manifest) = (root.join(".aoc-resolve"), [APART, dependencies].concat());
    let lock = fs::read(root.join("Cargo.lock")).unwrap_or_default();
    let files = [("Cargo.toml".into(), manifest.into()), ("Cargo.lock".into(), lock)];
    scaffold::write(root, &folder, &files).with_context(|| unwritable(&folder))?;
    let output = cargo::run(&folder, arguments, "looking up dependencies");
    let _ = fs::remove_dir_all(&folder);
    output
}

/// The first error, with its place in the parked day or else its causes.
fn reason(root: &Path, id: Id, errors: &str) -> String {
    let nightly = NIGHTLY.iter().find_map(|code| errors.find(code));
    let mut lines: Vec<_> = errors[nightly.unwrap_or(0)..].lines().map(str::trim).collect();
    lines.retain(|line| !["", "Caused by:"].contains(line) && !line.contains("import-trial"));
    let has_place = lines.get(1).is_some_and(|line| line.starts_with("-->"));
    lines.truncate(if has_place { 2 } else { 5 });
    let lib =
        fs::read_to_string(root.join(parked(root, id)).join("src/lib.rs")).unwrap_or_default();
    if nightly.is_some() {
        lines.push("that takes nightly Rust");
    } else if lib.contains("/* #![feature(") {
        // One that was since withdrawn gives an ordinary error.
        lines.push("it may need a nightly feature that its src/lib.rs names");
    }
    let place = format!("--> {}", day_path(root, id));
    lines.join("\n").replace(&place, &format!("{place}.parked"))
}

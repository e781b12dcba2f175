//! The list of days in `days/Cargo.toml`, which follows the days' folders.
//!
//! Git merges this file by keeping the lines of both sides wherever their changes touch. That would
//! bring back a day which one side has removed. So a day's line stands between a comment and a blank
//! line that are never removed, and no other change can touch it.

use anyhow::{Context, Result};
use cases::id::Id;
use cases::{files, text, workspace};
use std::collections::BTreeMap;
use std::path::Path;

/// The manifest that makes each day a member, and links it into the runner and the benchmarks.
pub const FILE: &str = "days/Cargo.toml";
/// A file in the folder of a day that `import` has yet to build. The runner links no such day.
pub const ON_TRIAL: &str = ".aoc-on-trial";
const DAMAGED: &str =
    "it needs [dependencies], and `default = [` under [features]; restore it with git";

/// Gives the list a line for each day but those that are `leaving`, and for no other. It says
/// whether that changed anything.
pub fn update(root: &Path, leaving: &[Id]) -> Result<bool> {
    // Mostly there is nothing to do, and so no need for the lock.
    if changed_text(root, leaving).context(FILE)?.is_none() {
        return Ok(false);
    }
    let lock = files::lock_beside(&root.join(FILE))?;
    let Some(text) = changed_text(root, leaving).context(FILE)? else { return Ok(false) };
    lock.replace(&root.join(FILE), text.as_bytes())?;
    Ok(true)
}

fn changed_text(root: &Path, leaving: &[Id]) -> Result<Option<String>> {
    let old = text::read_file(&root.join(FILE))?.context("it is missing; restore it with git")?;
    let mut days = workspace::days(root)?;
    days.retain(|id| !leaving.contains(id));
    let new = with_days(root, &old, &days).context(DAMAGED)?;
    Ok(if new == old { None } else { Some(new) })
}

fn with_days(root: &Path, old: &str, days: &[Id]) -> Option<String> {
    // Each day that was ever listed, with its line if it has one, which the user may have added to.
    let mut known: BTreeMap<Id, Option<&str>> = days.iter().map(|&id| (id, None)).collect();
    let mut others = Vec::new();
    let mut follows_a_day = false;
    for line in old.lines() {
        let comment = line.trim_start().strip_prefix("# ").and_then(|id| id.parse().ok());
        let dependency = line.split([' ', '=']).next().and_then(Id::from_crate_name);
        if let Some(id) = comment {
            known.entry(id).or_default();
        } else if let Some(id) = dependency {
            known.insert(id, line.contains("optional").then_some(line));
        } else if !(is_conflict_marker(line) || follows_a_day && line.is_empty()) {
            others.push(line);
        }
        follows_a_day = comment.is_some() || dependency.is_some();
    }

    let (mut dependencies, mut features) = (String::new(), String::new());
    for (id, line) in known {
        let name = id.crate_name();
        dependencies.extend([format!("# {id}\n")]);
        features.extend([format!("    # {id}\n")]);
        if days.binary_search(&id).is_ok() {
            let usual = format!(r#"{name} = {{ path = "../{name}", optional = true }}"#);
            dependencies.extend([line.unwrap_or(&usual), "\n"]);
            if !root.join(&name).join(ON_TRIAL).exists() {
                features.extend(["    \"", &name, "\",\n"]);
            }
        }
        dependencies.push('\n');
        features.push('\n');
    }

    let (head, tail) = others.split_at(end_of_dependencies(&others)?);
    let tail = tail.join("\n");
    let text = format!("{}\n\n{dependencies}{}\n", head.join("\n"), tail.trim_start_matches('\n'));
    let (before, rest) = text.split_once("\ndefault = [")?;
    let (_, after) = rest.split_once(']')?;
    Some(format!("{before}\ndefault = [\n{features}]{after}"))
}

/// The number of lines up to the last key under `[dependencies]`.
fn end_of_dependencies(lines: &[&str]) -> Option<usize> {
    let start = lines.iter().position(|line| line.trim() == "[dependencies]")?;
    let mut end = start + 1;
    for (index, line) in lines.iter().enumerate().skip(end) {
        if line.starts_with('[') {
            break;
        }
        if !line.trim().is_empty() && !line.starts_with('#') {
            end = index + 1;
        }
    }
    Some(end)
}

fn is_conflict_marker(line: &str) -> bool {
    matches!(line.get(..7), Some("<<<<<<<" | "|||||||" | "=======" | ">>>>>>>"))
}

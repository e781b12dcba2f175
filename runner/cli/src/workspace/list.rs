//! The list of days in `days/Cargo.toml`, which follows the days' folders.
//!
//! Git merges this file by keeping the lines of both sides wherever their changes touch. That would
//! bring back a day which one side has removed. So a day's line stands between a comment and a blank
//! line that are never removed or moved, and a new day goes at the end: no two changes can touch.

use anyhow::{Context, Result};
use cases::{Id, files, text, workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

/// The manifest that makes each day a member, and links it into the runner and the benchmarks.
pub const LIST: &str = "days/Cargo.toml";
/// A file in the folder of a day that `import` has yet to build. The runner links no such day.
pub const ON_TRIAL: &str = ".aoc-on-trial";
const DAMAGED: &str =
    "it needs [dependencies], and `default = [` under [features]; restore it with git";

/// Gives the list a line for each day but those that are `leaving`, and for no other. It says
/// whether that changed anything.
pub fn update(root: &Path, leaving: &[Id]) -> Result<bool> {
    // Mostly there is nothing to do, and so no need for the lock.
    if changed_text(root, leaving).context(LIST)?.is_none() {
        return Ok(false);
    }
    let lock = files::lock_beside(&root.join(LIST))?;
    let Some(text) = changed_text(root, leaving).context(LIST)? else { return Ok(false) };
    lock.replace(&root.join(LIST), text.as_bytes())?;
    Ok(true)
}

fn changed_text(root: &Path, leaving: &[Id]) -> Result<Option<String>> {
    let old = text::read_file(&root.join(LIST))?.context("it is missing; restore it with git")?;
    let mut days = workspace::days(root)?;
    days.retain(|id| !leaving.contains(id));
    let mut lines: Vec<_> =
        old.lines().filter(|line| !is_conflict_marker(line)).map(str::to_owned).collect();

    let section = dependencies(&lines).context(DAMAGED)?;
    let listed = with_days(&lines[section.clone()], &days, "", |id, old| {
        dependency(id, &workspace::day_path(root, id), old)
    });
    lines.splice(section, listed);

    days.retain(|&id| !root.join(workspace::day_path(root, id)).join(ON_TRIAL).exists());
    let section = default_features(&mut lines).context(DAMAGED)?;
    let listed = with_days(&lines[section.clone()], &days, "    ", |id, old| {
        old.cloned().unwrap_or(format!("    \"{}\",", id.crate_name()))
    });
    lines.splice(section, listed);

    let new = lines.join("\n") + "\n";
    Ok(if new == old { None } else { Some(new) })
}

/// The line that depends on the day in `folder`. The user may have added to its `old` line, such
/// as features, so only the path changes in that.
fn dependency(id: Id, folder: &str, old: Option<&String>) -> String {
    let (name, year) = (id.crate_name(), id.year);
    match old.filter(|old| old.contains("optional")) {
        Some(old) => old
            .replace(&format!("../{year}/"), "../")
            .replace(&format!("../{name}"), &format!("../{folder}")),
        None => format!(r#"{name} = {{ path = "../{folder}", optional = true }}"#),
    }
}

/// A list with no trace of the days that `text` has.
pub fn without_days(text: &str) -> String {
    let mut list = String::new();
    for paragraph in text.split_inclusive("\n\n") {
        let before_day =
            paragraph.split_once("# 20").map(|(before, _)| before.trim_end_matches(' '));
        list += before_day.unwrap_or(paragraph);
    }
    list
}

/// A section with one line for each of `days`, and all its other lines as they were.
/// `line_of` is given the line that the day has now, if it has one.
fn with_days(
    section: &[String],
    days: &[Id],
    indent: &str,
    line_of: impl Fn(Id, Option<&String>) -> String,
) -> Vec<String> {
    let mut missing = BTreeSet::from_iter(days);
    let old_lines: BTreeMap<_, _> =
        section.iter().filter_map(|line| Some((day_of(line)?, line))).collect();
    let line_of = |id| line_of(id, old_lines.get(&id).copied());
    let mut lines = Vec::new();
    for line in section.iter().filter(|line| day_of(line).is_none()) {
        lines.push(line.clone());
        let comment = line.trim_start().strip_prefix("# ").and_then(|id| id.parse::<Id>().ok());
        if let Some(id) = comment.filter(|id| missing.remove(id)) {
            lines.push(line_of(id));
        }
    }
    for &id in missing {
        if lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(String::new());
        }
        lines.extend([format!("{indent}# {id}"), line_of(id), String::new()]);
    }
    lines
}

/// The day that a line of either section lists.
fn day_of(line: &str) -> Option<Id> {
    Id::from_crate_name(line.trim_start_matches([' ', '"']).split([' ', '=', '"']).next()?)
}

/// The lines below `[dependencies]`, up to the next table and its comment.
fn dependencies(lines: &[String]) -> Option<Range<usize>> {
    let start = 1 + lines.iter().position(|line| line.trim() == "[dependencies]")?;
    let mut end = start + lines[start..].iter().position(|line| line.starts_with('['))?;
    while lines[end - 1].starts_with('#') {
        end -= 1;
    }
    Some(start..end)
}

/// The lines between the brackets of `default`. If someone has put it on one line, it is opened.
fn default_features(lines: &mut Vec<String>) -> Option<Range<usize>> {
    const OPENING: &str = "default = [";
    let start = 1 + lines.iter().position(|line| line.starts_with(OPENING))?;
    if let Some((names, comment)) = lines[start - 1].clone()[OPENING.len()..].split_once(']') {
        let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
        let opened =
            [OPENING.to_owned()].into_iter().chain(names.map(|name| format!("    {name},")));
        lines.splice(start - 1..start, opened.chain([format!("]{comment}")]));
    }
    Some(start..start + lines[start..].iter().position(|line| line.trim().starts_with(']'))?)
}

fn is_conflict_marker(line: &str) -> bool {
    matches!(line.get(..7), Some("<<<<<<<" | "|||||||" | "=======" | ">>>>>>>"))
}

//! `import`: moves another project's days in.
//!
//! A day is written under a name that cargo passes over, and gets its real one only for as long as
//! it is on trial or builds. So the workspace loads and links at every moment.

mod folders;
mod resolve;
mod trial;

use super::args;
use crate::import::{INHERITED, OldProject};
use crate::output::{terminal, usage};
use crate::workspace::list::ON_TRIAL;
use crate::workspace::{Project, cargo, health, scaffold};
use anyhow::{Context, Result, ensure};
use cases::id::Id;
use cases::workspace::name_of;
use cases::{files, toml};
use folders::parked;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::ExitCode;

/// What became of a day.
#[derive(PartialEq)]
enum Fate {
    Moved,
    AlreadyHere,
    /// With the reason why it doesn't build.
    Parked(String),
    /// With the reason why no crate can be made of it.
    Left(String),
    /// It has no function that a runner could call.
    Unclear,
}

pub fn import(project: &Project, args: &args::ImportArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let old = OldProject::read(&args.path, args.year, root)?;
    if let (Some(year), Some(first)) = (args.year, old.days.keys().next()) {
        let wrong = format!("the project says that it is for {}; leave out --year", first.year);
        ensure!(old.days.keys().any(|id| id.year == year), usage(wrong));
    }
    old.warnings.iter().for_each(terminal::warning);
    health::ensure_loads(root)?;
    let manifest = toml::read(&root.join("Cargo.toml"))?;
    for name in INHERITED {
        let line = toml::get(&manifest, &["workspace", "dependencies", name]);
        line.with_context(|| {
            format!("put `{name}` back under [workspace.dependencies] in Cargo.toml")
        })?;
    }
    let _lock = scaffold::lock(root)?;
    let copied = copy_inputs(project, &old)?;
    let fates = move_days(root, &old)?;
    cargo::update_lock(root);
    Ok(summarise(project, &fates, copied))
}

/// Copies the inputs that aren't here, and says how many.
fn copy_inputs(project: &Project, old: &OldProject) -> Result<usize> {
    let mut copied = 0;
    for (&id, file) in &old.inputs {
        let content = fs::read(file).with_context(|| format!("can't read {}", file.display()))?;
        let path = project.inputs.input(id);
        let lock = files::lock_beside(&path)?;
        if project.inputs.existing_input(id).is_none() {
            lock.replace(&path, &content)?;
            copied += 1;
        } else if cases::input::read(&path).ok() != cases::input::read(file).ok() {
            terminal::warning(format!("kept {}, which differs from the old one", name_of(&path)));
        }
    }
    Ok(copied)
}

fn move_days(root: &'static Path, old: &OldProject) -> Result<BTreeMap<Id, Fate>> {
    let (mut fates, mut candidates) = (BTreeMap::new(), Vec::new());
    for &id in old.days.keys().chain(&old.unclear) {
        let folder = root.join(id.crate_name());
        if folder.join(ON_TRIAL).exists() {
            trial::park(root, id)?;
        }
        if folder.exists() {
            fates.insert(id, Fate::AlreadyHere);
        } else if parked(root, id).exists() {
            candidates.push(id);
        } else if let Some(day) = old.days.get(&id) {
            match day.draft(root) {
                Ok(draft) => {
                    folders::write(root, old, id, draft)?;
                    candidates.push(id);
                }
                Err(error) => {
                    fates.insert(id, Fate::Left(format!("{error:#}")));
                }
            }
        } else {
            fates.insert(id, Fate::Unclear);
        }
    }
    fates.extend(trial::admit(root, &candidates)?);
    Ok(fates)
}

fn summarise(project: &Project, fates: &BTreeMap<Id, Fate>, inputs: usize) -> ExitCode {
    let with = |wanted: Fate| -> Vec<Id> {
        fates.iter().filter(|(_, fate)| **fate == wanted).map(|(&id, _)| id).collect()
    };
    let (moved, here, unclear) = (with(Fate::Moved), with(Fate::AlreadyHere), with(Fate::Unclear));
    let mut lacking = moved.clone();
    lacking.retain(|&id| project.inputs.existing_input(id).is_none());
    let (days, inputs) = (count(fates.len(), "day"), count(inputs, "input"));
    terminal::out(format!("found {days}, and copied {inputs}"));
    for (days, what) in [
        (&moved, "moved and built"),
        (&here, "already here, and left alone"),
        (&lacking, "without an input, which `cargo day fetch` gets"),
        (&unclear, "not moved, since no function for a part takes the input and returns an answer"),
    ] {
        if !days.is_empty() {
            terminal::out(format!("{what}: {}", ranges(days)));
        }
    }
    if !unclear.is_empty() {
        terminal::out("for those, see \"Moving a day by hand\" in docs/import.md");
    }
    for (id, fate) in fates {
        let (what, why) = match fate {
            Fate::Parked(why) => {
                (format!("doesn't build, and waits in {}.parked", id.crate_name()), why)
            }
            Fate::Left(why) => ("can't be moved".to_owned(), why),
            _ => continue,
        };
        let why = textwrap::indent(&cases::show::printable(why), "    ");
        terminal::out(format!("{id} {what}:\n{why}"));
    }
    if fates.values().any(|fate| matches!(fate, Fate::Parked(_))) {
        terminal::out("mend a parked day in its folder, and import again to give it another try");
    }
    let years: BTreeSet<_> = moved.iter().chain(&here).map(|id| id.year.to_string()).collect();
    if !years.is_empty() {
        let years = Vec::from_iter(years).join(" ");
        terminal::out(format!("next: record the answers with `cargo day {years} --accept`"));
    }
    super::exit_code(moved.len() + here.len() < fates.len())
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as `2019/1 to 2019/7, 2019/9`.
fn ranges(days: &[Id]) -> String {
    let runs = days.chunk_by(|a, b| a.year == b.year && a.day + 1 == b.day).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}

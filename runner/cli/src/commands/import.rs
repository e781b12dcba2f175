//! `import`: moves a cargo-aoc project in.
//!
//! A day is written under a name that cargo passes over, and gets its real one only for as long as
//! it is on trial or builds. So the workspace loads and links at every moment.

mod folders;
mod resolve;
mod trial;

use super::args;
use crate::import::{self, Breadth};
use crate::output::terminal;
use crate::output::usage;
use crate::workspace::Project;
use crate::workspace::cargo;
use crate::workspace::health;
use crate::workspace::scaffold::TEMPLATE;
use anyhow::{Context, Result, ensure};
use cases::files;
use cases::id::Id;
use cases::workspace::name_of;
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
}

pub fn import(project: &Project, args: &args::ImportArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let old = import::Project::read(&args.path, args.year, root)?;
    if let (Some(year), Some(first)) = (args.year, old.days.keys().next()) {
        let wrong = format!("the project says that it is for {}; leave out --year", first.year);
        ensure!(old.days.keys().any(|id| id.year == year), usage(wrong));
    }
    old.warnings.iter().for_each(terminal::warning);
    health::ensure_loads(root)?;
    let manifest = cases::toml::read(&root.join("Cargo.toml"))?;
    for name in import::INHERITED {
        let line = manifest.get("workspace").and_then(|it| it.get("dependencies")?.get(name));
        line.with_context(|| {
            format!("put `{name}` back under [workspace.dependencies] in Cargo.toml")
        })?;
    }
    // The lock that `new` takes too.
    let _lock = files::lock_beside(&root.join(TEMPLATE).join("Cargo.toml"))?;
    let copied = copy_inputs(project, &old)?;
    let mut fates = move_days(root, &old)?;
    widen(root, &old, &mut fates)?;
    cargo::update_lock(root);
    Ok(summarise(project, &fates, copied))
}

/// Copies the inputs that aren't here, and says how many.
fn copy_inputs(project: &Project, old: &import::Project) -> Result<usize> {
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

fn move_days(root: &'static Path, old: &import::Project) -> Result<BTreeMap<Id, Fate>> {
    let (mut fates, mut candidates) = (BTreeMap::new(), Vec::new());
    for (&id, day) in &old.days {
        let folder = root.join(id.crate_name());
        if folder.join(crate::workspace::list::ON_TRIAL).exists() {
            trial::park(root, id)?;
        }
        if folder.exists() {
            fates.insert(id, Fate::AlreadyHere);
        } else if parked(root, id).exists() {
            candidates.push(id);
        } else {
            match day.draft(root, Breadth::Named) {
                Ok(draft) => {
                    folders::write(root, old, id, &draft)?;
                    candidates.push(id);
                }
                Err(error) => drop(fates.insert(id, Fate::Left(format!("{error:#}")))),
            }
        }
    }
    fates.extend(trial::admit(root, &candidates)?);
    Ok(fates)
}

/// Gives each parked day a second try, with all that it could have been using. One that the user
/// has edited stays as it is.
fn widen(root: &'static Path, old: &import::Project, fates: &mut BTreeMap<Id, Fate>) -> Result<()> {
    let mut narrow = BTreeMap::new();
    let may_help =
        |fate: &Fate| matches!(fate, Fate::Parked(why) if !why.ends_with(trial::NIGHTLY));
    for (&id, _) in fates.iter().filter(|(_, fate)| may_help(fate)) {
        let drafts = [Breadth::Named, Breadth::Everything].map(|it| old.days[&id].draft(root, it));
        if let [Ok(named), Ok(wide)] = drafts
            && named != wide
            && folders::is_as_drafted(root, id, &named)
        {
            folders::write(root, old, id, &wide)?;
            narrow.insert(id, named);
        }
    }
    for (id, fate) in trial::admit(root, &narrow.keys().copied().collect::<Vec<_>>())? {
        match fate {
            Fate::Moved => drop(fates.insert(id, fate)),
            _ => folders::write(root, old, id, &narrow[&id])?,
        }
    }
    Ok(())
}

fn summarise(project: &Project, fates: &BTreeMap<Id, Fate>, inputs: usize) -> ExitCode {
    let with = |wanted: Fate| -> Vec<Id> {
        fates.iter().filter(|(_, fate)| **fate == wanted).map(|(&id, _)| id).collect()
    };
    let (moved, here) = (with(Fate::Moved), with(Fate::AlreadyHere));
    let mut lacking = moved.clone();
    lacking.retain(|&id| project.inputs.existing_input(id).is_none());
    terminal::out(format!(
        "found {}, and copied {}",
        count(fates.len(), "day"),
        count(inputs, "input")
    ));
    for (days, what) in [
        (&moved, "moved and built"),
        (&here, "already here, and left alone"),
        (&lacking, "without an input, which `cargo day fetch` gets"),
    ] {
        if !days.is_empty() {
            terminal::out(format!("{what}: {}", ranges(days)));
        }
    }
    for (id, fate) in fates {
        let (what, why) = match fate {
            Fate::Parked(why) => {
                (format!("doesn't build, and waits in {}.parked", id.crate_name()), why)
            }
            Fate::Left(why) => ("can't be moved".to_owned(), why),
            _ => continue,
        };
        terminal::out(format!(
            "{id} {what}:\n{}",
            textwrap::indent(&cases::show::printable(why), "    ")
        ));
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

//! `import`: copies another project's days in.
//!
//! A day is first *parked*: written to a folder that cargo ignores. It gets its real name for a trial
//! build, and keeps it only if that succeeds. So the workspace loads at every moment.

mod folders;
mod trial;

use super::args;
use crate::output::{terminal, usage};
use crate::workspace::list::ON_TRIAL;
use crate::workspace::{Project, cargo, health, private, scaffold};
use anyhow::{Context, Result, ensure};
use cases::show::{count, printable, ranges};
use cases::workspace::{day_path, name_of};
use cases::{Id, files};
use folders::parked;
use import::{OldProject, Workspace};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::ExitCode;

const BY_HAND: &str = "see \"By hand\" in the manual's import.md";

/// What became of the days.
#[derive(Default)]
struct Summary {
    moved: Vec<Id>,
    already_here: Vec<Id>,
    /// The days with no function that a runner could call.
    without_solver: Vec<Id>,
    /// Why no crate can be made of a day.
    unmovable: BTreeMap<Id, String>,
    /// Why a day doesn't build.
    parked: BTreeMap<Id, String>,
    /// The copies of code that the old project kept out of git.
    git_ignored: Vec<String>,
    /// Why a day's answers may differ from those that it gave before.
    may_differ: BTreeMap<Id, String>,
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
    let _lock = scaffold::lock(root)?;
    let copied = copy_inputs(project, &old)?;
    let summary = move_days(root, &old)?;
    cargo::update_lock(root);
    let found = old.days.len() + old.unclear.len() + old.outside.len();
    terminal::out(format!("found {}, and copied {}", count(found, "day"), count(copied, "input")));
    show(project, root, &summary);
    let has_failed = summary.moved.len() + summary.already_here.len() < found;
    Ok(super::exit_code(has_failed))
}

/// Copies the inputs that aren't here, and says how many.
fn copy_inputs(project: &Project, old: &OldProject) -> Result<usize> {
    let mut copied = 0;
    for (&id, file) in &old.inputs {
        let content = fs::read(file).with_context(|| format!("can't read {}", file.display()))?;
        let path = project.inputs.input(id);
        private::hide_downloads(&project.inputs, id)?;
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

fn move_days(root: &'static Path, old: &OldProject) -> Result<Summary> {
    let (mut summary, mut to_try) = (Summary::default(), Vec::new());
    // Asking cargo for a library's name is slow, so each line of `[dependencies]` is asked about once.
    let names = RefCell::new(BTreeMap::new());
    let library_name = &|line: &str| {
        let mut names = names.borrow_mut();
        names.entry(line.to_owned()).or_insert_with(|| trial::library_name(root, line)).clone()
    };
    let workspace = Workspace { root, library_name };
    for &id in old.days.keys().chain(&old.unclear).chain(old.outside.keys()) {
        let (folder, waiting) = (root.join(day_path(root, id)), root.join(parked(root, id)));
        // An earlier import was interrupted during this day's trial.
        if folder.join(ON_TRIAL).exists() {
            trial::park(root, id)?;
        }
        if folder.exists() {
            summary.already_here.push(id);
            continue;
        }
        let draft = old.days.get(&id).map(|day| day.draft(&workspace, &parked(root, id)));
        if let Some(Ok(draft)) = &draft {
            summary.may_differ.extend(old.days[&id].doubt(draft).map(|why| (id, why)));
        }
        match (draft, old.outside.get(&id)) {
            // The parked copy stays, since the user may have mended it.
            _ if waiting.exists() => {}
            (Some(Ok(draft)), _) => summary.git_ignored.extend(folders::write(root, old, draft)?),
            (Some(Err(error)), _) => summary.unmovable.extend([(id, format!("{error:#}"))]),
            (_, Some(file)) => {
                summary.unmovable.insert(id, format!("{file} belongs to no crate; {BY_HAND}"));
            }
            (None, None) => summary.without_solver.push(id),
        }
        if waiting.exists() {
            to_try.push(id);
        }
    }
    summary.parked = trial::admit(root, &to_try)?;
    summary.moved = to_try.into_iter().filter(|id| !summary.parked.contains_key(id)).collect();
    Ok(summary)
}

fn show(project: &Project, root: &Path, summary: &Summary) {
    let Summary { moved, already_here, without_solver, unmovable, parked, git_ignored, may_differ } =
        summary;
    let mut lacking = moved.clone();
    lacking.retain(|&id| project.inputs.existing_input(id).is_none());
    for (days, what) in [
        (moved, "moved and built"),
        (already_here, "already here, and left alone"),
        (&lacking, "without an input, which `cargo day fetch` gets"),
        (without_solver, &format!("with no function that answers a part; {BY_HAND}")),
    ] {
        if !days.is_empty() {
            terminal::out(format!("{what}: {}", ranges(days)));
        }
    }
    for name in git_ignored {
        terminal::out(format!("git ignores {name}, since the old project hasn't committed it"));
    }
    let indented = |why: &str| textwrap::indent(&printable(why), "    ");
    for (id, why) in unmovable {
        terminal::out(format!("{id} can't be moved:\n{}", indented(why)));
    }
    for (id, why) in parked {
        let (folder, why) = (folders::parked(root, *id), indented(why));
        terminal::out(format!("{id} doesn't build, and waits in {folder}:\n{why}"));
    }
    if !parked.is_empty() {
        terminal::out("mend a parked day in its folder, and import again to give it another try");
    }
    for (id, why) in may_differ {
        // The reason names a file in the parked folder, which a day that builds has left.
        let why = if parked.contains_key(id) { why } else { &why.replace(".parked/", "/") };
        terminal::warning(format!("{id} may give other answers than before: {why}"));
    }
    let days = moved.iter().chain(already_here);
    let years: BTreeSet<_> = days.map(|id| id.year.to_string()).collect();
    if !years.is_empty() {
        let run = format!("cargo day {}", Vec::from_iter(years).join(" "));
        terminal::out(format!(
            "next: compare `{run}` with your old answers, and then record them with --accept"
        ));
    }
}

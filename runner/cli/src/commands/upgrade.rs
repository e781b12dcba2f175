//! `upgrade`: takes a newer tool from a source that needn't share any history with the workspace.
//!
//! Every change is worked out before the first is made, on a tree with no uncommitted work, so
//! one git command undoes any number of them.

mod changes;
mod merge_keys;
mod merge_lines;
mod source;

use super::args::UpgradeArgs;
use crate::build::hints;
use crate::output::progress::Progress;
use crate::output::{terminal, usage};
use crate::workspace::release::Release;
use crate::workspace::{cargo, files, git, list, migration, removal};
use anyhow::{Context, Result, anyhow, bail, ensure};
use changes::Changes;
use source::NewRelease;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

pub fn upgrade(root: &Path, args: &UpgradeArgs) -> Result<ExitCode> {
    let old = Release::of(root)?;
    let has_new_inputs = ensure_committed(root)?;
    migration::keep_source(root)?;
    let name = args.source.clone().or_else(|| git::last_source(root));
    let name = name.ok_or_else(|| usage("name the source: a git URL, a folder or an archive"))?;
    let new = NewRelease::open(root, &name, &old)?;
    let changes = Changes::between(root, &old, &new)?;
    ensure!(
        changes.conflicts.is_empty() || args.force,
        "nothing is changed, since you and the new version changed the same place in:\n  {}\n\
         Undo your change there, or add --force: the tool's files are then replaced, and yours \
         get conflict markers or keep your setting",
        changes.conflicts.join("\n  ")
    );
    removal::ensure_restorable(root, changes.files.keys()).context("nothing is changed")?;

    let undo = undo_advice(root, &changes, has_new_inputs)?;
    terminal::note(format!("changing {} files; {undo}", changes.files.len()));
    git::remember_source(root, &new.name)?;
    apply(root, &changes).map_err(|error| anyhow!("{error:#}; {undo}"))?;
    for name in &changes.kept {
        terminal::out(format!("kept your change to {name}, which is the tool's"));
    }
    ensure!(
        changes.conflicts.is_empty(),
        "now look through {}; {undo}",
        changes.conflicts.join(", ")
    );
    check(root, &new.release).map_err(|error| anyhow!("{error:#}; or {undo}"))?;
    let (from, to) = (old.version, &new.release.version);
    terminal::out(format!("upgraded from {from} to {to}; review it, and commit it"));
    terminal::out(
        "if you installed `runner`, install it again: cargo install --locked --path runner",
    );
    Ok(ExitCode::SUCCESS)
}

pub fn seal() -> ExitCode {
    terminal::note("`seal` does nothing: only a release's maintainers can say what is in it");
    ExitCode::SUCCESS
}

/// Makes sure that git could undo an upgrade. Inputs and records needn't be committed for that, so
/// it says whether any aren't.
fn ensure_committed(root: &Path) -> Result<bool> {
    const NEEDS_GIT: &str = "an upgrade needs the workspace committed in git";
    let (inputs, work): (Vec<_>, Vec<_>) = git::uncommitted(root)
        .context(NEEDS_GIT)?
        .into_iter()
        .partition(|name| name.split('/').next() == Some("input"));
    ensure!(work.is_empty(), "commit or stash your work first: {}", work.join(", "));
    let is_tracked = git::restorable(root)?.contains("Cargo.toml");
    ensure!(
        is_tracked,
        "{NEEDS_GIT}, and the repository around it ignores it; run `git init` here, and commit"
    );
    Ok(!inputs.is_empty())
}

/// The command that undoes these changes, and leaves all other work alone.
fn undo_advice(root: &Path, changes: &Changes, has_new_inputs: bool) -> Result<String> {
    let is_whole_repository = git::output(root, &["rev-parse", "--show-prefix"])?.trim().is_empty();
    if is_whole_repository && !has_new_inputs {
        return Ok("`git stash -u` undoes the upgrade".to_owned());
    }
    let mut tops: BTreeSet<_> =
        changes.files.keys().filter_map(|name| name.split('/').next()).collect();
    tops.extend(
        ["Cargo.lock", "Cargo.toml", "days"].into_iter().filter(|name| root.join(name).exists()),
    );
    let tops = Vec::from_iter(tops).join(" ");
    Ok(format!("`git stash -u -- {tops}`, in the workspace's folder, undoes the upgrade"))
}

fn apply(root: &Path, changes: &Changes) -> Result<()> {
    for (name, content) in &changes.files {
        match content {
            Some(content) => cases::files::replace(&root.join(name), content)?,
            None => files::delete(root, name),
        }
    }
    migration::finish_upgrade(root)?;
    list::update(root, &[])?;
    Ok(())
}

fn check(root: &Path, release: &Release) -> Result<()> {
    let mut cargo = cargo::command(root);
    cargo.args(&release.check).arg("--quiet");
    let output =
        Progress::new("building".into()).during(|| cargo.output()).context("can't start cargo")?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        terminal::note(errors.trim());
        let hint = hints::find(&errors).unwrap_or("mend what is shown above");
        bail!("the upgraded workspace doesn't build; {hint}");
    }
    Ok(())
}

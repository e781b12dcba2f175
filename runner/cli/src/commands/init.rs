//! `init`: makes a clone the user's own. It replaces or removes only what is exactly as released.

use crate::output::terminal;
use crate::workspace::release::{self, Release};
use crate::workspace::{cargo, files, manifests, removal};
use anyhow::{Context, Result};
use cases::files::replace;
use cases::{toml, workspace};
use std::path::Path;
use std::process::ExitCode;
use toml_edit::Item;

/// Files about the tool, and what takes the place of each.
const REPLACED: [(&str, &str); 2] = [
    ("README.md", include_str!("../../starter/README.md")),
    (".github/workflows/test.yml", include_str!("../../starter/test.yml")),
];
/// Those that nothing takes the place of.
const REMOVED: [&str; 5] =
    [".ci/run", ".ci/upgrade", ".ci/windows", "docs/benchmarks.json", "docs/benchmarks.svg"];

/// In `.gitignore`, in place of `/input`.
const ALL_BUT_RECORDS: &str = "/input/**\n!/input/**/\n!/input/**/*.toml";

pub fn init(root: &Path) -> Result<ExitCode> {
    let releases = Release::with_earlier(root)?;
    let is_as_released =
        |name: &str| releases.iter().any(|release| release.has_as_it_is(root, name));
    remove_models(root, &releases[0], &is_as_released)?;
    drop_unused_dependencies(root, &releases[0])?;
    if removal::remove_tool_tests(root, &releases[0]) {
        terminal::out("removed the tool's own tests, so `cargo test` is about your code");
    }
    for (name, starter) in REPLACED {
        let present = release::read(root, name)?;
        if is_as_released(name) || present.is_none() && name == "README.md" {
            replace(&root.join(name), starter.as_bytes())?;
            terminal::out(format!("wrote a {name} of your own"));
        } else if present.is_some_and(|text| text != starter) {
            terminal::out(format!("kept your {name}; runner/cli/starter has one to start from"));
        }
    }
    for name in REMOVED.into_iter().filter(|name| is_as_released(name)) {
        files::delete(root, name);
    }
    commit_records(root)?;
    cargo::update_lock(root);
    terminal::out("the workspace is yours; commit it, and add a day with `cargo day new`");
    Ok(ExitCode::SUCCESS)
}

fn remove_models(
    root: &Path,
    release: &Release,
    is_as_released: &dyn Fn(&str) -> bool,
) -> Result<()> {
    for id in workspace::days(root)? {
        if release.fingerprint(&format!("{}/Cargo.toml", id.crate_name())).is_none() {
            continue;
        }
        if let Some(changed) = removal::files_of(root, id).iter().find(|name| !is_as_released(name))
        {
            terminal::out(format!("kept {id}, since {changed} is yours"));
        } else if let Some(place) = removal::user_of(root, id, &[]) {
            terminal::out(format!("kept {id}, which {place} uses"));
        } else {
            removal::remove_day(root, id)?;
            terminal::out(format!("removed the model {id}"));
        }
    }
    Ok(())
}

/// Drops the root manifest's lines that only the models needed.
fn drop_unused_dependencies(root: &Path, release: &Release) -> Result<()> {
    let released = release.fingerprint("Cargo.toml").cloned().unwrap_or_default();
    let inherited = manifests::inherited(root);
    let usual = toml::parse(manifests::USUAL_DEPENDENCIES)?;
    toml::edit(&root.join("Cargo.toml"), |manifest| {
        let workspace =
            manifest.get_mut("workspace").context("it has no [workspace]; restore it with git")?;
        let Some(dependencies) = workspace.get_mut("dependencies").and_then(Item::as_table_mut)
        else {
            return Ok(());
        };
        for (name, _) in &dependencies.clone() {
            let path = manifests::dependency_path(name);
            let is_needed = inherited.contains(&path) || usual.contains_key(name);
            if !is_needed && released.had_line(&path, dependencies, name) {
                dependencies.remove(name);
            }
        }
        Ok(())
    })
}

fn commit_records(root: &Path) -> Result<()> {
    let old = release::read(root, ".gitignore")?.unwrap_or_default();
    if old.lines().any(|line| line == "/input") {
        let lines: Vec<_> =
            old.lines().map(|line| if line == "/input" { ALL_BUT_RECORDS } else { line }).collect();
        replace(&root.join(".gitignore"), (lines.join("\n") + "\n").as_bytes())?;
        terminal::out("git now takes your records, and still ignores inputs and puzzle texts");
    }
    Ok(())
}

//! Keeps the workspace in a state that cargo can load, or says why it can't.

use super::{cargo, git, list, manifests, migration, release};
use crate::output::terminal;
use anyhow::{Result, bail, ensure};
use cases::id::Id;
use cases::{files, toml, workspace};
use std::fs;
use std::path::Path;
use toml_edit::{Item, table};

/// Makes sure that this runner understands the workspace, and follows what was done to it by hand,
/// by a merge or by an upgrade.
pub fn prepare(root: &Path) -> Result<()> {
    ensure!(
        !migration::is_first_layout(root),
        "this workspace is of version 0.1.0, and this runner of {}; use the workspace's own \
         `cargo day`, or bring it up to date with `runner upgrade SOURCE`",
        cases::version()
    );
    if root.join(release::FILE).exists() {
        migration::finish_upgrade(root)?;
    }
    // A list that can't be mended stops only cargo, whose failure is explained when it comes.
    match list::update(root, &[]) {
        Ok(true) => {
            terminal::note(format!("brought {} in line with the days' folders", list::FILE));
        }
        Ok(false) => {}
        Err(error) => terminal::warning(format!("{error:#}")),
    }
    if let Some((unresolved, finish)) = git::unresolved(root) {
        let ours: Vec<_> = ["Cargo.lock", list::FILE]
            .into_iter()
            .filter(|&name| unresolved.contains(name))
            .collect();
        if !ours.is_empty() {
            mend_lock(root)?;
            let names = ours.join(" ");
            terminal::note(format!(
                "mended {names} after the merge; run `git add {names}`, then `{finish}`"
            ));
        }
    }
    Ok(())
}

/// Fails, naming the cause, if cargo can't load the workspace even after mending.
pub fn ensure_loads(root: &Path) -> Result<()> {
    if complaint(root).is_none() {
        return Ok(());
    }
    let cause = check_manifests(root).and_then(|()| restore_inherited(root));
    let Some(complaint) = complaint(root) else { return Ok(()) };
    if let Err(cause) = cause {
        bail!("cargo can't load the workspace: {cause:#}");
    }
    // Cargo starts with the member that it happened to be loading; the cause comes last.
    let causes: Vec<_> = complaint.split("\nCaused by:\n").map(str::trim).collect();
    bail!("cargo can't load the workspace: {}", causes[causes.len().saturating_sub(2)..].join("\n"))
}

fn complaint(root: &Path) -> Option<String> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = cargo::command(root).args(arguments).output().ok()?;
    if output.status.success() {
        None
    } else {
        Some(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

fn check_manifests(root: &Path) -> Result<()> {
    for name in ["Cargo.toml", "common/Cargo.toml", list::FILE] {
        toml::read(&root.join(name))?;
    }
    for name in workspace::days(root)?.into_iter().map(Id::crate_name) {
        let manifest = toml::read(&root.join(&name).join("Cargo.toml"))?;
        let is_named_so =
            toml::get(&manifest, &["package", "name"]).and_then(Item::as_str) == Some(&name);
        ensure!(is_named_so, "{name}/Cargo.toml must have `name = \"{name}\"` under [package]");
    }
    Ok(())
}

/// Puts back what the template inherits and the root manifest has lost, as to `cargo remove`.
fn restore_inherited(root: &Path) -> Result<()> {
    let inherited = manifests::inherited(root);
    let usual = toml::parse(manifests::USUAL_DEPENDENCIES)?;
    toml::edit(&root.join("Cargo.toml"), |manifest| {
        let Some(workspace) = manifest.get_mut("workspace").and_then(Item::as_table_mut) else {
            return Ok(());
        };
        for (name, line) in usual.iter() {
            let is_lost = toml::get(workspace, &["dependencies", name]).is_none();
            if is_lost && inherited.contains(&manifests::dependency_path(name)) {
                workspace.entry("dependencies").or_insert(table())[name] = line.clone();
                terminal::note(format!(
                    "put `{name}` back under [workspace.dependencies] in Cargo.toml"
                ));
            }
        }
        Ok(())
    })
}

/// Keeps our side of any conflict in `Cargo.lock`, and has cargo add what that lacks.
fn mend_lock(root: &Path) -> Result<()> {
    let path = root.join("Cargo.lock");
    let lock = fs::read_to_string(&path).unwrap_or_default();
    let mut ours = String::new();
    let mut is_theirs = false;
    for line in lock.split_inclusive('\n') {
        match line.get(..7) {
            Some("|||||||" | "=======") => is_theirs = true,
            Some("<<<<<<<" | ">>>>>>>") => is_theirs = false,
            _ if is_theirs => {}
            _ => ours += line,
        }
    }
    if ours != lock {
        files::replace(&path, ours.as_bytes())?;
    }
    cargo::update_lock(root);
    Ok(())
}

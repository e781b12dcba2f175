//! The one rule by which `init`, `remove` and `upgrade` delete or replace anything: it can be
//! brought back, and nothing else in the workspace needs it.

use super::release::{Release, Role};
use super::{files, git, list};
use anyhow::{Context, Result, bail};
use cases::id::Id;
use cases::workspace::name_of;
use std::fs;
use std::path::Path;

/// Fails unless each of these files that is there is in git's last commit, or exactly as released.
pub fn ensure_restorable<'a>(
    root: &Path,
    names: impl IntoIterator<Item = &'a String>,
) -> Result<()> {
    let release = Release::of(root).ok();
    let mut names: Vec<_> = names.into_iter().collect();
    names.retain(|name| root.join(name).symlink_metadata().is_ok());
    names.retain(|name| !release.as_ref().is_some_and(|release| release.has_as_it_is(root, name)));
    if names.is_empty() {
        return Ok(());
    }
    let restorable = git::restorable(root)?;
    match names.into_iter().find(|&name| !restorable.contains(name)) {
        Some(name) => bail!("git couldn't bring back {name}; commit it"),
        None => Ok(()),
    }
}

/// The names of the files in a day's folder, from the root.
pub fn files_of(root: &Path, id: Id) -> Vec<String> {
    let folder = id.crate_name();
    files::names_in(&root.join(&folder)).iter().map(|name| format!("{folder}/{name}")).collect()
}

/// The first place that needs the day, outside it and the others that are `leaving`.
///
/// However a day's code is used, as a dependency, a member, a module or an included file, some path
/// names its folder.
pub fn user_of(root: &Path, id: Id, leaving: &[Id]) -> Option<String> {
    let folder = id.crate_name();
    for name in files::of_the_user(root) {
        let owner = name.split('/').next().and_then(Id::from_crate_name);
        if name == list::FILE || owner.is_some_and(|owner| owner == id || leaving.contains(&owner))
        {
            continue;
        }
        let path = root.join(&name);
        if path.read_link().is_ok_and(|target| target.iter().any(|step| *step == *folder)) {
            return Some(name);
        }
        let code = if files::is_code(&name) { fs::read_to_string(path).ok() } else { None };
        for (line, number) in code.unwrap_or_default().lines().zip(1..) {
            if names_folder(line, &folder, name == "Cargo.toml") {
                return Some(format!("{name}:{number}"));
            }
        }
    }
    None
}

/// Only in the root manifest can a path start with the folder's name.
fn names_folder(line: &str, folder: &str, is_at_root: bool) -> bool {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    const QUOTES: [char; 2] = ['"', '\''];
    if line.trim_start().starts_with("//") || line.trim_start().starts_with("# ") {
        return false;
    }
    line.match_indices(folder).any(|(start, _)| {
        let (before, after) = (&line[..start], &line[start + folder.len()..]);
        (before.ends_with(SEPARATORS) || is_at_root && before.ends_with(QUOTES))
            && (after.starts_with(SEPARATORS) || after.starts_with(QUOTES))
    })
}

/// Takes a day out, in such an order that the workspace loads at every moment.
pub fn remove_day(root: &Path, id: Id) -> Result<()> {
    list::update(root, &[id])?;
    let folder = root.join(id.crate_name());
    let bin = root.join(format!(".aoc-old-{}", id.crate_name()));
    let _ = fs::remove_dir_all(&bin);
    let removed = platform::rename(&folder, &bin).and_then(|()| fs::remove_dir_all(&bin));
    removed.with_context(|| format!("can't remove {}; leave it, and try again", name_of(&folder)))
}

/// Removes the tool's own tests, so that `cargo test` is about the user's code, and says whether it
/// did. They stay if the user has changed any.
pub fn remove_tool_tests(root: &Path, release: &Release) -> bool {
    let tests = release.files.iter().filter(|(_, (role, _))| *role == Role::Tests);
    let names: Vec<_> =
        tests.map(|(name, _)| name).filter(|name| root.join(name).exists()).collect();
    if names.is_empty() || !names.iter().all(|name| release.has_as_it_is(root, name)) {
        return false;
    }
    for name in names {
        files::delete(root, name);
    }
    true
}

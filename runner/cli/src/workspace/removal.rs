//! Takes a day out, and has the checks that come first: can git bring it back, and is it used?

use super::{git, list};
use anyhow::{Context, Result, ensure};
use cases::workspace::{day_of, day_path, name_of};
use cases::{Id, walk};
use std::fs;
use std::path::Path;

/// Fails unless each file in the day's folder is as in git's last commit.
pub fn ensure_restorable(root: &Path, id: Id) -> Result<()> {
    let folder = day_path(root, id);
    let restorable = git::restorable(root, &folder)?;
    for name in walk::names_in(&root.join(&folder)) {
        let name = format!("{folder}/{name}");
        ensure!(restorable.contains(&name), "git couldn't bring back {name}; commit it");
        for above in Path::new(&name).ancestors().filter(|above| above.starts_with(&folder)) {
            let nested = root.join(above).join(".git");
            ensure!(!nested.exists(), "git couldn't bring back {}; move it", name_of(&nested));
        }
    }
    Ok(())
}

/// The first place that needs the day, outside it and the others that are `leaving`.
///
/// Every use of a day's code, as a dependency, a member, a module or an included file, has a path
/// that names its folder.
pub fn first_use_of(root: &Path, id: Id, leaving: &[Id]) -> Option<String> {
    let folder = id.crate_name();
    for name in walk::names_in(root) {
        let owner = day_of(name.as_ref());
        let is_unrelated =
            name == list::LIST || name.starts_with("runner/") || name.starts_with("input/");
        if is_unrelated || owner.is_some_and(|owner| owner == id || leaving.contains(&owner)) {
            continue;
        }
        let path = root.join(&name);
        if path.read_link().is_ok_and(|target| target.iter().any(|step| *step == *folder)) {
            return Some(name);
        }
        let code =
            if walk::is_code(&name) { cases::text::read_file(&path).ok().flatten() } else { None };
        for (line, number) in code.unwrap_or_default().lines().zip(1..) {
            if names_folder(line, &folder, name == "Cargo.toml") {
                return Some(format!("{name}:{number}"));
            }
        }
    }
    None
}

/// Whether `line` has a path through `folder`. Only in the root manifest can one start with it.
fn names_folder(line: &str, folder: &str, is_root_manifest: bool) -> bool {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    const QUOTES: [char; 2] = ['"', '\''];
    let line = line.split(" //").next().unwrap_or(line).trim_start();
    let is_attribute = line.starts_with("#[") || line.starts_with("#![");
    if line.starts_with("//") || line.starts_with('#') && !is_attribute {
        return false;
    }
    line.match_indices(folder).any(|(start, _)| {
        let (before, after) = (&line[..start], &line[start + folder.len()..]);
        (before.ends_with(SEPARATORS) || is_root_manifest && before.ends_with(QUOTES))
            && (after.starts_with(SEPARATORS) || after.starts_with(QUOTES))
    })
}

/// Takes a day out, in such an order that the workspace loads at every moment.
pub fn remove_day(root: &Path, id: Id) -> Result<()> {
    list::update(root, &[id])?;
    let folder = root.join(day_path(root, id));
    let trash = root.join(format!(".aoc-old-{}", id.crate_name()));
    let _ = fs::remove_dir_all(&trash);
    let removed = platform::rename(&folder, &trash).and_then(|()| fs::remove_dir_all(&trash));
    removed.with_context(|| {
        format!(
            "can't remove {}; close what uses it, such as a shell, and try again",
            name_of(&folder)
        )
    })
}

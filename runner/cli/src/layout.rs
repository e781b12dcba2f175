//! The workspace's own files: which are whose, and keeping them in a state that cargo can load.

pub mod git;
pub mod health;
pub mod list;
pub mod scaffold;
pub mod shipped;

use anyhow::{Context, Result, ensure};
use cases::workspace::name_of;
use cases::{text, toml};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use store::files;
use toml_edit::DocumentMut;
use walkdir::WalkDir;

/// Whether the workspace still has the layout of version 0.1.0.
pub fn is_first_version(root: &Path) -> bool {
    root.join("runner/days/Cargo.toml").is_file()
}

/// Makes sure that this runner understands the workspace, and that its list of days is true.
pub fn prepare(root: &Path) -> Result<()> {
    ensure!(
        !is_first_version(root),
        "this workspace is of version 0.1.0, and this runner of {}; use the workspace's own \
         `cargo day`, or bring it up to date with `runner upgrade SOURCE`",
        cases::version()
    );
    list::mend(root);
    Ok(())
}

/// The names of the files below `folder`, in order, with `/`, and without what tools leave there.
pub fn files_in(folder: &Path) -> Result<Vec<String>> {
    let is_litter =
        |name: &str| ["target", ".git", ".DS_Store"].contains(&name) || name.starts_with(".aoc-");
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut names = Vec::new();
    for entry in
        walk.filter_entry(|it| it.depth() == 0 || !is_litter(&it.file_name().to_string_lossy()))
    {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            names.push(
                entry.path().strip_prefix(folder)?.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
            );
        }
    }
    Ok(names)
}

/// Deletes a file if it can, and the folders below `root` that this leaves empty.
pub fn delete(root: &Path, file: &Path) {
    let _ = fs::remove_file(file);
    let _ =
        file.ancestors().skip(1).take_while(|folder| *folder != root).try_for_each(fs::remove_dir);
}

/// A TOML file, with its comments. A missing one is empty.
pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    let text = text::read_file(path).map(Option::unwrap_or_default);
    text.and_then(|text| toml::parse(&text)).context(name_of(path))
}

/// Changes a TOML file under its lock. It isn't written if that made no difference.
pub fn edit_toml<T>(path: &Path, change: impl FnOnce(&mut DocumentMut) -> Result<T>) -> Result<T> {
    let lock = files::lock_beside(path)?;
    let mut document = read_toml(path)?;
    let before = document.to_string();
    let result = change(&mut document).context(name_of(path))?;
    if document.to_string() != before {
        lock.replace(path, document.to_string().as_bytes())?;
    }
    Ok(result)
}

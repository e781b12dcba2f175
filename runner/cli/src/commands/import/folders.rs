//! Writes a draft, and keeps the inputs among its files out of git.

use crate::workspace::scaffold::{self, NewFile};
use anyhow::{Context, Result};
use cases::files;
use cases::id::Id;
use cases::walk::is_code;
use cases::workspace::day_path;
use import::{Contents, OldProject, crate_folder};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const IGNORE: &str = ".gitignore";
const HEADING: &str = "# These may be inputs, which are not to be published.";

/// The folder in which a day waits that isn't known to build.
pub fn parked(root: &Path, id: Id) -> String {
    format!("{}.parked", day_path(root, id))
}

/// Adds what is missing of a draft. The shared folders come first, so that no day is without them.
pub fn write(root: &Path, old: &OldProject, mut draft: Contents) -> Result<()> {
    draft.retain(|path, _| root.join(path).symlink_metadata().is_err());
    let mut folders: BTreeMap<PathBuf, Vec<NewFile>> = BTreeMap::new();
    for (path, content) in draft {
        let folder = crate_folder(&path);
        let name = &path[folder.len() + 1..];
        folders.entry(root.join(folder)).or_default().push((name.to_owned(), content));
    }
    folders.into_iter().rev().try_for_each(|(folder, files)| add(root, old, &folder, files))
}

fn add(root: &Path, old: &OldProject, folder: &Path, mut missing: Vec<NewFile>) -> Result<()> {
    let private = missing.iter().filter(|(name, content)| is_private(old, name, content));
    let lines: String = private.flat_map(|(name, _)| ["/", name, "\n"]).collect();
    if !lines.is_empty() {
        let before = fs::read_to_string(folder.join(IGNORE)).unwrap_or(HEADING.into());
        // First, so that no file is there before its line.
        missing.insert(0, (IGNORE.into(), format!("{}\n{lines}", before.trim_end()).into()));
    }
    scaffold::write(root, folder, &missing).with_context(|| files::unwritable(folder))
}

/// Whether a file may be an input or a secret. Only code and examples are taken not to be.
fn is_private(old: &OldProject, name: &str, content: &[u8]) -> bool {
    let name = format!("/{}", name.to_lowercase());
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_copy = |input| fs::read(input).is_ok_and(|old| old.trim_ascii() == content.trim_ascii());
    let is_example = has_any(&["example", "sample", "test"]) && !has_any(&["input", "/."]);
    !(is_code(&name) || name == "/readme.md" || is_example && !old.inputs.values().any(is_copy))
}

//! Writes a draft, and keeps the inputs among its files out of git.

use crate::import::{Contents, Folders, OWN, OldProject, is_example};
use crate::workspace::files::is_code;
use crate::workspace::scaffold;
use anyhow::{Context, Result};
use cases::id::Id;
use cases::{files, input};
use std::fs;
use std::path::{Path, PathBuf};

const IGNORE: &str = ".gitignore";

/// Where a day waits that isn't known to build.
pub fn parked(root: &Path, id: Id) -> PathBuf {
    root.join(format!("{}.parked", id.crate_name()))
}

/// Adds what is missing of the shared folders, and then the day as a parked one.
pub fn write(root: &Path, old: &OldProject, id: Id, mut draft: Folders) -> Result<()> {
    let own = draft.remove(OWN).unwrap_or_default();
    draft.retain(|_, files| !files.is_empty());
    for (name, files) in draft {
        add(root, old, &root.join(name), files)?;
    }
    add(root, old, &parked(root, id), own)
}

fn add(root: &Path, old: &OldProject, folder: &Path, files: Contents) -> Result<()> {
    let mut missing = Vec::from_iter(files);
    missing.retain(|(name, _)| folder.join(name).symlink_metadata().is_err());
    let private = missing.iter().filter(|(name, content)| is_private(old, name, content));
    let lines: String = private.flat_map(|(name, _)| ["/", name, "\n"]).collect();
    if !lines.is_empty() {
        let before = fs::read_to_string(folder.join(IGNORE));
        let before =
            before.unwrap_or("# These may be inputs, which are not to be published.".into());
        // First, so that no file is there before its line.
        missing.insert(0, (IGNORE.into(), format!("{}\n{lines}", before.trim_end()).into()));
    }
    scaffold::write(root, folder, &missing).with_context(|| files::unwritable(folder))
}

/// Whether a file may be an input or a secret. Only code and examples are known not to be.
fn is_private(old: &OldProject, name: &str, content: &[u8]) -> bool {
    if is_code(name) || name == "README.md" {
        return false;
    }
    let text = cases::text::decode(content.to_vec()).unwrap_or_default();
    let is_copy = |file: &PathBuf| input::read(file).is_ok_and(|input| input.trim() == text.trim());
    !is_example(name) || old.inputs.values().any(is_copy)
}

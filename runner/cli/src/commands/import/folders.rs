//! Writes a draft, and keeps the inputs among its files out of git.

use crate::import::{self, Draft, Files};
use crate::workspace::{files::names_in, scaffold};
use anyhow::{Context, Result};
use cases::files;
use cases::id::Id;
use std::fs;
use std::path::{Path, PathBuf};

const IGNORE: &str = ".gitignore";

/// Where a day waits that isn't known to build.
pub fn parked(root: &Path, id: Id) -> PathBuf {
    root.join(format!("{}.parked", id.crate_name()))
}

/// Adds what is missing of the shared folders, and then makes `draft` the parked day.
pub fn write(root: &Path, old: &import::Project, id: Id, draft: &Draft) -> Result<()> {
    for (name, files) in &draft.shared {
        add(root, old, &root.join(name), files)?;
    }
    let (folder, bin) = (parked(root, id), root.join(".aoc-old-parked"));
    let _ = fs::remove_dir_all(&bin);
    if folder.exists() {
        platform::rename(&folder, &bin).with_context(|| files::unwritable(&folder))?;
        let _ = fs::remove_dir_all(&bin);
    }
    add(root, old, &folder, &draft.own)
}

/// Whether the parked day holds the files of `draft`, and nothing of the user's.
pub fn is_as_drafted(root: &Path, id: Id, draft: &Draft) -> bool {
    let folder = parked(root, id);
    let names = names_in(&folder).into_iter().filter(|name| name != IGNORE);
    let read = |name: String| Some((name.clone(), fs::read(folder.join(name)).ok()?));
    names.map(read).collect::<Option<Files>>().as_ref() == Some(&draft.own)
}

fn add(root: &Path, old: &import::Project, folder: &Path, files: &Files) -> Result<()> {
    let mut missing = Vec::from_iter(files.clone());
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

/// Whether a file that code reads may be an input, or a hidden one such as `.env`.
fn is_private(old: &import::Project, name: &str, content: &[u8]) -> bool {
    let is_code = Path::new(name).extension().is_some_and(|it| it == "rs" || it == "toml");
    let is_copy = |input| fs::read(input).is_ok_and(|it| it.trim_ascii() == content.trim_ascii());
    let is_hidden = name.split('/').any(|step| step.starts_with('.'));
    is_hidden
        || !is_code && (name.to_lowercase().contains("input") || old.inputs.values().any(is_copy))
}

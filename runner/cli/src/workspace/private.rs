//! Keeps what the tool downloads or copies out of git, wherever it lands.
//!
//! The patterns go into a folder's own `.gitignore`, before any such file is put there.

use super::git;
use anyhow::{Context, Result};
use cases::workspace::name_of;
use cases::{Id, InputDir, files, text};
use std::path::Path;

const HEADING: &str = "# These may be private, as inputs and puzzle texts are.";
/// The tool's locks and half-written files.
const SCRATCH_FILES: &str = "/.aoc-*";

/// Has git ignore the input and the texts of `id`, and of all other days of its year.
pub fn hide_downloads(inputs: &InputDir, id: Id) -> Result<()> {
    let patterns = ["/day*.txt", "/day*.md", "/day*/*.txt", "/.day*.html"];
    hide(inputs, &inputs.path().join(id.year.to_string()), &patterns)
}

/// Has git ignore these patterns in `folder`, which is the inputs' folder or one inside it.
///
/// It does nothing if the inputs' folder is a submodule. The manual sets that up for committing inputs
/// to a private repository, with a `.gitignore` that hides the tool's own files.
pub fn hide(inputs: &InputDir, folder: &Path, patterns: &[&str]) -> Result<()> {
    let is_submodule = inputs.path().join(".git").exists()
        && git::output(inputs.path(), &["rev-parse", "--show-superproject-working-tree"])
            .is_ok_and(|outer| !outer.trim().is_empty());
    if is_submodule {
        return Ok(());
    }
    let file = folder.join(".gitignore");
    let lock = files::lock_beside(&file)?;
    // If we create the `.gitignore`, it ignores itself too.
    let itself = if file.exists() { None } else { Some("/.gitignore") };
    match with_patterns(&file, patterns.iter().copied().chain([SCRATCH_FILES]).chain(itself))? {
        Some(text) => lock.replace(&file, text.as_bytes()),
        None => Ok(()),
    }
}

/// The text of a `.gitignore` with the missing `patterns` appended, or `None` if none is missing.
pub fn with_patterns<'a>(
    file: &Path,
    patterns: impl Iterator<Item = &'a str>,
) -> Result<Option<String>> {
    let old = text::read_file(file).context(name_of(file))?.unwrap_or_default();
    let missing: Vec<_> =
        patterns.filter(|&pattern| old.lines().all(|line| line != pattern)).collect();
    let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
    Ok((!missing.is_empty()).then(|| format!("{old}{gap}{HEADING}\n{}\n", missing.join("\n"))))
}

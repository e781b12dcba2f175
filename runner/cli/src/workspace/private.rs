//! Keeps what the tool downloads or copies out of git, wherever it lands.
//!
//! A folder gets its lines in a `.gitignore` of its own, before any such file is put there.

use super::git;
use anyhow::{Context, Result};
use cases::workspace::name_of;
use cases::{Id, InputDir, files, text};
use std::path::Path;

const HEADING: &str = "# These may be private, as inputs and puzzle texts are.";

/// Has git ignore the input and the texts of `id`, and of all other days of its year.
pub fn hide_downloads(inputs: &InputDir, id: Id) -> Result<()> {
    let patterns = ["/day*.txt", "/day*.md", "/day*/*.txt", "/.day*.html"];
    hide(inputs, &inputs.input(id).with_file_name(""), &patterns)
}

/// Has git ignore these patterns in `folder`, which is the inputs' folder or one inside it.
pub fn hide(inputs: &InputDir, folder: &Path, patterns: &[&str]) -> Result<()> {
    // That is the manual's way to commit inputs to a private repository.
    let is_submodule = inputs.path().join(".git").exists()
        && git::output(inputs.path(), &["rev-parse", "--show-superproject-working-tree"])
            .is_ok_and(|outer| !outer.trim().is_empty());
    if is_submodule {
        return Ok(());
    }
    let file = folder.join(".gitignore");
    let lock = files::lock_beside(&file)?;
    // One that is ours alone needn't be committed either.
    let own = if file.exists() { None } else { Some("/.gitignore") };
    match with_patterns(&file, patterns.iter().copied().chain(["/.aoc-*"]).chain(own))? {
        Some(text) => lock.replace(&file, text.as_bytes()),
        None => Ok(()),
    }
}

/// The text of a `.gitignore` with those of the `patterns` that it lacks, if it lacks any.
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

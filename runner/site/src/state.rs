//! What is kept for the user outside any workspace.

use anyhow::{Context, Result};
use cases::{Lock, text};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The file `name` in this tool's own folder among the user's settings.
pub fn path(name: &str) -> Result<PathBuf> {
    let settings = platform::config_dir().context("can't find your home folder; set HOME")?;
    Ok(settings.join("aoc-workspace").join(name))
}

/// The time that a file holds. A damaged file is no error: the site is merely asked sooner.
pub fn read_time(path: &Path) -> Option<SystemTime> {
    humantime::parse_rfc3339(text::read_file(path).ok()??.trim()).ok()
}

/// Replaces the file with one that holds this time.
pub fn write_time(lock: &Lock, path: &Path, time: SystemTime) -> Result<()> {
    lock.replace(path, format!("{}\n", humantime::format_rfc3339_millis(time)).as_bytes())
}

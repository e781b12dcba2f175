//! What git knows of the workspace, and does for it.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

/// What git prints in `folder`. If it fails, the error has git's own reason.
pub fn output(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").current_dir(folder).args(arguments).output();
    let output = output.context("can't start git; is it on the PATH?")?;
    ensure!(output.status.success(), "git: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The files in `folder` that git could bring back as they are now, named from `root`.
pub fn restorable(root: &Path, folder: &str) -> Result<BTreeSet<String>> {
    let list = |arguments: &[&str]| {
        output(root, &[&["--no-optional-locks"], arguments, &["-z", "--", folder]].concat())
    };
    let tracked = list(&["ls-files", "-v"])?;
    let changed = list(&["ls-files", "--modified"])?
        + &list(&["diff", "--cached", "--name-only", "--relative"])?;
    // Under any other tag, git has been told not to look for changes.
    let tracked = tracked.split('\0').filter_map(|line| line.strip_prefix("H "));
    let unchanged = tracked.filter(|&name| !changed.split('\0').any(|other| other == name));
    Ok(unchanged.map(str::to_owned).collect())
}

/// The address that `clone` was cloned from. An archive that lies in some other repository has none.
pub fn origin(clone: &Path) -> Option<String> {
    let url = output(clone, &["config", "remote.origin.url"]).ok()?;
    clone.join(".git").exists().then(|| url.trim().to_owned())
}

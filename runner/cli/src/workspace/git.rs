//! What git knows of the workspace, and does for it.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

/// What git prints in `folder`. If it fails, the error has git's own reason.
pub fn output(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").current_dir(folder).args(arguments).output();
    let output = output.context("can't start git; is it on the PATH?")?;
    ensure!(output.status.success(), "git: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The names that a command lists, from the root and below it.
fn names(root: &Path, arguments: &[&str]) -> Result<BTreeSet<String>> {
    let listed = output(root, &[&["--no-optional-locks"], arguments, &["-z"]].concat())?;
    Ok(listed.split_terminator('\0').map(str::to_owned).collect())
}

/// The workspace's files that are new, changed or gone since the last commit. Ignored ones aren't.
fn uncommitted(root: &Path) -> Result<BTreeSet<String>> {
    let mut names = names(root, &["ls-files", "--others", "--modified", "--exclude-standard"])?;
    names.extend(self::names(root, &["diff", "--cached", "--name-only", "--relative"])?);
    names.retain(|name| !name.contains(".aoc-"));
    Ok(names)
}

/// The workspace's files that git could bring back as they are now.
pub fn restorable(root: &Path) -> Result<BTreeSet<String>> {
    let uncommitted = uncommitted(root)?;
    let tagged = names(root, &["ls-files", "-v"])?;
    // Under any other tag, git has been told not to look for changes.
    let tracked = tagged.iter().filter_map(|line| line.strip_prefix("H "));
    Ok(tracked.filter(|&name| !uncommitted.contains(name)).map(str::to_owned).collect())
}

/// The files that a merge or a rebase has left for the user to resolve, and the command that
/// finishes it. It costs next to nothing while there is none.
pub fn unresolved(root: &Path) -> Option<(BTreeSet<String>, &'static str)> {
    const UNDER_WAY: [(&str, &str); 3] = [
        ("MERGE_HEAD", "git commit"),
        ("rebase-merge", "git rebase --continue"),
        ("CHERRY_PICK_HEAD", "git cherry-pick --continue"),
    ];
    let mut folder = root.ancestors().map(|folder| folder.join(".git")).find(|git| git.exists())?;
    // In a second work tree, that is a file which names the folder.
    if let Ok(pointer) = fs::read_to_string(&folder) {
        folder = folder.with_file_name(pointer.trim().strip_prefix("gitdir: ")?);
    }
    let (_, finish) = UNDER_WAY.iter().find(|(mark, _)| folder.join(mark).exists())?;
    Some((names(root, &["diff", "--name-only", "--relative", "--diff-filter=U"]).ok()?, finish))
}

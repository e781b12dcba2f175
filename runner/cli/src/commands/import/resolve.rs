//! Asks cargo, in a workspace apart, whether it can find the dependencies of parked days.
//!
//! One that it can't find would stop every cargo command here, the one that runs `import` too.

use crate::output::progress::Progress;
use crate::workspace::{cargo, scaffold};
use anyhow::{Context, Result};
use cases::files;
use cases::id::Id;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

const MANIFEST: &str = "[workspace]\nresolver = '3'\n[package]\nname = 'import-trial'\n\
    edition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\nrunner.path = '../runner'\n";

/// The days that can't join the workspace, each with the reason.
pub fn refused(root: &Path, days: &[Id]) -> Result<BTreeMap<Id, String>> {
    let (mut granted, mut refused) = (Vec::new(), BTreeMap::new());
    if !days.is_empty() && complaint(root, days)?.is_some() {
        for &id in days {
            granted.push(id);
            if let Some(why) = complaint(root, &granted)? {
                granted.pop();
                refused.insert(id, why);
            }
        }
    }
    Ok(refused)
}

/// What cargo has against these days, beside those that the workspace has.
fn complaint(root: &Path, days: &[Id]) -> Result<Option<String>> {
    let (folder, mut manifest) = (root.join(".aoc-resolve"), MANIFEST.to_owned());
    for id in days {
        writeln!(manifest, "{0}.path = '../{0}.parked'", id.crate_name())?;
    }
    let lock = fs::read(root.join("Cargo.lock")).unwrap_or_default();
    let files = [("Cargo.toml".into(), manifest.into()), ("Cargo.lock".into(), lock)];
    scaffold::write(root, &folder, &files).with_context(|| files::unwritable(&folder))?;
    let mut cargo = cargo::command(&folder);
    cargo.args(["update", "--workspace", "--quiet", "--color=never"]);
    let output = Progress::new("looking up dependencies".into()).during(|| cargo.output());
    let _ = fs::remove_dir_all(&folder);
    let output = output.context("can't start cargo; is it on the PATH?")?;
    if output.status.success() {
        return Ok(None);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<_> = said.lines().filter(|line| !line.contains("import-trial")).collect();
    Ok(Some(lines.join("\n")))
}

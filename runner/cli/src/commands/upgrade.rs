//! `upgrade`: moves the workspace to another version of the tool, unless that breaks an answer.

use super::args::UpgradeArgs;
use crate::output::progress::Progress;
use crate::output::{terminal, usage};
use crate::workspace::tool::{self, Checkout, Source};
use crate::workspace::{Project, cargo, git};
use anyhow::{Context, Result, ensure};
use cases::show::count;
use cases::{files, toml};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{ExitCode, Output};
use toml_edit::Item;

/// Each row of a run, by the day, part, solution and case that it is about.
type Checks = BTreeMap<String, Value>;

/// The fields that tell a day's rows apart, each with the word that goes before it.
const FIELDS: [(&str, &str); 4] =
    [("part", "part "), ("solution", ""), ("input", ""), ("index", "example ")];

pub fn upgrade(project: &Project, args: &UpgradeArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    ensure!(!tool::is_in(root), "this is a clone of the tool itself; update it with `git pull`");
    let rev = args.rev.as_deref();
    let wanted = match (&args.source, Source::of(root)) {
        (Some(name), _) => Source::parse(name, rev)?,
        (None, Ok(Source::Git { url, .. })) => Source::parse(&url, rev)?,
        (None, folder) => folder?,
    };
    let is_git = matches!(wanted, Source::Git { .. });
    ensure!(is_git || rev.is_none(), usage("a folder has no --rev; name a git URL"));
    let (old, new) = (Source::of(root)?, wanted.check_out(root)?);
    let version = new.version()?;

    if new.source == old {
        terminal::out(format!("the tool stays at version {version}, from {old}"));
        let checks = run_all(project)?;
        let is_sound = |row: &Value| {
            ["correct", "unchecked", "unsolved"].iter().any(|it| row["status"] == *it)
        };
        let failures: String =
            checks.iter().filter(|(_, row)| !is_sound(row)).map(describe).collect();
        ensure!(failures.is_empty(), "these fail:{failures}");
        terminal::out("no example or recorded answer fails");
        return Ok(ExitCode::SUCCESS);
    }
    if rev.is_none() {
        ensure_newer(&new, &old)?;
    }
    let mut passed = run_all(project)?;
    passed.retain(|_, row| is_correct(row));
    let (lock, locked) = (fs::read(root.join("Cargo.lock"))?, tool::locked_packages(root));
    terminal::note(format!("moving from {old} to {}", new.source));
    let lines = toml::edit(&root.join("Cargo.toml"), |manifest| new.source.write(root, manifest))?;
    if let Err(error) = check(project, &passed) {
        put_back(root, lines, &lock)?;
        return Err(error.context(format!("the tool is put back to {old}")));
    }
    tool::drop_unused_profiles(root, &locked)?;
    let checks = count(passed.len(), "check");
    terminal::out(format!("the tool is now version {version}, and passed {checks}"));
    terminal::out("next: commit Cargo.toml and Cargo.lock; `--help` leads to the changelog");
    Ok(ExitCode::SUCCESS)
}

/// Refuses a lower version, and a commit of the same version that doesn't follow the pinned one.
fn ensure_newer(new: &Checkout, old: &Source) -> Result<()> {
    let (version, own) = (new.version()?, cases::VERSION.parse()?);
    let is_newer = match (&new.source, old) {
        (Source::Git { .. }, Source::Git { rev, .. }) if version == own => {
            git::output(&new.folder, &["merge-base", "--is-ancestor", rev, "HEAD"]).is_ok()
        }
        _ => version >= own,
    };
    ensure!(
        is_newer,
        "{} (version {version}) is older than {old} (version {own}), or doesn't follow from it; to \
         take it anyway, name a commit with --rev",
        new.source
    );
    Ok(())
}

fn put_back(root: &Path, lines: Vec<(String, Item)>, lock: &[u8]) -> Result<()> {
    toml::edit(&root.join("Cargo.toml"), |manifest| {
        for (name, line) in lines {
            manifest["workspace"]["dependencies"][&name] = line;
        }
        Ok(())
    })?;
    files::replace(&root.join("Cargo.lock"), lock)
}

/// Fails unless all that `passed` passes with the tool that is pinned now.
fn check(project: &Project, passed: &Checks) -> Result<()> {
    cargo::resolve(project.workspace()?)?;
    let now = run_all(project)?;
    let mut failures = BTreeSet::new();
    for name in passed.keys().filter(|&name| !now.get(name).is_some_and(is_correct)) {
        // A day that doesn't build has just one row, which has no part.
        let day = name.split(',').next().unwrap_or_default();
        let row = now.get_key_value(name).or(now.get_key_value(day));
        failures.insert(row.map_or(format!("\n  {name}: it gives no answer"), describe));
    }
    let failures = String::from_iter(failures);
    ensure!(failures.is_empty(), "with the new one, these no longer pass:{failures}");
    Ok(())
}

fn is_correct(row: &Value) -> bool {
    row["status"] == "correct"
}

/// Runs every solution on every example and input, with the tool that is pinned.
fn run_all(project: &Project) -> Result<Checks> {
    let mut runs =
        vec![vec!["--all".into(), "--input-dir".into(), path::absolute(project.inputs.path())?]];
    for id in project.days()? {
        for input in project.inputs.further_inputs(id) {
            runs.push(vec![id.to_string().into(), "--input".into(), path::absolute(input)?]);
        }
    }
    platform::allow_rebuild();
    let mut checks = Checks::new();
    for arguments in runs {
        let mut cargo = cargo::command(project.workspace()?);
        cargo.args(["--quiet", "day", "--compare", "--json"]).args::<_, PathBuf>(arguments);
        let output =
            Progress::new("building, and checking every answer".into()).during(|| cargo.output());
        let Output { status, stdout, stderr } = output.context(cargo::NOT_FOUND)?;
        let has_run = status.success() || status.code() == Some(1) && !stdout.is_empty();
        ensure!(has_run, "the tool doesn't run:\n{}", String::from_utf8_lossy(&stderr).trim());
        for row in serde_json::Deserializer::from_slice(&stdout).into_iter::<Value>().flatten() {
            let mut name = format!("{}/{}", row["year"], row["day"]);
            for (field, label) in FIELDS {
                name.extend(row.get(field).map(|value| format!(", {label}{}", plain(value))));
            }
            checks.insert(name, row);
        }
    }
    Ok(checks)
}

fn describe((name, row): (&String, &Value)) -> String {
    let wrong = format!("got {}, expected {}", plain(&row["answer"]), plain(&row["expected"]));
    format!("\n  {name}: {}", row["error"]["message"].as_str().unwrap_or(&wrong))
}

fn plain(value: &Value) -> String {
    value.as_str().map_or(value.to_string().replace("null", "none"), str::to_owned)
}

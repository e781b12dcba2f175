//! Builds days with cargo, and sorts its messages by day.

use crate::output::progress::Progress;
use crate::output::terminal;
use anyhow::{Context, Result};
use puzzle::child::Program;
use puzzle::id::Id;
use serde_derive::Deserialize;
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A day's own binary, or what the compiler said instead.
pub type Built = Result<Program, String>;

/// What to do about the errors in `aoc-runner`'s generated code, which don't say so themselves.
const HINTS: [([&str; 2], &str); 2] = [
    (
        ["missing lifetime specifier", "#[aoc("],
        "a generator can't return borrowed data; drop its attribute and call it from each solver",
    ),
    (["unresolved import", "`Factory`"], "end src/lib.rs with `aoc_lib! { year = … }`"),
];

/// One line of cargo's JSON, where it concerns a target.
#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
}

/// Cargo, to be run in the workspace.
pub fn command(root: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).stdin(Stdio::null());
    // `cargo run` sets these for this program. Build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let is_ours = |prefix| name.to_string_lossy().starts_with(prefix);
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].into_iter().any(is_ours) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Builds each day's own binary, with overflow checks. One day's failure doesn't stop the others.
pub fn build(root: &Path, days: &[Id]) -> Result<BTreeMap<Id, Built>> {
    let mut cargo = command(root);
    cargo.args(["build", "--bins", "--quiet", "--keep-going", "--message-format=json"]);
    cargo.args(["--config", "profile.dev.overflow-checks=true"]);
    cargo.args(days.iter().map(|id| format!("--package={}", id.crate_name())));
    let what = match days {
        [] => return Ok(BTreeMap::new()),
        [id] => format!("building {id}"),
        _ => format!("building {} days", days.len()),
    };
    let output = Progress::new(what).during(|| cargo.output());
    let output = output.context("can't start cargo to build the day; is it on the PATH?")?;
    let lines = output.stdout.split(|&byte| byte == b'\n');
    let messages: Vec<Message> =
        lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let built =
        days.iter().map(|&id| (id, result(id, &messages, &stderr))).collect::<BTreeMap<_, _>>();
    if days.len() == 1 && output.status.success() {
        show_warnings(&messages);
    }
    Ok(built)
}

fn result(id: Id, messages: &[Message], stderr: &str) -> Built {
    let name = id.crate_name();
    let mut own = messages.iter().filter(|message| message.target.name == name);
    if let Some(executable) = own.find_map(|message| message.executable.clone()) {
        return Ok(Program::new(executable));
    }
    // Its own errors, or else those of a crate that days share, or else cargo's.
    let errors = |owner: Option<Id>| -> String {
        let of_owner = messages.iter().filter(|m| Id::from_crate_name(&m.target.name) == owner);
        let diagnostics = of_owner.filter_map(|message| message.diagnostic.as_ref());
        diagnostics.filter(|d| d.level.starts_with("error")).map(|d| d.rendered.as_str()).collect()
    };
    let no_binary = format!("{name} has no binary; `cargo day new {id}` adds what is missing");
    let reasons = [errors(Some(id)), errors(None), stderr.to_owned(), no_binary];
    let reason = reasons.iter().map(|reason| reason.trim()).find(|reason| !reason.is_empty());
    let reason = reason.unwrap_or_default();
    let hint = HINTS.iter().find(|(signs, _)| signs.iter().all(|sign| reason.contains(sign)));
    Err(hint.map_or_else(|| reason.to_owned(), |(_, hint)| format!("{reason}\n\nhint: {hint}")))
}

/// A line each, so that they don't push the answer off the screen.
fn show_warnings(messages: &[Message]) {
    for warning in messages.iter().filter_map(|message| message.diagnostic.as_ref()) {
        if let Some(Span { file_name, line_start }) = warning.spans.first() {
            terminal::warning(format!("{file_name}:{line_start}: {}", warning.message));
        }
    }
}

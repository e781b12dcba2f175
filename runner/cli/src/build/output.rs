//! Runs cargo once, and reads its messages.

use super::hints;
use crate::output::progress::Progress;
use crate::workspace::cargo;
use anyhow::{Context, Result};
use cases::workspace::day_of;
use cases::{BuildStep, Id};
use serde_derive::Deserialize;
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::Sender;
use std::{mem, thread};

/// What came of one run of cargo.
#[derive(Default)]
pub struct CargoOutput {
    pub is_success: bool,
    /// Whether cargo came as far as compiling.
    pub has_begun: bool,
    /// The compiling of each of the user's libraries, procedural macros and build scripts.
    pub compiled: Vec<BuildStep>,
    /// The running of each of those scripts, with the folder of its package.
    pub script_runs: Vec<(BuildStep, PathBuf)>,
    /// The folders of the user's packages, by cargo's ids for them.
    folders: BTreeMap<String, PathBuf>,
    /// The programs, by their names.
    pub executables: BTreeMap<String, PathBuf>,
    /// The compiler's errors and warnings, each with its day unless it is about another crate.
    diagnostics: Vec<(Option<Id>, Diagnostic)>,
    /// Cargo's own error.
    pub error: String,
}

/// One line of cargo's JSON. Which fields it has depends on what it is about.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    target: Target,
    package_id: String,
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
    /// Where a build script that has run puts its files.
    out_dir: Option<PathBuf>,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Default, Deserialize)]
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

impl CargoOutput {
    /// Runs `cargo`, and meanwhile shows `what` it is doing and how far it has come.
    pub fn of(cargo: &mut Command, what: &str) -> Result<Self> {
        cargo.args(["--message-format=json", "--color=never"]).env("CARGO_TERM_QUIET", "false");
        cargo.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
        let output =
            Progress::new(what.into()).during_with_remarks(|remarks| Self::read(cargo, remarks));
        output.context(cargo::NOT_FOUND)
    }

    fn read(cargo: &mut Command, remarks: Sender<String>) -> io::Result<Self> {
        let mut cargo = cargo.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (stdout, stderr) = (cargo.stdout.take(), cargo.stderr.take());
        let error = stderr.map(|pipe| thread::spawn(move || read_status(pipe, &remarks)));
        let mut output = Self::default();
        for line in stdout.into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n')) {
            if let Ok(message) = serde_json::from_slice(&line?) {
                output.add(message);
            }
        }
        output.is_success = cargo.wait()?.success();
        output.error = error.and_then(|thread| thread.join().ok()).unwrap_or_default();
        Ok(output)
    }

    fn add(&mut self, message: Message) {
        let (name, package) = (message.target.name, message.package_id);
        self.has_begun |= !package.is_empty();
        let is_tools = ["puzzle", "days"].contains(&name.as_str()) || name.starts_with("runner_");
        let folder = message.manifest_path.with_file_name("");
        if let Some(mut diagnostic) = message.diagnostic {
            // The macros start their errors with the user's file. The rest would only show the macro.
            let named_day = day_of(diagnostic.message.as_ref());
            if named_day.is_some() {
                diagnostic.rendered = format!("{}: {}\n", diagnostic.level, diagnostic.message);
            }
            let day = named_day.or(folder.file_name().and_then(|name| day_of(name.as_ref())));
            self.diagnostics.push((day, diagnostic));
        } else if let Some(executable) = message.executable {
            self.executables.insert(name, executable);
        } else if let (Some(out_dir), Some(folder)) = (message.out_dir, self.folders.get(&package))
        {
            let run = BuildStep::at(out_dir.with_file_name("output"));
            self.script_runs.extend(run.map(|run| (run, folder.clone())));
        } else if package.starts_with("path+") && !is_tools {
            self.compiled.extend(message.filenames.iter().rev().find_map(|file| compiling(file)));
            self.folders.insert(package, folder);
        }
    }

    /// Whether the compiler found an error in this day.
    pub fn blames(&self, id: Id) -> bool {
        !self.errors(Some(id)).is_empty()
    }

    /// The compiler's errors in one day or, for `None`, in all other crates.
    fn errors(&self, day: Option<Id>) -> String {
        let theirs = self.diagnostics.iter().filter(|(about, _)| *about == day).map(|(_, it)| it);
        let errors = theirs.filter(|diagnostic| diagnostic.level.starts_with("error"));
        // Both parts of one function give the same error.
        let mut errors: Vec<_> = errors.map(|error| error.rendered.as_str()).collect();
        errors.dedup();
        errors.concat()
    }

    /// Why a day has no program: its own errors, or those of a crate that days share, or cargo's.
    pub fn failure(&self, id: Id) -> String {
        let reasons = [self.errors(Some(id)), self.errors(None), self.error.clone()];
        let Some(reason) = reasons.iter().map(|it| it.trim()).find(|it| !it.is_empty()) else {
            return format!("it has no binary; `cargo day new {id}` adds what is missing");
        };
        hints::find(reason).map_or(reason.to_owned(), |hint| format!("{reason}\n\nhint: {hint}"))
    }

    /// The warnings: a line each, so that they don't push the answer away.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (_, warning) in self.diagnostics.iter().filter(|_| self.is_success) {
            if let Some(Span { file_name, line_start }) = warning.spans.first() {
                warnings.push(format!("{file_name}:{line_start}: {}", warning.message));
            }
        }
        warnings
    }

    /// The files that the compiler's messages are about, and those that it couldn't read.
    pub fn files_in_errors(&self) -> Vec<&str> {
        let mut files = Vec::new();
        for (_, diagnostic) in &self.diagnostics {
            files.extend(diagnostic.spans.iter().map(|span| span.file_name.as_str()));
            let unread = diagnostic.message.strip_prefix("couldn't read `");
            files.extend(unread.and_then(|rest| rest.split("`:").next()));
        }
        files
    }
}

/// The step that compiled `file`. Cargo renames a build script, but that has a folder to itself.
fn compiling(file: &Path) -> Option<BuildStep> {
    if !file.file_name()?.to_str()?.starts_with("build-script-") {
        return BuildStep::compiling(file);
    }
    let mut beside = file.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    BuildStep::at(beside.find(|file| file.extension() == Some("d".as_ref()))?)
}

/// Follows cargo's standard error. It sends a remark on each step, and returns all from the first
/// error on.
fn read_status(pipe: impl Read, remarks: &Sender<String>) -> String {
    let mut error = String::new();
    let (mut bytes, mut line) = (BufReader::new(pipe).bytes(), Vec::new());
    while let Some(Ok(byte)) = bytes.next() {
        // Cargo ends each drawing of its progress bar with `\r`.
        if !b"\r\n".contains(&byte) {
            line.push(byte);
            continue;
        }
        let text = String::from_utf8_lossy(&mem::take(&mut line)).into_owned();
        if text.trim_start().starts_with("Building [") {
            let (_bar, count) = text.trim_end().split_once("] ").unwrap_or_default();
            let _ = remarks.send(format!(", {count}"));
        } else if text.contains("Blocking waiting for file lock") {
            let remark = ", waiting for the lock of another cargo, such as your editor's";
            let _ = remarks.send(remark.into());
        } else if byte == b'\n' && (!error.is_empty() || text.starts_with("error")) {
            error.extend([&text, "\n"]);
        }
    }
    error
}

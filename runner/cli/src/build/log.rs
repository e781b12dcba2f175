//! Runs cargo once, and reads its messages.

use super::hints;
use crate::output::progress::Progress;
use anyhow::{Context, Result};
use cases::id::Id;
use cases::workspace::name_of;
use serde_derive::Deserialize;
use source::files;
use source::freshness::Compiled;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::SystemTime;

/// What came of one run of cargo. Of other people's crates it has only the errors.
#[derive(Default)]
pub struct Log {
    pub is_success: bool,
    pub crates: Vec<Crate>,
    /// The programs, by their names.
    pub executables: BTreeMap<String, PathBuf>,
    /// The folder of each package that was met, whether or not it compiled.
    pub folders: BTreeSet<PathBuf>,
    /// With the name of the package that each is about.
    diagnostics: Vec<(String, Diagnostic)>,
    /// Cargo's own error.
    pub complaint: String,
}

/// A library, a procedural macro or a build script.
pub struct Crate {
    pub package: String,
    pub package_id: String,
    pub folder: PathBuf,
    pub is_script: bool,
    /// Whether cargo saw no need to compile it.
    pub is_reused: bool,
    pub compiled: Compiled,
    /// Its time when cargo announced it, and so still held the lock on it.
    pub announced: Option<SystemTime>,
}

/// One line of cargo's JSON, where it concerns a target.
#[derive(Deserialize)]
struct CargoMessage {
    target: Target,
    package_id: String,
    manifest_path: PathBuf,
    #[serde(default)]
    filenames: Vec<PathBuf>,
    #[serde(default)]
    fresh: bool,
    executable: Option<PathBuf>,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: String,
    spans: Vec<SourceLine>,
}

#[derive(Deserialize)]
struct SourceLine {
    file_name: String,
    line_start: usize,
}

impl Log {
    /// Runs `cargo`, and meanwhile shows `what` it is doing.
    pub fn of(cargo: &mut Command, what: &str) -> Result<Self> {
        cargo.args(["--message-format=json", "--color=never"]).env("CARGO_TERM_QUIET", "false");
        let log =
            Progress::new(what.into()).during_with_remarks(|remarks| Self::read(cargo, remarks));
        log.context("can't start cargo to build the day; is it on the PATH?")
    }

    fn read(cargo: &mut Command, remarks: Sender<String>) -> io::Result<Self> {
        let mut cargo = cargo.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let errors =
            cargo.stderr.take().map(|pipe| thread::spawn(move || complaint(pipe, &remarks)));
        let mut log = Self::default();
        for line in cargo.stdout.take().into_iter().flat_map(lines) {
            if let Ok(message) = serde_json::from_str(&line) {
                log.add(message);
            }
        }
        log.is_success = cargo.wait()?.success();
        log.complaint = errors.and_then(|thread| thread.join().ok()).unwrap_or_default();
        Ok(log)
    }

    fn add(&mut self, message: CargoMessage) {
        let package = package_name(&message.package_id).to_owned();
        let folder = message.manifest_path.parent().unwrap_or(Path::new("")).to_owned();
        let is_local = message.package_id.starts_with("path+");
        if is_local {
            self.folders.insert(folder.clone());
        }
        if let Some(diagnostic) = message.diagnostic {
            self.diagnostics.push((package, diagnostic));
        } else if let Some(executable) = message.executable {
            self.executables.insert(message.target.name, executable);
        } else if is_local && let Some(first) = message.filenames.first() {
            let is_metadata = |file: &&PathBuf| file.extension() == Some("rmeta".as_ref());
            let mut compiled =
                Compiled::read(message.filenames.iter().find(is_metadata).unwrap_or(first));
            let is_script = message.target.kind == ["custom-build"];
            if is_script {
                compiled.files = script_files(&folder);
            } else if compiled.files.is_empty() {
                // The compiler's list isn't where it used to be.
                compiled.files = files::code_in(&folder).iter().map(|file| name_of(file)).collect();
            }
            let (package_id, is_reused, announced) =
                (message.package_id, message.fresh, compiled.time());
            self.crates.push(Crate {
                package,
                package_id,
                folder,
                is_script,
                is_reused,
                compiled,
                announced,
            });
        }
    }

    /// Whether cargo came as far as compiling.
    pub fn has_begun(&self) -> bool {
        !self.folders.is_empty() || !self.diagnostics.is_empty()
    }

    /// The compiler's errors in one day or, for `None`, in all other crates.
    pub fn errors(&self, day: Option<Id>) -> String {
        let mut errors = String::new();
        for (package, diagnostic) in &self.diagnostics {
            if Id::from_crate_name(package) == day && diagnostic.level.starts_with("error") {
                errors += &diagnostic.rendered;
            }
        }
        errors
    }

    /// Why a day has no program: its own errors, or those of a crate that days share, or cargo's.
    pub fn failure(&self, id: Id) -> String {
        for reason in [self.errors(Some(id)), self.errors(None), self.complaint.clone()] {
            let reason = reason.trim();
            match hints::find(reason) {
                _ if reason.is_empty() => {}
                Some(hint) => return format!("{reason}\n\nhint: {hint}"),
                None => return reason.to_owned(),
            }
        }
        format!("it has no binary; `cargo day new {id}` adds what is missing")
    }

    /// The warnings in these packages: a line each, so that they don't push the answer away.
    pub fn warnings(&self, packages: &BTreeSet<String>) -> Vec<String> {
        let mut warnings = Vec::new();
        for (package, warning) in &self.diagnostics {
            if packages.contains(package)
                && let Some(SourceLine { file_name, line_start }) = warning.spans.first()
            {
                warnings.push(format!("{file_name}:{line_start}: {}", warning.message));
            }
        }
        warnings
    }
}

/// Reads cargo's standard error. It remarks on a wait, and gives all from the first error on.
fn complaint(pipe: impl Read, remarks: &Sender<String>) -> String {
    let mut complaint = String::new();
    for line in lines(pipe) {
        let is_waiting = line.trim_start().starts_with("Blocking waiting for file lock");
        let remark = if is_waiting {
            ", waiting for the lock of another cargo, such as your editor's"
        } else {
            ""
        };
        let _ = remarks.send(remark.to_owned());
        if !complaint.is_empty() || line.starts_with("error") {
            complaint.extend([&line, "\n"]);
        }
    }
    complaint
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).into_owned())
}

/// An id is `path+file:///…/folder#name@1.0.0`, without `name@` if the folder has that name.
fn package_name(id: &str) -> &str {
    let (url, fragment) = id.rsplit_once('#').unwrap_or((id, ""));
    match fragment.split_once('@') {
        Some((name, _)) => name,
        None => url.rsplit('/').next().unwrap_or(url),
    }
}

/// What a build script may be made of, or read: all of its package that isn't a library's code.
fn script_files(folder: &Path) -> Vec<String> {
    let mut names = files::names_in(folder);
    names.retain(|name| !(name.starts_with("src/") && name.rsplit('.').next() == Some("rs")));
    names.iter().map(|name| name_of(&folder.join(name))).collect()
}

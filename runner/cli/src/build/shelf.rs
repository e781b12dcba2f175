//! Each day's last program, in `target/programs`, so that a run with nothing to build needs no cargo.
//!
//! A day has a hard link to its program, and a text file. That is the list of what the program was
//! built from, and then a line of JSON. Any fault in either only means that the day is built again.

use super::ReadyDay;
use super::links::Links;
use crate::output::progress::Progress;
use anyhow::Result;
use cases::files::{self, Lock};
use cases::id::Id;
use cases::workspace::target_folder;
use puzzle::day::Key;
use puzzle::supervisor::Program;
use serde_derive::{Deserialize, Serialize};
use source::freshness::{self, Present};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The starts of the names of the variables that change what cargo builds.
const VARIABLES: [&str; 6] =
    ["CARGO_BUILD_", "CARGO_ENCODED_", "CARGO_PROFILE_", "CARGO_TARGET_", "RUSTC", "RUSTFLAGS"];

pub struct Shelf<'a> {
    root: &'a Path,
    folder: PathBuf,
    environment: String,
    /// The links that were made so far, since many days may share one program.
    linked: RefCell<BTreeMap<String, PathBuf>>,
}

/// The last line of a day's text file.
#[derive(Serialize, Deserialize)]
struct Label {
    environment: String,
    /// The end of the program's name. There is none if cargo must be asked each time.
    program: Option<String>,
    stamp: String,
    keys: Vec<Key>,
    warnings: Vec<String>,
}

impl<'a> Shelf<'a> {
    pub fn of(root: &'a Path) -> Self {
        let folder = target_folder(root).join("programs");
        Self { root, folder, environment: environment(root), linked: RefCell::default() }
    }

    /// Waits for the sole right to build days. Two clones would otherwise undo each other's work.
    pub fn wait_for_turn(&self) -> Result<Lock> {
        let file = self.folder.join("any");
        Progress::new("waiting for another runner's build".into())
            .during(|| files::lock_beside(&file))
    }

    /// The day, if its program may still answer.
    pub fn take(&self, id: Id, present: &mut Present, links: &mut Links) -> Option<ReadyDay> {
        let (sources, label) = self.read(id)?;
        if label.environment != self.environment || !present.matches(&sources) {
            return None;
        }
        let name = label.program?;
        let mut linked = self.linked.borrow_mut();
        if !linked.contains_key(&name) {
            let link = links.link(self.root, &self.program(id, &name)).ok()?;
            linked.insert(name.clone(), link);
        }
        let program = Program::new(&linked[&name], &label.stamp);
        Some(ReadyDay { program, keys: label.keys, sources, warnings: label.warnings })
    }

    /// The user's files that the day's last program was built from.
    pub fn paths(&self, id: Id) -> Vec<PathBuf> {
        let Some((sources, _)) = self.read(id) else { return Vec::new() };
        let is_users = |name: &&str| !name.starts_with('$') && !name.starts_with("runner/");
        let names = freshness::names(&sources).filter(is_users);
        names.filter(|&name| name != freshness::LOCK).map(|name| self.root.join(name)).collect()
    }

    /// Puts days that were built together in place of their old selves. Each comes with whether
    /// it uses a build script, of which only cargo knows when it must run again.
    pub fn put(&self, days: &[(Id, &ReadyDay, bool)]) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let file_name = entry.file_name().to_string_lossy().into_owned();
            let owner = file_name.split_once('-').and_then(|(day, _)| Id::from_crate_name(day));
            if owner.is_some_and(|owner| days.iter().any(|(id, ..)| *id == owner)) {
                let _ = fs::remove_file(entry.path());
            }
        }
        for &(id, day, has_script) in days {
            let _ = self.put_day(id, day, has_script);
        }
    }

    fn put_day(&self, id: Id, day: &ReadyDay, has_script: bool) -> io::Result<()> {
        // No other program ever has this name, so a text file can't lead to the wrong one.
        let name =
            freshness::digest(format!("{} {}", day.program.stamp, day.program.path.display()));
        if !has_script {
            fs::hard_link(&day.program.path, self.program(id, &name))?;
        }
        let label = Label {
            environment: self.environment.clone(),
            program: if has_script { None } else { Some(name) },
            stamp: day.program.stamp.clone(),
            keys: day.keys.clone(),
            warnings: day.warnings.clone(),
        };
        let draft = self.folder.join("draft");
        fs::write(&draft, day.sources.clone() + &serde_json::to_string(&label)?)?;
        platform::rename(&draft, &self.text_file(id))
    }

    fn read(&self, id: Id) -> Option<(String, Label)> {
        let mut text = fs::read_to_string(self.text_file(id)).ok()?;
        let label = text.split_off(text.rfind('\n')? + 1);
        Some((text, serde_json::from_str(&label).ok()?))
    }

    fn text_file(&self, id: Id) -> PathBuf {
        self.folder.join(id.crate_name() + ".txt")
    }

    fn program(&self, id: Id, name: &str) -> PathBuf {
        self.folder.join(format!("{}-{name}", id.crate_name()))
    }
}

/// The digest of what a build depends on beside its sources: this version, the workspace's place,
/// and cargo's settings from outside it.
fn environment(root: &Path) -> String {
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| {
        VARIABLES.iter().any(|start| name.to_string_lossy().starts_with(start))
    });
    variables.sort();
    let toolchain = env::var_os("RUSTUP_TOOLCHAIN");
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let folders = root.ancestors().skip(1).map(|folder| folder.join(".cargo"));
    let mut settings = Vec::new();
    for folder in folders.chain(home.or(env::home_dir().map(|home| home.join(".cargo")))) {
        settings.extend(fs::read_to_string(folder.join("config.toml")));
    }
    freshness::digest(format!(
        "{} {} {toolchain:?} {variables:?} {settings:?}",
        cases::VERSION,
        root.display()
    ))
}

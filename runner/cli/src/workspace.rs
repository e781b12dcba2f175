//! The workspace: which days it has, its own files, and what cargo and git say of it.

pub mod cargo;
pub mod git;
pub mod health;
pub mod list;
pub mod private;
pub mod removal;
pub mod scaffold;
pub mod stored;
pub mod tool;

use crate::output::{terminal, usage};
use anyhow::{Context, Result, ensure};
use cases::show::printable;
use cases::sources::modified;
use cases::{Id, InputDir, Manifest, Selector, walk, workspace};
use puzzle::Linked;
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

/// The workspace around the current folder or, outside one, the days that were linked in.
pub struct Project {
    pub root: Option<&'static Path>,
    pub linked: &'static Linked,
    pub inputs: InputDir,
}

impl Project {
    pub fn new(linked: &'static Linked, input_dir: Option<PathBuf>) -> Self {
        Self { root: workspace::root(), linked, inputs: InputDir::new(input_dir) }
    }

    /// The workspace, for a command that can't do without.
    pub fn workspace(&self) -> Result<&'static Path> {
        self.root.context("this command needs the workspace; run it from a folder inside it")
    }

    /// Every day, oldest first.
    pub fn days(&self) -> Result<Vec<Id>> {
        match self.root {
            Some(root) => workspace::days(root).context("can't list the workspace"),
            None => Ok(self.linked.days.iter().map(|day| day.id).collect()),
        }
    }

    /// The days that `selectors` name, oldest first. Each must name at least one.
    pub fn select(&self, selectors: &[Selector]) -> Result<Vec<Id>> {
        let (present, mut days) = (self.days()?, BTreeSet::new());
        for selector in selectors {
            let (what, mut named) = match *selector {
                Selector::Day(id) => (id.to_string(), vec![id]),
                Selector::Year(year) => (format!("day of {year}"), Id::all_of(year).collect()),
            };
            let missing = format!("there is no {what} here; try `cargo day new {}`", named[0]);
            named.retain(|id| present.contains(id));
            ensure!(!named.is_empty(), usage(missing));
            days.extend(named);
        }
        Ok(days.into_iter().collect())
    }

    /// The day whose folder holds the current one.
    pub fn current_day(&self) -> Option<Id> {
        let here = env::current_dir().ok()?;
        workspace::day_of(here.strip_prefix(self.root?).ok()?)
    }

    /// `named`, or else the current folder's day, or else the day edited last.
    pub fn day_or_default(&self, named: Option<Id>) -> Result<Id> {
        if let Some(id) = named.or_else(|| self.current_day()) {
            return Ok(id);
        }
        let last = self.root.and_then(edited_last);
        let id = last.ok_or_else(|| usage("name a puzzle, as in 2025/3, or use --all"))?;
        terminal::note(format!("{id} is the day that was edited last"));
        Ok(id)
    }

    /// The days that `selectors` name or, if there are none, the default day.
    pub fn select_or_default(&self, selectors: &[Selector]) -> Result<Vec<Id>> {
        if selectors.is_empty() {
            Ok(vec![self.day_or_default(None)?])
        } else {
            self.select(selectors)
        }
    }

    /// The day's title on one line, which is empty if it can't be read.
    pub fn title(&self, id: Id) -> String {
        printable(&self.manifest(id).unwrap_or_default().title).replace('\n', " ")
    }

    /// The day's folder, if the workspace has it.
    pub fn folder(&self, id: Id) -> Option<PathBuf> {
        workspace::day_folder(self.root?, id)
    }

    /// The day's `puzzle.toml`: as it is now in a workspace, and as it was compiled outside.
    pub fn manifest(&self, id: Id) -> Result<Manifest> {
        Manifest::load(id, self.linked.day(id).map_or(&[], |day| day.manifest))
    }
}

/// The day that has the newest Rust or TOML file.
pub fn edited_last(root: &Path) -> Option<Id> {
    let mut newest = None;
    for id in workspace::days(root).ok()? {
        for file in walk::code_in(&root.join(workspace::day_path(root, id))) {
            newest = newest.max(modified(&file).map(|time| (time, id)));
        }
    }
    newest.map(|(_, id)| id)
}

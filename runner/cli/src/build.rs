//! Gives each day of a run one program, built from its sources as they stood at one moment.
//!
//! `source::freshness` has the rule for when a program may answer. A day takes the first that may:
//! this very program, or the one on the `shelf`, or else a new one, which `verified` has cargo
//! build. The run uses a link of its own to that program, which no other build can replace.

mod benchmarks;
mod hints;
mod links;
mod log;
mod order;
mod shelf;
mod snapshot;
mod verified;

pub use benchmarks::BenchProgram;
pub use snapshot::Snapshot;

use crate::output::terminal;
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::id::Id;
use links::Links;
use order::Order;
use puzzle::day::{Key, Linked};
use puzzle::supervisor::Program;
use shelf::Shelf;
use source::freshness::Present;
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use verified::Build;

/// From this many days on they share one program, since linking is most of a small day's build.
const MANY: usize = 4;

/// A day that is ready to run.
pub struct ReadyDay {
    pub program: Program,
    /// Its solutions, by part, with each part's default first.
    pub keys: Vec<Key>,
    /// The list of what it was built from.
    sources: String,
    /// The compiler's, a line each.
    warnings: Vec<String>,
}

/// The programs of one run.
pub struct Programs {
    /// Each day, or else what the compiler said.
    pub days: BTreeMap<Id, Result<ReadyDay, String>>,
    /// The files and folders that those days are known to be built from.
    pub paths: BTreeSet<PathBuf>,
    root: Option<&'static Path>,
    links: Links,
}

impl Programs {
    /// Gets each day ready, and builds only what it must.
    pub fn prepare(project: &Project, days: &[Id]) -> Result<Self> {
        let mut programs = Self::none(project.root);
        programs.take_linked(project.linked, days)?;
        if let Some(root) = project.root {
            programs.complete(root, days, MANY)?;
        }
        Ok(programs)
    }

    /// Like [`prepare`](Self::prepare), but in a workspace it passes over this program, which may
    /// have been built without overflow checks.
    pub fn with_overflow_checks(project: &Project, id: Id) -> Result<Self> {
        match project.root {
            Some(root) => Self::separately(root, &[id]),
            None => Self::prepare(project, &[id]),
        }
    }

    /// Builds each day's own binary.
    pub fn separately(root: &'static Path, days: &[Id]) -> Result<Self> {
        let mut programs = Self::none(Some(root));
        programs.complete(root, days, usize::MAX)?;
        Ok(programs)
    }

    /// Fails if the day's sources have changed since its program was built.
    pub fn ensure_current(&self, id: Id) -> Result<()> {
        if let (Some(root), Some(Ok(day))) = (self.root, self.days.get(&id)) {
            let is_current = Present::new(root).matches(&day.sources);
            ensure!(is_current, "the sources of {id} have changed since it ran; run this again");
        }
        Ok(())
    }

    fn none(root: Option<&'static Path>) -> Self {
        Self { days: BTreeMap::new(), paths: BTreeSet::new(), root, links: Links::default() }
    }

    /// Takes the days that this program has. In a workspace they must be as they are there.
    fn take_linked(&mut self, linked: &Linked, days: &[Id]) -> Result<()> {
        let mut current: Vec<_> = days.iter().filter_map(|&id| linked.day(id)).collect();
        if let Some(root) = self.root {
            let mut present = Present::new(root);
            current.retain(|day| present.matches(day.sources));
        }
        if current.is_empty() {
            return Ok(());
        }
        let this = env::current_exe().context("can't find this program's own file")?;
        let mut program = Program::new(this, linked.stamp);
        if let Some(root) = self.root {
            // An installed program may lie where no link can lead, but no build replaces it there.
            program.path = self.links.link(root, &program.path).unwrap_or(program.path);
            if !program.list().is_ok_and(|listing| listing.stamp == linked.stamp) {
                return Ok(());
            }
        }
        for day in current {
            let (program, sources) = (program.clone(), day.sources.to_owned());
            let ready = ReadyDay { program, keys: day.keys(), sources, warnings: Vec::new() };
            self.days.insert(day.id, Ok(ready));
        }
        Ok(())
    }

    /// Takes the other days from the shelf, or builds them.
    fn complete(&mut self, root: &Path, days: &[Id], many: usize) -> Result<()> {
        let shelf = Shelf::of(root);
        if !self.take_shelved(root, &shelf, days).is_empty() {
            let _turn = shelf.wait_for_turn()?;
            // The runner whose turn it was may have built them.
            let missing = self.take_shelved(root, &shelf, days);
            self.build(root, &shelf, missing, many)?;
        }
        if let [id] = days
            && let Some(Ok(day)) = self.days.get(id)
        {
            day.warnings.iter().for_each(terminal::warning);
        }
        Ok(())
    }

    /// Gives the days that are still without a program.
    fn take_shelved(&mut self, root: &Path, shelf: &Shelf, days: &[Id]) -> Vec<Id> {
        let mut present = Present::new(root);
        let mut missing = Vec::new();
        for &id in days {
            if self.days.contains_key(&id) {
                continue;
            }
            let day = shelf.take(id, &mut present, &mut self.links);
            if day.is_none() || days.len() == 1 {
                self.paths.extend(shelf.paths(id));
            }
            match day {
                Some(day) => self.days.extend([(id, Ok(day))]),
                None => missing.push(id),
            }
        }
        missing
    }

    /// One day's failure doesn't stop the others.
    fn build(&mut self, root: &Path, shelf: &Shelf, mut days: Vec<Id>, many: usize) -> Result<()> {
        while days.len() >= many {
            let build =
                Build::run(root, &Order::together(&days), &mut self.paths, &mut self.links)?;
            if build.log.is_success {
                self.shelve(shelf, &build, &days);
                return Ok(());
            }
            let (broken, sound): (Vec<_>, _) =
                days.iter().partition(|&&id| !build.log.errors(Some(id)).is_empty());
            if broken.is_empty() {
                // The fault is in a crate that days share, and some may do without it.
                break;
            }
            self.days.extend(broken.into_iter().map(|id| (id, Err(build.log.failure(id)))));
            days = sound;
        }
        if !days.is_empty() {
            let build = Build::run(root, &Order::each(&days), &mut self.paths, &mut self.links)?;
            self.shelve(shelf, &build, &days);
        }
        Ok(())
    }

    fn shelve(&mut self, shelf: &Shelf, build: &Build, days: &[Id]) {
        self.days.extend(days.iter().map(|&id| (id, build.day(id))));
        let mut shelved = Vec::new();
        for &id in days {
            if let Some(Ok(day)) = self.days.get(&id) {
                shelved.push((id, day, build.has_script(id)));
            }
        }
        shelf.put(&shelved);
    }
}

//! Has cargo build, again and again if need be, until the result is known to be of the sources as
//! they stand.
//!
//! Each round takes a snapshot of the files first, and gives the build a stamp that is compiled into
//! its programs. A round counts if the programs have that stamp, so that no other build has replaced
//! them, and if each of the user's crates was compiled just now from untouched files, or is proven.

use super::ReadyDay;
use super::links::Links;
use super::log::{Crate, Log};
use super::order::Order;
use super::snapshot::Snapshot;
use anyhow::{Result, bail};
use cases::id::Id;
use cases::workspace::{day_path, name_of};
use puzzle::child::Listing;
use puzzle::supervisor::Program;
use source::freshness::{self, LOCK, Present, SETTINGS};
use source::lock::Graph;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const MOST_ROUNDS: usize = 10;

/// A build that is of the present sources, whether or not it succeeded.
pub struct Build {
    pub log: Log,
    pub stamp: String,
    /// Each day's list of what it was built from.
    pub sources: BTreeMap<Id, String>,
    /// By name, each with what it says of itself or else why it doesn't.
    pub programs: BTreeMap<String, (Program, Result<Listing>)>,
    /// The user's packages that each day uses, its own included.
    packages: BTreeMap<Id, BTreeSet<String>>,
}

impl Build {
    /// `paths` are the files and folders known to go into the build. It adds those that it meets.
    pub fn run(
        root: &Path,
        order: &Order,
        paths: &mut BTreeSet<PathBuf>,
        links: &mut Links,
    ) -> Result<Self> {
        let folders = order.days.iter().map(|&id| day_path(root, id)).chain(["common".to_owned()]);
        paths.extend(folders.map(|folder| root.join(folder)));
        paths.extend(SETTINGS.iter().filter(|&&name| name != LOCK).map(|name| root.join(name)));
        for _ in 0..MOST_ROUNDS {
            if let Some(build) = Self::round(root, order, paths, links)? {
                return Ok(build);
            }
        }
        bail!("the sources keep changing while they are built; try again once they are at rest")
    }

    /// Gives the build if this round counts.
    fn round(
        root: &Path,
        order: &Order,
        paths: &mut BTreeSet<PathBuf>,
        links: &mut Links,
    ) -> Result<Option<Self>> {
        let before = Snapshot::of(&*paths);
        // Cargo itself writes the lock file, so that is compared by content.
        let lock = Present::new(root).list([LOCK]);
        let stamp = freshness::digest(format!("{:?} {before:?} {lock}", order.arguments));
        let mut build = Self::new(root, order.days, order.run(root, &stamp)?, stamp);
        let has_its_programs = build.link_programs(root, links);

        // The digests come first, so that they are of the files that then prove untouched.
        let mut present = Present::new(root);
        for &id in order.days {
            let names = build.source_names(root, id);
            build.sources.insert(id, present.list(names.iter().map(String::as_str)));
        }
        let mut counts = has_its_programs && present.matches(&lock);
        counts &=
            SETTINGS.iter().all(|&name| name == LOCK || before.is_untouched(&root.join(name)));
        let mut stale = BTreeSet::new();
        for built in build.log.crates.iter().filter(|built| !is_tools(root, &built.folder)) {
            counts &= package_files(built).iter().all(|name| before.is_untouched(&root.join(name)));
            if !is_current(root, built, &before, &mut present) {
                counts = false;
                // One that was just compiled has been saved meanwhile, which cargo sees for itself.
                if built.is_reused {
                    stale.insert(built.package_id.as_str());
                }
            }
            paths.extend(built.compiled.files.iter().map(|name| root.join(name)));
        }
        paths.extend(build.log.folders.iter().filter(|folder| !is_tools(root, folder)).cloned());
        order.discard(root, &stale)?;
        Ok(if counts { Some(build) } else { None })
    }

    fn new(root: &Path, days: &[Id], log: Log, stamp: String) -> Self {
        let graph = if days.len() > 1 { Graph::read(root) } else { None };
        let mut packages = BTreeMap::new();
        for &id in days {
            let used = match &graph {
                Some(graph) => {
                    graph.own_packages(&id.crate_name()).into_iter().map(str::to_owned).collect()
                }
                None => log.crates.iter().map(|built| built.package.clone()).collect(),
            };
            packages.insert(id, used);
        }
        Self { log, stamp, sources: BTreeMap::new(), programs: BTreeMap::new(), packages }
    }

    /// Says whether each is still the one that this build made.
    fn link_programs(&mut self, root: &Path, links: &mut Links) -> bool {
        for (name, executable) in &self.log.executables {
            let Ok(link) = links.link_or_copy(root, executable) else { return false };
            let program = Program::new(link, &self.stamp);
            let listing = program.list();
            if listing.as_ref().is_ok_and(|listing| listing.stamp != self.stamp) {
                return false;
            }
            self.programs.insert(name.clone(), (program, listing));
        }
        true
    }

    /// The crates that go into a day's program.
    fn crates_of(&self, root: &Path, id: Id) -> impl Iterator<Item = &Crate> {
        let used = &self.packages[&id];
        self.log
            .crates
            .iter()
            .filter(|built| used.contains(&built.package) || is_tools(root, &built.folder))
    }

    fn source_names(&self, root: &Path, id: Id) -> BTreeSet<String> {
        let mut names = BTreeSet::from(SETTINGS.map(str::to_owned));
        for built in self.crates_of(root, id) {
            names.extend(built.compiled.files.iter().cloned().chain(package_files(built)));
            // Cargo's own variables follow from the manifest.
            let variables =
                built.compiled.variables.iter().filter(|(name, _)| !name.starts_with("CARGO"));
            names.extend(variables.map(|(name, _)| format!("${name}")));
        }
        names
    }

    /// The day, or else what the compiler said.
    pub fn day(&self, id: Id) -> Result<ReadyDay, String> {
        let program = self.programs.get("days").or(self.programs.get(&id.crate_name()));
        let (program, listing) = program.ok_or_else(|| self.log.failure(id))?;
        let listing = listing.as_ref().map_err(|error| format!("{error:#}"))?;
        let (_, keys) = listing
            .days
            .iter()
            .find(|(listed, _)| *listed == id)
            .ok_or("its binary is of another day")?;
        Ok(ReadyDay {
            program: program.clone(),
            keys: keys.clone(),
            sources: self.sources[&id].clone(),
            warnings: self.log.warnings(&self.packages[&id]),
        })
    }

    /// Whether one of the user's build scripts has a share in the day.
    pub fn has_script(&self, id: Id) -> bool {
        self.log
            .crates
            .iter()
            .any(|built| built.is_script && self.packages[&id].contains(&built.package))
    }
}

/// The files of a crate's package that the compiler doesn't list for it. They needn't exist.
fn package_files(built: &Crate) -> [String; 3] {
    ["Cargo.toml", "build.rs", "src/main.rs"].map(|name| name_of(&built.folder.join(name)))
}

/// For the tool's own crates, cargo's word is taken.
fn is_tools(root: &Path, folder: &Path) -> bool {
    let is_in_a_copy_of_the_tool = folder.with_file_name("puzzle").join("Cargo.toml").exists();
    is_in_a_copy_of_the_tool
        || ["runner", "benches", "days"].iter().any(|name| folder.starts_with(root.join(name)))
}

/// Whether the crate that went into the build is of its files as they are in `present`.
fn is_current(root: &Path, built: &Crate, before: &Snapshot, present: &mut Present) -> bool {
    let compiled = &built.compiled;
    let is_of_another_clone = compiled
        .variables
        .iter()
        .any(|(name, value)| name == "CARGO_MANIFEST_DIR" && Path::new(value) != built.folder);
    let is_proven = compiled.is_proven(present);
    let was_seen_compiled =
        !built.is_reused && compiled.files.iter().all(|name| before.is_untouched(&root.join(name)));
    // Another cargo may have compiled it again, once ours had let go of the lock.
    if is_of_another_clone || compiled.time() != built.announced {
        return false;
    }
    if was_seen_compiled && !is_proven {
        compiled.write_receipt(present);
    }
    is_proven || was_seen_compiled
}

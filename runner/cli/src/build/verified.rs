//! Has cargo build, again and again if need be, until the result is known to be of the sources as
//! they stand.
//!
//! Each round takes a snapshot of the files first, and gives the build a stamp that is compiled into
//! its programs. A round counts if the programs have that stamp, so that no other build has replaced
//! them, and if each of the user's crates was compiled just now from untouched files, or is proven.

use super::ReadyDay;
use super::links::Links;
use super::log::{Crate, Log};
use super::snapshot::Snapshot;
use crate::workspace::{cargo, health};
use anyhow::{Context, Result, bail, ensure};
use cases::id::Id;
use cases::workspace::name_of;
use puzzle::child::Listing;
use puzzle::supervisor::Program;
use source::freshness::{self, LOCK, Present, SETTINGS, STAMP_VARIABLE};
use source::lock::Graph;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const MOST_ROUNDS: usize = 10;
/// These packages hold only the table of days and the harness. The stamp keeps them current.
const STAMPED: [&str; 2] = ["days", "benches"];

/// What cargo is to build.
pub struct Order<'a> {
    days: &'a [Id],
    /// The command, and its choice of packages.
    arguments: Vec<String>,
    profile: &'static str,
}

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

impl<'a> Order<'a> {
    /// Each day's own binary.
    pub fn each(days: &'a [Id]) -> Self {
        Self::for_runs(days, days.iter().map(|id| format!("--package={}", id.crate_name())))
    }

    /// One program with all of these days.
    pub fn together(days: &'a [Id]) -> Self {
        Self::for_runs(days, only(days).into_iter().chain(["--package=days".to_owned()]))
    }

    /// One of the benchmarks' programs, with these days alone.
    pub fn benchmark(days: &'a [Id], program: &str) -> Self {
        let command = ["bench", "--no-run", "--package=benches", "--bench", program];
        let arguments = command.map(str::to_owned).into_iter().chain(only(days)).collect();
        Self { days, arguments, profile: "bench" }
    }

    fn for_runs(days: &'a [Id], packages: impl Iterator<Item = String>) -> Self {
        let command =
            ["build", "--bins", "--keep-going", "--config=profile.dev.overflow-checks=true"];
        let arguments = command.map(str::to_owned).into_iter().chain(packages).collect();
        Self { days, arguments, profile: "dev" }
    }

    fn run(&self, root: &Path, stamp: &str) -> Result<Log> {
        let what = match self.days {
            [id] => format!("building {id}"),
            days => format!("building {} days", days.len()),
        };
        Log::of(cargo::command(root).args(&self.arguments).env(STAMP_VARIABLE, stamp), &what)
    }
}

/// The arguments that leave all other days out of the list.
fn only(days: &[Id]) -> [String; 2] {
    let features: Vec<_> = days.iter().map(|id| format!("days/{}", id.crate_name())).collect();
    ["--no-default-features".to_owned(), format!("--features={}", features.join(","))]
}

impl Build {
    /// `paths` are the files and folders known to go into the build. It adds those that it meets.
    pub fn run(
        root: &Path,
        order: &Order,
        paths: &mut BTreeSet<PathBuf>,
        links: &mut Links,
    ) -> Result<Self> {
        let folders = order.days.iter().map(|id| id.crate_name()).chain(["common".to_owned()]);
        paths.extend(folders.map(|folder| root.join(folder)));
        paths.extend(SETTINGS.iter().filter(|&&name| name != LOCK).map(|name| root.join(name)));
        for _ in 0..MOST_ROUNDS {
            if let Some(build) = Self::round(root, order, paths, links)? {
                return Ok(build);
            }
        }
        bail!("the sources keep changing while they are built; try again once they are at rest")
    }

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
        let mut log = order.run(root, &stamp)?;
        if !log.is_success && !log.has_begun() {
            match health::ensure_loads(root) {
                Ok(()) => log = order.run(root, &stamp)?,
                Err(error) => log.complaint = format!("{error:#}"),
            }
        }
        log.crates.retain(|built| !STAMPED.contains(&built.package.as_str()));
        let mut build = Self::new(root, order.days, log, stamp);
        let has_its_programs = build.link_programs(root, links);

        let mut present = Present::new(root);
        let mut is_settled = has_its_programs && present.matches(&lock);
        for &id in order.days {
            let names = build.source_names(root, id);
            build.sources.insert(id, present.list(names.iter().map(String::as_str)));
        }
        // After the digests, so that those are of the untouched files.
        for name in build.settings(root).filter(|name| name != LOCK) {
            let file = root.join(name);
            is_settled &= before.is_untouched(&file)
                || !file.exists() && !before.files().any(|known| *known == file);
        }
        let mut stale = BTreeSet::new();
        for built in build.log.crates.iter().filter(|built| !is_tools(root, &built.folder)) {
            if !is_current(root, built, &before, &mut present) {
                is_settled = false;
                if built.is_reused {
                    stale.insert(built.package_id.as_str());
                }
            }
            paths.extend(built.compiled.files.iter().map(|name| root.join(name)));
        }
        paths.extend(build.log.folders.iter().filter(|folder| !is_tools(root, folder)).cloned());
        discard(root, order.profile, &stale)?;
        Ok(is_settled.then_some(build))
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

    /// The files that cargo reads itself, or that go straight into a program.
    fn settings(&self, root: &Path) -> impl Iterator<Item = String> {
        let users = self.log.crates.iter().filter(|built| !is_tools(root, &built.folder));
        SETTINGS.map(str::to_owned).into_iter().chain(users.flat_map(package_files))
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
    ["runner", "benches", "days"].iter().any(|name| folder.starts_with(root.join(name)))
}

/// Whether the crate that went into the build is of its files as they are in `present`.
fn is_current(root: &Path, built: &Crate, before: &Snapshot, present: &mut Present) -> bool {
    let compiled = &built.compiled;
    let is_of_another_clone = compiled
        .variables
        .iter()
        .any(|(name, value)| name == "CARGO_MANIFEST_DIR" && Path::new(value) != built.folder);
    let is_proven = compiled.is_proven(present);
    let was_seen_compiled = !built.is_reused
        && !compiled.files.is_empty()
        && compiled.files.iter().all(|name| before.is_untouched(&root.join(name)));
    // Another cargo may have compiled it again, once ours had let go of the lock.
    if is_of_another_clone || compiled.time() != built.announced {
        return false;
    }
    if was_seen_compiled && !is_proven {
        compiled.write_receipt(present);
    }
    is_proven || was_seen_compiled
}

/// Makes cargo compile these packages again.
fn discard(root: &Path, profile: &str, packages: &BTreeSet<&str>) -> Result<()> {
    const FAILED: &str = "can't discard an old build; run `cargo clean`";
    if !packages.is_empty() {
        let mut clean = cargo::command(root);
        clean.args(["clean", "--profile", profile]);
        clean.args(packages.iter().map(|package| format!("--package={package}")));
        ensure!(clean.output().context(FAILED)?.status.success(), FAILED);
    }
    Ok(())
}

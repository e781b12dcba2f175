//! Reads another project, and drafts a crate for each of its days. It writes nothing.
//!
//! `reader` turns each old crate into an `outline`, in which a day is known by its attributes or,
//! through `named`, by its names. `day` drafts one: it takes the pieces that `needs` chooses, has
//! `layout` copy them, and has `manifest` add the dependencies that they name.

mod data;
mod day;
mod fspoettel;
mod function;
mod inputs;
mod layout;
mod manifest;
mod mentions;
mod named;
mod needs;
mod outline;
mod package;
mod paths;
mod plain;
mod reader;
mod years;

pub use day::OldDay;
pub use manifest::Workspace;
pub use paths::{crate_folder, relative_path};

use anyhow::{Result, bail, ensure};
use cases::walk::code_in;
use cases::{Id, Part};
use outline::{Outline, Piece};
use package::Package;
use paths::{names_through_links, puzzle_in, year_in};
use reader::Reader;
use source::Place;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// New files, by their paths in the workspace.
pub type Contents = BTreeMap<String, DraftFile>;
/// Stands for a year that nothing tells.
const NO_YEAR: u16 = 0;

/// A file for the workspace.
pub struct DraftFile {
    /// Its bytes.
    pub content: Vec<u8>,
    /// The old files that it is a copy of, or quotes. One that is written anew has none.
    pub origins: Vec<PathBuf>,
}

/// What was found in an old project.
#[derive(Default)]
pub struct OldProject {
    /// Where it lies.
    pub folder: PathBuf,
    /// The days that can be drafted.
    pub days: BTreeMap<Id, OldDay>,
    /// The days that have code, but no function that a runner could call.
    pub unclear: BTreeSet<Id>,
    /// The days that have a file, which no crate has as a module.
    pub outside: BTreeMap<Id, String>,
    /// Its inputs, of days with no code too.
    pub inputs: BTreeMap<Id, PathBuf>,
    /// What had to be passed over, and why.
    pub warnings: BTreeSet<String>,
    /// Whether a package with no days, such as a library or a runner, trims what it reads.
    trims: bool,
}

impl OldProject {
    /// Finds the days in `folder` and below it, outside the workspace at `root`. `year` is for
    /// those whose year the project doesn't tell.
    pub fn read(folder: &Path, year: Option<u16>, root: &Path) -> Result<Self> {
        let shown = folder.display();
        ensure!(folder.is_dir(), "{shown} is no folder; name the one with the old Cargo.toml");
        let (top, root) = (fs::canonicalize(folder)?, fs::canonicalize(root)?);
        ensure!(top != root, "{shown} is this workspace; name the old project's folder");
        // Either folder may lie inside the other.
        let is_old = |file: &Path| !file.starts_with(&root) || top.starts_with(&root);

        let files = code_in(&top).into_iter().filter(|file| is_old(file));
        let (mut manifests, code): (Vec<_>, Vec<_>) =
            files.partition(|file| file.ends_with("Cargo.toml"));
        manifests.sort_by_key(|file| file.iter().count());
        let mut project = Self { folder: top.clone(), ..Self::default() };
        // The folders that may hold inputs, each with the years of the days that it serves.
        let mut homes: BTreeMap<PathBuf, BTreeSet<u16>> = BTreeMap::new();
        for manifest in &manifests {
            match Package::read(&manifest.with_file_name("")).map(Rc::new) {
                Ok(package) => {
                    let years = project.add_package(&package, &top, year);
                    for home in [&top, &package.home, &package.folder] {
                        homes.entry(home.clone()).or_default().extend(&years);
                    }
                }
                Err(error) => project.warnings.extend([format!("passed over {error:#}")]),
            }
        }
        if project.days.is_empty() && project.unclear.is_empty() {
            let found = if manifests.is_empty() { "Cargo.toml" } else { "day" };
            let warnings: String = project.warnings.iter().flat_map(|line| ["\n", line]).collect();
            bail!(
                "found no {found} in or below {shown}; `import` looks for functions marked like \
                 `#[aoc(day1, part1)]`, and for files or crates named like `day01`{warnings}"
            );
        }
        for (home, years) in homes.iter().rev().filter(|(home, _)| **home != root) {
            project.add_inputs(home, years, is_old);
        }
        project.add_outside(&code, year);
        for (id, day) in &mut project.days {
            project.unclear.remove(id);
            day.input = project.inputs.get(id).cloned();
            day.has_line_break &= !project.trims;
        }
        Ok(project)
    }

    /// Adds the days of a package in the project at `top`, and gives their years.
    fn add_package(&mut self, package: &Rc<Package>, top: &Path, year: Option<u16>) -> Vec<u16> {
        let mut roots = Vec::new();
        // Attributes count before names, and a `mod` line before a file that only lies there.
        let passes = [(false, false), (false, true), (true, false), (true, true)];
        for (finds_days_by_path, takes_strays) in passes {
            for file in package.roots() {
                let label = relative_path(top.parent().unwrap_or(top), &file);
                let year = years::of(&file, package, top, year).unwrap_or(NO_YEAR);
                let mut reader = Reader { takes_strays, finds_days_by_path, ..Reader::default() };
                roots.extend(reader.file(Place::root(file), &label, year));
                self.warnings.extend(reader.faults.iter().map(|why| format!("passed over: {why}")));
            }
        }
        let has_line_break = !roots.iter().any(day::trims);
        self.trims |= !has_line_break && roots.iter().all(|root| root.marks.is_empty());
        let years = roots.iter().flat_map(Outline::days).map(|id| id.year);
        let years = years.filter(|&year| year != NO_YEAR).collect();
        for root in roots {
            let root = Rc::new(day::as_library(root, package));
            for id in root.days() {
                let (package, root) = (package.clone(), root.clone());
                self.add_day(OldDay { id, package, root, input: None, has_line_break });
            }
        }
        years
    }

    fn add_day(&mut self, day: OldDay) {
        let (id, folder) = (day.id, day.package.folder.display());
        let solved = day.root.marks.range((id, Some(Part::One))..=(id, Some(Part::Two))).count();
        if id.year == NO_YEAR {
            let advice = "add an option such as `--year 2020`";
            self.warnings.insert(format!("{folder} doesn't say which year it is for; {advice}"));
        } else if solved == 0 {
            self.unclear.insert(id);
        } else if let Some(first) = self.days.get(&id) {
            if !Rc::ptr_eq(&first.package, &day.package) {
                let first = first.package.folder.display();
                self.warnings.insert(format!("passed over {id} in {folder}, since {first} has it"));
            }
        } else {
            let is_marked = |it: &&Piece| it.inner.is_none() && it.marks.contains(&(id, None));
            if solved < id.parts().len() && !day.root.all().iter().any(is_marked) {
                self.warnings.insert(format!("found a function for only one part of {id}"));
            }
            self.days.insert(id, day);
        }
    }

    /// Looks among all `files` of code for those of days that weren't found.
    fn add_outside(&mut self, files: &[PathBuf], given_year: Option<u16>) {
        let found: Vec<_> = self.days.keys().chain(&self.unclear).copied().collect();
        for file in files {
            let name = relative_path(&self.folder, file);
            let year = year_in(&name);
            let Some(id) = puzzle_in(&name, year.or(given_year).unwrap_or(found[0].year)) else {
                continue;
            };
            let is_found =
                found.iter().any(|it| it.day == id.day && year.is_none_or(|year| year == it.year));
            if !is_found && fs::read_to_string(file).is_ok_and(|code| code.contains("fn ")) {
                self.outside.entry(id).or_insert(name);
            }
        }
    }

    /// Looks below `folder` for the inputs of these years.
    fn add_inputs(&mut self, folder: &Path, years: &BTreeSet<u16>, is_old: impl Fn(&Path) -> bool) {
        let only_year = years.first().copied().filter(|_| years.len() == 1);
        let mut names = names_through_links(folder);
        // Where a day has no input, an example tells whether its texts ended with a line break.
        names.retain(|name| inputs::is_input(name) || name.contains("examples/"));
        // A folder called `input` comes before any other, and `07.txt` before `07-2.txt`.
        names.sort_by_key(|name| (!name.starts_with("input"), !name.contains("input"), name.len()));
        for name in names {
            let file = folder.join(&name);
            let label = relative_path(folder.parent().unwrap_or(folder), &file);
            if let Some(year) = year_in(&name).or(only_year)
                && let Some(id) = puzzle_in(&label, year)
                && years.contains(&year)
                && is_old(&file)
                && !self.inputs.contains_key(&id)
            {
                // An empty file is no input, and gives no reason to add a line break either.
                let is_text = cases::input::read(&file).is_ok();
                if let Some(day) = self.days.get_mut(&id) {
                    let lacks_it =
                        |text: Vec<u8>| text.is_empty() || is_text && !text.ends_with(b"\n");
                    day.has_line_break &= !fs::read(&file).is_ok_and(lacks_it);
                }
                if is_text && inputs::is_input(&name) {
                    self.inputs.insert(id, file);
                }
            }
        }
    }
}

//! Reads a cargo-aoc project, and drafts a crate for each of its days. It writes nothing.
//!
//! This crate is no stable interface.

mod code;
mod data;
mod items;
mod manifest;
mod mentions;
mod needs;
mod outline;
mod package;
mod paths;
mod source;
mod strays;

pub use manifest::INHERITED;
pub use package::Package;

use self::source::Source;
use anyhow::{Context, Result, bail, ensure};
use cases::id::Id;
use code::{Code, SHARED};
use manifest::Crates;
use outline::Item;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The contents of files, by their names in a folder.
pub type Files = BTreeMap<String, Vec<u8>>;
/// Folders of the workspace, by their names.
pub type Folders = BTreeMap<String, Files>;

/// An old project.
#[derive(Default)]
pub struct Project {
    /// Its days.
    pub days: BTreeMap<Id, Day>,
    /// Its inputs, of days with no solver too.
    pub inputs: BTreeMap<Id, PathBuf>,
    /// What had to be passed over, and why.
    pub warnings: Vec<String>,
}

/// One day of an old project.
pub struct Day {
    id: Id,
    source: Rc<Source>,
}

/// How much of the old crate a day takes along, other days aside.
#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    /// What it leads to by name.
    Named,
    /// Also what only the compiler could tell that it needs, such as an `impl` in some other module.
    Everything,
}

/// The files that make a day.
#[derive(PartialEq)]
pub struct Draft {
    /// Those of its own folder.
    pub own: Files,
    /// Those that other days may have brought already. None differs from a file that is there.
    pub shared: Folders,
}

impl Project {
    /// Finds the days in `folder` and below it, outside the workspace at `root`. `year` is for
    /// those whose year the project doesn't tell.
    pub fn read(folder: &Path, year: Option<u16>, root: &Path) -> Result<Self> {
        let shown = folder.display();
        ensure!(folder.is_dir(), "{shown} is no folder; name the one with the old Cargo.toml");
        let (top, root) = (fs::canonicalize(folder)?, fs::canonicalize(root)?);
        ensure!(top != root, "{shown} is this workspace; name the old project's folder");
        let mut project = Self::default();
        let mut manifests: Vec<_> =
            paths::walk(&top, |it| it == root).filter(|it| it.ends_with("Cargo.toml")).collect();
        manifests.sort_by_key(|manifest| manifest.iter().count());
        for package in manifests.iter().filter_map(|manifest| manifest.parent()).map(Package::read)
        {
            match package.map(|package| Source::all(package, year)) {
                Ok(sources) => {
                    for source in sources {
                        project.add(source);
                    }
                }
                Err(error) => project.warnings.push(format!("passed over {error:#}")),
            }
        }
        if project.days.is_empty() {
            let found = if manifests.is_empty() { "Cargo.toml" } else { "day" };
            bail!(
                "found no {found} in or below {shown}; `import` looks for a cargo-aoc project: a \
                 crate with functions marked like `#[aoc(day1, part1)]`{}",
                project.warnings.iter().flat_map(|it| ["\n", it]).collect::<String>()
            );
        }
        Ok(project)
    }

    fn add(&mut self, source: Source) {
        let (root, file) = (&source.root, source.root.place.file.display());
        if root.marks().any(|mark| mark.year.is_none()) {
            let advice = "add an option such as `--year 2020`";
            self.warnings.push(format!("{file} doesn't say which year it is for; {advice}"));
        }
        let modules = root.all().into_iter().filter(|it| !it.has("cfg")).filter_map(Item::module);
        for module in modules.chain([root]) {
            let file = module.place.file.display();
            self.warnings.extend(module.fault.iter().map(|it| format!("passed over {file}: {it}")));
        }
        let source = Rc::new(source);
        for &id in &source.days {
            let first = self.days.entry(id).or_insert(Day { id, source: source.clone() });
            if !Rc::ptr_eq(&first.source.package, &source.package) {
                let [first, second] =
                    [&first.source, &source].map(|it| it.package.folder.display());
                self.warnings.push(format!("passed over {id} in {second}, since {first} has it"));
            }
        }
        for id in source.days.iter().flat_map(|id| Id::all_of(id.year)) {
            let Id { year, day } = id;
            let names =
                [format!("input/{year}/day{day}.txt"), format!("input/{year}/day{day:02}.txt")];
            let mut files =
                source.package.homes().flat_map(|it| names.iter().map(|name| it.join(name)));
            if let Some(file) = files.find(|file| file.is_file()) {
                self.inputs.entry(id).or_insert(file);
            }
        }
    }
}

impl Day {
    /// Its files, as they would go into the workspace at `root`.
    pub fn draft(&self, root: &Path, breadth: Breadth) -> Result<Draft> {
        let (source, package) = (&self.source, &self.source.package);
        let needs = source.needs(self.id, breadth);
        let Code { mut own, shared, .. } = Code::of(self, &needs);

        let mut crates = Crates { root, folders: Folders::new(), pending: Vec::new() };
        let manifest =
            crates.day(self.id, package, source.dependencies(&needs.mentions, breadth))?;
        own.insert("Cargo.toml".into(), manifest.into());
        own.insert("puzzle.toml".into(), "title = \"\"\n".into());
        let crates_of_2015 =
            format!("extern crate {};\nextern crate puzzle;\n\n", self.id.crate_name());
        let main = if package.edition() == "2015" { &crates_of_2015 } else { "" };
        own.insert("src/main.rs".into(), format!("{main}puzzle::main!();\n").into());
        if needs.mentions.strings.contains("OUT_DIR") {
            let script = package.folder.join(package.get("build").unwrap_or("build.rs"));
            own.insert("build.rs".into(), fs::read(script).context("it needs a build script")?);
        }

        let year = source.days.first().unwrap_or(&self.id).year;
        let name = free_folder(root, &format!("shared{year}"), |_| shared.clone());
        let mount = format!("/{SHARED}/");
        for content in own.values_mut() {
            if let Some(code) = str::from_utf8(content).ok().filter(|it| it.contains(&mount)) {
                *content = code.replace(&mount, &format!("/{name}/")).into();
            }
        }
        crates.folders.extend((!shared.is_empty()).then_some((name, shared)));
        Ok(Draft { own, shared: crates.folders })
    }
}

/// The first of `stem`, `stem_2` and so on whose `files` differ from none that is there.
fn free_folder(root: &Path, stem: &str, mut files: impl FnMut(&str) -> Files) -> String {
    let names = (1..u16::MAX).map(|n| if n == 1 { stem.to_owned() } else { format!("{stem}_{n}") });
    let is_free = |folder: &String| {
        let is_same = |(name, content): (String, Vec<u8>)| {
            fs::read(root.join(folder).join(name)).ok().is_none_or(|present| present == content)
        };
        files(folder).into_iter().all(is_same)
    };
    names.into_iter().find(is_free).unwrap_or_default()
}

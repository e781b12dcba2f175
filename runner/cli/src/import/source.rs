//! One old crate that has days in it.

use crate::import::Breadth;
use crate::import::mentions::Mentions;
use crate::import::needs::Needs;
use crate::import::outline::Module;
use crate::import::package::{Dependency, Package};
use crate::import::paths::{listing, tidy, year_in};
use crate::import::strays;
use ::source::Place;
use cases::id::Id;
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::{Group, Ident};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use toml_edit::InlineTable;

/// A library or a binary, read.
pub struct Source {
    pub package: Rc<Package>,
    pub root: Module,
    pub days: BTreeSet<Id>,
    /// The files of days that other days use.
    pub borrowed: BTreeSet<PathBuf>,
}

impl Source {
    /// The package's crates, with its first choice first. `year` is for those that tell none.
    pub fn all(package: Package, year: Option<u16>) -> Vec<Self> {
        let src = package.folder.join("src");
        let bins = package.manifest.get("bin").and_then(|it| it.as_array_of_tables());
        let bins = bins.into_iter().flatten().filter_map(|bin| bin.get("path")?.as_str());
        let mut files = vec![package.lib_file(), src.join("main.rs")];
        files.extend(bins.map(|path| tidy(&package.folder.join(path))));
        files.extend(
            listing(&src.join("bin"))
                .into_iter()
                .map(|it| if it.is_dir() { it.join("main.rs") } else { it }),
        );
        files.retain(|file| file.is_file() && file.extension().is_some_and(|it| it == "rs"));

        let year = || year.or_else(|| only_year(&package.folder.join("input")));
        let read = |file: PathBuf| {
            let year =
                stated_year(&file).or_else(|| stated_year(&src.join("main.rs"))).or_else(year);
            Module::read(Place::root(file), year, 0)
        };
        let mut roots: Vec<_> = files.into_iter().map(read).collect();
        let first = roots.iter().position(|root| root.marks().next().is_some()).unwrap_or(0);
        if let Some(root) = roots.get_mut(first).filter(|it| !it.place.paths.ends_with("bin")) {
            strays::adopt(root);
        }
        let package = Rc::new(package);
        let source = |root: Module| {
            let days = root.days();
            let borrowed =
                days.iter().flat_map(|&id| Needs::of(id, &root, Breadth::Named).borrowed());
            Self { package: package.clone(), borrowed: borrowed.cloned().collect(), days, root }
        };
        roots.into_iter().map(source).collect()
    }

    pub fn needs(&self, id: Id, breadth: Breadth) -> Needs<'_> {
        Needs::of(id, &self.root, if self.days.len() == 1 { Breadth::Everything } else { breadth })
    }

    /// The dependencies that code with these mentions uses.
    pub fn dependencies(&self, mentions: &Mentions, breadth: Breadth) -> Vec<Dependency> {
        let mut all = self.package.dependencies();
        let (list, key, details) =
            (vec!["dependencies".into()], self.package.lib_name(), InlineTable::new());
        let lib = self.package.lib_file();
        if lib.is_file() && lib != self.root.place.file && mentions.paths.contains(&key) {
            all.push(Dependency { list, key, details, folder: Some(self.package.folder.clone()) });
        }
        all.retain(|it| {
            // A library's name needn't be its package's: `md-5`, `rust-crypto`.
            let short = it.key.trim_start_matches("rust-").trim_end_matches("-rs").replace('-', "");
            let own = it.folder.as_ref().and_then(|it| Some(Package::read(it).ok()?.lib_name()));
            let mut names = [it.key.replace('-', "_"), short].into_iter().chain(own);
            match it.list.last().map(String::as_str) {
                Some("build-dependencies") => mentions.strings.contains("OUT_DIR"),
                Some("dependencies") if breadth == Breadth::Everything => true,
                _ => names.any(|name| mentions.paths.contains(&name)),
            }
        });
        all
    }
}

/// The year in the `aoc_lib!` or `aoc_main!` of this file.
fn stated_year(file: &Path) -> Option<u16> {
    let tokens = Vec::from_iter(fs::read_to_string(file).ok()?.parse::<TokenStream>().ok()?);
    tokens.windows(3).find_map(|call| match call {
        [Ident(name), _, Group(arguments)] if name == "aoc_lib" || name == "aoc_main" => {
            year_in(arguments.stream().to_string().strip_prefix("year")?)
        }
        _ => None,
    })
}

/// The year of the folders in `input`, if there is just one.
fn only_year(input: &Path) -> Option<u16> {
    let years: Vec<_> =
        listing(input).iter().filter_map(|it| year_in(it.file_name()?.to_str()?)).collect();
    years.first().copied().filter(|_| years.len() == 1)
}

//! Finds the days whose files are there, but whose `mod` is commented out or missing.

use crate::import::outline::{DEEPEST, Item, Kind, Module};
use crate::import::paths::{listing, name_below, year_in};
use cases::id::Id;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What is already in the tree.
struct Known {
    days: BTreeSet<Id>,
    files: BTreeSet<PathBuf>,
    /// The year and words of each solver that was adopted.
    solvers: Vec<(Option<u16>, Vec<String>)>,
}

/// Declares them in `root`, or in the module whose folder holds them.
pub fn adopt(root: &mut Module) {
    let modules = root.all().into_iter().filter_map(Item::module);
    let files = modules.map(|module| module.place.file.clone()).collect();
    Known { days: root.days(), files, solvers: Vec::new() }.adopt_in(root);
}

impl Known {
    fn adopt_in(&mut self, module: &mut Module) {
        for item in &mut module.items {
            if let Kind::Module(inner) = &mut item.kind
                && inner.place.modules != module.place.modules
            {
                self.adopt_in(inner);
            }
        }
        if module.depth == 0 || module.items.iter().all(|item| item.marks.is_empty()) {
            self.adopt_from(&module.place.modules.clone(), module, module.depth);
        }
    }

    fn adopt_from(&mut self, folder: &Path, module: &mut Module, depth: usize) {
        let mut helpers = Vec::new();
        for path in listing(folder).into_iter().filter(|_| depth < DEEPEST) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let file = if path.is_dir() { path.join("mod.rs") } else { path.clone() };
            let is_apart = ["lib", "main", "mod", "bin", "target"].contains(&&*stem)
                || stem.starts_with('.')
                || path.join("Cargo.toml").exists();
            if is_apart || self.files.contains(&file) {
                continue;
            }
            if path.is_dir() && !file.exists() && !path.with_extension("rs").exists() {
                self.adopt_from(&path, module, depth + 1);
            } else if file.is_file()
                && file.extension().is_some_and(|ending| ending == "rs")
                && let Some(mut item) = declare(&path, &file, module)
                && let Kind::Module(inner) = &mut item.kind
            {
                let is_new = self.learn(inner);
                self.adopt_in(inner);
                let was_declared = |text: &String| text.contains(&format!("mod {stem};"));
                let was_declared = module.text.iter().any(was_declared);
                let is_helper = inner.marks().next().is_none();
                // One that can't be read is taken so that it is reported.
                if is_new && !is_helper || was_declared && inner.fault.is_some() {
                    module.items.push(item);
                } else if is_helper && was_declared {
                    helpers.push(item);
                }
            }
        }
        // What was commented out along with those days.
        if module.items.iter().any(|item| item.is_stray) {
            module.items.extend(helpers);
        }
    }

    /// Takes note of `module`, unless it is a second try at what is known, such as a backup.
    fn learn(&mut self, module: &Module) -> bool {
        let solvers = module.marks().filter(|mark| mark.is_solver);
        let solvers: Vec<_> = solvers.map(|mark| (mark.year, mark.words.clone())).collect();
        let is_new = module.days().is_disjoint(&self.days)
            && !solvers.iter().any(|solver| self.solvers.contains(solver));
        if is_new {
            let inner = module.all().into_iter().filter_map(Item::module);
            self.files.extend(inner.map(|module| module.place.file.clone()));
            self.solvers.extend(solvers);
        }
        is_new
    }
}

/// The `mod` that would bring `path`, whose code is in `file`, into `module`.
fn declare(path: &Path, file: &Path, module: &mut Module) -> Option<Item> {
    let stem = path.file_stem()?.to_str()?;
    let mut name = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        name.insert(0, if year_in(stem).is_some() { 'y' } else { 'd' });
    }
    let code = if name == stem && path.parent() == Some(&module.place.modules) {
        format!("pub mod {name};")
    } else {
        format!("#[path = {:?}] pub mod {name};", name_below(&module.place.paths, file)?)
    };
    let count = module.items.len();
    module.fill(code.parse().ok()?, &code);
    Some(Item { is_stray: true, ..module.items.split_off(count).pop()? })
}

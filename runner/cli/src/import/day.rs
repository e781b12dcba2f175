//! Drafts the crate of one day.

use super::layout::{LIB, Layout};
use super::manifest::{self, free_folder};
use super::needs::Needs;
use super::outline::{Outline, Piece};
use super::package::Package;
use super::{Folders, OWN, named, template};
use anyhow::Result;
use cases::id::Id;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// One day of an old project.
pub struct OldDay {
    pub id: Id,
    pub package: Rc<Package>,
    /// The crate that holds it.
    pub root: Rc<Outline>,
    pub input: Option<PathBuf>,
    /// Whether its code got the input with the final line break, which the runner drops.
    pub has_line_break: bool,
}

impl OldDay {
    /// Its files, as they would go into the `workspace`. Of those outside its own folder, none
    /// differs from a file that is there.
    pub fn draft(&self, workspace: &Path) -> Result<Folders> {
        let stem = format!("shared{}", self.root.days().first().unwrap_or(&self.id).year);
        let files = |name: &str| self.code(name).folders.remove(name).unwrap_or_default();
        let mut layout = self.code(&free_folder(workspace, &stem, files));
        layout.put(OWN, "puzzle.toml", template::puzzle_toml(self));
        template::copy_data(&mut layout, self.id);
        manifest::add_for_day(&mut layout, self, workspace)?;
        Ok(layout.folders)
    }

    /// Its code, with what other days may use too in the folder `shared`.
    fn code(&self, shared: &str) -> Layout<'_> {
        let (id, root) = (self.id, &self.root);
        let (day, needs, shared) = (Some(self), Needs::of(id, root), shared.to_owned());
        let mut layout = Layout { day, needs, shared, ..Layout::new(&self.package, root) };
        let mut lib = layout.text(root, OWN, LIB) + &named::wrappers(root, self, "super");
        let mut main = String::from("puzzle::main!();\n");
        if self.package.edition() == "2015" {
            main += &format!("\nextern crate {};\nextern crate puzzle;\n", id.crate_name());
            if !layout.mentions.words.contains("aoc_runner") {
                lib += "\nextern crate aoc_runner;\nextern crate aoc_runner_derive;\n";
            }
        }
        if root.is_list || !root.pieces.iter().any(|piece| piece.name == "aoc_lib") {
            lib += &format!("\naoc_runner_derive::aoc_lib! {{ year = {} }}\n", id.year);
        }
        layout.put(OWN, LIB, lib);
        layout.put(OWN, "src/main.rs", main);
        layout
    }
}

/// Makes an old crate fit to be a day's library: without its `main`, and if it is one day's file,
/// with that as a module, so that the wrappers can stand outside it.
pub fn as_library(mut root: Outline, package: &Package) -> Outline {
    root.pieces.retain(|piece| piece.name != "main" && piece.name != "aoc_main");
    let has_to_be_root = root.has_files()
        || root.pieces.iter().any(|piece| piece.mentions.words.contains("crate"))
        || package.edition() == "2015";
    let Some(id) = root.days().pop_first().filter(|_| !root.solvers.is_empty() && !has_to_be_root)
    else {
        return root;
    };
    let (name, place, marks) =
        (format!("day{:02}", id.day), root.place.clone(), root.marks.clone());
    root.place.file.set_file_name(format!("{name}.rs"));
    let pieces = vec![Piece::stray(name, Some(root))];
    Outline { place, pieces, marks, is_list: true, ..Outline::default() }
}

/// Whether any function of a crate reads a file and trims it.
pub fn trims(root: &Outline) -> bool {
    root.all().iter().filter(|piece| piece.inner.is_none()).any(|piece| {
        let has_any =
            |words: [&str; 2]| words.iter().any(|&word| piece.mentions.words.contains(word));
        has_any(["read_to_string", "include_str"]) && has_any(["trim", "trim_end"])
    })
}

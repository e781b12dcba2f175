//! Drafts the crate of one day.

use crate::layout::Layout;
use crate::manifest::{Workspace, free_folder};
use crate::needs::Needs;
use crate::outline::{Outline, Piece};
use crate::package::Package;
use crate::{Contents, fspoettel, named, plain};
use anyhow::Result;
use cases::{Id, input, walk};
use std::path::PathBuf;
use std::rc::Rc;
use std::{fs, slice};

/// One day of an old project.
pub struct OldDay {
    /// Its puzzle.
    pub id: Id,
    pub(crate) package: Rc<Package>,
    /// The crate that holds it.
    pub(crate) root: Rc<Outline>,
    pub(crate) input: Option<PathBuf>,
    /// Whether its code got the input with the final line break, which the runner drops.
    pub(crate) has_line_break: bool,
}

impl OldDay {
    /// Its files, as they would go into the workspace with its own in `folder`. None of the others
    /// differs from a file that is there.
    pub fn draft(&self, workspace: &Workspace, folder: &str) -> Result<Contents> {
        let stem = format!("shared{}", self.root.days().first().unwrap_or(&self.id).year);
        let (_, files) = free_folder(workspace.root, &stem, &|shared| {
            let mut layout = Layout::new(&self.package, &self.root, folder);
            (layout.day, layout.shared) = (Some(self), shared.to_owned());
            layout.needs = Needs::of(self.id, &self.root);
            self.add_code(&mut layout);
            fspoettel::add_examples(&mut layout, self);
            workspace.add_manifest(&mut layout, self)?;
            Ok(layout.files)
        })?;
        Ok(files)
    }

    /// Why the answers of its `draft` may differ from its old ones, now that the runner tidies its input.
    pub fn doubt(&self, draft: &Contents) -> Option<String> {
        for (name, file) in draft.iter().filter(|(name, _)| walk::is_code(name)) {
            let code = String::from_utf8_lossy(&file.content);
            let mut lines = code.split("#[cfg(test)]\nmod").next()?.lines().zip(1..);
            if let Some((_, line)) =
                lines.find(|(it, _)| it.contains(r"\r") && !it.contains("print"))
            {
                return Some(format!(r"{name}:{line} has `\r`, and inputs here have only `\n`"));
            }
        }
        let file = self.input.as_ref()?;
        let (old, new) = (fs::read(file).ok()?, input::read(file).ok()?);
        let why =
            r"its old input has `\r`, a byte-order mark or blank last lines, which are dropped";
        (old.strip_suffix(b"\n").unwrap_or(&old) != new.as_bytes()).then(|| why.to_owned())
    }

    fn add_code(&self, layout: &mut Layout) {
        let (id, root) = (self.id, &self.root);
        let exports = plain::exports(self, &layout.needs);
        layout.is_plain = exports.is_some();
        let mut lib = layout.lib(root) + &exports.unwrap_or(named::wrappers(root, self, "super"));
        let mut main = String::from("puzzle::main!();\n");
        if self.package.edition() == "2015" {
            main = format!("extern crate {};\nextern crate puzzle;\n\n{main}", id.crate_name());
            if !layout.mentions.any_of(&["aoc_runner"]) {
                lib += "\nextern crate aoc_runner;\nextern crate aoc_runner_derive;\n";
            }
        }
        let has_own = !root.is_list && root.pieces.iter().any(|piece| piece.name == "aoc_lib");
        if !has_own && !layout.is_plain {
            lib = format!("{lib}\naoc_runner_derive::aoc_lib! {{ year = {} }}\n", id.year);
        }
        layout.put("src/lib.rs", lib, slice::from_ref(&root.origin));
        layout.put("src/main.rs", main, &[]);
    }
}

/// Makes an old crate fit to be a day's library: without its `main`, and if it is one day's file,
/// with that as a module, so that the wrappers can stand outside it.
pub fn as_library(mut root: Outline, package: &Package) -> Outline {
    root.pieces.retain(|piece| piece.name != "main" && piece.name != "aoc_main");
    let has_to_be_root = root.has_files()
        || root.pieces.iter().any(|piece| piece.mentions.any_of(&["crate"]))
        || package.edition() == "2015";
    let name = match root.days().first() {
        Some(id) if !root.solvers.is_empty() && !has_to_be_root => format!("day{:02}", id.day),
        _ => return root,
    };
    let (place, marks) = (root.place.clone(), root.marks.clone());
    root.place.file.set_file_name(format!("{name}.rs"));
    let pieces = vec![Piece::stray(name, Some(root))];
    Outline { place, pieces, marks, is_list: true, ..Outline::default() }
}

/// Whether any function of a crate reads a file and trims it.
pub fn trims(root: &Outline) -> bool {
    root.all().iter().any(|piece| {
        let reads = piece.mentions.any_of(&["read_to_string", "include_str"]);
        piece.inner.is_none() && reads && piece.mentions.any_of(&["trim", "trim_end"])
    })
}

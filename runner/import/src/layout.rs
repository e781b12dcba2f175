//! Copies an old crate's code into new folders, with the files that it names.
//!
//! What days share is mounted with `#[path]`, not linked as a crate. So it is still a part of the
//! crate that uses it, and `crate::`, `pub`, macros and `impl`s mean what they meant.

use crate::mentions::Mentions;
use crate::needs::Needs;
use crate::outline::{Outline, Piece, mark};
use crate::package::Package;
use crate::paths::{crate_folder, parent, relative_path, within};
use crate::{Contents, DraftFile, OldDay, data, named};
use cases::{Id, Part};
use proc_macro2::TokenStream;
use source::Place;
use source::tokens::name_of;
use std::path::PathBuf;
use std::slice;

/// What is made of one old crate.
#[derive(Default)]
pub struct Layout<'a> {
    pub files: Contents,
    /// Why files that the code names can't be copied.
    pub faults: Vec<String>,
    /// Of all the code in them.
    pub mentions: Mentions,
    /// The old crate's folder, and that of its root, which becomes `src`.
    pub package: PathBuf,
    pub src: PathBuf,
    /// The names of the new crate's folder, and of the one for what it shares with other days.
    pub own: String,
    pub shared: String,
    /// The day that it is for, unless it is a library. That needs everything, and shares nothing.
    pub day: Option<&'a OldDay>,
    pub needs: Needs<'a>,
    /// How many dependencies lead from the day to this crate.
    pub depth: usize,
    /// Whether the day's solvers need no wrappers.
    pub is_plain: bool,
}

impl Layout<'_> {
    pub fn new(package: &Package, root: &Outline, own: &str) -> Self {
        let (package, src) = (package.folder.clone(), root.place.paths.clone());
        Self { package, src, own: own.to_owned(), ..Self::default() }
    }

    /// Adds a file to the crate's own folder. It holds text of the old files at `origins`.
    pub fn put(&mut self, name: &str, content: impl Into<Vec<u8>>, origins: &[PathBuf]) {
        self.add(format!("{}/{name}", self.own), content.into(), origins);
    }

    fn add(&mut self, path: String, content: Vec<u8>, origins: &[PathBuf]) {
        // A folder that stands for a module has no file.
        let origins = origins.iter().filter(|file| file.is_file()).cloned().collect();
        self.files.insert(path, DraftFile { content, origins });
    }

    /// The text of `src/lib.rs`. All that it leads to is copied.
    pub fn lib(&mut self, root: &Outline) -> String {
        self.text(root, &format!("{}/src/lib.rs", self.own))
    }

    /// The text of a module that goes into `file`.
    fn text(&mut self, module: &Outline, file: &str) -> String {
        let (is_split, is_root) = (self.needs.splits(module), file.ends_with("/src/lib.rs"));
        let mut text = String::new();
        for piece in &module.pieces {
            if is_split && !self.needs.has(piece) {
                continue;
            }
            let mut code = if is_root { in_root(piece) } else { piece.code.clone() };
            if is_split && let Some(day) = self.day {
                code = in_list(piece, &code, day.id);
            }
            text += &match &piece.inner {
                None => self.copy_data(piece, code, &module.place, file),
                Some(inner) if inner.is_file || self.needs.splits(inner) => {
                    let target = self.destination(inner, file, is_split);
                    if is_split || is_root {
                        code = declaration(piece, &code, &relative_path(parent(file), &target));
                    }
                    code + &self.copy_module(inner, &piece.name, &target)
                }
                Some(inner) => code + &self.text(inner, file),
            };
        }
        text + if is_split { "" } else { &module.tail }
    }

    /// The file for a module. It is in the folder of its `parent`, unless that is a split list.
    fn destination(&self, module: &Outline, parent: &str, is_listed: bool) -> String {
        let Place { file, modules, paths } = &module.place;
        let is_list = self.needs.splits(module);
        let is_shared = is_listed && !is_list && self.owner(module).is_none();
        // `#[path]` makes a file look for its modules beside it, as a `mod.rs` does.
        let is_mod_rs = is_list || is_shared && module.has_files() && modules != paths;
        let old = if is_mod_rs { &modules.join("mod.rs") } else { file };
        let folder = if is_shared { &self.shared } else { crate_folder(parent) };
        within(&format!("{folder}/src"), &relative_path(&self.src, old))
    }

    /// The day, if `module` is for it and for no other.
    fn owner(&self, module: &Outline) -> Option<&OldDay> {
        self.day.filter(|day| module.days() == [day.id].into())
    }

    /// Copies a module, and gives the wrappers that go after its `mod` line. Those of functions
    /// that aren't public have to go into its own file.
    fn copy_module(&mut self, module: &Outline, name: &str, file: &str) -> String {
        let (mut text, mut outside) = (self.text(module, file), String::new());
        let is_private = module.solvers.iter().any(|solver| !solver.is_public);
        match self.owner(module).filter(|_| !self.is_plain) {
            Some(day) if is_private => text += &named::wrappers(module, day, "super"),
            Some(day) => outside = named::wrappers(module, day, &format!("super::{name}")),
            None => {}
        }
        self.add(file.to_owned(), text.into(), slice::from_ref(&module.origin));
        outside
    }

    /// Copies the files that a piece names, beside its `old` place or in the crate's folder. It
    /// gives its `code` for its place in `file`.
    fn copy_data(&mut self, piece: &Piece, mut code: String, old: &Place, file: &str) -> String {
        let (old, new, id) =
            (old.file.with_file_name(""), parent(file), self.day.map(|day| day.id));
        for text in &piece.mentions.strings {
            data::copy(text, id, &old, new, self);
            data::copy(text, id, &self.package.clone(), &self.own.clone(), self);
            if piece.keyword == "macro_rules" {
                data::copy(text, id, &self.src.clone(), &format!("{}/src", self.own), self);
            }
            // A file that would lie outside the new folder has been put inside it.
            let path = relative_path(new, within(new, text));
            if text.starts_with("../") && old.join(text).is_file() {
                code = code.replace(&format!("{text:?}"), &format!("{path:?}"));
            }
        }
        self.mentions.add(&piece.mentions);
        code
    }
}

/// The code of a piece in a crate's root, where a `#![…]` may stop the build for no good reason.
fn in_root(piece: &Piece) -> String {
    match piece.item.inner_attribute().as_ref().map(name_of).as_deref() {
        Some("deny" | "forbid") => String::new(),
        // Few days need it, and it may be stable by now.
        Some("feature") => piece.code.replace("#![", "/* #![") + " */",
        _ => piece.code.clone(),
    }
}

/// The code of a piece in one day's copy of a list.
fn in_list(piece: &Piece, code: &str, id: Id) -> String {
    let mut code = format!("{}\n", code.trim());
    let is_solver = Part::BOTH.iter().any(|&part| piece.marks.contains(&(id, Some(part))));
    for attribute in &piece.item.attributes {
        let is_for_another = mark(attribute, id.year).is_some_and(|(other, _)| other != id);
        let chose_days = is_solver && name_of(attribute) == "cfg" && code.contains("feature");
        if is_for_another || chose_days {
            code = code.replace(&written(attribute), "");
        }
    }
    match (piece.keyword.as_str(), piece.name.as_str()) {
        // It takes nightly Rust, and serves only benchmarks.
        ("crate", "test") => format!("#[cfg(test)]\n{code}"),
        (keyword, _) if keyword == "!" || is_solver => code,
        _ => format!("#[allow(unused)]\n{code}"),
    }
}

/// The `mod` line that was `code`, for a file that is now at `path`.
fn declaration(piece: &Piece, code: &str, path: &str) -> String {
    // An inline list gets a file too.
    let code = code.replace(" {\n", "{\n").replace("{\n", ";\n");
    let attribute = format!("#[path = {path:?}]");
    match piece.item.attributes.iter().find(|old| name_of(old) == "path") {
        Some(old) => code.replace(&written(old), &attribute),
        None if [".rs", "/mod.rs"].iter().any(|ending| path == piece.name.clone() + ending) => code,
        None => format!("{attribute}\n{code}"),
    }
}

/// An attribute as it stands in its file.
fn written(attribute: &TokenStream) -> String {
    let spans = attribute.clone().into_iter().map(|token| token.span());
    let whole = spans.reduce(|start, end| start.join(end).unwrap_or(start));
    format!("#[{}]", whole.and_then(|span| span.source_text()).unwrap_or_default())
}

//! Copies an old crate's code into new folders, with the files that it names.
//!
//! What days share is mounted with `#[path]`, not linked as a crate. So it is still a part of the
//! crate that uses it, and `crate::`, `pub`, macros and `impl`s mean what they meant.

use super::mentions::Mentions;
use super::needs::Needs;
use super::outline::{Outline, Piece, mark};
use super::package::Package;
use super::paths::{inside, parent, way};
use super::{Folders, OWN, OldDay, data, named};
use cases::id::{Id, Part};
use proc_macro2::TokenStream;
use source::Place;
use source::tokens::name_of;
use std::path::{Path, PathBuf};

pub const LIB: &str = "src/lib.rs";

/// What is made of one old crate.
#[derive(Default)]
pub struct Layout<'a> {
    pub folders: Folders,
    /// Of all the code in them.
    pub mentions: Mentions,
    /// The old crate's folder, and that of its root, which becomes `src`.
    pub package: PathBuf,
    pub src: PathBuf,
    /// The day that it is for, unless it is a library. That needs everything, and shares nothing.
    pub day: Option<&'a OldDay>,
    pub needs: Needs<'a>,
    pub shared: String,
}

impl Layout<'_> {
    pub fn new(package: &Package, root: &Outline) -> Self {
        Self { package: package.folder.clone(), src: root.place.paths.clone(), ..Self::default() }
    }

    pub fn put(&mut self, folder: &str, file: &str, content: impl Into<Vec<u8>>) {
        self.folders.entry(folder.to_owned()).or_default().insert(file.to_owned(), content.into());
    }

    /// The text of a module that goes into `file` of `folder`. All that it leads to is copied.
    pub fn text(&mut self, module: &Outline, folder: &str, file: &str) -> String {
        let is_split = self.needs.splits(module);
        let mut text = String::new();
        for piece in &module.pieces {
            let mut code = if file == LIB { in_root(piece) } else { piece.code.clone() };
            if let Some(day) = self.day.filter(|_| is_split) {
                if !self.needs.has(piece) {
                    continue;
                }
                code = in_list(piece, &code, day.id);
            }
            text += &match &piece.inner {
                None => {
                    self.mentions.add(&piece.mentions);
                    self.copy_data(piece, code, &module.place.file, folder, file)
                }
                Some(inner) if inner.is_file || self.needs.splits(inner) => {
                    let (home, target) = self.destination(inner, folder, is_split);
                    if is_split || file == LIB {
                        let path =
                            way(parent(&format!("{folder}/{file}")), format!("{home}/{target}"));
                        code = declaration(piece, &code, &path);
                    }
                    code + &self.copy_module(inner, &piece.name, &home, &target)
                }
                Some(inner) => code + &self.text(inner, folder, file),
            };
        }
        text + if is_split { "" } else { &module.tail }
    }

    /// The folder and the file for a module, which stays in `folder` unless a split list has it.
    fn destination(&self, module: &Outline, folder: &str, is_listed: bool) -> (String, String) {
        let moved = |old: &Path| inside(Path::new("src").join(way(&self.src, old)));
        let Place { file, modules, paths } = &module.place;
        let is_list = self.needs.splits(module);
        let is_shared = is_listed && !is_list && self.owner(module).is_none();
        // `#[path]` makes a file look for its modules beside it, as a `mod.rs` does.
        let is_mod_rs = is_list || is_shared && module.has_files() && modules != paths;
        let file = if is_mod_rs { moved(&modules.join("mod.rs")) } else { moved(file) };
        (if is_shared { &self.shared } else { folder }.to_owned(), file)
    }

    /// The day, if `module` is for it and for no other.
    fn owner(&self, module: &Outline) -> Option<&OldDay> {
        self.day.filter(|day| module.days() == [day.id].into())
    }

    /// Copies a module, and gives the wrappers that go after its `mod` line. Those of functions
    /// that aren't public have to go into its own file.
    fn copy_module(&mut self, module: &Outline, name: &str, folder: &str, file: &str) -> String {
        let (mut text, mut outside) = (self.text(module, folder, file), String::new());
        if let Some(day) = self.owner(module) {
            if module.solvers.iter().all(|solver| solver.is_public) {
                outside = named::wrappers(module, day, &format!("super::{name}"));
            } else {
                text += &named::wrappers(module, day, "super");
            }
        }
        self.put(folder, file, text);
        outside
    }

    /// Copies the files that a piece names, beside its `old` file or in the crate's folder. It
    /// gives its `code` for its place in `file`.
    fn copy_data(
        &mut self,
        piece: &Piece,
        mut code: String,
        old: &Path,
        folder: &str,
        file: &str,
    ) -> String {
        let (old, new) = (old.with_file_name(""), parent(file));
        let id = self.day.map(|day| day.id);
        for text in &piece.mentions.strings {
            data::copy(text, id, &old, new, self.folders.entry(folder.into()).or_default());
            let own = self.folders.entry(OWN.into()).or_default();
            data::copy(text, id, &self.package, "", own);
            if piece.keyword == "macro_rules" {
                data::copy(text, id, &self.src, "src", own);
            }
            // A file that would lie outside the new folder has been put inside.
            let path = way("", Path::new(new).join(text));
            if path.starts_with("../") && old.join(text).is_file() {
                code = code.replace(&format!("{text:?}"), &format!("{:?}", way(new, inside(path))));
            }
        }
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
    let code =
        code.strip_suffix("{\n").map_or(code.to_owned(), |head| format!("{};\n", head.trim_end()));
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

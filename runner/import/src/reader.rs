//! Reads an old crate into an [`Outline`].

use crate::named;
use crate::outline::{Marks, Outline, Piece};
use crate::paths::{puzzle_in, relative_path, year_in};
use cases::walk::names_in;
use source::{Module, Place};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

/// What may lie beside a crate's root, and is no module.
const NOT_MODULES: [&str; 4] = ["lib", "main", "mod", "bin"];

/// Reads one crate.
#[derive(Default)]
pub struct Reader {
    /// Whether files count that no `mod` line declares, since that is commented out or a macro's.
    pub takes_strays: bool,
    /// Whether a file's path may make it a day.
    pub finds_days_by_path: bool,
    /// Why modules can't be read.
    pub faults: Vec<String>,
    /// What the files so far have solved.
    pub solved: Marks,
    /// The files that are being read, each inside the one before.
    pub file_stack: Vec<PathBuf>,
}

impl Reader {
    /// Reads a module's file. `label`, such as `y2020/day7.rs/day7`, is its path and its name,
    /// either of which may tell its day.
    pub fn file(&mut self, place: Place, label: &str, year: u16) -> Option<Outline> {
        let file = place.file.canonicalize().unwrap_or_default();
        if self.file_stack.contains(&file) {
            return None;
        }
        let mut module = Module::read(place).map_err(|fault| self.faults.push(fault)).ok()?;
        let text = std::mem::take(&mut module.text);
        self.file_stack.push(file);
        let mut outline = self.outline(module, &text, 0..text.len(), year);
        self.file_stack.pop();
        if let Some(id) = puzzle_in(label, year).filter(|_| self.finds_days_by_path) {
            named::mark(&mut outline, id, &self.solved);
        }
        self.solved.extend(&outline.marks);
        Some(outline)
    }

    /// Reads a module that takes up these `bytes` of its file's `text`.
    fn outline(&mut self, module: Module, text: &str, bytes: Range<usize>, year: u16) -> Outline {
        let Module { place, items, .. } = module;
        let (mut pieces, mut start) = (Vec::new(), bytes.start);
        for item in items {
            let last = item.tokens.last().map_or(start..start, |last| last.span().byte_range());
            let mut piece = Piece::new(item, text.get(start..last.end).unwrap_or_default(), year);
            let mut inner = None;
            if let Some((_, inside)) = piece.item.module(&place) {
                let label =
                    format!("{}/{}", relative_path(&place.modules, &inside.file), piece.name);
                let year = year_in(&label).unwrap_or(year);
                let is_inline = piece.code.ends_with('}');
                if is_inline {
                    // The piece keeps `mod name {`, and the rest is the inner module's.
                    piece.code.truncate(last.start + 1 - start);
                    let module = Module::open(inside, &piece.item).unwrap_or_default();
                    inner = Some(self.outline(module, text, last.start + 1..last.end, year));
                } else if inside.file.is_file() || !piece.has("cfg") {
                    inner = self.file(inside, &label, year);
                }
            }
            pieces.push(piece.with(inner));
            start = last.end;
        }
        let tail = text.get(start..bytes.end).unwrap_or_default().to_owned();
        let marks = pieces.iter().flat_map(|piece| piece.marks.clone()).collect();
        let is_file = bytes.start == 0;
        let origin = place.file.clone();
        let mut outline =
            Outline { place, origin, is_file, pieces, tail, marks, ..Outline::default() };

        let is_root = is_file && self.file_stack.len() == 1;
        let has_list = outline.pieces.iter().flat_map(|piece| &piece.inner).any(|sub| sub.is_list);
        let has_several_days = outline.days().len() > 1;
        outline.is_list = if outline.is_annotated() {
            is_root && has_several_days
        } else {
            is_root || has_several_days || has_list
        };
        if self.takes_strays && (is_root || !outline.is_annotated()) {
            self.add_strays(&mut outline, year);
        }
        outline
    }

    /// Adds the files and folders that could be its modules, if it is a list or they make it one.
    fn add_strays(&mut self, outline: &mut Outline, year: u16) {
        let (names, mut strays) = (names_in(&outline.place.modules), Vec::new());
        let paths = names.iter().filter_map(|name| name.strip_suffix(".rs"));
        let visible = paths.filter(|path| !path.starts_with('.'));
        let mut stems: BTreeSet<_> = visible.filter_map(|path| path.split('/').next()).collect();
        stems.retain(|stem| !NOT_MODULES.contains(stem) && !outline.declares(stem));
        for stem in stems {
            let stray = self.stray(stem, &outline.place, year_in(stem).unwrap_or(year));
            // One that adds nothing to its day is a backup, or a first try.
            if stray.marks.is_empty() || !stray.marks.is_subset(&outline.marks) {
                outline.is_list |= !stray.marks.is_empty();
                outline.marks.extend(&stray.marks);
                strays.push(stray);
            }
        }
        if outline.is_list {
            outline.pieces.extend(strays);
        }
    }

    /// The module for the file or folder `stem`, under a name that Rust allows: `07` gets `d07`.
    fn stray(&mut self, stem: &str, parent: &Place, year: u16) -> Piece {
        let mut name = stem.replace(|letter: char| !letter.is_alphanumeric(), "_");
        if name.starts_with(char::is_numeric) {
            name.insert(0, if year_in(stem).is_some() { 'y' } else { 'd' });
        }
        let place = parent.module(stem, &[], false);
        if place.file.is_file() {
            return Piece::stray(name, self.file(place, stem, year));
        }
        let mut folder = Outline { place, is_list: true, ..Outline::default() };
        self.add_strays(&mut folder, year);
        Piece::stray(name, Some(folder))
    }
}

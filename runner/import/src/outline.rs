//! An old crate as a tree of pieces, each with what it declares, mentions and solves.

use crate::mentions::Mentions;
use crate::named::Solver;
use cases::{Id, Part};
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::Ident;
use source::tokens::{arguments, name_of};
use source::{Item, Place};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// The words that start an item which isn't a macro's call.
const KEYWORDS: &str =
    "const crate enum fn impl macro_rules mod static struct trait type union use";

/// What some code is for: each day that it belongs to, with `None`, and each part that it solves.
pub type Marks = BTreeSet<(Id, Option<Part>)>;

/// One module.
#[derive(Default)]
pub struct Outline {
    pub place: Place,
    /// The file that it was read from.
    pub origin: PathBuf,
    /// Whether it has a file of its own, unlike an inline module or a bare folder.
    pub is_file: bool,
    pub pieces: Vec<Piece>,
    /// The text after the last piece.
    pub tail: String,
    /// Whether it keeps days apart, as a year's module does. A day takes only what it needs of
    /// such a list, and any other module whole or not at all.
    pub is_list: bool,
    pub marks: Marks,
    /// Those that were found by their names.
    pub solvers: Vec<Solver>,
}

/// One item of a module.
#[derive(Default)]
pub struct Piece {
    pub item: Item,
    /// As it is written, with the comments before it. An inline module's ends with its `{`.
    pub code: String,
    /// One of [`KEYWORDS`], or `!` for a macro's call.
    pub keyword: String,
    /// The word after that, or the macro's name.
    pub name: String,
    /// These two cover its module too.
    pub mentions: Mentions,
    pub marks: Marks,
    /// The module that it declares.
    pub inner: Option<Outline>,
}

impl Outline {
    /// Its pieces, at any depth.
    pub fn all(&self) -> Vec<&Piece> {
        let mut all = Vec::new();
        for piece in &self.pieces {
            all.push(piece);
            all.extend(piece.inner.iter().flat_map(Self::all));
        }
        all
    }

    pub fn days(&self) -> BTreeSet<Id> {
        self.marks.iter().map(|&(id, _)| id).collect()
    }

    pub fn declares(&self, name: &str) -> bool {
        let is_new = |piece: &Piece| !["use", "impl", "crate", "!"].contains(&&*piece.keyword);
        self.pieces.iter().any(|piece| piece.name == name && is_new(piece))
    }

    /// Whether it may use anything of a module further up without a path.
    pub fn sees_above(&self) -> bool {
        let sees_root = |piece: &&Piece| {
            piece.code.ends_with("use crate::*;") || piece.code.ends_with("super::super::*;")
        };
        // Further in, as in its tests, this glob leads no further than to the module itself.
        self.pieces.iter().any(|piece| piece.code.ends_with("use super::*;"))
            || self.all().iter().any(sees_root)
    }

    /// Whether it names anything further up by a path, such as `crate::helper`.
    pub fn reaches_above(&self) -> bool {
        let mut own = self.pieces.iter().filter(|piece| piece.inner.is_none());
        own.any(|piece| piece.mentions.paths.contains("super"))
            || self.pieces.iter().any(|piece| piece.mentions.paths.contains("crate"))
    }

    /// Whether a function written directly in it has an `#[aoc]` or an `#[aoc_generator]`.
    pub fn is_annotated(&self) -> bool {
        self.pieces.iter().any(|piece| piece.inner.is_none() && !piece.marks.is_empty())
    }

    /// Whether any module inside it has a file of its own.
    pub fn has_files(&self) -> bool {
        self.all().iter().flat_map(|piece| &piece.inner).any(|inner| inner.is_file)
    }
}

impl Piece {
    /// `year` is the one that its attributes are taken to mean.
    pub fn new(item: Item, code: &str, year: u16) -> Self {
        let mut piece = Self { item, code: code.to_owned(), ..Self::default() };
        let head = piece.head();
        let mut words: Vec<_> = head.iter().map(String::as_str).collect();
        words.retain(|word| !["pub", "unsafe", "extern", "mut"].contains(word));
        let (keyword, name) = match words[..] {
            ["const" | "async", "fn", name, ..] => ("fn", name),
            [first, name, ..] if KEYWORDS.split(' ').any(|word| word == first) => (first, name),
            _ => ("!", words.pop().unwrap_or_default()),
        };
        (piece.keyword, piece.name) = (keyword.to_owned(), name.to_owned());
        for attribute in &piece.item.attributes {
            if let Some((id, part)) = mark(attribute, year) {
                piece.marks.extend([(id, None), (id, part)]);
            }
            piece.mentions.read(&Vec::from_iter(attribute.clone()));
        }
        if keyword != "mod" {
            piece.mentions.read(&piece.item.tokens);
        }
        piece
    }

    /// The `mod` line that the old code lacks for a module.
    pub fn stray(name: String, inner: Option<Outline>) -> Self {
        let code = format!("\npub mod {name};");
        Self { code, keyword: "mod".into(), name, ..Self::default() }.with(inner)
    }

    /// Gives it the module that it declares. Of that one's paths, it takes those that lead out.
    pub fn with(mut self, module: Option<Outline>) -> Self {
        let Some(module) = module else { return self };
        for piece in &module.pieces {
            let mut mentions = piece.mentions.clone();
            if piece.inner.is_some() {
                // `super::part1` in a module of tests leads no further than this one.
                mentions.paths.retain(|name| !module.declares(name));
            }
            self.mentions.add(&mentions);
        }
        Self { marks: module.marks.clone(), inner: Some(module), ..self }
    }

    /// Its words that stand outside any brackets.
    pub fn head(&self) -> Vec<String> {
        let words = self.item.tokens.iter().filter(|token| matches!(token, Ident(_)));
        words.map(ToString::to_string).collect()
    }

    pub fn is_public(&self) -> bool {
        self.head().first().is_some_and(|word| word == "pub")
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.item.attributes.iter().any(|tokens| name_of(tokens) == attribute)
    }
}

/// What an `#[aoc]` or an `#[aoc_generator]` says. One in a template for new days names no puzzle.
pub fn mark(attribute: &TokenStream, year: u16) -> Option<(Id, Option<Part>)> {
    let words = arguments(attribute);
    let day: u8 = words.first()?.strip_prefix("day")?.parse().ok()?;
    let id = Id::all_of(year).find(|id| id.day == day)?;
    match name_of(attribute).as_str() {
        "aoc" => Some((id, words.get(1)?.trim_start_matches("part").parse().ok())),
        "aoc_generator" => Some((id, None)),
        _ => None,
    }
}

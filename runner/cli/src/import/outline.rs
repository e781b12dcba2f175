//! A crate's source as a tree of items, each with what it declares, mentions and solves.

use crate::import::items;
use crate::import::mentions::Mentions;
use crate::import::paths::year_in;
use ::source::Place;
use ::source::tokens::{is, name_of, words};
use cases::id::Id;
use proc_macro2::TokenTree::{self, Group, Ident};
use proc_macro2::{Span, TokenStream};
use std::collections::BTreeSet;
use std::fs;

/// Deeper than any real project, and the end of a module that includes itself.
pub const DEEPEST: usize = 12;

/// A file, or the braces of a `mod`.
pub struct Module {
    pub place: Place,
    /// The whole file, unless the module is inline.
    pub text: Option<String>,
    /// Its braces and all between them, if it is.
    pub body: String,
    /// Why its file can't be read.
    pub fault: Option<String>,
    /// The year that its name or path gives, or else that of the module around it.
    pub year: Option<u16>,
    pub depth: usize,
    /// Its `#![…]`.
    pub attributes: Vec<Attribute>,
    pub items: Vec<Item>,
}

pub struct Attribute {
    pub tokens: TokenStream,
    pub code: String,
}

pub struct Item {
    pub kind: Kind,
    pub attributes: Vec<Attribute>,
    /// What follows the attributes; for a module, up to its name.
    pub code: String,
    /// The names by which other code can reach it.
    pub names: Vec<String>,
    /// Without those of the items inside a module.
    pub mentions: Mentions,
    pub marks: Vec<Mark>,
    /// Whether it is a module that the project doesn't declare, but has the file of.
    pub is_stray: bool,
}

pub enum Kind {
    Module(Box<Module>),
    Use,
    /// A `use` with a `*`.
    Glob,
    ExternCrate,
    /// `aoc_lib!`, `aoc_main!` or `fn main`.
    Entry,
    Other,
}

/// An `#[aoc]` or an `#[aoc_generator]`.
#[derive(PartialEq)]
pub struct Mark {
    pub year: Option<u16>,
    /// Such as `day2`, `part1`, `plain`.
    pub words: Vec<String>,
    pub is_solver: bool,
}

impl Module {
    /// Reads a file, and those of the modules that it declares.
    pub fn read(place: Place, year: Option<u16>, depth: usize) -> Self {
        let mut module = Self::empty(place, year, depth);
        let text = fs::read_to_string(&module.place.file).map_err(|error| error.to_string());
        let tokens = text.clone().and_then(|text| {
            let fault = |span: Span| format!("line {} is not valid Rust", span.start().line);
            text.parse::<TokenStream>().map_err(|error| fault(error.span()))
        });
        let text = text.unwrap_or_default();
        match tokens {
            Ok(_) if depth > DEEPEST => module.fault = Some("it includes itself".into()),
            Ok(tokens) => module.fill(tokens, &text),
            Err(fault) => module.fault = Some(fault),
        }
        Self { text: Some(text), ..module }
    }

    fn empty(place: Place, year: Option<u16>, depth: usize) -> Self {
        let (text, body, fault, attributes, items) = Default::default();
        Self { place, text, body, fault, year, depth, attributes, items }
    }

    /// Adds the items of `tokens`, which are parsed from `text`.
    pub fn fill(&mut self, tokens: TokenStream, text: &str) {
        let tokens = Vec::from_iter(tokens);
        let mut rest = tokens.as_slice();
        while let [hash, bang, Group(attribute), after @ ..] = rest
            && is(hash, '#')
            && is(bang, '!')
        {
            self.attributes
                .push(Attribute { tokens: attribute.stream(), code: code(&rest[..3], text) });
            rest = after;
        }
        while !rest.is_empty() {
            let (item, after) = rest.split_at(items::length(rest));
            self.items.push(self.item(item, text));
            rest = after;
        }
    }

    fn item(&self, whole: &[TokenTree], text: &str) -> Item {
        let (mut attributes, mut tokens) = (Vec::new(), whole);
        while let [hash, Group(attribute), rest @ ..] = tokens
            && is(hash, '#')
        {
            attributes
                .push(Attribute { tokens: attribute.stream(), code: code(&tokens[..2], text) });
            tokens = rest;
        }
        let (mut kind, names) = items::declared(tokens);
        let mut mentions = Mentions::default();
        if let [.., Ident(word), Ident(name), body] = tokens
            && word == "mod"
        {
            kind = Kind::Module(self.module(&name.to_string(), &attributes, body, text).into());
            tokens = &tokens[..tokens.len() - 1];
        } else {
            mentions.read(whole);
        }
        let marks = attributes.iter().filter_map(|it| it.mark(self.year)).collect();
        Item { kind, attributes, code: code(tokens, text), names, mentions, marks, is_stray: false }
    }

    fn module(&self, name: &str, attributes: &[Attribute], body: &TokenTree, text: &str) -> Self {
        let tokens: Vec<_> = attributes.iter().map(|it| it.tokens.clone()).collect();
        let place = self.place.module(name, &tokens, matches!(body, Group(_)));
        let path = attributes.iter().find(|it| it.name() == "path");
        let year = year_in(name).or_else(|| year_in(&path?.code)).or(self.year);
        let Group(inline) = body else { return Self::read(place, year, self.depth + 1) };
        let mut module = Self::empty(place, year, self.depth);
        module.fill(inline.stream(), text);
        Self { body: code(std::slice::from_ref(body), text), ..module }
    }

    /// Its items, at any depth.
    pub fn all(&self) -> Vec<&Item> {
        self.items.iter().flat_map(Item::all).collect()
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.all().into_iter().flat_map(|item| &item.marks)
    }

    /// The days that it has a solver for.
    pub fn days(&self) -> BTreeSet<Id> {
        self.marks().filter(|mark| mark.is_solver).filter_map(Mark::id).collect()
    }
}

impl Item {
    pub fn module(&self) -> Option<&Module> {
        if let Kind::Module(module) = &self.kind { Some(module) } else { None }
    }

    /// Its module, if that only lists days, as a year's does. Each day gets its own short copy.
    pub fn index(&self) -> Option<&Module> {
        self.module().filter(|module| {
            let has_stray = module.all().iter().any(|item| item.is_stray);
            module.items.iter().all(|item| item.marks.is_empty())
                && (has_stray || module.days().len() > 1)
        })
    }

    /// Itself, and the items inside it.
    pub fn all(&self) -> Vec<&Self> {
        [vec![self], self.module().map(Module::all).unwrap_or_default()].concat()
    }

    /// The days that it has a solver or a generator for.
    pub fn days(&self) -> BTreeSet<Id> {
        self.all().into_iter().flat_map(|item| &item.marks).filter_map(Mark::id).collect()
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.attributes.iter().any(|it| it.name() == attribute)
    }
}

impl Attribute {
    pub fn name(&self) -> String {
        name_of(&self.tokens)
    }

    pub fn mark(&self, year: Option<u16>) -> Option<Mark> {
        let (name, words) = (self.name(), words(self.tokens.clone().into_iter().last()?.into()));
        let is_solver = name == "aoc";
        // Other frameworks have an `#[aoc]` of another form.
        let is_mark = (is_solver || name == "aoc_generator") && words.first()?.starts_with("day");
        is_mark.then_some(Mark { year, words, is_solver })
    }
}

impl Mark {
    /// Its puzzle, if there is such a one. A template for new days has none.
    pub fn id(&self) -> Option<Id> {
        let day = self.words.first()?.strip_prefix("day")?.parse::<u8>().ok()?;
        Id::all_of(self.year?).find(|id| id.day == day)
    }
}

/// `tokens` as they are written in `text`.
fn code(tokens: &[TokenTree], text: &str) -> String {
    let range = |token: Option<&TokenTree>| token.map_or(0..0, |it| it.span().byte_range());
    text.get(range(tokens.first()).start..range(tokens.last()).end).unwrap_or_default().to_owned()
}

//! Reads a module as a list of items, and opens the modules that it declares.
//!
//! It works on tokens, not on a syntax tree, so code of any edition reads alike.

use crate::Place;
use crate::tokens::{ends_item, is};
use proc_macro2::TokenStream;
use proc_macro2::TokenTree::{self, Group, Ident};
use std::fs;

const MOST_MEBIBYTES: u64 = 16;
/// The functions that walk tokens call themselves, and mustn't run out of stack.
const MOST_DEPTH: usize = 200;

/// A file, or the braces of a `mod`.
#[derive(Default)]
pub struct Module {
    /// Where it stands.
    pub place: Place,
    /// Its whole file. An inline module's is empty.
    pub text: String,
    /// What it holds, in the order written.
    pub items: Vec<Item>,
}

/// A function, a `use`, a macro's call or the like. A module's own `#![…]` counts as one too.
#[derive(Default)]
pub struct Item {
    /// What stands in the brackets of each `#[…]` before it.
    pub attributes: Vec<TokenStream>,
    /// The rest of it.
    pub tokens: Vec<TokenTree>,
}

impl Module {
    /// Reads the file at `place`.
    pub fn read(place: Place) -> Result<Self, String> {
        let name = place.file.display();
        if place.file.metadata().is_ok_and(|file| file.len() > MOST_MEBIBYTES << 20) {
            return Err(format!("{name} is over the limit of {MOST_MEBIBYTES} MiB; split it"));
        }
        let text = fs::read_to_string(&place.file);
        let text = text.map_err(|error| format!("can't read {name}: {error}"))?;
        let tokens: TokenStream = text.parse().map_err(|error| format!("{name}: {error}"))?;
        if is_deeper_than(MOST_DEPTH, tokens.clone()) {
            return Err(format!(
                "{name} is over the limit of {MOST_DEPTH} nested brackets; flatten it"
            ));
        }
        Ok(Self { place, text, items: items(tokens) })
    }

    /// Reads the module that `item` declares, which is at `place`.
    pub fn open(place: Place, item: &Item) -> Result<Self, String> {
        match item.tokens.last() {
            Some(Group(body)) => {
                Ok(Self { place, text: String::new(), items: items(body.stream()) })
            }
            _ => Self::read(place),
        }
    }
}

impl Item {
    /// If it declares a module, the place of that. `parent` is where the item stands.
    pub fn module(&self, parent: &Place) -> Option<Place> {
        match self.tokens.as_slice() {
            [.., Ident(word), Ident(name), body] if word == "mod" => {
                Some(parent.module(&name.to_string(), &self.attributes, matches!(body, Group(_))))
            }
            _ => None,
        }
    }

    /// If it is a `#![…]`, what stands in the brackets.
    pub fn inner_attribute(&self) -> Option<TokenStream> {
        match self.tokens.as_slice() {
            [hash, _, Group(attribute)] if is(hash, '#') => Some(attribute.stream()),
            _ => None,
        }
    }
}

fn is_deeper_than(depth: usize, tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        Group(group) => depth == 0 || is_deeper_than(depth - 1, group.stream()),
        _ => false,
    })
}

fn items(tokens: TokenStream) -> Vec<Item> {
    let tokens = Vec::from_iter(tokens);
    let mut rest = tokens.as_slice();
    let mut items = Vec::new();
    while !rest.is_empty() {
        let mut attributes = Vec::new();
        while let [hash, Group(attribute), after @ ..] = rest
            && is(hash, '#')
        {
            attributes.push(attribute.stream());
            rest = after;
        }
        let (item, after) = rest.split_at(length(rest));
        items.push(Item { attributes, tokens: item.to_vec() });
        rest = after;
    }
    items
}

/// How many of `tokens` the first item takes.
fn length(tokens: &[TokenTree]) -> usize {
    if matches!(tokens, [hash, _, Group(_), ..] if is(hash, '#')) {
        return 3;
    }
    for (index, pair) in tokens.windows(2).enumerate() {
        // Braces don't end `use a::{b};`, nor `const A: u8 = if B { 1 } else { 2 };`.
        let starts_another = match &pair[1] {
            Ident(word) => word != "else" && word != "as",
            next => is(next, '#') || is(next, ':'),
        };
        if is(&pair[0], ';') || ends_item(&pair[0]) && starts_another {
            return index + 1;
        }
    }
    tokens.len()
}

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
            let limit = format!("{MOST_DEPTH} nested brackets");
            return Err(format!("{name} is over the limit of {limit}; flatten it"));
        }
        Ok(Self { place, text, items: items(tokens) })
    }

    /// Reads the module that `item` declares, which is at `place`.
    pub fn open(place: Place, item: &Item) -> Result<Self, String> {
        let Some(Group(body)) = item.tokens.last() else { return Self::read(place) };
        Ok(Self { place, text: String::new(), items: items(body.stream()) })
    }
}

/// The head of a function.
pub struct Signature {
    /// Its name.
    pub name: String,
    /// Whether it is `pub`, and not only within its crate.
    pub is_public: bool,
    /// The name and the type of its parameter, if it has exactly one. Types have no spaces or
    /// lifetimes, except `'static`, as in `&staticstr`.
    pub parameter: Option<(String, String)>,
    /// The type of its result, or nothing.
    pub returns: String,
}

impl Item {
    /// Whether it is `pub`, and not only within its crate.
    pub fn is_public(&self) -> bool {
        matches!(&self.tokens[..], [Ident(word), Ident(_), ..] if word == "pub")
    }

    /// If it is a function, its head.
    pub fn signature(&self) -> Option<Signature> {
        let (_body, head) = self.tokens.split_last()?;
        let start = head.iter().position(|token| matches!(token, Ident(word) if word == "fn"))?;
        let Ident(name) = head.get(start + 1)? else { return None };
        let rest = head[start..].iter().skip_while(|token| !matches!(token, Group(_)));
        let text = rest.cloned().collect::<TokenStream>().to_string().replace("'static", "static");
        // This leaves a text such as `(input:&str)->u32`.
        let text: String =
            text.replace('\'', " '").split_whitespace().map(without_lifetime).collect();
        let (parameters, returns) =
            text.split_once(")->").unwrap_or((text.trim_end_matches(')'), ""));
        let parameter = parameters[1..].trim_end_matches(',').split_once(':');
        let parameter = parameter.filter(|(_, rest)| !rest.replace("::", "").contains(':'));
        let parameter = parameter.map(|(name, takes)| (name.to_owned(), takes.to_owned()));
        let (name, is_public) = (name.to_string(), self.is_public());
        Some(Signature { name, is_public, parameter, returns: returns.to_owned() })
    }

    /// If it declares a module, its name and its place. `parent` is where the item stands.
    pub fn module(&self, parent: &Place) -> Option<(String, Place)> {
        let [.., Ident(word), Ident(name), body] = &self.tokens[..] else { return None };
        let (name, is_inline) = (name.to_string(), matches!(body, Group(_)));
        (word == "mod").then(|| (name.clone(), parent.module(&name, &self.attributes, is_inline)))
    }

    /// If it is a `#![…]`, what stands in the brackets.
    pub fn inner_attribute(&self) -> Option<TokenStream> {
        let [hash, _, Group(attribute)] = &self.tokens[..] else { return None };
        is(hash, '#').then(|| attribute.stream())
    }
}

fn without_lifetime(word: &str) -> &str {
    word.strip_prefix('\'')
        .map_or(word, |rest| rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_'))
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

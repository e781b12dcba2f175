//! Chooses what one day needs of a crate that held many: its own pieces, and all that they lead to
//! by name.

use crate::outline::{Outline, Piece};
use cases::Id;
use proc_macro2::TokenStream;
use source::tokens::{name_of, words};
use std::collections::BTreeSet;
use std::ptr;

/// What a day takes from a crate's lists. By default there are none, and so it takes everything.
#[derive(Default)]
pub struct Needs<'a> {
    lists: Vec<&'a Outline>,
    pieces: Vec<&'a Piece>,
    /// What those pieces may refer to.
    names: BTreeSet<&'a String>,
}

impl<'a> Needs<'a> {
    pub fn of(id: Id, root: &'a Outline) -> Self {
        let mut needs = Self::default();
        if root.is_list {
            needs.lists.push(root);
        }
        while let Some(piece) = needs.next(id) {
            needs.pieces.push(piece);
            match &piece.inner {
                Some(inner) if inner.is_list => needs.lists.push(inner),
                Some(inner) => {
                    let words = piece.mentions.words.iter().filter(|word| !inner.declares(word));
                    needs.names.extend(&piece.mentions.paths);
                    needs.names.extend(inner.sees_above().then_some(words).into_iter().flatten());
                }
                None => needs.names.extend(&piece.mentions.words),
            }
        }
        needs
    }

    /// Whether the day takes only those pieces of `module` that it [has](Self::has).
    pub fn splits(&self, module: &Outline) -> bool {
        self.lists.iter().any(|list| ptr::eq(*list, module))
    }

    pub fn has(&self, piece: &Piece) -> bool {
        self.pieces.iter().any(|taken| ptr::eq(*taken, piece))
    }

    fn next(&self, id: Id) -> Option<&'a Piece> {
        self.lists.iter().find_map(|list| {
            list.pieces.iter().find(|piece| !self.has(piece) && self.wants(piece, list, id))
        })
    }

    fn wants(&self, piece: &Piece, list: &Outline, id: Id) -> bool {
        if let Some(attribute) = piece.item.inner_attribute() {
            return name_of(&attribute) != "doc";
        }
        let days: BTreeSet<_> = siblings(piece, list).flat_map(Outline::days).collect();
        // A day that has the name of a function which calls every day means something else by it.
        let is_old_runner = piece.keyword == "fn" && days.len() > 1;
        let is_named = offers(piece, list).iter().any(|name| self.names.contains(name));
        if is_named && !is_old_runner || piece.marks.contains(&(id, None)) {
            return true;
        }
        match piece.keyword.as_str() {
            "crate" => piece.has("macro_use") || piece.name.starts_with("aoc_runner"),
            // Neither a glob nor a trait is named by the code that uses it.
            "use" if !days.is_empty() => false,
            "use" => self.sees_imports(list) || piece.code.ends_with("*;") && self.reaches_above(),
            // Tests of this day alone.
            "mod" => piece.mentions.any_of(&["test"]) && piece.has("cfg") && days == [id].into(),
            _ => false,
        }
    }

    /// Whether a module that the day takes whole has a path that may lead through a glob further up.
    fn reaches_above(&self) -> bool {
        let mut modules = self.pieces.iter().flat_map(|piece| &piece.inner);
        modules.any(|module| !module.is_list && module.reaches_above())
    }

    /// Whether any code that the day takes can see the `use` lines of `list`.
    fn sees_imports(&self, list: &Outline) -> bool {
        list.pieces.iter().filter(|piece| self.has(piece)).any(|piece| match &piece.inner {
            Some(inner) => inner.sees_above(),
            None => !["use", "crate"].contains(&&*piece.keyword) && !piece.name.is_empty(),
        })
    }
}

/// The modules of `list` that `piece` names in a path.
fn siblings<'a>(piece: &'a Piece, list: &'a Outline) -> impl Iterator<Item = &'a Outline> {
    let named = list.pieces.iter().filter(|other| piece.mentions.paths.contains(&other.name));
    named.flat_map(|other| &other.inner)
}

/// The names by which code may lead to `piece`.
fn offers(piece: &Piece, list: &Outline) -> Vec<String> {
    let tokens: TokenStream = piece.item.tokens.iter().cloned().collect();
    let mut names = Vec::new();
    match piece.keyword.as_str() {
        "use" if piece.code.ends_with("*;") => {
            let pieces = siblings(piece, list).flat_map(|module| &module.pieces);
            names.extend(pieces.filter(|inner| inner.is_public()).map(|inner| inner.name.clone()));
        }
        "use" | "crate" => {
            for path in tokens.to_string().replace(['{', '}', ';'], " ").split(',') {
                names.extend(path.split_whitespace().last().map(str::to_owned));
            }
        }
        // For a call such as `lazy_static!`, or an `impl`, that is the constants and types in it.
        "!" | "impl" => {
            names = if piece.keyword == "!" { words(tokens) } else { piece.head() };
            names.retain(|word| word.len() > 1 && word.starts_with(char::is_uppercase));
        }
        _ => names.push(piece.name.clone()),
    }
    // Code uses a module's macros, and what it adds to other modules' types, without naming it.
    if let Some(module) = piece.inner.as_ref().filter(|module| module.marks.is_empty()) {
        for inner in module.all() {
            if inner.keyword == "macro_rules" || inner.keyword == "impl" {
                let is_foreign = |name: &String| inner.keyword != "impl" || !module.declares(name);
                names.extend(offers(inner, module).pop().filter(is_foreign));
            }
        }
    }
    names
}

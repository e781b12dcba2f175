//! What a piece of code may refer to. Names aren't resolved, so this errs towards too much.

use proc_macro2::TokenTree::{self, Group, Ident};
use source::tokens::{is, string, words};
use std::collections::BTreeSet;

/// The names and strings in some code.
#[derive(Clone, Default)]
pub struct Mentions {
    /// Every identifier.
    pub words: BTreeSet<String>,
    /// Those that may lead out of a module: to a crate, a macro or an item further up.
    pub paths: BTreeSet<String>,
    /// The strings that may name a file.
    pub strings: BTreeSet<String>,
}

impl Mentions {
    pub fn read(&mut self, tokens: &[TokenTree]) {
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match token {
                Ident(word) if word == "use" || word == "extern" => {
                    let path = after.iter().take_while(|token| !is(token, ';'));
                    let path = words(path.cloned().collect());
                    if path.first().is_some_and(|first| first != "std") {
                        self.paths.extend(path);
                    }
                }
                Ident(word) => {
                    if leads_out(before, after) {
                        self.paths.insert(word.to_string());
                    }
                    self.words.insert(word.to_string());
                }
                Group(group) => self.read(&Vec::from_iter(group.stream())),
                _ => self.strings.extend(string(token).filter(|text| !text.contains('\n'))),
            }
        }
    }

    pub fn any_of(&self, words: &[&str]) -> bool {
        words.iter().any(|&word| self.words.contains(word))
    }

    pub fn add(&mut self, other: &Self) {
        self.words.extend(other.words.iter().cloned());
        self.paths.extend(other.paths.iter().cloned());
        self.strings.extend(other.strings.iter().cloned());
    }
}

/// Whether the word between these tokens is `x` in `x::y`, `x!(…)`, `crate::x` or `super::x`.
fn leads_out(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let starts_path = matches!(after, [one, two, ..] if is(one, ':') && is(two, ':'));
    match before {
        [.., Ident(owner), one, two] if is(one, ':') && is(two, ':') => {
            owner == "crate" || owner == "super" || starts_path && owner != "std"
        }
        // Edition 2015 writes `::x` for `crate::x`.
        [.., one, two] if is(one, ':') && is(two, ':') => true,
        _ => starts_path || matches!(after, [bang, Group(_), ..] if is(bang, '!')),
    }
}

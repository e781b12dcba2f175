//! What a piece of code may refer to. Names aren't resolved, so this errs towards too much.

use ::source::tokens::{is, name_of, string, words};
use proc_macro2::TokenTree::{self, Group, Ident};
use std::collections::BTreeSet;

/// The macros and derives that need no crate, and the keywords that can stand before a `!`.
const BUILT_IN: &str = "assert assert_eq assert_ne cfg concat dbg debug_assert debug_assert_eq \
    debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str \
    line matches panic print println stringify thread_local todo try unimplemented unreachable vec \
    write writeln Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd if return while";

/// The names and strings in some code.
#[derive(Clone, Default)]
pub struct Mentions {
    /// Every identifier.
    pub words: BTreeSet<String>,
    /// Those that may name a module, a crate, or an item of a module further up.
    pub paths: BTreeSet<String>,
    /// The macros that it calls or derives.
    pub macros: BTreeSet<String>,
    /// The macros that it defines.
    pub own_macros: BTreeSet<String>,
    /// The strings that may name a file.
    pub strings: BTreeSet<String>,
}

impl Mentions {
    pub fn read(&mut self, mut tokens: &[TokenTree]) {
        let mut is_in_std = false;
        while let [token, rest @ ..] = tokens {
            match (token, rest) {
                (hash, [Group(attribute), ..]) if is(hash, '#') => {
                    match name_of(&attribute.stream()).as_str() {
                        "derive" => self.macros.extend(words(attribute.stream()).split_off(1)),
                        "doc" | "path" => {
                            tokens = &rest[1..];
                            continue;
                        }
                        _ => {}
                    }
                }
                (Ident(word), _) if word == "use" || word == "extern" => {
                    let path = words(rest.iter().take_while(|it| !is(it, ';')).cloned().collect());
                    if path.first().is_some_and(|first| first != "std" && first != "core") {
                        self.paths.extend(path);
                    }
                }
                (Ident(word), [_, Ident(name), ..]) if word == "macro_rules" => {
                    self.own_macros.insert(name.to_string());
                }
                (Ident(word), [bang, Group(_), ..]) if is(bang, '!') => {
                    self.macros.insert(word.to_string());
                }
                (Ident(word), [one, two, next, ..]) if is(one, ':') && is(two, ':') => {
                    let is_upwards = word == "crate" || word == "super";
                    self.paths.extend(is_upwards.then(|| next.to_string()));
                    // `std::num` says nothing of the crate `num`.
                    is_in_std |= word == "std";
                    self.paths.extend((!is_in_std).then(|| word.to_string()));
                }
                _ => is_in_std &= is(token, ':'),
            }
            match token {
                Ident(word) => self.words.extend([word.to_string()]),
                Group(group) => self.read(&Vec::from_iter(group.stream())),
                _ => self.strings.extend(string(token).filter(|it| !it.contains('\n'))),
            }
            tokens = rest;
        }
    }

    pub fn add(&mut self, other: &Self) {
        let other = other.clone();
        self.words.extend(other.words);
        self.paths.extend(other.paths);
        self.macros.extend(other.macros);
        self.own_macros.extend(other.own_macros);
        self.strings.extend(other.strings);
    }

    /// The macros that can only have come with some `#[macro_use] extern crate`.
    pub fn foreign_macros(&self) -> impl Iterator<Item = &String> {
        self.macros.difference(&self.own_macros).filter(|&name| {
            !self.paths.contains(name) && !BUILT_IN.split(' ').any(|built_in| built_in == name)
        })
    }
}

//! Tells items apart by their first words, with no syntax tree, so that every edition reads alike.

use crate::import::outline::Kind;
use ::source::tokens::{ends_item, is, words};
use proc_macro2::TokenTree::{self, Group, Ident};

const KEYWORDS: &str =
    "fn mod use crate struct enum union trait type static const impl macro_rules";

/// How many of `tokens` the first item takes.
pub fn length(tokens: &[TokenTree]) -> usize {
    let has_semicolon = matches!(keyword(tokens).as_str(), "use" | "static" | "const");
    let is_last = |it: &TokenTree| if has_semicolon { is(it, ';') } else { ends_item(it) };
    tokens.iter().position(is_last).map_or(tokens.len(), |last| last + 1)
}

/// The kind of the item that `tokens` are, a module aside, and its names.
pub fn declared(tokens: &[TokenTree]) -> (Kind, Vec<String>) {
    let (keyword, all) = (keyword(tokens), words(tokens.iter().cloned().collect()));
    let head = head(tokens);
    let after = head.iter().skip_while(|word| **word != keyword).skip(1);
    let name = after.clone().filter(|word| *word != "mut").take(1).cloned().collect::<Vec<_>>();
    let types = |words: &[String]| {
        let is_type = |word: &&String| word.len() > 1 && word.starts_with(char::is_uppercase);
        words.iter().filter(is_type).cloned().collect()
    };
    match keyword.as_str() {
        "use" => {
            let is_glob = tokens.iter().any(|token| token.to_string().contains('*'));
            let has_list = tokens.iter().any(|token| matches!(token, Group(_)) && ends_item(token));
            let skipped = if has_list { head.len() - 1 } else { all.len() - 1 };
            let names = all[skipped..]
                .iter()
                .filter(|it| !["use", "crate", "self", "super"].contains(&it.as_str()));
            (if is_glob { Kind::Glob } else { Kind::Use }, names.cloned().collect())
        }
        "crate" => (Kind::ExternCrate, after.cloned().collect()),
        "fn" if name == ["main"] => (Kind::Entry, Vec::new()),
        "" if head.iter().any(|it| it == "aoc_lib" || it == "aoc_main") => {
            (Kind::Entry, Vec::new())
        }
        "impl" => (Kind::Other, types(&head)),
        // A macro's call, such as `lazy_static!`.
        "" => (Kind::Other, types(&all)),
        _ => (Kind::Other, name),
    }
}

/// The word that tells what the first item of `tokens` is.
fn keyword(tokens: &[TokenTree]) -> String {
    let head = head(tokens);
    let mut keywords = head.iter().filter(|word| KEYWORDS.split(' ').any(|it| it == *word));
    match (keywords.next(), keywords.next()) {
        (Some(first), Some(second)) if first == "const" && second == "fn" => second.clone(),
        (first, _) => first.cloned().unwrap_or_default(),
    }
}

/// The words that the first item of `tokens` has outside any brackets, before its body.
fn head(tokens: &[TokenTree]) -> Vec<String> {
    let head = tokens.iter().take_while(|token| !ends_item(token) && !is(token, '='));
    head.filter(|token| matches!(token, Ident(_))).map(ToString::to_string).collect()
}

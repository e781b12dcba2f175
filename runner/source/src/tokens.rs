//! Small questions about tokens.

use proc_macro2::TokenTree::{self, Group, Ident, Literal, Punct};
use proc_macro2::{Delimiter, TokenStream};

/// Code without its white space, so that formatting makes no difference.
pub fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

/// Every identifier among `tokens`, at any depth.
pub fn words(tokens: TokenStream) -> Vec<String> {
    let words = tokens.into_iter().flat_map(|token| match token {
        Ident(word) => vec![word.to_string()],
        Group(group) => words(group.stream()),
        _ => Vec::new(),
    });
    words.collect()
}

/// The last word of an attribute's path: `aoc`, for `aoc_runner_derive::aoc(day2, part1)`.
pub fn name_of(attribute: &TokenStream) -> String {
    let in_path = |token: &TokenTree| matches!(token, Ident(_)) || is(token, ':');
    let path = attribute.clone().into_iter().take_while(in_path);
    path.last().map(|word| word.to_string()).unwrap_or_default()
}

/// The words in an attribute's parentheses: `day2` and `part1`, for `aoc(day2, part1)`.
pub fn arguments(attribute: &TokenStream) -> Vec<String> {
    words(attribute.clone().into_iter().last().into_iter().collect())
}

/// The text of a string literal. It is read as a path, so `\\` is the only escape.
pub fn string(token: &TokenTree) -> Option<String> {
    let Literal(literal) = token else { return None };
    let literal = literal.to_string();
    let text = literal.trim_start_matches('r').trim_matches('#');
    let text = text.strip_prefix('"')?.strip_suffix('"')?;
    Some(if literal.starts_with('r') { text.to_owned() } else { text.replace(r"\\", r"\") })
}

/// Whether an item may end with this token.
pub fn ends_item(token: &TokenTree) -> bool {
    is(token, ';') || matches!(token, Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Whether `token` is this punctuation.
pub fn is(token: &TokenTree, symbol: char) -> bool {
    matches!(token, Punct(punct) if punct.as_char() == symbol)
}

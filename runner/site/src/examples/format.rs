//! Tells an example's input from a picture or a worked run, by comparing it with the real input.

use super::sentence::Quote;
use std::collections::BTreeSet;

/// A line as long as this holds many kinds of character by chance.
const LONG_LINE: usize = 200;
/// A real input shorter than this is a single value, such as a key.
const SHORT_INPUT: usize = 10;

/// What the user's real input looks like.
pub struct Format<'a> {
    real_input: &'a str,
    /// The kinds of character that it holds.
    allowed: BTreeSet<char>,
    /// The kinds that each of its lines holds, if it has several.
    required: BTreeSet<char>,
}

impl<'a> Format<'a> {
    /// Notes which kinds of character an example may have, and which it must have.
    pub fn of(real_input: &'a str) -> Self {
        let real_input = real_input.trim_end_matches('\n');
        let lines = real_input.lines().filter(|line| (1..LONG_LINE).contains(&line.len()));
        let lines: Vec<_> = lines.map(kinds).collect();
        let mut required = kinds(real_input);
        required.retain(|kind| lines.len() > 1 && lines.iter().all(|line| line.contains(kind)));
        Self { real_input, allowed: kinds(real_input), required }
    }

    /// Whether a text could be an input of this puzzle.
    pub fn fits(&self, text: &str) -> bool {
        // A page may wrap a long line after its commas.
        let own = kinds(&text.replace(",\n", ","));
        // An example's numbers may be negative, and its names may have digits.
        let has_names = own.contains(&'a') && self.allowed.contains(&'a');
        let has_numbers = self.allowed.contains(&'0');
        let is_excused = |kind: &char| (*kind == '-' && has_numbers) || (*kind == '0' && has_names);
        // Blank lines part an input's sections, or else the steps of a worked run.
        let has_same_layout = self.real_input.contains("\n\n") == text.contains("\n\n");
        own.difference(&self.allowed).all(is_excused)
            && own.is_superset(&self.required)
            && has_same_layout
    }

    /// Whether code in a sentence could be a whole input. Most such code is only a piece of one, so
    /// it must have every kind of character that the real input has, line breaks included.
    pub fn fits_in_prose(&self, quote: &Quote) -> bool {
        let is_long_enough = quote.could_be_input() || self.real_input.len() < SHORT_INPUT;
        is_long_enough && kinds(&quote.text) == self.allowed
    }
}

/// The characters of a text, with all letters as `a`, all digits as `0`, and a tab as a space.
pub fn kinds(text: &str) -> BTreeSet<char> {
    let kind = |character| match character {
        'a'..='z' | 'A'..='Z' | '_' => 'a',
        '0'..='9' => '0',
        '\t' => ' ',
        _ => character,
    };
    text.chars().map(kind).collect()
}

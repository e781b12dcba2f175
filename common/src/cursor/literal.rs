//! Matching fixed words, on their own or between the fields of a pattern.

use super::Cursor;
use super::quick::{rarely, without_blanks};
use crate::{ParseError, Result};

/// How closely the text must follow the white space of a literal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// For `eat` and its kin: a space needs at least one blank, and all else is taken as written.
    Strict,
    /// For patterns: blanks may also come before any word, and may be missing after a comma and at
    /// either end of a line.
    Loose,
}

/// The text from some place on, and the word of a literal that it lacks there.
pub(super) type Lack<'a, 'p> = (&'a [u8], &'p [u8]);

type Rest<'a, 'p> = Result<&'a [u8], Lack<'a, 'p>>;

impl<'a> Cursor<'a> {
    /// Reads `literal`, in which a space stands for one or more blanks.
    ///
    /// ```
    /// let mut line = common::Cursor::new("Card   1");
    /// assert_eq!(line.expect("Card "), Ok(()));
    /// assert_eq!(line.expect(":").unwrap_err().to_string(), "line 1, column 8: expected `:`");
    /// ```
    #[inline(always)]
    pub fn expect(&mut self, literal: &str) -> Result<()> {
        if self.eat(literal) { Ok(()) } else { Err(self.clone().expected([literal].into_iter())) }
    }

    /// Reads `literal` if it comes next, and says whether it did.
    ///
    /// ```
    /// let mut line = common::Cursor::new("bags");
    /// assert!(!line.eat("box") && line.eat("bag") && line.eat("s"));
    /// ```
    #[inline(always)]
    pub fn eat(&mut self, literal: &str) -> bool {
        let rest = self.after_token(literal, without_blanks(self.unread));
        self.unread = rest.unwrap_or(self.unread);
        rest.is_some()
    }

    /// Reads the longest of the words that comes next, and gives its value.
    ///
    /// ```
    /// let turns = [("L", -1), ("R", 1)];
    /// assert_eq!(common::Cursor::new("R90").choice(&turns), Ok(1));
    /// let error = common::Cursor::new("F10").choice(&turns).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: expected `L` or `R`");
    /// ```
    #[inline(always)]
    pub fn choice<T: Clone>(&mut self, words: &[(&str, T)]) -> Result<T> {
        let next = without_blanks(self.unread);
        let mut best: Option<(&[u8], &T)> = None;
        for (word, value) in words {
            if let Some(rest) = self.after_token(word, next)
                && best.is_none_or(|(shortest, _)| rest.len() < shortest.len())
            {
                best = Some((rest, value));
            }
        }
        let Some((rest, value)) = best else {
            return Err(self.clone().expected(words.iter().map(|(word, _)| *word)));
        };
        self.unread = rest;
        Ok(value.clone())
    }

    /// The text after `literal`, if that comes next. `next` is the unread text less its blanks.
    #[inline(always)]
    fn after_token(&self, literal: &str, next: &'a [u8]) -> Option<&'a [u8]> {
        let text = if literal.starts_with(' ') { self.unread } else { next };
        match (literal.as_bytes(), text) {
            // Most tries fail at the first byte. The cases of a letter differ only in the bit 0x20.
            ([want @ b'!'..=b'~', ..], [found, ..]) if (want ^ found) & !0x20 != 0 => None,
            (literal, _) => self.over(text).after(literal, Spacing::Strict).ok(),
        }
    }

    /// The text after `literal`, which must come next.
    #[inline(always)]
    pub(super) fn after<'p>(&self, literal: &'p [u8], spacing: Spacing) -> Rest<'a, 'p> {
        // Unless its white space could swallow more, the very same bytes are a match.
        let can_compare = match spacing {
            Spacing::Strict => literal.iter().all(|byte| matches!(byte, b' '..=b'~')),
            Spacing::Loose => !(self.lenient && literal.contains(&b'\n')),
        };
        if can_compare && let Some(rest) = self.unread.strip_prefix(literal) {
            return Ok(if let [.., b' ' | b'\t'] = literal { without_blanks(rest) } else { rest });
        }
        rarely();
        self.clone().after_words(literal, spacing)
    }

    /// The plain path, which goes by words, spaces and line ends.
    #[cold]
    fn after_words<'p>(mut self, literal: &'p [u8], spacing: Spacing) -> Rest<'a, 'p> {
        let is_loose = spacing == Spacing::Loose;
        let in_word = |byte| byte != b' ' && !(is_loose && matches!(byte, b'\t' | b'\n'));
        // The literal's last byte so far, not counting indentation.
        let mut previous = 0;
        for word in literal.chunk_by(|&a, &b| in_word(a) && in_word(b)) {
            let next = without_blanks(self.unread);
            let rest = if in_word(word[0]) {
                let text = if is_loose { next } else { self.unread };
                let (found, rest) = text.split_at(word.len().min(text.len()));
                (found == word || self.lenient && found.eq_ignore_ascii_case(word)).then_some(rest)
            } else if word == b"\n" {
                self.after_line_end(next, previous == b'\n')
            } else {
                let at_line_end = matches!(next, [] | [b'\n' | b'\r', ..]);
                let may_lack = !in_word(previous) || is_loose && (previous == b',' || at_line_end);
                (may_lack || next.len() < self.unread.len()).then_some(next)
            };
            self.unread = rest.ok_or((next, word))?;
            if !is_loose || previous != b'\n' || in_word(word[0]) {
                previous = word[word.len() - 1];
            }
        }
        Ok(self.unread)
    }

    /// A lenient cursor takes blank lines with the first line end, which leaves none for a second.
    fn after_line_end(&self, text: &'a [u8], is_second: bool) -> Option<&'a [u8]> {
        let mut rest = match text {
            [] => return Some(text),
            _ if self.lenient && is_second => return Some(self.unread),
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => self.over(rest),
            _ => return None,
        };
        while self.lenient && !rest.unread.is_empty() && rest.clone().next_line().is_done() {
            rest.next_line();
        }
        Some(rest.unread)
    }

    /// The error that none of these literals comes next.
    #[cold]
    pub(super) fn expected<'w>(self, words: impl Iterator<Item = &'w str>) -> ParseError {
        self.error(expectation(words.map(quoted).collect()))
    }

    /// The error that none of these words of patterns comes next.
    #[cold]
    pub(super) fn lacks(self, words: &[&[u8]]) -> ParseError {
        let name = |word: &&[u8]| match *word {
            b"\n" => "the end of the line".to_owned(),
            b"\t" => quoted(" "),
            word => quoted(&String::from_utf8_lossy(word)),
        };
        self.error(expectation(words.iter().map(name).collect()))
    }
}

fn expectation(mut names: Vec<String>) -> String {
    let last = names.pop().unwrap_or_default();
    let or = if names.is_empty() { "" } else { " or " };
    format!("expected {}{or}{last}", names.join(", "))
}

fn quoted(word: &str) -> String {
    match word.trim_matches(' ') {
        "" => "a space".to_owned(),
        _ => format!("`{}`", word.replace('\n', "\\n")),
    }
}

//! Reading a piece of text from left to right.

mod field;
mod forms;
mod list;
mod literal;
mod pattern;
pub(crate) mod quick;

pub use field::Field;
pub use forms::Forms;
pub use pattern::Fields;

use crate::error::Place;
use crate::{ParseError, Result};
use quick::{rarely, without_blanks};
use std::fmt::{self, Display};
use std::str::FromStr;

/// What separates words: a space, a tab or a no-break space.
pub(crate) const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

/// A piece of the input, read from left to right.
///
/// Methods that read a token skip the blanks before it. [`char`](Self::char),
/// [`rest`](Self::rest) and [`until`](Self::until) keep them, for puzzles where they are data.
///
/// ```
/// let mut line = common::Cursor::new("2.5 x01 not-a-room-404 ");
/// assert_eq!((line.parse(), line.word(), line.char()), (Ok(2.5), Ok("x01"), Ok(' ')));
/// assert_eq!(line.take_while(|c| !c.is_ascii_digit()), "not-a-room-");
/// assert_eq!((line.number(), line.is_done(), line.rest()), (Ok(404), true, " "));
/// ```
#[derive(Clone)]
pub struct Cursor<'a> {
    input: &'a str,
    /// Always whole characters of `input`, which is how an error finds its place.
    pub(crate) unread: &'a [u8],
    /// An offset at or shortly before `unread`, and its place. An error counts on from there.
    mark: usize,
    place: Place,
    pub(crate) lenient: bool,
}

impl<'a> Cursor<'a> {
    /// A cursor over a whole input.
    #[inline]
    pub fn new(input: &'a str) -> Self {
        Self { input, unread: input.as_bytes(), mark: 0, place: Place::START, lenient: false }
    }

    /// A cursor for puzzles in which letter case and blank lines mean nothing.
    ///
    /// ```
    /// let text = common::Cursor::lenient("On\n\noff\n");
    /// let states = common::lines(text, |line| line.choice(&[("on", true), ("off", false)]));
    /// assert_eq!(states, Ok(vec![true, false]));
    /// ```
    #[inline]
    pub fn lenient(input: &'a str) -> Self {
        Self { lenient: true, ..Self::new(input) }
    }

    /// Reads a run of letters, digits and underscores.
    pub fn word(&mut self) -> Result<&'a str> {
        self.skip_blanks();
        match self.take_while(|c| c.is_alphanumeric() || c == '_') {
            "" => Err(self.error("expected a word")),
            word => Ok(word),
        }
    }

    /// Reads up to the next white space, as any type that implements [`FromStr`].
    pub fn parse<T: FromStr<Err: Display>>(&mut self) -> Result<T> {
        self.skip_blanks();
        let start = self.clone();
        self.take_while(|c| !c.is_whitespace()).parse().map_err(|error| start.error(error))
    }

    /// Reads one character, blank or not.
    #[inline]
    pub fn char(&mut self) -> Result<char> {
        self.keep_up();
        if let [byte @ ..0x80, rest @ ..] = self.unread {
            self.unread = rest;
            return Ok(char::from(*byte));
        }
        let next = self.text().chars().next().ok_or_else(|| self.error("expected a character"))?;
        self.take(next.len_utf8());
        Ok(next)
    }

    /// Reads characters for as long as they are `wanted`, which may be none of them.
    #[inline]
    pub fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> &'a str {
        self.keep_up();
        self.take(self.text().find(|c| !wanted(c)).unwrap_or(self.unread.len()))
    }

    /// Reads past the next `delimiter`, and gives a cursor over the text before it.
    ///
    /// ```
    /// let mut line = common::Cursor::new("41 48 | 83");
    /// let left = common::separated(line.until("|")?, " ", |item| item.number::<u8>())?;
    /// assert_eq!((left, line.number()?), (vec![41, 48], 83));
    /// # Ok::<(), common::ParseError>(())
    /// ```
    pub fn until(&mut self, delimiter: &str) -> Result<Self> {
        self.keep_up();
        let (before, after) = self.text().split_once(delimiter).ok_or_else(|| {
            self.over(&self.unread[self.unread.len()..]).expected([delimiter].into_iter())
        })?;
        self.unread = after.as_bytes();
        Ok(self.over(before.as_bytes()))
    }

    /// Reads all that is left, exactly as written.
    #[inline]
    pub fn rest(&mut self) -> &'a str {
        self.take(self.unread.len())
    }

    /// Whether nothing but blanks and line ends is left.
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        match self.unread {
            [] => true,
            [b'!'..=b'~', ..] => false,
            _ => self.text().chars().all(is_space),
        }
    }

    /// An error of your own, at the next token.
    ///
    /// ```
    /// let error = common::Cursor::new(" 0").error("expected a size above 0");
    /// assert_eq!(error.to_string(), "line 1, column 2: expected a size above 0");
    /// ```
    #[inline(always)]
    pub fn error(&self, message: impl Display) -> ParseError {
        self.over(without_blanks(self.unread)).error_here(message)
    }

    #[cold]
    pub(crate) fn error_here(self, message: impl Display) -> ParseError {
        ParseError::at(self.place(), self.unread.as_ptr().addr(), message.to_string())
    }

    /// Brings the mark up once it lags far behind. Whatever can drive a loop calls this, so that a
    /// failed try costs the same anywhere in the input.
    #[inline(always)]
    pub(crate) fn keep_up(&mut self) {
        if self.offset().wrapping_sub(self.mark) > 2048 {
            rarely();
            (self.mark, self.place) = (self.offset(), self.place());
        }
    }

    #[inline(always)]
    pub(crate) fn place(&self) -> Place {
        self.place.after(&self.input[self.mark..self.offset()])
    }

    /// A cursor over `piece`, which must be a slice of the same input, from the mark on.
    #[inline]
    pub(crate) fn over(&self, piece: &'a [u8]) -> Self {
        Self { unread: piece, ..*self }
    }

    /// What is unread, as text.
    #[inline(always)]
    pub(crate) fn text(&self) -> &'a str {
        &self.input[self.offset()..][..self.unread.len()]
    }

    #[inline]
    pub(crate) fn skip_blanks(&mut self) {
        self.unread = without_blanks(self.unread);
    }

    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> &'a str {
        let taken = &self.text()[..bytes];
        self.unread = &self.unread[bytes..];
        taken
    }

    #[inline]
    fn offset(&self) -> usize {
        self.unread.as_ptr().addr().wrapping_sub(self.input.as_ptr().addr())
    }
}

/// Whether `c` is a blank or part of a line end.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    BLANKS.contains(&c) || c == '\n' || c == '\r'
}

impl fmt::Debug for Cursor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Cursor")
            .field("input", &self.input)
            .field("unread", &self.text())
            .field("lenient", &self.lenient)
            .finish()
    }
}

impl<'a> From<&'a str> for Cursor<'a> {
    #[inline]
    fn from(input: &'a str) -> Self {
        Self::new(input)
    }
}

impl<'a> From<&'a String> for Cursor<'a> {
    #[inline]
    fn from(input: &'a String) -> Self {
        Self::new(input)
    }
}

/// Takes all that the cursor has left, so that helpers nest.
impl<'a> From<&mut Cursor<'a>> for Cursor<'a> {
    #[inline]
    fn from(cursor: &mut Cursor<'a>) -> Self {
        let all = cursor.clone();
        cursor.unread = &cursor.unread[cursor.unread.len()..];
        all
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cursor, blocks, lines, repeated, separated};

    #[test]
    fn a_failed_try_never_counts_far_back() {
        let near = |piece: &mut Cursor| {
            assert!(piece.offset() - piece.mark < 3000);
            piece.word().map(drop)
        };
        let [rows, paragraphs, list] = ["a\n", "a\n\n", "a "].map(|item| item.repeat(10_000));
        lines(&rows, near).unwrap();
        blocks(&paragraphs, near).unwrap();
        separated(&list, " ", near).unwrap();
        repeated(list.trim_end(), near).unwrap();
    }
}

//! Reading a piece of text from left to right.

use crate::{ParseError, Result};
use std::fmt::Display;
use std::str::FromStr;

/// What separates words: a space, a tab or a no-break space.
pub(crate) const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

/// A piece of the input, read from left to right.
///
/// Methods that read a token skip the blanks before it. [`char`](Self::char),
/// [`rest`](Self::rest) and [`until`](Self::until) keep them, for puzzles where they are data.
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    input: &'a str,
    /// Always a slice of `input`, which is how an error finds its place.
    pub(crate) unread: &'a str,
    pub(crate) lenient: bool,
}

impl<'a> Cursor<'a> {
    /// A cursor over a whole input.
    ///
    /// ```
    /// assert_eq!(common::Cursor::new("7 up").number(), Ok(7));
    /// ```
    pub fn new(input: &'a str) -> Self {
        Self { input, unread: input, lenient: false }
    }

    /// A cursor for puzzles in which letter case and blank lines mean nothing.
    ///
    /// ```
    /// let text = common::Cursor::lenient("On\n\noff\n");
    /// let states = common::lines(text, |line| line.choice(&[("on", true), ("off", false)]));
    /// assert_eq!(states, Ok(vec![true, false]));
    /// ```
    pub fn lenient(input: &'a str) -> Self {
        Self { lenient: true, ..Self::new(input) }
    }

    /// Reads `literal`, in which a space stands for one or more blanks.
    ///
    /// ```
    /// let mut line = common::Cursor::new("Card   1");
    /// assert_eq!(line.expect("Card "), Ok(()));
    /// assert_eq!(line.expect(":").unwrap_err().to_string(), "line 1, column 8: expected `:`");
    /// ```
    #[inline]
    pub fn expect(&mut self, literal: &str) -> Result<()> {
        self.choice(&[(literal, ())])
    }

    /// Reads `literal` if it comes next, and says whether it did.
    ///
    /// ```
    /// let mut line = common::Cursor::new("bags");
    /// assert!(!line.eat("box") && line.eat("bag") && line.eat("s"));
    /// ```
    #[inline]
    pub fn eat(&mut self, literal: &str) -> bool {
        self.after(literal).map(|rest| self.unread = rest).is_some()
    }

    /// Reads the longest of the words that comes next, and gives its value.
    ///
    /// ```
    /// let turns = [("L", -1), ("R", 1)];
    /// assert_eq!(common::Cursor::new("R90").choice(&turns), Ok(1));
    /// let error = common::Cursor::new("F10").choice(&turns).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: expected `L` or `R`");
    /// ```
    pub fn choice<T: Clone>(&mut self, words: &[(&str, T)]) -> Result<T> {
        let matches = words.iter().filter_map(|(word, value)| Some((self.after(word)?, value)));
        let Some((rest, value)) = matches.min_by_key(|(rest, _)| rest.len()) else {
            return Err(self.expected(words.iter().map(|(word, _)| *word)));
        };
        self.unread = rest;
        Ok(value.clone())
    }

    /// Reads a run of letters, digits and underscores.
    ///
    /// ```
    /// assert_eq!(common::Cursor::new(" x01-abc").word(), Ok("x01"));
    /// ```
    pub fn word(&mut self) -> Result<&'a str> {
        self.skip_blanks();
        match self.take_while(|c| c.is_alphanumeric() || c == '_') {
            "" => Err(self.error("expected a word")),
            word => Ok(word),
        }
    }

    /// Reads up to the next white space, as any type that implements [`FromStr`].
    ///
    /// ```
    /// let mut line = common::Cursor::new("2.5 true");
    /// assert_eq!((line.parse(), line.parse()), (Ok(2.5), Ok(true)));
    /// ```
    pub fn parse<T: FromStr<Err: Display>>(&mut self) -> Result<T> {
        self.skip_blanks();
        let start = self.clone();
        self.take_while(|c| !c.is_whitespace()).parse().map_err(|error| start.error(error))
    }

    /// Reads one character, blank or not.
    ///
    /// ```
    /// assert_eq!(common::Cursor::new(" a").char(), Ok(' '));
    /// ```
    pub fn char(&mut self) -> Result<char> {
        let next = self.unread.chars().next().ok_or_else(|| self.error("expected a character"))?;
        self.take(next.len_utf8());
        Ok(next)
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
        let (before, after) = self.unread.split_once(delimiter).ok_or_else(|| {
            self.over(&self.unread[self.unread.len()..]).expected([delimiter].into_iter())
        })?;
        self.unread = after;
        Ok(self.over(before))
    }

    /// Reads all that is left, exactly as written.
    ///
    /// ```
    /// assert_eq!(common::lines(" a\nb ", |line| Ok(line.rest())), Ok(vec![" a", "b "]));
    /// ```
    pub fn rest(&mut self) -> &'a str {
        self.take(self.unread.len())
    }

    /// Whether nothing but blanks and line ends is left.
    ///
    /// ```
    /// assert!(common::Cursor::new(" \n").is_done());
    /// ```
    #[inline]
    pub fn is_done(&self) -> bool {
        self.unread.chars().all(is_space)
    }

    /// An error of your own, at the next token.
    ///
    /// ```
    /// let error = common::Cursor::new(" 0").error("expected a size above 0");
    /// assert_eq!(error.to_string(), "line 1, column 2: expected a size above 0");
    /// ```
    pub fn error(&self, message: impl Display) -> ParseError {
        self.over(without_blanks(self.unread)).error_here(message)
    }

    pub(crate) fn error_here(&self, message: impl Display) -> ParseError {
        let offset = self.unread.as_ptr().addr() - self.input.as_ptr().addr();
        ParseError::after(&self.input[..offset], message.to_string())
    }

    /// A cursor over `piece`, which must be a slice of the same input.
    #[inline]
    pub(crate) fn over(&self, piece: &'a str) -> Self {
        Self { unread: piece, ..*self }
    }

    #[inline]
    pub(crate) fn skip_blanks(&mut self) {
        self.unread = without_blanks(self.unread);
    }

    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.unread) = self.unread.split_at(bytes);
        taken
    }

    pub(crate) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.unread.find(|c| !wanted(c)).unwrap_or(self.unread.len()))
    }

    /// The text after `literal`, if that comes next.
    #[inline]
    fn after(&self, literal: &str) -> Option<&'a str> {
        let text = if literal.starts_with(' ') { self.unread } else { without_blanks(self.unread) };
        let (mut at, mut previous) = (0, 0);
        for want in literal.bytes() {
            if want != b' ' {
                let found = *text.as_bytes().get(at)?;
                if found != want && !(self.lenient && found.eq_ignore_ascii_case(&want)) {
                    return None;
                }
                at += 1;
            } else if previous != b' ' {
                let next = text.len() - without_blanks(&text[at..]).len();
                at = (next > at).then_some(next)?;
            }
            previous = want;
        }
        Some(&text[at..])
    }

    #[cold]
    fn expected<'w>(&self, words: impl Iterator<Item = &'w str>) -> ParseError {
        let quote = |word: &str| match word.trim_matches(' ') {
            "" => "a space".to_owned(),
            _ => format!("`{}`", word.replace('\n', "\\n")),
        };
        let words: Vec<_> = words.map(quote).collect();
        self.error(match words.as_slice() {
            [others @ .., last] if !others.is_empty() => {
                format!("expected {} or {last}", others.join(", "))
            }
            _ => format!("expected {}", words.concat()),
        })
    }
}

/// `text` from its first character that is no blank. This runs before every token, so it looks at
/// bytes and decodes nothing.
#[inline]
fn without_blanks(mut text: &str) -> &str {
    loop {
        text = match text.as_bytes() {
            [b' ' | b'\t', ..] => &text[1..],
            [0xc2, 0xa0, ..] => &text[2..],
            _ => return text,
        };
    }
}

/// Whether `c` is a blank or part of a line end.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    BLANKS.contains(&c) || c == '\n' || c == '\r'
}

impl<'a> From<&'a str> for Cursor<'a> {
    fn from(input: &'a str) -> Self {
        Self::new(input)
    }
}

impl<'a> From<&'a String> for Cursor<'a> {
    fn from(input: &'a String) -> Self {
        Self::new(input)
    }
}

/// Takes all that the cursor has left, so that helpers nest.
impl<'a> From<&mut Cursor<'a>> for Cursor<'a> {
    fn from(cursor: &mut Cursor<'a>) -> Self {
        let rest = cursor.rest();
        cursor.over(rest)
    }
}

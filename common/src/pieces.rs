//! Cutting a text into lines, blocks and list items.

use crate::cursor::quick::{line_length, newlines, rarely, without_returns};
use crate::cursor::{BLANKS, is_space};
use crate::{Cursor, ParseError, Result};
use std::fmt::{self, Display};

/// Parses each line. Blank lines at the end don't count.
///
/// ```
/// assert_eq!(common::lines("1\n2\n", |line| line.number()), Ok(vec![1, 2]));
/// let error = common::lines("1\n2 3", |line| line.number::<u8>()).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 3: expected the end of the line");
/// ```
pub fn lines<'a, T>(
    text: impl Into<Cursor<'a>>,
    mut parse: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut text = text.into();
    let (all, data) = (text.unread, text.clone().data_length());
    // Room for a guess at the number of lines, within 8 KiB.
    let mut items = Vec::with_capacity((data / 8).min(8192 / size_of::<T>().max(1)));
    let (mut start, mut ends) = (0, newlines(&text));
    while start < data {
        let end = ends.next().unwrap_or(all.len());
        text.unread = without_returns(&all[start..end]);
        text.keep_up();
        if !(text.lenient && text.is_done()) {
            items.push(text.clone().whole(|line| parse(line), "the end of the line")?);
        }
        start = end.wrapping_add(1);
    }
    Ok(items)
}

/// Parses each block of lines between empty lines.
///
/// ```
/// let elves = common::blocks("1\n2\n\n3", |block| common::lines(block, |line| line.number()));
/// assert_eq!(elves, Ok(vec![vec![1, 2], vec![3]]));
/// ```
pub fn blocks<'a, T>(
    text: impl Into<Cursor<'a>>,
    mut parse: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    repeated(text, |text| text.block(|block| parse(block)))
}

/// Parses each item of a list. The separator `" "` stands for any run of white space.
///
/// The list may wrap. If `parse` refuses a line break before an item, it is called again after it,
/// and the space of the separators `", "` and `"; "` may be a line break.
///
/// ```
/// assert_eq!(common::separated("3, 4,\n5", ",", |item| item.number()), Ok(vec![3, 4, 5]));
/// assert_eq!(common::separated(" a  b", " ", |item| item.word()), Ok(vec!["a", "b"]));
/// ```
pub fn separated<'a, T>(
    text: impl Into<Cursor<'a>>,
    separator: &str,
    parse: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let text = text.into();
    // Other separators are taken as written: `"--- "` must not cut at the end of `--- title ---`.
    let wraps = matches!(separator, ", " | "; ");
    let outline = if wraps { &text.text().replace(is_line_end, " ") } else { text.text() };
    cut(text, outline, separator, parse)
}

/// Parses each item of `text`, which is cut where `outline`, a text as long, has a separator.
pub(crate) fn cut<'a, T>(
    mut text: Cursor<'a>,
    outline: &str,
    separator: &str,
    mut parse: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let all = text.unread;
    let next = fmt::from_fn(|f| write!(f, "`{separator}`"));
    let item = |piece: &[u8]| {
        let start = piece.as_ptr().addr() - outline.as_ptr().addr();
        text.unread = &all[start..][..piece.len()];
        text.keep_up();
        loop {
            match text.clone().whole(|item| parse(item), &next) {
                Err(error) if text.skip_refused_break(&error) => {}
                item => return item,
            }
        }
    };
    match separator.as_bytes() {
        b" " => {
            let words = outline.split(is_space).filter(|word| !word.is_empty());
            words.map(str::as_bytes).map(item).collect()
        }
        [only] => outline.as_bytes().split(|byte| byte == only).map(item).collect(),
        _ => outline.split(separator).map(str::as_bytes).map(item).collect(),
    }
}

/// Calls `parse` again and again, until the text is used up. If it refuses a line break before an
/// item, it is called again after it.
///
/// ```
/// let pairs = common::repeated("1\n2\n3\n4", |text| {
///     Ok((text.line(|line| line.number())?, text.line(|line| line.number())?))
/// });
/// assert_eq!(pairs, Ok(vec![(1, 2), (3, 4)]));
/// ```
pub fn repeated<'a, T>(
    text: impl Into<Cursor<'a>>,
    mut parse: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut text = text.into();
    // Measured once, so that a long run of blank lines isn't scanned again for each of them.
    let padding = text.unread.len() - text.clone().data_length();
    let mut items = Vec::new();
    while text.unread.len() > padding {
        text.keep_up();
        let mut start = text.clone();
        let error = match parse(&mut text) {
            Ok(item) if text.unread.len() != start.unread.len() => {
                items.push(item);
                continue;
            }
            Ok(_) => text.error("expected the end of the text"),
            Err(error) => error,
        };
        if start.is_done() {
            break;
        } else if !start.skip_refused_break(&error) {
            return Err(error);
        }
        text = start;
    }
    Ok(items)
}

impl<'a> Cursor<'a> {
    /// Parses the next line.
    ///
    /// ```
    /// let mut text = common::Cursor::new("939\n7,13");
    /// assert_eq!(text.line(|line| line.number()), Ok(939));
    /// assert_eq!(text.line(|line| common::integers(line)), Ok(vec![7, 13]));
    /// ```
    #[inline(always)]
    pub fn line<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.keep_up();
        let mut line = self.next_line();
        while self.lenient && !self.unread.is_empty() && line.is_done() {
            line = self.next_line();
        }
        line.whole(parse, "the end of the line")
    }

    /// Parses the next block, for inputs whose sections differ.
    ///
    /// ```
    /// let mut text = common::Cursor::new("#.\n.#\n\n<>");
    /// assert_eq!(text.block(|block| Ok(common::grid(block, Some)?.height())), Ok(2));
    /// assert_eq!(text.block(|block| Ok(block.rest())), Ok("<>"));
    /// ```
    pub fn block<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.take_while(is_line_end);
        if self.unread.is_empty() {
            return Err(self.error("expected another block, after an empty line"));
        }
        let start = self.text();
        while !self.next_line().unread.is_empty() {}
        let block = start[..start.len() - self.unread.len()].trim_end_matches(is_line_end);
        self.over(block.as_bytes()).whole(parse, "the end of the block")
    }

    #[inline(always)]
    pub(crate) fn next_line(&mut self) -> Cursor<'a> {
        let (line, rest) = self.unread.split_at(line_length(self.unread));
        self.unread = if let [_newline, rest @ ..] = rest { rest } else { rest };
        self.over(without_returns(line))
    }

    /// The length of the unread text, less the lines at its end that hold no data.
    fn data_length(self) -> usize {
        let is_padding = |c| is_line_end(c) || self.lenient && BLANKS.contains(&c);
        self.text().trim_end_matches(is_padding).len()
    }

    /// Skips the line breaks before the next token, if `error` got no further than that token.
    /// They aren't skipped unasked, since they may be data, as an empty line is to `line`.
    fn skip_refused_break(&mut self, error: &ParseError) -> bool {
        let mut token = self.clone();
        let breaks = token.take_while(is_space).trim_end_matches(BLANKS);
        error.place() <= token.place() && !self.take(breaks.len()).is_empty()
    }

    /// Parses all of this piece; `next` says what should have followed, if text is left over.
    #[inline(always)]
    pub(crate) fn whole<T>(
        mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
        next: impl Display,
    ) -> Result<T> {
        let value = parse(&mut self)?;
        if !self.unread.is_empty() {
            rarely();
            self.clone().expect_end(next)?;
        }
        Ok(value)
    }

    #[cold]
    fn expect_end(mut self, next: impl Display) -> Result<()> {
        self.take_while(is_space);
        if self.unread.is_empty() { Ok(()) } else { Err(self.error(format!("expected {next}"))) }
    }
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

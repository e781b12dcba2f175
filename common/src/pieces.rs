//! Cutting a text into lines, blocks and list items.

use crate::cursor::quick::{line_ends, line_length, rarely, without_returns};
use crate::cursor::{BLANKS, is_space};
use crate::{Cursor, Result};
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
    let data = text.clone().trimmed_end().len();
    // Room for a guess at the number of lines, within 8 KiB.
    let mut items = Vec::with_capacity((data / 8).min(8192 / size_of::<T>().max(1)));
    if data == 0 {
        return Ok(items);
    }
    let all = &text.unread[..data + line_length(&text.unread[data..])];
    // Ends are found 64 bytes at a time, so that no search waits for the one before.
    let (mut base, mut start) = (0, 0);
    while let Some(window) = all.get(base..) {
        text.keep_up();
        let mut ends = line_ends(window);
        while ends != 0 {
            let end = base | ends.trailing_zeros() as usize;
            text.unread = without_returns(&all[start..end]);
            if !(text.lenient && text.is_done()) {
                items.push(text.clone().whole(|line| parse(line), "the end of the line")?);
            }
            (start, ends) = (end.wrapping_add(1), ends & (ends - 1));
        }
        base += 64;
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
/// ```
/// assert_eq!(common::separated("3, 4,5", ",", |item| item.number()), Ok(vec![3, 4, 5]));
/// assert_eq!(common::separated(" a  b", " ", |item| item.word()), Ok(vec!["a", "b"]));
/// ```
pub fn separated<'a, T>(
    text: impl Into<Cursor<'a>>,
    separator: &str,
    mut parse: impl FnMut(&mut Cursor<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut text = text.into();
    let all = text.text();
    let item = |item| {
        text.unread = item;
        text.keep_up();
        text.clone().whole(|item| parse(item), fmt::from_fn(|f| write!(f, "`{separator}`")))
    };
    match separator.as_bytes() {
        b" " => {
            all.split(is_space).filter(|it| !it.is_empty()).map(str::as_bytes).map(item).collect()
        }
        [only] => all.as_bytes().split(|byte| byte == only).map(item).collect(),
        _ => all.split(separator).map(str::as_bytes).map(item).collect(),
    }
}

/// Calls `parse` again and again, until the text is used up.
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
    let padding = text.unread.len() - text.clone().trimmed_end().len();
    let mut items = Vec::new();
    while text.unread.len() > padding {
        text.keep_up();
        let before = text.unread.len();
        items.push(parse(&mut text)?);
        if text.unread.len() == before {
            return Err(text.error("expected the end of the text"));
        }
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
    /// let map = text.block(|block| common::grid(block, Some))?;
    /// let moves = text.block(|block| Ok(block.rest()))?;
    /// assert_eq!((map.height(), moves), (2, "<>"));
    /// # Ok::<(), common::ParseError>(())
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
    pub(crate) fn next_line(&mut self) -> Self {
        let (line, rest) = self.unread.split_at(line_length(self.unread));
        self.unread = if let [_newline, rest @ ..] = rest { rest } else { rest };
        self.over(without_returns(line))
    }

    /// The unread text, less the lines at its end that hold no data.
    fn trimmed_end(self) -> &'a str {
        self.text().trim_end_matches(|c| is_line_end(c) || self.lenient && BLANKS.contains(&c))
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
    #[inline(never)]
    fn expect_end(mut self, next: impl Display) -> Result<()> {
        self.take_while(is_space);
        if self.unread.is_empty() { Ok(()) } else { Err(self.error(format!("expected {next}"))) }
    }
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_try_never_counts_far_back() {
        let near = |piece: &mut Cursor| {
            assert!(piece.lag() < 3000);
            piece.word().map(drop)
        };
        let [rows, paragraphs, list] = ["a\n", "a\n\n", "a "].map(|item| item.repeat(10_000));
        lines(&rows, near).unwrap();
        blocks(&paragraphs, near).unwrap();
        separated(&list, " ", near).unwrap();
        repeated(list.trim_end(), near).unwrap();
    }
}

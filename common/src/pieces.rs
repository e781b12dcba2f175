//! Cutting a text into lines, blocks and list items.

use crate::cursor::{BLANKS, is_space};
use crate::{Cursor, Result};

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
    repeated(text, |text| text.line(&mut parse))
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
    repeated(text, |text| text.block(&mut parse))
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
    let text = text.into();
    let item = |item| text.over(item).whole(&mut parse, format_args!("`{separator}`"));
    if separator == " " {
        text.unread.split(is_space).filter(|item| !item.is_empty()).map(item).collect()
    } else {
        text.unread.split(separator).map(item).collect()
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
    let padding = text.unread.len() - text.trimmed_end().len();
    let mut items = Vec::new();
    while text.unread.len() > padding {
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
    pub fn line<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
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
        let start = self.unread;
        while !self.next_line().unread.is_empty() {}
        let block = start[..start.len() - self.unread.len()].trim_end_matches(is_line_end);
        self.over(block).whole(parse, "the end of the block")
    }

    #[inline]
    pub(crate) fn next_line(&mut self) -> Self {
        let newline = self.unread.bytes().position(|byte| byte == b'\n');
        let line = self.take(newline.map_or(self.unread.len(), |end| end + 1));
        self.over(line.trim_end_matches(is_line_end))
    }

    /// The unread text, less the lines at its end that hold no data.
    fn trimmed_end(&self) -> &'a str {
        self.unread.trim_end_matches(|c| is_line_end(c) || self.lenient && BLANKS.contains(&c))
    }

    /// Parses all of this piece; `next` says what should have followed, if text is left over.
    fn whole<T>(
        mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
        next: impl std::fmt::Display,
    ) -> Result<T> {
        let value = parse(&mut self)?;
        self.take_while(is_space);
        if self.unread.is_empty() { Ok(value) } else { Err(self.error(format!("expected {next}"))) }
    }
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

//! What went wrong, and where.

use std::fmt;

/// The result of parsing.
pub type Result<T, E = ParseError> = std::result::Result<T, E>;

/// A place in the input and what is wrong there. The runner shows it with a caret.
///
/// ```
/// let error = common::digits("12x").unwrap_err();
/// assert_eq!((error.line(), error.column()), (1, 3));
/// assert_eq!(error.to_string(), "line 1, column 3: expected a digit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    message: String,
}

impl ParseError {
    /// An error at the end of `before`, the input so far.
    #[cold]
    pub(crate) fn after(before: &str, message: String) -> Self {
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        Self { line, column: 1 + before[line_start..].chars().count(), message }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted from 1 in characters.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ParseError {}

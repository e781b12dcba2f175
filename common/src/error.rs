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
#[derive(Clone)]
pub struct ParseError(Box<Details>);

/// Boxed, so that a small `Result` fits in registers.
#[derive(Clone)]
struct Details {
    place: Place,
    message: String,
    /// Where in memory the failing byte is.
    address: usize,
}

impl ParseError {
    pub(crate) fn at(place: Place, address: usize, message: String) -> Self {
        Self(Box::new(Details { place, message, address }))
    }

    pub(crate) fn place(&self) -> Place {
        self.0.place
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.place.line
    }

    /// The column, counted from 1 in characters.
    pub fn column(&self) -> usize {
        self.0.place.column
    }
}

impl PartialEq for ParseError {
    fn eq(&self, other: &Self) -> bool {
        self.0.place == other.0.place && self.0.message == other.0.message
    }
}

impl Eq for ParseError {}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A helper that is given one line of the input calls it line 1. So the runner, which sees
        // only a `dyn Error`, asks with `{:-}` for the address, and finds that in the real input.
        if f.sign_minus() {
            return write!(f, "@{}", self.0.address);
        }
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.0.message)
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ParseError")
            .field("line", &self.line())
            .field("column", &self.column())
            .field("message", &self.0.message)
            .finish()
    }
}

impl std::error::Error for ParseError {}

/// A line and a column, counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    line: usize,
    column: usize,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The place at the end of `text`, which starts here.
    pub(crate) fn after(self, text: &str) -> Self {
        let Some((_, last)) = text.rsplit_once('\n') else {
            return Self { column: self.column + text.chars().count(), ..self };
        };
        // Sums that fit in a byte are done many at once.
        let newlines = |chunk: &[u8]| {
            chunk.iter().fold(0_u8, |sum, &byte| sum.wrapping_add((byte == b'\n').into()))
        };
        let lines: usize = text.as_bytes().chunks(192).map(newlines).map(usize::from).sum();
        Self { line: self.line + lines, column: 1 + last.chars().count() }
    }
}

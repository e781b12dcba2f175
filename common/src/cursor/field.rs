//! The types that a `{}` in a pattern can stand for.

use super::{BLANKS, Cursor};
use crate::Result;

/// A type that a `{}` in a [pattern](Cursor::scan) can stand for.
///
/// ```
/// # use common::{Cursor, Field, Result};
///
/// #[derive(Debug, PartialEq)]
/// struct Span(u32, u32);
///
/// impl Field<'_> for Span {
///     fn read(text: &mut Cursor) -> Result<Self> {
///         text.scan("{}-{}").map(|(low, high)| Span(low, high))
///     }
/// }
///
/// assert_eq!(Cursor::new("2-4,6-8").scan("{},{}"), Ok([Span(2, 4), Span(6, 8)]));
/// ```
pub trait Field<'a>: Sized {
    /// Whether the field can't tell where it ends, as a string can't. Then `read` is given only the
    /// text before the pattern's next words, or else the rest of the line, and must read it all.
    const OPEN_ENDED: bool = false;

    /// Only `Vec` sets this: a list may be empty, and doesn't end inside brackets.
    #[doc(hidden)]
    const IS_LIST: bool = false;

    /// Reads one value from the start of `text`.
    fn read(text: &mut Cursor<'a>) -> Result<Self>;
}

macro_rules! float {
    ($($type:ty)*) => {$(
        impl Field<'_> for $type {
            fn read(text: &mut Cursor) -> Result<Self> {
                text.skip_blanks();
                let length = float_length(text.unread);
                let number = text.text()[..length].parse().ok().filter(|n: &Self| n.is_finite());
                let number = number.ok_or_else(|| text.error("expected a number"))?;
                text.take(length);
                Ok(number)
            }
        }
    )*};
}
float!(f32 f64);

/// The length of a number such as `-1.5e3`. A `.` or an `e` that no digit follows is left alone.
fn float_length(text: &[u8]) -> usize {
    let is = |at: usize, any: &[u8]| text.get(at).is_some_and(|byte| any.contains(byte));
    let sign = |at| at + usize::from(is(at, b"+-"));
    let digits = |at: usize| at + text[at..].iter().take_while(|b| b.is_ascii_digit()).count();
    let mut end = digits(sign(0));
    if is(end, b".") && digits(end + 1) > end + 1 {
        end = digits(end + 1);
    }
    if is(end, b"eE") && digits(sign(end + 1)) > sign(end + 1) {
        end = digits(sign(end + 1));
    }
    end
}

impl Field<'_> for char {
    #[inline]
    fn read(text: &mut Cursor) -> Result<Self> {
        text.skip_blanks();
        match text.unread {
            [b'\n' | b'\r', ..] => Err(text.error("expected a character")),
            _ => text.char(),
        }
    }
}

impl<'a> Field<'a> for &'a str {
    const OPEN_ENDED: bool = true;

    #[inline]
    fn read(text: &mut Cursor<'a>) -> Result<Self> {
        text.skip_blanks();
        if text.unread.is_empty() {
            return Err(text.error("expected some text"));
        }
        Ok(text.rest().trim_end_matches(BLANKS))
    }
}

impl Field<'_> for String {
    const OPEN_ENDED: bool = true;

    #[inline]
    fn read(text: &mut Cursor) -> Result<Self> {
        <&str>::read(text).map(str::to_owned)
    }
}

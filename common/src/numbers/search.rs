//! Finding integers among other text.

use super::Integer;
use crate::cursor::quick::bits;
use crate::{Cursor, ParseError, Result};

/// Every integer in a text, whatever lies between them.
///
/// A `-` is a sign, unless it follows a digit or a letter, as in `2-4` and `room-7`.
///
/// ```
/// assert_eq!(common::integers("p=0,4 v=3,-3"), Ok(vec![0, 4, 3, -3]));
/// assert_eq!(common::integers("2-4,6-8"), Ok(vec![2, 4, 6, 8]));
/// assert!(common::integers::<u32>("x=-1").is_err());
/// ```
pub fn integers<'a, T: Integer>(text: impl Into<Cursor<'a>>) -> Result<Vec<T>> {
    let mut text = text.into();
    let (all, onwards) = (text.unread, text.onwards());
    let (mut numbers, mut carry) = (Vec::new(), 0);
    for (index, window) in all.chunks(64).enumerate() {
        // A full window is quicker than a short one, so it may reach past the text.
        let digits = bits(&onwards[index << 6..], |byte| byte.is_ascii_digit());
        let digits = digits & u64::MAX >> (64 - window.len());
        let mut starts = digits & !(digits << 1 | carry);
        carry = digits >> 63;
        while starts != 0 {
            text.move_to_integer(all, index << 6 | starts.trailing_zeros() as usize);
            numbers.push(text.number()?);
            starts &= starts - 1;
        }
    }
    Ok(numbers)
}

impl<'a> Cursor<'a> {
    /// Reads all that is left, which must hold exactly `N` integers, as [`integers`] finds them.
    ///
    /// ```
    /// let mut line = common::Cursor::new("flies 14 km/s for 10 seconds");
    /// assert_eq!(line.integers(), Ok([14, 10]));
    /// let error = common::Cursor::new("1x2x3").integers::<u8, 2>().unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 5: expected only 2 numbers");
    /// ```
    #[inline]
    pub fn integers<T: Integer, const N: usize>(&mut self) -> Result<[T; N]> {
        let all = self.unread;
        let mut numbers = std::array::from_fn(|_| T::default());
        for (found, number) in numbers.iter_mut().enumerate() {
            if !self.seek_integer(all) {
                return Err(self.clone().wrong_count(N, Some(found)));
            }
            *number = self.number()?;
        }
        if self.seek_integer(all) { Err(self.clone().wrong_count(N, None)) } else { Ok(numbers) }
    }

    /// Moves to the next integer of `all`, or to the end if there is none. On a short line, a byte
    /// at a time is quickest.
    #[inline(always)]
    fn seek_integer(&mut self, all: &'a [u8]) -> bool {
        let gap = self.unread.iter().position(u8::is_ascii_digit);
        match gap {
            Some(gap) => self.move_to_integer(all, all.len() - self.unread.len() + gap),
            None => self.unread = &all[all.len()..],
        }
        gap.is_some()
    }

    /// Moves to the integer whose first digit is `all[digit]`, or to its sign.
    #[inline(always)]
    fn move_to_integer(&mut self, all: &'a [u8], digit: usize) {
        let signed = match &all[..digit] {
            [b'-'] => true,
            [.., before @ ..0x80, b'-'] => !before.is_ascii_alphanumeric(),
            [before @ .., b'-'] => !self.over(before).ends_in_a_letter(),
            _ => false,
        };
        self.unread = &all[digit - usize::from(signed)..];
    }

    #[cold]
    fn ends_in_a_letter(self) -> bool {
        self.text().ends_with(char::is_alphabetic)
    }

    #[cold]
    fn wrong_count(self, wanted: usize, fewer: Option<usize>) -> ParseError {
        let numbers = if wanted == 1 { "number" } else { "numbers" };
        self.error(match fewer {
            Some(found) => format!("expected {wanted} {numbers}, but found {found}"),
            None => format!("expected only {wanted} {numbers}"),
        })
    }
}

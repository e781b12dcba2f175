//! Integers and digits.

use crate::cursor::{Field, is_space, quick};
use crate::{Cursor, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A built-in integer type.
pub trait Integer: Bounded {}

/// Not exported, so that no other type can be an `Integer`.
pub trait Bounded: FromStr + Display + Default + PartialOrd {
    const MIN: Self;
    const MAX: Self;
    fn narrowed(wide: i64) -> Option<Self>;
}

macro_rules! integer {
    ($($type:ty)*) => {$(
        impl Integer for $type {}
        impl Bounded for $type {
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;
            #[inline]
            fn narrowed(wide: i64) -> Option<Self> {
                wide.try_into().ok()
            }
        }
        impl Field<'_> for $type {
            #[inline(always)]
            fn read(text: &mut Cursor) -> Result<Self> {
                text.number()
            }
        }
    )*};
}
integer!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<'a> Cursor<'a> {
    /// Reads a decimal integer. Only a signed type takes a `+` or a `-`.
    ///
    /// ```
    /// assert_eq!(common::Cursor::new(" -07,").number(), Ok(-7));
    /// let error = common::Cursor::new("256").number::<u8>().unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: expected a number from 0 to 255");
    /// ```
    #[inline(always)]
    pub fn number<T: Integer>(&mut self) -> Result<T> {
        self.number_in(T::MIN..=T::MAX)
    }

    /// Reads a decimal integer that must lie in `range`.
    ///
    /// ```
    /// let error = common::Cursor::new("7").number_in(1..=6).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: expected a number from 1 to 6");
    /// ```
    #[inline(always)]
    pub fn number_in<T: Integer>(&mut self, range: RangeInclusive<T>) -> Result<T> {
        if let Some((wide, rest)) = quick::number(self.unread, T::MIN < T::default())
            && let Some(number) = T::narrowed(wide)
            && range.contains(&number)
        {
            self.unread = rest;
            return Ok(number);
        }
        quick::rarely();
        let mut copy = self.clone();
        let number = copy.plain_number_in(range);
        self.unread = copy.unread;
        number
    }

    #[cold]
    fn plain_number_in<T: Integer>(&mut self, range: RangeInclusive<T>) -> Result<T> {
        self.skip_blanks();
        let (text, signed) = (self.text(), T::MIN < T::default());
        let sign = usize::from(text.starts_with('-') || signed && text.starts_with('+'));
        let digits = text.bytes().skip(sign).take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Err(self.error("expected a number"));
        }
        let number = text[..sign + digits].parse().ok().filter(|n| range.contains(n));
        let number = number.ok_or_else(|| {
            self.error(format_args!("expected a number from {} to {}", range.start(), range.end()))
        })?;
        self.take(sign + digits);
        Ok(number)
    }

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
        let (all, mut runs) = (self.unread, quick::digit_runs(self));
        let noun = if N == 1 { "number" } else { "numbers" };
        let mut numbers = std::array::from_fn(|_| T::default());
        for (found, number) in numbers.iter_mut().enumerate() {
            let Some(digit) = runs.next() else {
                self.unread = &all[all.len()..];
                return Err(self.error(format!("expected {N} {noun}, but found {found}")));
            };
            self.move_to_integer(all, digit);
            *number = self.number()?;
        }
        if let Some(digit) = runs.next() {
            self.move_to_integer(all, digit);
            return Err(self.error(format!("expected only {N} {noun}")));
        }
        self.unread = &all[all.len()..];
        Ok(numbers)
    }

    /// Moves to the integer whose first digit is `all[digit]`, or to its sign.
    #[inline(always)]
    fn move_to_integer(&mut self, all: &'a [u8], digit: usize) {
        let signed = match &all[..digit] {
            [.., before @ ..0x80, b'-'] => !before.is_ascii_alphanumeric(),
            [before @ .., b'-'] => !self.over(before).text().ends_with(char::is_alphabetic),
            _ => false,
        };
        self.unread = &all[digit - usize::from(signed)..];
    }
}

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
    let (all, mut numbers) = (text.unread, Vec::new());
    for digit in quick::digit_runs(&text) {
        text.move_to_integer(all, digit);
        numbers.push(text.number()?);
    }
    Ok(numbers)
}

/// The values of a run of decimal digits.
///
/// ```
/// assert_eq!(common::digits("2333\n"), Ok(vec![2, 3, 3, 3]));
/// ```
pub fn digits<'a>(text: impl Into<Cursor<'a>>) -> Result<Vec<u8>> {
    let mut text = text.into();
    text.skip_blanks();
    let digits = text.take_while(|c| c.is_ascii_digit());
    text.take_while(is_space);
    if digits.is_empty() || !text.unread.is_empty() {
        return Err(text.error("expected a digit"));
    }
    Ok(digits.bytes().map(|digit| digit - b'0').collect())
}

//! The four ways to face.

use super::Point;
use crate::cursor::Field;
use crate::{Cursor, Result};
use std::ops::Mul;

/// A way to face. Added to a [`Point`] it is one step, and `direction * 3` is three.
///
/// ```
/// # use common::{Direction, Point};
/// let (facing, steps): (Direction, i64) = common::Cursor::new("R8").scan("{}{}").unwrap();
/// assert_eq!(Point::ORIGIN + facing.turn_left() * steps, Point::new(0, -8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// `^`, `U` or `N`: towards row 0.
    Up,
    /// `>`, `R` or `E`.
    Right,
    /// `v`, `D` or `S`.
    Down,
    /// `<`, `L` or `W`: towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise from `Up`. `direction as usize` is the index here.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction that one of `^>v<`, `URDL` or `NESW` stands for.
    #[inline]
    pub const fn from_char(c: char) -> Option<Self> {
        match c {
            '^' | 'U' | 'N' => Some(Self::Up),
            '>' | 'R' | 'E' => Some(Self::Right),
            'v' | 'D' | 'S' => Some(Self::Down),
            '<' | 'L' | 'W' => Some(Self::Left),
            _ => None,
        }
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn reverse(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl From<Direction> for Point {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::AROUND[2 * direction as usize]
    }
}

impl Mul<i64> for Direction {
    type Output = Point;

    #[inline]
    fn mul(self, steps: i64) -> Point {
        Point::from(self) * steps
    }
}

impl Field<'_> for Direction {
    #[inline]
    fn read(text: &mut Cursor) -> Result<Self> {
        text.skip_blanks();
        let next = text.unread.first().map_or('\0', |&byte| char::from(byte));
        let cases = [next, next.to_ascii_uppercase(), next.to_ascii_lowercase()];
        let direction = cases
            .into_iter()
            .take(if text.lenient { 3 } else { 1 })
            .find_map(Self::from_char)
            .ok_or_else(|| text.error("expected a direction: one of `^>v<`, `URDL` or `NESW`"))?;
        text.unread = &text.unread[1..];
        Ok(direction)
    }
}

//! Signed points, and what they share with positions.

use super::Position;
use crate::cursor::Field;
use crate::{Cursor, Result};
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A place on a plane, or a move across it. `x` grows to the right and `y` downwards.
///
/// It is written `3,-4`, both in a [pattern](Cursor::scan) and as an answer.
///
/// ```
/// # use common::{Direction, Point};
/// let end = Point::new(1, 1) + Point::new(2, 0) * 3 + Direction::Up;
/// assert_eq!((end.to_string(), end.manhattan(Point::ORIGIN)), ("7,0".to_owned(), 7));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The top left of a grid.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The moves to the eight neighbours, clockwise from above.
    pub const AROUND: [Self; 8] = [
        Self::new(0, -1),
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(1, 1),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(-1, -1),
    ];

    /// The point in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The number of steps to `other`, with no diagonal ones.
    #[inline]
    pub const fn manhattan(self, other: Self) -> i64 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// A quarter turn clockwise around the origin: a move up becomes a move to the right.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// A quarter turn anticlockwise around the origin.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// The same place as a [`Position`], or `None` if a coordinate is negative.
    #[inline]
    pub fn to_position(self) -> Option<Position> {
        Some((self.x.try_into().ok()?, self.y.try_into().ok()?))
    }

    /// The point at a [`Position`].
    #[inline]
    #[expect(clippy::cast_possible_wrap, reason = "no grid is that large")]
    pub const fn from_position((x, y): Position) -> Self {
        Self::new(x as i64, y as i64)
    }
}

impl<By: Into<Self>> Add<By> for Point {
    type Output = Self;

    #[inline]
    fn add(self, by: By) -> Self {
        let by = by.into();
        Self::new(self.x + by.x, self.y + by.y)
    }
}

impl<By: Into<Self>> Sub<By> for Point {
    type Output = Self;

    #[inline]
    fn sub(self, by: By) -> Self {
        let by = by.into();
        Self::new(self.x - by.x, self.y - by.y)
    }
}

impl<By: Into<Self>> AddAssign<By> for Point {
    #[inline]
    fn add_assign(&mut self, by: By) {
        *self = *self + by;
    }
}

impl<By: Into<Self>> SubAssign<By> for Point {
    #[inline]
    fn sub_assign(&mut self, by: By) {
        *self = *self - by;
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Field<'_> for Point {
    #[inline(always)]
    fn read(text: &mut Cursor) -> Result<Self> {
        let x = i64::read(text)?;
        text.expect(",")?;
        Ok(Self::new(x, i64::read(text)?))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A [`Point`] or a [`Position`]. A grid takes either, and answers in the kind that it was given.
pub trait Coordinates: Pair {}

impl Coordinates for Point {}
impl Coordinates for Position {}

/// Not exported, so that no other type can be `Coordinates`.
pub trait Pair: Copy + fmt::Debug {
    /// A negative coordinate becomes one that is too large for any grid.
    fn position(self) -> Position;
    fn moved(self, by: (isize, isize)) -> Option<Self>;
    fn wrapped(self, size: (usize, usize)) -> Self;
}

impl Pair for Position {
    #[inline]
    fn position(self) -> Position {
        self
    }

    #[inline]
    fn moved(self, (dx, dy): (isize, isize)) -> Option<Self> {
        Some((self.0.checked_add_signed(dx)?, self.1.checked_add_signed(dy)?))
    }

    #[inline]
    fn wrapped(self, (width, height): (usize, usize)) -> Self {
        (self.0 % width, self.1 % height)
    }
}

impl Pair for Point {
    #[inline]
    fn position(self) -> Position {
        let unsigned = |n: i64| n.cast_unsigned().try_into().unwrap_or(usize::MAX);
        (unsigned(self.x), unsigned(self.y))
    }

    #[inline]
    fn moved(self, (dx, dy): (isize, isize)) -> Option<Self> {
        Some(Self::new(self.x.checked_add(dx as i64)?, self.y.checked_add(dy as i64)?))
    }

    #[inline]
    fn wrapped(self, size: (usize, usize)) -> Self {
        let size = Self::from_position(size);
        Self::new(self.x.rem_euclid(size.x), self.y.rem_euclid(size.y))
    }
}

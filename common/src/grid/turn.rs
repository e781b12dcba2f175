//! Turning and mirroring a grid.

use super::Grid;

impl<T: Clone> Grid<T> {
    /// A copy that is turned a quarter clockwise.
    #[must_use]
    pub fn rotated_right(&self) -> Self {
        Self::from_fn(self.height, self.width, |(x, y)| self[(y, self.height - 1 - x)].clone())
    }

    /// A copy that is turned a quarter anticlockwise.
    #[must_use]
    pub fn rotated_left(&self) -> Self {
        Self::from_fn(self.height, self.width, |(x, y)| self[(self.width - 1 - y, x)].clone())
    }

    /// A copy whose rows are this grid's columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.height, self.width, |(x, y)| self[(y, x)].clone())
    }

    /// A copy in which left and right have changed places.
    #[must_use]
    pub fn flipped_horizontally(&self) -> Self {
        Self::from_fn(self.width, self.height, |(x, y)| self[(self.width - 1 - x, y)].clone())
    }

    /// A copy in which top and bottom have changed places.
    #[must_use]
    pub fn flipped_vertically(&self) -> Self {
        Self::from_fn(self.width, self.height, |(x, y)| self[(x, self.height - 1 - y)].clone())
    }
}

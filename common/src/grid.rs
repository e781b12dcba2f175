//! A rectangle of cells.

use crate::{Cursor, Result};
use std::ops::{Index, IndexMut};

/// A cell's column and row, `(x, y)`, counted from 0 at the top left.
pub type Position = (usize, usize);

/// A rectangle of cells, indexed by [`Position`]. Indexing outside it panics, as a slice does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

/// Parses a rectangle of characters, spaces included. `cell` maps each, or refuses it with `None`.
///
/// ```
/// let heights = common::grid("123\n456", |c| c.to_digit(10))?;
/// assert_eq!((heights.width(), heights.height(), heights[(2, 0)]), (3, 2, 3));
///
/// let error = common::grid("###\n#", Some).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: expected a row of 3 cells, like the first");
/// # Ok::<(), common::ParseError>(())
/// ```
pub fn grid<'a, T>(
    text: impl Into<Cursor<'a>>,
    mut cell: impl FnMut(char) -> Option<T>,
) -> Result<Grid<T>> {
    let text = text.into();
    let width = text.clone().next_line().unread.chars().count();
    if width == 0 {
        return Err(text.error_here("expected a row of a grid"));
    }
    let ragged = |at: &Cursor| {
        Err(at.error_here(format_args!("expected a row of {width} cells, like the first")))
    };
    let mut cells = Vec::new();
    crate::lines(text, |row| {
        for _ in 0..width {
            let at = row.clone();
            let Ok(c) = row.char() else { return ragged(row) };
            cells.push(cell(c).ok_or_else(|| at.error_here(format_args!("{c:?} is not a cell")))?);
        }
        if row.unread.is_empty() { Ok(()) } else { ragged(row) }
    })?;
    Ok(Grid { width, height: cells.len() / width, cells })
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    ///
    /// ```
    /// let mut seen = common::Grid::filled(7, 5, false);
    /// seen[(6, 4)] = true;
    /// assert_eq!(seen.iter().filter(|(_, seen)| **seen).count(), 1);
    /// ```
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![value; width * height] }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cell at `position`, or `None` outside the grid.
    ///
    /// ```
    /// let grid = common::grid("ab\ncd", Some)?;
    /// assert_eq!((grid.get((0, 1)), grid.get((2, 0))), (Some(&'c'), None));
    /// # Ok::<(), common::ParseError>(())
    /// ```
    pub fn get(&self, position: Position) -> Option<&T> {
        self.contains(position).then(|| &self[position])
    }

    /// Every cell with its position, in reading order.
    ///
    /// ```
    /// let maze = common::grid("..\n.S", Some)?;
    /// assert_eq!(maze.iter().find(|(_, cell)| **cell == 'S'), Some(((1, 1), &'S')));
    /// # Ok::<(), common::ParseError>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Position, &T)> {
        let rows = self.rows().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| ((x, y), cell)))
    }

    /// The rows, from the top.
    ///
    /// ```
    /// assert_eq!(common::grid("ab\ncd", Some)?.rows().last(), Some(&['c', 'd'][..]));
    /// # Ok::<(), common::ParseError>(())
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.width.max(1))
    }

    /// The position `(dx, dy)` away, or `None` outside the grid.
    ///
    /// ```
    /// let grid = common::Grid::filled(3, 3, ());
    /// assert_eq!((grid.step((1, 1), (1, -1)), grid.step((0, 0), (-1, 0))), (Some((2, 0)), None));
    /// ```
    pub fn step(&self, (x, y): Position, (dx, dy): (isize, isize)) -> Option<Position> {
        let to = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
        self.contains(to).then_some(to)
    }

    /// The positions above, right of, below and left of `position` that lie in the grid.
    ///
    /// ```
    /// let grid = common::Grid::filled(3, 3, ());
    /// assert!(grid.neighbours((0, 0)).eq([(1, 0), (0, 1)]));
    /// ```
    pub fn neighbours(&self, position: Position) -> impl Iterator<Item = Position> + use<T> {
        // Worked out at once, so that the grid can be changed while they are visited.
        [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|by| self.step(position, by)).into_iter().flatten()
    }

    fn contains(&self, (x, y): Position) -> bool {
        x < self.width && y < self.height
    }

    #[track_caller]
    fn offset(&self, (x, y): Position) -> usize {
        let Self { width, height, .. } = self;
        assert!(self.contains((x, y)), "({x}, {y}) is outside the grid of {width} by {height}");
        y * width + x
    }
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, position: Position) -> &T {
        &self.cells[self.offset(position)]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, position: Position) -> &mut T {
        let offset = self.offset(position);
        &mut self.cells[offset]
    }
}

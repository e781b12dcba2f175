//! A rectangle of cells.

mod direction;
mod draw;
mod parse;
mod point;
mod quick;
mod turn;

pub use direction::Direction;
pub use parse::{byte_grid, grid, padded_grid};
pub use point::{Coordinates, Point};

use std::borrow::Borrow;
use std::ops::{Index, IndexMut};

/// A cell's column and row, `(x, y)`, counted from 0 at the top left.
pub type Position = (usize, usize);

/// The step in each [`Direction`].
const STEPS: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// A rectangle of cells, indexed by a [`Point`] or a [`Position`]. Indexing outside it panics, as a
/// slice does. Printing it, with `{}` or `{:?}`, draws it.
///
/// ```
/// # use common::Point;
/// let mut maze = common::grid("#.\n.S", Some).unwrap();
/// assert_eq!((maze.get((0, 0)), maze.get((2, 0))), (Some(&'#'), None));
/// assert_eq!(maze.find('S'), Some(Point::new(1, 1)));
/// assert_eq!(maze.iter().last(), Some(((1, 1), &'S')));
/// assert_eq!((maze.step((0, 1), (1, -1)), maze.step((0, 0), (-1, 0))), (Some((1, 0)), None));
/// assert!(maze.neighbours((0, 0)).eq([(1, 0), (0, 1)]));
/// assert!(maze.neighbours8((0, 0)).eq([(1, 0), (1, 1), (0, 1)]));
/// assert_eq!(maze.wrap(Point::new(-1, 4)), Point::new(1, 0));
/// maze[(1, 0)] = 'E';
/// assert_eq!(maze.rows().next(), Some(&['#', 'E'][..]));
/// assert!(maze.columns().map(String::from_iter).eq(["#.", "ES"]));
/// assert_eq!(maze.map(|&cell| cell == '#').rotated_right().to_string(), ".#\n..");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![value; width * height] }
    }

    /// A grid with `cell` of each position, in reading order.
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(Position) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..height {
            cells.extend((0..width).map(|x| cell((x, y))));
        }
        Self { width, height, cells }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether `position` lies in the grid.
    #[inline]
    pub fn contains(&self, position: impl Coordinates) -> bool {
        self.offset(position).is_some()
    }

    /// The cell at `position`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, position: impl Coordinates) -> Option<&T> {
        self.cells.get(self.offset(position)?)
    }

    /// The cell at `position`, to be changed, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, position: impl Coordinates) -> Option<&mut T> {
        self.offset(position).map(|offset| &mut self.cells[offset])
    }

    /// Exchanges two cells. Panics if either is outside the grid.
    #[inline]
    pub fn swap<P: Coordinates>(&mut self, one: P, other: P) {
        let offset = |position| self.offset(position).unwrap_or_else(|| self.outside(position));
        let (one, other) = (offset(one), offset(other));
        self.cells.swap(one, other);
    }

    /// The first cell, in reading order, that equals `value`.
    pub fn find(&self, value: T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.find_all(value).next()
    }

    /// The point of every cell that equals `value`, in reading order.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Point>
    where
        T: PartialEq,
    {
        let found = self.cells.iter().enumerate().filter(move |(_, cell)| **cell == value);
        found.map(|(offset, _)| Point::from_position((offset % self.width, offset / self.width)))
    }

    /// Every point of the grid, in reading order. The grid can be changed while they are visited.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::from_position((x, y))))
    }

    /// Every cell with its position, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, &T)> {
        let rows = self.rows().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| ((x, y), cell)))
    }

    /// Every cell, to be changed, with its position, in reading order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Position, &mut T)> {
        let rows = self.cells.chunks_mut(self.width.max(1)).enumerate();
        rows.flat_map(|(y, row)| row.iter_mut().enumerate().map(move |(x, cell)| ((x, y), cell)))
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.width.max(1))
    }

    /// The columns, from the left, each read from the top.
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T> + Clone> {
        (0..self.width).map(move |x| (0..self.height).map(move |y| &self[(x, y)]))
    }

    /// A grid of the same size, with `change` of each cell.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(change).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    /// Where `position` falls if the grid repeats in every direction. Panics if it has no cells.
    #[inline]
    pub fn wrap<P: Coordinates>(&self, position: P) -> P {
        position.wrapped((self.width, self.height))
    }

    /// The position `(dx, dy)` away, or `None` outside the grid.
    #[inline]
    pub fn step<P: Coordinates>(&self, position: P, by: (isize, isize)) -> Option<P> {
        position.moved(by).filter(|&to| self.offset(to).is_some())
    }

    /// The next position in a direction, or `None` outside the grid.
    #[inline]
    pub fn step_towards<P: Coordinates>(&self, position: P, direction: Direction) -> Option<P> {
        self.step(position, STEPS[direction as usize])
    }

    /// The positions above, right of, below and left of `position` that lie in the grid.
    #[inline]
    pub fn neighbours<P: Coordinates>(&self, position: P) -> impl Iterator<Item = P> + use<T, P> {
        // Worked out at once, so that the grid can be changed while they are visited.
        STEPS.map(|by| self.step(position, by)).into_iter().flatten()
    }

    /// The eight positions around `position` that lie in the grid, clockwise from above.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "each move is -1, 0 or 1")]
    pub fn neighbours8<P: Coordinates>(&self, position: P) -> impl Iterator<Item = P> + use<T, P> {
        let step = |by: Point| self.step(position, (by.x as isize, by.y as isize));
        Point::AROUND.map(step).into_iter().flatten()
    }

    #[inline]
    fn offset(&self, position: impl Coordinates) -> Option<usize> {
        let (x, y) = position.position();
        // Inside the grid, this is below the number of cells.
        (x < self.width && y < self.height).then(|| y.wrapping_mul(self.width).wrapping_add(x))
    }

    #[cold]
    #[track_caller]
    fn outside(&self, position: impl Coordinates) -> ! {
        panic!("{position:?} is outside the grid of {} by {}", self.width, self.height)
    }
}

impl Grid<bool> {
    /// The smallest grid that holds all the points, `true` at each. Its top left is at their least
    /// `x` and least `y`.
    ///
    /// ```
    /// # use common::{Grid, Point};
    /// let stars = Grid::from_points([Point::new(-1, 5), Point::new(1, 6)]);
    /// assert_eq!(stars.to_string(), "#..\n..#");
    /// ```
    pub fn from_points(points: impl IntoIterator<Item = impl Borrow<Point>>) -> Self {
        let points: Vec<Point> = points.into_iter().map(|point| *point.borrow()).collect();
        let span = |axis: fn(&Point) -> i64| {
            let (least, most) = (points.iter().map(axis).min()?, points.iter().map(axis).max()?);
            Some((least, usize::try_from(most.abs_diff(least)).unwrap_or(usize::MAX) + 1))
        };
        let (left, width) = span(|point| point.x).unwrap_or_default();
        let (top, height) = span(|point| point.y).unwrap_or_default();
        let mut grid = Self::filled(width, height, false);
        for &point in &points {
            grid[point - Point::new(left, top)] = true;
        }
        grid
    }
}

// One generic implementation, so that a cell's type is known before the index's is.
impl<T, P: Coordinates> Index<P> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: P) -> &T {
        let Some(offset) = self.offset(position) else { self.outside(position) };
        &self.cells[offset]
    }
}

impl<T, P: Coordinates> IndexMut<P> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, position: P) -> &mut T {
        let Some(offset) = self.offset(position) else { self.outside(position) };
        &mut self.cells[offset]
    }
}

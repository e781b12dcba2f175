//! Reading a grid from text.

use super::{Grid, quick};
use crate::{Cursor, Result};

/// Parses a rectangle of characters, spaces included. `cell` maps each, or refuses it with `None`.
///
/// ```
/// let heights = common::grid("123\n456", |c| c.to_digit(10)).unwrap();
/// assert_eq!((heights.width(), heights.height(), heights[(2, 0)]), (3, 2, 3));
///
/// let error = common::grid("###\n#", Some).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: expected a row of 3 cells, like the first");
/// ```
pub fn grid<'a, T>(
    text: impl Into<Cursor<'a>>,
    mut cell: impl FnMut(char) -> Option<T>,
) -> Result<Grid<T>> {
    let text = text.into();
    match quick::cells(&text, &mut cell) {
        Some(grid) => Ok(grid),
        None => rows(text, None, cell),
    }
}

/// Parses a rectangle of ASCII characters, and keeps them as bytes. No grid is quicker to read.
pub fn byte_grid<'a>(text: impl Into<Cursor<'a>>) -> Result<Grid<u8>> {
    let text = text.into();
    match quick::bytes(&text) {
        Some(grid) => Ok(grid),
        None => rows(text, None, |c| c.is_ascii().then_some(c as u8)),
    }
}

/// Parses a ragged map like [`grid`], as if spaces filled each row to the length of the longest.
///
/// ```
/// let map = common::padded_grid("  #\n#", Some).unwrap();
/// assert_eq!(map.to_string(), "  #\n#  ");
/// ```
pub fn padded_grid<'a, T>(
    text: impl Into<Cursor<'a>>,
    cell: impl FnMut(char) -> Option<T>,
) -> Result<Grid<T>> {
    let text = text.into();
    let lengths = crate::lines(text.clone(), |row| Ok(row.rest().chars().count()))?;
    rows(text, Some(lengths.into_iter().max().unwrap_or(0)), cell)
}

/// A grid with a row for each line. Either spaces fill the rows to `padded_width`, or all must be
/// as wide as the first.
fn rows<T>(
    text: Cursor,
    padded_width: Option<usize>,
    mut cell: impl FnMut(char) -> Option<T>,
) -> Result<Grid<T>> {
    let width = padded_width.unwrap_or_else(|| text.clone().next_line().text().chars().count());
    let padding = padded_width.map(|_| ' ');
    if width == 0 {
        return Err(text.error_here("expected a row of a grid"));
    }
    let ragged = format_args!("expected a row of {width} cells, like the first");
    let mut cells = Vec::with_capacity(text.unread.len());
    crate::lines(text, |row| {
        let mut chars = row.rest().chars();
        let error = |at: &str, message| Err(row.over(at.as_bytes()).error_here(message));
        for _ in 0..width {
            let at = chars.as_str();
            let Some(c) = chars.next().or(padding) else { return error(at, ragged.to_string()) };
            let Some(value) = cell(c) else { return error(at, format!("{c:?} is not a cell")) };
            cells.push(value);
        }
        if chars.as_str().is_empty() { Ok(()) } else { error(chars.as_str(), ragged.to_string()) }
    })?;
    Ok(Grid { width, height: cells.len() / width, cells })
}

//! Printing a grid as a picture.

use super::Grid;
use std::any::type_name;
use std::fmt;

/// A line a row, with no final line end. `bool`s are `#` and `.`, and bytes are characters if all
/// of them are printable. If any cell is wider than a character, columns are aligned and spaced.
///
/// ```
/// let digits = common::grid("19\n52", |c| c.to_digit(10)).unwrap();
/// assert_eq!(digits.to_string(), "19\n52");
/// assert_eq!(digits.map(|n| n * 2).to_string(), " 2 18\n10  4");
/// assert_eq!(digits.map(|&n| n > 4).to_string(), ".#\n#.");
/// ```
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        draw::<T>(&self.map(T::to_string), f)
    }
}

/// The size, and below it the picture.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Grid of {} by {}:", self.width, self.height)?;
        draw::<T>(&self.map(|cell| format!("{cell:?}")), f)
    }
}

/// Lays out the `texts` that cells of type `T` printed.
fn draw<T>(texts: &Grid<String>, f: &mut fmt::Formatter) -> fmt::Result {
    let symbols: Option<Vec<char>> = texts.cells.iter().map(|text| symbol::<T>(text)).collect();
    let cells = match symbols {
        Some(symbols) => &symbols.into_iter().map(String::from).collect(),
        None => &texts.cells,
    };
    let width = cells.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let gap = if width > 1 { " " } else { "" };
    for (offset, text) in cells.iter().enumerate() {
        let before = if offset % texts.width == 0 { "\n" } else { gap };
        write!(f, "{}{text:>width$}", if offset == 0 { "" } else { before })?;
    }
    Ok(())
}

/// The character for a cell that printed as `text`, where its type has a better one. Types are told
/// apart by name, as a trait for it would leave out grids of other crates' types.
fn symbol<T>(text: &str) -> Option<char> {
    let is = |name| type_name::<T>() == name;
    if is(type_name::<bool>()) {
        Some(if text == "true" { '#' } else { '.' })
    } else if is(type_name::<u8>()) {
        text.parse::<u8>().ok().map(char::from).filter(|c| (' '..='~').contains(c))
    } else if is(type_name::<char>()) {
        // `Debug` quotes a character, and escapes these two.
        match text.strip_prefix('\'')?.strip_suffix('\'')? {
            r"\\" => Some('\\'),
            r"\'" => Some('\''),
            bare => bare.parse().ok(),
        }
    } else {
        None
    }
}

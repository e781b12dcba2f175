//! The quick path for reading a grid. What it declines is read a character at a time.

use super::Grid;
use crate::Cursor;

/// The text as a grid, if it is rows of printable ASCII with one `\n` between each two.
pub(super) fn bytes(text: &Cursor) -> Option<Grid<u8>> {
    let data = text.text().trim_end_matches('\n');
    let width = data.find('\n').unwrap_or(data.len());
    let mut cells = Vec::with_capacity(data.len());
    for line in data.as_bytes().chunks(width + 1) {
        let (row, [] | [b'\n']) = line.split_at_checked(width)? else { return None };
        cells.extend_from_slice(row);
    }
    // With no early exit, this becomes vector code.
    let printable = cells.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if !printable || width == 0 || text.lenient {
        return None;
    }
    Some(Grid { width, height: cells.len() / width, cells })
}

/// `cell` of each character, unless it refuses one.
///
/// The compiler makes vector code of `cell` only in a loop that can't stop early. So a refused
/// character is marked by its top bit, and the first one, which was accepted, stands in for it.
pub(super) fn cells<T, F: FnMut(char) -> Option<T>>(
    text: &Cursor,
    cell: &mut F,
) -> Option<Grid<T>> {
    // A closure with state would notice those extra calls.
    if size_of::<F>() > 0 {
        return None;
    }
    let bytes = bytes(text)?;
    // A `match` needs its stand-in to be a constant, and most maps start with one of these two.
    match char::from(bytes.cells[0]) {
        '#' => without_stopping(bytes, cell, || '#'),
        '.' => without_stopping(bytes, cell, || '.'),
        first => without_stopping(bytes, cell, move || first),
    }
}

fn without_stopping<T>(
    mut bytes: Grid<u8>,
    cell: &mut impl FnMut(char) -> Option<T>,
    first: impl Fn() -> char,
) -> Option<Grid<T>> {
    let mut cells = Vec::with_capacity(bytes.cells.len());
    cells.push(cell(first())?);
    cells.extend(bytes.cells[1..].iter_mut().map(move |byte| {
        let value = cell(char::from(*byte));
        *byte |= if value.is_some() { 0 } else { 0x80 };
        value.or_else(|| cell(first())).expect("the first character was accepted before")
    }));
    bytes.cells.is_ascii().then_some(Grid { width: bytes.width, height: bytes.height, cells })
}

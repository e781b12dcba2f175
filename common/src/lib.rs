//! Parsing helpers, and the home of any other code that several days share.
//!
//! [`lines`], [`blocks`] and [`separated`] cut a text into pieces and hand each to your function
//! as a [`Cursor`]. They nest freely. Whatever your function leaves unread is an error, as is a
//! number that doesn't fit, and every [`ParseError`] knows its line and column in the whole input.
//!
//! ```
//! let moves = common::lines("move 3 up\nmove 12 down", |line| {
//!     line.expect("move ")?;
//!     let steps: i32 = line.number()?;
//!     Ok(steps * line.choice(&[("up", 1), ("down", -1)])?)
//! });
//! assert_eq!(moves, Ok(vec![3, -12]));
//! ```
//!
//! Give code of your own a file of its own, and a `mod` line below. A new way to read is a method
//! of `Cursor`, like `word` in `cursor.rs`, and a new type for patterns implements [`Field`]. The
//! two files named `quick.rs` only add speed, and you can skip them.

mod cursor;
mod error;
mod grid;
mod numbers;
mod pieces;

pub use cursor::*;
pub use error::{ParseError, Result};
pub use grid::*;
pub use numbers::{Integer, digits, integers};
pub use pieces::{blocks, lines, repeated, separated};

//! The quick parser: a vector of bytes at a time, with one branch for each vector.
//!
//! It accepts lines of `Game <1 to 9 digits>:`, then items ` <1 or 2 digits> <colour>` joined by
//! `,` or `;`, and leaves any other text to the readable code.
//!
//! Scalar code reads a line's header. The rest is walked in windows of one vector, in which each
//! lane looks at its own byte and at a few before it. That is enough to check the byte, as
//! [`grammar`] explains, and to find the [`counts`], which lie a fixed way behind their colours:
//!
//! ```text
//! text              _  1  2  _  r  e  d  ,  _  7  _  b  l  u  e \n  G  a  m  e
//! beyond the line   .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  x  x  x  x    ignored
//! `d` is 1 back     .  .  .  .  .  .  .  x  .  .  .  .  .  .  .  .  .  .  .  .    red
//! `g` is 3 back     .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .    green
//! `b` is 3 back     .  .  .  .  .  .  .  .  .  .  .  .  .  .  x  .  .  .  .  .    blue
//! 6 and 5 back      .  .  .  .  .  .  . 12  .  .  .  .  .  .  7  .  .  .  .  .    its count
//! ```
//!
//! Each colour keeps a maximum in every lane, and these become one number at the line's end. A
//! window that would pass the end of the text comes from a copy of that end, padded with newlines.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

mod counts;
pub(crate) mod grammar;

use crate::{Cubes, Game};
use counts::{BACK, Maxima};
use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use grammar::Classes;

/// A vector of bytes, of any width.
pub(crate) trait Lanes<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
}
impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> Lanes<S> for V {}

/// The most lanes that a vector has.
const WIDEST: usize = 64;
/// The most bytes that are read at once.
const REACH: usize = BACK + WIDEST;
/// How many games get their room at once.
const BATCH: usize = 128;

/// The games, or `None` to leave the text to the readable code.
pub(crate) fn parse(input: &str) -> Option<Vec<Game>> {
    parse_on(Level::new(), input.as_bytes())
}

/// Parses with the widest vectors that `level` has.
pub(crate) fn parse_on(level: Level, text: &[u8]) -> Option<Vec<Game>> {
    fn native<S: Simd>(simd: S, text: &[u8]) -> Option<Vec<Game>> {
        games::<S, S::u8s>(simd, text)
    }
    dispatch!(level, simd => native(simd, text))
}

/// Parses with vectors of type `V`.
pub(crate) fn games<S: Simd, V: Lanes<S>>(simd: S, text: &[u8]) -> Option<Vec<Game>> {
    let last = &text[text.len().saturating_sub(REACH)..];
    let mut end = [b'\n'; _];
    end[REACH - last.len()..REACH].copy_from_slice(last);
    let mut reader = Reader { rest: text, end: &end, padding: 0 };

    let mut games = Vec::new();
    loop {
        // The `Vec` grows out here, since a call in the vector loop would spill its registers.
        let known = games.len();
        games.resize(known + BATCH, Game::default());
        let count = fill::<S, V>(simd, &mut reader, &mut games[known..])?;
        if reader.is_done() {
            games.truncate(known + count);
            return Some(games);
        }
    }
}

/// Reads lines until `batch` is full or the text ends, and says how many.
#[inline(never)]
fn fill<S: Simd, V: Lanes<S>>(simd: S, text: &mut Reader, batch: &mut [Game]) -> Option<usize> {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut reader = *text;
            let mut allowed = V::splat(simd, u8::MAX);
            let mut count = 0;
            for game in batch {
                let (id, length) = header(reader.peek()?)?;
                reader.skip(length - BACK);
                *game = Game { id, most: items(&mut reader, &mut allowed)? };
                count += 1;
                if reader.is_done() {
                    break;
                }
            }
            *text = reader;
            (allowed.reduce_min() > 0).then_some(count)
        },
    )
}

/// The id in `Game 7:`, and that header's length.
#[inline(always)]
fn header(line: &[u8; REACH]) -> Option<(u32, usize)> {
    let digits = line.strip_prefix(b"Game ")?;
    let (mut id, mut length) = (0, 0);
    while length < 9
        && let Some(digit) = char::from(digits[length]).to_digit(10)
    {
        (id, length) = (10 * id + digit, length + 1);
    }
    (length > 0 && digits[length] == b':').then_some((id, "Game :".len() + length))
}

/// Each colour's largest count in the rest of a line, with `reader` starting `BACK` bytes early.
///
/// A wrong byte leaves a zero in `allowed`.
#[inline(always)]
fn items<S: Simd, V: Lanes<S>>(reader: &mut Reader, allowed: &mut V) -> Option<Cubes> {
    /// A load from `WIDEST - n` is set in the lanes after lane `n`.
    static AFTER: [[u8; WIDEST + 1]; 2] = [[0; _], [u8::MAX; _]];

    let simd = allowed.token();
    let mut classes = Classes::before_line(simd);
    let mut maxima = Maxima::new(simd);
    loop {
        let window = reader.peek()?;
        let text: V = load(simd, &window[BACK..]);
        let newlines = text.simd_eq(b'\n').to_bitmask();
        let newline = (newlines.trailing_zeros() as usize).min(V::LEN);
        let beyond: V = load(simd, &AFTER.as_flattened()[WIDEST - newline..]);

        classes = classes.next(text);
        *allowed = allowed.min(classes.allowed() | beyond);
        maxima.raise(&classes, window, beyond);
        if newlines != 0 {
            reader.skip(BACK + newline + 1);
            return Some(maxima.largest());
        }
        reader.skip(V::LEN);
    }
}

/// Reads a text that seems to go on with newlines.
#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a [u8],
    /// The text's last `REACH` bytes, and as many newlines.
    end: &'a [u8; 2 * REACH],
    /// How much of `rest` is not text: none until it moves into `end`.
    padding: usize,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn peek(&mut self) -> Option<&'a [u8; REACH]> {
        if self.rest.len() < REACH {
            rarely();
            (self.rest, self.padding) = (&self.end[REACH - self.rest.len()..], REACH);
        }
        self.rest.first_chunk()
    }

    #[inline(always)]
    fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.rest.len() <= self.padding
    }
}

/// Marks a branch as seldom taken.
#[cold]
#[inline]
fn rarely() {}

#[inline(always)]
fn load<S: Simd, V: Lanes<S>>(simd: S, bytes: &[u8]) -> V {
    V::from_slice(simd, &bytes[..V::LEN])
}

/// `table[i % 16]` in each lane whose `i` is below 128. In the others it may be 0 instead.
#[inline(always)]
fn lookup<S: Simd, V: Lanes<S>>(table: [u8; 16], indices: V) -> V {
    // The shuffle of x86 does just that by itself.
    let x86 = cfg!(any(target_arch = "x86", target_arch = "x86_64"));
    let table = V::block_splat(u8x16::simd_from(indices.token(), table));
    table.swizzle_dyn_within_blocks(if x86 { indices } else { indices & 15 })
}

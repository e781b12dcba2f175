//! The quick parser: a vector of bytes at a time.
//!
//! It accepts lines of `Game <1 to 9 digits>:`, then items ` <1 or 2 digits> <colour>` joined by
//! `,` or `;`, and leaves any other text to the readable code.
//!
//! A search finds where each line ends, and scalar code reads its header. The rest is walked in
//! windows of one vector, in which each lane looks at its own byte and at a few before it. That is
//! enough to check the byte, as [`grammar`] explains, and to find the [`counts`], which lie a fixed
//! way behind their colours:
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
//! Each colour keeps a maximum in every lane, and these become one number after the line's end. A
//! line's last window reaches beyond it, so the last lines are read from a padded copy.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

mod counts;
pub(crate) mod grammar;

use crate::{Cubes, Game};
use counts::{BACK, Maxima, largest};
use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};
use grammar::Classes;

/// A vector of bytes, of any width.
pub(crate) trait Lanes<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
}
impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> Lanes<S> for V {}

/// The most lanes that a vector has.
const WIDEST: usize = 64;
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
    let mut games = Vec::with_capacity(BATCH);
    let rest = append::<S, V>(simd, text, &mut games)?;
    let padded = [rest.strip_suffix(b"\n").unwrap_or(rest), b"\n", &[0; 2 * WIDEST]].concat();
    append::<S, V>(simd, &padded, &mut games)?;
    Some(games)
}

/// Adds the games of `text`, and gives back the lines that end too near its end.
fn append<'a, S: Simd, V: Lanes<S>>(
    simd: S,
    mut text: &'a [u8],
    games: &mut Vec<Game>,
) -> Option<&'a [u8]> {
    loop {
        // The `Vec` grows out here, since a call in the vector loop would spill its registers.
        let known = games.len();
        games.resize((known + 1).next_multiple_of(BATCH), Game::default());
        let unused = simd.vectorize(
            #[inline(always)]
            || fill::<S, V>(simd, &mut text, &mut games[known..]),
        )?;
        if unused > 0 {
            games.truncate(games.len() - unused);
            return Some(text);
        }
    }
}

/// Moves games from `text` to `slots` until either runs out, and says how many slots are left.
#[inline(always)]
fn fill<S: Simd, V: Lanes<S>>(simd: S, text: &mut &[u8], slots: &mut [Game]) -> Option<usize> {
    let (all, mut start, mut slots) = (*text, 0, slots.iter_mut());
    let mut allowed = V::splat(simd, u8::MAX);
    // A line's maxima take long to become numbers, so that is done while the next line is read.
    let (mut most, mut maxima) = (&mut Cubes::default(), V::splat(simd, 0));
    // The search takes even steps: begun anew at each line, it would wait for the line before.
    let mut offset = 0;
    'text: for &block in all[..all.len().saturating_sub(WIDEST)].as_chunks().0 {
        let mut newlines = u8x64::simd_from(simd, block).simd_eq(b'\n').to_bitmask();
        while newlines != 0 {
            let Some(game) = slots.next() else { break 'text };
            let end = offset + newlines.trailing_zeros() as usize;
            let line = &all[start..end + WIDEST];
            let (id, length) = header(line.first_chunk()?)?;
            game.id = id;
            let next = items(&line[length - BACK..], &mut allowed)?;
            *most = largest(maxima);
            (most, maxima) = (&mut game.most, next);
            (start, newlines) = (end + 1, newlines & (newlines - 1));
        }
        offset += WIDEST;
    }
    *most = largest(maxima);
    *text = &all[start..];
    (allowed.reduce_min() > 0).then_some(slots.len())
}

/// The id in `Game 7:`, and that header's length.
#[inline(always)]
fn header(line: &[u8; WIDEST]) -> Option<(u32, usize)> {
    let [b'G', b'a', b'm', b'e', b' ', digits @ ..] = line else { return None };
    let (mut id, mut length) = (0, 0);
    while length < 9
        && let Some(digit) = char::from(digits[length]).to_digit(10)
    {
        (id, length) = (10 * id + digit, length + 1);
    }
    (length > 0 && digits[length] == b':').then_some((id, "Game :".len() + length))
}

/// The interleaved maxima of a line's items, given with `BACK` bytes before them and `WIDEST` after
/// them. A wrong byte leaves a zero in `allowed`.
#[inline(always)]
fn items<S: Simd, V: Lanes<S>>(mut rest: &[u8], allowed: &mut V) -> Option<V> {
    /// A load from `WIDEST - n` is set in the lanes after lane `n`.
    static AFTER: [[u8; WIDEST + 1]; 2] = [[0; _], [u8::MAX; _]];

    let simd = allowed.token();
    let (mut classes, mut maxima) = (Classes::before_line(simd), Maxima::new(simd));
    while rest.len() >= BACK + V::LEN + WIDEST {
        classes = classes.next(load(simd, &rest[BACK..]));
        *allowed = allowed.min(classes.allowed());
        maxima.raise(&classes, rest, V::splat(simd, 0));
        rest = &rest[V::LEN..];
    }
    let newline = rest.len().checked_sub(BACK + WIDEST)?;
    let beyond: V = load(simd, &AFTER.as_flattened()[WIDEST - newline..]);
    classes = classes.next(load(simd, &rest[BACK..]));
    *allowed = allowed.min(classes.allowed() | beyond);
    maxima.raise(&classes, rest, beyond);
    Some(maxima.interleaved())
}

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

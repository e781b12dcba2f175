//! The quick parser: a vector of bytes at a time, with no branch on what they hold.
//!
//! It accepts lines of `Game <1 to 9 digits>:`, then items ` <1 or 2 digits> <colour>` joined by
//! `,` or `;`, and leaves any other text to the readable code.
//!
//! Scalar code reads a line's header. The rest is walked in windows of one vector, in which each
//! lane looks at its own byte and at a few before it. That is enough to check the byte, as
//! [`grammar`] explains. It also finds the counts, which lie a fixed way behind their colours:
//!
//! ```text
//! text              _ 1 2 _ r e d , _ 7 _ b l u e ; _ 3 _ r e d \n
//! 6 and 5 back      . . . . . . . 12. . . . . . 7 . . . . . . . 3    as a number; `_` counts 0
//! `d` is 1 back     . . . . . . . x . . . . . . . . . . . . . . x    red: 12
//! `g` is 3 back     . . . . . . . . . . . . . . . . . . . . . . .    green: 0
//! `b` is 3 back     . . . . . . . . . . . . . . x . . . . . . . .    blue: 7
//! ```
//!
//! Each colour keeps a lane-wise maximum, which becomes one number at the line's end. A count is
//! at most 99, so it fits its lane. Lanes past the newline are ignored, and a window that would
//! pass the end of the text comes from a copy of that end, padded with newlines.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

pub(crate) mod grammar;

use crate::Game;
use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use grammar::{Class, lookup};

/// The games, or `None` to leave the text to the readable code.
pub(crate) fn parse(input: &str) -> Option<Vec<Game>> {
    parse_on(Level::new(), input.as_bytes())
}

/// Parses with the widest vectors that `level` has.
pub(crate) fn parse_on(level: Level, text: &[u8]) -> Option<Vec<Game>> {
    #[inline(always)]
    fn native<S: Simd>(simd: S, text: &[u8]) -> Option<Vec<Game>> {
        games::<S, S::u8s>(simd, text)
    }
    dispatch!(level, simd => native(simd, text))
}

/// A vector of bytes, of any width.
pub(crate) trait Lanes<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
}
impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> Lanes<S> for V {}

const WIDEST: usize = 64;
/// How far a lane looks back: to a count's tens digit.
const BACK: usize = "12 red".len();
/// The most that is read at once.
const REACH: usize = BACK + WIDEST;

/// A tens digit's value less `'0'`, by its low four bits. Those of a space are 0.
const TENS: [u8; 16] = {
    let mut tens = [0; _];
    let mut digit = 0_u8;
    while digit < 10 {
        tens[digit as usize] = (10 * digit).wrapping_sub(b'0');
        digit += 1;
    }
    tens
};

/// A load from `WIDEST - n` has its first `n` lanes set.
static FIRST: [[u8; WIDEST]; 2] = [[u8::MAX; _], [0; _]];

/// A text that seems to go on with newlines.
struct Padded<'a> {
    text: &'a [u8],
    /// The text's last `REACH` bytes, and the padding.
    end: [u8; 3 * REACH],
}

impl<'a> Padded<'a> {
    fn new(text: &'a [u8]) -> Self {
        let last = &text[text.len().saturating_sub(REACH)..];
        let mut end = [b'\n'; _];
        end[REACH - last.len()..REACH].copy_from_slice(last);
        Self { text, end }
    }

    #[inline(always)]
    fn at(&self, position: usize) -> Option<&[u8; REACH]> {
        let whole = self.text.get(position..).and_then(<[u8]>::first_chunk);
        whole.or_else(|| self.end.get(position + REACH - self.text.len()..)?.first_chunk())
    }
}

/// Parses with vectors of type `V`.
#[inline(always)]
pub(crate) fn games<S: Simd, V: Lanes<S>>(simd: S, text: &[u8]) -> Option<Vec<Game>> {
    let padded = Padded::new(text);
    let mut games = Vec::new();
    let mut batch = [Game::default(); 128];
    let mut position = 0;
    loop {
        let count = fill::<S, V>(simd, &padded, &mut position, &mut batch)?;
        games.extend_from_slice(&batch[..count]);
        if position >= text.len() {
            return Some(games);
        }
    }
}

/// Reads at least one line into `batch`, and says how many.
///
/// It stands apart from the growing `Vec`, since a call in its loop would spill the registers.
#[inline(never)]
fn fill<S: Simd, V: Lanes<S>>(
    simd: S,
    padded: &Padded,
    position: &mut usize,
    batch: &mut [Game],
) -> Option<usize> {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut at = *position;
            let mut valid = V::splat(simd, u8::MAX);
            let mut count = 0;
            for game in batch {
                let (id, length) = header(padded.at(at)?)?;
                let most;
                (most, at) = body(simd, padded, at + length, &mut valid)?;
                *game = Game { id, most };
                count += 1;
                if at >= padded.text.len() {
                    break;
                }
            }
            *position = at;
            (valid.reduce_min() > 0).then_some(count)
        },
    )
}

/// The id in `Game 7:`, and that header's length.
#[inline(always)]
fn header(line: &[u8; REACH]) -> Option<(u32, usize)> {
    let digits = line.strip_prefix(b"Game ")?;
    let mut id = 0;
    for (i, &byte) in digits[..10].iter().enumerate() {
        match byte {
            b':' if i > 0 => return Some((id, "Game :".len() + i)),
            b'0'..=b'9' if i < 9 => id = 10 * id + u32::from(byte - b'0'),
            _ => break,
        }
    }
    None
}

/// Each colour's largest count from `at` to the line's end, and where the next line starts.
///
/// A wrong byte leaves a zero in `valid`.
#[inline(always)]
fn body<S: Simd, V: Lanes<S>>(
    simd: S,
    padded: &Padded,
    mut at: usize,
    valid: &mut V,
) -> Option<([u32; 3], usize)> {
    let mut before = grammar::line_start::<S, V>(simd);
    let mut most = [V::splat(simd, 0); 3];
    loop {
        let window = padded.at(at - BACK)?;
        let text = V::from_slice(simd, &window[BACK..][..V::LEN]);
        let class = Class::of(text, before);
        let counts = lookup(TENS, V::from_slice(simd, &window[..V::LEN]))
            + V::from_slice(simd, &window[1..][..V::LEN]);

        let newlines = text.simd_eq(b'\n').to_bitmask();
        if newlines == 0 {
            *valid = valid.min(class.allowed());
            raise(&mut most, &class, counts);
            before = class.here;
            at += V::LEN;
        } else {
            let length = newlines.trailing_zeros() as usize + 1;
            let in_line = V::from_slice(simd, &FIRST.as_flattened()[WIDEST - length..][..V::LEN]);
            *valid = valid.min(class.allowed() | !in_line);
            raise(&mut most, &class, counts & in_line);
            let most = [most[0].reduce_max(), most[1].reduce_max(), most[2].reduce_max()];
            return Some((most.map(u32::from), at + length));
        }
    }
}

/// Lets each count raise the maximum of its colour.
#[inline(always)]
fn raise<S: Simd, V: Lanes<S>>(most: &mut [V; 3], class: &Class<V>, counts: V) {
    let none = V::splat(counts.token(), 0);
    let marks = [(class.one_back, b'd'), (class.three_back, b'g'), (class.three_back, b'b')];
    for (most, (classes, letter)) in most.iter_mut().zip(marks) {
        *most = most.max(classes.simd_eq(grammar::class(letter)).select(counts, none));
    }
}

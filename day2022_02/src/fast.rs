//! The default solution: 64 rounds at a time.
//!
//! It accepts lines of exactly `A X\n`, the last newline being optional, and leaves any other text
//! to the readable code. A round is four bytes, which is two 16-bit lanes, each a letter and the
//! separator after it:
//!
//! ```text
//! text            A _   Y \n  | C _   X \n  | B _   Z \n
//! minus "A X\n"     0     1   |   2     0   |   1     2     16-bit lanes
//! narrowed          0     1   |   2     0   |   1     2     bytes; any above 2 declines
//! 3 theirs + hint      1      |      6      |      5        narrowed again, to a byte a round
//! part 1's table       8      |      7      |      9        one shuffle
//! ```
//!
//! Narrowing halves the work of each later step. It saturates, so a wrong letter or separator
//! leaves a byte above 2, and one running maximum checks all of the text.
//!
//! Scores add up in bytes, which are emptied before they can wrap. The last, short step is filled
//! up with `A X` rounds, whose scores are taken off again. Vectors are 64 bytes everywhere; where
//! the machine's are narrower, the library uses several.

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

mod pairs;

use crate::{Round, parse_plain, part1_plain, part2_plain};
use aoc_runner_derive::{aoc, aoc_generator};
use common::Result;
use fearless_simd::{Level, dispatch, i16x32, prelude::*, u8x16, u8x64};
use itertools::izip;
use pairs::{narrow, weigh};

/// The total score under each reading of the hints.
pub struct Scores([u64; 2]);

/// Checks and scores every round.
#[aoc_generator(day2)]
pub fn parse(input: &str) -> Result<Scores> {
    let plain = || parse_plain(input).map(|rounds| [part1_plain(&rounds), part2_plain(&rounds)]);
    totals(Level::new(), input.as_bytes()).map_or_else(plain, Ok).map(Scores)
}

/// The total score when a hint is the shape to play.
#[aoc(day2, part1)]
pub fn part1(scores: &Scores) -> u64 {
    scores.0[0]
}

/// The total score when a hint is the outcome to reach.
#[aoc(day2, part2)]
pub fn part2(scores: &Scores) -> u64 {
    scores.0[1]
}

/// Sixteen rounds.
type Vector = [u8; 64];

/// The round that has the lowest letters, and so the index 0, over and over.
const LOWEST: Vector = {
    let mut text = [0; _];
    let mut i = 0;
    while i < text.len() {
        text[i] = b"A X\n"[i % 4];
        i += 1;
    }
    text
};

/// For each part, a round's score at the index `3 * theirs + hint`.
const SCORES: [[u8; 16]; 2] = {
    let mut tables = [[0; _]; _];
    let mut i = 0;
    while i < 9 {
        let round = Round { theirs: i / 3, hint: i % 3 };
        tables[0][i as usize] = round.with_hint_as_shape();
        tables[1][i as usize] = round.with_hint_as_outcome();
        i += 1;
    }
    tables
};

/// How many scores a byte can add up.
const SCORES_PER_BYTE: usize = (u8::MAX / crate::score(2, 2)) as usize;

/// Both parts' totals, or `None` to leave the text to the readable code.
pub(crate) fn totals(level: Level, text: &[u8]) -> Option<[u64; 2]> {
    // A letter must be its lane's low byte, and the last round may lack only its newline.
    if cfg!(target_endian = "big") || text.is_empty() || matches!(text.len() % 4, 1 | 2) {
        return None;
    }
    let mut last = [LOWEST; 4];
    let (whole, rest) = text.split_at(text.len() - text.len() % size_of_val(&last));
    last.as_flattened_mut()[..rest.len()].copy_from_slice(rest);
    let filler = ((size_of_val(&last) - rest.len()) / 4) as u64;

    let [first, second] = dispatch!(level, simd => add_up(simd, whole.as_chunks().0, &last))?;
    Some([first - filler * u64::from(SCORES[0][0]), second - filler * u64::from(SCORES[1][0])])
}

#[inline(always)]
fn add_up<S: Simd>(simd: S, whole: &[Vector], last: &[Vector; 4]) -> Option<[u64; 2]> {
    let steps = whole.len() / 4;
    let mut highest = u8x64::splat(simd, 0);
    let mut totals = [0; 2];
    for run in 0..=steps / SCORES_PER_BYTE {
        let start = run * SCORES_PER_BYTE;
        let length = SCORES_PER_BYTE.min(steps - start);
        let mut sums = [u8x64::splat(simd, 0); 2];

        // A step takes a vector from each quarter: memory delivers four streams faster than one.
        let quarter = |i| &whole[i * steps + start..][..length];
        for text in izip!(quarter(0), quarter(1), quarter(2), quarter(3)) {
            add(text.into(), &mut sums, &mut highest);
        }
        if length < SCORES_PER_BYTE {
            add(last.each_ref(), &mut sums, &mut highest);
        }
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total += u64::from(sum.pairwise_widening_add().reduce_sum());
        }
    }
    (highest.reduce_max() <= 2).then_some(totals)
}

/// Adds the scores of 64 rounds to `sums`, and lets their letters raise `highest`.
#[inline(always)]
fn add<S: Simd>(text: [&Vector; 4], sums: &mut [u8x64<S>; 2], highest: &mut u8x64<S>) {
    let simd = highest.token();
    let front = narrow(letters(simd, text[0]), letters(simd, text[1]));
    let back = narrow(letters(simd, text[2]), letters(simd, text[3]));
    *highest = highest.max(front.max(back));

    let rounds = narrow(weigh(front), weigh(back));
    for (sum, scores) in sums.iter_mut().zip(SCORES) {
        let scores = u8x64::block_splat(u8x16::simd_from(simd, scores));
        *sum += scores.swizzle_dyn_within_blocks(rounds);
    }
}

/// Each letter's distance from `A` or `X`, in a lane of its own.
#[inline(always)]
fn letters<S: Simd>(simd: S, text: &Vector) -> i16x32<S> {
    let lowest: i16x32<S> = u8x64::simd_from(simd, LOWEST).bitcast();
    u8x64::simd_from(simd, *text).bitcast::<i16x32<S>>() - lowest
}

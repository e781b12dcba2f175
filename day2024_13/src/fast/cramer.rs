//! Cramer's rule in floating point, with a machine in each lane.
//!
//! The answers are exact. Steps are below 100 and prizes below 100,000, so every product is a whole
//! number below 2^24, which `f32` holds. Part 2's are below 2^50, and use `f64`. Only the quotient
//! is approximate, by far less than a half: it is rounded, and then proved by multiplying back.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "every number cast is whole, not negative, and fits both types"
)]

use crate::{COSTS, MOST_PRESSES, PRIZE_OFFSET};
use fearless_simd::{f32x16, f64x8, i16x32, i32x16, prelude::*, u8x64, u16x32};

/// The digits of `ax`, `bx`, `by` and `ay`, two each.
pub(super) type Steps = [u8; 8];
/// The digits of `x` and `y`, eight each.
pub(super) type Prize = [u8; 16];

/// The machines in a group.
pub(super) const LANES: usize = 16;

type Column = [f32; LANES];

/// Sixteen machines. With the prize moved by `offset`, button `i` needs
/// `(numerators[i] + offset * slopes[i]) / det` presses.
pub(super) struct Group {
    det: Column,
    numerators: [Column; 2],
    slopes: [Column; 2],
}

/// Adds a group for every 16 machines, or gives `None` if any has parallel buttons.
///
/// `groups` must have room: a `push` that might allocate would spill the registers.
#[inline(always)]
pub(super) fn append<S: Simd>(
    simd: S,
    steps: &[Steps],
    prizes: &[Prize],
    groups: &mut Vec<Group>,
) -> Option<()> {
    for (steps, prizes) in steps.as_chunks().0.iter().zip(prizes.as_chunks().0) {
        let [ax, bx, by, ay] = step_columns(simd, steps);
        let [x, y] = prize_columns(simd, prizes);
        let det = ax.mul_sub(by, ay * bx);
        if det.simd_eq(0.0).any_true() || groups.len() == groups.capacity() {
            return None;
        }
        groups.push(Group {
            det: *det,
            numerators: [*x.mul_sub(by, y * bx), *y.mul_sub(ax, x * ay)],
            slopes: [*(by - bx), *(ax - ay)],
        });
    }
    Some(())
}

/// Part 1's total.
#[inline(always)]
pub(super) fn near<S: Simd>(simd: S, groups: &[Group]) -> u128 {
    let mut total = 0;
    // A machine costs at most 400, so the sum of a run stays below 2^24.
    for run in groups.chunks(1024) {
        let mut sum = f32x16::splat(simd, 0.0);
        for &Group { det, numerators: [a, b], .. } in run {
            let numerators = [a.simd_into(simd), b.simd_into(simd)];
            sum += cost(f32x16::simd_from(simd, det), numerators, Some(MOST_PRESSES));
        }
        total += u128::from(sum.reduce_sum() as u32);
    }
    total
}

/// Part 2's total.
#[inline(always)]
pub(super) fn far<S: Simd>(simd: S, groups: &[Group]) -> u128 {
    let mut total = 0;
    // A machine costs little more than four offsets at most, so the sum of a run stays below 2^53.
    for run in groups.chunks(12) {
        let mut sum = f64x8::splat(simd, 0.0);
        for Group { det, numerators, slopes } in run {
            for half in 0..2 {
                let mut moved =
                    [widen(simd, &numerators[0], half), widen(simd, &numerators[1], half)];
                for (numerator, slope) in moved.iter_mut().zip(slopes) {
                    *numerator = widen(simd, slope, half).mul_add(PRIZE_OFFSET as f64, *numerator);
                }
                sum += cost(widen(simd, det, half), moved, None);
            }
        }
        total += u128::from(sum.reduce_sum() as u64);
    }
    total
}

/// What each lane's machine costs to win, or 0.
#[inline(always)]
fn cost<S: Simd, V: SimdFloat<S>>(det: V, numerators: [V; 2], cap: Option<u8>) -> V {
    let simd = det.token();
    let (zero, inverse) = (V::splat(simd, 0_u8.into()), det.recip());
    let mut presses = numerators;
    for presses in &mut presses {
        *presses = (*presses * inverse).round_ties_even().max(zero);
        if let Some(cap) = cap {
            *presses = presses.min(V::splat(simd, cap.into()));
        }
    }
    let [a, b] = presses;
    let wins = (a * det).simd_eq(numerators[0]) & (b * det).simd_eq(numerators[1]);
    let tokens = a.mul_add(V::splat(simd, COSTS[0].into()), b * V::splat(simd, COSTS[1].into()));
    wins.select(tokens, zero)
}

#[inline(always)]
fn step_columns<S: Simd>(simd: S, steps: &[Steps; LANES]) -> [f32x16<S>; 4] {
    let digits = steps.as_flattened();
    let bytes = twos(simd, digits).relaxed_narrow(twos(simd, &digits[64..]));
    let steps: i32x16<S> = bytes.bitcast();
    [
        (steps & 0xff).to_float(),
        ((steps >> 8) & 0xff).to_float(),
        ((steps >> 16) & 0xff).to_float(),
        (steps >> 24).to_float(),
    ]
}

#[inline(always)]
fn prize_columns<S: Simd>(simd: S, prizes: &[Prize; LANES]) -> [f32x16<S>; 2] {
    let digits = prizes.as_flattened();
    let front: i32x16<S> = fours(simd, digits).bitcast();
    let (x, y) = front.deinterleave(fours(simd, &digits[128..]).bitcast::<i32x16<S>>());
    [join(x.bitcast(), 10_000).to_float(), join(y.bitcast(), 10_000).to_float()]
}

/// The first 64 digits as numbers of two digits.
#[inline(always)]
fn twos<S: Simd>(simd: S, digits: &[u8]) -> u16x32<S> {
    // The product's high byte is the second digit plus ten times the first.
    let pairs: u16x32<S> = u8x64::from_slice(simd, &digits[..64]).bitcast();
    (pairs * u16::from_le_bytes([1, 10])) >> 8
}

/// The first 128 digits as numbers of four digits.
#[inline(always)]
fn fours<S: Simd>(simd: S, digits: &[u8]) -> i16x32<S> {
    let front = join(twos(simd, digits).bitcast(), 100);
    front.relaxed_narrow(join(twos(simd, &digits[64..]).bitcast(), 100))
}

/// `base * first + second` for each pair of lanes.
#[inline(always)]
fn join<S: Simd>(pairs: i16x32<S>, base: i32) -> i32x16<S> {
    let weights: i16x32<S> = i32x16::splat(pairs.token(), 1 << 16 | base).bitcast();
    pairs.pairwise_dot_product(weights)
}

/// The first or the second half of a column.
#[inline(always)]
fn widen<S: Simd>(simd: S, column: &Column, half: usize) -> f64x8<S> {
    f64x8::from_fn(simd, |lane| column[8 * half + lane].into())
}

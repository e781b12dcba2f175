//! Cramer's rule in floating point, with a machine in each lane.
//!
//! Nothing here is approximate. Steps are below 100 and prizes below 100,000, so every product is
//! a whole number below 2^24, which `f32` holds exactly. Part 2's are below 2^50, and use `f64`.
//! Only the divisions round. A quotient that isn't whole is at least `1 / det` from a whole number,
//! which is more than its rounding error, so it never looks whole.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "every number cast is whole, not negative, and fits both types"
)]

use super::scan::{Prize, Steps};
use crate::{COSTS, MOST_PRESSES, PRIZE_OFFSET};
use fearless_simd::{f32x16, f64x8, i16x32, i32x16, prelude::*, u8x64, u16x32};

/// The machines in a group.
pub(super) const LANES: usize = 16;

type Column = [f32; LANES];

/// Sixteen machines. Button `i` needs `(numerators[i] + offset * slopes[i]) / det` presses.
pub(super) struct Group {
    det: Column,
    numerators: [Column; 2],
    slopes: [Column; 2],
}

/// Adds a group for every 16 machines, or gives `None` if any has parallel buttons.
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
        if det.simd_eq(0.0).any_true() {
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

#[inline(always)]
fn step_columns<S: Simd>(simd: S, steps: &[Steps; LANES]) -> [f32x16<S>; 4] {
    let digits = steps.as_flattened();
    let bytes = hundreds(simd, digits).relaxed_narrow(hundreds(simd, &digits[64..]));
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
    let (x, y) = numbers(simd, digits).deinterleave(numbers(simd, &digits[128..]));
    [x.to_float(), y.to_float()]
}

/// The value of each 8 of the first 128 digits.
#[inline(always)]
fn numbers<S: Simd>(simd: S, digits: &[u8]) -> i32x16<S> {
    let front = join(hundreds(simd, digits).bitcast(), 100);
    let back = join(hundreds(simd, &digits[64..]).bitcast(), 100);
    join(front.relaxed_narrow(back), 10_000)
}

/// The value of each 2 of the first 64 digits.
#[inline(always)]
fn hundreds<S: Simd>(simd: S, digits: &[u8]) -> u16x32<S> {
    // The product's high byte is the second digit plus ten times the first.
    (u8x64::from_slice(simd, &digits[..64]).bitcast::<u16x32<S>>() * (10 << 8 | 1)) >> 8
}

/// `base * first + second` for each pair of lanes.
#[inline(always)]
fn join<S: Simd>(pairs: i16x32<S>, base: i32) -> i32x16<S> {
    pairs.pairwise_dot_product(i32x16::splat(pairs.token(), 1 << 16 | base).bitcast::<i16x32<S>>())
}

/// How many groups are added up in floating point, where their costs stay exact.
const RUN: usize = 64;

/// Part 1's total.
#[inline(always)]
pub(super) fn near<S: Simd>(simd: S, groups: &[Group]) -> u128 {
    let mut total = 0;
    for run in groups.chunks(RUN) {
        let mut sum = f32x16::splat(simd, 0.0);
        for group in run {
            let det = f32x16::simd_from(simd, group.det);
            let m = f32x16::simd_from(simd, group.numerators[0]) / det;
            let n = f32x16::simd_from(simd, group.numerators[1]) / det;
            let cap = f32::from(MOST_PRESSES);
            let wins =
                m.floor().max(0.0).min(cap).simd_eq(m) & n.floor().max(0.0).min(cap).simd_eq(n);
            let cost = m.mul_add(f32::from(COSTS[0]), n * f32::from(COSTS[1]));
            sum += wins.select(cost, f32x16::splat(simd, 0.0));
        }
        total += u128::from(sum.reduce_sum() as u32);
    }
    total
}

/// Part 2's total.
#[inline(always)]
pub(super) fn far<S: Simd>(simd: S, groups: &[Group]) -> u128 {
    let mut total = 0;
    for run in groups.chunks(RUN) {
        let mut sum = f64x8::splat(simd, 0.0);
        for group in run {
            for half in 0..2 {
                let det = widen(simd, &group.det, half);
                let offset = PRIZE_OFFSET as f64;
                let m = widen(simd, &group.slopes[0], half)
                    .mul_add(offset, widen(simd, &group.numerators[0], half))
                    / det;
                let n = widen(simd, &group.slopes[1], half)
                    .mul_add(offset, widen(simd, &group.numerators[1], half))
                    / det;
                let wins = m.floor().max(0.0).simd_eq(m) & n.floor().max(0.0).simd_eq(n);
                let cost = m.mul_add(f64::from(COSTS[0]), n * f64::from(COSTS[1]));
                sum += wins.select(cost, f64x8::splat(simd, 0.0));
            }
        }
        total += u128::from(sum.iter().map(|&lane| lane as u64).sum::<u64>());
    }
    total
}

#[inline(always)]
fn widen<S: Simd>(simd: S, column: &Column, half: usize) -> f64x8<S> {
    f64x8::from_fn(
        simd,
        #[inline(always)]
        |lane| column[8 * half + lane].into(),
    )
}

//! Finds each colour's largest count.
//!
//! Every lane works out the count that it would have if a colour word had begun three bytes back.
//! A mask then keeps the lanes where one did. A count is at most 99, which leaves a byte's top bit
//! free, so green and blue share a mask: blue keeps that bit and green doesn't. An unsigned maximum
//! then prefers blue, and a signed one green.

use super::grammar::{Classes, FOLD, class};
use super::{Lanes, load, lookup};
use crate::Cubes;
use fearless_simd::{prelude::*, u8x16};

/// How far a lane looks back: to a count's tens digit.
pub(super) const BACK: usize = "12 red".len();

const TOP_BIT: u8 = 0x80;

/// What turns a units digit into its count with the top bit set, by the low four bits of the byte
/// before it. Those of a space are 0, like those of `0`.
const TENS: [u8; 16] = {
    let mut tens = [0; _];
    let mut digit = 0;
    while digit < 10 {
        tens[digit as usize] = TOP_BIT + 10 * digit - b'0';
        digit += 1;
    }
    tens
};

/// The mask for green and blue, by the class three back.
const GREEN_OR_BLUE: [u8; 16] = {
    let mut masks = [0; _];
    masks[class(b'g', FOLD) as usize % 16] = !TOP_BIT;
    masks[class(b'b', FOLD) as usize % 16] = u8::MAX;
    masks
};

/// The largest count that each lane has seen in a line.
pub(super) struct Maxima<S: Simd, V: Lanes<S>> {
    red: V,
    green: V::Signed,
    blue: V,
}

impl<S: Simd, V: Lanes<S>> Maxima<S, V> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = V::splat(simd, 0);
        Self { red: none, green: none.cast_signed(), blue: none }
    }

    /// Takes in the counts of a window that starts `BACK` bytes before its `classes`, except for
    /// those in the lanes `beyond` the line.
    #[inline(always)]
    pub(super) fn raise(&mut self, classes: &Classes<S, V>, window: &[u8], beyond: V) {
        let simd = self.red.token();
        let tens = lookup(TENS, load::<S, V>(simd, window));
        let counts = (tens + load::<S, V>(simd, &window[1..])) & !beyond;
        let green_or_blue = counts & lookup(GREEN_OR_BLUE, classes.three_back);
        // Red goes by its `d`. The `r` would not do: `green` has one too.
        let is_red = classes.one_back_rules.simd_ge(TOP_BIT);
        self.red = self.red.max(is_red.select(counts, V::splat(simd, 0)));
        self.green = self.green.max(green_or_blue.cast_signed());
        self.blue = self.blue.max(green_or_blue);
    }

    /// Red, green, blue and a spare lane, over and over, so that the three share the later steps.
    #[inline(always)]
    pub(super) fn interleaved(&self) -> V {
        let red_and_blue = zip_max(self.red, self.blue).saturating_sub(TOP_BIT);
        let green: V = self.green.bitcast();
        zip_max(red_and_blue, green.max(green.slide_within_blocks::<1>(green)))
    }
}

/// Each colour's maximum over all lanes of the [interleaved](Maxima::interleaved) maxima.
#[inline(always)]
pub(super) fn largest<S: Simd, V: Lanes<S>>(lanes: V) -> Cubes {
    let mut all = u8x16::splat(lanes.token(), 0);
    for &block in lanes.as_slice().as_chunks::<16>().0 {
        all = all.max(block);
    }
    all = all.max(all.rotate_elements_left::<8>());
    all = all.max(all.rotate_elements_left::<4>());
    let [red, green, blue, _] = *all.widen().0.widen().0;
    [red, green, blue]
}

/// Halves `a` and `b` by taking maxima, and gives their lanes in turn.
#[inline(always)]
fn zip_max<S: Simd, V: Lanes<S>>(a: V, b: V) -> V {
    zip(a, b, 0).max(zip(a, b, 8))
}

/// Eight lanes of each block of `a` and `b`, in turn. This compiles to one instruction, which is
/// quicker than the library's `zip_low`, since no byte leaves its block.
#[inline(always)]
fn zip<S: Simd, V: Lanes<S>>(a: V, b: V, from: u8) -> V {
    let lanes = u8x16::simd_from(a.token(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let (twice, even) = (V::block_splat(lanes >> 1) + from, V::block_splat(lanes & 1).simd_eq(0));
    even.select(a.swizzle_dyn_within_blocks(twice), b.swizzle_dyn_within_blocks(twice))
}

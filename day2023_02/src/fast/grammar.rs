//! Checks each byte of a game's items against two of the bytes before it.
//!
//! The bytes one and three places back say what may come next. One back alone would not do: after
//! an `e`, it takes the byte three back to tell `_re|d` from `gre|e`, `ree|n` and `lue|,`.
//!
//! A shuffle looks up a table of 16 entries in every lane at once, so each byte is first hashed to
//! a four-bit class. Each of the eight [`RULES`] then owns one bit in three tables, and a byte is
//! allowed where some bit survives all three:
//!
//! ```text
//! text                         _  r  e  d    rule 1 2 3 4 5 6 7 8
//! rules with `_` three back    ^                  x . x x x . . .
//! rules with `e` one back            ^            . . . . x x x .
//! rules that allow `d`                  ^         . . . . x . . .
//! ```

use super::{Lanes, lookup};
use fearless_simd::{prelude::*, u8x16};
use std::marker::PhantomData;

/// What may stand three back, one back, and here. `0` stands for any digit.
///
/// To fit eight bits, some rules are loose: the third lets ` br` pass. No rule leads from such a
/// mistake to the end of the word, so the line is still declined. A test proves that.
pub(crate) const RULES: [[&str; 3]; 8] = [
    ["eu,; ", "0,;", " "], // a space
    ["den,;", " 0", "0"],  // the digits of a count
    ["0 ", " b", "rgbl"],  // the last letter of r, g, b or bl
    ["0 b", "ru", "e"],    // the last letter of re, gre or blue
    [" r", "el", "dnu"],   // the last letter of red, green or blu
    ["0g", "ge", "re"],    // the last letter of gr or gree
    ["el", "ne", ",;\n"],  // a separator, after green or blue
    ["r", "d", ",;\n"],    // a separator, after red
];

/// The hash, found by search: an XOR with a digit moves all ten to 0..=9, where a maximum merges
/// them, and folding the larger values back parts `b` from `r`, `e` from `u` and `l` from `,`.
const DIGIT: u8 = b'1';
const FOLD: u8 = 139;

/// The same number for every digit, and its own for any other byte.
const fn code(byte: u8) -> u8 {
    match byte {
        b'0'..=b'9' => 9,
        _ => byte ^ DIGIT,
    }
}

/// A byte's place in a table.
pub(super) const fn class(byte: u8) -> usize {
    let (code, folded) = (code(byte), FOLD - code(byte));
    (if code < folded { code } else { folded }) as usize % 16
}

struct Tables {
    /// For each of the three places, the rules that allow a class there.
    rules: [[u8; 16]; 3],
    /// The one code that a class stands for.
    codes: [u8; 16],
}

const TABLES: Tables = {
    let (mut rules, mut codes) = ([[0; _]; _], [0; _]);
    let mut i = 0;
    while i < 3 * RULES.len() {
        let (rule, place) = (i / 3, i % 3);
        let mut bytes = RULES[rule][place].as_bytes();
        while let &[byte, ref rest @ ..] = bytes {
            let (code, class) = (code(byte), class(byte));
            let unused = rules[0][class] | rules[1][class] | rules[2][class] == 0;
            assert!(unused || codes[class] == code, "two bytes share a class");
            codes[class] = code;
            rules[place][class] |= 1 << rule;
            bytes = rest;
        }
        i += 1;
    }
    Tables { rules, codes }
};

/// The classes in a window of text, and those of the bytes before them.
pub(super) struct Classes<S, V> {
    codes: V,
    here: V,
    pub(super) one_back: V,
    pub(super) three_back: V,
    simd: PhantomData<S>,
}

impl<S: Simd, V: Lanes<S>> Classes<S, V> {
    /// A window to assume before a line's first item: as if another item had just ended.
    #[inline(always)]
    pub(super) fn before_line(simd: S) -> Self {
        let text = V::block_splat(u8x16::simd_from(simd, *b" 1 red, 2 green,"));
        Self::after(text, text)
    }

    /// Classifies the next window.
    #[inline(always)]
    pub(super) fn next(&self, text: V) -> Self {
        Self::after(self.here, text)
    }

    #[inline(always)]
    fn after(before: V, text: V) -> Self {
        let codes = (text ^ DIGIT).max(9);
        let here = codes.min(V::splat(text.token(), FOLD) - codes);
        let (one_back, three_back) = match V::LEN {
            16 => (before.slide::<15>(here), before.slide::<13>(here)),
            32 => (before.slide::<31>(here), before.slide::<29>(here)),
            _ => (before.slide::<63>(here), before.slide::<61>(here)),
        };
        Self { codes, here, one_back, three_back, simd: PhantomData }
    }

    /// Zero in each lane whose byte may not stand there.
    #[inline(always)]
    pub(super) fn allowed(&self) -> V {
        let rules = lookup(TABLES.rules[0], self.three_back)
            & lookup(TABLES.rules[1], self.one_back)
            & lookup(TABLES.rules[2], self.here);
        // A stray byte gets a class too, but isn't what that class stands for.
        let known = lookup(TABLES.codes, self.here).simd_eq(self.codes);
        known.select(rules, V::splat(rules.token(), 0))
    }
}

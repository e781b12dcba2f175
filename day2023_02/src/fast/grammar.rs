//! Checks each byte of a game's items against two of the bytes before it.
//!
//! The bytes one and three places back say what may come next. One back alone would not do: after
//! an `e`, it takes the byte three back to tell `_re|d` from `gre|e`, `ree|n` and `lue|,`.
//!
//! A shuffle looks up a table of 16 entries in every lane at once, so each byte is first hashed to
//! its [`class`]. Each of the eight [`RULES`] then owns one bit in three tables, and a byte is
//! allowed where some bit survives all three:
//!
//! ```text
//! text                         _  r  e  d    rule 1 2 3 4 5 6 7 8
//! rules with `_` three back    ^                  x . x x x . . .
//! rules with `e` one back            ^            . . . . x x x .
//! rules that allow `d`                  ^         . . . . x . . .
//! ```

use super::{Lanes, load, lookup};
use fearless_simd::prelude::*;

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

/// The same number for every digit, and its own for any other byte. In a vector, an XOR with `1`
/// moves the ten digits, and only them, to 0..=9, where a maximum merges them.
const fn code(byte: u8) -> u8 {
    if byte.is_ascii_digit() { 9 } else { byte ^ b'1' }
}

/// A byte's class, whose low four bits are its place in a table.
///
/// Codes alone would not do: `b` shares those bits with `r`, `e` with `u`, and `l` with `,`. So
/// the codes above half of `fold` are mirrored, which moves one of each pair. In hexadecimal:
///
/// ```text
/// byte         0  ;  _  , \n  r  u |  b  e  d  g  l  n
/// code        09 0a 11 1d 3b 43 44 | 53 54 55 56 5d 5f
/// class       09 0a 11 1d 3b 43 44 | 38 37 36 35 2e 2c    with a fold of 8b
/// ```
pub(super) const fn class(byte: u8, fold: u8) -> u8 {
    if code(byte) <= fold / 2 { code(byte) } else { fold - code(byte) }
}

/// The first fold above every ASCII code that gives each byte a place of its own.
pub(super) const FOLD: u8 = {
    let mut fold = 128;
    while tables(fold).is_none() {
        fold += 1;
    }
    fold
};

struct Tables {
    /// For three back, one back and here, the rules that allow a class there.
    rules: [[u8; 16]; 3],
    /// The one code that a class stands for.
    codes: [u8; 16],
}

const TABLES: Tables = tables(FOLD).unwrap();

/// Gives `None` if two bytes share a place, or one takes place 0, which is kept for stray bytes.
const fn tables(fold: u8) -> Option<Tables> {
    let (mut rules, mut codes) = ([[0; _]; _], [0; _]);
    let mut i = 0;
    while i < 3 * RULES.len() {
        let mut bytes = RULES[i / 3][i % 3].as_bytes();
        while let &[byte, ref rest @ ..] = bytes {
            let place = class(byte, fold) as usize % 16;
            if place == 0 || codes[place] != 0 && codes[place] != code(byte) {
                return None;
            }
            codes[place] = code(byte);
            rules[i % 3][place] |= 1 << (i / 3);
            bytes = rest;
        }
        i += 1;
    }
    Some(Tables { rules, codes })
}

/// The class of each ASCII byte, or 0 for a stray one.
const CLASSES: [u8; 128] = {
    let (mut classes, mut byte) = ([0; _], 0);
    while byte < 128 {
        if TABLES.codes[class(byte, FOLD) as usize % 16] == code(byte) {
            classes[byte as usize] = class(byte, FOLD);
        }
        byte += 1;
    }
    classes
};

/// Each byte's class, and where it can be trusted: a stray byte may get another's.
#[inline(always)]
fn classify<S: Simd, V: Lanes<S>>(text: V) -> (V, V::Mask) {
    let simd = text.token();
    if V::LEN == 64 {
        // Two such vectors hold all of ASCII, so one shuffle does it.
        let (low, high) = (load::<S, V>(simd, &CLASSES), load::<S, V>(simd, &CLASSES[64..]));
        return (low.concat_swizzle_dyn(high, text.min(127)), V::Mask::splat(simd, true));
    }
    let codes = (text ^ b'1').max(9);
    let classes = codes.min(V::splat(simd, FOLD) - codes);
    (classes, lookup(TABLES.codes, classes).simd_eq(codes))
}

/// The classes in a window of text, and those of the bytes before them.
pub(super) struct Classes<S: Simd, V: Lanes<S>> {
    trusted: V::Mask,
    here: V,
    /// The rules that allow the byte one back. The last, in the top bit, allows only a `d`.
    pub(super) one_back_rules: V,
    pub(super) three_back: V,
}

impl<S: Simd, V: Lanes<S>> Classes<S, V> {
    /// A window to assume before a line's first item: as if another item had just ended.
    #[inline(always)]
    pub(super) fn before_line(simd: S) -> Self {
        let (here, trusted) = classify(V::block_splat((*b" 1 red, 2 green,").simd_into(simd)));
        Self { trusted, here, one_back_rules: here, three_back: here }
    }

    /// Classifies the next window.
    #[inline(always)]
    pub(super) fn next(&self, text: V) -> Self {
        let (before, (here, trusted)) = (self.here, classify(text));
        let (one_back, three_back) = match V::LEN {
            16 => (before.slide::<15>(here), before.slide::<13>(here)),
            32 => (before.slide::<31>(here), before.slide::<29>(here)),
            _ => (before.slide::<63>(here), before.slide::<61>(here)),
        };
        Self { trusted, here, one_back_rules: lookup(TABLES.rules[1], one_back), three_back }
    }

    /// Zero in each lane whose byte may not stand there.
    #[inline(always)]
    pub(super) fn allowed(&self) -> V {
        let none = V::splat(self.here.token(), 0);
        lookup(TABLES.rules[0], self.three_back)
            & self.one_back_rules
            & self.trusted.select(lookup(TABLES.rules[2], self.here), none)
    }
}

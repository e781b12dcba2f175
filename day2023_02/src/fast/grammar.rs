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
//! text                         _   r   e   d
//! rules with `_` three back    ^               1 0 1 1 1 0 0 0
//! rules with `e` one back              ^       0 0 0 0 1 1 1 0
//! rules that allow `d`                     ^   0 0 0 0 1 0 0 0    the fifth rule holds
//! ```

use super::Lanes;
use fearless_simd::{prelude::*, u8x16};

/// What may stand three back, one back, and here. `0` stands for any digit.
///
/// To fit eight bits, some rules are loose: the third lets ` br` pass. No rule leads from such a
/// mistake to the end of the word, so the line is still declined. A test proves that.
pub(crate) const RULES: [[&str; 3]; 8] = [
    ["eu,; ", "0,;", " "], // a space, after a separator or a count
    ["dne,;", " 0", "0"],  // a count's digits
    ["0 ", " b", "rgbl"],  // r|ed, g|reen, b|lue, bl|ue
    ["0 b", "ru", "e"],    // re|d, gre|en, blue|
    [" r", "el", "dnu"],   // red|, green|, blu|e
    ["0g", "ge", "re"],    // gr|een, gree|n
    ["el", "ne", ",;\n"],  // the end of green or blue
    ["r", "d", ",;\n"],    // the end of red
];

/// Turns every digit into the same byte, and keeps all other bytes apart.
const fn merge_digits(byte: u8) -> u8 {
    let moved = byte ^ DIGITS;
    if moved < 9 { 9 } else { moved }
}

/// A byte's class, in the low four bits.
pub(crate) const fn class(byte: u8) -> u8 {
    let merged = merge_digits(byte);
    let mirrored = MIRROR.wrapping_sub(merged);
    if merged < mirrored { merged } else { mirrored }
}

/// Found by search, so that the bytes in the rules get different classes.
const DIGITS: u8 = b'1';
const MIRROR: u8 = 139;

/// For each of the three places, the rules that allow a class there.
const RULE_BITS: [[u8; 16]; 3] = TABLES.0;
/// The one byte that a class stands for, with digits merged.
const MEMBER: [u8; 16] = TABLES.1;

const TABLES: ([[u8; 16]; 3], [u8; 16]) = {
    let (mut bits, mut member) = ([[0; _]; _], [0; _]);
    let mut i = 0;
    while i < 3 * RULES.len() {
        let (rule, place) = (i / 3, i % 3);
        let mut bytes = RULES[rule][place].as_bytes();
        while let &[byte, ref rest @ ..] = bytes {
            let class = class(byte) as usize % 16;
            assert!(member[class] == 0 || member[class] == merge_digits(byte), "classes collide");
            member[class] = merge_digits(byte);
            bits[place][class] |= 1 << rule;
            bytes = rest;
        }
        i += 1;
    }
    (bits, member)
};

/// The classes in a window of text, and those of the bytes before them.
pub(super) struct Class<V> {
    merged: V,
    pub(super) here: V,
    pub(super) one_back: V,
    pub(super) three_back: V,
}

impl<V> Class<V> {
    /// Classifies `text`, which follows a window with the classes `before`.
    #[inline(always)]
    pub(super) fn of<S: Simd>(text: V, before: V) -> Self
    where
        V: Lanes<S>,
    {
        let merged = (text ^ DIGITS).max(9);
        let here = merged.min(V::splat(text.token(), MIRROR) - merged);
        let (one_back, three_back) = match V::LEN {
            16 => (before.slide::<15>(here), before.slide::<13>(here)),
            32 => (before.slide::<31>(here), before.slide::<29>(here)),
            _ => (before.slide::<63>(here), before.slide::<61>(here)),
        };
        Self { merged, here, one_back, three_back }
    }

    /// Zero in each lane whose byte may not stand there.
    #[inline(always)]
    pub(super) fn allowed<S: Simd>(&self) -> V
    where
        V: Lanes<S>,
    {
        let rules = lookup(RULE_BITS[0], self.three_back)
            & lookup(RULE_BITS[1], self.one_back)
            & lookup(RULE_BITS[2], self.here);
        // Any byte has a class, so it must also be the byte that its class stands for.
        lookup(MEMBER, self.here).simd_eq(self.merged).select(rules, V::splat(rules.token(), 0))
    }
}

/// The classes to assume before a line's first item: as if another item had just ended.
#[inline(always)]
pub(super) fn line_start<S: Simd, V: Lanes<S>>(simd: S) -> V {
    let mut classes = [class(b'e'); 16];
    classes[14] = class(b'n');
    classes[15] = class(b',');
    V::block_splat(u8x16::simd_from(simd, classes))
}

/// `table[i % 16]` in each lane whose `i` is below 128. In the others it may be 0 instead.
#[inline(always)]
pub(super) fn lookup<S: Simd, V: Lanes<S>>(table: [u8; 16], indices: V) -> V {
    // The shuffle of x86 does just that by itself.
    let x86 = cfg!(any(target_arch = "x86", target_arch = "x86_64"));
    let table = V::block_splat(u8x16::simd_from(indices.token(), table));
    table.swizzle_dyn_within_blocks(if x86 { indices } else { indices & 15 })
}

//! The cursor's quick paths. You need none of this to add a helper.
//!
//! A quick path is inlined and handles everyday text. What it declines goes to a plain path, which
//! handles everything and words the errors. A plain path is given a copy of the cursor: once the
//! cursor's own address reaches a call, it can no longer live in registers.

use super::Cursor;
use std::iter;

/// `text` from its first character that is no blank.
#[inline]
pub(crate) fn without_blanks(mut text: &[u8]) -> &[u8] {
    // This runs before every token, so one comparison settles the usual case.
    while text.first().is_some_and(|byte| byte.cast_signed() <= 32)
        && let [b' ' | b'\t', rest @ ..] | [0xc2, 0xa0, rest @ ..] = text
    {
        text = rest;
    }
    text
}

/// Marks a branch as rare, so that it is laid out of the quick path's way. `#[cold]` alone has no
/// such effect on a call that may unwind, and this one can't.
#[cold]
#[inline(never)]
pub(crate) extern "C" fn rarely() {}

/// The number after any spaces, and the text after it, if it has no `+` and its digits fit.
#[inline(always)]
pub(crate) fn number(mut text: &[u8], is_signed: bool) -> Option<(i64, &[u8])> {
    // Most numbers follow one space or none, so the loop is kept out of their way.
    if let [b' ', rest @ ..] = text {
        text = rest;
        while let [b' ', rest @ ..] = text {
            text = rest;
        }
    }
    match text {
        [b'-', digits @ ..] if is_signed => signed_digits(-1, digits),
        digits => signed_digits(1, digits),
    }
}

#[inline(always)]
fn signed_digits(sign: i64, text: &[u8]) -> Option<(i64, &[u8])> {
    let [first @ b'0'..=b'9', rest @ ..] = text else { return None };
    let (mut value, mut rest) = (i64::from(*first) - 48, rest);
    // The compiler unrolls this loop, and most numbers end within it.
    for _ in 0..5 {
        let digit = rest.first().map_or(10, |&byte| i64::from(byte) - 48);
        if !(0..10).contains(&digit) {
            return Some((value.wrapping_mul(sign), rest));
        }
        (value, rest) = (value.wrapping_mul(10).wrapping_add(digit), &rest[1..]);
    }
    while let [digit @ b'0'..=b'9', later @ ..] = rest {
        (value, rest) = (value.checked_mul(10)?.checked_add(i64::from(digit & 15))?, later);
    }
    Some((value.wrapping_mul(sign), rest))
}

/// The offset of each `\n` in the unread text.
#[inline]
pub(crate) fn newlines<'a>(text: &Cursor<'a>) -> impl Iterator<Item = usize> + use<'a> {
    offsets(text, |window| bits(window, |byte| byte == b'\n'))
}

/// The offset of the first digit of each run of digits in the unread text.
#[inline]
pub(crate) fn digit_runs<'a>(text: &Cursor<'a>) -> impl Iterator<Item = usize> + use<'a> {
    let mut before = 0;
    offsets(text, move |window| {
        let digits = bits(window, |byte| byte.is_ascii_digit());
        let after_a_digit = digits << 1 | before >> 63;
        before = digits;
        digits & !after_a_digit
    })
}

/// The offsets that `search` finds, 64 bytes at a time, so that none waits for the one before.
#[inline]
fn offsets<'a, F: FnMut(&[u8]) -> u64>(
    text: &Cursor<'a>,
    mut search: F,
) -> impl Iterator<Item = usize> + use<'a, F> {
    // A full window is quicker than a short one, so it may reach past the cursor's piece.
    let (length, onwards) = (text.unread.len(), &text.input.as_bytes()[text.offset()..]);
    let (mut next_window, mut found) = (0, 0);
    iter::from_fn(move || {
        while found == 0 {
            if next_window >= length {
                return None;
            }
            found = search(&onwards[next_window..]);
            next_window += 64;
        }
        let offset = next_window.wrapping_sub(64) | found.trailing_zeros() as usize;
        found &= found - 1;
        (offset < length).then_some(offset)
    })
}

/// A bit for each of the first 64 bytes that is `wanted`. Inlined, it would crowd the registers.
#[inline(never)]
fn bits(text: &[u8], wanted: impl Fn(u8) -> bool) -> u64 {
    let Some(window) = text.first_chunk::<64>() else {
        return text.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(wanted(byte)));
    };
    // The compiler makes vector code of these two loops.
    let mut flags = [0; 64];
    for (flag, &byte) in flags.iter_mut().zip(window) {
        *flag = u8::from(wanted(byte));
    }
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, &eight| bits << 8 | gather(eight))
}

/// The number of bytes before the first `\n`, or all of them. It looks at eight at a time.
#[inline]
pub(crate) fn line_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, rest) = text.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        // A newline becomes 0, and the lowest 0 is the first byte that borrows.
        let word = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\n'));
        let borrows = word.wrapping_sub(ONES) & !word & (ONES << 7);
        if borrows != 0 {
            return index << 3 | (borrows.trailing_zeros() / 8) as usize;
        }
    }
    text.len() - rest.len() + rest.iter().take_while(|&&byte| byte != b'\n').count()
}

/// A line less the carriage returns at its end.
#[inline]
pub(crate) fn without_returns(mut line: &[u8]) -> &[u8] {
    while let [rest @ .., b'\r'] = line {
        line = rest;
    }
    line
}

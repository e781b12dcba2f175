//! Checks each machine against a template, and moves its digits to fixed places.
//!
//! A machine has one of nine shapes, by the lengths of its prize's two numbers. A few bits of the
//! text give a guess at the shape, and subtracting that shape's template proves it: a literal
//! leaves 0, and a digit its value. Two vectors and one integer cover all of a machine:
//!
//! ```text
//! Button A: X+94, Y+34/Button B: X+22, Y+67/Prize: X=8400, Y=540//Button A: ...
//!     [------------ head ------------]                          [ joint]
//!                                  [------------ tail ------------]
//! ```
//!
//! A shuffle then gives the tail the same order in every shape, so that one running maximum checks
//! it, and its digits can be stored as they lie.
//!
//! Where a machine starts depends on the one before it, so the text is read from two places in
//! turn, and neither waits for the other. That mixes up the machines, which a sum doesn't mind.

#![expect(clippy::cast_possible_truncation, reason = "a place in a vector fits a byte")]

use super::cramer::LANES;
use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u64x2};

/// The digits of `ax`, `bx`, `by` and `ay`, two each.
pub(super) type Steps = [u8; 8];
/// The digits of `x` and `y`, eight each.
pub(super) type Prize = [u8; 16];

/// A machine up to its prize's first digit.
const TEMPLATE: &[u8] = b"Button A: X+00, Y+00\nButton B: X+00, Y+00\nPrize: X=";
/// What stands between the prize's numbers.
const BETWEEN: &[u8] = b", Y=";
/// What follows a machine.
const JOINT: &[u8; 8] = b"\n\nButton";

/// Where the prize's first digit is.
const X: usize = TEMPLATE.len();
/// Where a machine ends if both of its prize's numbers have three digits.
const END: usize = X + 3 + BETWEEN.len() + 3;
/// Where the two vectors start. A shuffle stays within 16 bytes; these put all steps in the
/// vectors' first halves, and the longest prize in the tail's second half.
const HEAD: usize = 4;
const TAIL: usize = END + 4 - 32;

/// The least distance from one machine to the next.
pub(super) const SHORTEST: usize = END + 2;
/// The longest machine and its joint.
type Window = [u8; END + 4 + JOINT.len()];
/// How far the window of the shortest machine reaches into the next.
const OVERLAP: usize = size_of::<Window>() - SHORTEST;

/// How many machines are scanned before they are handed on.
const BATCH: usize = 4 * LANES;
/// Fills the last group. A goes to (3, 0) and B to (0, 3), so neither part can win at (1, 1).
const NOBODY_WINS: (Steps, Prize) =
    ([0, 3, 0, 0, 0, 3, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Shape {
    /// The tail's text, with `0` for each digit.
    template: [u8; 32],
    /// The shuffle that brings the tail into the common order.
    order: [u8; 32],
}

impl Shape {
    /// Matches no text.
    const IMPOSSIBLE: Self = Self { template: [u8::MAX; _], order: [0; _] };

    const fn new(x_digits: usize, y_digits: usize) -> Self {
        let y = X + x_digits + BETWEEN.len();
        let mut template = [b'0'; 32];
        put(&mut template, 0, TEMPLATE.split_at(TAIL).1);
        put(&mut template, X + x_digits - TAIL, BETWEEN);

        // First half: `bx` and `by` trade places with the literals between the head's `ax` and `ay`.
        // Second half: each number ends an 8-byte field, and its literals start it. A missing
        // digit repeats the first literal, which is 0 if the text is right.
        let mut order = [0; 32];
        put(&mut order, 0, &[10, 11, 2, 3, 4, 5, 12, 13, 8, 9, 0, 1, 6, 7, 14, 15]);
        let second_half = TAIL + 16;
        put_run(&mut order, 16, X - 2 - second_half, 3);
        order[18] = (y - BETWEEN.len() - second_half) as u8;
        put_run(&mut order, 24 - x_digits, X - second_half, x_digits);
        put_run(&mut order, 24, y - 3 - second_half, 3);
        put_run(&mut order, 32 - y_digits, y - second_half, y_digits);
        Self { template, order }
    }
}

const fn put(bytes: &mut [u8], at: usize, text: &[u8]) {
    bytes.split_at_mut(at).1.split_at_mut(text.len()).0.copy_from_slice(text);
}

const fn put_run(order: &mut [u8], at: usize, first: usize, count: usize) {
    let mut i = 0;
    while i < count {
        order[at + i] = (first + i) as u8;
        i += 1;
    }
}

/// By the digits past three of `x`, and then of both numbers together.
static SHAPES: [[Shape; 8]; 3] = {
    let mut shapes = [[Shape::IMPOSSIBLE; _]; _];
    let mut i = 0;
    while i < 9 {
        let (x, y) = (i / 3, i % 3);
        shapes[x][x + y] = Shape::new(3 + x, 3 + y);
        i += 1;
    }
    shapes
};

/// The most that may be left in each lane of the head, and of the reordered tail.
const LIMITS: [[u8; 32]; 2] = {
    let longest = Shape::new(5, 5);
    let mut limits = [[0; _]; _];
    let mut i = 0;
    while i < 32 {
        let source = i / 16 * 16 + longest.order[i] as usize;
        limits[0][i] = if TEMPLATE[HEAD + i] == b'0' { 9 } else { 0 };
        limits[1][i] = if longest.template[source] == b'0' { 9 } else { 0 };
        i += 1;
    }
    limits
};

struct Batch {
    steps: [Steps; BATCH],
    prizes: [Prize; BATCH],
}

/// Hands the digits of every machine to `take`, in whole groups.
pub(super) fn batches(
    level: Level,
    text: &[u8],
    mut take: impl FnMut(&[Steps], &[Prize]) -> Option<()>,
) -> Option<()> {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let last = next_machine(text, text.len().saturating_sub(END + 4))?;
    let middle = next_machine(text, last / 2)?;
    // The last machine has no joint, so a copy of it gets one.
    let mut copy = [0; END + 4 + 2 + OVERLAP];
    let length = text.len() - last;
    put(&mut copy, 0, &text[last..]);
    put(&mut copy, length, JOINT);

    let mut parts = [
        text.get(..middle + OVERLAP).filter(|front| front.starts_with(&TEMPLATE[..HEAD]))?,
        text.get(middle..last + OVERLAP)?,
        &copy[..length + 2 + OVERLAP],
    ];
    let mut batch = Batch { steps: [[0; _]; _], prizes: [[0; _]; _] };
    loop {
        let count = dispatch!(level, simd => fill(simd, &mut parts, &mut batch))?;
        let whole = count.next_multiple_of(LANES);
        batch.steps[count..whole].fill(NOBODY_WINS.0);
        batch.prizes[count..whole].fill(NOBODY_WINS.1);
        take(&batch.steps[..whole], &batch.prizes[..whole])?;
        if count < BATCH {
            return parts.iter().all(|part| part.len() == OVERLAP).then_some(());
        }
    }
}

/// Where the first machine from `from` on seems to start: it has the only `A`.
fn next_machine(text: &[u8], from: usize) -> Option<usize> {
    Some(from + text.get(from + "Button ".len()..)?.iter().position(|&byte| byte == b'A')?)
}

/// Moves machines from `parts` to `batch` until one of them runs out, and says how many.
#[inline(always)]
fn fill<S: Simd>(simd: S, parts: &mut [&[u8]; 3], batch: &mut Batch) -> Option<usize> {
    let mut highest = [u8x32::splat(simd, 0); 2];
    let mut count = 0;
    let [mut front, mut back, last] = *parts;
    while count < BATCH - 1
        && let (Some(first), Some(second)) = (front.first_chunk(), back.first_chunk())
    {
        front = &front[machine(first, &mut highest, batch, count)?..];
        back = &back[machine(second, &mut highest, batch, count + 1)?..];
        count += 2;
    }
    *parts = [front, back, last];
    for part in parts {
        while count < BATCH
            && let Some(window) = part.first_chunk()
        {
            *part = &part[machine(window, &mut highest, batch, count)?..];
            count += 1;
        }
    }
    (highest[0].simd_le(LIMITS[0]) & highest[1].simd_le(LIMITS[1])).all_true().then_some(count)
}

/// Stores one machine's digits at `index`, and gives the distance to the next machine.
#[inline(always)]
fn machine<S: Simd>(
    window: &Window,
    highest: &mut [u8x32<S>; 2],
    batch: &mut Batch,
    index: usize,
) -> Option<usize> {
    let simd = highest[0].token();
    // A digit has bit 4 set. A comma, a space and a newline don't.
    let x_extra = (u16::from_le_bytes(*window[X + 3..].first_chunk()?) & 0x1010).count_ones();
    let extra = (!u32::from_le_bytes(*window[END..].first_chunk()?) & 0x1010_1010).trailing_zeros();
    let (x_extra, extra) = (x_extra as usize, extra as usize / 8);
    if !window[END + extra..].starts_with(JOINT) {
        return None;
    }

    let shape = &SHAPES[x_extra][extra];
    let head = u8x32::from_slice(simd, &window[HEAD..][..32])
        - u8x32::from_slice(simd, &TEMPLATE[HEAD..][..32]);
    let tail = (u8x32::from_slice(simd, &window[TAIL..][..32])
        - u8x32::simd_from(simd, shape.template))
    .swizzle_dyn_within_blocks(shape.order);
    *highest = [highest[0].max(head), highest[1].max(tail)];

    let (b_steps, prize) = tail.split();
    let steps: u8x16<S> = head.split().0 | b_steps;
    batch.steps[index] = steps.bitcast::<u64x2<S>>()[1].to_le_bytes();
    batch.prizes[index] = prize.to_array();
    Some(SHORTEST + extra)
}

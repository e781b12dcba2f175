//! Checks each machine against a template, and moves its digits to fixed places.
//!
//! A few bits of the text give a guess at the machine's shape, and subtracting that shape's
//! template proves it: a literal leaves 0, and a digit its value. Running maxima collect what is
//! left, and are held against the limits once a batch.
//!
//! Where a machine starts depends on the one before it, so the text is cut into parts that are read
//! in turn, and none waits for another. That mixes up the machines, which a sum doesn't mind.

use super::cramer::{LANES, Prize, Steps};
use super::shapes::{HEAD, JOINT, LIMITS, LONGEST, SHAPES, SHORTEST, TAIL, TEMPLATE, X, put};
use fearless_simd::{Level, dispatch, prelude::*, u8x32};

/// The least distance from one machine to the next.
pub(super) const STRIDE: usize = SHORTEST + "\n\n".len();
/// Room for any machine and its joint.
type Window = [u8; LONGEST + JOINT.len()];
/// How far the window of the shortest machine reaches into the next.
const OVERLAP: usize = size_of::<Window>() - STRIDE;

/// How many parts are read in turn.
const CURSORS: usize = 3;
/// Those parts, and the last machine. Each ends with `OVERLAP` bytes that are not its own.
type Parts<'a> = [&'a [u8]; CURSORS + 1];

/// How many machines are scanned before they are handed on.
const BATCH: usize = 2 * CURSORS * LANES;

struct Batch {
    steps: [Steps; BATCH],
    prizes: [Prize; BATCH],
}

/// Fills the last group. A goes to (3, 0) and B to (0, 3), so neither part can win at (1, 1).
const NOBODY_WINS: (Steps, Prize) =
    ([0, 3, 0, 0, 0, 3, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1]);

/// Hands the digits of every machine to `take`, in whole groups.
pub(super) fn batches(
    level: Level,
    text: &[u8],
    mut take: impl FnMut(&[Steps], &[Prize]) -> Option<()>,
) -> Option<()> {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    // Each machine checks the start of the next, which leaves the first one's.
    if !text.starts_with(&TEMPLATE[..HEAD]) {
        return None;
    }

    // The last machine has no joint, so a copy of it gets one.
    let last = next_machine(text, text.len().saturating_sub(LONGEST))?;
    let length = text.len() - last;
    let mut copy = [0; LONGEST + "\n\n".len() + OVERLAP];
    put(&mut copy, 0, &text[last..]);
    put(&mut copy, length, JOINT);

    let mut parts: Parts = [&copy[..length + "\n\n".len() + OVERLAP]; _];
    let mut start = 0;
    for (i, part) in parts[..CURSORS].iter_mut().enumerate() {
        let end = next_machine(text, last - last / CURSORS * (CURSORS - 1 - i))?;
        *part = text.get(start..end + OVERLAP)?;
        start = end;
    }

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

/// Where the first machine at or after `from` seems to start, going by its only `A`.
fn next_machine(text: &[u8], from: usize) -> Option<usize> {
    Some(from + text.get(from + "Button ".len()..)?.iter().position(|&byte| byte == b'A')?)
}

/// Moves machines from `parts` to `batch` until either runs out, and says how many.
#[inline(always)]
fn fill<S: Simd>(simd: S, parts: &mut Parts, batch: &mut Batch) -> Option<usize> {
    let mut highest = [u8x32::splat(simd, 0); 2];
    let mut count = 0;

    // A local copy can live in registers.
    let mut cursors = *parts;
    let has_more = |part: &&[u8]| part.len() >= size_of::<Window>();
    while count <= BATCH - CURSORS && cursors[..CURSORS].iter().all(has_more) {
        for part in &mut cursors[..CURSORS] {
            *part = &part[machine(part.first_chunk()?, &mut highest, batch, count)?..];
            count += 1;
        }
    }
    *parts = cursors;

    for part in parts {
        while count < BATCH && has_more(part) {
            *part = &part[machine(part.first_chunk()?, &mut highest, batch, count)?..];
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
    // Count the digits past three. Each has bit 4 set; a comma, a space and a newline don't.
    let after_x = u16::from_le_bytes(*window[X + 3..].first_chunk()?);
    let after_y = u32::from_le_bytes(*window[SHORTEST..].first_chunk()?);
    let x_extra = (after_x & 0x1010).count_ones() as usize;
    let extra = (!after_y & 0x1010_1010).trailing_zeros() as usize / 8;
    if !window[SHORTEST + extra..].starts_with(JOINT) {
        return None;
    }

    let shape = &SHAPES[x_extra][extra];
    let simd = highest[0].token();
    let head = load(simd, &window[HEAD..]) - load(simd, &TEMPLATE[HEAD..]);
    let tail = load(simd, &window[TAIL..]) - load(simd, &shape.template);
    let tail = tail.swizzle_dyn_within_blocks(shape.order);
    *highest = [highest[0].max(head), highest[1].max(tail)];

    let ((a_steps, _), (b_steps, prize)) = (head.split(), tail.split());
    batch.steps[index] = *(a_steps | b_steps).last_chunk()?;
    batch.prizes[index] = *prize;
    Some(STRIDE + extra)
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::from_slice(simd, &bytes[..32])
}

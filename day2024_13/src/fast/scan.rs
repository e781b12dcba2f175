//! Checks each machine against a template, and moves its digits to fixed places.
//!
//! A few bits of the text give a guess at the machine's shape, and subtracting that shape's
//! template proves it: a literal leaves 0, and a digit its value. Running maxima collect what is
//! left, and are held against the limits once a batch.
//!
//! Where a machine starts depends on the one before it, so the text is cut into parts that are read
//! in turn, and none waits for another. That mixes up the machines, which a sum doesn't mind.

use super::cramer::{LANES, Prize, Steps};
use super::shapes::{
    HEAD, HEAD_LIMITS, JOINT, LONGEST, MIDDLE, MIDDLE_LIMITS, SHAPES, SHORTEST, STEP_ORDER, TAIL,
    TAIL_LIMITS, TEMPLATE, X,
};
use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};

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

#[repr(align(64))]
struct Batch {
    steps: [Steps; BATCH],
    prizes: [Prize; BATCH],
}

/// The most that has been left in each lane of the three vectors.
struct Highest<S: Simd> {
    head: u8x32<S>,
    middle: u8x16<S>,
    tail: u8x16<S>,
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
    copy[..length].copy_from_slice(&text[last..]);
    copy[length..][..JOINT.len()].copy_from_slice(JOINT);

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
    let mut highest =
        Highest { head: 0.simd_into(simd), middle: 0.simd_into(simd), tail: 0.simd_into(simd) };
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
    let fits = highest.head.simd_le(HEAD_LIMITS).all_true()
        && highest.middle.simd_le(MIDDLE_LIMITS).all_true()
        && highest.tail.simd_le(TAIL_LIMITS).all_true();
    fits.then_some(count)
}

/// Stores one machine's digits at `index`, and gives the distance to the next machine.
#[inline(always)]
fn machine<S: Simd>(
    window: &Window,
    highest: &mut Highest<S>,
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
    let simd = highest.head.token();
    let head: u8x32<S> = subtract(load(simd, &window[HEAD..]), &TEMPLATE[HEAD..]);
    let middle: u8x16<S> = subtract(load(simd, &window[MIDDLE..]), &TEMPLATE[MIDDLE..]);
    let tail: u8x16<S> = load(simd, &window[TAIL..]);
    let tail = subtract(tail.swizzle_dyn_within_blocks(shape.order), &shape.template);
    highest.head = highest.head.max(head);
    highest.middle = highest.middle.max(middle);
    highest.tail = highest.tail.max(tail);

    let steps = (head.split().0 | middle).swizzle_dyn_within_blocks(STEP_ORDER);
    batch.steps[index] = *steps.first_chunk()?;
    batch.prizes[index] = *tail;
    Some(STRIDE + extra)
}

#[inline(always)]
fn load<S: Simd, V: SimdBase<S, Element = u8>>(simd: S, bytes: &[u8]) -> V {
    V::from_slice(simd, &bytes[..V::LEN])
}

#[inline(always)]
fn subtract<S: Simd, V: SimdBase<S, Element = u8>>(text: V, template: &[u8]) -> V {
    text - load::<S, V>(text.token(), template)
}

//! The nine shapes that a machine can have, by the lengths of its prize's two numbers.
//!
//! Two vectors of 32 bytes and one integer cover all of a machine (`/` is a newline):
//!
//! ```text
//! Button A: X+94, Y+34/Button B: X+22, Y+67/Prize: X=8400, Y=540//Button A: ...
//!     [------------ head ------------]                          [joint-]
//!                                  [------------ tail ------------]
//! ```
//!
//! The head is the same in every shape. A shuffle makes the tails alike too:
//!
//! ```text
//! tail         22, Y+67/Prize:_  X=8400, Y=540//B
//! reordered    ri, Y+ze/P2267:_  X=,X8400_Y=XX540
//! head         on A: X+94, Y+34
//! ```
//!
//! Once a template is subtracted, literals are zeros. So the prize is two numbers of eight digits,
//! and an OR with the head lines up the four steps.

/// A machine up to its prize's first digit, with `0` for each digit.
pub(super) const TEMPLATE: &[u8] = b"Button A: X+00, Y+00\nButton B: X+00, Y+00\nPrize: X=";
/// What stands between the prize's numbers.
const BETWEEN: &[u8] = b", Y=";
/// What follows a machine.
pub(super) const JOINT: &[u8] = b"\n\nButton";

/// Where numbers start.
const AX: usize = "Button A: X+".len();
const BX: usize = "Button A: X+00, Y+00\nButton B: X+".len();
const BY: usize = BX + "00, Y+".len();
pub(super) const X: usize = TEMPLATE.len();

/// The lengths of a machine whose prize has 3 and 3 digits, and 5 and 5.
pub(super) const SHORTEST: usize = X + 3 + BETWEEN.len() + 3;
pub(super) const LONGEST: usize = X + 5 + BETWEEN.len() + 5;

/// Where the vectors start. A shuffle stays within 16 bytes, and these put every step in a first
/// half, and all of the prize in a second.
pub(super) const HEAD: usize = AX - 8;
pub(super) const TAIL: usize = LONGEST - 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Shape {
    /// The tail's text, with `0` for each digit.
    pub(super) template: [u8; 32],
    /// The shuffle that reorders the tail.
    pub(super) order: [u8; 32],
}

impl Shape {
    /// Matches no text that the head accepts, where the tail's first byte is a digit.
    const IMPOSSIBLE: Self = Self { template: [0; _], order: [0; _] };

    const fn new(x_digits: usize, y_digits: usize) -> Self {
        let comma = X + x_digits;
        let mut template = [b'0'; _];
        put(&mut template, 0, TEMPLATE.split_at(TAIL).1);
        put(&mut template, comma - TAIL, BETWEEN);

        // A lane that no move reaches repeats the `X`, and so stands for a leading zero.
        let mut shape = Self { template, order: [0; _] };
        shape.take(0, TAIL, 16);
        shape.swap(10, BX, 2);
        shape.swap(12, BY, 2);
        shape.take(16, X - 2, 2);
        shape.take(18, comma, 1);
        shape.take(24 - x_digits, X, x_digits);
        shape.take(24, comma + 1, 3);
        shape.take(32 - y_digits, comma + BETWEEN.len(), y_digits);
        shape
    }

    /// Lets `count` lanes from `lane` on take the machine's bytes from `position` on.
    #[expect(clippy::cast_possible_truncation, reason = "the index is below 16")]
    const fn take(&mut self, lane: usize, position: usize, count: usize) {
        let mut i = 0;
        while i < count {
            self.order[lane + i] = ((position - TAIL + i) % 16) as u8;
            i += 1;
        }
    }

    /// Like [`take`](Self::take), but keeps the displaced bytes, since they too must be checked.
    const fn swap(&mut self, lane: usize, position: usize, count: usize) {
        self.take(lane, position, count);
        self.take(position - TAIL, TAIL + lane, count);
    }
}

/// By the digits past three of `x`, and then of both numbers together.
pub(super) static SHAPES: [[Shape; 8]; 3] = {
    let mut shapes = [[Shape::IMPOSSIBLE; _]; _];
    let mut i = 0;
    while i < 9 {
        let (x, y) = (i / 3, i % 3);
        shapes[x][x + y] = Shape::new(3 + x, 3 + y);
        i += 1;
    }
    shapes
};

/// The most that may be left in each lane of the head and of the reordered tail: 9 or 0.
pub(super) const LIMITS: [[u8; 32]; 2] = {
    let longest = Shape::new(5, 5);
    let mut limits = [[0; _]; _];
    let mut lane = 0;
    while lane < 32 {
        let source = lane / 16 * 16 + longest.order[lane] as usize;
        limits[0][lane] = if TEMPLATE[HEAD + lane] == b'0' { 9 } else { 0 };
        limits[1][lane] = if longest.template[source] == b'0' { 9 } else { 0 };
        lane += 1;
    }
    limits
};

/// Copies `text` into `bytes`, from `at` on.
pub(super) const fn put(bytes: &mut [u8], at: usize, text: &[u8]) {
    bytes.split_at_mut(at).1.split_at_mut(text.len()).0.copy_from_slice(text);
}

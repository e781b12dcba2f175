//! The nine shapes that a machine can have, by the lengths of its prize's two numbers.
//!
//! Three vectors and one integer cover all of a machine (`/` is a newline):
//!
//! ```text
//! Button A: X+94, Y+34/Button B: X+22, Y+67/Prize: X=8400, Y=540//Button A: ...
//!     [------------ head ------------]             [---- tail ----]
//!                                  [--- middle ---]             [joint-]
//! ```
//!
//! Only the tail differs from shape to shape, and a shuffle makes the tails alike. Once a template
//! is subtracted, literals are zeros, so the prize then reads as two numbers of eight digits:
//!
//! ```text
//! tail             X = 8 4 0 0 , _ Y = 5 4 0 / / B
//! reordered        X = , X 8 4 0 0 _ Y = X X 5 4 0
//! less template    0 0 0 0 8 4 0 0 0 0 0 0 0 5 4 0
//! ```

#![expect(clippy::cast_possible_truncation, reason = "a lane's number fits a byte")]

/// A machine up to its prize's first digit, with `0` for each digit.
pub(super) const TEMPLATE: &[u8] = b"Button A: X+00, Y+00\nButton B: X+00, Y+00\nPrize: X=";
/// What stands between the prize's numbers.
const BETWEEN: &[u8] = b", Y=";
/// What follows a machine.
pub(super) const JOINT: &[u8] = b"\n\nButton";

/// Where numbers start.
const AX: usize = "Button A: X+".len();
const AY: usize = AX + "00, Y+".len();
const BX: usize = AY + "00\nButton B: X+".len();
const BY: usize = BX + "00, Y+".len();
pub(super) const X: usize = TEMPLATE.len();

/// The lengths of a machine whose prize has 3 and 3 digits, and 5 and 5.
pub(super) const SHORTEST: usize = X + 3 + BETWEEN.len() + 3;
pub(super) const LONGEST: usize = X + 5 + BETWEEN.len() + 5;

/// Where the vectors start. The head has A's steps in its first 16 lanes, and the middle has B's in
/// others, so an OR of the two holds all four.
pub(super) const HEAD: usize = AY + 2 - 16;
pub(super) const MIDDLE: usize = TAIL - 16;
pub(super) const TAIL: usize = LONGEST - 16;

/// The shuffle that takes the steps from that OR: `ax`, `bx`, `by`, `ay`.
pub(super) const STEP_ORDER: [u8; 16] = {
    let mut order = [0; _];
    take(&mut order, 0, AX - HEAD, 2);
    take(&mut order, 2, BX - MIDDLE, 2);
    take(&mut order, 4, BY - MIDDLE, 2);
    take(&mut order, 6, AY - HEAD, 2);
    order
};

/// What every tail is shuffled into, with `0` for each digit.
const REORDERED: &[u8; 16] = b"X=,00000 Y=00000";

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Shape {
    /// The shuffle that reorders the tail. It leaves out no byte of the machine.
    pub(super) order: [u8; 16],
    /// What that should give, with `0` for each digit.
    pub(super) template: [u8; 16],
}

impl Shape {
    /// Matches no text: it wants the tail's first byte to be both `X` and `=`.
    const IMPOSSIBLE: Self = Self { order: [0; _], template: *REORDERED };

    const fn new(x_digits: usize, y_digits: usize) -> Self {
        let (x, comma) = (X - TAIL, X - TAIL + x_digits);
        let mut order = [0; _];
        take(&mut order, 0, 0, x);
        take(&mut order, x, comma, 1);
        take(&mut order, 8 - x_digits, x, x_digits);
        take(&mut order, 8, comma + 1, BETWEEN.len() - 1);
        take(&mut order, 16 - y_digits, comma + BETWEEN.len(), y_digits);

        // A lane that was given nothing repeats the `X`, and so becomes a leading zero.
        let mut template = *REORDERED;
        let mut lane = 0;
        while lane < 16 {
            if order[lane] == 0 {
                template[lane] = b'X';
            }
            lane += 1;
        }
        Self { order, template }
    }
}

/// By the digits past three: of `x`, and then of both numbers together.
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

/// The most that may be left in each lane, once the template is subtracted.
pub(super) const HEAD_LIMITS: [u8; 32] = limits(TEMPLATE.split_at(HEAD).1);
pub(super) const MIDDLE_LIMITS: [u8; 16] = limits(TEMPLATE.split_at(MIDDLE).1);
pub(super) const TAIL_LIMITS: [u8; 16] = limits(REORDERED);

const fn limits<const N: usize>(template: &[u8]) -> [u8; N] {
    let mut limits = [0; N];
    let mut lane = 0;
    while lane < N {
        limits[lane] = if template[lane] == b'0' { 9 } else { 0 };
        lane += 1;
    }
    limits
}

/// Lets a shuffle move `count` lanes, starting at `from`, to those starting at `to`.
const fn take(order: &mut [u8; 16], to: usize, from: usize, count: usize) {
    let mut i = 0;
    while i < count {
        order[to + i] = (from + i) as u8;
        i += 1;
    }
}

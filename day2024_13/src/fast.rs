//! The default solution: the text is matched against templates, and solved 16 machines at a time.
//!
//! It accepts the official layout: steps of two digits, prizes of three to five, one blank line
//! between machines, and no parallel buttons. Any other text is left to the readable code.
//!
//! 1. [`scan`] checks each machine against one of nine [`shapes`], and lines up its digits.
//! 2. [`cramer`] turns the digits into columns with a machine in each lane, and solves those.
//!
//! ```text
//! text      Button A: X+94, Y+34 / Button B: X+22, Y+67 / Prize: X=8400, Y=5400
//! digits    9 4 2 2 6 7 3 4        0 0 0 0 8 4 0 0  0 0 0 0 5 4 0 0
//!
//!           lane 0   lane 1   lane 2   ...
//! det         5550    -3876    -6595         ax by - ay bx
//! for A     444000  -548084  -250610         x by - y bx
//! for B     222000  -524792  -567170         y ax - x ay
//! presses    80 40    -   -    38 86         where both quotients are whole
//! ```

#![expect(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

mod cramer;
mod scan;
mod shapes;

use crate::{Machine, parse_plain, part1_plain, part2_plain};
use aoc_runner_derive::{aoc, aoc_generator};
use common::Result;
use cramer::Group;
use fearless_simd::{Level, dispatch};

/// Every machine of an input.
pub struct Arcade(Layout);

enum Layout {
    Columns(Level, Vec<Group>),
    Plain(Vec<Machine>),
}

/// Reads every machine.
#[aoc_generator(day13)]
pub fn parse(input: &str) -> Result<Arcade> {
    let plain = || Ok(Arcade(Layout::Plain(parse_plain(input)?)));
    columns(Level::new(), input.as_bytes()).map_or_else(plain, Ok)
}

/// The fewest tokens for every prize that 100 presses of each button can win.
#[aoc(day13, part1)]
pub fn part1(arcade: &Arcade) -> u128 {
    match &arcade.0 {
        Layout::Columns(level, groups) => dispatch!(*level, simd => cramer::near(simd, groups)),
        Layout::Plain(machines) => part1_plain(machines),
    }
}

/// The fewest tokens for every prize that can be won after they all move far away.
#[aoc(day13, part2)]
pub fn part2(arcade: &Arcade) -> u128 {
    match &arcade.0 {
        Layout::Columns(level, groups) => dispatch!(*level, simd => cramer::far(simd, groups)),
        Layout::Plain(machines) => part2_plain(machines),
    }
}

/// The machines as columns, or `None` to leave the text to the readable code.
pub(crate) fn columns(level: Level, text: &[u8]) -> Option<Arcade> {
    if cfg!(target_endian = "big") {
        // Digits are joined by reading bytes as wider lanes, low byte first.
        return None;
    }
    let mut groups = Vec::with_capacity(text.len() / scan::STRIDE / cramer::LANES + 1);
    scan::batches(level, text, |steps, prizes| {
        let groups = &mut groups;
        dispatch!(level, simd => cramer::append(simd, steps, prizes, groups))
    })?;
    Some(Arcade(Layout::Columns(level, groups)))
}

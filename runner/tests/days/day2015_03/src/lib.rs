//! Solvers in odd places, all of them named.

use aoc_runner_derive::aoc_lib;

mod deep;
#[path = "elsewhere.rs"]
mod moved;
#[cfg(target_os = "none")]
mod not_there;

// #[aoc(day3, part1)]
// fn commented_out(_: &str) -> u8 { 0 }
/* #[aoc(day3, part2)] fn this_too(_: &str) -> u8 { 0 } */

mod inline {
    /// Borrows from the input, which a generator can't.
    fn parse(input: &str) -> Vec<&str> {
        input.split_inclusive(' ').collect()
    }

    #[aoc_runner_derive::aoc(day3, part1, base)]
    fn length(input: &str) -> usize {
        parse(input).iter().map(|piece| piece.len()).sum()
    }

    #[cfg(any())]
    #[aoc_runner_derive::aoc(day3, part1, disabled)]
    fn disabled(_: &str) -> usize {
        0
    }
}

aoc_lib! { year = 2015 }

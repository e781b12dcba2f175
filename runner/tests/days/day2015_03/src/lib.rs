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
    #[aoc_runner_derive::aoc(day3, part1, base)]
    fn length(input: &str) -> usize {
        input.len()
    }

    #[cfg(any())]
    #[aoc_runner_derive::aoc(day3, part1, disabled)]
    fn disabled(_: &str) -> usize {
        0
    }
}

aoc_lib! { year = 2015 }

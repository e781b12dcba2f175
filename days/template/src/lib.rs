//! # __YEAR__ day __DAY__

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::Result;

/// What one line of the input says.
type Line = String;

// `common` also has `blocks`, `grid`, `separated`, `integers` and more: `cargo doc -p common`.
#[aoc_generator(day__DAY__)]
pub fn parse(input: &str) -> Result<Vec<Line>> {
    // For `move 3 from a`, make `Line` a `(u32, char)` and write `line.scan("move {} from {}")`.
    common::lines(input, |line| Ok(line.rest().to_owned()))
}

#[aoc(day__DAY__, part1)]
pub fn part1(lines: &[Line]) -> u64 {
    todo!("{} lines", lines.len())
}

#[aoc(day__DAY__, part2)]
pub fn part2(lines: &[Line]) -> u64 {
    todo!("{} lines", lines.len())
}

// Generators come before solvers, and this comes last.
aoc_lib! { year = __YEAR__ }

//! # 2022 day 2: Rock Paper Scissors
//!
//! One round a line: `A Y`. The first letter is the opponent's shape. The second is a hint, which
//! part 1 reads as the shape to play and part 2 as the outcome to reach.
//!
//! Each shape beats the one before it, in a circle, so a round's outcome is how far our shape lies
//! from theirs, and the shape for an outcome is found by stepping that far.
//!
//! This file is the whole solution, and runs alone under the name `plain`. The default solution,
//! in `fast.rs`, gives the same answers sooner.

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use common::{Cursor, Result};

mod fast;
#[cfg(test)]
mod tests;

pub use fast::{Scores, parse, part1, part2};

/// Shapes count from 0: rock, paper, scissors. So do outcomes: loss, draw, win.
#[derive(Clone, Copy)]
struct Round {
    theirs: u8,
    hint: u8,
}

impl Round {
    const fn with_hint_as_shape(self) -> u8 {
        let outcome = (self.hint + 4 - self.theirs) % 3;
        score(self.hint, outcome)
    }

    const fn with_hint_as_outcome(self) -> u8 {
        let shape = (self.theirs + self.hint + 2) % 3;
        score(shape, self.hint)
    }
}

/// A shape is worth 1, 2 or 3, and an outcome 0, 3 or 6.
const fn score(shape: u8, outcome: u8) -> u8 {
    shape + 1 + 3 * outcome
}

#[aoc_generator(day2, part1, plain)]
#[aoc_generator(day2, part2, plain)]
fn parse_plain(input: &str) -> Result<Vec<Round>> {
    let text = Cursor::lenient(input);
    if text.is_done() {
        return Err(text.error("expected a round, but the input is empty"));
    }
    common::lines(text, |line| {
        let theirs = line.choice(&[("A", 0), ("B", 1), ("C", 2)])?;
        line.expect(" ")?;
        let hint = line.choice(&[("X", 0), ("Y", 1), ("Z", 2)])?;
        Ok(Round { theirs, hint })
    })
}

#[aoc(day2, part1, plain)]
fn part1_plain(rounds: &[Round]) -> u64 {
    rounds.iter().map(|round| u64::from(round.with_hint_as_shape())).sum()
}

#[aoc(day2, part2, plain)]
fn part2_plain(rounds: &[Round]) -> u64 {
    rounds.iter().map(|round| u64::from(round.with_hint_as_outcome())).sum()
}

aoc_lib! { year = 2022 }

//! A number a line: their sum, then their sum times a parameter.

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};

#[aoc_generator(day2)]
pub fn parse(input: &str) -> common::Result<Vec<u64>> {
    common::lines(input, |line| line.number())
}

/// Right only for numbers below 1000.
#[aoc(day2, part1, Sloppy)]
pub fn sloppy(numbers: &[u64]) -> u64 {
    numbers.iter().map(|number| number % 1000).sum()
}

#[aoc(day2, part1)]
pub fn part1(numbers: &[u64]) -> u64 {
    numbers.iter().sum()
}

#[aoc(day2, part2)]
pub fn part2(numbers: &[u64]) -> u64 {
    std::thread::scope(|s| s.spawn(|| part1(numbers) * puzzle::param("factor", 10)).join().unwrap())
}

aoc_lib! { year = 2015 }

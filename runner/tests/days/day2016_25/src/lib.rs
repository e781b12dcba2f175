//! A last day, written with `#[macro_use]`. It counts lines, and fails its second example.

#[macro_use]
extern crate aoc_runner_derive;

#[aoc(day25, part1)]
fn part1(input: &str) -> usize {
    input.lines().count()
}

aoc_lib! { year = 2016 }

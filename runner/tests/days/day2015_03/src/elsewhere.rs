use aoc_runner_derive::{aoc, aoc_generator};

#[aoc_generator(day3, part2, words)]
fn count(input: &str) -> Option<usize> {
    Some(common::separated(input, " ", |word| word.word()).ok()?.len())
}

#[aoc(day3, part2, words)]
fn words(count: &usize) -> String {
    format!("{count} words")
}

use aoc_runner_derive::aoc;

#[aoc(day3, part1, bytes)]
fn length(input: &[u8]) -> usize {
    input.len()
}

//! The recipe that takes two real days. The others are compiled as doctests by `manual.rs`.

use crate::support::stage::{Stage, source};
use std::fs;

/// All that the second day needs around its solver.
const SECOND_DAY: &str = "use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
    #[aoc_generator(day5)]
    fn parse(input: &str) -> common::Result<Vec<i64>> { common::integers(input) }
    SOLVER
    aoc_lib! { year = 2019 }";

#[test]
fn one_day_uses_anothers_code_and_follows_its_changes() {
    let page = fs::read_to_string(source().join("docs/recipes.md")).unwrap();
    let (_, recipe) = page.split_once("## Using another day's code").unwrap();
    let blocks = recipe.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = blocks.map(|block| block.split_once('\n').unwrap().1).collect();
    let [command, shared, solver, ..] = blocks[..] else { panic!("{recipe}") };

    let stage = Stage::new();
    stage.add_counting_day("2019/2", "day2019_02");
    stage.run("new 2019/5").passes();
    stage.cargo(command.strip_prefix("cargo ").unwrap()).passes();
    stage.edit("day2019_02/src/lib.rs", "aoc_lib! {", &format!("{shared}aoc_lib! {{"));
    stage.write("day2019_05/src/lib.rs", SECOND_DAY.replace("SOLVER", solver));
    stage.write("input/2019/day5.txt", "2,3,4");
    stage.run("2019/5 --part 1 --json").passes().has("answer", "9");
    stage.edit("day2019_02/src/lib.rs", ".sum()", ".product()");
    stage.run("2019/5 --part 1 --json").passes().has("answer", "24");
}

//! Days that are plain functions.

use crate::support::Ran;
use crate::support::mock::{INPUT, Mock};
use crate::support::stage::Stage;

const LIB: &str = "day2020_01/src/lib.rs";

fn stage(code: &str) -> Stage {
    let stage = Stage::new();
    stage.run("new 2020/1").passes();
    stage.write(LIB, code);
    stage.write("day2020_01/puzzle.toml", "[[example]]\ninput = 'a'\npart1 = 1\npart2 = 100");
    stage.write("input/2020/day1.txt", INPUT);
    stage
}

#[test]
fn a_parser_may_borrow_and_each_public_module_with_parts_is_a_named_solution() {
    let stage = stage(
        "use std::fmt::Display;
        pub struct Result;
        pub fn parse(input: &str) -> Vec<&str> { input.lines().collect() }
        pub fn part1(lines: &[&str]) -> Option<usize> { Some(lines.len()) }
        pub fn part2(lines: &[&str]) -> impl Display { solve(lines, 100) }
        pub fn solve(lines: &[&str], times: usize) -> usize { lines.len() * times }
        pub mod sorted {
            pub fn part1(lines: &mut Vec<&str>) -> usize { lines.sort(); lines.len() }
        }
        pub mod bytes {
            pub fn parse(input: &[u8]) -> usize { input.split(|&byte| byte == b'\\n').count() }
            pub fn solve(count: usize) -> (usize, String) { (count, format!(\"{count}00\")) }
        }
        mod private { pub fn part1(_: u8, _: u8) {} }",
    );
    stage.run("2020/1 --json --no-example").passes().has("answer", "7 700");
    let all = stage.run("2020/1 --json --no-example --compare");
    all.passes()
        .has("solution", "default sorted bytes default bytes")
        .has("answer", "7 7 7 700 700");
    stage.cargo("test -p day2020_01 --bins").passes().says("example_1 ... ok");
    let mock = Mock::start();
    Ran::of(stage.command("submit 2020/1").envs(mock.variables())).passes().says("7 is right");
}

#[test]
fn a_function_is_found_under_any_cfg_and_in_the_very_module_that_it_is_taken_from() {
    let stage = stage(
        "#[cfg(target_pointer_width = \"16\")] pub fn part1(_: &str) -> u8 { 1 }
        #[cfg(not(target_pointer_width = \"16\"))] pub fn part1(_: &str) -> u8 { 2 }
        pub mod slow { pub fn part1(_: &str) -> u8 { 2 } pub fn part2(_: &str) -> u8 { 3 } }
        pub mod quick { pub fn part2(_: &str) -> u8 { 3 } }
        pub mod search { pub fn solve(_: &str, steps: u8) -> u8 { steps } }
        pub use self::{slow::part1 as first, quick::part2};",
    );
    let all = stage.run("2020/1 --json --no-example --compare");
    all.passes().has("solution", "default slow default slow").has("answer", "2 2 3 3");
}

#[test]
fn solve_runs_once_for_both_rows_and_its_time_is_shown_once() {
    let stage = stage(
        "mod inner {
            pub fn both(text: &str) -> (usize, usize) {
                println!(\"at work\");
                (text.lines().count(), text.lines().count() * 100)
            }
        }
        pub use inner::both as solve;",
    );
    let runs = |ran: &Ran| format!("{}{}", ran.out, ran.err).matches("at work").count();
    for jobs in [1, 2] {
        let ran = stage.run(&format!("2020/1 --json --accept --jobs {jobs}"));
        let timed: Vec<_> =
            ran.passes().rows().iter().map(|row| row["solve_ns"].is_u64()).collect();
        assert_eq!(
            (runs(ran.has("answer", "1 100 7 700")), timed),
            (2, vec![true, false, true, false])
        );
    }
    let second = stage.run("2020/1 --json --no-example --part 2");
    assert!(second.has("answer", "700").rows()[0]["solve_ns"].is_u64());
    stage.run("status").passes().says("2020/1  part 1").omits("2020/1  part 2");
    assert_eq!(runs(stage.cargo("run -p day2020_01").passes().says("correct: 700")), 1);
    assert_eq!(runs(stage.cargo("test -p day2020_01 --bins -- --nocapture").passes()), 2);
    stage.edit(LIB, "* 100", "* 10");
    stage.run("2020/1 --json").fails().has("status", "correct wrong correct wrong");
    stage.cargo("test -p day2020_01 --bins").exits(101).says("got 70, expected 700");
}

#[test]
fn an_error_keeps_its_caret_and_none_or_the_templates_todo_is_unsolved() {
    let stage = Stage::new();
    let template = "pub fn parse(input: &str) -> common::Result<Vec<u8>> {
    common::lines(input, |line| line.number())
}

pub fn part1(_: &[u8]) -> Option<u8> {
    None
}

pub fn part2(numbers: &[u8]) -> u8 {
    todo!(\"{numbers:?}\")
}
";
    stage.write("days/template/src/lib.rs", template);
    stage.run("new 2020/25").passes();
    assert!(!stage.read("day2020_25/src/lib.rs").contains("part2"));
    stage.run("new 2020/1").passes();
    stage.feed("2020/1 --input -", "1").passes().says("2 unsolved").omits("not yet");
    stage.feed("2020/1 --input -", "1\n2x").fails().says("input:2:2: expected").says("2x\n   ^");
}

#[test]
fn a_signature_that_does_not_fit_gets_one_short_error_at_its_line_with_one_that_does() {
    let stage = stage("");
    let parse = "pub fn parse(input: &str) -> Option<Vec<u8>> { Some(input.into()) }";
    let fallible = "pub fn parse(_: &str) -> Result<(u8, u8), String> { Ok((1, 2)) }";
    for (first, second, advice) in [
        ("", "pub fn part1(_: &str, _: u8) -> u8 { 1 }", "`pub fn part1(input: &str) -> u64`"),
        ("", "pub fn part1(_: &str) {}", "`pub fn part1(input: &str) -> u64`"),
        ("", "pub fn part1(_: String) -> u8 { 1 }", "`pub fn part1(input: &str) -> u64`"),
        ("", "pub fn part1(_: &[u32]) -> u8 { 1 }", "`pub fn part1(input: &str) -> u64`"),
        ("", "fn part1(_: &str) -> u8 { 1 }", "write `pub fn part1`"),
        ("", "pub fn part1(_: &str) -> Vec<u8> { vec![] }", "returns `Vec<u8>`"),
        ("", "pub fn solve(_: &str) -> u8 { 1 }", "write `-> (u64, u64)`"),
        (parse, "pub fn part2(_: &[u32]) -> u8 { 1 }", "`pub fn part2(input: &Vec<u8>) -> u64`"),
        (parse, "pub fn part2() -> u8 { 1 }", "`pub fn part2(input: &Vec<u8>) -> u64`"),
        (fallible, "pub fn part2() -> u8 { 1 }", "(input: &(u8, u8))"),
        ("pub fn parse(_: &str) -> Vec<Option<u8>> { vec![] }", "pub fn part2() {}", "&Vec<Option"),
        ("fn parse(_: &str) -> u8 { 1 }", "pub fn part1(_: u8) -> u8 { 1 }", "make `parse` public"),
    ] {
        stage.write(LIB, format!("{first}\n\n{second}"));
        let row = &stage.run("2020/1 --json").fails().rows()[0];
        let message = row["error"]["message"].as_str().unwrap();
        let is_short =
            message.starts_with("error: day2020_01/src/lib.rs:3: ") && !message.contains('\n');
        assert!(is_short && message.contains(advice), "{second}: {message}");
    }
}

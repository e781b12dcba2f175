//! A day's own tests and its own binary.

use crate::support::Ran;
use crate::support::stage::Stage;

const LIB: &str = "day2020_01/src/lib.rs";
const MANIFEST: &str = "day2020_01/puzzle.toml";
const RECORD: &str = "input/2020/day1.toml";

/// Each solver keeps the first answer that any of them gave.
const FORGETFUL: &str = r#"use aoc_runner_derive::{aoc, aoc_lib};
static FIRST: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
#[aoc(day1, part1)]
fn one(text: &str) -> usize { *FIRST.get_or_init(|| text.len() * puzzle::param("times", 1)) }
#[aoc(day1, part2)]
fn two(text: &str) -> usize { *FIRST.get_or_init(|| text.len() * 100) }
#[aoc(day1, part2, deep)]
fn deep(text: &str) -> usize {
    fn descend(n: usize) -> usize { if n == 0 { 0 } else { std::hint::black_box(descend(n - 1)) + 1 } }
    std::thread::spawn(|| descend(500_000)).join().unwrap() / 5000 * text.len()
}
aoc_lib! { year = 2020 }"#;

const EXAMPLES: &str = "[[example]]\ninput = 'a'\npart1 = 1\npart2 = 100\n\
    [[example]]\nname = 'Two, thrice'\ninput = 'ab'\npart1 = 6\nparams.times = 3\n\
    [[example]]\nguess = true\ninput = 'abc'\npart1 = 99";

fn stage(code: &str, examples: &str) -> Stage {
    let stage = Stage::new();
    stage.run("new 2020/1").passes();
    stage.write(LIB, code);
    stage.write(MANIFEST, examples);
    stage
}

#[test]
fn each_example_and_the_record_is_a_test_and_no_two_cases_share_state() {
    let stage = stage(FORGETFUL, EXAMPLES);
    let test = || stage.cargo("test -p day2020_01 --bins");
    let ran = test();
    ran.passes().says("examples::example_2_two_thrice ... ok").says("example_3 ... ignored");
    ran.says("recorded_answers ... ignored, there is no input").says("2 passed");

    // Cargo sees no reason to compile the tests again.
    stage.write("input/2020/day1.txt", "abcd");
    stage.write(RECORD, "part1 = 4\npart2 = 7");
    test().exits(101).says("part 2 (default), input/2020/day1.txt: got 400, expected 7");
    stage.write(RECORD, "part1 = 4\npart2 = 400");
    stage.edit(
        LIB,
        "{ *FIRST.get_or_init(|| text.len() * 100) }",
        "{ if text.len() > 1 { std::process::exit(0) } 100 }",
    );
    test()
        .exits(101)
        .says("recorded_answers ... FAILED")
        .says("exited without an answer")
        .says("2 passed; 1 failed");
}

#[test]
fn with_nothing_to_check_no_test_passes_until_there_is() {
    let stage = stage(FORGETFUL, "");
    let test = || stage.cargo("test -p day2020_01 --bins");
    test().passes().says("0 passed; 0 failed; 1 ignored");
    stage.write("input/2020/day1.txt", "abcd");
    stage.write(RECORD, "part1 = 5");
    test().exits(101).says("got 4, expected 5");
}

#[test]
fn a_todo_is_quiet_only_as_the_template_left_it() {
    let stage = Stage::new();
    stage.run("new 2020/1").passes();
    stage.write(MANIFEST, "[[example]]\ninput = 'a'\npart1 = 1");
    let ran = stage.run("2020/1 --example");
    ran.passes().says("no example").omits("not yet implemented").omits("your input");
    stage.cargo("test -p day2020_01 --bins").passes().says("0 passed");

    stage.edit(
        LIB,
        "todo!(\"{} lines\", lines.len())",
        "match lines.len() { 2 => 2, n => todo!(\"opcode {n}\") }",
    );
    stage.run("2020/1").passes().says("opcode 1 at day2020_01");
    stage.cargo("test -p day2020_01 --bins").exits(101).says("opcode 1");
    stage.write("input/2020/day1.txt", "a\nb");
    stage.write(RECORD, "part1 = 2\npart2 = 5");
    stage.run("2020/1 --json").fails().has("status", "panic correct wrong");
}

#[test]
fn the_days_binary_takes_examples_parts_and_solutions_and_shares_no_state() {
    let stage = stage(FORGETFUL, EXAMPLES);
    stage.cargo("build -p day2020_01").passes();
    let day = |args| Ran::of(&mut stage.start(stage.binary("day2020_01"), args));
    day("").passes().says("part 2, example 1, correct: 100").says("(Two, thrice), correct: 6");
    stage.write("input/2020/day1.txt", "abcd");
    assert_eq!(day("--example 2").passes().out, "part 1, example 2 (Two, thrice), correct: 6\n");
    assert_eq!(
        day("--solution DEEP").passes().out,
        "part 2, input/2020/day1.txt, unchecked: 400\n"
    );
    day("--example --part=2").passes().says("100").omits("part 1");
    stage.write(RECORD, "part1 = 5");
    day("").fails().says("got 4, expected 5").says("unchecked: 400");
    let piped = Ran::of(
        stage
            .start(stage.binary("day2020_01"), "-")
            .stdin(std::fs::File::open(stage.path("input/2020/day1.txt")).unwrap()),
    );
    piped.passes().says("part 1, -, unchecked: 4\n").says("unchecked: 400");
    // The debugger passes each of its arguments whole, with what was typed filled in.
    let launch = include_str!("../../../.vscode/launch.json").lines();
    let launch: String = launch.filter(|line| !line.trim().starts_with("//")).collect();
    let launch: serde_json::Value = serde_json::from_str(&launch).unwrap();
    let mut arguments = launch["configurations"][0]["args"].to_string();
    for input in launch["inputs"].as_array().unwrap() {
        let name = format!("${{input:{}}}", input["id"].as_str().unwrap());
        arguments = arguments.replace(&name, input["default"].as_str().unwrap_or_default());
    }
    let arguments: Vec<String> = serde_json::from_str(&arguments).unwrap();
    Ran::of(stage.start(stage.binary("day2020_01"), "").args(arguments))
        .passes()
        .says("part 1, example 1");
    day("--example 7").fails().says("no such example");
    for wrong in ["--part 3", "--solution nope", "--json", "a.txt --example"] {
        day(wrong).exits(2).says("Options:");
    }
}

#[test]
fn while_its_example_fails_a_slow_input_is_cut_short() {
    let slow =
        FORGETFUL.replace("{ *FIRST", "{ while text.len() > 9 { std::thread::park() } *FIRST");
    let stage = stage(&slow, "[[example]]\ninput = 'a'\npart1 = 2");
    stage.write("input/2020/day1.txt", "a long, slow input");
    let ran = stage.run("2020/1 --part 1 --json");
    ran.fails().has("status", "wrong timeout").says("while an example fails");
}

#[test]
fn the_days_binary_passes_its_standard_input_on() {
    let stage = stage(
        &FORGETFUL.replace("text.len() * 100", "text.len() * std::io::stdin().lines().count()"),
        "",
    );
    stage.write("input/2020/day1.txt", "a");
    stage.run("2020/1 --json").passes().has("answer", "1 0");
    stage.write("keys", "north\nsouth\n");
    let keys = std::fs::File::open(stage.path("keys")).unwrap();
    Ran::of(stage.start(stage.binary("day2020_01"), "").stdin(keys)).passes().says("unchecked: 2");
}

#[test]
fn a_panic_in_a_library_names_the_days_line_wherever_its_source_is() {
    let code = FORGETFUL.replace(
        "text.len() * 100",
        "itertools::Itertools::k_smallest(text.bytes(), 1).map(|_| usize::MAX).chain([1]).sum()",
    );
    let stage = stage(
        &code.replace(
            "text.len() * puzzle::param(\"times\", 1)",
            "itertools::zip_eq(text.bytes(), 0..9).count()",
        ),
        "",
    );
    stage.write("input/2020/day1.txt", "a");
    let rows = stage.run("2020/1 --json").fails().rows();
    assert_eq!(rows.len(), 2);
    for (row, line) in rows.iter().zip([4, 6]) {
        let message = row["error"]["message"].as_str().unwrap().replace('\\', "/");
        assert!(message.contains(&format!("at day2020_01/src/lib.rs:{line}:")), "{message}");
    }
    stage.write(RECORD, "part1 = 1");
    let test =
        Ran::of(stage.start(env!("CARGO"), "test -p day2020_01 --bins").env("RUST_BACKTRACE", "1"));
    assert!(test.exits(101).out.replace('\\', "/").contains("at ./src/lib.rs:4:"), "{test:?}");
}

#[test]
fn an_error_in_a_piece_of_the_input_has_its_true_line_and_one_in_a_copy_no_caret() {
    let stage = stage(
        "use aoc_runner_derive::{aoc, aoc_lib};
        #[aoc(day1, part1)]
        fn one(text: &str) -> common::Result<usize> {
            Ok(text.lines().map(common::integers::<u8>).collect::<common::Result<Vec<_>>>()?.len())
        }
        #[aoc(day1, part2)]
        fn two(text: &str) -> common::Result<usize> { one(&text.replace(\"2\", \"22\")) }
        aoc_lib! { year = 2020 }",
        "",
    );
    stage.write("input/2020/day1.txt", "1\n2\n3 999");
    stage.run("2020/1 --json").fails().has("error/line", "3 -").has("error/column", "3 -");
}

#[test]
fn a_recorded_part_that_loses_its_solver_fails_runs_and_tests_even_without_its_input() {
    let stage = stage(FORGETFUL, "[[example]]\ninput = 'a'\npart1 = 1");
    stage.write(RECORD, "part1 = 4\npart2 = 400");
    let template =
        "#[aoc(day1, part2)] fn two(lines: &str) -> usize { todo!(\"{} lines\", lines.len()) }";
    let lost = "part 2 has an answer on record, but no solver";
    let (part_one, _) = FORGETFUL.split_once("#[aoc(day1, part2)]").unwrap();
    for (part_two, has_input) in [("", false), (template, true), ("", true)] {
        stage.write(LIB, format!("{part_one}{part_two}\naoc_lib! {{ year = 2020 }}"));
        if has_input {
            stage.write("input/2020/day1.txt", "abcd");
        }
        stage.run("2020/1").fails().says(lost);
        stage.cargo("test -p day2020_01 --bins").exits(101).says(lost);
    }
    stage.run("2020/1 --part 1").passes();
}

#[test]
fn a_generator_whose_second_word_is_no_part_is_timed_as_the_days() {
    let code = "use aoc_runner_derive::*;
        #[aoc_generator(day1, quick)] fn parse(text: &str) -> usize { text.len() }
        #[aoc(day1, part1, quick)] fn one(length: &usize) -> usize { *length }
        aoc_lib! { year = 2020 }";
    let rows =
        stage(code, "[[example]]\ninput = 'a'\npart1 = 1").run("2020/1 --json").passes().rows();
    assert!(rows[0]["parse_ns"].is_u64(), "{rows:?}");
}

//! Choosing what runs, and what is shown of it.

use crate::support::Sandbox;
use serde_json::json;

#[test]
fn all_runs_every_day_oldest_first_and_fails_if_any_does() {
    let ran = Sandbox::new().run("--all --json --part 1");
    ran.fails().has("year", "2015 2015 2015 2015 2016 2016 2017").has("day", "1 2 3 3 25 25 1");
    ran.has("status", "error correct unchecked unchecked correct wrong error");
}

#[test]
fn every_spelling_names_the_same_puzzle() {
    let home = Sandbox::new();
    for name in
        ["2015/2", "2015/02", "2015-2", "2015_02", "day2015_02", "day2015_02/", "./day2015_02/"]
    {
        home.run(&format!("{name} --json --part 1")).passes().has("answer", "6");
    }
    home.write("input/2015/day1.txt", "x");
    home.run("2015/3 2015 --json --part 2").passes().has("day", "1 2 2 3");
}

#[test]
fn a_wrong_command_line_exits_with_2_and_says_why() {
    let home = Sandbox::new();
    for (args, why) in [
        ("2014/1", "began in 2015"),
        ("2025/13", "2025 has days 1 to 12"),
        ("2024/26", "2024 has days 1 to 25"),
        ("2015/0", "days 1 to 25"),
        ("15/2", "as in 2023/2"),
        ("2015/9", "cargo day new 2015/9"),
        ("2019", "no day of 2019"),
        ("", "name a puzzle"),
        ("2015/2 --part 3", "1 or 2"),
        ("2015/2 --timeout soon", "seconds"),
        ("2015/2 --force", "--accept"),
        ("2015 --input x.txt", "exactly one puzzle"),
        ("2015/2 --solution nope", "choose from: Sloppy, default"),
        ("2016/25 --part 2", "no part 2"),
        ("--part 1 submit", "command first"),
        ("2015/2 --example=3", "day2015_02/puzzle.toml has 1, 2"),
        ("2015/2 --example=0", "no such example"),
        ("2015 --example=1", "exactly one puzzle"),
        ("2015/2 --no-example --example", "cannot be used with"),
        ("2015/2 --no-example --accept", "cannot be used with"),
        ("submit 2015/2 --no-example", "unexpected argument"),
        ("2015/2 --jobs many", "invalid value"),
    ] {
        home.run(args).exits(2).says(why);
    }
}

#[test]
fn json_has_the_promised_fields() {
    let home = Sandbox::new();
    home.write("input/2015/day2.txt", "5\n x\n");
    let mut rows = home.run("2015/2 --part 1 --json").fails().rows();
    for field in ["parse_ns", "solve_ns"] {
        assert!(rows[0].as_object_mut().unwrap().remove(field).unwrap().is_u64());
    }
    let example = json!({
        "year": 2015, "day": 2, "part": 1, "solution": "default", "input": "day2015_02/puzzle.toml",
        "example": true, "index": 1, "status": "correct", "answer": "6", "expected": "6",
    });
    let input = json!({
        "year": 2015, "day": 2, "part": 1, "solution": "default", "input": "input/2015/day2.txt",
        "example": false, "status": "error",
        "error": { "message": "expected a number", "line": 2, "column": 2 },
    });
    assert_eq!(rows, [example, input]);
}

#[test]
fn without_an_input_the_examples_run_labelled_and_it_says_where_one_goes() {
    Sandbox::new().run("2015/2").passes().says("example 2 (small)").says("as input/2015/day2.txt");
}

#[test]
fn examples_have_their_own_parts_and_parameters() {
    let home = Sandbox::new();
    home.write("input/2015/day2.txt", "4");
    home.run("2015/2 --json").passes().has("index", "1 1 2 - -").has("answer", "6 60 8 4 40");
    home.run("2015/2 --json --example").has("example", "true true true");
    home.run("2016/25").fails().says("example 2 (tricky): got 2, expected 5");
}

#[test]
fn a_guessed_example_that_misses_is_shown_but_fails_nothing() {
    Sandbox::new().run("2015/3").passes().says("proposed: got 3, expected 99").omits("wrong");
}

#[test]
fn the_table_fits_80_columns_and_has_no_colour_in_a_pipe() {
    let home = Sandbox::new();
    home.write("input/2015/day2.txt", "123456789012345");
    home.write("input/2015/day2.toml", "part1 = 123456789012345");
    let ran = home.run("2015/2 2015/3");
    ran.passes().omits("\u{1b}").says("2015/2  Sums                   1  123456789012345  correct");
    ran.says("Total   1 correct, 4 unchecked, 3 example checks passed");
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80), "{}", ran.out);
}

#[test]
fn the_default_solution_is_the_unnamed_one_or_else_the_first_written() {
    let home = Sandbox::new();
    home.feed("2015/2 --json --input - --part 1", "1001").has("solution", "default");
    home.feed("2015/3 --json --input -", "ab c")
        .has("solution", "bytes words")
        .has("answer", "4 2 words");
    home.feed("2015/3 --json --input - --compare", "a").has("solution", "bytes base words");
    home.feed("2015/3 --json --input - --part 2", "?").fails().says("generator returned `None`");
}

#[test]
fn a_named_solution_is_chosen_in_any_case_and_days_without_it_are_passed_over() {
    Sandbox::new().run("--all --json --solution sLOPPY").passes().has("solution", "Sloppy");
}

#[test]
fn solutions_that_disagree_are_all_wrong_unless_a_record_decides() {
    let home = Sandbox::new();
    let compare = "2015/2 --part 1 --compare --json --input a.txt";
    home.write("a.txt", "7");
    home.run(compare).passes().has("status", "unchecked unchecked");
    home.write("a.txt", "1007");
    home.run(compare).fails().has("status", "wrong wrong");
    home.write("a.toml", "part1 = 1007");
    home.run(compare).fails().has("status", "correct wrong");
}

#[test]
fn none_is_unsolved_unless_an_answer_is_expected_and_err_is_an_error() {
    let home = Sandbox::new();
    home.write("a.txt", "refuse");
    home.run("2015/1 --json --input a.txt").has("status", "error unsolved").says("no such luck");
    home.write("a.toml", "part2 = 1");
    home.run("2015/1 --json --input a.txt --part 2").fails().has("status", "wrong");
}

#[test]
fn a_todo_shows_its_message_and_line_and_fails_where_an_answer_is_on_record() {
    let home = Sandbox::new();
    home.write("a.txt", "opcode");
    let run = || home.run("2017/1 --part 1 --input a.txt");
    run().passes().says("unsolved").says("opcode 7 at day2017_01");
    home.write("a.toml", "part1 = 1");
    run().fails().says("opcode 7 at day2017_01");
}

#[test]
fn a_long_answer_goes_below_its_row_and_shifts_no_column() {
    let ran = Sandbox::new().feed("2017/1 --part 1 --input -", "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    let column = |word| ran.out.lines().find_map(|line| line.find(word));
    ran.passes().says("\n        ABCDEFGHIJKLMNOPQRSTUVWXYZ\n");
    assert_eq!(column("unchecked"), column("Check"));
}

#[test]
fn with_no_input_and_no_example_no_solver_runs() {
    let ran = Sandbox::new().with("RUST_BACKTRACE", "1").run("2015/1");
    ran.fails().says("nothing to run").omits("your input").omits("backtrace");
}

#[test]
fn what_a_solver_prints_goes_to_standard_error_in_order() {
    let ran = Sandbox::new().feed("2015/1 --json --part 1 --input -", "print");
    ran.passes().has("answer", "print");
    assert!(ran.err.starts_with("{\"loud\": \"\0\"}\n["), "{}", ran.err);
    assert!(ran.err.ends_with("order = \"print\"\nno line end\n"), "{}", ran.err);
}

#[test]
fn deep_recursion_works_in_threads_too() {
    Sandbox::new()
        .feed("2015/1 --json --input -", "deep\ndeep thread")
        .has("answer", "1000000 200000");
}

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    let home = Sandbox::new();
    home.run("--help").passes().says("cargo day new 2025/3");
    home.run("completions bash").passes().says("--save-baseline");
}

#[test]
fn the_columns_stay_straight_whatever_a_solution_is_called() {
    let home = Sandbox::new();
    home.write("input/2015/day3.txt", "ab c");
    for args in ["2015/3", "2015/3 --compare"] {
        let ran = home.run(args);
        // The first row of the input says so itself, or else names its solution below that.
        let inputs: Vec<_> =
            ran.out.lines().skip_while(|line| !line.contains("your input")).collect();
        assert!(
            inputs[0].contains("unchecked") || inputs[1].starts_with("          bytes"),
            "{}",
            ran.out
        );
        for line in
            ran.out.lines().filter(|line| line.contains("unchecked") && !line.starts_with("Total"))
        {
            assert_eq!(line.find("unchecked"), ran.out.find("Check"), "{}", ran.out);
        }
        assert!(!ran.out.contains("input, "), "{}", ran.out);
    }
}

//! A day's life in a real workspace, with cargo.

use crate::support::stage::Stage;
use crate::support::{Ran, Sandbox, utf16};

#[test]
fn a_day_goes_from_the_template_to_an_answer_and_away_again() {
    let stage = Stage::new();
    stage.cargo("day new 2025/3").passes();
    stage
        .cargo("run -p runner -- --all --json")
        .passes()
        .has("status", "unsolved unsolved")
        .omits("warning");
    stage.cargo("test -p day2025_03").passes();

    let solution = "use aoc_runner_derive::{aoc, aoc_lib};
        #[aoc(day3, part1)]
        fn part1(input: &str) -> common::Result<usize> { Ok(common::lines(input, |line| line.word())?.len()) }
        aoc_lib! { year = 2025 }";
    stage.write("day2025_03/src/lib.rs", solution);
    stage.cargo("day 2025/3").fails().says("nothing to run");
    stage.write(
        "day2025_03/puzzle.toml",
        utf16("[[example]]\nname = 'tiny'\npart1 = 3\ninput = '''\na\nb\n'''"),
    );
    stage
        .cargo("test -p day2025_03")
        .exits(101)
        .says("part 1 (default), day2025_03/puzzle.toml, example 1 (tiny): got 2, expected 3");
    stage.write("day2025_03/puzzle.toml", "[[example]]\npart1 = 2\ninput = '''\na\nb\n'''");
    stage.write("input/2025/day3.txt", "1\n2\n3\n4\n");
    stage.cargo("day 2025/3 --json").passes().has("answer", "2 4 -");
    stage.cargo("run -p day2025_03").passes().says("part 1, input/2025/day3.txt, unchecked: 4");
    stage.write("input/other.txt", "a\n?");
    stage
        .cargo("run -p day2025_03 -- input/other.txt")
        .fails()
        .says("other.txt:2:1: expected a word");

    stage.run("remove 2025/3 --force").passes();
    stage.cargo("run -p runner -- --all").passes().says("no days");
}

#[test]
fn a_day_built_alone_reuses_the_runners_build_of_every_dependency() {
    let stage = Stage::new();
    stage.run("new 2025/3").passes();
    let features = |package| {
        stage
            .cargo(&format!("tree -p {package} -e no-dev --prefix none --no-dedupe -f {{p}}:{{f}}"))
    };
    let with_runner = features("runner");
    for line in features("day2025_03").passes().out.lines() {
        assert!(with_runner.out.lines().any(|other| other == line), "{line} differs");
    }

    // And the tests reuse it: only the user's own crates are compiled with assertions.
    let libraries = |args: &str| {
        let rows = stage.cargo(&format!("{args} --message-format json")).passes().rows();
        let foreign = |row: &&serde_json::Value| {
            !["common", "day2025_03", "days"].iter().any(|name| row["target"]["name"] == *name)
        };
        rows.iter().filter(foreign).map(|row| row["filenames"].to_string()).collect::<Vec<_>>()
    };
    let built = libraries("build -p runner");
    for library in libraries("test --no-run -p day2025_03") {
        assert!(built.contains(&library), "{library} is compiled again");
    }
}

#[test]
fn the_libraries_that_a_solver_may_use_are_optimised() {
    let stage = Stage::new();
    stage.run("new 2025/3").passes();
    let rows = stage.cargo("build -p runner --message-format json").passes().rows();
    for name in ["winnow", "serde_json", "itertools"] {
        let mut builds = rows.iter().filter(|row| row["target"]["name"] == name);
        assert!(builds.any(|row| row["profile"]["opt_level"] == "3"), "{name}");
    }
}

#[test]
fn a_day_that_does_not_compile_stops_no_other() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.add_counting_day("2020/2", "day2020_02");
    stage.edit("day2020_01/src/lib.rs", "* 1 ", "* missing_name ");
    stage.write("input/2020/day2.txt", "a\nb");
    stage.cargo("day 2020/2 --json").passes().has("answer", "2 200");
    let ran = stage.cargo("day --all --json");
    ran.fails()
        .has("status", "build-failed unchecked unchecked")
        .has("part", "- 1 2")
        .says("missing_name");

    // Many days share one program, which a day that doesn't compile stays out of.
    for day in 3..=6 {
        stage.add_counting_day(&format!("2020/{day}"), &format!("day2020_0{day}"));
        stage.write(format!("input/2020/day{day}.txt"), "a".repeat(day).replace('a', "a\n"));
    }
    let _ = std::fs::remove_file(stage.binary("day2020_05"));
    stage.run("--all --part 1 --json").fails().has("answer", "- 2 3 4 5 6").says("missing_name");
    assert!(!stage.binary("day2020_05").exists());

    // With no name: the day of the current folder, or else the one edited last.
    Ran::of(stage.command("--json").current_dir(stage.path("day2020_02/src")))
        .has("input", "input/2020/day2.txt input/2020/day2.txt");
    stage.write("day2020_01/puzzle.toml", "");
    stage.run("").fails().says("2020/1 is the day that was edited last");
}

#[test]
fn a_built_runner_never_answers_from_stale_code() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.edit("day2020_01/src/lib.rs", "* 100", "* common::EXTRA");
    let common = stage.read("common/src/lib.rs");
    stage.write("common/src/lib.rs", common.clone() + "pub const EXTRA: usize = 5;");
    stage.write("input/2020/day1.txt", "a");
    stage.cargo("build -p runner").passes();
    let runner = || stage.start(stage.binary("runner"), "--all --json");
    Ran::of(&mut runner()).passes().has("answer", "1 5");
    Ran::of(runner().env("CARGO", "no-cargo-is-here")).fails().says("can't start cargo");

    stage.write("day2020_01/puzzle.toml", "[[example]]\nprat1 = 1\ninput = 'a'");
    Ran::of(&mut runner())
        .fails()
        .has("status", "error unchecked unchecked")
        .says("example 1: unknown key `prat1`");
    stage.write("day2020_01/puzzle.toml", "[[example]]\ninput = 'a'\npart1 = 2\nparams.szie = 1");
    Ran::of(runner().args(["--part", "1"])).fails().has("status", "wrong unchecked");
    stage.run("2020/1").fails().says("got 1, expected 2; nothing read the parameter `szie`");
    stage.write("day2020_01/puzzle.toml", "[[example]]\ninput = 'a'\n[example.params]\npart1 = 2");
    Ran::of(&mut runner()).fails().says("`part1` is among the parameters");
    stage.write("day2020_01/puzzle.toml", "");
    stage.write("common/src/lib.rs", common + "pub const EXTRA: usize = 6;");
    Ran::of(&mut runner()).passes().has("answer", "1 6");
    stage.edit("day2020_01/src/lib.rs", "* 1 ", "* 2 ");
    Ran::of(&mut runner()).passes().has("answer", "2 6");
}

#[test]
fn a_solver_that_cannot_be_found_is_a_compile_error_that_says_what_to_do() {
    let stage = Stage::new();
    stage.run("new 2020/1").passes();
    let solver = "fn one(_: &str) -> u8 { 1 }";
    let generator = "#[aoc_generator(day1)] fn parse(s: &str) -> Vec<u8> { s.into() }";
    for (code, remedy) in [
        (
            format!("macro_rules! m {{ () => {{ #[aoc(day1, part1)] {solver} }} }} m!();"),
            "directly in a module",
        ),
        (format!("#[cfg_attr(all(), aoc(day1, part1))] {solver}"), "write `#[cfg]` and `#[aoc]`"),
        (format!("#[aoc(day7, part1)] {solver}"), "write `day1`"),
        (
            format!(
                "#[aoc_generator(day1)] fn parse(s: &str) -> &str {{ s }} #[aoc(day1, part1)] {solver}"
            ),
            "call it from each solver",
        ),
        ("#[aoc(day1, part1)] fn one(s: &str) -> &str { s }".into(), "return a `String`"),
        ("#[aoc(day1, part1)] fn one(_: &str) -> impl ToString { 1 }".into(), "name the type"),
        ("#[aoc(day1, part1)] fn one(_: &str) {}".into(), "give it a return type"),
        (
            format!("{generator} #[aoc(day1, part1)] fn one(_: &mut Vec<u8>) -> u8 {{ 1 }}"),
            ".to_vec()",
        ),
        (
            format!("{generator} #[aoc(day1, part1)] fn one(_: Vec<u8>) -> u8 {{ 1 }}"),
            "borrows its input",
        ),
        (format!("{generator} #[aoc_generator(day1, part2)] {solver}"), "give each part its own"),
        (format!("{generator} #[aoc(day1, part1, raw)] {solver}"), "move it above the generator"),
        (format!("#[aoc(day1, part1)] {solver} {generator}"), "write plain functions"),
        (format!("#[aoc(day1, part1)] {solver} {generator}"), "move the generator above"),
        (format!("struct Box; #[aoc(day1, part1)] {solver}"), "rename your type"),
        (format!("enum Result {{}} #[aoc(day1, part1)] {solver}"), "rename your type"),
        (format!("use std::io::Result; #[aoc(day1, part1)] {solver}"), "rename your type"),
    ] {
        stage.write(
            "day2020_01/src/lib.rs",
            format!("use aoc_runner_derive::*; {code} aoc_lib! {{ year = 2020 }}"),
        );
        stage.run("2020/1 --json").fails().has("status", "build-failed").says(remedy);
    }
    stage
        .write("day2020_01/src/lib.rs", format!("#[aoc_runner_derive::aoc(day1, part1)] {solver}"));
    stage.run("2020/1").fails().says("hint: end src/lib.rs with `aoc_lib!");
}

#[test]
fn cargos_own_setting_says_where_builds_and_results_go() {
    let home = Sandbox::workspace();
    home.write(".cargo/config.toml", "build.target-dir = 'elsewhere'");
    home.run("new 2020/1").passes();
    crate::report::measured(&home, "day2020_01/part1", 111);
    std::fs::rename(home.path("target"), home.path("elsewhere")).unwrap();
    home.run("report").passes().says("111 ns");
}

//! Choosing examples, their own limits, skipping them, and proposals that are false.

use crate::support::Ran;
use crate::support::mock::{INPUT, Mock};
use crate::support::stage::Stage;
use crate::support::{Live, Sandbox};

const MANIFEST: &str = "day2020_01/puzzle.toml";

/// It counts lines. A text can make it hang, take a while, or be refused by the generator.
const DAY: &str = r#"use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
#[aoc_generator(day1)]
fn parse(text: &str) -> Result<String, String> {
    if text.contains('#') { Err("no pictures".into()) } else { Ok(text.into()) }
}
#[aoc(day1, part1)]
fn one(text: &str) -> usize {
    let extra = puzzle::param("extra", 0);
    while text == "hang" { std::thread::park() }
    if text.starts_with("slow") { std::thread::sleep(std::time::Duration::from_millis(2200)) }
    text.lines().count() + extra
}
#[aoc(day1, part2)]
fn two(text: &str) -> usize { text.lines().count() * 100 }
aoc_lib! { year = 2020 }"#;

fn stage(examples: &str) -> Stage {
    let stage = Stage::new();
    stage.run("new 2020/1").passes();
    stage.write("day2020_01/src/lib.rs", DAY);
    stage.write(MANIFEST, examples);
    stage.write("input/2020/day1.txt", INPUT);
    stage
}

fn submit(stage: &Stage, mock: &Mock, flags: &str) -> Ran {
    Ran::of(stage.command(&format!("submit 2020/1 {flags}")).envs(mock.variables()))
}

#[test]
fn one_example_or_only_the_input_can_be_run() {
    let home = Sandbox::new();
    home.write("input/2015/day2.txt", "4");
    home.run("2015/2 --json --example=2").passes().has("index", "2");
    home.run("2015/2 --json --no-example").passes().has("answer", "4 40");
    home.run("2015/2 --example=2 --part 1").fails().says("add an example for part 1");
    home.run("2015/3 --no-example").fails().says("add this input");
    let day_two = home.with("AOC_NOW", "2015-12-13T12:00:00Z").run("--json --example 2");
    day_two.passes().has("index", "1 1 2").says("write --example=2");
}

#[test]
fn an_example_has_its_own_limit_everywhere_and_its_timeout_spares_the_input() {
    let stage = stage("[[example]]\ninput = 'hang'\npart1 = 1\ntimeout = 0.3");
    stage.write("input/2020/day1.txt", "slow");
    let ran = stage.run("2020/1 --part 1");
    ran.fails().says("no answer within 300 ms").says("`timeout = 60`").says("1  unchecked");
    ran.says("doesn't set the parameter `extra`");
    stage.run("2020/1 --example --timeout 0.1").fails().says("within 100 ms");
    stage.cargo("test -p day2020_01 --bins").exits(101).says("no answer within 300 ms");
    Ran::of(&mut stage.start(stage.binary("day2020_01"), "--example=1"))
        .fails()
        .says("within 300 ms");
    stage.write("input/2020/day1.txt", INPUT);
    submit(&stage, &Mock::start(), "")
        .fails()
        .says("held back")
        .says("`timeout = 60`")
        .says("`skip =");

    stage.write(MANIFEST, "[[example]]\ninput = 'slow'\npart1 = 1\ntimeout = 0");
    let live = Live::new(stage.command("watch 2020/1 --example=1 --json"));
    assert!(live.until("watching").contains("correct"));
}

#[test]
fn a_skipped_example_is_not_run_holds_nothing_back_and_is_an_ignored_test() {
    let stage = stage("[[example]]\ninput = 'a'\npart1 = 1\n[[example]]\ninput = 'b'\npart1 = 7");
    let mock = Mock::start();
    submit(&stage, &mock, "--force").fails().says("(example 2)").says("add `skip = \"why\"`");
    stage.run("2020/1 --accept").fails().says("`skip = \"why\"`");

    stage.write(MANIFEST, stage.read(MANIFEST) + "\nskip = 'too \"hard\"'");
    stage
        .run("2020/1 --part 1 --json")
        .passes()
        .has("index", "1 -")
        .says("example 2 is skipped: too");
    stage.run("2020/1 --example=2").exits(2).says("delete its `skip` line");
    Ran::of(&mut stage.start(stage.binary("day2020_01"), "--example")).passes().omits("example 2");
    Ran::of(&mut stage.start(stage.binary("day2020_01"), "--no-example")).passes().omits("example");
    stage.cargo("test -p day2020_01 --bins").passes().says("example_2 ... ignored, too \"hard\"");
    submit(&stage, &mock, "").passes().says("7 is right").says("read 2020/1 --part 2");
}

#[test]
fn a_mistake_in_the_file_is_named_alone() {
    let stage = stage("");
    for (line, remedy) in [
        ("timeout = '60'", "`timeout = 60`"),
        ("timeout = -1", "`timeout = 60`"),
        ("timeout = inf", "`timeout = 60`"),
        ("skip = true", "takes a reason"),
        ("guess = 'part3'", "true or false"),
        ("[[exam", "not valid TOML"),
    ] {
        stage.write(MANIFEST, format!("[[example]]\ninput = 'a'\n{line}"));
        stage.run("2020/1 --example --json").fails().has("status", "error").says(remedy);
    }
}

#[test]
fn a_false_proposal_holds_back_only_a_doubtful_answer_and_stops_nagging_after_the_star() {
    let (picture, wrong) = ("input = '#'\npart1 = 4", "input = 'a'\npart1 = 4");
    let proposal = |example| format!("[[example]]\nguess = true\n{example}\n");
    let (stage, mock) = (stage(&proposal(picture)), Mock::start());
    submit(&stage, &mock, "").fails().says("only proposed; if it is false, mend or delete it");

    let confirmed = "[[example]]\ninput = 'b'\npart1 = 1\npart2 = 5\nguess = 'part2'\n";
    stage.write(MANIFEST, proposal(wrong) + confirmed);
    submit(&stage, &mock, "").fails().says("example 1 doesn't pass").says("--force");
    stage.write(MANIFEST, proposal(picture) + confirmed);
    submit(&stage, &mock, "").passes().says("7 is right");

    stage.run("2020/1 --part 1").passes().omits("proposed").omits("warning");
    stage.run("2020/1 --part 2").passes().says("proposed: got 100, expected 5");
    stage.run("2020/1 --example").passes().says("no pictures");
    stage.cargo("test -p day2020_01 --bins").passes().says("example_2 ... ok");
    // While the answer is wrong, it may be a clue.
    stage.edit("day2020_01/src/lib.rs", "+ extra", "+ extra + usize::from(text.len() > 3)");
    stage.run("2020/1 --part 1").fails().says("no pictures");
}

const SHORT: &str = "title = 'Short'
example = [
    { input = 'a', part1 = 1, part2 = 100 },
    { input = 'b', part1 = 1, name = 'loop' },
    { input = \"c\\nd\", part1 = 2 },
    { input = 'e', part1 = 1, part2 = 100, params = { extra = 0 } },
]";

#[test]
fn examples_of_one_line_share_a_row_while_they_pass_and_show_their_place_when_they_fail() {
    let stage = stage(&SHORT.replace("    { input = \"c\\nd\", part1 = 2 },\n", ""));
    let ran = stage.run("2020/1 --example");
    ran.passes()
        .says("3 short examples       1")
        .says("2 short examples       2")
        .says("5 correct");
    assert_eq!(ran.out.matches("correct").count(), 3);

    stage.write(MANIFEST, SHORT.replace("'b', part1 = 1", "'b', part1 = 4"));
    let failure = "puzzle.toml:4, example 2 (loop): got 1, expected 4";
    stage.run("2020/1 --example").fails().says(failure).says("\n  input: b\n").says("example 3");
    stage.run("2020/1 --example --json").fails().has("index", "1 1 2 3 4 4");
    stage.cargo("test -p day2020_01 --bins").exits(101).says(failure).says("example_4 ... ok");

    stage.write(MANIFEST, format!("{SHORT}\n[[example]]\ninput = 'f'"));
    stage.run("2020/1").fails().says("line 8").says("add to the list `example = [");
}

#[test]
fn an_example_is_picked_by_its_name_or_its_files_stem() {
    let stage = stage(SHORT);
    stage.write("day2020_01/texts/big.txt", "a\nb\nc");
    stage.run("2020/1 --json --example=loop").passes().has("index", "2");
    stage.run("2020/1 --json --example=big").passes().has("answer", "3 300");
    stage.run("2020/1 --example=lop").exits(2).says("has 1, 2 (loop), 3, 4");
    let own = Ran::of(&mut stage.start(stage.binary("day2020_01"), "--example=loop"));
    own.passes().says("example 2 (loop)").omits("example 1");
}

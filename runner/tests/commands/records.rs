//! Records, and `--accept`.

use crate::support::{Sandbox, utf16};

const RECORD: &str = "input/2015/day2.toml";
/// The SHA-256 of `5`.
const HASH: &str = "ef2d127de37b942baad06145e54b0c619a1f22327b2ebbcfbec78f5564afe39d";

fn with_input() -> Sandbox {
    let home = Sandbox::new();
    home.write("input/2015/day2.txt", "5\n");
    home
}

#[test]
fn accepted_answers_check_every_later_run() {
    let home = with_input();
    home.run("2015/2 --accept").passes().says("recorded part 2 in input/2015/day2.toml");
    let written = format!(
        "format = 1\npuzzle = \"2015/2\"\ninput_sha256 = \"{HASH}\"\npart1 = \"5\"\npart2 = \"50\"\n"
    );
    assert_eq!(home.read(RECORD), written);
    home.write("input/2015/day2.txt", utf16("5"));
    home.run("2015/2 --json").passes().has("status", "correct correct correct correct correct");
}

#[test]
fn replacing_an_answer_takes_force_and_keeps_comments_and_unknown_keys() {
    let home = with_input();
    let typed = "# mine\npart1 = 4 # by hand\nmood = 'good'\n\n[notes]\npart2 = 1\n";
    home.write(RECORD, typed);
    home.run("2015/2 --part 1 --accept").fails().says("got 5, expected 4").says("--force");
    assert_eq!(home.read(RECORD), typed);
    home.run("2015/2 --accept --force").passes().says("in place of 4");
    let record = home.read(RECORD);
    assert!(record.starts_with("# mine\npart1 = \"5\" # by hand\nmood = 'good'\n"), "{record}");
    assert!(record.ends_with("part2 = \"50\"\n\n[notes]\npart2 = 1\n"), "{record}");
}

#[test]
fn nothing_is_accepted_while_an_example_fails_or_where_no_record_can_be() {
    let home = with_input();
    home.write("a.txt", "5");
    home.write("puzzle.txt", "5");
    home.run("2016/25 --accept --input a.txt").fails().says("its examples fail");
    home.run("2015/2 --accept --input puzzle.txt").fails().says("X.txt");
    home.feed("2015/2 --accept --input -", "5").fails().says("X.txt");
    home.run("2015/3 --accept").fails().says("nothing to accept");
    assert!(!home.path("a.toml").exists() && !home.path("puzzle.toml").exists());
}

#[test]
fn a_folder_checks_each_input_against_its_own_record() {
    let home = Sandbox::new();
    for (name, content) in [
        ("b.txt", "2"),
        ("b.toml", "part1 = 3"),
        ("a.txt", "1"),
        ("a.toml", "part1 = 1"),
        ("c.txt", "3"),
        ("d.md", ""),
    ] {
        home.write(format!("all/{name}"), content);
    }
    home.run("2015/2 --part 1 --json --input all").fails().has("status", "correct wrong unchecked");
    home.run("2015/2 --input .").fails().says("no .txt file");
}

#[test]
fn a_record_may_be_saved_as_an_input_may() {
    let home = with_input();
    for content in [utf16("part1 = 5\n"), "\u{feff}part1 = '5'\r\n".into(), "# c\rpart1=5".into()] {
        home.write(RECORD, content);
        home.run("2015/2 --part 1 --json").passes().has("status", "correct correct");
    }
}

#[test]
fn a_record_that_cannot_be_trusted_is_reported_and_left_as_it_is() {
    let home = with_input();
    for (content, cause) in [
        ("part1 = ", "damaged"),
        (
            "# Mine.\n<<<<<<< HEAD\npart1 = 5\n=======\npart1 = 6\n>>>>>>> laptop\n",
            "toml: line 2 starts a conflict",
        ),
        ("part1 = 5.0", "whole number"),
        ("part1 = 99999999999999999999", "in quotes"),
        ("[[guess]]\npart = 3", "[[guess]] 1"),
        ("format = 2\npart1 = [5]", "newer version"),
        ("puzzle = '2015/3'", "for puzzle 2015/3"),
        ("input_sha256 = 'abc'", "input has changed"),
    ] {
        home.write(RECORD, content);
        home.run("2015/2 --part 1 --accept --force --json")
            .fails()
            .has("status", "correct error")
            .says(cause);
        assert_eq!(home.read(RECORD), content);
    }
}

#[test]
fn twenty_runners_accepting_at_once_lose_no_update() {
    let home = Sandbox::new();
    (0..10).for_each(|n| home.write(format!("{n}.txt"), "one\ntwo"));
    let commands =
        (0..20).map(|n| format!("2015/1 --accept --input {}.txt --part {}", n / 2, n % 2 + 1));
    for (ran, n) in home.run_together(commands).iter().zip(0..) {
        ran.passes();
        let record = home.read(&format!("{}.toml", n / 2));
        assert!(
            record.contains("part1 = \"one\"") && record.contains("part2 = \"two\""),
            "{record}"
        );
    }
}

#[test]
fn an_answer_in_the_wrong_place_or_spelling_draws_a_warning_with_its_line() {
    let home = Sandbox::new();
    home.write("a.txt", "1");
    let submission = "[[guess]]\npart = 1\nanswer = '1'\nverdict = 'correct'\n";
    for (record, place) in [
        (format!("{submission}part2 = 1"), "a.toml:5: `part2`"),
        ("part1 = 1\nPart2 = 1".to_owned(), "a.toml:2: `Part2`"),
        ("part_2 = 1".to_owned(), "a.toml:1: `part_2`"),
        ("[answers]\npart2 = 1".to_owned(), "a.toml:2: `part2`"),
    ] {
        home.write("a.toml", record);
        home.run("2015/1 --input a.txt").passes().says(&format!("warning: {place} is ignored"));
    }
    home.write("a.toml", format!("part1 = 1\npart2 = 1\n{submission}"));
    home.run("2015/1 --input a.txt").passes().omits("warning");
}

#[test]
fn the_sites_verdict_counts_for_more_than_a_written_answer_or_none() {
    let home = Sandbox::new();
    home.write("a.txt", "694");
    let record = |written, sent, verdict| {
        format!("{written}\n[[guess]]\npart = 2\nanswer = '{sent}'\nverdict = '{verdict}'")
    };
    for (record, status) in [
        (record("part2 = 694", 694, "too-high"), "wrong"),
        (record("part2 = 694", 700, "too-high"), "correct"),
        (record("", 694, "correct"), "correct"),
        (record("", 5, "correct"), "wrong"),
    ] {
        home.write("a.toml", record);
        home.run("2015/1 --part 2 --json --input a.txt").has("status", status);
    }
}

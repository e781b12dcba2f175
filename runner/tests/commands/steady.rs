//! `--time`, `--param` and further inputs. No time is judged.

use crate::support::stage::Stage;
use crate::support::{Live, Sandbox};

const LIB: &str = "day2020_01/src/lib.rs";

#[test]
fn time_repeats_a_part_quietly_ranks_solutions_and_compares_with_the_last_save() {
    let stage = Stage::new();
    stage.run("new 2020/1").passes();
    stage.write("input/2020/day1.txt", "a");
    stage.write(
        LIB,
        r#"pub fn part1(text: &str) -> usize {
            println!("at work");
            let mut log = std::fs::File::options().append(true).create(true).open("calls").unwrap();
            std::io::Write::write(&mut log, b".").unwrap() * text.len()
        }
        pub mod other { pub fn part1(text: &str) -> usize { text.len() } }"#,
    );
    let ran = stage.run("2020/1 --part 1 --time --compare");
    ran.passes().says("2020/1 part 1, your input: ").says("(1.0x), ");
    assert!(ran.err.matches("at work").count() == 1 && stage.read("calls").len() > 10);

    let live = Live::new(stage.command("watch 2020/1 --part 1 --time"));
    assert!(!live.until("watching").contains("since the last save"));
    stage.edit(LIB, "at work", "busy");
    assert!(live.until("watching").contains("% since the last save"));
    drop(live);

    let memo = "static DONE: std::sync::Once = std::sync::Once::new();
        pub fn part1(_: &str) -> u8 { DONE.call_once(|| std::thread::sleep(std::time::Duration::from_millis(50))); 1 }";
    stage.write(LIB, memo);
    stage.run("2020/1 --part 1 --time").passes().says("this time is of one run");
}

#[test]
fn param_sets_a_parameter_for_one_run_whose_answer_is_not_judged() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.edit(LIB, "* 100", r#"* puzzle::param("times", 100) + puzzle::param("more", 0)"#);
    stage.write("day2020_01/puzzle.toml", "[[example]]\ninput = 'a'\npart2 = 3\nparams.times = 3");
    stage.write("input/2020/day1.txt", "a");
    stage.write("input/2020/day1.toml", "part2 = 100");
    let ran = stage.run("2020/1 --part 2 --json --param times=5 --param more=1");
    ran.passes().has("answer", "3 6").has("status", "correct unchecked");
    assert!(!stage.path("input/.times.json").exists());
    stage.run("2020/1 --part 2 --json --example --param more=1").passes().has("answer", "4");
    stage.run("2020/1 --param tmes=5").passes().says("nothing read the parameter `tmes`");
    stage.run("2020/1 --param times=x").fails().says("`times = x` is no usize");
    for args in ["2015/2 --param times", "2015/2 --param a=1 --accept", "submit 2015/2 --param a=1"]
    {
        Sandbox::new().run(args).exits(2);
    }
}

#[test]
fn each_further_input_that_has_a_record_is_tested() {
    let stage = Stage::new();
    stage.add_counting_day("2020/1", "day2020_01");
    stage.write("input/2020/day1/unrecorded.txt", "");
    stage.write("input/2020/day1/first.txt", "a");
    stage.write("input/2020/day1/first.toml", "part1 = 1");
    let test = || stage.cargo("test -p day2020_01 --bins");
    test().passes().says("recorded_answers ... ok");
    stage.write("input/2020/day1/second.txt", "a\nb");
    stage.write("input/2020/day1/second.toml", "part2 = 7");
    test().exits(101).says("input/2020/day1/second.txt: got 200, expected 7");
}

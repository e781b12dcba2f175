//! `submit`: its guards, and each reply. The puppet's answers are its input's first and last lines.

use crate::support::mock::{Mock, Reply, logged_out_page, page, verdict};
use crate::support::{Live, Ran, Sandbox, eventually};
use std::time::Duration;

const RECORD: &str = "input/2015/day1.toml";

fn solving(input: &str) -> (Mock, Sandbox) {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::new()).with("AOC_NOW", "2020-01-01T00:00:00Z");
    home.write("input/2015/day1.txt", input);
    (mock, home)
}

fn later(home: &Sandbox, minutes: u8, args: &str) -> Ran {
    Ran::of(home.command(args).env("AOC_NOW", format!("2020-01-01T00:{minutes:02}:00Z")))
}

#[test]
fn what_cannot_be_an_answer_is_held_back_even_by_force() {
    for (input, why) in
        [("todo", "unsolved"), ("overflow", "failed"), ("draw", "--answer"), (" \nx", "empty")]
    {
        let (mock, home) = solving(input);
        home.run("submit 2015/1 --force").fails().says("held back").says(why);
        assert!(mock.requests("").is_empty());
    }
    let (mock, home) = solving("7");
    home.write("input/2016/day25.txt", "x");
    home.run("submit 2016/25 --force").fails().says("an example fails");
    home.run("submit 2015/1 --part 2 --force").fails().says("part 2 opens once");
    home.run("submit 2015/2").fails().says("cargo day fetch 2015/2");
    home.run("submit").exits(2).says("name the puzzle");
    assert!(mock.requests("answer").is_empty());
}

#[test]
fn a_suspicion_is_held_back_until_forced() {
    let (mock, home) = solving("7");
    home.write("input/2015/day2.txt", "2\n4");
    home.run("submit 2015/2").fails().says("6 is an example's answer");
    home.run("submit 2015/1").passes();
    home.run("submit 2015/1").fails().says("7 is the answer to part 1");
    assert_eq!(mock.requests("answer").len(), 1);
    home.run("submit 2015/1 --force").fails().says("7 is too low");
}

#[test]
fn refused_guesses_and_bounds_hold_even_against_force() {
    let (mock, home) = solving("x");
    for (minutes, answer) in [(0, "20"), (2, "-3"), (4, "a+b&c=d,e")] {
        later(&home, minutes, &format!("submit 2015/1 --answer {answer}"))
            .fails()
            .says("next try is in 1m");
    }
    for answer in ["20", "21", "-3", "-4", "a+b&c=d,e"] {
        later(&home, 9, &format!("submit 2015/1 --force --answer {answer}"))
            .fails()
            .says("already refused");
    }
    assert_eq!(mock.requests("answer").len(), 3);
    assert_eq!(mock.requests("answer")[2].body, "level=1&answer=a%2Bb%26c%3Dd%2Ce");
    later(&home, 9, "submit 2015/1 --answer 7").passes();
}

#[test]
fn each_reply_gives_its_verdict_its_lock_out_and_its_exit_status() {
    let wrong = "That&apos;s not the <em>right</em>\n answer";
    for (words, recorded, lock_out) in [
        ("THAT'S THE RIGHT ANSWER! You got rank 9.".to_owned(), "correct", None),
        (
            format!(
                "{wrong}.</p><p>please wait 5 minutes. (You guessed <code>your answer is too low</code>.)"
            ),
            "wrong",
            Some("5m"),
        ),
        (
            format!("{wrong};  your answer is too high. Please wait 10 minutes first."),
            "too-high",
            Some("10m"),
        ),
        (
            format!("{wrong}; your answer is too low. Please wait one minute."),
            "too-low",
            Some("1m"),
        ),
        (format!("{wrong}. Oddly, it's the right answer for someone else."), "wrong", Some("1m")),
        (
            "You gave an answer too recently; do wait a bit. You have 46s left to wait.".into(),
            "not-judged",
            Some("46s"),
        ),
        (
            "You gave an answer too recently. You have 4m 47s left to wait.".into(),
            "not-judged",
            Some("4m 47s"),
        ),
        (
            "You gave an answer too recently. You have 1h 5m left to wait.".into(),
            "not-judged",
            Some("1h 5m"),
        ),
        ("Are you solving the right level?".into(), "not-judged", None),
        ("Do actually provide an answer.".into(), "not-judged", None),
        ("The kettle is on strike.".into(), "unclear", None),
    ] {
        let (mock, home) = solving("1");
        mock.next("answer", Reply::Whole(200, verdict(&words)));
        let ran = home.run("submit 2015/1");
        ran.exits(i32::from(recorded != "correct"));
        let said = ["next try is in ", "locked out for "].map(|lead| ran.err.split_once(lead));
        let said = said.into_iter().flatten().find_map(|(_, rest)| rest.split([';', '\n']).next());
        assert_eq!(said, lock_out, "{words}");
        assert!(home.read(RECORD).contains(&format!("verdict = \"{recorded}\"")), "{words}");
        assert_eq!(home.read(RECORD).contains("part1"), recorded == "correct");
        if lock_out.is_some() {
            home.write("input/2015/day9.txt", "another puzzle");
            home.run("submit 2015/9 --answer 7").fails().says("held back: locked out");
        }
    }
}

#[test]
fn an_answer_with_no_clear_reply_is_never_resent_but_one_that_was_not_judged_is() {
    let right = || {
        verdict("That's the right answer! ...and a long tail, so that the cut falls after those words. ".repeat(9).as_str())
    };
    for (reply, is_unclear) in [
        (Reply::Cut(right()), true),
        (Reply::CutWithoutLength(right()), true),
        (Reply::Stalled(right()), true),
        (Reply::Whole(500, right()), true),
        (Reply::Whole(200, page(0)), true),
        (Reply::Whole(302, String::new()), false),
        (Reply::Whole(400, String::new()), false),
        (Reply::Whole(404, "before it unlocks".into()), false),
        (Reply::Whole(200, logged_out_page()), false),
    ] {
        let (mock, home) = solving("7");
        let home = home.with("AOC_TIMEOUT_MS", "1500");
        mock.next("answer", reply);
        home.run("submit 2015/1").fails();
        assert!(!home.read(RECORD).contains("part1"));
        home.run("submit 2015/1").exits(is_unclear.into());
        assert_eq!(mock.requests("answer").len(), if is_unclear { 1 } else { 2 });
    }
}

#[test]
fn a_guess_in_flight_when_the_runner_is_killed_is_remembered_as_unclear() {
    let (mock, home) = solving("7\n700");
    mock.next("answer", Reply::Stalled(verdict("")));
    let live = Live::new(home.command("submit 2015/1"));
    eventually("the answer came", || !mock.requests("answer").is_empty());
    drop(live);
    home.run("submit 2015/1").fails().says("the reply was unclear");
    // It had been right after all, as the page now shows.
    mock.state().stars.insert("/2015/day/1".into(), 1);
    home.run("submit 2015/1 --part 1").passes().says("already solved");
    assert_eq!(mock.requests("answer").len(), 1);
}

#[test]
#[cfg(unix)]
fn killed_in_mid_write_fetch_and_submit_lose_nothing_and_send_nothing_unrecorded() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::new());
    let record = "# kept\n".repeat(500);
    home.write("input/2015/day9.toml", &record);
    mock.next("input", Reply::Whole(200, "line\n".repeat(500)));
    home.kill_in_mid_write("fetch 2015/9");
    assert!(home.read("input/2015/.aoc-draft").starts_with("line\n"));
    home.run("fetch 2015/9").passes();
    assert_eq!(home.read("input/2015/day9.txt"), crate::support::mock::INPUT);

    home.kill_in_mid_write("submit 2015/9 --part 1 --answer 7");
    assert!(
        home.read("input/2015/.aoc-draft").contains("# kept")
            || home.read("input/2015/.aoc-draft").starts_with("format")
    );
    assert!(home.read("input/2015/day9.toml") == record && mock.requests("answer").is_empty());
    home.run("submit 2015/9 --part 1 --answer 7").passes();
}

#[test]
fn what_is_no_whole_number_is_held_back_until_forced() {
    let (mock, home) = solving("x");
    for answer in
        ["NaN", "inf", "-inf", "-0", "7.000000000000001", "100.5", "1e21", "+7", "3,4.0", "Some(7)"]
    {
        home.write("input/2015/day1.txt", answer);
        home.run("submit 2015/1").fails().says("held back").says("--force");
    }
    assert!(mock.requests("answer").is_empty());
    for (minutes, args) in [(0, "0123"), (2, "-5"), (4, "e,4,x"), (6, "6.5 --force")] {
        later(&home, minutes, &format!("submit 2015/1 --answer {args}")).omits("held back");
    }
    assert_eq!(mock.requests("answer").len(), 4);
}

#[test]
fn of_two_that_wait_together_the_second_sits_out_the_firsts_lock_out() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::new()).with("AOC_SPACING_MS", "300");
    home.write("input/2015/day1.txt", "x");
    for _ in 0..2 {
        mock.next(
            "answer",
            Reply::Whole(200, verdict("That's not the right answer. Please wait 2 seconds.")),
        );
    }
    home.run_together(
        [8, 9].iter().map(|answer| format!("submit 2015/1 --wait --answer {answer}")),
    );
    let sent = mock.requests("answer");
    assert!(sent[1].time - sent[0].time >= Duration::from_secs(2));
}

#[test]
fn the_answer_that_the_site_took_outranks_one_that_was_accepted() {
    let (mock, home) = solving("8");
    home.run("2015/1 --part 1 --accept").passes();
    mock.state().stars.insert("/2015/day/1".into(), 1);
    home.run("fetch 2015/1").passes();
    home.run("2015/1 --part 1").fails().says("got 8, expected 7");
    home.run("2015/1 --part 1 --accept --force").fails().says("the site took 7");
}

#[test]
fn runners_that_submit_at_once_send_once() {
    let (mock, home) = solving("9");
    for ran in home.run_together((0..8).map(|_| "submit 2015/1".into())) {
        ran.fails();
    }
    assert_eq!(mock.requests("answer").len(), 1);
}

#[test]
fn an_accepted_answer_is_no_star_and_a_solved_part_is_compared_locally() {
    let (mock, home) = solving("7\n700");
    home.run("2015/1 --accept").passes();
    home.run("submit 2015/1").passes().says("part 1: 7 is right");
    let sent = mock.requests("").len();
    home.run("submit 2015/1 --part 1").passes().says("already solved");
    home.run("submit 2015/1 --part 1 --answer 8").fails().says("already solved with 7");
    assert_eq!(mock.requests("").len(), sent);
}

#[test]
fn an_answer_that_the_site_refused_is_no_longer_correct_nor_accepted_again() {
    let (_mock, home) = solving("9");
    home.run("2015/1 --part 1 --accept").passes();
    home.run("submit 2015/1").fails().says("too high");
    home.run("2015/1 --part 1").fails().says("wrong").says("already refused as too high");
    home.run("2015/1 --part 1 --accept").fails().says("already refused").says("--force");
    home.run("2015/1 --part 1 --accept --force").passes();
    home.run("2015/1 --part 1 --json").passes().has("status", "correct");
}

#[test]
fn a_part_solved_elsewhere_is_learnt_from_the_page() {
    for (input, code) in [("7", 0), ("8", 1)] {
        let (mock, home) = solving(input);
        mock.state().stars.insert("/2015/day/1".into(), 1);
        home.run("submit 2015/1").exits(code).says("already solved");
        assert!(home.read(RECORD).contains("part1 = \"7\""));
    }
}

#[test]
fn wait_sits_out_a_lock_out_that_the_site_reports() {
    let (mock, home) = solving("7");
    mock.next(
        "answer",
        Reply::Whole(200, verdict("You gave an answer too recently. You have 1s left to wait.")),
    );
    home.run("submit 2015/1 --wait").passes().says("7 is right");
}

#[test]
fn the_last_star_is_claimed_with_no_answer() {
    let (mock, home) = solving("");
    home.write("input/2016/day25.txt", "x");
    home.run("submit 2016/25 --answer 7").fails().says("an example fails; --force");
    home.run("submit 2016/25 --answer 7 --force").passes();
    mock.next("answer", Reply::Whole(200, verdict("Are you solving the right level?")));
    home.run("submit 2016/25").fails().says("needs all the others");
    mock.next("answer", Reply::Whole(200, verdict("You've finished every puzzle. Tea time!")));
    home.run("submit 2016/25").passes();
    assert_eq!(mock.requests("answer")[2].body, "level=2&answer=0");
    assert!(!home.read("input/2016/day25.toml").contains("part2"));
}

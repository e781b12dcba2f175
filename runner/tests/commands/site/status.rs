//! `status`, and the README's table of stars.

use crate::report::measured;
use crate::support::Sandbox;
use crate::support::mock::{Mock, Reply, logged_out_page, page};
use std::fmt::Write;
use std::fs::{self, File};
use std::time::UNIX_EPOCH;

const STARS: &str = "input/2025/stars.toml";

/// Six days into an event: two stars whose input is missing, a star and an accepted answer, a day
/// that is begun, and one that has only an input.
fn sixth_day() -> Sandbox {
    let home = Sandbox::workspace().with("AOC_NOW", "2025-12-06T12:00:00Z");
    let sent =
        |part, verdict| format!("[[guess]]\npart = {part}\nanswer = 7\nverdict = '{verdict}'\n");
    let both = format!("input_sha256 = 'ab'\n{}{}", sent(1, "correct"), sent(2, "correct"));
    home.write("input/2025/day1.toml", both);
    home.write("input/2025/day2.toml", format!("part2 = 9\n{}", sent(1, "correct")));
    home.write("input/2025/day3.toml", sent(1, "too-low"));
    home.write("day2025_03/Cargo.toml", "");
    home.write("input/2025/day4.txt", "x");
    home
}

/// The days run downwards, and each has both marks whatever it has earned.
fn calendar(stars: &[usize]) -> String {
    let mut days = String::new();
    for (at, &count) in stars.iter().enumerate().rev() {
        let (day, class) = (at + 1, ["", " calendar-complete", " calendar-verycomplete"][count]);
        let marks = "<span class='calendar-mark-complete'>*</span><span class='calendar-mark-verycomplete'>*</span>";
        writeln!(days, "<a class='calendar-day{day}{class}'>~~ {marks}</a>").unwrap();
    }
    format!(
        "<header>[Log Out]</header><main><pre>{days}<span class='calendar-day7'></span></pre></main>"
    )
}

#[test]
fn it_draws_stars_accepted_answers_and_begun_days_and_names_the_next_puzzle_offline() {
    let mock = Mock::start();
    let home = mock.visitor(sixth_day());
    let expected = "\
2025  3 of 24 stars
   1  2  3  4  5  6  7  8  9 10 11 12
  ** *+ oo .. .. ..

  * star   + answer accepted   o begun   . not started

next: 2025/3 part 1, with `cargo day watch 2025/3`
";
    assert_eq!(home.run("status").passes().out, expected);
    let ran = home.run("status 2025 --json");
    ran.passes().has("day", "1 2 3 4 5 6").has("stars", "2 1 0 0 0 0");
    ran.says(r#"{"year":2025,"day":3,"stars":0,"has_crate":true,"has_input":false}"#);
    ran.has("has_input", "false false false true false false");
    assert!(mock.requests("").is_empty());
}

#[test]
fn it_shows_each_year_that_has_anything_within_80_columns() {
    let home = sixth_day();
    home.write("day2016_25/Cargo.toml", "");
    fs::create_dir(home.path("input/2017")).unwrap();
    let ran = home.run("status");
    ran.passes().says("2016  0 of 50 stars").says(".. oo\n").omits("2017").says("next: 2025/3");
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80));
    home.run("status 2016").passes().omits("2025").says("`cargo day new 2016/1`");
    home.run("status 2026").passes().says("next: 2025/7 opens on 2025-12-07");
    home.run("status 2014").exits(2).says("from 2015 on");
}

#[test]
fn a_damaged_file_is_named_and_the_rest_is_still_shown() {
    for (file, content, why) in [
        ("input/2025/day5.toml", "part1 = ", "not valid TOML"),
        (STARS, "day1 = 3", "0, 1 or 2"),
        (STARS, "format = 2", "newer version"),
        ("input/.times.json", "{", "damaged"),
    ] {
        let home = sixth_day();
        home.write(file, content);
        home.run("status").fails().says(file).says(why).says("** *+ oo");
    }
}

#[test]
fn sync_takes_one_request_and_its_stars_reach_a_machine_that_has_only_that_file() {
    let mock = Mock::start();
    let home = mock.visitor(sixth_day());
    home.write(STARS, "# Mine.\nday6 = 2\n");
    mock.next("/2025", Reply::Whole(200, calendar(&[2, 2, 0, 1, 2, 0])));
    home.run("status --sync --json").passes().has("stars", "2 2 0 1 2 0");
    assert_eq!(mock.requests("").len(), 1);
    assert!(home.read(STARS).starts_with("# Mine.\nday6 = 0\nformat = 1\n"));

    let other = Sandbox::workspace().with("AOC_NOW", "2025-12-06T12:00:00Z");
    other.write(STARS, home.read(STARS));
    other.run("status").passes().says("  ** ** .. *. ** ..\n");
}

#[test]
fn a_sync_that_fails_says_why_and_forgets_nothing() {
    let mock = Mock::start();
    let home = mock.visitor(sixth_day());
    home.write(STARS, "day5 = 2");
    for (reply, why) in [
        (Reply::Whole(200, logged_out_page()), "refused the login from AOC_SESSION"),
        (Reply::Whole(200, page(0)), "no whole calendar"),
        (Reply::CutWithoutLength(calendar(&[0; 6])), "no whole calendar"),
        (Reply::Whole(503, String::new()), "status 503"),
    ] {
        mock.next("/2025", reply);
        home.run("status 2025 --sync").fails().says(why);
    }
    home.run("status 2026 --sync").exits(2).says("hasn't opened");
    assert_eq!((home.read(STARS), mock.requests("").len()), ("day5 = 2".into(), 4));
    home.with("AOC_SESSION", "").run("status --sync").fails().says("cargo day login");
}

#[test]
fn only_a_sound_run_of_the_users_own_input_is_timed() {
    let home = Sandbox::new().with("AOC_NOW", "2020-07-01T00:00:00Z");
    home.run("status").passes().says("2016  0 of 50");
    home.write("input/2015/day2.txt", "5");
    home.write("input/2015/day2.toml", "part2 = 'another'");
    home.write("other.txt", "5");
    home.run("2015/2 --example").passes();
    home.run("2015/2 --input other.txt").passes();
    home.run("status").passes().omits("Slowest");
    home.run("2015/2").fails();
    home.run("status").passes().says("  2015/2  part 1 ").omits("2015/2  part 2");
}

#[test]
fn the_slowest_parts_go_by_the_later_of_a_run_and_a_benchmark() {
    let home = Sandbox::workspace();
    home.write("input/.times.json", include_str!("../../formats/times-1.json"));
    measured(&home, "day2020_01/part1", 1000);
    measured(&home, "day2020_01/part2", 2000);
    measured(&home, "day2020_02/part1", 9_000_000_000);
    home.edit("target/criterion/day2020_02/part1/note.json", "own", "example");
    home.write("day2020_01/puzzle.toml", "title = 'Tea'");
    let older =
        File::options().write(true).open(home.path("target/criterion/day2020_01/part2/note.json"));
    older.unwrap().set_modified(UNIX_EPOCH).unwrap();
    home.run("status").passes().says(
        "Slowest parts\n  2020/1  part 2    1.5 ms  run        Tea\n  \
         2020/1  part 1    1.0 µs  benchmark  Tea\n\n",
    );
}

#[test]
fn report_keeps_the_table_of_stars_with_or_without_benchmarks() {
    let home = sixth_day();
    home.write("input/2020/stars.toml", include_str!("../../formats/stars-1.toml"));
    home.write("README.md", "above\n<!-- stars -->\nold\n<!-- /stars -->\nbelow");
    home.run("report --write").passes();
    let expected = "above\n<!-- stars -->\n| Day | 2020 | 2025 |\n| ---: | :---: | :---: |\n\
        | 1 | ★★ | ★★ |\n| 2 |  | ★ |\n| 25 | ★ |  |\n| Stars | 3 | 3 |\n<!-- /stars -->\nbelow";
    assert_eq!(home.read("README.md"), expected);

    measured(&home, "day2020_01/part1", 111);
    home.run("report --write").passes();
    home.edit("README.md", "below", "<!-- benchmarks -->\n<!-- /benchmarks -->");
    home.run("report --write").passes();
    let both = home.read("README.md");
    assert!(both.contains("| Stars | 3 | 3 |") && both.contains("111 ns"), "{both}");

    home.write("input/2025/day1.toml", "damaged");
    home.run("report --write").fails().says("day1.toml");
    assert_eq!(home.read("README.md"), both);
}

#[test]
fn sync_all_reads_every_year_at_the_usual_spacing_and_the_years_have_a_total() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::workspace()).with("AOC_NOW", "2018-07-01T00:00:00Z");
    let home = home.with("AOC_SPACING_MS", "100");
    for (year, stars) in [("/2015", [2, 1]), ("/2016", [0, 0]), ("/2017", [2, 2])] {
        mock.next(year, Reply::Whole(200, calendar(&stars)));
    }
    let ran = home.run("status --sync --all");
    ran.passes().says("2015  3 of 50").says("2017  4 of 50").says("Total 7 of 100 stars\n");
    assert!(!home.path("input/2016").exists());
    let requests = mock.requests("");
    assert_eq!(requests.len(), 3);
    assert!(requests.windows(2).all(|pair| (pair[1].time - pair[0].time).as_millis() >= 99));
    home.run("status 2015").passes().omits("Total");
}

#[test]
fn sync_all_stops_at_a_failure_and_keeps_the_years_before_it() {
    let mock = Mock::start();
    let home = mock.visitor(sixth_day());
    home.run("status --all").exits(2).says("--sync");
    home.run("status 2020 --sync --all").exits(2).says("cannot be used with");
    mock.next("/2015", Reply::Whole(200, calendar(&[2])));
    mock.next("/2016", Reply::Whole(503, String::new()));
    home.run("status --sync --all").fails().says("2016's stars").says("status 503");
    assert_eq!(mock.requests("").len(), 2);
    home.run("status").passes().says("Total 5 of 74 stars");
}

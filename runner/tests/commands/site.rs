//! The site's commands, against the mock.

mod fetch;
mod leaderboard;
mod login;
mod status;
mod submit;

use crate::support::Ran;
use crate::support::mock::{INPUT, Mock};
use crate::support::stage::Stage;

#[test]
fn a_whole_day_from_the_lock_to_the_second_star() {
    let mock = Mock::start();
    let stage = Stage::new();
    stage.add_counting_day("2024/13", "day2024_13");
    let stage =
        mock.variables().into_iter().fold(stage, |stage, (name, value)| stage.with(name, value));
    let at = |time: &str, args| {
        Ran::of(stage.command(args).env("AOC_NOW", format!("2024-12-13T{time}Z")))
    };
    let (lib, manifest) = ("day2024_13/src/lib.rs", "day2024_13/puzzle.toml");

    at("04:58:30", "fetch 2024/13").fails().says("unlocks in 1m 30s");
    assert!(mock.requests("").is_empty());
    at("04:59:59", "new --wait").passes().says("part 1 = 3");
    assert_eq!(stage.read("input/2024/day13.txt"), INPUT);

    // Right on the example, and too high on the input.
    stage.edit(lib, "count() * 1 ", "count() * 2 - 3 ");
    at("05:05:00", "submit 2024/13").fails().says("11 is too high");
    at("05:05:10", "submit 2024/13").fails().says("held back: 11 can't be right");
    stage.edit(lib, "count() * 2 - 3 ", "count() + 1 ");
    at("05:05:20", "submit 2024/13").fails().says("example 1 doesn't pass, but is only proposed");
    stage.edit(lib, "count() + 1 ", "count() ");
    at("05:05:30", "submit 2024/13 --force").fails().says("held back: locked out for ");
    assert_eq!(mock.requests("answer").len(), 1);

    at("05:05:59", "submit 2024/13 --wait").passes().says("part 1: 7 is right");
    assert!(stage.read("input/2024/day13.md").contains("## Part Two"));
    assert_eq!(stage.read(manifest).matches("guess = \"part2\"").count(), 1);
    at("05:10:00", "submit 2024/13").passes().says("part 2: 700 is right");
    assert!(!stage.read(manifest).contains("guess = "));

    stage.run("2024/13 --json").passes().has("status", "correct correct correct correct");
    at("05:11:00", "submit 2024/13").passes().says("part 2 is already solved");
    let sent: Vec<_> = mock.requests("answer").into_iter().map(|request| request.body).collect();
    assert_eq!(sent, ["level=1&answer=11", "level=1&answer=7", "level=2&answer=700"]);
}

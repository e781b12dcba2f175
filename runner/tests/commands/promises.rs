//! What users stored with a release opens whole. The days in `days/` are the other promise, and
//! their `puzzle.toml` files the samples of that format.

use crate::support::Sandbox;
use crate::support::mock::Mock;

#[test]
fn a_record_and_a_login_of_format_1_still_work() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::new()).with("AOC_SESSION", "").with("AOC_CONTACT", "");
    home.write(
        home.settings().join("aoc-workspace/login.toml"),
        include_str!("../formats/login-1.toml"),
    );
    home.write("input/2015/day2.txt", "5");
    home.write("input/2015/day2.toml", include_str!("../formats/record-1.toml"));
    home.run("2015/2 --part 1 --json").passes().has("expected", "6 5");
    for (answer, why) in
        [(91, "too high"), (19, "too low"), (30, "refused"), (40, "unclear"), (5, "too low")]
    {
        home.run(&format!("submit 2015/2 --answer {answer}")).fails().says("held back").says(why);
    }
    assert!(mock.requests("")[0].headers.contains("a stored contact"));
    assert_eq!(home.read("input/2015/day2.toml"), include_str!("../formats/record-1.toml"));
}

#[test]
fn the_readmes_figures_of_format_1_still_work() {
    let home = Sandbox::workspace();
    home.write("docs/benchmarks.json", include_str!("../formats/benchmarks-1.json"));
    home.write("README.md", "<!-- benchmarks --><!-- /benchmarks -->");
    home.write("day2020_01/Cargo.toml", "");
    crate::report::measured(&home, "day2020_02/part1", 222);
    home.run("report --write").passes();
    assert!(
        home.read("README.md").contains("| 2020/1 | - | 111 ns | - | 111 ns | 2.0 KiB | own |")
    );
}

#[test]
#[cfg(unix)]
fn a_baseline_of_format_1_still_works_and_a_newer_one_is_left_alone() {
    use crate::report::baseline::{scripted, will_measure};
    let home = scripted();
    home.write("benches/baseline.json", include_str!("../formats/baseline-1.json"));
    will_measure(&home, &[(100, 10)]);
    home.run("report --check").passes().says("-50%");
    home.edit("benches/baseline.json", "\"format\": 1", "\"format\": 2");
    home.run("report --save-baseline").fails().says("newer version");
}

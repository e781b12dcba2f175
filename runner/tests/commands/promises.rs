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
fn the_readmes_figures_of_format_1_last_until_their_code_changes() {
    for figures in [
        include_str!("../formats/benchmarks-1.json"),
        include_str!("../formats/benchmarks-code-1.json"),
    ] {
        let home = Sandbox::workspace();
        home.write("docs/benchmarks.json", figures);
        home.write("day2020_01/Cargo.toml", "");
        home.write("day2020_01/src/lib.rs", "// Timed.\r\n");
        crate::report::measured(&home, "day2020_02/part1", 222);
        home.run("report --write").passes();
        assert!(home.read("README.md").contains("| - | 111 ns | - | 111 ns | 2.0 KiB |"));

        home.write("docs/benchmarks.json", figures);
        home.commit();
        home.write("day2020_01/src/lib.rs", "// Changed.\n");
        home.run("report --write").passes();
        assert!(!home.read("README.md").contains("111 ns"));
    }
}

#[test]
fn the_digests_of_a_logins_inputs_of_format_1_still_spare_a_download() {
    let mock = Mock::start();
    let home = mock.visitor(Sandbox::without_days());
    let file = home.settings().join("aoc-workspace/inputs-d41f6fab.toml");
    home.write(file, include_str!("../formats/inputs-1.toml"));
    home.write("input/2015/day2.txt", "5");
    home.run("submit 2015/2 --answer 7").passes();
    assert!(mock.requests("input").is_empty());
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

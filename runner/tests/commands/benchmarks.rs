//! What `cargo bench` times and skips. No time is judged.

use crate::support::stage::Stage;
use std::fs;

const QUICKLY: &str = "--warm-up-time 0.01 --measurement-time 0.01 --sample-size 10";

#[test]
fn every_day_is_checked_then_timed_and_one_that_fails_or_hangs_is_named_and_skipped() {
    let stage = Stage::new().with("AOC_BENCH_TIMEOUT", "3");
    for id in crate::support::DAYS {
        stage.add_test_day(id);
    }
    stage.add_counting_day("2020/1", "day2020_01");
    stage.edit(
        "day2020_01/src/lib.rs",
        "* 1 ",
        "* { std::thread::sleep(std::time::Duration::from_millis(2600)); 1 } ",
    );
    stage.write("day2020_01/sample.txt", "a");
    stage.write("input/2015/day1.txt", "hang\ntodo");
    stage.write("input/2015/day2.txt", "1005");
    stage.write("input/2015/day2.toml", "part1 = 1005");

    stage.add_counting_day("2020/2", "day2020_02");
    stage.write("day2020_02/sample.txt", "a");
    let memo = "* { static DONE: std::sync::Once = std::sync::Once::new(); \
        DONE.call_once(|| std::thread::sleep(std::time::Duration::from_micros(100))); 1 } ";
    stage.edit("day2020_02/src/lib.rs", "* 1 ", memo);

    let ran = stage.cargo(&format!("bench -- {QUICKLY}"));
    ran.fails().says("in fresh processes; it keeps state");
    ran.says("were not timed: day2015_02/part1/sloppy, day2016_25/part1\n");
    ran.says("day2015_01/part1: skipped: input/2015/day1.txt: no answer within");
    ran.says("day2015_01/part2: skipped: it is unsolved");
    ran.says("day2015_02/parse  ").says("day2015_02/part2  ").omits("day2015_03/parse");
    ran.says("day2015_02/part1: on input/2015/day2.txt (own input), where its answer is correct");
    ran.says("day2015_02/part1/sloppy: skipped: input/2015/day2.txt: got 5, expected 1005");
    ran.says("day2015_03/part1/base_: on example 1")
        .says("day2016_25/part1: skipped: day2016_25/puzzle.toml, example 2");
    ran.says("day2020_01/sample.txt (sample input)")
        .says("the median of 1 in fresh processes; too slow for criterion");
    let report = stage.run("report");
    report
        .passes()
        .says("2015/2 ")
        .says("2020/1 ")
        .says("base_")
        .omits("\n2015/1 ")
        .omits("\n2016");
    stage.write("README.md", "<!-- benchmarks -->\n<!-- /benchmarks -->");
    stage.run("report 2015/2 --write").passes();
    assert!(stage.read("docs/benchmarks.json").contains(r#""serves_both_parts": true"#));

    // A filter leaves the other days unchecked and their results alone. A wrong answer loses its.
    stage.write("input/2015/day2.toml", "part1 = 1\npart2 = 1");
    stage.cargo(&format!("bench -- {QUICKLY} day2015_02")).fails().omits("day2015_01");
    stage.run("report").passes().says("2015/3 ").omits("\n2015/2 ");
    let times = |id| {
        let report = stage.run(&format!("report {id}")).out;
        report.lines().nth(1).unwrap().split_whitespace().map(str::to_owned).collect::<Vec<_>>()
    };
    assert!(["µs", "ms"].contains(&times("2020/2")[3].as_str()));

    // A part that is only slow is no failure.
    stage.cargo(&format!("bench -- {QUICKLY} day2015_01/part1")).passes();

    // `bench` builds one day alone. A part that is gone loses its row, in the README too.
    stage.run("report --write").passes();
    stage.write("day2020_01/src/lib.rs", "not Rust (");
    stage.edit("day2020_02/src/lib.rs", "#[aoc(day2, part1)]", "#[allow(dead_code)]");
    stage.run("report").passes().omits("\n2020/2 ");
    // A day's own allocator costs only the figure for the heap.
    let allocator =
        "use std::alloc::System; #[global_allocator] static A: System = System; aoc_lib! {";
    stage.edit("day2020_02/src/lib.rs", "aoc_lib! {", allocator);
    fs::rename(stage.path("day2020_02/sample.txt"), stage.path("input/2020/day2.txt")).unwrap();
    stage
        .run(&format!("bench 2020/2 -- {QUICKLY}"))
        .passes()
        .says("day2020_02/part2  ")
        .omits("day2015");
    assert_eq!(times("2020/2")[1..3], ["-", "-"]);
    assert_eq!(times("2020/2")[7], "-");
    stage.run("report --write").passes();
    assert!(stage.read("README.md").contains("02/src/lib.rs) | - | - | "));

    // Another file has results of its own. A function that solves both parts is checked for both.
    stage.write("other.txt", "a\nb");
    let before = times("2020/2");
    let bench_other = || stage.run(&format!("bench 2020/2 --input other.txt -- {QUICKLY}"));
    bench_other().passes().says("on other.txt");
    assert_eq!(times("2020/2"), before);
    let code = stage.read("day2020_02/src/lib.rs");
    stage.write("day2020_02/src/lib.rs", "pub fn solve(_: &str) -> (u8, u8) { (1, 2) }");
    bench_other().passes().says("day2020_02/part1  ").omits("day2020_02/part2");
    stage.write("other.toml", "part1 = 1\npart2 = 3");
    bench_other().fails().says("got 2, expected 3");
    stage.write("day2020_02/src/lib.rs", code);

    // The real measuring program, whose times are not judged here.
    stage.run("report 2020/2 --save-baseline").passes().says("saved 1 benchmarks");
    stage.write("input/2020/day2.toml", "part2 = 1");
    stage.run("report 2020/2 --check").fails().says("got 100, expected 1");

    // Plain cargo doesn't time old code.
    crate::freshness::swap_in(&stage, "day2020_02/src/lib.rs", "* 100", "* 1");
    stage
        .cargo("bench -p benches --no-default-features --features days/day2020_02")
        .fails()
        .says("this is old code");
}

//! What `cargo bench` times and skips. It runs in the `dev` profile here, and no time is judged.

use crate::support::stage::Stage;

const BENCH: &str =
    "bench --profile dev -- --warm-up-time 0.01 --measurement-time 0.01 --sample-size 10";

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

    let ran = stage.cargo(BENCH);
    ran.passes().says("day2015_01/part1: skipped: input/2015/day1.txt: no answer within");
    ran.says("day2015_01/part2: skipped: it is unsolved");
    ran.says("day2015_02/parse  ").says("day2015_02/part2  ").omits("day2015_03/parse");
    ran.says("day2015_02/part1: on input/2015/day2.txt (own input), where its answer is correct");
    ran.says("day2015_02/part1/sloppy: skipped: input/2015/day2.txt: got 5, expected 1005");
    ran.says("day2015_03/part1/base_: on example 1").says("day2016_25/part1: skipped: example 2");
    ran.says("day2020_01/sample.txt (sample input)")
        .says("the median of 1; too slow for criterion");
    let report = stage.run("report");
    report.passes().says("2015/2 ").says("2020 total").says("base_").omits("2015/1 ").omits("2016");

    // A filter leaves the other days unchecked and their results alone. A wrong answer loses its.
    stage.write("input/2015/day2.toml", "part1 = 1\npart2 = 1");
    stage.cargo(&format!("{BENCH} day2015_02")).passes().omits("day2015_01");
    stage.run("report").passes().says("2015/3 ").omits("2015/2 ");
}

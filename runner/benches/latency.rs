//! How long users wait: from a save to its answer, and for the runner itself, at 3 days and at 250.
//!
//! Run it with `cargo bench -p runner --profile dev --bench latency`. Each round makes the same
//! kind of edit for each way of running, so the ratios are side by side.

#[path = "../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::time::{Duration, Instant};
use support::stage::Stage;
use support::{Live, Ran};

const ROUNDS: usize = 11;
const LIB: &str = "day2015_01/src/lib.rs";

fn main() {
    let stage = Stage::new();
    let mut ids = (2015..2025).flat_map(|year| (1..=25).map(move |day| (year, day)));
    let mut days = 0;
    for size in [3, 250] {
        for (year, day) in ids.by_ref().take(size - days) {
            stage.run(&format!("new {year}/{day}")).passes();
            stage.write(format!("input/{year}/day{day}.txt"), "line\n".repeat(2000));
        }
        days = size;
        stage.write("day2015_01/puzzle.toml", "[[example]]\ninput = 'line'");
        stage.cargo("build -p runner -p cli").passes();
        println!("{days} days");
        overhead(&stage, "2015/1");
        overhead(&stage, "--all");
        save_to_answer(&stage);
    }
}

/// The built runner's whole time, over the number of parts and inputs that it ran.
fn overhead(stage: &Stage, days: &str) {
    let mut rows = 0;
    let mut run = || {
        rows = Ran::of(&mut stage.start(stage.binary("runner"), &format!("{days} --json")))
            .passes()
            .out
            .lines()
            .count()
    };
    let whole = median((0..ROUNDS).map(|_| timed(&mut run)).collect());
    println!(
        "  runner {days:<12} {:.1?} for each of {rows} rows",
        whole / u32::try_from(rows).unwrap()
    );
}

fn save_to_answer(stage: &Stage) {
    let template = stage.read(LIB);
    let mut answer = 1_000_000;
    let mut save = || {
        answer += 1;
        let solved = format!("lines.len() as u64 % 2000 * 1000 + {answer}");
        stage.write(LIB, template.replacen("todo!(\"{} lines\", lines.len())", &solved, 1));
        answer.to_string()
    };
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        times[0].push(timed(|| _ = (save(), stage.cargo("build -p day2015_01").passes())));
        times[1].push(timed(|| {
            let answer = save();
            stage.cargo("day 2015/1").says(&answer);
        }));
        let watch = Live::new(stage.start(stage.binary("day"), "watch 2015/1"));
        watch.until("watching");
        times[2].push(timed(|| _ = watch.until(&format!(" {} ", save()))));
    }
    let [build, day, watch] = times.map(median);
    for (name, time) in [("cargo build -p", build), ("cargo day", day), ("watch", watch)] {
        println!("  {name:<19} {time:.0?}, {:.2} times the build", time.div_duration_f64(build));
    }
    stage.write(LIB, template);
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

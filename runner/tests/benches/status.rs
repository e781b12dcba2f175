//! How long `status` takes for 262 days that are all solved, run and benchmarked.
//!
//! Run it with `cargo bench -p runner-tests --profile dev --bench status`.

#[path = "../commands/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use cases::timing::Code;
use serde_json::{Map, json};
use std::fmt::Write;
use std::time::Instant;
use support::Sandbox;

const ROUNDS: usize = 21;

fn main() {
    let home = Sandbox::workspace();
    let days = (2015..2025).flat_map(|year| (1..=25).map(move |day| (year, day)));
    let mut runs = Map::new();
    for (year, day) in days.chain((1..=12).map(|day| (2025, day))) {
        let name = format!("day{year}_{day:02}");
        home.run(&format!("new {year}/{day}")).passes();
        home.write(format!("input/{year}/day{day}.txt"), "line\n".repeat(2000));
        home.write(format!("input/{year}/day{day}.toml"), record(year, day));
        let code = Code::at(&home.dir, ["common/src".to_owned(), format!("{name}/src")].into());
        for stage in ["parse", "part1", "part2"] {
            benchmarked(&home, &format!("target/criterion/{name}/{stage}"), &code);
        }
        for part in ["part1", "part2"] {
            runs.insert(format!("{year}/{day}/{part}"), json!({ "ns": 1e6, "at": 1.7e9 }));
        }
    }
    home.write("input/.times.json", format!("{:#}", json!({ "format": 1, "entries": runs })));
    for (args, expected) in [("status", "143 µs  benchmark"), ("status --json", r#""stars":2"#)] {
        let round = |_| {
            let start = Instant::now();
            home.run(args).passes().says(expected);
            start.elapsed()
        };
        let mut times: Vec<_> = (0..ROUNDS).map(round).collect();
        times.sort();
        println!("{args:<14} median {:.0?}, quickest {:.0?}", times[ROUNDS / 2], times[0]);
    }
}

/// Both stars, one of them at the second try.
fn record(year: u16, day: u8) -> String {
    let hash = "0".repeat(64);
    let mut record = format!(
        "format = 1\npuzzle = \"{year}/{day}\"\ninput_sha256 = \"{hash}\"\npart1 = \"7\"\npart2 = \"7\"\n"
    );
    for (part, verdict) in [(1, "wrong"), (1, "correct"), (2, "correct")] {
        let time = "time = \"2025-12-13T05:10:00Z\"";
        writeln!(
            record,
            "\n[[guess]]\npart = {part}\nanswer = \"7\"\nverdict = \"{verdict}\"\n{time}"
        )
        .unwrap();
    }
    record
}

/// The files that a benchmark leaves, at their real size.
fn benchmarked(home: &Sandbox, folder: &str, code: &Code) {
    let machine = json!({ "cpu": "Abacus", "compiler": "rustc 1.95.0", "flags": "" });
    let note = json!({
        "machine": machine, "input": "own", "peak_heap": 2048, "serves_both_parts": false,
        "code": code,
    });
    home.write(format!("{folder}/note.json"), note.to_string());
    let ns = 1e6 / 7.0;
    let interval = json!({ "confidence_level": 0.95, "lower_bound": ns, "upper_bound": ns });
    let it = json!({ "confidence_interval": interval, "point_estimate": ns, "standard_error": ns });
    let estimates =
        json!({ "mean": it, "median": it, "median_abs_dev": it, "slope": it, "std_dev": it });
    home.write(format!("{folder}/new/estimates.json"), estimates.to_string());
}

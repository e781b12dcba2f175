//! Times benchmarks against a fixed workload, for `report --save-baseline` and `report --check`.
//!
//! The two take turns in batches of a fraction of a millisecond, so whatever slows the machine
//! slows both, and each keeps its quickest batch, which is the least disturbed. The arguments are
//! ids or days' names, and each result is a line of JSON.

use anyhow::{Error, Result};
use benches::{Benchmark, time};
use puzzle::child::Program;
use puzzle::timing::Pace;
use std::env;
use std::hint::black_box;
use std::time::{Duration, Instant};

const BATCH_NS: f64 = 100_000.0;
const DURATION: Duration = Duration::from_millis(400);

fn main() -> Result<()> {
    let names: Vec<_> = env::args().collect();
    let is_named =
        |it: &Benchmark| names.contains(&it.id()) || names.contains(&it.day.id.crate_name());
    let run = || benches::all().into_iter().filter(is_named).try_for_each(|it| measure(&it));
    puzzle::solve::on_large_stack(run).map_err(Error::msg)?
}

fn measure(benchmark: &Benchmark) -> Result<()> {
    let (id, machine) = (benchmark.id(), benches::machine());
    let mut pace = Pace { id, machine, input_sha256: String::new(), ratio: None };
    match benchmark.check(&Program(env!("CARGO_BIN_EXE_check").into())) {
        Ok(None) => return Ok(()),
        Ok(Some(checked)) => {
            pace.input_sha256 = puzzle::record::sha256(&checked.data.text);
            pace.ratio = Some(ratio(benchmark.routine(&checked.data)));
        }
        Err(error) => eprintln!("{}: {}", pace.id, puzzle::show::printable(&format!("{error:#}"))),
    }
    // On a line of its own, whatever a solver has printed.
    println!("\n{}", serde_json::to_string(&pace)?);
    Ok(())
}

fn ratio(routine: impl Fn()) -> f64 {
    let (calls, fixed_calls) = (batch_size(&routine), batch_size(workload));
    let (mut best, mut fixed_best) = (f64::INFINITY, f64::INFINITY);
    let start = Instant::now();
    while start.elapsed() < DURATION {
        best = best.min(time(calls, &routine));
        fixed_best = fixed_best.min(time(fixed_calls, workload));
    }
    best / fixed_best
}

fn batch_size(routine: impl Fn()) -> u32 {
    let sizes = (0..24).map(|power| 1 << power);
    sizes
        .into_iter()
        .find(|&calls| time(calls, &routine) * f64::from(calls) > BATCH_NS)
        .unwrap_or(1)
}

/// Loads, stores and arithmetic that keep a core as busy as a solver does. Saved baselines are
/// ratios to this, so it must never change.
#[inline(never)]
fn workload() {
    let mut table = black_box([1_u64; 256]);
    let mut lanes = black_box([1_u64, 2, 3, 4]);
    for step in 0..1024 {
        for lane in &mut lanes {
            *lane = (*lane ^ table[usize::from(lane.to_le_bytes()[1])])
                .rotate_left(7)
                .wrapping_add(step);
        }
        table[usize::from(step.to_le_bytes()[0])] = step;
    }
    black_box(lanes);
}

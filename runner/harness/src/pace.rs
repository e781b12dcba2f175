//! Times benchmarks against a fixed workload, for `report --save-baseline` and `report --check`.
//!
//! The two take turns in batches of a fraction of a millisecond, so whatever slows the machine
//! slows both, and each keeps its quickest batch, which is the least disturbed. The arguments are
//! ids or days' names, and each result is a line of JSON.

use crate::benchmark::{self, Benchmark, time};
use crate::readiness::Readiness;
use anyhow::Result;
use cases::timing::{Pace, Quickest};
use puzzle::Linked;
use puzzle::supervisor::Program;
use std::env;
use std::hint::black_box;
use std::time::{Duration, Instant};

const BATCH_NS: f64 = 100_000.0;
const DURATION: Duration = Duration::from_millis(400);

pub fn run(linked: &Linked, checker: &Program) -> Result<()> {
    let names: Vec<_> = env::args().collect();
    for benchmark in benchmark::all(linked) {
        if names.contains(&benchmark.id()) || names.contains(&benchmark.day.id.crate_name()) {
            measure(&benchmark, checker)?;
        }
    }
    Ok(())
}

fn measure(benchmark: &Benchmark, checker: &Program) -> Result<()> {
    let (id, machine) = (benchmark.id(), benchmark::machine());
    let mut pace = Pace { id, machine, input_sha256: String::new(), quickest: None };
    match benchmark.check(checker) {
        Ok(Readiness::Skipped(_)) => return Ok(()),
        // Here that is a failure: it can't have been so slow when its baseline was saved.
        Ok(Readiness::TooSlow(why)) => eprintln!("{}: {why}", pace.id),
        Ok(Readiness::Ready(checked)) if benchmark.keeps_state(&checked)? => {
            eprintln!("{}: skipped: it keeps state between runs", pace.id);
            return Ok(());
        }
        Ok(Readiness::Ready(checked)) => {
            pace.input_sha256 = cases::text::sha256(&checked.case.text);
            pace.quickest = Some(quickest(benchmark.routine(&checked.case)));
        }
        Err(error) => eprintln!("{}: {}", pace.id, cases::show::printable(&format!("{error:#}"))),
    }
    // On a line of its own, whatever a solver has printed.
    println!("\n{}", serde_json::to_string(&pace)?);
    Ok(())
}

fn quickest(routine: impl Fn()) -> Quickest {
    let (calls, fixed_calls) = (batch_size(&routine), batch_size(workload));
    let turn = || Quickest { ns: time(calls, &routine), workload_ns: time(fixed_calls, workload) };
    let start = Instant::now();
    let mut quickest = turn();
    while start.elapsed() < DURATION {
        quickest = quickest.min(turn());
    }
    quickest
}

fn batch_size(routine: impl Fn()) -> u32 {
    let mut calls = 1;
    while calls < 1 << 24 && time(calls, &routine) * f64::from(calls) <= BATCH_NS {
        calls *= 2;
    }
    calls
}

/// Independent loads and arithmetic that fill a core, so that a neighbour on it slows this as much
/// as it slows a tuned solver. Saved baselines hold its time, so it must never change.
#[inline(never)]
fn workload() {
    static TABLE: [u8; 4096] = [1; _];
    let table = black_box(&TABLE);
    let mut lanes = black_box([0_u64; 4]);
    for indices in table.as_chunks::<4>().0 {
        for (lane, &index) in lanes.iter_mut().zip(indices) {
            *lane = lane.rotate_left(1) ^ u64::from(table[usize::from(index)]);
        }
    }
    black_box(lanes);
}

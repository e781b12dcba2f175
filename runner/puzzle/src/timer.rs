//! Gives a steady time, for `--time` and for `report --check`.
//!
//! What is timed takes turns with a fixed workload, in batches of a fraction of a millisecond. So
//! whatever slows the machine slows both. Each keeps its quickest batch, which is the least disturbed.

use cases::timing::Quickest;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A first run can be this many times as slow as a later one, without leaving anything for it.
pub const COLD_FACTOR: f64 = 3.0;
const BATCH_NS: f64 = 100_000.0;

/// The time of one call of `routine` in nanoseconds, over `calls` of them.
pub fn time(calls: u32, routine: impl Fn()) -> f64 {
    let start = Instant::now();
    for _ in 0..calls {
        routine();
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(calls)
}

/// Repeats `routine` for about this long.
pub fn quickest(routine: impl Fn(), duration: Duration) -> Quickest {
    let start = Instant::now();
    let (calls, fixed_calls) = (batch_size(&routine), batch_size(workload));
    let turn = || Quickest { ns: time(calls, &routine), workload_ns: time(fixed_calls, workload) };
    let mut quickest = turn();
    while start.elapsed() < duration {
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

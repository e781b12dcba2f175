//! Times a part in fresh processes, where running it in a loop would take too long or mislead.

use crate::benchmark::Benchmark;
use crate::readiness::Checked;
use anyhow::{Result, ensure};
use cases::Outcome;
use puzzle::Program;
use puzzle::timer::{COLD_FACTOR, time};
use std::env;
use std::time::{Duration, Instant};

/// The time that a part gets, unless a single run takes longer.
const BUDGET: Duration = Duration::from_secs(5);
const MOST_RUNS: usize = 25;

/// The nanoseconds that cold caches and fresh pages can add to even the quickest first run.
const COLD_NS: f64 = 500_000.0;

impl Benchmark {
    /// The nanoseconds of one run, for what this benchmark covers.
    pub fn nanoseconds(&self, outcome: &Outcome) -> f64 {
        let solve = if self.is_parse() { None } else { outcome.solve };
        (outcome.parse.unwrap_or_default() + solve.unwrap_or_default()).as_secs_f64() * 1e9
    }

    /// Whether later runs are so much quicker than a first that they must reuse its work.
    pub fn keeps_state(&self, checked: &Checked) -> Result<bool> {
        let allowance = if self.day.has_global_state() { 0.0 } else { COLD_NS };
        if self.nanoseconds(&checked.outcome) < allowance {
            return Ok(false);
        }
        let routine = self.routine(&checked.case);
        routine();
        let plausible = time(1, &routine) * COLD_FACTOR + allowance;
        // Any one first run may just have been disturbed.
        for _ in 0..5 {
            if self.cold_run(checked)? < plausible {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The median nanoseconds of as many first runs as the budget allows, and their number.
    pub fn cold_median(&self, checked: &Checked) -> Result<(f64, usize)> {
        let start = Instant::now();
        let mut times = vec![self.cold_run(checked)?];
        let once = start.elapsed();
        while times.len() < MOST_RUNS && start.elapsed() + once < BUDGET {
            times.push(self.cold_run(checked)?);
        }
        times.sort_by(f64::total_cmp);
        Ok((times[times.len() / 2], times.len()))
    }

    /// In this very program, since the checker's allocator counts.
    fn cold_run(&self, checked: &Checked) -> Result<f64> {
        let outcome = self.solve(&Program::new(env::current_exe()?), &checked.case)?;
        let judgement = checked.case.judge(self.solution.part, &outcome);
        ensure!(outcome.answer().is_some(), judgement.explanation.unwrap_or_default());
        Ok(self.nanoseconds(&outcome))
    }
}

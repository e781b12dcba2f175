//! Times benchmarks against a fixed workload, for `report --save-baseline` and `report --check`.
//!
//! The arguments are ids or days' names, and each result is a line of JSON.

use crate::benchmark::{self, Benchmark};
use crate::readiness::Readiness;
use anyhow::Result;
use cases::timing::Pace;
use puzzle::timer::quickest;
use puzzle::{Linked, Program};
use std::env;
use std::time::Duration;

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
            pace.quickest = Some(quickest(benchmark.routine(&checked.case), DURATION));
        }
        Err(error) => eprintln!("{}: {}", pace.id, cases::show::printable(&format!("{error:#}"))),
    }
    // On a line of its own, whatever a solver has printed.
    println!("\n{}", serde_json::to_string(&pace)?);
    Ok(())
}

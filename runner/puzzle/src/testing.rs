//! The tests that `main!` writes for a day.
//!
//! A test starts itself again as a child for each solution, so that no `static` carries over to
//! the next, and a solver that aborts fails its own test alone.

use crate::child;
use crate::day::{Body, Day, Key, Linked};
use crate::supervisor::Program;
use anyhow::{Context, Result};
use cases::show::printable;
use cases::{Case, InputDir, Manifest, Origin, Outcome, Part, Selection, Status, lost_solver};
use std::env;

/// Something that a test checks.
pub enum Check {
    /// Every solution, on the example with this number.
    Example(usize),
    /// The default solutions on each of the user's inputs that has a record.
    Record,
}

/// The body of the test called `name`.
///
/// # Panics
/// If any run fails, naming each that does.
pub fn test(linked: &Linked, name: &str, checks: &[Check]) {
    child::serve_if_asked(linked);
    for day in linked.days {
        let failures = this_test(linked, name).and_then(|program| failures(day, &program, checks));
        let failures = failures.unwrap_or_else(|error| vec![format!("{error:#}")]);
        assert!(failures.is_empty(), "{} fails:\n{}", day.id, printable(&failures.join("\n")));
    }
}

fn this_test(linked: &Linked, name: &str) -> Result<Program> {
    linked.sources().ensure_current()?;
    // After `--`, the harness takes a child's own arguments for names of tests.
    let arguments = [name, "--exact", "--nocapture", "--include-ignored", "--quiet", "--"];
    let arguments = arguments.map(str::to_owned).to_vec();
    Ok(Program { arguments, ..Program::new(env::current_exe()?) })
}

fn failures(day: &Day, program: &Program, checks: &[Check]) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    for check in checks {
        let (mut keys, mut origins) = (day.keys(), Vec::new());
        match *check {
            Check::Example(index) => {
                let manifest =
                    Manifest::load(day.id, day.manifest).context(day.id.manifest_name())?;
                origins = Selection::Examples.examples(day.id, &manifest)?;
                origins.retain(|origin| origin.example().is_some_and(|found| found.index == index));
            }
            Check::Record => {
                let inputs = InputDir::new(None);
                origins.extend(inputs.recorded_inputs(day.id).into_iter().map(Origin::File));
                // Each part's default comes first.
                keys.dedup_by_key(|key| key.part);
                keys.retain(|key| key.body == Body::Written);
                let is_lost = |&part: &Part| keys.iter().all(|key| key.part != part);
                let lost = inputs.recorded_parts(day.id).into_iter().filter(is_lost);
                failures.extend(lost.map(lost_solver));
            }
        }
        for origin in origins {
            let case = Case::load(day.id, origin.clone()).context(origin.name())?;
            failures.extend(failures_on(&case, program, &keys)?);
        }
    }
    Ok(failures)
}

/// Runs those of the solutions that are written, and for whose part the case has a confirmed answer.
fn failures_on(case: &Case, program: &Program, keys: &[Key]) -> Result<Vec<String>> {
    for warning in &case.record.warnings {
        eprintln!("warning: {warning}");
    }
    let (mut failures, mut runs) = (Vec::new(), Vec::<(&Key, Outcome)>::new());
    for key in keys.iter().filter(|key| key.body == Body::Written) {
        if case.expected(key.part).is_none() || case.origin.is_proposed(key.part) {
            continue;
        }
        let (limit, mut printed) = (case.limit(None, None), Vec::new());
        let outcome = match runs.iter().find(|(first, _)| first.also_solves(key)) {
            Some((_, outcome)) => outcome.of_part_two(),
            None => program.start(false)?.solve(case, key, limit, false, &mut printed)?,
        };
        // Through the harness, which shows it only if asked, or if the test fails.
        print!("{}", String::from_utf8_lossy(&printed));
        let judgement = case.judge(key.part, &outcome);
        if !matches!(judgement.status, Status::Correct | Status::Unchecked) {
            failures.push(format!("{key}, {}", judgement.explanation.unwrap_or_default()));
        }
        runs.push((key, outcome));
    }
    Ok(failures)
}

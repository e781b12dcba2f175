//! The tests that `main!` writes for a day.
//!
//! A test starts itself again as a child for each solution, so that no `static` carries over to
//! the next, and a solver that aborts fails its own test alone.

use crate::child;
use crate::day::{Body, Day, Key, Linked, choose};
use crate::supervisor::{Program, Terminal};
use anyhow::{Context, Result};
use cases::case::{Case, Selection, lost_solver};
use cases::manifest::Manifest;
use cases::outcome::Status;
use cases::show::printable;
use cases::workspace::InputDir;
use std::env;

/// Something that a test checks.
pub enum Check {
    /// Every solution, on the example with this number.
    Example(usize),
    /// The default solutions on the user's input, where that has a record.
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
        if matches!(check, Check::Record) {
            let mut lost = InputDir::new(None).recorded_parts(day.id);
            lost.retain(|&part| {
                choose(&day.keys(), part, None).is_none_or(|key| key.body != Body::Written)
            });
            failures.extend(lost.into_iter().map(lost_solver));
        }
        let Some(case) = check.case(day)? else { continue };
        for warning in &case.record.warnings {
            eprintln!("warning: {warning}");
        }
        for key in check.solutions(day) {
            if case.expected(key.part).is_none() || case.origin.is_proposed(key.part) {
                continue;
            }
            let mut printed = Vec::new();
            let child = program.start(&Terminal::default())?;
            let outcome = child.solve(&case, &key, case.limit(None, None), &mut printed)?;
            // Through the harness, which shows it only if asked, or if the test fails.
            print!("{}", String::from_utf8_lossy(&printed));
            let judgement = case.judge(key.part, &outcome);
            if !matches!(judgement.status, Status::Correct | Status::Unchecked) {
                failures.push(format!("{key}, {}", judgement.explanation.unwrap_or_default()));
            }
        }
    }
    Ok(failures)
}

impl Check {
    fn case(&self, day: &Day) -> Result<Option<Case>> {
        let origin = match *self {
            Self::Example(index) => {
                let manifest =
                    Manifest::load(day.id, day.manifest).context(day.id.manifest_name())?;
                let mut examples = Selection::Examples.examples(day.id, &manifest)?.into_iter();
                examples.find(|origin| origin.example().is_some_and(|found| found.index == index))
            }
            Self::Record => {
                let inputs = InputDir::new(None);
                let has_record = inputs.input(day.id).with_extension("toml").exists();
                Selection::Input.files(day.id, &inputs)?.pop().filter(|_| has_record)
            }
        };
        let Some(origin) = origin else { return Ok(None) };
        let name = origin.name();
        Ok(Some(Case::load(day.id, origin).context(name)?))
    }

    fn solutions(&self, day: &Day) -> Vec<Key> {
        let mut keys = day.keys();
        if matches!(self, Self::Record) {
            // Each part's default comes first.
            keys.dedup_by_key(|key| key.part);
        }
        keys.retain(|key| key.body == Body::Written);
        keys
    }
}

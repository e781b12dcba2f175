//! A day's own binary and its test, which `puzzle::main!` calls. Both solve in this process, so
//! that a debugger or a profiler sees the solver.

use crate::day::{ArcStr, Day, Solution};
use crate::manifest::{Example, Manifest, Params};
use crate::outcome::{Outcome, Status};
use crate::solve::solve;
use crate::workspace::{InputDir, name_of};
use crate::{child, input, show};
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, slice};

/// Solves the file named on the command line, or else the user's input, or else the examples.
pub fn main(day: &Day) -> ExitCode {
    child::serve_if_asked(slice::from_ref(day), None);
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let is_flag = |path: &Path| path != "-" && path.to_string_lossy().starts_with('-');
    if arguments.len() > 1 || arguments.iter().any(|argument| is_flag(argument)) {
        complain(&format!("this takes at most a file; for options, use `cargo day {}`", day.id));
        return ExitCode::from(2);
    }
    let file = arguments.into_iter().next().or_else(|| InputDir::new(None).existing_input(day.id));
    match file.map_or_else(|| run_examples(day), |file| run_file(day, &file)) {
        Ok(statuses) => ExitCode::from(u8::from(statuses.into_iter().any(Status::is_failure))),
        Err(error) => {
            complain(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Checks every solution against every example.
///
/// # Panics
/// If any fails, naming each that does.
pub fn test_examples(day: &Day) {
    let manifest = manifest(day).unwrap_or_else(|error| panic!("{error:#}"));
    let mut failures = Vec::new();
    for example in &manifest.examples {
        for solution in day.solutions.iter().filter(|solution| example.covers(solution.part)) {
            let outcome = solve_example(solution, example);
            if example.judge(solution.part, &outcome.ending).is_failure() {
                let key = solution.key();
                let name = format!("part {} ({}), {}", key.part, key.label(), example.label());
                let what = outcome.describe(example.answers[key.part].as_deref());
                failures.push(show::error(&name, &example.input, &what));
            }
        }
    }
    assert!(failures.is_empty(), "{} fails its examples:\n{}", day.id, failures.join("\n"));
}

fn run_file(day: &Day, path: &Path) -> Result<Vec<Status>> {
    let name = name_of(path);
    let (text, answers) = input::read_with_answers(path, day.id).context(name.clone())?;
    let run = |solution: &Solution| {
        let outcome = solve(solution, ArcStr::from(&text), &Params::new(), None);
        let expected = answers[solution.part].as_deref();
        print(solution, &name, &text, &outcome, expected, outcome.ending.judge(expected))
    };
    Ok(defaults(day).map(run).collect())
}

fn run_examples(day: &Day) -> Result<Vec<Status>> {
    let mut statuses = Vec::new();
    for example in &manifest(day)?.examples {
        for solution in defaults(day).filter(|solution| example.covers(solution.part)) {
            let outcome = solve_example(solution, example);
            let expected = example.answers[solution.part].as_deref();
            let status = example.judge(solution.part, &outcome.ending);
            statuses.push(print(
                solution,
                &example.label(),
                &example.input,
                &outcome,
                expected,
                status,
            ));
        }
    }
    let place = name_of(&InputDir::new(None).input(day.id));
    let _ = writeln!(io::stderr(), "no input for {}; save yours as {place}", day.id);
    Ok(statuses)
}

fn defaults(day: &Day) -> impl Iterator<Item = &'static Solution> {
    let mut keys = day.keys();
    keys.dedup_by_key(|key| key.part);
    keys.into_iter().filter_map(|key| day.solution(&key))
}

fn manifest(day: &Day) -> Result<Manifest> {
    Manifest::from_bytes(day.manifest).context(format!("{}/puzzle.toml", day.id.crate_name()))
}

fn solve_example(solution: &Solution, example: &Example) -> Outcome {
    solve(solution, ArcStr::from(&example.input), &example.params, None)
}

fn print(
    solution: &Solution,
    name: &str,
    input: &str,
    outcome: &Outcome,
    expected: Option<&str>,
    status: Status,
) -> Status {
    let answer = outcome.ending.answer().map(|answer| {
        format!(":{}{}", if answer.contains('\n') { "\n" } else { " " }, show::printable(answer))
    });
    let (part, answer) = (solution.part, answer.unwrap_or_default());
    let _ = writeln!(io::stdout(), "part {part}, {name}, {status}{answer}");
    if status.is_failure() {
        complain(&show::error(name, input, &outcome.describe(expected)));
    }
    status
}

fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "error: {}", show::printable(message));
}

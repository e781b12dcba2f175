//! A day's own binary. It solves in its own process, so that a debugger or a profiler sees the
//! solver, and starts afresh after each part, so that no `static` carries over to the next.

mod options;

use crate::day::{ArcStr, Day, Linked, Part, Solution};
use crate::solve::{NO_STACK, THREAD_STACK_BYTES, solve, solver_thread};
use crate::{child, params};
use anyhow::{Context, Result, ensure};
use cases::answer::{is_drawing, letters};
use cases::show::{printable, without_colours};
use cases::workspace::name_of;
use cases::{Case, Ending, InputDir, Manifest, Origin, Outcome, Selection};
use options::{Options, USAGE};
use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Tells a fresh start how many runs are done.
const DONE: &str = "AOC_RUNS_DONE";
/// Tells it that one of them failed.
const FAILED: &str = "AOC_RUN_FAILED";

/// Solves the file named on the command line, or else the user's input, or else the examples.
pub fn main(linked: &Linked) -> ExitCode {
    platform::reserve_thread_stacks(THREAD_STACK_BYTES);
    child::serve_if_asked(linked);
    let day = &linked.days[0];
    let options = Options::parse(day).map_err(|error| say(&format!("error: {error}\n{USAGE}")));
    let Ok(options) = options else { return ExitCode::from(2) };
    if options.wants_help {
        let _ = writeln!(io::stdout(), "{USAGE}");
        return ExitCode::SUCCESS;
    }
    let passed = linked.sources().ensure_current().and_then(|()| run_next(day, &options));
    let passed = passed.inspect_err(|error| say(&format!("error: {error:#}")));
    if passed.unwrap_or(false) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Does the next run, hands over for the rest, and says whether all passed.
fn run_next(day: &Day, options: &Options) -> Result<bool> {
    let done = env::var(DONE).map_or(Ok(0), |number| number.parse()).context(DONE)?;
    let mut runs = Vec::new();
    for origin in origins(day, options, done == 0)? {
        let mut solutions = options.solutions.clone();
        solutions.retain(|solution| origin.covers(solution.part));
        // Both parts are one run if one call answers them.
        for run in solutions.chunk_by(|first, second| first.key().also_solves(&second.key())) {
            runs.push((origin.clone(), run.to_vec()));
        }
    }
    let Some((origin, solutions)) = runs.get(done) else {
        let wants_examples = options.cases.as_ref().is_some_and(Selection::is_examples_only);
        ensure!(!wants_examples, "no such example has an answer for that part");
        return Ok(true);
    };
    let case = Case::load(day.id, origin.clone()).context(origin.name())?;
    for warning in case.record.warnings.iter().filter(|_| done == 0) {
        say(&format!("warning: {warning}"));
    }
    let passed = run(&case, solutions) && env::var_os(FAILED).is_none();
    if done + 1 == runs.len() {
        return Ok(passed);
    }

    let mut next = Command::new(env::current_exe()?);
    next.env(DONE, (done + 1).to_string());
    if !passed {
        next.env(FAILED, "1");
    }
    if origin.path().is_none_or(std::path::Path::is_file) {
        return Ok(platform::hand_over(next.args(env::args_os().skip(1)))?.success());
    }
    // A stream can't be read twice, so its text is passed on.
    let mut next = next.args(&options.flags).arg("-").stdin(Stdio::piped()).spawn()?;
    next.stdin.take().context("no pipe")?.write_all(case.text.as_bytes())?;
    Ok(next.wait()?.success())
}

fn origins(day: &Day, options: &Options, is_first_run: bool) -> Result<Vec<Origin>> {
    let inputs = InputDir::new(None);
    let mut selection = options.cases.clone().unwrap_or(Selection::Input);
    if selection == Selection::Input && inputs.existing_input(day.id).is_none() {
        let path = name_of(&inputs.input(day.id));
        let missing = format!("no input for {}; save yours as {path}", day.id);
        ensure!(options.cases.is_none(), missing);
        if is_first_run {
            say(&missing);
        }
        selection = Selection::Examples;
    }
    if !selection.is_examples_only() {
        return selection.files(day.id, &inputs);
    }
    let manifest = Manifest::load(day.id, day.manifest).context(day.id.manifest_name())?;
    selection.examples(day.id, &manifest)
}

/// Solves one case, shows the result, and says whether it passed.
fn run(case: &Case, solutions: &[&'static Solution]) -> bool {
    let solution = solutions[0];
    params::set(case.params.clone(), None);
    let limit = case.limit(None, None).map(|limit| limit.time);
    let mut outcome = solve_within(limit, solution, ArcStr::from(&case.text));
    outcome.params_read = params::read();
    show(case, solution.part, &outcome)
        & (solutions.len() == 1 || show(case, Part::Two, &outcome.of_part_two()))
}

fn show(case: &Case, part: Part, outcome: &Outcome) -> bool {
    let judgement = case.judge(part, outcome);
    let answer = without_colours(outcome.answer().unwrap_or_default());
    let shown = match letters(&answer) {
        _ if outcome.answer().is_none() => String::new(),
        Some(letters) => format!(": {letters}\n{answer}"),
        None if is_drawing(&answer) => format!(":\n{answer}"),
        None => format!(": {answer}"),
    };
    let line = format!("part {part}, {}, {}{shown}", case.origin.name(), judgement.status);
    let _ = writeln!(io::stdout(), "{}", printable(&line));
    if let Some(explanation) = judgement.explanation {
        let label = if judgement.status.is_failure() { "error" } else { "warning" };
        say(&format!("{label}: {explanation}"));
    }
    !judgement.status.is_failure()
}

/// A solver that runs out of time is left running, since this process is about to be replaced.
fn solve_within(limit: Option<Duration>, solution: &'static Solution, input: ArcStr) -> Outcome {
    const STEP: Duration = Duration::from_millis(20);
    let (sender, outcome) = mpsc::channel();
    if let Err(error) = solver_thread().spawn(move || _ = sender.send(solve(solution, &input))) {
        return Ending::Error(format!("{NO_STACK}: {error}")).into();
    }
    // Counted in steps, so that time spent at a breakpoint doesn't count.
    let mut waited = Duration::ZERO;
    while limit.is_none_or(|limit| waited <= limit) {
        match outcome.recv_timeout(STEP) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => waited += STEP,
            Err(_) => return Ending::Panic("the solver died".into()).into(),
        }
    }
    Ending::after(limit.unwrap_or_default()).into()
}

fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

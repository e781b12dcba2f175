//! Runs one solution in this process, on a large stack.

mod panics;

use crate::day::{ArcStr, Body, Solution};
use crate::heap::peak_since_last_call;
use cases::outcome::{Ending, Outcome};
use cases::text::Limit;
use cases::{show, text};
use std::borrow::Borrow;
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::Instant;

/// The stack that a solver gets. Only the part that it uses takes memory.
const STACK_BYTES: usize = 256 << 20;
/// The stack of each thread that a solver starts.
pub const THREAD_STACK_BYTES: usize = 64 << 20;
/// The context of a failure to start a [`solver_thread`].
pub const NO_STACK: &str = "no memory for the solver's stack";
const THREAD_NAME: &str = "solver";

/// Runs the generator and the solver once, on this thread, which should be a [`solver_thread`].
/// A process must call this only once.
pub fn solve(solution: &Solution, input: &ArcStr) -> Outcome {
    panics::listen();
    let mut outcome = Outcome::from(Ending::Panic("the solver panicked".to_owned()));
    let _ = panic::catch_unwind(AssertUnwindSafe(|| run(solution, input, &mut outcome)));
    // An answer doesn't count if a worker thread died on the way to it: its share is missing.
    let mut outcome = match panics::first() {
        Some(Ending::Todo(_)) if solution.body == Body::Template => Ending::Unwritten.into(),
        Some(ending) => Outcome { is_unparsed: outcome.is_unparsed, ..ending.into() },
        None => outcome,
    };
    shorten(&mut outcome.ending);
    outcome
}

/// Refuses an answer that is over the limit, and cuts a message that is.
fn shorten(ending: &mut Ending) {
    const MOST: Limit = Limit::SHORT;
    match ending {
        Ending::Answer(answer) if answer.len() > MOST.0 => {
            *ending = Ending::Error(format!(
                "the answer is over the limit of {MOST}; print so much instead"
            ));
        }
        Ending::Error(why) | Ending::Panic(why) | Ending::Todo(why) if why.len() > MOST.0 => {
            *why = format!(
                "{}… (cut at the limit of {MOST})",
                &why[..why.floor_char_boundary(MOST.0)]
            );
        }
        _ => {}
    }
}

/// A thread with room for deep recursion.
pub fn solver_thread() -> thread::Builder {
    thread::Builder::new().name(THREAD_NAME.into()).stack_size(STACK_BYTES)
}

/// Fills in `outcome` step by step, so that after a panic it tells how far the run came.
fn run(solution: &Solution, input: &ArcStr, outcome: &mut Outcome) {
    // The generator gets a second handle, so that freeing the text isn't timed.
    let handle = input.clone();
    outcome.is_unparsed = solution.has_generator;
    peak_since_last_call();
    let start = Instant::now();
    let runner = match (solution.generate)(handle) {
        Ok(runner) => runner,
        Err(error) => {
            outcome.ending = failure(&*error, input.borrow());
            return;
        }
    };
    outcome.is_unparsed = false;
    let parsed = Instant::now();
    let answer = runner.try_run();
    let solved = Instant::now();
    if solution.has_generator {
        outcome.parse = Some(parsed - start);
    }
    match answer {
        Ok(answer) => {
            outcome.solve = Some(solved - parsed);
            outcome.peak_heap = peak_since_last_call();
            outcome.ending = Ending::Answer(answer.to_string());
        }
        Err(error) => outcome.ending = failure(&*error, input.borrow()),
    }
}

fn failure(error: &dyn Error, input: &str) -> Ending {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let causes: Vec<_> = causes.map(|cause| with_true_position(cause, input)).collect();
    let message = causes.join(": ");
    // These two texts are how `aoc-runner` passes on a `None`.
    match message.as_str() {
        "runner produce no value" => Ending::NoAnswer,
        "generator produce no value" => Ending::Error("the generator returned `None`".into()),
        _ => Ending::Error(message),
    }
}

/// An error of `common` counts lines from the start of the text that it was given, which may be
/// only a piece of the input. Under the flag `-` it prints the address of its byte instead.
fn with_true_position(error: &dyn Error, input: &str) -> String {
    let message = error.to_string();
    let address = format!("{error:-}").strip_prefix('@').and_then(|digits| digits.parse().ok());
    let (Some(address), Some((line, column, what))) = (address, show::position(&message)) else {
        return message;
    };
    match usize::checked_sub(address, input.as_ptr().addr()) {
        Some(byte) if byte <= input.len() => {
            let (line, column) = text::position(input, byte);
            format!("line {line}, column {column}: {what}")
        }
        _ => format!("{what}, at line {line}, column {column} of a text that isn't the input"),
    }
}

//! Runs one solution in this process, on a large stack.

mod panics;

use crate::call::{Call, Goal};
use crate::day::{ArcStr, Body, Day, Part, Solution};
use crate::timer::{COLD_FACTOR, quickest, time};
use cases::outcome::{Ending, Outcome};
use cases::text::Limit;
use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::{Duration, Instant};

/// About how long a solution is repeated for its steady time.
pub const STEADY_TIME: Duration = Duration::from_secs(1);
/// The stack that a solver gets. Only the part that it uses takes memory.
const STACK_BYTES: usize = 256 << 20;
/// The stack of each thread that a solver starts.
pub const THREAD_STACK_BYTES: usize = 64 << 20;
/// The context of a failure to start a [`solver_thread`].
pub const NO_STACK: &str = "no memory for the solver's stack";
const THREAD_NAME: &str = "solver";

/// A thread with room for deep recursion.
pub fn solver_thread() -> thread::Builder {
    thread::Builder::new().name(THREAD_NAME.into()).stack_size(STACK_BYTES)
}

/// Runs the generator and the solver once, on this thread, which should be a [`solver_thread`].
/// A process must call this only once.
pub fn solve(solution: &Solution, input: &ArcStr) -> Outcome {
    panics::listen();
    let mut call = Call::new(input, Goal::Answer);
    crate::heap::peak_since_last_call();
    let start = Instant::now();
    let result = panic::catch_unwind(AssertUnwindSafe(|| (solution.call)(&mut call)));
    let is_unparsed = solution.has_generator && call.parsed.is_none();
    let parse = call.parsed.filter(|_| solution.has_generator).map(|parsed| parsed - start);
    // An answer doesn't count if a worker thread died on the way to it: its share is missing.
    let mut ending = match (panics::first(), result, call.solved) {
        (Some(Ending::Todo(_)), ..) if solution.body == Body::Template => {
            return Ending::Unwritten.into();
        }
        (Some(panic), ..) => panic,
        (_, Ok(Err(Ending::NoAnswer)), _) if is_unparsed => {
            Ending::Error("the generator returned `None`".into())
        }
        (_, Ok(Err(failure)), _) => failure,
        (_, _, None) => Ending::Panic("the solver panicked".into()),
        (_, _, Some((_, _, answers)))
            if answers.iter().any(|answer| answer.len() > Limit::SHORT.0) =>
        {
            Ending::Error(format!(
                "the answer is over the limit of {}; print so much instead",
                Limit::SHORT
            ))
        }
        (_, _, Some((solved, peak_heap, mut answers))) => {
            let second_answer =
                if answers.len() > 1 && solution.part == Part::One { answers.pop() } else { None };
            let (ending, solve) = (
                Ending::Answer(answers.pop().unwrap_or_default()),
                call.parsed.map(|parsed| solved - parsed),
            );
            return Outcome { second_answer, parse, solve, peak_heap, ..ending.into() };
        }
    };
    if let Ending::Error(why) | Ending::Panic(why) | Ending::Todo(why) = &mut ending
        && why.len() > Limit::SHORT.0
    {
        *why = format!(
            "{}… (cut at the limit of {})",
            &why[..why.floor_char_boundary(Limit::SHORT.0)],
            Limit::SHORT
        );
    }
    Outcome { is_unparsed, parse, ..ending.into() }
}

/// Replaces the times in the `outcome` of a first run by those of many more. A slow solution keeps
/// them, and so does one that has left its results in a `static`, where later runs would find them.
pub fn steady_times(day: &Day, solution: &Solution, input: &ArcStr, outcome: &mut Outcome) {
    let Some(first) = outcome.total() else { return };
    let whole = solution.routine(input.clone(), true);
    if first < STEADY_TIME / 3 {
        let keeps_state =
            time(1, &whole) * COLD_FACTOR < first.as_secs_f64() * 1e9 && day.has_global_state();
        if keeps_state {
            return;
        }
        let steady = |routine: &dyn Fn(), length| {
            Duration::from_secs_f64(quickest(routine, length).ns / 1e9)
        };
        let total = steady(&whole, STEADY_TIME * 3 / 4);
        let parse = outcome
            .parse
            .map(|_| steady(&solution.routine(input.clone(), false), STEADY_TIME / 4).min(total));
        (outcome.parse, outcome.solve) =
            (parse, Some(total.saturating_sub(parse.unwrap_or_default())));
    }
    outcome.is_steady = true;
}

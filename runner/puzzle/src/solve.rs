//! Runs one solution in this process, on a large stack.

mod panics;

use crate::call::{Call, Goal, Solved};
use crate::day::{ArcStr, Body, Day, Part, Solution};
use crate::timer::{COLD_FACTOR, quickest, time};
use cases::{Ending, Limit, Outcome};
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
/// A process must call this only once, since it keeps the first panic of any thread for good.
pub fn solve(solution: &Solution, input: &ArcStr) -> Outcome {
    panics::listen();
    let mut call = Call::new(input, Goal::Answer);
    // This resets the peak.
    crate::heap::peak_since_last_call();
    let start = Instant::now();
    let result = panic::catch_unwind(AssertUnwindSafe(|| (solution.call)(&mut call)));
    let is_unparsed = solution.has_generator && call.parsed_at.is_none();
    let parse =
        call.parsed_at.filter(|_| solution.has_generator).map(|parsed_at| parsed_at - start);
    let limit = Limit::SHORT;
    let mut ending = match (panics::first(), result, call.solved) {
        // The template's own `todo!` only means that the part isn't written yet.
        (Some(Ending::Todo(_)), ..) if solution.body == Body::Template => {
            return Ending::Unwritten.into();
        }
        // Even with an answer: if a worker thread died on the way to it, its share is missing.
        (Some(panic), ..) => panic,
        (_, Ok(Err(Ending::NoAnswer)), _) if is_unparsed => {
            Ending::Error("the generator returned `None`".into())
        }
        (_, Ok(Err(failure)), _) => failure,
        // The solver has replaced the panic hook, so its message is unknown.
        (_, _, None) => Ending::Panic("the solver panicked".into()),
        (_, _, Some(solved)) if solved.answers.iter().any(|answer| answer.len() > limit.bytes) => {
            Ending::Error(format!(
                "the answer is over the limit of {limit}; print long output instead"
            ))
        }
        (_, _, Some(Solved { returned_at, peak_heap, mut answers })) => {
            // A function may answer both parts. Part 1 passes on the second answer, and part 2 takes it.
            let has_second = answers.len() > 1 && solution.part == Part::One;
            let second_answer = answers.pop_if(|_| has_second);
            let ending = Ending::Answer(answers.pop().unwrap_or_default());
            let solve = call.parsed_at.map(|parsed_at| returned_at - parsed_at);
            return Outcome { second_answer, parse, solve, peak_heap, ..ending.into() };
        }
    };
    if let Ending::Error(why) | Ending::Panic(why) | Ending::Todo(why) = &mut ending
        && why.len() > limit.bytes
    {
        *why = format!(
            "{}… (cut at the limit of {limit})",
            &why[..why.floor_char_boundary(limit.bytes)]
        );
    }
    Outcome { is_unparsed, parse, ..ending.into() }
}

/// Replaces the times in the `outcome` of a first run by those of many more. A slow solution's first
/// times are steady as they are. One that leaves its results in a `static` has no steady time.
pub fn steady_times(day: &Day, solution: &Solution, input: &ArcStr, outcome: &mut Outcome) {
    let Some(first) = outcome.total() else { return };
    let whole = solution.routine(input.clone(), Goal::Solve);
    if first < STEADY_TIME / 3 {
        let second = Duration::from_secs_f64(time(1, &whole) / 1e9);
        let looks_cached = second.mul_f64(COLD_FACTOR) < first;
        if looks_cached && day.has_global_state() {
            return;
        }
        let total = quickest(whole, STEADY_TIME * 3 / 4).duration();
        if let Some(parse) = &mut outcome.parse {
            let parsing = solution.routine(input.clone(), Goal::Parse);
            *parse = quickest(parsing, STEADY_TIME / 4).duration().min(total);
        }
        outcome.solve = Some(total.saturating_sub(outcome.parse.unwrap_or_default()));
    }
    outcome.is_steady = true;
}

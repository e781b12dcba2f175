//! One call of a solution. The code that the macros write for either kind of day reports to this.

use crate::day::{ArcStr, Solution};
use aoc_runner::Runner;
use cases::{Ending, show, text};
use std::borrow::Borrow;
use std::error::Error;
use std::fmt::Display;
use std::hint::black_box;
use std::time::Instant;

/// What `aoc-runner` writes for an `#[aoc]` attribute: it runs the generator, and returns the solver.
type Generate = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// The text for one call, and what has come of it.
pub struct Call<'a> {
    /// The input.
    pub text: &'a ArcStr,
    goal: Goal,
    /// When the generator returned.
    pub(crate) parsed_at: Option<Instant>,
    pub(crate) solved: Option<Solved>,
}

/// What is noted when the solver returns.
pub(crate) struct Solved {
    pub returned_at: Instant,
    pub peak_heap: Option<usize>,
    pub answers: Vec<String>,
}

/// How far a call goes. Only the last notes anything, so that the others can be timed.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Only the generator runs.
    Parse,
    /// The solver runs too, and its answer is dropped.
    Solve,
    /// The answer and the times are kept.
    Answer,
}

impl<'a> Call<'a> {
    #[inline]
    pub(crate) fn new(text: &'a ArcStr, goal: Goal) -> Self {
        Self { text, goal, parsed_at: None, solved: None }
    }

    /// Calls a solution that has attributes.
    // If it were inlined, each save would compile it again as a part of the day's binary.
    #[inline(never)]
    pub fn annotated(&mut self, generate: Generate) -> Result<(), Ending> {
        let runner = generate(self.text.clone()).map_err(|error| self.failure(&*error))?;
        match self.goal {
            Goal::Parse => {}
            Goal::Solve => runner.bench(|answer| _ = black_box(answer)),
            Goal::Answer => {
                self.has_parsed(&runner);
                let answer = runner.try_run().map_err(|error| self.failure(&*error))?;
                self.has_solved(&[&answer]);
            }
        }
        Ok(())
    }

    /// Takes note of what the generator gave, and returns whether the solver is wanted too.
    #[inline]
    pub fn has_parsed<T>(&mut self, parsed: &T) -> bool {
        black_box(parsed);
        self.parsed_at = (self.goal == Goal::Answer).then(Instant::now);
        self.goal != Goal::Parse
    }

    /// Takes note of the answer, or of both.
    #[inline]
    pub fn has_solved(&mut self, answers: &[&dyn Display]) {
        black_box(answers);
        if self.goal == Goal::Answer {
            let (returned_at, peak_heap) = (Instant::now(), crate::heap::peak_since_last_call());
            let answers = answers.iter().map(ToString::to_string).collect();
            self.solved = Some(Solved { returned_at, peak_heap, answers });
        }
    }

    fn failure(&self, error: &dyn Error) -> Ending {
        let causes = std::iter::successors(Some(error), |&error| error.source());
        let causes: Vec<_> =
            causes.map(|cause| with_true_position(cause, self.text.borrow())).collect();
        // These two texts are how `aoc-runner` passes on a `None`.
        match causes.join(": ").as_str() {
            "runner produce no value" | "generator produce no value" => Ending::NoAnswer,
            message => Ending::Error(message.to_owned()),
        }
    }
}

impl Solution {
    /// The answers that one call on `text` gives. Unlike `solve`, this catches no panic.
    pub fn answer(&self, text: &ArcStr) -> Result<Vec<String>, Ending> {
        let mut call = Call::new(text, Goal::Answer);
        (self.call)(&mut call)?;
        Ok(call.solved.map(|solved| solved.answers).unwrap_or_default())
    }

    /// One call on `text` that shows nothing, for timing.
    ///
    /// # Panics
    /// The routine does if the solution, which must have passed once, fails on a later call.
    #[inline]
    pub fn routine(&self, text: ArcStr, goal: Goal) -> impl Fn() + use<> {
        let call = self.call;
        move || call(&mut Call::new(black_box(&text), goal)).expect("it passed the first time")
    }
}

/// What a plain function returned. Its `value` is what is inside a `Result` or an `Option`. For any
/// other type the compiler finds no such method here, and takes that of [`Bare`].
pub struct Returned<T>(pub T);

impl<'e, T, E: Into<Box<dyn Error + 'e>>> Returned<Result<T, E>> {
    /// What is in the `Ok`.
    pub fn value(self, call: &Call) -> Result<T, Ending> {
        self.0.map_err(|error| call.failure(&*error.into()))
    }
}

impl<T> Returned<Option<T>> {
    /// What is in the `Some`.
    pub fn value(self, _: &Call) -> Result<T, Ending> {
        self.0.ok_or(Ending::NoAnswer)
    }
}

/// A returned value that is in no `Result` or `Option`.
pub trait Bare<T> {
    /// The value itself.
    fn value(self, call: &Call) -> Result<T, Ending>;
}

impl<T> Bare<T> for Returned<T> {
    fn value(self, _: &Call) -> Result<T, Ending> {
        Ok(self.0)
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

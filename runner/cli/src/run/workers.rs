//! Solves a run's steps, each solution in a process of its own.
//!
//! One thread starts the children in order, a little ahead, since starting one takes longer than
//! most solvers do. With one job, the caller's thread then solves each step, and its prints show as
//! they come. With more, worker threads solve, and a step's prints are kept until its turn.

use super::Plan;
use super::agenda::Step;
use super::row::label_of;
use crate::output::progress::Progress;
use crate::output::terminal;
use anyhow::{Result, ensure};
use cases::{Ending, Outcome};
use puzzle::{Child, Observer};
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// The message of the error with which a run ends that was told to stop.
pub const STOPPED: &str = "saved, so this run stops";

const EXAMPLE_LIMIT: Duration = Duration::from_secs(10);
/// While one of its examples fails, an input is hardly worth a wait.
const LIMIT_AFTER_A_FAILURE: Duration = Duration::from_secs(2);
/// One day must not hold up all the others.
const LIMIT_AMONG_MANY: Duration = Duration::from_mins(1);

/// A step with a waiting child for each of its solutions, except those that need none.
type Started<'a> = (&'a Step, Vec<Option<Result<Child>>>);

/// What the threads of one run share.
pub struct Workers<'a> {
    plan: &'a Plan,
    has_many_days: bool,
    should_stop: &'a (dyn Fn() -> bool + Sync),
    started: Mutex<Receiver<Started<'a>>>,
    is_over: AtomicBool,
}

impl<'a> Workers<'a> {
    /// Solves the `steps` while `show` asks for their [`outcomes`](Self::outcomes). No child is left
    /// when it returns.
    pub fn run<T>(
        steps: &[&'a Step],
        plan: &'a Plan,
        has_many_days: bool,
        should_stop: &'a (dyn Fn() -> bool + Sync),
        show: impl FnOnce(&Self) -> T,
    ) -> T {
        let (queue, started) = mpsc::sync_channel(1);
        let (started, is_over) = (Mutex::new(started), AtomicBool::new(false));
        let workers = &Self { plan, has_many_days, should_stop, started, is_over };
        let work = || while workers.solve_next(None) {};
        thread::scope(|scope| {
            scope.spawn(move || {
                for &step in steps.iter().take_while(|_| !workers.is_over()) {
                    let _ = queue.send((step, step.start_children(workers.shares_terminal())));
                }
            });
            for _ in 0..if plan.jobs > 1 { plan.jobs.min(steps.len()) } else { 0 } {
                scope.spawn(work);
            }
            let shown = show(workers);
            workers.is_over.store(true, Ordering::Relaxed);
            work();
            shown
        })
    }

    /// The outcome of each solution of `step`, which must be the next one on the agenda.
    pub fn outcomes(&self, step: &Step) -> Result<Vec<Outcome>> {
        let (id, label) = (step.case.id, label_of(&step.case.origin, step.part));
        let mut progress = Progress::new(format!("running {id} part {}, {label}", step.part));
        if self.plan.jobs <= 1 {
            self.solve_next(Some(&mut progress));
        }
        let start = Instant::now();
        while step.outcomes.get().is_none() {
            progress.tick(start.elapsed());
            thread::sleep(Duration::from_millis(1));
        }
        ensure!(!self.is_over(), STOPPED);
        if let Some(printed) = step.printed.get().filter(|printed| !printed.is_empty()) {
            progress.print(printed);
        }
        Ok(step.outcomes.wait().clone())
    }

    /// Solves the next step, and returns whether there was one. Without a `progress` line to show
    /// them beside, its prints are kept.
    fn solve_next(&self, progress: Option<&mut Progress>) -> bool {
        let Ok(Ok((step, children))) = self.started.lock().map(|queue| queue.recv()) else {
            return false;
        };
        let follows_a_failure = step.examples.iter().any(|example| example.has_failed());
        let default = match step.case.origin.example() {
            Some(_) => Some(EXAMPLE_LIMIT),
            None if follows_a_failure => Some(LIMIT_AFTER_A_FAILURE),
            None => self.has_many_days.then_some(LIMIT_AMONG_MANY),
        };
        let limit = step.case.limit(self.plan.timeout, default);
        let mut output = SolverOutput { workers: self, progress, kept: Vec::new() };
        let mut outcomes = Vec::new();
        for (child, key) in children.into_iter().zip(&step.keys) {
            let Some(child) = child else {
                outcomes.push(step.outcome_without_a_run(key));
                continue;
            };
            let is_steady = self.plan.wants_steady_time(&step.case);
            let solved =
                child.and_then(|it| it.solve(&step.case, key, limit, is_steady, &mut output));
            let mut outcome = solved.unwrap_or_else(|why| Ending::Error(format!("{why:#}")).into());
            if self.has_screen() {
                terminal::tidy(outcome.answer().is_none());
            }
            if let Ending::Timeout(why) = &mut outcome.ending
                && follows_a_failure
                && self.plan.timeout.is_none()
            {
                *why += ", which is all that it gets while an example fails";
            }
            outcomes.push(outcome);
        }
        let _ = step.printed.set(output.kept);
        step.outcomes.set(outcomes).is_ok()
    }

    fn is_over(&self) -> bool {
        self.is_over.fetch_or((self.should_stop)(), Ordering::Relaxed);
        self.is_over.load(Ordering::Relaxed)
    }

    fn shares_terminal(&self) -> bool {
        !self.has_many_days && self.plan.jobs <= 1
    }

    /// Whether a solver prints straight to the terminal.
    fn has_screen(&self) -> bool {
        self.shares_terminal() && io::stderr().is_terminal()
    }
}

/// Shows what a solver prints and that it is running, or else keeps its prints for later.
struct SolverOutput<'a, 'w> {
    workers: &'a Workers<'w>,
    progress: Option<&'a mut Progress>,
    kept: Vec<u8>,
}

impl Observer for SolverOutput<'_, '_> {
    fn printed(&mut self, bytes: &[u8]) {
        match &mut self.progress {
            Some(progress) => progress.print(bytes),
            None => self.kept.printed(bytes),
        }
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        ensure!(!self.workers.is_over(), STOPPED);
        // A status line would get in the way of a solver that has the screen.
        if let Some(progress) = self.progress.as_mut().filter(|_| !self.workers.has_screen()) {
            progress.tick(elapsed);
        }
        Ok(())
    }
}

//! Solves a run's steps, each solution in a process of its own.
//!
//! One thread starts the children in order, a little ahead, since starting one takes longer than
//! most solvers do. With one job the caller's thread then solves each step, and its prints show as
//! they come. With more, worker threads solve, and a step's prints are kept until its turn.

use super::Plan;
use super::agenda::Step;
use super::row::label_of;
use crate::output::progress::Progress;
use crate::output::terminal;
use anyhow::{Context, Result, ensure};
use cases::outcome::{Ending, Outcome, Status};
use puzzle::supervisor::{Child, Observer, Terminal};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const EXAMPLE_LIMIT: Duration = Duration::from_secs(10);
/// While one of its examples fails, an input is hardly worth a wait.
const DOUBTFUL_LIMIT: Duration = Duration::from_secs(2);
/// One day must not hold up all the others.
const LIMIT_AMONG_MANY: Duration = Duration::from_mins(1);

/// The error of a run that was told to stop.
#[derive(Debug)]
pub struct Interrupted;

pub struct Workers<'a> {
    supply: Supply,
    settings: Settings,
    should_stop: &'a dyn Fn() -> bool,
    is_stopped: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

/// Where the next step's outcomes come from.
enum Supply {
    /// It is yet to be solved.
    Starter(Receiver<Started>),
    /// The workers' results, a channel for each step.
    Workers(std::vec::IntoIter<Receiver<Kept>>),
    Closed,
}

#[derive(Clone, Copy)]
struct Settings {
    given_limit: Option<Duration>,
    usual_limit: Option<Duration>,
    has_screen: bool,
}

/// A step with a waiting child for each of its solutions.
struct Started {
    step: Arc<Step>,
    children: Result<Vec<Child>>,
    result: Sender<Kept>,
}

/// What a worker made of a step, and what was printed meanwhile.
type Kept = (Result<Vec<Outcome>>, Vec<u8>);

impl<'a> Workers<'a> {
    pub fn start(
        steps: Vec<Arc<Step>>,
        plan: &Plan,
        days: usize,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Result<Self> {
        let is_alone = days == 1 && plan.jobs <= 1;
        let terminal = if is_alone { Terminal::of_this_process() } else { Terminal::default() };
        let settings = Settings {
            given_limit: plan.timeout,
            usual_limit: if days > 1 { Some(LIMIT_AMONG_MANY) } else { None },
            has_screen: terminal.has_screen,
        };
        let jobs = plan.jobs.min(steps.len());
        let (senders, results): (Vec<_>, Vec<_>) = steps.iter().map(|_| mpsc::channel()).unzip();
        let (queue, started) = mpsc::sync_channel(1);
        let mut threads = vec![thread::Builder::new().spawn(move || {
            for (step, result) in steps.into_iter().zip(senders) {
                let children = start_children(&step, &terminal);
                if queue.send(Started { step, children, result }).is_err() {
                    return;
                }
            }
        })?];

        let is_stopped = Arc::new(AtomicBool::new(false));
        let supply = if jobs > 1 {
            let started = Arc::new(Mutex::new(started));
            for _ in 0..jobs {
                let (started, is_stopped) = (started.clone(), is_stopped.clone());
                threads.push(
                    thread::Builder::new().spawn(move || work(&started, settings, &is_stopped))?,
                );
            }
            Supply::Workers(results.into_iter())
        } else {
            Supply::Starter(started)
        };
        Ok(Self { supply, settings, should_stop, is_stopped, threads })
    }

    /// The outcome of each solution of `step`, which must be the next one on the agenda.
    pub fn outcomes(&mut self, step: &Step) -> Result<Vec<Outcome>> {
        const LOST: &str = "a step of the run was lost";
        let label = label_of(&step.case.origin, step.part);
        let progress =
            Progress::new(format!("running {} part {}, {label}", step.case.id, step.part));
        let mut onlooker = Onlooker {
            progress,
            should_stop: self.should_stop,
            is_quiet: self.settings.has_screen,
        };
        let result = match &mut self.supply {
            Supply::Starter(started) => {
                return solve(
                    step,
                    started.recv().context(LOST)?.children?,
                    self.settings,
                    &mut onlooker,
                );
            }
            Supply::Workers(results) => results.next().context(LOST)?,
            Supply::Closed => anyhow::bail!(LOST),
        };
        let start = Instant::now();
        loop {
            match result.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) => onlooker.tick(start.elapsed())?,
                received => {
                    let (outcomes, printed) = received.context(LOST)?;
                    if !printed.is_empty() {
                        onlooker.printed(&printed);
                    }
                    return outcomes;
                }
            }
        }
    }
}

impl Drop for Workers<'_> {
    /// Ends every child that is left.
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        self.supply = Supply::Closed;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

fn start_children(step: &Step, terminal: &Terminal) -> Result<Vec<Child>> {
    let Some(program) = &step.program else { return Ok(Vec::new()) };
    step.keys.iter().map(|_| program.start(terminal)).collect()
}

/// A worker's whole life.
fn work(started: &Mutex<Receiver<Started>>, settings: Settings, is_stopped: &AtomicBool) {
    while !is_stopped.load(Ordering::Relaxed) {
        let Ok(Ok(next)) = started.lock().map(|queue| queue.recv()) else { return };
        let mut keeper = Keeper { printed: Vec::new(), is_stopped };
        let outcomes =
            next.children.and_then(|children| solve(&next.step, children, settings, &mut keeper));
        // Even after an error, since other workers may be waiting for it.
        let _ = next.step.is_faulty.set(false);
        let _ = next.result.send((outcomes, keeper.printed));
    }
}

fn solve(
    step: &Step,
    children: Vec<Child>,
    settings: Settings,
    observer: &mut dyn Observer,
) -> Result<Vec<Outcome>> {
    let is_doubtful = step.examples.iter().any(|example| *example.is_faulty.wait());
    let usual = if step.case.origin.example().is_some() {
        Some(EXAMPLE_LIMIT)
    } else if is_doubtful {
        Some(DOUBTFUL_LIMIT)
    } else {
        settings.usual_limit
    };
    let limit = step.case.limit(settings.given_limit, usual);

    let mut outcomes = Vec::new();
    if children.is_empty() {
        outcomes.push(Ending::Unwritten.into());
    }
    for (child, key) in children.into_iter().zip(&step.keys) {
        let outcome = child.solve(&step.case, key, limit, observer);
        if settings.has_screen {
            let ending = outcome.as_ref().map(|outcome| &outcome.ending);
            terminal::tidy(matches!(ending, Err(_) | Ok(Ending::Timeout(_) | Ending::Panic(_))));
        }
        let mut outcome = outcome?;
        if let Ending::Timeout(why) = &mut outcome.ending
            && is_doubtful
            && settings.given_limit.is_none()
        {
            *why += ", which is all that it gets while an example fails";
        }
        outcomes.push(outcome);
    }
    let statuses = outcomes.iter().map(|outcome| step.case.judge(step.part, outcome).status);
    let is_faulty =
        statuses.into_iter().any(|status| status.is_failure() && status != Status::Timeout);
    let _ = step.is_faulty.set(is_faulty);
    Ok(outcomes)
}

/// Shows what a solver prints, and that it is running.
struct Onlooker<'a> {
    progress: Progress,
    should_stop: &'a dyn Fn() -> bool,
    /// A status line would get in the way of a solver that has the screen.
    is_quiet: bool,
}

impl Observer for Onlooker<'_> {
    fn printed(&mut self, bytes: &[u8]) {
        self.progress.print(bytes);
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        ensure!(!(self.should_stop)(), Interrupted);
        if !self.is_quiet {
            self.progress.tick(elapsed);
        }
        Ok(())
    }
}

/// Keeps what a solver prints.
struct Keeper<'a> {
    printed: Vec<u8>,
    is_stopped: &'a AtomicBool,
}

impl Observer for Keeper<'_> {
    fn printed(&mut self, bytes: &[u8]) {
        self.printed.printed(bytes);
    }

    fn tick(&mut self, _: Duration) -> Result<()> {
        ensure!(!self.is_stopped.load(Ordering::Relaxed), Interrupted);
        Ok(())
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the run was stopped")
    }
}

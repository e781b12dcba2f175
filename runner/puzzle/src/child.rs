//! The child's side of running one solution in a process of its own; `supervisor` is the parent's.
//!
//! The parent writes a `Request` and the input to the child's standard input, and reads
//! `Message`s from its standard output, each as a line of JSON. The child keeps those two pipes
//! to itself. The solver gets the keyboard or an empty input, and prints to standard error.
//!
//! The parent never closes its pipe, so when that ends the parent is gone, and the child ends too.

use crate::day::{ArcStr, Key, Linked};
use crate::params;
use crate::solve::{NO_STACK, solve, solver_thread, steady_times};
use anyhow::{Context, Result, ensure};
use cases::{Ending, Id, Outcome, Params, Sources};
use serde_derive::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, process};

/// The argument that makes a program a child. The parent's version follows it.
pub(crate) const FLAG: &str = "--aoc-child";

/// What a parent wants.
#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// What the program is, and has.
    List,
    /// One solution's outcome on the input that follows.
    Solve(Task),
}

/// All about one run but its input.
#[derive(Serialize, Deserialize)]
pub(crate) struct Task {
    pub id: Id,
    pub key: Key,
    pub params: Params,
    pub keyboard: Option<PathBuf>,
    pub input_bytes: usize,
    /// Whether a steady time is wanted.
    pub is_steady: bool,
}

/// What a child says.
#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    /// The reply to [`Request::List`].
    Listed(Listing),
    /// Sent at once, so that it is known of a solver that never finishes.
    ParamRead(String),
    /// The solver is waiting for the user to type.
    AtKeyboard,
    /// The solver has its answer, and is now being timed.
    Repeating,
    /// The reply to [`Request::Solve`].
    Solved(Outcome),
}

/// What a program says of itself.
#[derive(Serialize, Deserialize)]
pub struct Listing {
    /// What its days were compiled from.
    pub sources: Sources,
    /// Each day's solutions, ordered as by `Day::keys`.
    pub days: Vec<(Id, Vec<Key>)>,
}

static TO_PARENT: OnceLock<Mutex<File>> = OnceLock::new();

/// The whole `main` of a program that does nothing but solve for the runner.
pub fn serve(linked: &Linked) {
    serve_if_asked(linked);
    eprintln!("this program only solves for the runner; start that with `cargo day`");
}

/// If this process was started as a child, answers its parent and never returns.
pub fn serve_if_asked(linked: &Linked) {
    let mut arguments = env::args_os().skip_while(|argument| argument != FLAG);
    if arguments.next().is_none() {
        return;
    }
    // In plain words, which a parent of any version can pass on.
    let (theirs, ours) =
        (arguments.next().unwrap_or_default().display().to_string(), cases::VERSION);
    if theirs != ours {
        let remedy = "use `cargo day`, or `cargo install --locked --path runner` again";
        eprintln!("this runner is version {theirs}, but the day was built with {ours}; {remedy}");
        process::exit(2);
    }
    platform::hold_descendants();
    if let Err(error) = answer_request(linked) {
        send(&Message::Solved(Ending::Error(format!("{error:#}")).into()));
    }
    platform::exit_with_descendants();
}

/// Returns once the request is answered, or the parent is gone.
fn answer_request(linked: &Linked) -> Result<()> {
    let (from_parent, to_parent) = platform::take_streams()?;
    let _ = TO_PARENT.set(Mutex::new(to_parent));
    let mut from_parent = BufReader::new(from_parent);
    let mut line = String::new();
    from_parent.read_line(&mut line)?;
    let Request::Solve(task) = serde_json::from_str(&line)? else {
        let days = linked.days.iter().map(|day| (day.id, day.keys())).collect();
        send(&Message::Listed(Listing { sources: linked.sources(), days }));
        return Ok(());
    };
    let input = read_input(&mut from_parent, task.input_bytes)?;
    let day = linked.day(task.id).context("the program has no such day")?;
    let solution = day.solution(&task.key).context("the program has no such solution")?;

    let stdin = task.keyboard.clone().unwrap_or(platform::NULL_DEVICE.into());
    platform::set_stdin(File::options().read(true).write(true).open(stdin)?)?;
    if task.keyboard.is_some() {
        in_background(report_waiting_for_keys)?;
    }
    params::set(task.params, Some(|name| send(&Message::ParamRead(name.to_owned()))));
    let solver = solver_thread().spawn(move || {
        let mut outcome = solve(solution, &input);
        if task.is_steady && outcome.answer().is_some() {
            send(&Message::Repeating);
            // Its prints have been seen once, and its keys have been typed.
            let _ = io::stdout().flush().and_then(|()| platform::silence());
            let _ = File::open(platform::NULL_DEVICE).and_then(platform::set_stdin);
            let repeat = || steady_times(day, solution, &input, &mut outcome);
            let _ = panic::catch_unwind(AssertUnwindSafe(repeat));
        }
        send(&Message::Solved(outcome));
        // After the reply, since one of the solver's threads may keep this stream locked for good.
        let _ = io::stdout().flush();
        platform::exit_with_descendants();
    });
    solver.context(NO_STACK)?;
    let _ = from_parent.read(&mut [0]);
    Ok(())
}

fn read_input(source: impl Read, bytes: usize) -> Result<ArcStr> {
    let mut text = String::new();
    text.try_reserve_exact(bytes).context("the input doesn't fit in memory")?;
    source.take(bytes as u64).read_to_string(&mut text)?;
    ensure!(text.len() == bytes, "the input arrived cut short");
    Ok(ArcStr::from(&text))
}

/// A solver holds the lock of standard input while it waits there, so no other thread gets it.
fn report_waiting_for_keys() {
    while let Ok(probe) = in_background(|| drop(io::stdin().lock())) {
        thread::sleep(Duration::from_millis(100));
        if !probe.is_finished() {
            return send(&Message::AtKeyboard);
        }
    }
}

/// Starts a thread that only waits, and so needs little stack.
pub(crate) fn in_background(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().stack_size(1 << 18).spawn(work)
}

fn send(message: &Message) {
    if let (Some(pipe), Ok(json)) = (TO_PARENT.get(), serde_json::to_string(message)) {
        let mut pipe = pipe.lock().unwrap_or_else(PoisonError::into_inner);
        // A test harness may have left a line unfinished.
        let _ = pipe.write_all(format!("\n{json}\n").as_bytes());
    }
}

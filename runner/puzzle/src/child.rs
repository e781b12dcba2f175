//! The child's side of running one part in a process of its own; `supervisor` is the parent's.
//!
//! The parent writes a request and the input to the child's standard input, and closes it.
//! The child's standard output and error share one pipe, which keeps a solver's prints in order.
//! The child's own messages travel in that pipe too, as lines that start with a mark.

use crate::day::{ArcStr, Day, Key};
use crate::solve::{HeapMeter, solve};
use anyhow::{Context, Result, ensure};
use cases::id::Id;
use cases::manifest::Params;
use cases::outcome::{Ending, Outcome};
use serde_derive::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::sync::{LazyLock, Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{env, process, thread};

/// The argument that makes a program a child. The parent's version follows it and then, where
/// standard input is left to the solver, the file that holds the request.
pub const FLAG: &str = "--aoc-child";
/// Starts a message. A NUL is all but absent from printed text, so the parent scans for that.
pub const MARK: &[u8] = b"\0aoc:";

/// What a parent wants.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// This day's solutions.
    List(Id),
    /// One solution's outcome on the input that follows.
    Solve {
        /// The day.
        id: Id,
        /// Its solution.
        key: Key,
        /// An example's parameters.
        params: Params,
        /// The input's length.
        input_bytes: usize,
    },
}

/// What a child says.
#[derive(Serialize, Deserialize)]
pub enum Message {
    /// Sent only to learn whether the parent is still there.
    Heartbeat,
    /// The reply to [`Request::List`].
    Keys(Vec<Key>),
    /// The reply to [`Request::Solve`].
    Solved(Outcome),
}

/// If this process was started as a child, answers its parent and never returns.
pub fn serve_if_asked(days: &[Day], meter: Option<HeapMeter>) {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|argument| argument != FLAG) {
        return;
    }
    // In plain words, which a parent of any version can pass on.
    let parent = arguments.next().unwrap_or("0.1.0".into());
    if parent != cases::version() {
        eprintln!(
            "this runner is version {}, but the day was built with {}; use `cargo day`, or \
             `cargo install --locked --path runner` again",
            parent.display(),
            cases::version()
        );
        process::exit(2);
    }
    platform::hold_tree();
    let reply = match arguments.next() {
        None => answer(io::stdin().lock(), days, meter),
        Some(file) => fs::read(&file).map_err(Into::into).and_then(|request| {
            fs::remove_file(&file)?;
            answer(request.as_slice(), days, meter)
        }),
    };
    silence_other_threads();
    send(&reply.unwrap_or_else(|it| Message::Solved(Ending::Error(format!("{it:#}")).into())));
    platform::finish_tree();
}

fn answer(mut source: impl BufRead, days: &[Day], meter: Option<HeapMeter>) -> Result<Message> {
    let mut line = String::new();
    source.read_line(&mut line)?;
    let find = |id| days.iter().find(|day| day.id == id);
    let (id, key, params, input_bytes) = match serde_json::from_str(&line)? {
        Request::List(id) => return Ok(Message::Keys(find(id).context("no such day")?.keys())),
        Request::Solve { id, key, params, input_bytes } => (id, key, params, input_bytes),
    };
    let solution = find(id).and_then(|day| day.solution(&key));
    let solution = solution.context("the day was rebuilt during the run; run it again")?;
    let input = read_input(source, input_bytes)?;
    thread::Builder::new().stack_size(1 << 16).spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(50));
            send(&Message::Heartbeat);
        }
    })?;
    Ok(Message::Solved(solve(solution, input, &params, meter)))
}

fn read_input(mut source: impl BufRead, bytes: usize) -> Result<ArcStr> {
    let mut text = String::new();
    text.try_reserve_exact(bytes).context("the input doesn't fit in memory")?;
    source.read_to_string(&mut text)?;
    ensure!(text.len() == bytes, "the input arrived cut short");
    Ok(ArcStr::from(&text))
}

/// Flushes what the solver printed, and keeps any thread that is still printing out of the reply.
/// A thread may hold either stream for good, so this doesn't wait long.
fn silence_other_threads() {
    let (done, is_done) = mpsc::channel();
    let _ = thread::Builder::new().stack_size(1 << 16).spawn(move || {
        let mut streams = (io::stdout().lock(), None);
        let _ = streams.0.flush();
        streams.1 = Some(io::stderr().lock());
        let _ = done.send(());
        loop {
            thread::park();
        }
    });
    let _ = is_done.recv_timeout(Duration::from_millis(500));
}

/// Sends one message. If nobody listens, the parent has died, and no solver may outlive it.
fn send(message: &Message) {
    static PIPE: LazyLock<Mutex<Option<File>>> =
        LazyLock::new(|| platform::unlocked_stderr().ok().into());
    let line = [MARK, &serde_json::to_vec(message).unwrap_or_default(), b"\n"].concat();
    let mut pipe = PIPE.lock().unwrap_or_else(PoisonError::into_inner);
    if pipe.as_mut().is_none_or(|pipe| pipe.write_all(&line).is_err()) {
        platform::kill_tree(process::id());
        process::exit(1);
    }
}

//! Runs one solution in a child process, so that no solver can take the runner down, and none sees
//! what another left in a `static`. This is the parent's side; `child` is the child's.

use crate::child::{FLAG, Listing, Message, Request, Task};
use crate::day::Key;
use crate::solve::THREAD_STACK_BYTES;
use anyhow::{Context, Result, bail};
use cases::case::Case;
use cases::outcome::{Ending, Outcome};
use cases::text::Limit;
use platform::Process;
use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, IsTerminal, PipeReader, PipeWriter, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

/// The longest that an [`Observer`] goes without a tick.
const TICK: Duration = Duration::from_millis(10);
/// How long a finished child's last prints are waited for, if something holds its pipes open.
const GRACE: Duration = Duration::from_millis(500);
/// How much of what a child printed last is kept, to tell why it died.
const LAST_WORDS_BYTES: usize = 4096;

/// An executable that calls `child::serve_if_asked`.
#[derive(Clone)]
pub struct Program {
    /// Its file.
    pub path: PathBuf,
    /// What it needs on its command line to come to that call.
    pub arguments: Vec<String>,
}

/// What a solver gets of this process's terminal. The default is nothing.
#[derive(Clone, Default)]
pub struct Terminal {
    /// Whether it prints straight to the terminal, and not through an [`Observer`].
    pub has_screen: bool,
    keyboard: Option<PathBuf>,
}

/// Follows a child while it runs.
pub trait Observer {
    /// The solver printed this.
    fn printed(&mut self, _bytes: &[u8]) {}

    /// It has been running for `elapsed`. An error stops it, and is passed on.
    fn tick(&mut self, _elapsed: Duration) -> Result<()> {
        Ok(())
    }
}

/// An observer that shows nothing.
pub struct Silent;

impl Observer for Silent {}

/// Keeps what is printed, up to a limit.
impl Observer for Vec<u8> {
    fn printed(&mut self, bytes: &[u8]) {
        if self.len() <= Limit::FILE.0 {
            self.extend(bytes);
            if self.len() > Limit::FILE.0 {
                self.extend(format!("\n(the rest of what it printed is over the limit of {}; run it alone, with `cargo day`)\n", Limit::FILE).bytes());
            }
        }
    }
}

/// A process that has started, and waits for its one task. Dropping it ends it.
pub struct Child {
    process: Process,
    requests: PipeWriter,
    events: Receiver<Event>,
    keyboard: Option<PathBuf>,
    last_words: Vec<u8>,
    params_read: BTreeSet<String>,
}

enum Event {
    Printed(Vec<u8>),
    Message(Message),
}

impl Terminal {
    /// Whatever this process has of a terminal.
    pub fn of_this_process() -> Self {
        Self { has_screen: io::stderr().is_terminal(), keyboard: platform::keyboard() }
    }
}

impl Program {
    /// One that needs no arguments.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), arguments: Vec::new() }
    }

    /// Asks the program what it is, and has.
    pub fn list(&self) -> Result<Listing> {
        let mut child = self.start(&Terminal::default())?;
        child.send(&Request::List, "")?;
        let mut printed = Vec::new();
        match child.wait(Some(Duration::from_secs(30)), &mut printed)? {
            Message::Listed(listing) => Ok(listing),
            _ if printed.starts_with(b"this runner is version") => {
                bail!("{}", String::from_utf8_lossy(&printed).trim())
            }
            _ => bail!("its binary lists no solutions; its src/main.rs must be `puzzle::main!();`"),
        }
    }

    /// Starts a child, which can get ready while others work.
    pub fn start(&self, terminal: &Terminal) -> Result<Child> {
        let (child_input, requests) = io::pipe()?;
        let (messages, child_output) = io::pipe()?;
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).args([FLAG, cases::VERSION]);
        command.stdin(child_input).stdout(child_output);
        if env::var_os("RUST_MIN_STACK").is_none() {
            command.env("RUST_MIN_STACK", THREAD_STACK_BYTES.to_string());
        }
        // A short queue holds back a solver that prints faster than its output can be shown.
        let (sender, events) = mpsc::sync_channel(16);
        if !terminal.has_screen {
            let (prints, child_errors) = io::pipe()?;
            command.stderr(child_errors);
            let sender = sender.clone();
            thread::Builder::new().spawn(move || forward_prints(prints, &sender))?;
        }
        thread::Builder::new().spawn(move || forward_messages(messages, &sender))?;
        let may_use_terminal = terminal.has_screen || terminal.keyboard.is_some();
        let process = Process::spawn(&mut command, may_use_terminal);
        Ok(Child {
            process: process.with_context(|| format!("can't start {}", self.path.display()))?,
            requests,
            events,
            keyboard: terminal.keyboard.clone(),
            last_words: Vec::new(),
            params_read: BTreeSet::new(),
        })
    }
}

impl Child {
    /// Runs one solution on one case. Whatever the solver does, that is an outcome and no error.
    pub fn solve(
        mut self,
        case: &Case,
        key: &Key,
        limit: Option<Duration>,
        observer: &mut dyn Observer,
    ) -> Result<Outcome> {
        let task = Task {
            id: case.id,
            key: key.clone(),
            params: case.params(),
            keyboard: self.keyboard.clone(),
            input_bytes: case.text.len(),
        };
        self.send(&Request::Solve(task), &case.text)?;
        match self.wait(limit, observer)? {
            Message::Solved(outcome) => Ok(Outcome { params_read: self.params_read, ..outcome }),
            _ => bail!("the program of {} gave no result", case.id),
        }
    }

    fn send(&mut self, request: &Request, input: &str) -> Result<()> {
        let line = serde_json::to_string(request)? + "\n";
        // A child that dies while it reads is reported by `wait`.
        let _ = self.requests.write_all(line.as_bytes());
        let _ = self.requests.write_all(input.as_bytes());
        Ok(())
    }

    /// Waits for the reply, and for all that the child printed before it.
    fn wait(
        &mut self,
        mut limit: Option<Duration>,
        observer: &mut dyn Observer,
    ) -> Result<Message> {
        let start = Instant::now();
        let mut reply = None;
        let mut last_seen_working = start;
        loop {
            let event = self.events.recv_timeout(TICK);
            let is_closed = matches!(event, Err(RecvTimeoutError::Disconnected));
            match event {
                Ok(Event::Printed(bytes)) => self.pass_on(&bytes, observer),
                Ok(Event::Message(Message::ParamRead(name))) => self.params_read.extend([name]),
                Ok(Event::Message(Message::AtKeyboard)) => limit = None,
                Ok(Event::Message(message)) => reply = Some(message),
                Err(_) => {}
            }
            let death = self.process.poll()?;
            if reply.is_none() && death.is_none() {
                last_seen_working = Instant::now();
            } else if is_closed || last_seen_working.elapsed() > GRACE {
                return Ok(reply.unwrap_or_else(|| self.obituary(death)));
            }
            if is_closed {
                // Its pipes close a moment before it is dead.
                thread::sleep(Duration::from_millis(1));
            }
            if self.process.has_terminal() || reply.is_some() || death.is_some() {
                limit = None;
            }
            if let Some(limit) = limit.filter(|&limit| start.elapsed() > limit) {
                return Ok(Message::Solved(Ending::after(limit).into()));
            }
            observer.tick(start.elapsed())?;
        }
    }

    fn pass_on(&mut self, printed: &[u8], observer: &mut dyn Observer) {
        observer.printed(printed);
        self.last_words.extend(printed);
        self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS_BYTES));
    }

    /// What stands for the reply of a child that died without one.
    fn obituary(&self, status: Option<ExitStatus>) -> Message {
        let status = status.unwrap_or_default();
        let last_words = String::from_utf8_lossy(&self.last_words);
        let cause = if last_words.contains("has overflowed its stack") {
            "stack overflow; look for a recursion that never ends".to_owned()
        } else if last_words.contains("memory allocation of") {
            "the solver ran out of memory".to_owned()
        } else if status.code().is_some_and(|code| code >= 0) {
            // A crash has no code, or on Windows a negative one.
            format!("the solver exited without an answer ({status}); return the answer instead")
        } else {
            format!("the solver aborted or was killed ({status})")
        };
        Message::Solved(Ending::Panic(cause).into())
    }
}

fn forward_prints(mut pipe: PipeReader, events: &SyncSender<Event>) {
    let mut buffer = [0; 1 << 14];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        if events.send(Event::Printed(buffer[..length].to_vec())).is_err() {
            return;
        }
    }
}

/// Any line that is no message comes from before the child took the pipe, as a test harness's does.
fn forward_messages(pipe: PipeReader, events: &SyncSender<Event>) {
    for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
        if let Ok(message) = serde_json::from_slice(&line)
            && events.send(Event::Message(message)).is_err()
        {
            return;
        }
    }
}

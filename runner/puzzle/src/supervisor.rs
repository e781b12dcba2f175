//! Runs one solution in a child process, so that no solver can take the runner down, and none sees
//! what another left in a `static`. This is the parent's side; `child` is the child's.

use crate::child::{FLAG, Listing, Message, Request, Task, in_background};
use crate::day::Key;
use crate::solve::THREAD_STACK_BYTES;
use anyhow::{Context, Result, bail, ensure};
use cases::{Case, Ending, Limit, Outcome, TimeLimit};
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
/// A wait for one tick that takes longer than this was a suspension, as by Ctrl-Z.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// Passing on a print takes longer than this only if its reader, such as a pager, isn't reading.
const LONGEST_PRINT: Duration = Duration::from_millis(2);
/// How long a finished child's last prints are waited for, if something holds its pipes open.
const LAST_PRINTS_WAIT: Duration = Duration::from_millis(500);
/// How much of what a child printed last is kept, to tell why it crashed.
const LAST_PRINTS_BYTES: usize = 4096;
const NO_TERMINAL: &str =
    "the solver asked for the terminal; run its day alone, and without --jobs";

/// An executable that calls `child::serve_if_asked`.
#[derive(Clone)]
pub struct Program {
    /// Its file.
    pub path: PathBuf,
    /// What it needs on its command line to come to that call.
    pub arguments: Vec<String>,
}

/// Follows a child while it runs.
pub trait Observer {
    /// The solver printed this.
    fn printed(&mut self, bytes: &[u8]);

    /// It has been running for `elapsed`. An error stops it, and is passed on.
    fn tick(&mut self, _elapsed: Duration) -> Result<()> {
        Ok(())
    }
}

/// Keeps what is printed, up to a limit.
impl Observer for Vec<u8> {
    fn printed(&mut self, bytes: &[u8]) {
        const MOST: Limit = Limit::FILE;
        if self.len() <= MOST.bytes {
            self.extend(bytes);
            if self.len() > MOST.bytes {
                let _ = writeln!(
                    self,
                    "\n(the rest is over the limit of {MOST}; `cargo day` shows it all)"
                );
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
    last_prints: Vec<u8>,
    params_read: BTreeSet<String>,
}

enum Event {
    Printed(Vec<u8>),
    Message(Message),
}

impl Program {
    /// One that needs no arguments.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), arguments: Vec::new() }
    }

    /// Asks the program which solutions it has.
    pub fn list(&self) -> Result<Listing> {
        let mut child = self.start(false)?;
        child.send(&Request::List, "")?;
        let limit = TimeLimit { time: Duration::from_secs(30), is_default: true };
        if let Message::Listed(listing) = child.wait(Some(limit), &mut Vec::new())? {
            return Ok(listing);
        }
        let printed = String::from_utf8_lossy(&child.last_prints);
        ensure!(!printed.starts_with("this runner is version"), "{}", printed.trim());
        bail!("its binary lists no solutions; its src/main.rs must be `puzzle::main!();`")
    }

    /// Starts a child, which can get ready while others work. If it `shares_terminal`, the solver
    /// reads from and prints to this process's terminal, as far as there is one.
    pub fn start(&self, shares_terminal: bool) -> Result<Child> {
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
        if !(shares_terminal && io::stderr().is_terminal()) {
            let (prints, child_errors) = io::pipe()?;
            command.stderr(child_errors);
            let sender = sender.clone();
            in_background(move || forward_prints(prints, &sender))?;
        }
        in_background(move || forward_messages(messages, &sender))?;
        let process = Process::spawn(&mut command, shares_terminal);
        let process = process.with_context(|| format!("can't start {}", self.path.display()))?;
        let keyboard = platform::stdin_terminal().filter(|_| shares_terminal);
        let (last_prints, params_read) = Default::default();
        Ok(Child { process, requests, events, keyboard, last_prints, params_read })
    }
}

impl Child {
    /// Runs one solution on one case. Whatever the solver does, that is an outcome and no error.
    pub fn solve(
        mut self,
        case: &Case,
        key: &Key,
        limit: Option<TimeLimit>,
        is_steady: bool,
        observer: &mut dyn Observer,
    ) -> Result<Outcome> {
        let (key, params, keyboard) = (key.clone(), case.params.clone(), self.keyboard.clone());
        let task =
            Task { id: case.id, key, params, keyboard, input_bytes: case.text.len(), is_steady };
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
    ///
    /// The time is added up step by step, to leave out whatever isn't the solver's doing: a
    /// suspension of this process, or a wait for whoever reads its prints.
    fn wait(&mut self, limit: Option<TimeLimit>, observer: &mut dyn Observer) -> Result<Message> {
        let (mut limit, mut elapsed, mut ended_at, mut reply) = (limit, Duration::ZERO, None, None);
        loop {
            let start = Instant::now();
            let event = self.events.recv_timeout(TICK);
            let is_closed = matches!(event, Err(RecvTimeoutError::Disconnected));
            let exit = self.process.poll()?;
            if is_closed && exit.is_none() && reply.is_none() {
                // Its pipes close a moment before it is dead.
                thread::sleep(Duration::from_millis(1));
            }
            elapsed += start.elapsed().min(LONGEST_TICK);

            let (start, mut is_at_keyboard) = (Instant::now(), self.process.has_terminal());
            match event {
                Ok(Event::Printed(bytes)) => self.pass_on(&bytes, observer),
                Ok(Event::Message(Message::ParamRead(name))) => self.params_read.extend([name]),
                Ok(Event::Message(Message::AtKeyboard)) => is_at_keyboard = true,
                Ok(Event::Message(Message::Repeating)) => limit = None,
                Ok(Event::Message(message)) => reply = Some(message),
                Err(_) => {}
            }
            observer.tick(elapsed)?;
            elapsed +=
                Some(start.elapsed()).filter(|&time| time < LONGEST_PRINT).unwrap_or_default();

            limit = limit.filter(|limit| !(limit.is_default && is_at_keyboard));
            let ending = if reply.is_some() || exit.is_some() {
                if !is_closed && elapsed < *ended_at.get_or_insert(elapsed) + LAST_PRINTS_WAIT {
                    continue;
                }
                Ending::Panic(self.crash_message(exit.unwrap_or_default()))
            } else if self.process.is_stuck() {
                Ending::Error(NO_TERMINAL.into())
            } else if let Some(limit) = limit.filter(|limit| elapsed > limit.time) {
                Ending::after(limit.time)
            } else {
                continue;
            };
            return Ok(reply.unwrap_or(Message::Solved(ending.into())));
        }
    }

    fn pass_on(&mut self, printed: &[u8], observer: &mut dyn Observer) {
        observer.printed(printed);
        self.last_prints.extend(printed);
        self.last_prints.drain(..self.last_prints.len().saturating_sub(LAST_PRINTS_BYTES));
    }

    /// Why a child ended without a reply.
    fn crash_message(&self, status: ExitStatus) -> String {
        let last_prints = String::from_utf8_lossy(&self.last_prints);
        if last_prints.contains("has overflowed its stack") {
            "stack overflow; look for a recursion that never ends".to_owned()
        } else if last_prints.contains("memory allocation of") {
            "the solver ran out of memory".to_owned()
        } else if status.code().is_some_and(|code| code >= 0) {
            // A crash has no code, or on Windows a negative one.
            format!("the solver exited without an answer ({status}); return the answer instead")
        } else {
            format!("the solver aborted or was killed ({status})")
        }
    }
}

fn forward_prints(mut pipe: PipeReader, events: &SyncSender<Event>) {
    let mut buffer = [0; 1 << 14];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        let Ok(()) = events.send(Event::Printed(buffer[..length].to_vec())) else { return };
    }
}

/// Any line that is no message comes from before the child took the pipe, as a test harness's does.
fn forward_messages(pipe: PipeReader, events: &SyncSender<Event>) {
    let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
    for message in lines.filter_map(|line| serde_json::from_slice(&line).ok()) {
        let Ok(()) = events.send(Event::Message(message)) else { return };
    }
}

//! Runs one part in a child process, so that no solver can take the runner down.
//!
//! This is the parent's side; [`puzzle::child`] is the child's. It is no stable interface.

use anyhow::{Context, Result, bail};
use cases::id::Id;
use cases::manifest::Params;
use cases::outcome::{Ending, Outcome};
use cases::show;
use puzzle::child::{FLAG, MARK, Message, Request};
use puzzle::day::Key;
use puzzle::solve::THREAD_STACK_BYTES;
use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::PathBuf;
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

/// The longest that an [`Observer`] goes without a tick.
const TICK: Duration = Duration::from_millis(10);
/// How long a dead child's pipe is read, when a process that escaped it holds the pipe open.
const GRACE: Duration = Duration::from_secs(2);

/// An executable that calls [`serve_if_asked`](puzzle::child::serve_if_asked).
pub struct Program {
    /// Its file.
    pub path: PathBuf,
}

/// One solution on one input.
pub struct Task<'a> {
    /// The day.
    pub id: Id,
    /// Its solution.
    pub key: &'a Key,
    /// The normalised text.
    pub input: &'a str,
    /// An example's parameters.
    pub params: &'a Params,
    /// `None` for no limit.
    pub timeout: Option<Duration>,
    /// Whether the solver gets this process's standard input, and not an empty one.
    pub has_keyboard: bool,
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

impl Observer for Vec<u8> {
    fn printed(&mut self, bytes: &[u8]) {
        self.extend(bytes);
    }
}

enum Event {
    Printed(Vec<u8>),
    Message(Message),
}

/// A child that is ended and reaped when dropped.
struct Running {
    child: Child,
    events: Receiver<Event>,
    ends_itself: bool,
}

impl Program {
    /// A program that is started anew for each task.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// The solutions of one of its days, ordered as by `Day::keys`.
    pub fn keys(&self, id: Id) -> Result<Vec<Key>> {
        let (timeout, mut printed) = (Some(Duration::from_secs(10)), Vec::new());
        match self.start(&Request::List(id), "", false)?.wait(timeout, &mut printed)? {
            Message::Keys(keys) => Ok(keys),
            _ if printed.starts_with(b"this runner is version") => {
                bail!("{}", String::from_utf8_lossy(&printed).trim())
            }
            _ => bail!("its binary lists no solutions; its src/main.rs must be `puzzle::main!();`"),
        }
    }

    /// Runs one task. Whatever the solver does, that is an outcome and no error.
    pub fn solve(&self, task: &Task, observer: &mut dyn Observer) -> Result<Outcome> {
        let request = Request::Solve {
            id: task.id,
            key: task.key.clone(),
            params: task.params.clone(),
            input_bytes: task.input.len(),
        };
        match self.start(&request, task.input, task.has_keyboard)?.wait(task.timeout, observer)? {
            Message::Solved(outcome) => Ok(outcome),
            _ => bail!("{} gave no result", self.path.display()),
        }
    }

    fn start(&self, request: &Request, input: &str, has_keyboard: bool) -> Result<Running> {
        let line = serde_json::to_string(request)? + "\n";
        let send = |to: &mut dyn Write| {
            to.write_all(line.as_bytes()).and_then(|()| to.write_all(input.as_bytes()))
        };
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new(&self.path);
        command.args([FLAG, cases::version()]).stdout(writer.try_clone()?).stderr(writer);
        if env::var_os("RUST_MIN_STACK").is_none() {
            command.env("RUST_MIN_STACK", THREAD_STACK_BYTES.to_string());
        }
        if has_keyboard {
            // It stays in this process's group, since no other may read from the terminal.
            let file = env::temp_dir().join(format!("aoc-request-{}", process::id()));
            send(
                &mut platform::owner_only(File::options().write(true).create_new(true))
                    .open(&file)?,
            )?;
            command.arg(file);
        } else {
            platform::start_tree(command.stdin(Stdio::piped()));
        }
        let child = command.spawn();
        let child = child.with_context(|| format!("can't start {}", self.path.display()))?;

        // A short queue holds back a solver that prints faster than its output can be shown.
        let (sender, events) = mpsc::sync_channel(16);
        let mut running = Running { child, events, ends_itself: false };
        thread::Builder::new().spawn(move || listen(reader, &sender))?;
        if let Some(mut stdin) = running.child.stdin.take() {
            // A child that dies while reading is reported by `wait`.
            let _ = send(&mut stdin);
        }
        Ok(running)
    }
}

impl Running {
    fn wait(mut self, timeout: Option<Duration>, observer: &mut dyn Observer) -> Result<Message> {
        let start = Instant::now();
        let mut died = None;
        let mut last_words = Vec::new();
        loop {
            match self.events.recv_timeout(TICK) {
                Ok(Event::Message(Message::Heartbeat)) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Event::Message(reply)) => {
                    self.ends_itself = true;
                    return Ok(reply);
                }
                Ok(Event::Printed(bytes)) => {
                    observer.printed(&bytes);
                    last_words.extend(bytes);
                    last_words.drain(..last_words.len().saturating_sub(4096));
                }
                Err(RecvTimeoutError::Disconnected) if died.is_some() => break,
                Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_millis(1)),
            }
            if died.is_none() && self.child.try_wait()?.is_some() {
                died = Some(Instant::now());
                platform::kill_tree(self.child.id());
            }
            match (died, timeout) {
                (Some(died), _) if died.elapsed() > GRACE => break,
                (None, Some(limit)) if start.elapsed() > limit => {
                    let message = format!("no answer within {}", show::duration(limit));
                    return Ok(Message::Solved(Ending::Timeout(message).into()));
                }
                _ => observer.tick(start.elapsed())?,
            }
        }
        let cause = cause_of_death(self.child.wait()?, &String::from_utf8_lossy(&last_words));
        Ok(Message::Solved(Ending::Panic(cause).into()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if !self.ends_itself && matches!(self.child.try_wait(), Ok(None)) {
            platform::kill_tree(self.child.id());
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}

fn cause_of_death(status: ExitStatus, last_words: &str) -> String {
    if last_words.contains("has overflowed its stack") {
        "stack overflow; look for a recursion that never ends".to_owned()
    } else if last_words.contains("memory allocation of") {
        "the solver ran out of memory".to_owned()
    } else if status.code().is_some_and(|code| code >= 0) {
        // A crash has no code, or on Windows a negative one.
        format!("the solver exited without an answer ({status}); return the answer instead")
    } else {
        format!("the solver aborted or was killed ({status})")
    }
}

/// Sorts what comes through the pipe into prints and messages, until either end goes away.
fn listen(pipe: PipeReader, events: &SyncSender<Event>) -> Option<()> {
    let mut pipe = BufReader::with_capacity(1 << 16, pipe);
    loop {
        let available = pipe.fill_buf().ok().filter(|bytes| !bytes.is_empty())?;
        let plain = available.iter().position(|&byte| byte == MARK[0]).unwrap_or(available.len());
        let mut bytes = available[..plain.max(1)].to_vec();
        pipe.consume(bytes.len());
        if plain == 0 {
            // Only a whole mark starts a message: a solver may print a NUL of its own.
            while let Some(&next) = MARK.get(bytes.len())
                && pipe.fill_buf().ok()?.first() == Some(&next)
            {
                pipe.by_ref().take(1).read_to_end(&mut bytes).ok()?;
            }
            if bytes == MARK {
                pipe.read_until(b'\n', &mut bytes).ok()?;
            }
        }
        let message = bytes.strip_prefix(MARK).and_then(|json| serde_json::from_slice(json).ok());
        events.send(message.map_or(Event::Printed(bytes), Event::Message)).ok()?;
    }
}

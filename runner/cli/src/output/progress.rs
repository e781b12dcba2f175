//! Shows that something slow is under way, and for how long.

use super::terminal;
use console::Term;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

/// A status line on standard error. It is rewritten in place on a terminal, and erased when
/// dropped; anywhere else it is repeated, ever more rarely.
pub struct Progress {
    what: String,
    term: Term,
    due: Duration,
    is_drawn: bool,
    /// Whether a solver's last print left its line unfinished.
    is_mid_line: bool,
}

impl Progress {
    pub fn new(what: String) -> Self {
        let term = Term::stderr();
        let due = Duration::from_millis(if term.is_term() { 500 } else { 2000 });
        Self { what, term, due, is_drawn: false, is_mid_line: false }
    }

    /// Shows the time that has passed, if the line is due.
    pub fn tick(&mut self, elapsed: Duration) {
        self.show(elapsed, || format!("{:.1} s", elapsed.as_secs_f64()));
    }

    /// Shows `state`, if the line is due.
    pub fn show(&mut self, elapsed: Duration, state: impl FnOnce() -> String) {
        if elapsed < self.due || self.is_mid_line {
            return;
        }
        let line = format!("{}: {}", self.what, state());
        if self.term.is_term() {
            self.erase();
            // A line that wrapped couldn't be erased. Its end matters most.
            let room = usize::from(self.term.size().1).saturating_sub(1);
            let line: String =
                line.chars().skip(line.chars().count().saturating_sub(room)).collect();
            terminal::raw(cases::show::printable(&line).as_bytes());
            self.is_drawn = true;
            self.due = elapsed + Duration::from_millis(100);
        } else {
            terminal::note(line);
            self.due = elapsed * 2;
        }
    }

    /// Passes on what a solver printed, clear of the status line.
    pub fn print(&mut self, bytes: &[u8]) {
        self.erase();
        terminal::raw(bytes);
        self.is_mid_line = !bytes.ends_with(b"\n");
    }

    /// Ticks until `work` is done.
    pub fn during<T: Send>(self, work: impl FnOnce() -> T + Send) -> T {
        self.during_with_remarks(|_| work())
    }

    /// Like [`during`](Self::during). Each remark that `work` sends stands after the time, until
    /// the next one.
    pub fn during_with_remarks<T: Send>(
        mut self,
        work: impl FnOnce(Sender<String>) -> T + Send,
    ) -> T {
        let start = Instant::now();
        let (sender, remarks) = mpsc::channel();
        let mut remark = String::new();
        thread::scope(|scope| {
            let worker = scope.spawn(|| {
                // The channel stays open until the work is done, which ends the loop below.
                let _open = sender.clone();
                work(sender)
            });
            loop {
                match remarks.recv_timeout(Duration::from_millis(100)) {
                    Ok(next) => remark = next,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                let elapsed = start.elapsed();
                self.show(elapsed, || format!("{:.1} s{remark}", elapsed.as_secs_f64()));
            }
            worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    fn erase(&mut self) {
        if self.is_drawn {
            self.is_drawn = false;
            let _ = self.term.clear_line();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
        if self.is_mid_line {
            terminal::raw(b"\n");
        }
    }
}

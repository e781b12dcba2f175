//! Linux and macOS.

use nix::sys::signal::{SigSet, SigmaskHow, Signal, killpg};
use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{self, Pid, getpgrp, tcsetpgrp};
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus};

/// The file that is always empty.
pub const NULL_DEVICE: &str = "/dev/null";

/// Becomes `command`, so that a debugger stays attached.
pub fn hand_over(command: &mut Command) -> io::Result<ExitStatus> {
    Err(command.exec())
}

/// The path of the terminal that standard input comes from, if it comes from one.
pub fn stdin_terminal() -> Option<PathBuf> {
    unistd::ttyname(io::stdin()).ok()
}

/// Takes standard input and output for private use. What is printed from now on goes to standard
/// error.
pub fn take_streams() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    unistd::dup2_stdout(io::stderr())?;
    Ok((input.into(), output.into()))
}

/// Discards all that this process prints from now on.
pub fn silence() -> io::Result<()> {
    let null = File::create(NULL_DEVICE)?;
    unistd::dup2_stdout(&null)?;
    Ok(unistd::dup2_stderr(&null)?)
}

/// Makes `file` the standard input.
#[expect(clippy::needless_pass_by_value, reason = "on Windows the file must stay open")]
pub fn set_stdin(file: File) -> io::Result<()> {
    Ok(unistd::dup2_stdin(&file)?)
}

/// Makes the descendants of this process end when it does. Unix needs nothing here, since
/// [`Process`] and [`exit_with_descendants`] kill the whole process group.
pub fn hold_descendants() {}

/// Kills the process group that this process leads, itself included. If it leads none, it exits.
pub fn exit_with_descendants() -> ! {
    let _ = killpg(Pid::this(), Signal::SIGKILL);
    process::exit(0)
}

/// A child in a process group of its own. Dropping it kills the whole group. If we are killed
/// first, as by Ctrl-C, the child must notice that and call [`exit_with_descendants`].
///
/// Only one group at a time may use the terminal. The system stops any other that tries, and
/// [`poll`](Self::poll) then lends it the terminal, as a shell's `fg` would.
pub struct Process {
    group: Pid,
    status: Option<ExitStatus>,
    may_use_terminal: bool,
    is_stuck: bool,
    /// The terminal and the settings that it had, while the child has it.
    lent: Option<(File, Termios)>,
}

impl Process {
    /// Starts `command`.
    pub fn spawn(command: &mut Command, may_use_terminal: bool) -> io::Result<Self> {
        let group = Pid::from_raw(command.process_group(0).spawn()?.id().cast_signed());
        Ok(Self { group, status: None, may_use_terminal, is_stuck: false, lent: None })
    }

    /// Whether the terminal is lent to it now.
    pub fn has_terminal(&self) -> bool {
        self.lent.is_some()
    }

    /// Whether it is stopped for good, because it wants a terminal that it may not use.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// How it ended, if it has. Call this regularly: a child that wants the terminal stays stopped
    /// until the next call.
    pub fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_some() {
            return Ok(self.status);
        }
        match waitpid(self.group, Some(WaitPidFlag::WNOHANG | WaitPidFlag::WUNTRACED))? {
            // In a raw status, the exit code is the second byte.
            WaitStatus::Exited(_, code) => self.record_exit(code << 8),
            WaitStatus::Signaled(_, signal, _) => {
                self.record_exit(signal as i32);
                if matches!(signal, Signal::SIGINT | Signal::SIGQUIT) {
                    self.pass_on(signal)?;
                }
            }
            WaitStatus::Stopped(_, Signal::SIGTSTP) => {
                // This stops us too, so the next line runs only after `fg`.
                self.pass_on(Signal::SIGTSTP)?;
                killpg(self.group, Signal::SIGCONT)?;
            }
            WaitStatus::Stopped(_, Signal::SIGTTIN | Signal::SIGTTOU) if self.may_use_terminal => {
                self.lend_terminal()?;
            }
            WaitStatus::Stopped(_, Signal::SIGTTIN | Signal::SIGTTOU) => self.is_stuck = true,
            _ => {}
        }
        Ok(self.status)
    }

    /// Keeps the status, and kills whatever the child has left running.
    fn record_exit(&mut self, raw_status: i32) {
        self.status = Some(ExitStatus::from_raw(raw_status));
        let _ = killpg(self.group, Signal::SIGKILL);
    }

    /// Ctrl-C and Ctrl-Z reach only the group that has the terminal, but are meant for ours too.
    fn pass_on(&mut self, signal: Signal) -> io::Result<()> {
        if self.has_terminal() {
            self.take_terminal_back()?;
            killpg(getpgrp(), signal)?;
        }
        Ok(())
    }

    fn lend_terminal(&mut self) -> io::Result<()> {
        let terminal = File::open("/dev/tty")?;
        let settings = tcgetattr(&terminal)?;
        tcsetpgrp(&terminal, self.group)?;
        self.lent = Some((terminal, settings));
        Ok(killpg(self.group, Signal::SIGCONT)?)
    }

    fn take_terminal_back(&mut self) -> io::Result<()> {
        let Some((terminal, settings)) = self.lent.take() else { return Ok(()) };
        // Unless this signal is blocked, the system stops us for touching the terminal.
        let usual = SigSet::from(Signal::SIGTTOU).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
        let taken = tcsetpgrp(&terminal, getpgrp());
        usual.thread_set_mask()?;
        taken?;
        Ok(tcsetattr(&terminal, SetArg::TCSANOW, &settings)?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = killpg(self.group, Signal::SIGKILL);
            let _ = waitpid(self.group, None);
        }
        let _ = self.take_terminal_back();
    }
}

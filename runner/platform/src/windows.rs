//! Windows.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::windows::io::{AsHandle, IntoRawHandle};
use std::path::PathBuf;
use std::process::{self, Child, Command, ExitStatus};
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Console::{
    STD_ERROR_HANDLE, STD_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// The file that is always empty.
pub const NULL_DEVICE: &str = "NUL";

/// Runs `command` to its end. Windows can't replace a process.
pub fn hand_over(command: &mut Command) -> io::Result<ExitStatus> {
    command.status()
}

/// The terminal that is this process's standard input, if one is.
pub fn stdin_terminal() -> Option<PathBuf> {
    io::stdin().is_terminal().then(|| "CONIN$".into())
}

/// Takes standard input and output for private use. What is printed from now on goes to standard
/// error.
pub fn take_streams() -> io::Result<(File, File)> {
    let input = io::stdin().as_handle().try_clone_to_owned()?;
    let output = io::stdout().as_handle().try_clone_to_owned()?;
    set_stream(STD_OUTPUT_HANDLE, io::stderr().as_handle().try_clone_to_owned()?.into())?;
    Ok((input.into(), output.into()))
}

/// Discards all that this process prints from now on.
pub fn silence() -> io::Result<()> {
    set_stream(STD_OUTPUT_HANDLE, File::create(NULL_DEVICE)?)?;
    set_stream(STD_ERROR_HANDLE, File::create(NULL_DEVICE)?)
}

/// Makes `file` the standard input.
pub fn set_stdin(file: File) -> io::Result<()> {
    set_stream(STD_INPUT_HANDLE, file)
}

#[expect(unsafe_code, reason = "the standard library can't redirect its own streams")]
fn set_stream(stream: STD_HANDLE, file: File) -> io::Result<()> {
    // SAFETY: the handle is valid, and is never closed.
    match unsafe { SetStdHandle(stream, file.into_raw_handle()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Has all that this process starts end with it, however it ends.
pub fn hold_descendants() {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
    if let Ok(job) = job
        && job.assign_current_process().is_ok()
    {
        // The system closes this one handle when the process ends, and that ends the job.
        std::mem::forget(job);
    }
}

/// Ends this process, and any that it started.
pub fn exit_with_descendants() -> ! {
    process::exit(0)
}

/// A child that calls [`hold_descendants`]. Dropping it ends it, and so those too.
pub struct Process(Child);

impl Process {
    /// Starts `command`. Here any process may use the console.
    pub fn spawn(command: &mut Command, _may_use_terminal: bool) -> io::Result<Self> {
        command.spawn().map(Self)
    }

    /// Whether it is known to use the console, which Windows doesn't tell.
    pub fn has_terminal(&self) -> bool {
        false
    }

    /// Whether it is stopped for want of a terminal, which never happens here.
    pub fn is_stuck(&self) -> bool {
        false
    }

    /// How it ended, if it has.
    pub fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

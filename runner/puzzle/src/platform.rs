//! All that differs between operating systems.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::Pid;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    /// Makes the process the root of a tree that [`kill_tree`] can end.
    pub fn start_tree(command: &mut Command) {
        command.process_group(0);
    }

    /// Ends the process `root` and those that it started.
    pub fn kill_tree(root: u32) {
        let _ = killpg(Pid::from_raw(root.cast_signed()), Signal::SIGKILL);
    }

    /// Ends this process, and any that it started, now that its work is done.
    pub fn finish_tree() -> ! {
        kill_tree(std::process::id());
        std::process::exit(0)
    }
}

#[cfg(not(unix))]
mod imp {
    use std::process::Command;

    /// Makes the process the root of a tree that [`kill_tree`] can end. Windows needs no help.
    pub fn start_tree(_: &mut Command) {}

    /// Ends the process `root` and those that it started.
    pub fn kill_tree(root: u32) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &root.to_string()]).output();
    }

    /// Ends this process. Starting `taskkill` after every part would cost more than most parts.
    pub fn finish_tree() -> ! {
        std::process::exit(0)
    }
}

//! All that differs between operating systems. `unix.rs` and `windows.rs` offer the same names.
//!
//! This crate is no stable interface.

#[cfg(feature = "processes")]
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

#[cfg(feature = "processes")]
pub use system::*;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, fs, io, thread};

/// The folder in which programs keep a user's settings.
pub fn config_dir() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    match env::consts::OS {
        "windows" => variable("APPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Application Support")),
        _ => variable("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config"))),
    }
}

/// The processor's name, if the system tells it.
pub fn cpu_name() -> Option<String> {
    let name = match env::consts::OS {
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok()?,
        "macos" => {
            let sysctl = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
            String::from_utf8(sysctl.ok()?.stdout).ok()?
        }
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            let line = info.lines().find(|line| line.starts_with("model name"))?;
            line.split_once(':')?.1.to_owned()
        }
    };
    Some(name.trim().to_owned())
}

/// Options that make a new file readable by its owner alone. On Windows a user's profile folder
/// already does that.
pub fn owner_only(options: &mut fs::OpenOptions) -> &mut fs::OpenOptions {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    options
}

/// When a file was last written, moved or copied. Unlike the time of writing, no program can set
/// this back. Windows tells only when it was created.
pub fn changed_at(file: &fs::Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let time = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
        Some(SystemTime::UNIX_EPOCH + time)
    }
    #[cfg(not(unix))]
    file.created().ok()
}

/// Like [`fs::rename`]. Windows refuses that while another program has either side open, as a
/// second runner or a virus scanner does for a moment, so there it tries for a few seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    /// "Access denied" and "sharing violation".
    const IN_USE: [Option<i32>; 2] = [Some(5), Some(32)];
    for _ in 0..150 {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && IN_USE.contains(&error.raw_os_error()) => {
                thread::sleep(Duration::from_millis(20));
            }
            renamed => return renamed,
        }
    }
    fs::rename(from, to)
}

/// Lets cargo build this program anew while it runs. Windows can't replace a running program, but
/// it can rename one.
pub fn allow_rebuild() {
    if cfg!(windows)
        && let Ok(program) = env::current_exe()
        && program.with_file_name("deps").is_dir()
    {
        let _ = fs::rename(&program, program.with_extension("old"));
    }
}

/// Gives each thread that starts from now on a stack of `bytes`, unless the user has chosen a size.
///
/// It must be the first thing that `main` does.
#[expect(unsafe_code, reason = "only this variable sets the default, and a debugger won't set it")]
pub fn reserve_thread_stacks(bytes: usize) {
    if env::var_os("RUST_MIN_STACK").is_none() {
        // SAFETY: there is no other thread yet.
        unsafe { env::set_var("RUST_MIN_STACK", bytes.to_string()) };
    }
}

//! Starts cargo.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

/// Cargo, to be run in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    // `cargo run` sets these for this program. Build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo
}

/// Brings `Cargo.lock` in line with the days, so that a commit made now is whole. Where that takes
/// the network, the next build does it.
pub fn update_lock(root: &Path) {
    let _ = command(root).args(["update", "--workspace", "--offline"]).output();
}

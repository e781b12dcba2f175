//! Starts cargo.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

/// Cargo, to be run in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    // `cargo run` has set these to describe the runner. If they were passed on, cargo would see
    // them as changed, and build some libraries again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo
}

/// Makes `Cargo.lock` list the present days, so that it can be committed with them. This fails if
/// it needs the network, which does no harm: the next build updates the file.
pub fn update_lock(root: &Path) {
    let _ = command(root).args(["update", "--workspace", "--offline"]).output();
}

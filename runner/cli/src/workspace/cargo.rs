//! Starts cargo.

use crate::output::progress::Progress;
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

/// The context of a failure to start cargo.
pub const NOT_FOUND: &str = "can't start cargo; is it on the PATH?";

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

/// Runs cargo in `folder`, and meanwhile shows `what` it is doing. The error is cargo's own.
pub fn run(folder: &Path, arguments: &[&str], what: &str) -> Result<String> {
    let mut cargo = command(folder);
    cargo.args(arguments).args(["--quiet", "--color=never"]);
    let output = Progress::new(what.into()).during(|| cargo.output()).context(NOT_FOUND)?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Has cargo fetch what the manifests name, and bring `Cargo.lock` in line with them.
pub fn resolve(folder: &Path) -> Result<()> {
    run(folder, &["update", "--workspace"], "looking up dependencies").map(drop)
}

/// Makes `Cargo.lock` list the present days, so that it can be committed with them. This fails if
/// it needs the network, which does no harm: the next build updates the file.
pub fn update_lock(root: &Path) {
    let _ = run(root, &["update", "--workspace", "--offline"], "updating Cargo.lock");
}

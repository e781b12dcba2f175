//! Tells the benchmarks which compiler and settings they were built with.

use std::env;
use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let version = Command::new(env::var("RUSTC")?).arg("--version").output()?.stdout;
    let version = String::from_utf8(version)?;
    let level = match env::var("OPT_LEVEL")?.as_str() {
        "3" => String::new(),
        level => format!("opt-level={level}"),
    };
    let flags = format!("{level} {}", env::var("CARGO_ENCODED_RUSTFLAGS")?.replace('\x1f', " "));
    println!("cargo::rustc-env=COMPILER={}", version.split(" (").next().unwrap_or_default());
    println!("cargo::rustc-env=FLAGS={flags}");
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

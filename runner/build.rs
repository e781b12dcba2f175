//! Links the runner at a fixed address on Linux.
//!
//! It starts itself once for each part of each case. The loader would otherwise spend a quarter of
//! a run of small days on adjusting the addresses in it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux = env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if is_linux && !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

//! Every day that is registered in this crate's `Cargo.toml`, for the runner and the benchmarks.

/// The days, oldest first.
pub static LINKED: puzzle::day::Linked = macros::linked!();

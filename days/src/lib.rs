//! Every day that this crate's `Cargo.toml` lists, for the runner and the benchmarks.

/// The days, oldest first.
pub static LINKED: puzzle::Linked = puzzle::linked!();

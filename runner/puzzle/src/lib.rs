//! What a day needs from the runner: [`main!`] for its binary, and [`param`] for its solvers.
//!
//! Those two are stable. The hidden modules serve the macros and the runner, and may change:
//! `day` is the table of solutions, and `solve` runs one in this process. `supervisor` runs one in
//! a child process, whose side is `child`. `standalone` and `testing` are a day's binary and tests.

pub use macros::main;
pub use params::param;

#[doc(hidden)]
pub use macros::{linked, tests};

#[doc(hidden)]
pub mod child;
#[doc(hidden)]
pub mod day;
#[doc(hidden)]
pub mod params;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod standalone;
#[doc(hidden)]
pub mod supervisor;
#[doc(hidden)]
pub mod testing;

//! What a day needs from the runner: [`main!`] for its binary, and [`param`] for its solvers.
//!
//! The crates `days` and `benches` use the rest: [`linked!`], [`serve`] and [`heap_counting_main!`].
//! All of these are stable. The hidden modules serve the macros and the runner, and may change:
//!
//! - `day` is the table of a day's solutions, and `solve` runs one of them in this process.
//! - `supervisor` starts a child process to run one, and `child` is what that process does.
//! - `standalone` is a day's own binary, and `testing` is its tests.

pub use child::serve;
pub use day::Linked;
pub use macros::{linked, main};
pub use params::param;

#[doc(hidden)]
pub use day::{ArcStr, Body, Day, Key, Solution};
#[doc(hidden)]
pub use macros::tests;
#[doc(hidden)]
pub use supervisor::{Child, Observer, Program};

#[doc(hidden)]
pub mod call;
#[doc(hidden)]
pub mod child;
#[doc(hidden)]
pub mod day;
#[doc(hidden)]
pub mod heap;
#[doc(hidden)]
pub mod params;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod standalone;
mod supervisor;
#[doc(hidden)]
pub mod testing;
#[doc(hidden)]
pub mod timer;

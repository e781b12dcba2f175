//! What a day needs from the runner: [`main!`] for its binary, and [`param`] for its solvers.
//!
//! Those two are stable. The hidden modules serve the runner and the benchmarks, and may change.

pub use macros::main;
pub use params::param;

mod params;

#[doc(hidden)]
pub mod calendar;
#[doc(hidden)]
pub mod child;
#[doc(hidden)]
pub mod day;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod id;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod manifest;
#[doc(hidden)]
pub mod outcome;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod show;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod standalone;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod timing;
#[doc(hidden)]
pub mod toml;
#[doc(hidden)]
pub mod workspace;

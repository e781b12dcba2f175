//! What a solver runs on, and what it should give.
//!
//! A [`Case`](case::Case) is one text with its expected answers: an example from a day's
//! `puzzle.toml`, or an input file with its record. The runner, a day's own binary, its tests and
//! the benchmarks all choose, load and judge cases through [`case`]. The other modules read and
//! write the files behind them.
//!
//! This crate is no stable interface.

pub mod answer;
pub mod case;
pub mod files;
pub mod id;
pub mod input;
mod letters;
pub mod manifest;
pub mod outcome;
pub mod record;
pub mod show;
pub mod sources;
pub mod text;
pub mod timing;
pub mod toml;
pub mod walk;
pub mod workspace;

/// The tool's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

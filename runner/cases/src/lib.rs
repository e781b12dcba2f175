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
pub mod text;
pub mod timing;
pub mod toml;
pub mod workspace;

/// The tool's version. It is written only in `runner/Cargo.toml`, where every upgrade looks.
pub fn version() -> &'static str {
    let mut lines = include_str!("../../Cargo.toml").lines();
    let version = lines.find_map(|line| line.strip_prefix("version = "));
    version.unwrap_or_default().trim_matches('"')
}

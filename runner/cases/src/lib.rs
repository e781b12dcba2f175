//! What a solver runs on, and what it should give.
//!
//! A [`Case`] is one text with its expected answers: an [`Example`] from a day's `puzzle.toml`, or
//! an input file with its [`Record`]. The runner, a day's own binary, its tests and the benchmarks
//! all load and judge cases in the same way. The modules read and write the files behind them.
//!
//! This crate is no stable interface.

pub mod answer;
mod case;
pub mod files;
mod id;
pub mod input;
mod letters;
mod manifest;
mod outcome;
mod record;
pub mod show;
pub mod sources;
pub mod text;
pub mod timing;
pub mod toml;
pub mod walk;
pub mod workspace;

pub use case::{Case, Judgement, Origin, Selection, TimeLimit, lost_solver};
pub use files::Lock;
pub use id::{Answers, FIRST_YEAR, Id, Part, Selector};
pub use manifest::{Example, Manifest, Params};
pub use outcome::{Ending, Outcome, Status};
pub use record::{Record, RecordFile, Submission, Verdict};
pub use sources::{BuildStep, Sources};
pub use text::Limit;
pub use workspace::InputDir;

/// The tool's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

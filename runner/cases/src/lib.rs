//! What a part runs on and what it should give: inputs, examples and records, and the judging of an
//! answer by them. It only reads, and is no stable interface.

pub mod answer;
pub mod id;
pub mod input;
mod letters;
pub mod manifest;
pub mod outcome;
pub mod record;
pub mod show;
pub mod text;
pub mod toml;
pub mod workspace;

/// The tool's version. It is written only in `runner/Cargo.toml`, where every upgrade looks.
pub fn version() -> &'static str {
    let mut lines = include_str!("../../Cargo.toml").lines();
    let version = lines.find_map(|line| line.strip_prefix("version = "));
    version.unwrap_or_default().trim_matches('"')
}

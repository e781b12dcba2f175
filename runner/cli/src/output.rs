//! The two output streams. Answers go to standard output, and everything else to standard error.

pub mod progress;
pub mod terminal;

use serde_json::Value;
use std::fmt;

/// Amber from the fixed palette, since plain yellow fades into a white background.
pub const STAR_COLOUR: u8 = 172;
/// Blue from the same palette.
pub const HALFWAY_COLOUR: u8 = 32;

/// A line of JSON, with the fields that have a value, in this order.
pub fn json_object(fields: &[(&str, Value)]) -> String {
    let present = fields.iter().filter(|(_, value)| !value.is_null());
    let fields: Vec<_> = present.map(|(name, value)| format!("\"{name}\":{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

/// A command line that asks for what isn't there. It makes the program exit with 2.
#[derive(Debug)]
pub struct Usage(String);

/// A [`Usage`] error.
pub fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(message.into()).into()
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

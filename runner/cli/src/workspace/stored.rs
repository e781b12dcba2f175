//! The tool's JSON files: a format number, and entries by their names.

use anyhow::{Context, Result};
use cases::files::{self, FORMAT};
use cases::workspace::name_of;
use cases::{Lock, text};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

const DAMAGED: &str = "this file is damaged; restore it, or delete it to start afresh";

/// The entries of a file. No file means none.
pub fn load<T: DeserializeOwned>(path: &Path) -> Result<BTreeMap<String, T>> {
    match text::read_file(path).context(name_of(path))? {
        Some(text) => parse(&text).context(name_of(path)),
        None => Ok(BTreeMap::new()),
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<BTreeMap<String, T>> {
    text::ensure_merged(text)?;
    let mut file: Value = serde_json::from_str(text).context(DAMAGED)?;
    files::check_format(Some(file["format"].as_i64().context(DAMAGED)?))?;
    serde_json::from_value(file["entries"].take()).context(DAMAGED)
}

pub fn save<T: Serialize>(lock: &Lock, path: &Path, entries: &BTreeMap<String, T>) -> Result<()> {
    let file = json!({ "format": FORMAT, "entries": entries });
    lock.replace(path, format!("{file:#}\n").as_bytes())
}

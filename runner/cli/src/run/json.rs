//! One JSON object a line. Scripts depend on these fields; `docs/commands.md` lists them.

use super::View;
use super::row::{Row, Subject};
use crate::output::{json_object, terminal};
use cases::answer::letters;
use cases::show;
use puzzle::Key;
use serde_json::{Value, json};
use std::time::Duration;

pub struct Json;

impl View for Json {
    fn row(&mut self, row: &Row) {
        let (outcome, example) = (&row.outcome, row.example());
        let is_example = match row.subject {
            Subject::Code => None,
            Subject::NoExample => Some(true),
            _ => Some(example.is_some()),
        };
        terminal::out(json_object(&[
            ("year", json!(row.id.year)),
            ("day", json!(row.id.day)),
            ("part", json!(row.key.as_ref().map(|key| key.part as u8))),
            ("solution", json!(row.key.as_ref().map(Key::label))),
            ("input", json!(row.path())),
            ("example", json!(is_example)),
            ("index", json!(example.map(|example| example.index))),
            ("name", json!(example.and_then(|example| example.name.as_ref()))),
            ("guess", json!(row.is_proposed().then_some(true))),
            ("status", json!(row.status.to_string())),
            ("answer", json!(outcome.answer())),
            ("letters", json!(outcome.answer().and_then(letters))),
            ("expected", json!(row.expected)),
            ("parse_ns", json!(outcome.parse.map(nanoseconds))),
            ("solve_ns", json!(outcome.solve.map(nanoseconds))),
            ("error", json!(outcome.ending.problem().map(error))),
        ]));
    }
}

fn nanoseconds(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}

fn error(message: &str) -> Value {
    match show::position(message) {
        Some((line, column, what)) => json!({ "message": what, "line": line, "column": column }),
        None => json!({ "message": message }),
    }
}

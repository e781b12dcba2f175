//! Notes a solver's first panic, in any of its threads, and finds the line to blame.

use super::THREAD_NAME;
use cases::{Ending, Id};
use std::backtrace::Backtrace;
use std::panic::{self, Location};
use std::path::Path;
use std::sync::OnceLock;
use std::{env, thread};

/// Later panics are mostly its echoes, from a `join`.
static FIRST: OnceLock<Ending> = OnceLock::new();

/// The first panic since [`listen`].
pub fn first() -> Option<Ending> {
    FIRST.get().cloned()
}

/// Starts to note panics.
pub fn listen() {
    let usual_hook = panic::take_hook();
    let wants_trace = env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
    panic::set_hook(Box::new(move |info| {
        let message = info.payload_as_str().unwrap_or("the solver panicked");
        let is_todo = message.starts_with("not yet implemented");
        let is_worker = thread::current().name() != Some(THREAD_NAME);
        // Unwrapping a closed channel is how many workers end, once they aren't needed.
        let is_closed_channel = message.contains("SendError") || message.contains("RecvError");
        if !(is_worker && is_closed_channel) {
            let message = format!("{message} at {}", info.location().map_or("?".into(), place));
            let _ = FIRST.set(if is_todo { Ending::Todo(message) } else { Ending::Panic(message) });
        }
        if !is_todo && (wants_trace || is_worker) {
            usual_hook(info);
        }
    }));
}

/// Where a panic is. For one in a library, as when `sum` overflows, that is the nearest line of a
/// day.
fn place(location: &Location) -> String {
    let place = location.to_string();
    // Only the workspace's own files have relative paths.
    if !Path::new(location.file()).has_root() {
        return place;
    }
    if let Some(in_day) = from_day_folder(&place) {
        return in_day.to_owned();
    }
    let trace = Backtrace::force_capture().to_string();
    let mut places = trace.lines().filter_map(|line| line.trim().strip_prefix("at "));
    match places.find_map(from_day_folder) {
        Some(in_day) => in_day.to_owned(),
        // Tests are built without the tables that a trace needs.
        None => format!("{place}; `cargo day` may name your own line"),
    }
}

/// The end of a path, from the day's folder in it.
fn from_day_folder(path: &str) -> Option<&str> {
    let mut ends = path.rmatch_indices("day").map(|(start, _)| &path[start..]);
    ends.find(|end| end.split(['/', '\\']).next().and_then(Id::from_crate_name).is_some())
}

//! Times, errors and untrusted text, as people read them.

use crate::Id;
use std::time::Duration;

/// The most characters of a line that are shown on each side of a caret.
const CONTEXT: usize = 36;

/// A time in the unit that suits it, such as `4.1 µs`.
pub fn duration(time: Duration) -> String {
    nanoseconds(time.as_secs_f64() * 1e9)
}

/// Like [`duration`], from a number of nanoseconds.
pub fn nanoseconds(time: f64) -> String {
    scaled(time, 1000.0, &["ns", "µs", "ms", "s"])
}

/// `value` in the largest of `units` that keeps it at 1 or more, each `step` times the last.
pub fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        value /= step;
        unit += 1;
    }
    let decimals = usize::from(unit > 0 && value < 99.95);
    format!("{value:.decimals$} {}", units[unit])
}

/// A number and its noun, such as `1 day` or `3 days`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `text` without the codes that colour it in a terminal.
pub fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_numbers = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        match after_numbers.strip_prefix('m') {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\x1b[", piece]),
        }
    }
    plain
}

/// `text` with its control characters, line breaks aside, made harmless to a terminal.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Splits `line 14, column 12: what` into its three pieces.
pub fn position(error: &str) -> Option<(usize, usize, &str)> {
    let (line, rest) = error.strip_prefix("line ")?.split_once(", column ")?;
    let (column, what) = rest.split_once(": ")?;
    Some((line.parse().ok()?, column.parse().ok()?, what))
}

/// An error in the input called `name`. One with a position shows that line, and a caret.
pub fn error(name: &str, input: &str, error: &str) -> String {
    let Some((line, column, what)) = position(error) else { return format!("{name}: {error}") };
    let text = input.split('\n').nth(line.saturating_sub(1)).unwrap_or_default();
    let before = column.saturating_sub(1).min(text.chars().count());
    // A short line is shown whole; a long one only around the caret.
    let hidden = if before <= 2 * CONTEXT { 0 } else { before - CONTEXT };
    let mut rest = text.chars().skip(hidden);
    let shown: String = rest.by_ref().take((before - hidden + 4).max(2 * CONTEXT)).collect();
    let lead = if hidden > 0 { "…" } else { "" };
    let tail = if rest.next().is_some() { "…" } else { "" };
    let indent = " ".repeat(lead.chars().count() + before - hidden);
    format!("{name}:{line}:{column}: {what}\n  {lead}{}{tail}\n  {indent}^", printable(&shown))
}

/// Days in order, such as `2019/1 to 2019/7, 2019/9`.
pub fn ranges(days: &[Id]) -> String {
    let runs = days.chunk_by(|a, b| a.year == b.year && a.day + 1 == b.day).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}

/// Solutions and their nanoseconds, from the fastest down, if there are several.
pub fn ranking(mut times: Vec<(&str, f64)>) -> Option<String> {
    times.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    let &[(_, best), _, ..] = &times[..] else { return None };
    let entries =
        times.iter().map(|&(name, ns)| format!("{name} {} ({:.1}x)", nanoseconds(ns), ns / best));
    Some(entries.collect::<Vec<_>>().join(", "))
}

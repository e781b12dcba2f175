//! What `--time` says after the table: how solutions rank, and what the last save has changed.

use super::Row;
use crate::output::terminal;
use cases::show::{nanoseconds, ranking};
use std::collections::BTreeMap;

/// Nanoseconds by the name of the solution, for each part on each case.
pub type Times = BTreeMap<String, BTreeMap<String, f64>>;

/// Compares the steady times among `rows` with each other and with the `last` ones, which they
/// then replace.
pub fn compare(rows: &[Row], last: &mut Times) {
    let mut times = Times::new();
    for row in rows.iter().filter(|row| row.outcome.is_steady && !row.status.is_failure()) {
        if let (Some(key), Some(time)) = (&row.key, row.outcome.total()) {
            let part =
                times.entry(format!("{} part {}, {}", row.id, key.part, row.label())).or_default();
            part.insert(key.label().to_owned(), time.as_secs_f64() * 1e9);
        }
    }
    for (part, solutions) in times {
        let named = solutions.iter().map(|(name, &ns)| (name.as_str(), ns));
        if let Some(ranking) = ranking(named.collect()) {
            terminal::note(format!("{part}: {ranking}"));
        }
        for (name, &now) in &solutions {
            if let Some(&then) = last.get(&part).and_then(|solutions| solutions.get(name)) {
                let change = format!("{:+.0}% since the last save", (now / then - 1.0) * 100.0);
                let (then, now) = (nanoseconds(then), nanoseconds(now));
                terminal::note(format!("{part}, {name}: {change}, from {then} to {now}"));
            }
        }
        last.insert(part, solutions);
    }
}

//! `--accept`: records one part's answer.

use super::{Accept, Row};
use anyhow::{Context, Result, ensure};
use puzzle::outcome::{Status, same};
use puzzle::record::RecordFile;
use puzzle::workspace::name_of;

const NEEDS_FORCE: &str = "the record has another answer; add --force to replace it";

/// Records the answer on which `rows` agree, and gives a line that says so.
pub fn accept(
    mode: Accept,
    file: Option<&RecordFile>,
    rows: &[Row],
    examples_pass: bool,
) -> Result<Option<String>> {
    let answered =
        rows.iter().find_map(|row| Some((row, row.key.as_ref()?, row.outcome.ending.answer()?)));
    let Some((row, key, answer)) = answered.filter(|_| mode != Accept::No) else { return Ok(None) };
    let file = file.context("only an input named X.txt has a record; save it under such a name")?;
    ensure!(examples_pass, "its examples fail; mend those first");
    ensure!(row.expected.is_none() || row.status == Status::Correct, NEEDS_FORCE);
    ensure!(rows.iter().all(|row| !row.status.is_failure()), "not all of its solutions pass");
    file.update(|record| {
        // Checked again under the lock, since another runner may have been quicker.
        let old = record.answers[key.part].clone();
        if old.as_ref().is_some_and(|old| same(old, answer)) {
            return Ok(None);
        }
        ensure!(old.is_none() || mode == Accept::Replace, NEEDS_FORCE);
        if let Some(why) = site::guard::refutation(record, key.part, answer) {
            ensure!(mode == Accept::Replace, "{why}; add --force to record it anyway");
        }
        record.answers[key.part] = Some(answer.to_owned());
        let was = old.map(|old| format!(", in place of {old}")).unwrap_or_default();
        Ok(Some(format!("recorded part {} in {}{was}", key.part, name_of(&file.path))))
    })
}

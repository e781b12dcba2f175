//! `--accept`: records one part's answer.

use super::Accept;
use super::agenda::Step;
use super::row::Row;
use crate::build::Programs;
use crate::output::terminal;
use anyhow::{Context, Result, ensure};
use cases::answer::{is_blank, normalized, same};
use cases::workspace::name_of;
use cases::{Part, Record, Status};

const NEEDS_FORCE: &str = "the record has another answer; add --force to replace it";

/// If `mode` asks for it, records the answer on which the step's `rows` agree, and says so.
pub fn accept(
    mode: Accept,
    programs: &Programs,
    step: &Step,
    rows: &[Row],
    examples_pass: bool,
) -> Result<()> {
    let (case, part) = (&step.case, step.part);
    let answered = rows.iter().find_map(|row| Some((row, row.outcome.answer()?)));
    let Some((row, answer)) = answered.filter(|_| mode != Accept::No) else { return Ok(()) };
    let file = case.record_file();
    let file = file.context("only an input named X.txt has a record; save it under such a name")?;
    ensure!(!is_blank(answer), "the answer is blank; return the answer from the solver");
    let remedy = "mend the solver, or give one that it needn't pass `skip = \"why\"`";
    ensure!(examples_pass, "its examples fail; {remedy}");
    check_against_the_site(mode, &case.record, part, answer)?;
    ensure!(row.expected.is_none() || row.status == Status::Correct, NEEDS_FORCE);
    let all_pass = rows.iter().all(|row| !row.status.is_failure());
    ensure!(all_pass, "not all of its solutions pass; mend them, or leave out --compare");
    programs.ensure_current(case.id)?;

    let note = file.update(|record| {
        // Checked again under the lock, since another runner may have been quicker.
        check_against_the_site(mode, record, part, answer)?;
        record.overrule(part, answer);
        let old = record.answers[part].clone();
        if old.as_ref().is_some_and(|old| same(old, answer)) {
            return Ok(None);
        }
        let may_replace = row.status == Status::Correct || mode == Accept::Replace;
        ensure!(old.is_none() || may_replace, NEEDS_FORCE);
        record.answers[part] = Some(normalized(answer));
        let was = old.map(|old| format!(", in place of {old}")).unwrap_or_default();
        Ok(Some(format!("recorded part {part} in {}{was}", name_of(&file.path))))
    })?;
    note.into_iter().for_each(terminal::note);
    Ok(())
}

fn check_against_the_site(mode: Accept, record: &Record, part: Part, answer: &str) -> Result<()> {
    if let Some(why) = record.refutation(part, answer) {
        ensure!(record.earned(part).is_none(), "{why}, so this one is wrong");
        ensure!(mode == Accept::Replace, "{why}; add --force to record it anyway");
    }
    Ok(())
}

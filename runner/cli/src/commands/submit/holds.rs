//! Every reason to hold an answer back, in the order of the table in `docs/site.md`.

use super::candidate::Candidate;
use crate::account::wait_text;
use anyhow::{Result, bail};
use cases::answer::same;
use cases::{Part, Record, Status, Verdict};
use std::time::Duration;

/// All that is known about an answer.
pub struct Facts<'a> {
    pub part: Part,
    pub candidate: &'a Candidate,
    pub record: &'a Record,
    /// The time left in a lock-out. `None` if there is none, or if `--wait` was given.
    pub locked_for: Option<Duration>,
}

/// What sends an answer in spite of a reason.
enum Unless {
    Never,
    Force,
    Wait,
}

type Reason = fn(&Facts) -> Option<String>;

/// Only the first that applies is told, so those that nothing overrides come first.
const HOLDS: &[(Reason, Unless)] = &[
    (part_is_not_open, Unless::Never),
    (solver_fails_an_example, Unless::Never),
    (no_answer, Unless::Never),
    (not_one_line, Unless::Never),
    (refuted, Unless::Never),
    (sent_with_no_clear_reply, Unless::Force),
    (has_a_float, Unless::Force),
    (is_debugging_output, Unless::Force),
    (an_examples_answer, Unless::Force),
    (part_ones_answer, Unless::Force),
    (typed_while_an_example_fails, Unless::Force),
    (misses_an_example, Unless::Force),
    (differs_from_the_record, Unless::Force),
    (locked_out, Unless::Wait),
];

/// Fails with the first reason that applies.
pub fn check(facts: &Facts, is_forced: bool) -> Result<()> {
    for (reason, unless) in HOLDS {
        match (reason(facts), unless) {
            (Some(why), Unless::Never) => bail!("held back: {why}"),
            (Some(why), Unless::Wait) => bail!("held back: {why}; --wait sits it out"),
            (Some(why), Unless::Force) if !is_forced => {
                bail!("held back: {why}; --force sends it anyway")
            }
            _ => {}
        }
    }
    Ok(())
}

fn part_is_not_open(&Facts { part, record, .. }: &Facts) -> Option<String> {
    // Another `submit` may have earned the star while this one ran.
    if record.earned(part).is_some() {
        Some(format!("part {part} has just been solved; run this again to see what is left"))
    } else if part == Part::Two && record.earned(Part::One).is_none() {
        Some("part 2 opens once part 1 is solved; submit that first".into())
    } else {
        None
    }
}

fn solver_fails_an_example(Facts { candidate, .. }: &Facts) -> Option<String> {
    let row = candidate.failed_example().filter(|_| !candidate.is_typed)?;
    let mend = if row.status == Status::Timeout {
        "give it more seconds with a line such as `timeout = 60`"
    } else {
        "mend the solver"
    };
    let skip = format!("add `skip = \"why\"` to it in {}", row.id.manifest_name());
    let label = row.label();
    Some(format!("an example fails ({label}); {mend} or, if the solver needn't pass it, {skip}"))
}

fn no_answer(Facts { part, candidate, .. }: &Facts) -> Option<String> {
    let has_failed = candidate.rows.iter().any(|row| row.status.is_failure());
    let why = if has_failed { "failed; mend it" } else { "is unsolved; solve it" };
    let remedy = "or send an answer of your own with --answer";
    (!candidate.has_answer()).then(|| format!("part {part} {why}, {remedy}"))
}

fn not_one_line(Facts { candidate, .. }: &Facts) -> Option<String> {
    if candidate.answer.is_empty() {
        Some("the answer is empty; return it from the solver, or send it with --answer".into())
    } else if candidate.answer.contains(char::is_control) {
        Some("the answer is no plain line, and can't be read as letters; read it yourself, and send that with --answer".into())
    } else {
        None
    }
}

fn refuted(Facts { part, candidate, record, .. }: &Facts) -> Option<String> {
    let why = record.refutation(*part, &candidate.answer)?;
    let remedy = "if that verdict was for another input, delete its [[guess]] in the record";
    Some(format!("{why}; {remedy}"))
}

fn sent_with_no_clear_reply(Facts { part, candidate, record, .. }: &Facts) -> Option<String> {
    let sent = record.judged(*part, Verdict::Unclear).find(|sent| *sent == candidate.answer)?;
    Some(format!("{sent} was sent before, and the reply was unclear"))
}

/// The site's numbers are all whole, so `NaN`, `-0` or `7.0` is a mistake, alone or in a list.
fn has_a_float(Facts { candidate, .. }: &Facts) -> Option<String> {
    let answer = &candidate.answer;
    answer
        .split([',', ' '])
        .any(is_float)
        .then(|| format!("{answer} isn't written in whole numbers"))
}

fn is_float(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with("-0");
    // A password such as `12e45678` would parse too.
    let is_hexadecimal = word.len() >= 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    word.parse::<f64>().is_ok() && !is_whole && !is_hexadecimal
}

/// Such as `Some(7)` or `[7]`.
fn is_debugging_output(Facts { candidate, .. }: &Facts) -> Option<String> {
    let answer = &candidate.answer;
    (answer == "None" || answer.ends_with([')', ']', '}', '"']))
        .then(|| format!("{answer} looks like debugging output"))
}

fn an_examples_answer(Facts { candidate, .. }: &Facts) -> Option<String> {
    let answer =
        candidate.example_answers().into_iter().find(|known| *known == candidate.answer)?;
    Some(format!("{answer} is an example's answer"))
}

fn part_ones_answer(Facts { part, candidate, record, .. }: &Facts) -> Option<String> {
    let first = record.earned(Part::One)?;
    (*part == Part::Two && first == candidate.answer)
        .then(|| format!("{first} is the answer to part 1"))
}

fn typed_while_an_example_fails(Facts { candidate, .. }: &Facts) -> Option<String> {
    (candidate.is_typed && candidate.failed_example().is_some()).then(|| "an example fails".into())
}

/// An example that doesn't pass, yet isn't a failure: it is only proposed, or the solver reached a `todo!`.
fn misses_an_example(Facts { candidate, .. }: &Facts) -> Option<String> {
    let has_confirmed_example =
        Part::BOTH.iter().any(|&part| candidate.confirmed_examples(part).next().is_some());
    for row in &candidate.rows {
        let Some(example) = row.example().filter(|_| !candidate.is_typed) else { continue };
        // The generator parses a confirmed example but not this text, which nobody has confirmed for
        // either part. So `fetch` took the wrong block.
        let is_no_example = row.is_proposed()
            && row.outcome.is_unparsed
            && has_confirmed_example
            && example.proposed.len() == Part::BOTH.len();
        if row.expected.is_none() || row.status == Status::Correct || is_no_example {
            continue;
        }
        let (label, file) = (example.label(), row.id.manifest_name());
        let doubt = format!(", but is only proposed; if it is false, mend or delete it in {file}");
        return Some(format!(
            "{label} doesn't pass{}",
            if row.is_proposed() { &doubt } else { "" }
        ));
    }
    None
}

fn differs_from_the_record(Facts { part, candidate, record, .. }: &Facts) -> Option<String> {
    let recorded = record.expected(*part)?;
    let differs = !candidate.is_typed && !same(recorded, &candidate.answer);
    differs.then(|| format!("the record has another answer, {recorded}"))
}

fn locked_out(facts: &Facts) -> Option<String> {
    facts.locked_for.map(|left| format!("locked out for {}", wait_text(left)))
}

#[cfg(test)]
mod tests {
    use super::is_float;

    #[test]
    fn a_float_is_told_from_a_whole_number_and_from_a_password() {
        for word in ["7.0", "NaN", "-inf", "-0", "1e21", "1.5e300"] {
            assert!(is_float(word), "{word}");
        }
        for word in ["7", "-7", "0", "007", "12e45678", "1e234567", "ABCDEF", ""] {
            assert!(!is_float(word), "{word}");
        }
    }
}

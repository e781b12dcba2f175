//! Reasons not to send an answer.

use crate::reply::Verdict;
use puzzle::id::Part;
use puzzle::record::{Guess, Record};

/// Why an answer is held back.
#[derive(Debug, PartialEq, Eq)]
pub enum Objection {
    /// It can't be right.
    Certain(String),
    /// It probably isn't, but the user may know better.
    Suspicion(String),
}

/// The answer for which the site gave this part's star. One that was only accepted doesn't count.
pub fn earned(record: &Record, part: Part) -> Option<&str> {
    judged(record, part, Verdict::Correct).next()
}

/// The answers to this part that drew no clear reply.
pub fn unclear(record: &Record, part: Part) -> impl Iterator<Item = &str> {
    judged(record, part, Verdict::Unclear)
}

fn judged(record: &Record, part: Part, wanted: Verdict) -> impl Iterator<Item = &str> {
    let guesses = record.guesses.iter().filter(move |it| it.part == part && verdict(it) == wanted);
    guesses.map(|guess| guess.answer.as_str())
}

/// The strongest objection to sending `answer`, given the record and the examples' answers.
pub fn objection(
    record: &Record,
    examples: &[String],
    part: Part,
    answer: &str,
) -> Option<Objection> {
    let certain = if answer.is_empty() {
        Some("the answer is empty".to_owned())
    } else if answer.contains(char::is_control) {
        Some(
            "the answer isn't one plain line; read its letters, and send them with --answer".into(),
        )
    } else {
        refutation(record, part, answer)
    };
    let suspicion = if unclear(record, part).any(|sent| sent == answer) {
        Some("was sent before, and the reply was unclear")
    } else if examples.iter().any(|example| example == answer) {
        Some("is an example's answer")
    } else if part == Part::Two && earned(record, Part::One) == Some(answer) {
        Some("is the answer to part 1")
    } else {
        None
    };
    certain
        .map(Objection::Certain)
        .or(suspicion.map(|why| Objection::Suspicion(format!("{answer} {why}"))))
}

/// What the site has said that shows `answer` to be wrong.
pub fn refutation(record: &Record, part: Part, answer: &str) -> Option<String> {
    record.guesses.iter().filter(|it| it.part == part).find_map(|guess| rules_out(guess, answer))
}

fn rules_out(guess: &Guess, answer: &str) -> Option<String> {
    let numbers = answer.parse::<i128>().ok().zip(guess.answer.parse::<i128>().ok());
    let is_same = guess.answer == answer;
    let earlier = &guess.answer;
    match verdict(guess) {
        Verdict::Correct if !is_same && !answer.contains('\n') => {
            Some(format!("the site took {earlier}"))
        }
        Verdict::Wrong if is_same => Some(format!("{answer} was already refused")),
        Verdict::TooHigh if is_same || numbers.is_some_and(|(new, old)| new >= old) => {
            Some(format!("{answer} can't be right: {earlier} was already refused as too high"))
        }
        Verdict::TooLow if is_same || numbers.is_some_and(|(new, old)| new <= old) => {
            Some(format!("{answer} can't be right: {earlier} was already refused as too low"))
        }
        _ => None,
    }
}

fn verdict(guess: &Guess) -> Verdict {
    Verdict::from_word(&guess.verdict)
}

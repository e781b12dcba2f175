//! The verdict on what a solution made of a case, and the words that explain it.

use super::Case;
use crate::answer::{is_drawing, is_unreadable, letters, may_spell, same};
use crate::{Ending, Example, Outcome, Part, Status, show};

/// What an outcome is worth.
pub struct Judgement {
    /// The verdict.
    pub status: Status,
    /// What went wrong, if something did: where, what, and the line with a caret.
    pub explanation: Option<String>,
}

impl Case {
    /// Checks one solution's outcome for `part`.
    pub fn judge(&self, part: Part, outcome: &Outcome) -> Judgement {
        let strict = self.strict_status(part, outcome);
        let is_example = self.origin.is_example();
        let status = match &outcome.ending {
            // Only a record shows that a part was ever finished.
            Ending::Todo(_) | Ending::Unwritten if is_example => Status::Unsolved,
            // A proposed example may itself be at fault.
            _ if strict.is_failure() && self.origin.is_proposed(part) => Status::Unchecked,
            _ => strict,
        };
        let is_unwritten = outcome.ending == Ending::Unwritten;
        let what = if is_unwritten && status.is_failure() {
            lost_solver(part)
        } else if !is_unwritten && (strict.is_failure() || outcome.ending.problem().is_some()) {
            self.describe(part, outcome)
        } else {
            return Judgement { status, explanation: None };
        };
        let mut explanation = show::error(&self.place(part), &self.text, &what);
        // An error with a position shows its line already.
        if self.origin.example().is_some_and(Example::is_tiny) && show::position(&what).is_none() {
            explanation = format!("{}\n  input: {:.200}", explanation.trim_end(), self.text);
        }
        Judgement { status, explanation: Some(explanation) }
    }

    /// The verdict if the case is taken at its word.
    fn strict_status(&self, part: Part, outcome: &Outcome) -> Status {
        match (&outcome.ending, self.expected(part)) {
            (Ending::Answer(got), Some(expected)) if same(got, expected) => Status::Correct,
            (Ending::Answer(got), Some(expected)) if may_spell(got, expected) => Status::Unchecked,
            (Ending::Answer(_) | Ending::NoAnswer | Ending::Unwritten, Some(_)) => Status::Wrong,
            (Ending::Answer(got), None) if self.refutation(part, got).is_some() => Status::Wrong,
            (Ending::Answer(_), None) => Status::Unchecked,
            (Ending::NoAnswer | Ending::Unwritten | Ending::Todo(_), None) => Status::Unsolved,
            (Ending::Error(_), _) => Status::Error,
            (Ending::Panic(_) | Ending::Todo(_), _) => Status::Panic,
            (Ending::Timeout(_), _) => Status::Timeout,
        }
    }

    fn refutation(&self, part: Part, answer: &str) -> Option<String> {
        if self.id.parts().contains(&part) { self.record.refutation(part, answer) } else { None }
    }

    /// The name by which to find the case.
    fn place(&self, part: Part) -> String {
        let name = self.origin.name();
        if let Some(example) = self.origin.example() {
            let proposed = if example.is_proposed(part) { ", proposed" } else { "" };
            let line = if example.is_tiny() { format!(":{}", example.line) } else { String::new() };
            format!("{}{line}, {name}{proposed}", self.id.manifest_name())
        } else if name == "-" {
            "standard input".to_owned()
        } else {
            name
        }
    }

    /// A phrase such as `got 7, expected 8`, and then what may help.
    fn describe(&self, part: Part, outcome: &Outcome) -> String {
        let got = outcome.answer().unwrap_or("no answer");
        let what = match (outcome.ending.problem(), self.expected(part)) {
            (Some(problem), _) => problem.to_owned(),
            (None, Some(expected)) => shown("got", got) + &shown(", expected", expected),
            (None, None) => self.refutation(part, got).unwrap_or_default(),
        };
        let mut phrases = vec![what];
        if let Some(example) = self.origin.example() {
            phrases.extend(hints(example, outcome));
        } else if is_unreadable(got) {
            phrases.push("if the drawing is right, use --accept --force".to_owned());
        }
        phrases.join("; ")
    }
}

/// What is wrong with a part that has a recorded answer, and no code that could give it.
pub fn lost_solver(part: Part) -> String {
    format!("part {part} has an answer on record, but no solver; write one, or restore it")
}

/// Why an example may have failed through no fault of the solver.
fn hints(example: &Example, outcome: &Outcome) -> Vec<String> {
    let mut hints = Vec::new();
    for name in outcome.params_read.iter().filter(|&name| !example.params.contains_key(name)) {
        hints.push(format!(
            "it doesn't set the parameter `{name}`, and so got the real puzzle's value; add \
             `params = {{ {name} = … }}` if it differs"
        ));
    }
    // A solver that ended early may just not have come to them.
    for name in example.params.keys() {
        if outcome.answer().is_some() && !outcome.params_read.contains(name) {
            hints.push(format!("nothing read the parameter `{name}`"));
        }
    }
    if matches!(outcome.ending, Ending::Timeout(_)) {
        let longer = "give the example more seconds with a line such as `timeout = 60`";
        hints.push(format!("{longer}, or leave it out with `skip = \"why\"`"));
    }
    hints
}

fn shown(word: &str, answer: &str) -> String {
    match letters(answer) {
        Some(letters) => format!("{word} {letters}"),
        None if is_drawing(answer) => format!("{word}\n{}\n", answer.trim_matches('\n')),
        None if answer.trim().is_empty() => format!("{word} an empty answer"),
        None => format!("{word} {answer}"),
    }
}

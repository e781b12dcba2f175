//! The record beside an input: its right answers, and what the site said to each submission.

mod file;

pub use file::RecordFile;

use crate::answer::{is_drawing, is_unreadable, normalized};
use crate::{Answers, Part};

/// What is known about one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The answers in the file, whether from `--accept`, an edit or the site.
    pub answers: Answers,
    /// Oldest first. [`RecordFile::update`] may change or add some, but not remove any.
    pub submissions: Vec<Submission>,
    /// A message for each key of the file that looks like an answer, but doesn't count as one.
    pub warnings: Vec<String>,
}

/// One answer sent to the site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// The part that it was for.
    pub part: Part,
    /// As it was sent.
    pub answer: String,
    /// What came back.
    pub verdict: Verdict,
    /// When, such as `2024-12-13T05:10:00Z`.
    pub time: String,
    /// Whether the user accepted an answer in spite of the verdict, which then rules nothing out.
    pub is_overruled: bool,
}

/// What became of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It earned the star.
    Correct,
    /// Wrong, with no hint.
    Wrong,
    /// Wrong, and so is any higher number.
    TooHigh,
    /// Wrong, and so is any lower number.
    TooLow,
    /// It certainly wasn't looked at, and may be sent again.
    NotJudged,
    /// It may or may not have been judged.
    Unclear,
}

impl Verdict {
    /// Its word in a record.
    pub fn word(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::TooHigh => "too-high",
            Self::TooLow => "too-low",
            Self::NotJudged => "not-judged",
            Self::Unclear => "unclear",
        }
    }

    /// The verdict that a record's word stands for. An unknown word is unclear.
    pub fn from_word(word: &str) -> Self {
        let known = [Self::Correct, Self::Wrong, Self::TooHigh, Self::TooLow, Self::NotJudged];
        known.into_iter().find(|verdict| verdict.word() == word).unwrap_or(Self::Unclear)
    }
}

impl Record {
    /// The answer that a run must give. The site's verdicts count for more than what is written
    /// down, unless that is a drawing whose letters the tool can't read.
    pub fn expected(&self, part: Part) -> Option<&str> {
        match self.answers[part].as_deref() {
            Some(written) if is_unreadable(written) => Some(written),
            Some(written) if self.refutation(part, written).is_none() => Some(written),
            _ => self.earned(part),
        }
    }

    /// The answer for which the site gave this part's star. An accepted one doesn't count.
    pub fn earned(&self, part: Part) -> Option<&str> {
        self.judged(part, Verdict::Correct).next()
    }

    /// The answers to this part that drew this verdict.
    pub fn judged(&self, part: Part, verdict: Verdict) -> impl Iterator<Item = &str> {
        let judged = self.sent_for(part).filter(move |sent| sent.verdict == verdict);
        judged.map(|sent| sent.answer.as_str())
    }

    /// What the site has said that shows `answer` to be wrong.
    pub fn refutation(&self, part: Part, answer: &str) -> Option<String> {
        let answer = normalized(answer);
        if self.earned(part) == Some(&answer) {
            return None;
        }
        self.sent_for(part).find_map(|sent| sent.rules_out(&answer))
    }

    /// Sets aside each verdict that shows `answer` to be wrong. It is for a part with no star yet.
    pub fn overrule(&mut self, part: Part, answer: &str) {
        for sent in &mut self.submissions {
            if sent.part == part && sent.rules_out(&normalized(answer)).is_some() {
                sent.is_overruled = true;
            }
        }
    }

    fn sent_for(&self, part: Part) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(move |sent| sent.part == part)
    }
}

impl Submission {
    fn rules_out(&self, answer: &str) -> Option<String> {
        let sent = &self.answer;
        let is_same = sent == answer;
        let numbers = answer.parse::<i128>().ok().zip(sent.parse::<i128>().ok());
        match self.verdict {
            _ if self.is_overruled => None,
            Verdict::Correct if !is_same && !is_drawing(answer) => {
                Some(format!("the site took {sent}"))
            }
            Verdict::Wrong if is_same => Some(format!("{answer} was already refused")),
            Verdict::TooHigh if is_same || numbers.is_some_and(|(new, old)| new >= old) => {
                Some(format!("{answer} can't be right: {sent} was already refused as too high"))
            }
            Verdict::TooLow if is_same || numbers.is_some_and(|(new, old)| new <= old) => {
                Some(format!("{answer} can't be right: {sent} was already refused as too low"))
            }
            _ => None,
        }
    }
}

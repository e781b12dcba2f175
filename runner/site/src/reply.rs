//! What the site says to an answer.

use crate::html::{self, Node};
use cases::Verdict::{self, Correct, TooHigh, TooLow, Wrong};
use std::time::Duration;

/// The lock-out that is assumed where a reply implies one but doesn't give its length.
const USUAL_LOCK_OUT: Duration = Duration::from_mins(1);
const LONGEST_LOCK_OUT: Duration = Duration::from_hours(24);
const LONGEST_TEXT: usize = 1000;

/// A reply is of the first kind whose markers it all holds.
const MARKERS: [(&[&str], ReplyKind); 8] = [
    (&["that's not the right answer", "answer is too high"], ReplyKind::Judged(TooHigh)),
    (&["that's not the right answer", "answer is too low"], ReplyKind::Judged(TooLow)),
    (&["that's not the right answer"], ReplyKind::Judged(Wrong)),
    (&["you gave an answer too recently"], ReplyKind::TooSoon),
    (&["solving the right level"], ReplyKind::WrongLevel),
    (&["actually provide an answer"], ReplyKind::Empty),
    (&["that's the right answer"], ReplyKind::Judged(Correct)),
    (&["you've finished every puzzle"], ReplyKind::Judged(Correct)),
];

/// A reply to an answer.
#[derive(Debug)]
pub struct Reply {
    /// What it means.
    pub kind: ReplyKind,
    /// How long the site takes no further answer.
    pub lock_out: Option<Duration>,
    /// Its words, on one line.
    pub text: String,
}

/// The replies that are understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyKind {
    /// The answer was judged.
    Judged(Verdict),
    /// It came during a lock-out.
    TooSoon,
    /// The part is already solved, or not yet open.
    WrongLevel,
    /// The site saw no answer.
    Empty,
    /// The site didn't know the cookie.
    LoggedOut,
    /// None of these.
    Unclear,
}

impl Reply {
    /// Reads the page that came back with status 200.
    pub fn parse(html: &str) -> Self {
        let nodes = html::parse(html);
        let article = html::inside(&nodes, "article");
        let text = html::text(article.unwrap_or(&nodes));
        let words = text.to_lowercase().replace('’', "'");
        let kind = if html::is_logged_out(&nodes) {
            ReplyKind::LoggedOut
        } else if article.is_none() || nodes.iter().any(Node::opens_puzzle) {
            ReplyKind::Unclear
        } else {
            kind(&words)
        };
        let mut lock_out = stated_wait(&words);
        if let ReplyKind::TooSoon | ReplyKind::Judged(Wrong | TooHigh | TooLow) = kind {
            lock_out = lock_out.or(Some(USUAL_LOCK_OUT));
        }
        Self { kind, lock_out, text: text.chars().take(LONGEST_TEXT).collect() }
    }

    /// What to record.
    pub fn verdict(&self) -> Verdict {
        match self.kind {
            ReplyKind::Judged(verdict) => verdict,
            ReplyKind::Unclear => Verdict::Unclear,
            _ => Verdict::NotJudged,
        }
    }
}

fn kind(words: &str) -> ReplyKind {
    // The reply ends by quoting the answer, which could hold any of the markers.
    let words = words.split("(you guessed").next().unwrap_or_default();
    let found = MARKERS.iter().find(|(markers, _)| markers.iter().all(|it| words.contains(it)));
    found.map_or(ReplyKind::Unclear, |&(_, kind)| kind)
}

/// The time in `you have 4m 47s left to wait`, `wait one minute` or `wait 5 minutes`.
fn stated_wait(words: &str) -> Option<Duration> {
    let mut times = Vec::new();
    if let Some((before, _)) = words.split_once(" left to wait")
        && let Some((_, time)) = before.rsplit_once("you have ")
    {
        times.push(time.to_owned());
    }
    for after in words.replace("wait one ", "wait 1 ").split("wait ").skip(1) {
        times.push(after.split([' ', '.', ',', ';']).take(2).collect());
    }
    let time = times.iter().find_map(|time| humantime::parse_duration(time).ok())?;
    Some(time.min(LONGEST_LOCK_OUT))
}

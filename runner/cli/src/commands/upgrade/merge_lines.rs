//! Merges the user's changes to a file with the new version's, line by line.
//!
//! A merge never needs the text of the released file, only which of its lines each side still has.
//! Unlike git, it sees no conflict in changes that merely touch, as a `mod` line of the user's may.

use super::changes::Merged;
use crate::workspace::release::short_digest;

/// What one side has made of the released lines.
struct Side<'a> {
    /// The text of each of them that it has kept.
    kept: Vec<Option<&'a str>>,
    /// Its own lines before each of them, and after the last.
    added: Vec<Vec<&'a str>>,
}

/// `base` has the digest of each released line. A conflict gets git's markers.
pub fn merge(base: &[String], ours: &str, theirs: &str) -> Merged {
    let (ours, theirs) = (Side::of(base, ours), Side::of(base, theirs));
    let mut lines = Vec::new();
    let mut is_clean = true;
    let mut start = 0;
    while start <= base.len() {
        // A stretch ends where neither side is in the middle of replacing lines.
        let mut end = (start + 1).min(base.len());
        while ours.is_replacing_at(end) || theirs.is_replacing_at(end) {
            end += 1;
        }
        let (our_lines, their_lines) = (ours.within(start, end), theirs.within(start, end));
        let (our_start, their_start) = (ours.before(start), theirs.before(start));
        // Two files that were each written from nothing have no place in common.
        let is_unrelated = base.is_empty() && our_start != their_start;
        if !is_unrelated {
            lines.extend(their_start);
            if our_start != their_start {
                lines.extend(our_start);
            }
        }
        if is_unrelated {
            lines.extend(conflict(our_start, their_start));
            is_clean = false;
        } else if ours.has_kept(start, end) {
            lines.extend(their_lines);
        } else if theirs.has_kept(start, end) || our_lines == their_lines {
            lines.extend(our_lines);
        } else {
            lines.extend(conflict(&our_lines, &their_lines));
            is_clean = false;
        }
        start = end.max(start + 1);
    }
    Merged { text: Some(lines.into_iter().flat_map(|line| [line, "\n"]).collect()), is_clean }
}

fn conflict<'a>(ours: &[&'a str], theirs: &[&'a str]) -> Vec<&'a str> {
    [&["<<<<<<< yours"], ours, &["======="], theirs, &[">>>>>>> new"]].concat()
}

impl<'a> Side<'a> {
    fn of(base: &[String], text: &'a str) -> Self {
        let digests: Vec<_> = text.lines().map(short_digest).collect();
        let mut lines = text.lines();
        let mut side = Self { kept: Vec::new(), added: vec![Vec::new(); base.len() + 1] };
        for step in diff::slice(base, &digests) {
            match step {
                diff::Result::Both(..) => side.kept.push(lines.next()),
                diff::Result::Left(_) => side.kept.push(None),
                diff::Result::Right(_) => side.added[side.kept.len()].extend(lines.next()),
            }
        }
        // A replacement is taken to follow what it replaces.
        for gap in 0..base.len() {
            if side.has_dropped(gap) {
                let early = std::mem::take(&mut side.added[gap]);
                side.added[gap + 1].splice(0..0, early);
            }
        }
        side
    }

    fn has_dropped(&self, line: usize) -> bool {
        self.kept.get(line) == Some(&None)
    }

    /// Whether it has dropped the lines on both sides of this gap.
    fn is_replacing_at(&self, gap: usize) -> bool {
        gap > 0 && self.has_dropped(gap - 1) && self.has_dropped(gap)
    }

    /// The lines that it has added in this gap, unless they replace the line above.
    fn before(&self, gap: usize) -> &[&'a str] {
        if gap > 0 && self.has_dropped(gap - 1) { &[] } else { &self.added[gap] }
    }

    /// What it has in place of these released lines.
    fn within(&self, start: usize, end: usize) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for line in start..end {
            lines.extend(self.kept[line]);
            if line + 1 < end || self.has_dropped(line) {
                lines.extend(&self.added[line + 1]);
            }
        }
        lines
    }

    fn has_kept(&self, start: usize, end: usize) -> bool {
        (start..end).all(|line| !self.has_dropped(line))
            && self.within(start, end).len() == end - start
    }
}

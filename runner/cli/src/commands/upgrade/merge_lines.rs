//! Merges the user's changes to a file with the new version's, line by line.
//!
//! A merge never needs the text of the released file, only which of its lines each side still has.
//! Unlike git, it sees no conflict in changes that merely touch, as a `mod` line of the user's may.
//!
//! A *gap* is a place between released lines: gap 0 is above line 0, and the last is below them all.

use super::changes::Merged;
use crate::workspace::release::short_digest;

/// What one side has made of the released lines.
struct Side<'a> {
    /// The text of each of them that it has kept.
    kept: Vec<Option<&'a str>>,
    /// Its own lines in each gap.
    added: Vec<Vec<&'a str>>,
}

/// `base` has the digest of each released line. A conflict gets git's markers.
pub fn merge(base: &[String], ours: &str, theirs: &str) -> Merged {
    let (ours, theirs) = (Side::of(base, ours), Side::of(base, theirs));
    // Two files that were each written from nothing have no place in common.
    if base.is_empty() && ours.added != theirs.added {
        return merged(&conflict(&ours.added[0], &theirs.added[0]), false);
    }
    let mut lines = Vec::new();
    let mut is_clean = true;
    let mut start = 0;
    // Each pass takes a gap and the stretch of lines below it. The last gap has an empty stretch.
    while start <= base.len() {
        let (our_insertions, their_insertions) =
            (ours.inserted_in(start), theirs.inserted_in(start));
        if contains(our_insertions, their_insertions) {
            lines.extend(our_insertions);
        } else if contains(their_insertions, our_insertions) {
            lines.extend(their_insertions);
        } else {
            lines.extend([their_insertions, our_insertions].concat());
        }

        // A stretch ends where neither side is in the middle of replacing lines.
        let mut end = (start + 1).min(base.len());
        while ours.is_replacing_at(end) || theirs.is_replacing_at(end) {
            end += 1;
        }
        let (our_lines, their_lines) = (ours.within(start, end), theirs.within(start, end));
        if ours.is_unchanged(start, end) {
            lines.extend(their_lines);
        } else if theirs.is_unchanged(start, end) || our_lines == their_lines {
            lines.extend(our_lines);
        } else {
            lines.extend(conflict(&our_lines, &their_lines));
            is_clean = false;
        }
        start = end.max(start + 1);
    }
    merged(&lines, is_clean)
}

fn merged(lines: &[&str], is_clean: bool) -> Merged {
    Merged { text: Some(lines.iter().flat_map(|&line| [line, "\n"]).collect()), is_clean }
}

/// Whether `lines` has all of `run`, one after the other.
fn contains(lines: &[&str], run: &[&str]) -> bool {
    run.is_empty() || lines.windows(run.len()).any(|window| window == run)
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
    fn inserted_in(&self, gap: usize) -> &[&'a str] {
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

    fn is_unchanged(&self, start: usize, end: usize) -> bool {
        (start..end).all(|line| !self.has_dropped(line))
            && self.within(start, end).len() == end - start
    }
}

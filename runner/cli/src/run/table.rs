//! The table for people: 80 columns, printed a row at a time as results come.

use super::View;
use super::row::{OWN_INPUT, Row, Showing};
use crate::output::terminal;
use cases::answer::letters;
use cases::show::{count, duration, printable, without_colours};
use cases::{Example, Id, Outcome, Status};
use console::{Alignment, Style, measure_text_width, pad_str, style, truncate_str};
use std::mem;
use std::time::Duration;

const TITLE_WIDTH: usize = 19;
const ANSWER_WIDTH: usize = 16;
/// The room in the last line for the counts, which span the columns from the title to the check.
const COUNTS_WIDTH: usize = 53;

#[derive(Default)]
pub struct Table {
    /// Whether rows name their solutions, as they must when those aren't simply the defaults.
    names_solutions: bool,
    /// The day and its title, until they are printed.
    heading: Option<(Id, String)>,
    /// How many rows had each status, in the order first seen.
    counts: Vec<(Status, usize)>,
    examples_passed: usize,
    parse: Duration,
    solve: Duration,
    /// The rows that will share lines, once no more can join them.
    waiting: Vec<Row>,
    last_label: Option<String>,
    /// Both parts often fail alike, and once is enough.
    last_explanation: Option<String>,
}

impl View for Table {
    fn day(&mut self, id: Id, title: &str) {
        self.print_waiting();
        self.heading = Some((id, printable(title).replace('\n', " ")));
        self.last_label = None;
        self.last_explanation = None;
    }

    fn row(&mut self, row: &Row) {
        if row.showing == Showing::Counted {
            self.examples_passed += usize::from(row.status == Status::Correct);
            return;
        }
        if self.counts.is_empty() {
            let names = ["Puzzle", "Title", "Part", "Answer", "Check", "Parse", "Solve"];
            terminal::out(style(line(names, &Style::new())).bold());
        }
        match self.counts.iter_mut().find(|(status, _)| *status == row.status) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((row.status, 1)),
        }
        self.parse += row.outcome.parse.unwrap_or_default();
        self.solve += row.outcome.solve.unwrap_or_default();
        if row.showing == Showing::Shared {
            return self.waiting.push(row.clone());
        }
        if !row.example().is_some_and(Example::is_tiny) {
            self.print_waiting();
        }
        self.print(row, &row.label());
        match &row.explanation {
            _ if row.explanation == self.last_explanation => {}
            Some(explanation) if row.status.is_failure() => terminal::error(explanation),
            Some(explanation) => terminal::warning(explanation),
            None => {}
        }
        self.last_explanation.clone_from(&row.explanation);
    }

    fn finish(&mut self) {
        self.print_waiting();
        if self.counts.is_empty() {
            return;
        }
        let mut counts: Vec<_> =
            self.counts.iter().map(|(status, n)| format!("{n} {status}")).collect();
        if self.examples_passed > 0 {
            counts.push(format!("{} passed", count(self.examples_passed, "example check")));
        }
        let shown = |time: Duration| if time.is_zero() { String::new() } else { duration(time) };
        let (parse, solve) = (shown(self.parse), shown(self.solve));
        let mut counts = counts.join(", ");
        if counts.len() > COUNTS_WIDTH {
            terminal::out(textwrap::fill(&counts, 80));
            counts.clear();
        }
        let total = format!("{:<8}{counts:<COUNTS_WIDTH$}{parse:>9}{solve:>9}", "Total");
        terminal::out(style(total.trim_end()).bold());
    }
}

impl Table {
    pub fn new(names_solutions: bool) -> Self {
        Self { names_solutions, ..Self::default() }
    }

    /// The first two cells of a row. What doesn't fit in them gets a line of its own above.
    fn names(&mut self, row: &Row, label: &str) -> (String, String) {
        let label = printable(label);
        let is_repeated = self.last_label.as_ref() == Some(&label);
        // A day that starts with the user's input needs no label for it.
        let is_implied = self.heading.is_some() && label == OWN_INPUT;
        self.last_label = Some(label.clone());

        let mut puzzle = String::new();
        let mut texts = Vec::new();
        if let Some((id, title)) = self.heading.take() {
            puzzle = id.to_string();
            texts.push(title);
        }
        if !is_repeated && !is_implied {
            texts.push(label);
        }
        if let Some(key) = row.key.as_ref().filter(|_| self.names_solutions) {
            texts.push(truncate_str(&format!("  {}", key.label()), TITLE_WIDTH, "…").into_owned());
        }
        texts.retain(|text| !text.is_empty());
        let cell = texts.pop_if(|last| measure_text_width(last) <= TITLE_WIDTH).unwrap_or_default();
        for text in texts {
            terminal::out(format!("{:<8}{text}", mem::take(&mut puzzle)));
        }
        (puzzle, cell)
    }

    fn print_waiting(&mut self) {
        while let Some(first) = self.waiting.first().cloned() {
            let number = self.waiting.extract_if(.., |row| row.key == first.key).count();
            let row = Row { outcome: Outcome::default(), ..first };
            self.print(&row, &count(number, "short example"));
        }
    }

    fn print(&mut self, row: &Row, label: &str) {
        let (puzzle, title) = self.names(row, label);
        let answer = printable(&without_colours(row.outcome.answer().unwrap_or_default()));
        let fits = !answer.contains('\n') && measure_text_width(&answer) <= ANSWER_WIDTH;
        let letters = letters(&answer).filter(|letters| letters.len() <= ANSWER_WIDTH);
        let cell = if fits { answer.as_str() } else { letters.as_deref().unwrap_or("(below)") };
        let part = row.key.as_ref().map(|key| key.part.to_string()).unwrap_or_default();
        let parse = row.outcome.parse.map(duration).unwrap_or_default();
        let solve = row.outcome.solve.map(duration).unwrap_or_default();
        let cells = [&puzzle, &title, &part, cell, &row.status.to_string(), &parse, &solve];
        terminal::out(line(cells, &colour(row.status)));
        if !fits {
            for line in answer.trim_matches('\n').lines() {
                terminal::out(format!("{:8}{line}", ""));
            }
        }
    }
}

fn line([puzzle, title, part, answer, check, parse, solve]: [&str; 7], colour: &Style) -> String {
    let title = pad_str(title, TITLE_WIDTH, Alignment::Left, None);
    let answer = pad_str(answer, ANSWER_WIDTH, Alignment::Right, None);
    let check = colour.apply_to(format!("{check:<10}"));
    let line = format!("{puzzle:<8}{title} {part:>4} {answer}  {check}{parse:>9}{solve:>9}");
    line.trim_end().to_owned()
}

fn colour(status: Status) -> Style {
    match status {
        Status::Correct => Style::new().green(),
        Status::Unchecked => Style::new().yellow(),
        Status::Unsolved => Style::new().dim(),
        _ => Style::new().red().bold(),
    }
}

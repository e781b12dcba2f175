//! Judges one day's steps in order, shows their rows, and records answers if that is wanted.

use super::agenda::{Agenda, Entry, Step};
use super::row::{Row, Showing, Subject};
use super::workers::Workers;
use super::{Accept, Plan, View, accept};
use crate::build::Programs;
use crate::output::terminal;
use crate::workspace::Project;
use anyhow::Result;
use cases::answer::same;
use cases::{Case, Ending, Example, Origin, Outcome, Part, Record, Status, lost_solver};
use puzzle::Body;

const NOT_STEADY: &str =
    "this time is of one run, since later ones may find its results in a `static`";

pub struct DayRun<'a> {
    pub project: &'a Project,
    pub plan: &'a Plan,
    pub programs: &'a Programs,
    pub agenda: &'a Agenda,
    pub view: &'a mut dyn View,
    pub rows: Vec<Row>,
}

impl DayRun<'_> {
    pub fn run(mut self, workers: &Workers) -> Result<Vec<Row>> {
        // A proposed example that fails is shown only if its part's answer isn't right after all.
        let mut withheld = Vec::new();
        for entry in &self.agenda.entries {
            match entry {
                Entry::Note(note) => terminal::note(note),
                Entry::Warning(warning) => terminal::warning(warning),
                Entry::Row(row) => self.add(Row::clone(row)),
                Entry::Step(step) if step.case.origin.is_example() => {
                    for row in self.example(step, workers.outcomes(step)?) {
                        let is_doubtful = row.is_proposed() && row.explanation.is_some();
                        if is_doubtful && self.expects_an_answer(step.part) {
                            withheld.push((step.part, row));
                        } else if row.status.is_failure() || !self.plan.has_given_files() {
                            self.add(row);
                        }
                    }
                }
                Entry::Step(step) => self.input(step, workers.outcomes(step)?),
            }
        }
        for (part, row) in withheld {
            let mut inputs =
                self.rows.iter().filter(|row| row.example().is_none() && row.concerns(part));
            if !inputs.all(|row| row.status == Status::Correct) {
                self.add(row);
            }
        }
        if self.agenda.lacks_a_file {
            self.idle_parts();
        }
        Ok(self.rows)
    }

    fn example(&self, step: &Step, outcomes: Vec<Outcome>) -> Vec<Row> {
        let mut rows = self.judge(&step.case, step, outcomes);
        let is_among_many = self.programs.days.len() > 1 && !self.agenda.lacks_a_file;
        let is_tiny = |step: &Step| step.case.origin.example().is_some_and(Example::is_tiny);
        let tiny = self.agenda.steps().filter(|other| other.part == step.part && is_tiny(other));
        // Steady times are what is asked for, so each keeps its row.
        let is_one_of_several_tiny =
            is_tiny(step) && tiny.count() > 1 && !self.plan.wants_steady_time(&step.case);
        for row in &mut rows {
            // The part has worked before, so this `todo!` is a fault.
            let is_todo = matches!(row.outcome.ending, Ending::Todo(_));
            if is_todo && !row.is_proposed() && self.is_on_record(step.part) {
                row.status = Status::Panic;
            }
            if is_among_many && row.status != Status::Unchecked && row.explanation.is_none() {
                row.showing = Showing::Counted;
            } else if row.status == Status::Correct && is_one_of_several_tiny {
                row.showing = Showing::Shared;
            }
        }
        rows
    }

    fn input(&mut self, step: &Step, outcomes: Vec<Outcome>) {
        let (case, part) = (&*step.case, step.part);
        let examples_pass = !self.rows.iter().any(|row| {
            let is_of_examples =
                row.example().is_some() || matches!(row.subject, Subject::Manifest);
            is_of_examples && row.concerns(part) && row.status.is_failure()
        });
        let rows = if self.plan.accept == Accept::Replace && examples_pass {
            // What is on record is about to be replaced, so it is nothing to go by.
            self.judge(&Case { record: Record::default(), ..case.clone() }, step, outcomes)
        } else {
            self.judge(case, step, outcomes)
        };
        let first = self.rows.len();
        for row in rows {
            self.add(row);
        }
        let (mode, rows) = (self.plan.accept, &self.rows[first..]);
        if let Err(error) = accept::accept(mode, self.programs, step, rows, examples_pass) {
            let error = error.context(format!("part {part} is not recorded"));
            let subject = Subject::Case(case.origin.clone());
            self.add(Row::error(case.id, step.keys.first(), subject, &error));
        }
    }

    fn judge(&self, case: &Case, step: &Step, outcomes: Vec<Outcome>) -> Vec<Row> {
        let mut rows = Vec::new();
        for (key, outcome) in step.keys.iter().zip(outcomes) {
            let mut row = Row::judged(case, key, outcome);
            if let (Ending::Timeout(_), Some(text)) = (&row.outcome.ending, &mut row.explanation) {
                match (case.origin.example(), self.plan.timeout) {
                    (None, _) => *text += "; change that with --timeout",
                    (Some(_), Some(_)) => *text += "; --timeout overrides an example's own",
                    (Some(_), None) => {}
                }
            }
            let has_first_time = row.outcome.solve.is_some() && !row.outcome.is_steady;
            if has_first_time && self.plan.wants_steady_time(case) {
                row.explanation.get_or_insert(format!("part {}: {NOT_STEADY}", key.part));
            }
            rows.push(row);
        }
        if case.expected(step.part).is_none() && !case.origin.is_proposed(step.part) {
            check_against_each_other(&mut rows);
        }
        rows
    }

    /// Says what is the matter with each part that had no text to run on.
    fn idle_parts(&mut self) {
        let id = self.agenda.id;
        let input = self.project.inputs.input(id);
        let wants_examples = self.plan.cases.is_examples_only();
        // A record without its input is how a day looks on a second machine.
        let has_nothing = self.rows.is_empty() && !input.with_extension("toml").exists();
        let has_no_example = self.rows.iter().all(|row| matches!(row.subject, Subject::NoExample));
        let subject = if wants_examples { Subject::NoExample } else { Subject::NoInput(input) };
        for (part, keys) in &self.agenda.parts {
            let key = &keys[0];
            let is_unwritten = key.body != Body::Written;
            let has_failed =
                self.rows.iter().any(|row| row.concerns(*part) && row.status.is_failure());
            let problem = if is_unwritten && !has_failed && self.is_on_record(*part) {
                lost_solver(*part)
            } else if is_unwritten && !self.rows.iter().any(|row| row.concerns(*part)) {
                self.add(Row::unwritten(id, key, subject.clone()));
                continue;
            } else if self.plan.accept != Accept::No {
                "there is no such file, so there is nothing to accept".to_owned()
            } else if wants_examples && has_no_example {
                format!("nothing to run; add an example for part {part}")
            } else if has_nothing {
                let file = id.manifest_name();
                format!("nothing to run; add this input, or run an example from {file}")
            } else {
                continue;
            };
            self.add(Row::error(id, Some(key), subject.clone(), &problem));
        }
    }

    /// Whether this run solves the user's input, and knows what `part` should give.
    fn expects_an_answer(&self, part: Part) -> bool {
        self.agenda.steps().any(|step| {
            matches!(step.case.origin, Origin::Input(_)) && step.case.expected(part).is_some()
        })
    }

    fn is_on_record(&self, part: Part) -> bool {
        self.project.inputs.recorded_parts(self.agenda.id).contains(&part)
    }

    fn add(&mut self, row: Row) {
        self.view.row(&row);
        self.rows.push(row);
    }
}

/// With no answer to go by, solutions that disagree are all wrong.
fn check_against_each_other(rows: &mut [Row]) {
    let has_finished =
        |row: &&mut Row| matches!(row.outcome.ending, Ending::Answer(_) | Ending::NoAnswer);
    let finished: Vec<_> = rows.iter_mut().filter(has_finished).collect();
    let agree = |a: &Row, b: &Row| match (a.outcome.answer(), b.outcome.answer()) {
        (Some(first), Some(second)) => same(first, second),
        (first, second) => first == second,
    };
    if !finished.windows(2).all(|pair| agree(pair[0], pair[1])) {
        for row in finished {
            row.status = Status::Wrong;
            row.explanation = Some("the solutions disagree, and no answer is on record".into());
        }
    }
}

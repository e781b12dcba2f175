//! A run: for each day, the examples and then the inputs, each part in a child process.

mod accept;
mod plan;
mod row;
mod solver;

pub use plan::{Accept, Inputs, Plan};
pub use row::{OWN_INPUT, Row, Source};
pub use solver::{Interrupted, Solver};

use crate::args::usage;
use crate::output::{View, terminal};
use crate::project::{Project, manifest_name};
use anyhow::Result;
use puzzle::child::Task;
use puzzle::day::Key;
use puzzle::id::{Id, Part};
use puzzle::input;
use puzzle::manifest::{Example, Manifest, Params};
use puzzle::outcome::{Ending, Status, same};
use puzzle::record::RecordFile;
use puzzle::workspace::name_of;
use std::path::{Path, PathBuf};

/// One run of some days.
pub struct Run<'a> {
    project: &'a Project,
    plan: &'a Plan,
    view: &'a mut dyn View,
    /// Asked while a part runs. On `true`, the run ends with [`Interrupted`].
    should_stop: &'a dyn Fn() -> bool,
    rows: Vec<Row>,
}

/// A text to solve, and where it is from.
struct Case<'a> {
    source: Source,
    text: &'a str,
}

impl<'a> Run<'a> {
    pub fn new(project: &'a Project, plan: &'a Plan, view: &'a mut dyn View) -> Self {
        Self { project, plan, view, should_stop: &|| false, rows: Vec::new() }
    }

    /// Makes the run end early, once `should_stop` says so.
    pub fn until(self, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { should_stop, ..self }
    }

    /// Runs the days, shows each result as it comes, and gives them all.
    pub fn days(mut self, days: &[(Id, Result<Solver, String>)]) -> Result<Vec<Row>> {
        let mut without_input = Vec::new();
        for (id, solver) in days {
            let manifest = self.project.manifest(*id);
            self.view.day(*id, manifest.as_ref().map_or("", |manifest| &manifest.title));
            match solver {
                Err(message) => self.add(Row::build_failed(*id, message)),
                Ok(solver) if self.plan.parts(solver).is_empty() => {}
                Ok(solver) => {
                    let files = self.plan.inputs.files(self.project, *id)?;
                    if files.is_empty() && self.plan.inputs == Inputs::Own {
                        without_input.push(*id);
                    }
                    self.day(solver, manifest, &files)?;
                }
            }
        }
        self.view.finish();
        if self.rows.is_empty() {
            return Err(usage(self.plan.why_nothing_ran(days)));
        }
        self.say_where_inputs_go(&without_input);
        Ok(self.rows)
    }

    fn day(
        &mut self,
        solver: &Solver,
        manifest: Result<Manifest>,
        files: &[PathBuf],
    ) -> Result<()> {
        let first = self.rows.len();
        let only_given = matches!(self.plan.inputs, Inputs::Given(_));
        match manifest {
            // A given input runs alone, but nothing is accepted while an example fails.
            _ if only_given && self.plan.accept == Accept::No => {}
            Ok(manifest) => {
                for example in &manifest.examples {
                    self.example(solver, example, !files.is_empty())?;
                }
            }
            Err(error) => self.add(Row::bad_manifest(solver.id, &format!("{error:#}"))),
        }
        let failing = Part::BOTH.into_iter().filter(|&part| {
            self.rows[first..].iter().any(|row| row.status.is_failure() && row.concerns(part))
        });
        let failing: Vec<_> = failing.collect();
        for file in files {
            self.input(solver, file, &failing)?;
        }
        if files.is_empty() {
            self.parts_without_text(solver, first)?;
        }
        Ok(())
    }

    fn example(&mut self, solver: &Solver, example: &Example, has_input: bool) -> Result<()> {
        let source = Source::example(manifest_name(solver.id), example);
        let case = Case { source, text: &example.input };
        for (part, keys) in self.plan.parts(solver) {
            if !example.covers(part) {
                continue;
            }
            for mut row in self.part(solver, &case, &keys, example.answers[part].as_deref())? {
                row.is_routine = has_input
                    && self.plan.several_days
                    && matches!(row.status, Status::Correct | Status::Unsolved);
                if row.status.is_failure() || !matches!(self.plan.inputs, Inputs::Given(_)) {
                    self.add(row);
                }
            }
        }
        Ok(())
    }

    /// Solves one input. The examples of the parts in `failing` have failed.
    fn input(&mut self, solver: &Solver, path: &Path, failing: &[Part]) -> Result<()> {
        let source = Source::file(path, self.plan.inputs == Inputs::Own);
        let (text, answers) = match input::read_with_answers(path, solver.id) {
            Ok(read) => read,
            Err(error) => {
                for key in self.plan.parts(solver).into_iter().flat_map(|(_, keys)| keys) {
                    self.add(Row::error(solver.id, &key, &source, format!("{error:#}")));
                }
                return Ok(());
            }
        };
        let file = RecordFile::beside(path, solver.id, &text);
        let case = Case { source, text: &text };
        for (part, keys) in self.plan.parts(solver) {
            let examples_pass = !failing.contains(&part);
            let is_replacing = self.plan.accept == Accept::Replace && examples_pass;
            let expected = answers[part].as_deref().filter(|_| !is_replacing);
            let rows = self.part(solver, &case, &keys, expected)?;
            let accepted = accept::accept(self.plan.accept, file.as_ref(), &rows, examples_pass);
            for row in rows {
                self.add(row);
            }
            match accepted {
                Ok(note) => note.into_iter().for_each(terminal::note),
                Err(error) => {
                    let message = format!("part {part} is not recorded: {error:#}");
                    self.add(Row::error(solver.id, &keys[0], &case.source, message));
                }
            }
        }
        Ok(())
    }

    /// Runs the solutions of one part. With nothing to check against, they check each other.
    fn part(
        &self,
        solver: &Solver,
        case: &Case,
        keys: &[Key],
        expected: Option<&str>,
    ) -> Result<Vec<Row>> {
        let (no_params, example) = (Params::new(), case.source.example.as_ref());
        let params = example.map_or(&no_params, |example| &example.params);
        let timeout = self.plan.timeout(example.is_some() || case.text.is_empty());
        let mut rows = Vec::new();
        for key in keys {
            let task = Task { id: solver.id, key, input: case.text, params, timeout };
            let outcome = solver.solve(&task, &case.source.label(), self.should_stop)?;
            rows.push(Row::new(solver.id, key, &case.source, case.text, outcome, expected));
        }
        let mut answers = rows.iter().filter_map(|row| row.outcome.ending.answer());
        let disagree = answers.next().is_some_and(|first| {
            answers.any(|other| !same(first, other))
                || rows.iter().any(|row| row.outcome.ending == Ending::NoAnswer)
        });
        if disagree && expected.is_none() && example.is_none_or(|example| !example.guess) {
            rows.iter_mut().for_each(Row::mark_disputed);
        }
        Ok(rows)
    }

    /// With no example and no input, an empty text still shows which parts are unwritten.
    fn parts_without_text(&mut self, solver: &Solver, first: usize) -> Result<()> {
        let path = self.project.inputs.input(solver.id);
        let case = Case { source: Source::file(&path, true), text: "" };
        let nothing_ran = self.rows.len() == first;
        let must_accept = self.plan.accept != Accept::No;
        let problem = if must_accept {
            "there is no such file, so there is nothing to accept".to_owned()
        } else {
            format!("nothing to run; add this input, or an example to {}", manifest_name(solver.id))
        };
        for (part, keys) in self.plan.parts(solver) {
            let has_run = self.rows[first..].iter().any(|row| row.concerns(part));
            let probe =
                if has_run { None } else { self.part(solver, &case, &keys[..1], None)?.pop() };
            if let Some(row) = probe.filter(|row| row.outcome.ending == Ending::Todo) {
                self.add(row);
            } else if must_accept || nothing_ran {
                self.add(Row::error(solver.id, &keys[0], &case.source, problem.clone()));
            }
        }
        Ok(())
    }

    fn say_where_inputs_go(&self, days: &[Id]) {
        let Some(&id) = days.first() else { return };
        let others = match days.len() - 1 {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let has_examples = self.rows.iter().any(|row| row.example().is_some());
        let instead = if has_examples { ", so only examples ran" } else { "" };
        let path = name_of(&self.project.inputs.input(id));
        terminal::note(format!(
            "no input for {id}{others}{instead}\n\
             save yours as {path}, or get it with `cargo day fetch {id}`"
        ));
    }

    fn add(&mut self, row: Row) {
        self.view.row(&row);
        self.rows.push(row);
    }
}

//! All that a run will do, in the order in which it is shown: a day's examples, then its inputs.

use super::row::{Row, Subject};
use super::{Accept, Plan};
use crate::build::{Programs, ReadyDay};
use crate::output::usage;
use crate::workspace::Project;
use anyhow::{Result, ensure};
use cases::case::{Case, Origin, Selection};
use cases::id::{Id, Part};
use cases::manifest::Manifest;
use puzzle::day::Key;
use puzzle::supervisor::Program;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub struct Agenda {
    pub days: Vec<DayAgenda>,
    /// Those of all days.
    pub steps: Vec<Arc<Step>>,
}

pub struct DayAgenda {
    pub id: Id,
    pub title: String,
    pub entries: Vec<Entry>,
    /// The parts that are wanted, each with its solutions.
    pub parts: Vec<(Part, Vec<Key>)>,
    /// Whether the day is built, but has no input to run on.
    pub lacks_a_file: bool,
}

pub enum Entry {
    Step(Arc<Step>),
    /// A result that needs no solving.
    Row(Box<Row>),
    Note(String),
    Warning(String),
}

/// The chosen solutions of one part, on one case.
pub struct Step {
    /// `None` for a part that has no solver.
    pub program: Option<Program>,
    pub case: Arc<Case>,
    pub part: Part,
    pub keys: Vec<Key>,
    /// For an input, the steps of its part's examples, on which its time limit depends.
    pub examples: Vec<Arc<Step>>,
    /// Whether it failed other than by running out of time, once that is known.
    pub is_faulty: OnceLock<bool>,
}

impl Agenda {
    pub fn new(project: &Project, plan: &Plan, programs: &Programs) -> Result<Self> {
        let mut agenda = Self::default();
        for (&id, built) in &programs.days {
            let manifest = project.manifest(id);
            let title =
                manifest.as_ref().map(|manifest| manifest.title.clone()).unwrap_or_default();
            let mut day =
                DayAgenda { id, title, entries: vec![], parts: vec![], lacks_a_file: false };
            match built {
                Err(errors) => day.add_row(Row::build_failed(id, errors)),
                Ok(ready) => {
                    day.parts = plan.parts(id, &ready.keys);
                    if day.parts.is_empty() {
                        continue;
                    }
                    day.add_examples(plan, ready, &manifest, programs.days.len() == 1)?;
                    let files = plan.cases.files(id, &project.inputs)?;
                    day.lacks_a_file = files.is_empty();
                    for file in files {
                        day.add_case(ready, &file);
                    }
                }
            }
            agenda.steps.extend(day.steps().cloned());
            agenda.days.push(day);
        }
        ensure!(!agenda.days.is_empty(), usage(plan.why_nothing_ran(programs)));
        Ok(agenda)
    }
}

impl DayAgenda {
    pub fn steps(&self) -> impl Iterator<Item = &Arc<Step>> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Step(step) => Some(step),
            _ => None,
        })
    }

    fn add_examples(
        &mut self,
        plan: &Plan,
        ready: &ReadyDay,
        manifest: &Result<Manifest>,
        is_alone: bool,
    ) -> Result<()> {
        // A given input runs alone, but nothing is accepted while an example fails.
        let selection = if plan.accept == Accept::No { &plan.cases } else { &Selection::Examples };
        if matches!(selection, Selection::Input | Selection::Files(_)) {
            return Ok(());
        }
        let manifest = match manifest {
            Ok(manifest) => manifest,
            Err(error) => {
                self.add_row(Row::error(self.id, None, Subject::Manifest, &format!("{error:#}")));
                return Ok(());
            }
        };
        for origin in
            selection.examples(self.id, manifest).map_err(|error| usage(error.to_string()))?
        {
            self.add_case(ready, &origin);
        }
        if is_alone && !matches!(selection, Selection::Example(_)) {
            for example in &manifest.examples {
                if let Some(why) = &example.skip {
                    self.entries
                        .push(Entry::Note(format!("{} is skipped: {why}", example.label())));
                }
            }
        }
        Ok(())
    }

    fn add_case(&mut self, ready: &ReadyDay, origin: &Origin) {
        let case = match Case::load(self.id, origin.clone()) {
            Ok(case) => Arc::new(case),
            Err(error) => {
                for key in self.parts.clone().iter().flat_map(|(_, keys)| keys) {
                    let subject = Subject::Case(origin.clone());
                    self.add_row(Row::error(self.id, Some(key), subject, &format!("{error:#}")));
                }
                return;
            }
        };
        self.entries.extend(case.record.warnings.iter().cloned().map(Entry::Warning));
        for (part, keys) in self.parts.clone() {
            if !origin.covers(part) {
                continue;
            }
            let mut examples = Vec::new();
            if origin.example().is_none() {
                let is_example = |step: &&Arc<Step>| step.case.origin.example().is_some();
                examples.extend(
                    self.steps().filter(is_example).filter(|step| step.part == part).cloned(),
                );
            }
            let program = ready.keys.contains(&keys[0]).then(|| ready.program.clone());
            let step = Step {
                program,
                case: case.clone(),
                part,
                keys,
                examples,
                is_faulty: OnceLock::new(),
            };
            self.entries.push(Entry::Step(step.into()));
        }
    }

    fn add_row(&mut self, row: Row) {
        self.entries.push(Entry::Row(row.into()));
    }
}

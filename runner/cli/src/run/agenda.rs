//! All that a run will do for one day, in the order in which it is shown: examples, then inputs.

use super::row::{Row, Subject};
use super::{Accept, Plan};
use crate::build::ReadyDay;
use crate::output::usage;
use crate::workspace::Project;
use anyhow::Result;
use cases::{Case, Ending, Example, Id, Origin, Outcome, Part, Selection, Status};
use puzzle::{Child, Key, Program};
use std::sync::{Arc, OnceLock};

pub struct Agenda {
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
    program: Option<Program>,
    pub case: Arc<Case>,
    pub part: Part,
    pub keys: Vec<Key>,
    /// For an input, the steps of its part's examples, on which its time limit depends.
    pub examples: Vec<Arc<Step>>,
    /// For part 2, the step of part 1 on the same case, if there is one.
    part_one: Option<Arc<Step>>,
    /// One for each solution, once it is solved.
    pub outcomes: OnceLock<Vec<Outcome>>,
    /// What was printed meanwhile, and not yet shown.
    pub printed: OnceLock<Vec<u8>>,
}

impl Agenda {
    /// `is_alone` says that the run has no other day.
    pub fn new(
        project: &Project,
        plan: &Plan,
        id: Id,
        built: &Result<ReadyDay, String>,
        is_alone: bool,
    ) -> Result<Self> {
        let manifest = project.manifest(id);
        let title = manifest.as_ref().map(|manifest| manifest.title.clone()).unwrap_or_default();
        let mut day = Self { id, title, entries: vec![], parts: vec![], lacks_a_file: false };
        let ready = match built {
            Ok(ready) => ready,
            Err(errors) => {
                day.add_row(Row::build_failed(id, errors));
                return Ok(day);
            }
        };
        day.parts = plan.parts(id, &ready.keys);
        if day.parts.is_empty() {
            return Ok(day);
        }
        // A given input runs alone, but nothing is accepted while an example fails.
        let selection = if plan.accept == Accept::No { &plan.cases } else { &Selection::Examples };
        match manifest {
            _ if matches!(selection, Selection::Input | Selection::Files(_)) => {}
            Ok(manifest) => {
                let examples = selection.examples(id, &manifest);
                for example in examples.map_err(|error| usage(error.to_string()))? {
                    day.add_case(plan, ready, &example);
                }
                if is_alone && !matches!(selection, Selection::Example(_)) {
                    day.entries.extend(manifest.examples.iter().filter_map(skip_note));
                }
            }
            Err(error) => day.add_row(Row::error(id, None, Subject::Manifest, &error)),
        }
        let files = plan.cases.files(id, &project.inputs)?;
        day.lacks_a_file = files.is_empty();
        for file in files {
            day.add_case(plan, ready, &file);
        }
        Ok(day)
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Arc<Step>> {
        let entries = self.entries.iter();
        entries.filter_map(|entry| if let Entry::Step(step) = entry { Some(step) } else { None })
    }

    fn add_case(&mut self, plan: &Plan, ready: &ReadyDay, origin: &Origin) {
        let case = match Case::load(self.id, origin.clone()) {
            Ok(case) => Arc::new(plan.with_params(case)),
            Err(error) => {
                for key in self.parts.clone().iter().flat_map(|(_, keys)| keys) {
                    let subject = Subject::Case(origin.clone());
                    self.add_row(Row::error(self.id, Some(key), subject, &error));
                }
                return;
            }
        };
        self.entries.extend(case.record.warnings.iter().cloned().map(Entry::Warning));
        for (part, keys) in self.parts.clone().into_iter().filter(|it| origin.covers(it.0)) {
            let earlier = self.steps().filter(|step| !origin.is_example() && step.part == part);
            let examples = earlier.filter(|step| step.case.origin.is_example()).cloned().collect();
            let part_one =
                self.steps().next_back().filter(|step| Arc::ptr_eq(&step.case, &case)).cloned();
            let program = ready.keys.contains(&keys[0]).then(|| ready.program.clone());
            let (case, outcomes, printed) = (case.clone(), OnceLock::new(), OnceLock::new());
            let step = Step { program, case, part, keys, examples, part_one, outcomes, printed };
            self.entries.push(Entry::Step(step.into()));
        }
    }

    fn add_row(&mut self, row: Row) {
        self.entries.push(Entry::Row(row.into()));
    }
}

fn skip_note(example: &Example) -> Option<Entry> {
    Some(Entry::Note(format!("{} is skipped: {}", example.label(), example.skip.as_ref()?)))
}

impl Step {
    /// Starts a child for each solution that needs a run of its own.
    pub fn start_children(&self, shares_terminal: bool) -> Vec<Option<Result<Child>>> {
        let program_for = |key| self.program.as_ref().filter(|_| self.shared_run(key).is_none());
        self.keys.iter().map(|key| Some(program_for(key)?.start(shares_terminal))).collect()
    }

    /// The outcome of a solution that has no code, or was solved along with part 1.
    pub fn outcome_without_a_run(&self, key: &Key) -> Outcome {
        match self.shared_run(key) {
            Some((part_one, index)) => part_one.outcomes.wait()[index].of_part_two(),
            None => Ending::Unwritten.into(),
        }
    }

    /// Part 1's step, and the place of `key` among its solutions, if one run answers both parts.
    fn shared_run(&self, key: &Key) -> Option<(&Step, usize)> {
        let part_one = self.part_one.as_deref()?;
        Some((part_one, part_one.keys.iter().position(|first| first.also_solves(key))?))
    }

    /// Waits for its outcomes, and returns whether any failed other than by running out of time.
    pub fn has_failed(&self) -> bool {
        let mut statuses =
            self.outcomes.wait().iter().map(|outcome| self.case.judge(self.part, outcome).status);
        statuses.any(|status| status.is_failure() && status != Status::Timeout)
    }
}

//! The answer that would be sent, and the run that gave it.

use crate::build::Programs;
use crate::commands::args::SubmitArgs;
use crate::run::{self, Plan, Row, Style};
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::answer::normalized;
use cases::{Example, Id, Part, Selection, Selector, Status};

pub struct Candidate {
    pub part: Part,
    /// As the site takes it. It is empty if the run gave none.
    pub answer: String,
    /// Whether no solver gave it: it is from `--answer`, or for the last star.
    pub is_typed: bool,
    /// The day's examples, as they were when it ran.
    pub examples: Vec<Example>,
    /// The run: the examples and, unless the answer is typed, the input.
    pub rows: Vec<Row>,
    /// The programs that ran, if any did.
    programs: Option<Programs>,
}

impl Candidate {
    /// The answer given with `--answer`, or else that of the present sources.
    pub fn new(project: &Project, id: Id, part: Part, args: &SubmitArgs) -> Result<Self> {
        let (answer, examples, rows) = (String::new(), Vec::new(), Vec::new());
        let mut candidate = Self { part, answer, is_typed: true, examples, rows, programs: None };
        // The last star has no puzzle, and the site takes any answer for it.
        if !id.parts().contains(&part) {
            return Ok(Self { answer: "0".into(), ..candidate });
        }
        candidate.examples = project.manifest(id).context(id.manifest_name())?.examples;
        let mut plan = Plan { part: Some(part), timeout: args.timeout, ..Plan::default() };
        if let Some(answer) = &args.answer {
            candidate.answer = normalized(answer);
            if candidate.confirmed_examples(part).any(|example| example.covers(part)) {
                plan.cases = Selection::Examples;
                plan.style = Style::Hidden;
                candidate.run(project, id, &plan)?;
            }
        } else {
            candidate.is_typed = false;
            candidate.run(project, id, &plan)?;
            candidate.answer = normalized(candidate.solved_answer().unwrap_or_default());
        }
        Ok(candidate)
    }

    fn run(&mut self, project: &Project, id: Id, plan: &Plan) -> Result<()> {
        // This fails if the workspace has no such day.
        project.select(&[Selector::Day(id)])?;
        let programs = Programs::prepare(project, &[id])?;
        self.rows = run::days(project, plan, &programs)?;
        self.programs = Some(programs);
        Ok(())
    }

    /// Fails if the code or the examples are no longer those that were checked.
    pub fn ensure_current(&self, project: &Project, id: Id) -> Result<()> {
        let Some(programs) = &self.programs else { return Ok(()) };
        programs.ensure_current(id)?;
        let is_same = project.manifest(id).is_ok_and(|now| now.examples == self.examples);
        ensure!(is_same, "the examples of {id} have changed since they ran; run this again");
        Ok(())
    }

    fn solved_answer(&self) -> Option<&str> {
        self.rows.iter().filter(|row| row.example().is_none()).find_map(|row| row.outcome.answer())
    }

    pub fn has_answer(&self) -> bool {
        self.is_typed || self.solved_answer().is_some()
    }

    /// The examples that are neither skipped nor still proposed for `part`, even if they are only
    /// for the other part.
    pub fn confirmed_examples(&self, part: Part) -> impl Iterator<Item = &Example> {
        self.examples.iter().filter(move |it| !it.is_proposed(part) && it.skip.is_none())
    }

    /// The first row of an example that failed. For a typed answer only examples ran, so any
    /// failure counts, such as the build's.
    pub fn failed_example(&self) -> Option<&Row> {
        let mut failed = self.rows.iter().filter(|row| row.status.is_failure());
        failed.find(|row| self.is_typed || row.example().is_some())
    }

    /// The examples' expected answers for both parts, and those that this run gave for them.
    pub fn example_answers(&self) -> Vec<String> {
        let mut answers = Vec::new();
        for example in self.examples.iter().filter(|example| example.skip.is_none()) {
            answers.extend(Part::BOTH.iter().filter_map(|&part| example.answers[part].as_deref()));
        }
        let rows = self.rows.iter().filter(|row| row.example().is_some());
        answers.extend(rows.filter_map(|row| row.outcome.answer()));
        answers.into_iter().map(normalized).collect()
    }
}

/// The numbers of the proposed examples whose answers all come out right, with the default solutions.
/// If only part 1 is `solved`, part 2 doesn't run, so an example with both answers must wait.
pub fn passing_proposals(project: &Project, id: Id, solved: Part) -> Result<Vec<usize>> {
    let mut proposed = project.manifest(id)?.examples;
    proposed.retain(|example| !example.proposed.is_empty());
    if proposed.is_empty() {
        return Ok(Vec::new());
    }
    let part = if solved == Part::One { Some(Part::One) } else { None };
    let plan = Plan { part, cases: Selection::Examples, style: Style::Hidden, ..Plan::default() };
    let rows = run::days(project, &plan, &Programs::prepare(project, &[id])?)?;
    let mut passing = Vec::new();
    for example in proposed {
        let own_rows = rows.iter().filter(|row| row.example() == Some(&example));
        let passed = own_rows.filter(|row| row.status == Status::Correct).count();
        let answers = Part::BOTH.iter().flat_map(|&part| &example.answers[part]).count();
        if answers > 0 && passed == answers {
            passing.push(example.index);
        }
    }
    Ok(passing)
}

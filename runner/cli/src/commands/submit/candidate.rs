//! The answer that would be sent, and what is known against it.

use crate::args;
use crate::output::{self, Hidden};
use crate::project::{Project, manifest_name};
use crate::run::{Inputs, Plan, Row, Run, Solver};
use anyhow::{Context, Result, ensure};
use puzzle::id::{Id, Part, Selector};
use puzzle::manifest::Example;
use puzzle::outcome::Status;

pub struct Candidate {
    pub answer: String,
    /// What the examples give, or should.
    pub examples: Vec<String>,
    /// A reason for suspicion that the run gave.
    pub doubt: Option<String>,
}

impl Candidate {
    /// The answer given with `--answer`, or else that of a fresh build whose examples pass.
    pub fn new(project: &Project, id: Id, part: Part, args: &args::Submit) -> Result<Self> {
        if !id.parts().contains(&part) {
            // The last star has no puzzle, and the site takes any answer for it.
            return Ok(Self { answer: "0".into(), examples: Vec::new(), doubt: None });
        }
        let manifest = project.manifest(id).context(manifest_name(id))?;
        let expected =
            manifest.examples.iter().flat_map(|it| Part::BOTH.map(|part| it.answers[part].clone()));
        let mut examples: Vec<_> = expected.flatten().collect();
        if let Some(answer) = &args.answer {
            let has_examples = manifest.examples.iter().any(|it| !it.guess && it.covers(part));
            let rows =
                if has_examples { run_examples(project, id, Some(part))? } else { Vec::new() };
            let doubt =
                rows.iter().any(|row| row.status.is_failure()).then(|| "an example fails".into());
            return Ok(Self { answer: trimmed(answer), examples, doubt });
        }

        project.select(&[Selector::Day(id)])?;
        let solvers = match project.root {
            Some(_) => Solver::build(project, &[id])?,
            None => Solver::prepare(project, &[id])?,
        };
        let plan = Plan { part: Some(part), timeout: args.timeout, ..Plan::default() };
        let rows = Run::new(project, &plan, &mut *output::view(false)).days(&solvers)?;
        let (trials, real): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.example().is_some());
        ensure!(!trials.iter().any(|row| row.status.is_failure()), "held back: an example fails");
        let answer = real.iter().find_map(|row| row.outcome.ending.answer());
        let is_unsolved = real.iter().all(|row| row.status == Status::Unsolved);
        let why = if is_unsolved { "is unsolved" } else { "failed" };
        let answer = answer.with_context(|| format!("held back: part {part} {why}"))?;

        examples
            .extend(trials.iter().filter_map(|row| row.outcome.ending.answer()).map(Into::into));
        let misses = |row: &&Row| row.expected.is_some() && row.status != Status::Correct;
        let doubt = rows.iter().find(misses).map(|row| match row.example() {
            Some(example) => format!("{} doesn't pass", example.label()),
            None => "the record has another answer".to_owned(),
        });
        Ok(Self { answer: trimmed(answer), examples, doubt })
    }
}

/// The indices of the guessed examples that give all their answers, of parts up to `solved`.
pub fn passing_guesses(project: &Project, id: Id, solved: Part) -> Result<Vec<usize>> {
    let mut guesses = project.manifest(id)?.examples;
    guesses.retain(|example| example.guess);
    if guesses.is_empty() {
        return Ok(Vec::new());
    }
    let rows = run_examples(project, id, (solved == Part::One).then_some(solved))?;
    let passes = |guess: &&Example| {
        let own = rows.iter().filter(|row| row.example().is_some_and(|it| it.index == guess.index));
        let answers = Part::BOTH.into_iter().filter(|&part| guess.answers[part].is_some()).count();
        answers > 0 && own.filter(|row| row.status == Status::Correct).count() == answers
    };
    Ok(guesses.iter().filter(passes).map(|guess| guess.index).collect())
}

fn run_examples(project: &Project, id: Id, part: Option<Part>) -> Result<Vec<Row>> {
    let plan = Plan { part, inputs: Inputs::ExamplesOnly, ..Plan::default() };
    Run::new(project, &plan, &mut Hidden).days(&Solver::prepare(project, &[id])?)
}

/// Without the space around it, unless it is a drawing, whose margin counts.
fn trimmed(answer: &str) -> String {
    if answer.trim().contains('\n') { answer } else { answer.trim() }.to_owned()
}

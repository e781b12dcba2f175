//! Checks a solution's answers before it is timed, and chooses the input to time it on.

use crate::benchmark::Benchmark;
use anyhow::{Context, Result, bail};
use cases::timing::INPUT_VARIABLE;
use cases::{
    Case, InputDir, Judgement, Manifest, Origin, Outcome, Part, Selection, Status, workspace,
};
use puzzle::Program;
use std::env;
use std::time::Duration;

/// After this long a part counts as hanging, unless `AOC_BENCH_TIMEOUT` says otherwise.
const USUAL_LIMIT: Duration = Duration::from_secs(30);

/// What a check finds, short of a failure.
pub enum Readiness {
    /// It can be timed.
    Ready(Box<Checked>),
    /// There is nothing to time, for this reason.
    Skipped(String),
    /// It ran out of time, as this says.
    TooSlow(String),
}

/// A benchmark's input, on which its solution has passed.
pub struct Checked {
    /// The input.
    pub case: Case,
    /// The run on it.
    pub outcome: Outcome,
    /// `Correct`, or `Unchecked` where the input has no record.
    pub status: Status,
}

impl Checked {
    /// The report's word for the input.
    pub fn input_kind(&self) -> &'static str {
        match self.case.origin {
            Origin::Input(_) => "own",
            Origin::File(_) => "sample",
            Origin::Example(_) => "example",
        }
    }
}

impl Benchmark {
    /// Runs the solution on the examples and on its input, in children that may fail or hang
    /// without harm. They are of the program `checker`.
    pub fn check(&self, checker: &Program) -> Result<Readiness> {
        let (id, part) = (self.day.id, self.solution.part);
        let manifest = Manifest::load(id, self.day.manifest).context(id.manifest_name())?;
        let mut examples = Selection::Examples.examples(id, &manifest)?;
        examples.retain(|example| example.covers(part) || self.solution.solves_both);
        for example in &examples {
            let case = Case::load(id, example.clone())?;
            let judgement = self.judge(&case, &self.solve(checker, &case)?);
            if judgement.status.is_failure() {
                return failure(judgement);
            }
        }

        let given = env::var_os(INPUT_VARIABLE).map(|file| Origin::Input(file.into()));
        let own_input = given.or(InputDir::new(None).existing_input(id).map(Origin::Input));
        let origin = own_input.or_else(|| self.sample()).or(examples.into_iter().next());
        let Some(origin) = origin else { return Ok(Readiness::Skipped("it has no input".into())) };
        let name = origin.name();
        let case = Case::load(id, origin).context(name.clone())?;
        let outcome = self.solve(checker, &case)?;
        let judgement = self.judge(&case, &outcome);
        match judgement.status {
            Status::Unsolved => Ok(Readiness::Skipped("it is unsolved".into())),
            status if status.is_failure() => failure(judgement),
            // It is an example that is only proposed.
            _ if judgement.explanation.is_some() => {
                Ok(Readiness::Skipped(format!("it doesn't pass {name}")))
            }
            status => Ok(Readiness::Ready(Checked { case, outcome, status }.into())),
        }
    }

    /// The verdict on its part or, if it solves both and the second is wrong, on that.
    fn judge(&self, case: &Case, outcome: &Outcome) -> Judgement {
        let second = case.judge(Part::Two, &outcome.of_part_two());
        let is_second_wrong = self.solution.solves_both && second.status.is_failure();
        if is_second_wrong { second } else { case.judge(self.solution.part, outcome) }
    }

    fn sample(&self) -> Option<Origin> {
        let path = workspace::day_folder(workspace::root()?, self.day.id)?.join("sample.txt");
        path.exists().then_some(Origin::File(path))
    }

    /// Runs the solution once, in a child of `program`.
    pub(crate) fn solve(&self, program: &Program, case: &Case) -> Result<Outcome> {
        let seconds = env::var("AOC_BENCH_TIMEOUT").ok().map(|text| text.parse()).transpose();
        let given = seconds.context("AOC_BENCH_TIMEOUT must be whole seconds")?;
        let limit = case.limit(given.map(Duration::from_secs), Some(USUAL_LIMIT));
        let child = program.start(false)?;
        child.solve(case, &self.solution.key(), limit, false, &mut Vec::new())
    }
}

fn failure(judgement: Judgement) -> Result<Readiness> {
    let why = judgement.explanation.unwrap_or_default();
    if judgement.status == Status::Timeout { Ok(Readiness::TooSlow(why)) } else { bail!(why) }
}

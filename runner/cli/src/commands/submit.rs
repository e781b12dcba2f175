//! `submit`: works out an answer afresh, holds it back if it can't be right, and sends it once.

mod candidate;

use super::fetch;
use crate::Exit;
use crate::account::stored::{OwnInput, add_guess};
use crate::account::{self, examples};
use crate::args::{self, usage};
use crate::output::terminal;
use crate::project::Project;
use anyhow::{Result, bail, ensure};
use candidate::Candidate;
use puzzle::id::{Id, Part};
use puzzle::outcome::{may_spell, same};
use puzzle::record::Record;
use site::client::{Client, Unanswered};
use site::guard::{self, Objection, earned};
use site::reply::{Kind, Reply, Verdict};

pub fn submit(project: &Project, args: &args::Submit) -> Result<Exit> {
    let id = args.puzzle.or_else(|| project.current_day());
    let id =
        id.ok_or_else(|| usage("name the puzzle to submit, as in `cargo day submit 2025/3`"))?;
    account::ensure_open(id, false)?;
    let submission = Submission { project, args, id, input: OwnInput::read(project, id)? };
    let record = submission.stars()?;
    let open = Part::BOTH.into_iter().find(|&part| earned(&record, part).is_none());
    match args.part.or(open) {
        Some(part) => submission.part(part, &record)?,
        None if args.answer.is_some() => {
            return Err(usage("both parts are solved; add --part to compare"));
        }
        None => id.parts().iter().try_for_each(|&part| submission.part(part, &record))?,
    }
    Ok(Exit::Success)
}

/// Any step that doesn't end in a right answer is an error, so that only a right one exits with 0.
struct Submission<'a> {
    project: &'a Project,
    args: &'a args::Submit,
    id: Id,
    input: OwnInput,
}

impl Submission<'_> {
    /// The record. Where it leaves a star in doubt, the puzzle's page settles that first.
    fn stars(&self) -> Result<Record> {
        let record = self.input.record()?.load()?;
        let is_in_doubt = |part| {
            let is_presumed = part == Part::One && self.args.part == Some(Part::Two);
            earned(&record, part).is_none()
                && self.args.part.is_none_or(|wanted| part <= wanted)
                && (record.answers[part].is_some()
                    || is_presumed
                    || guard::unclear(&record, part).next().is_some())
        };
        if Part::BOTH.into_iter().any(is_in_doubt) {
            return self.refresh(&account::client(self.project)?);
        }
        Ok(record)
    }

    fn refresh(&self, client: &Client) -> Result<Record> {
        fetch::keep(self.project, self.id, &self.input, &client.page(self.id)?, None)?;
        self.input.record()?.load()
    }

    fn part(&self, part: Part, record: &Record) -> Result<()> {
        let is_open = part == Part::One || earned(record, Part::One).is_some();
        ensure!(is_open, "held back: part 2 opens once part 1 is solved; submit that first");
        if let Some(right) = earned(record, part) {
            let candidate = Candidate::new(self.project, self.id, part, self.args)?;
            return self.compare(part, &candidate, right);
        }
        let client = account::client(self.project)?;
        loop {
            // First, so that what is sent is what the code says after the wait.
            if self.args.wait
                && let Some(until) = client.locked_until()?
                && account::time_left(until)?.is_some()
            {
                account::count_down("the lock-out ends", until)?;
            }
            let candidate = Candidate::new(self.project, self.id, part, self.args)?;
            let reply = self.send(&client, part, &candidate)?;
            if !(reply.kind == Kind::TooSoon && self.args.wait) {
                return self.conclude(&client, part, &candidate, &reply);
            }
        }
    }

    fn compare(&self, part: Part, candidate: &Candidate, right: &str) -> Result<()> {
        let (id, answer) = (self.id, &candidate.answer);
        ensure!(
            !may_spell(answer, right),
            "{id} part {part} is already solved; check by eye that it reads {right}"
        );
        ensure!(
            same(answer, right),
            "{id} part {part} is already solved with {right}, so {answer} is wrong"
        );
        terminal::out(format!(
            "{id} part {part} is already solved, and {answer} is its right answer"
        ));
        Ok(())
    }

    /// Sends the answer unless something speaks against it. The guess is on record as unclear
    /// before it leaves, so that neither a crash nor a second runner can lead to its being resent.
    fn send(&self, client: &Client, part: Part, candidate: &Candidate) -> Result<Reply> {
        let (file, answer) = (self.input.record()?, candidate.answer.as_str());
        self.check(client, &file.load()?, part, candidate)?;
        let turn = client.turn()?;
        let index = file.update(|record| {
            self.check(client, record, part, candidate)?;
            add_guess(record, part, answer, Verdict::Unclear)?;
            Ok(record.guesses.len() - 1)
        })?;
        terminal::note(format!("sending {answer} for {} part {part}", self.id));
        let reply = turn.answer(self.id, part, answer);
        let verdict = match &reply {
            Ok(reply) => reply.verdict(),
            Err(Unanswered { may_have_arrived: true, .. }) => Verdict::Unclear,
            Err(_) => Verdict::NotJudged,
        };
        // Shown and remembered first, so that a failure to write the record loses neither.
        let locked = reply.as_ref().map_or(Ok(()), |reply| {
            terminal::out(textwrap::fill(&reply.text, 80));
            reply.lock_out.map_or(Ok(()), |length| client.lock_out(length))
        });
        file.update(|record| {
            if let Some(guess) =
                record.guesses.get_mut(index).filter(|guess| guess.answer == answer)
            {
                verdict.word().clone_into(&mut guess.verdict);
            }
            // A drawing that was accepted stays, since that, not its letters, is what later runs give.
            let is_drawing = record.answers[part].as_ref().is_some_and(|old| old.contains('\n'));
            let keeps_drawing = is_drawing && self.args.answer.is_some();
            if verdict == Verdict::Correct && self.id.parts().contains(&part) && !keeps_drawing {
                record.answers[part] = Some(answer.to_owned());
            }
            // An accepted answer that the site has now refuted mustn't pass as correct.
            let accepted = record.answers[part].take();
            record.answers[part] =
                accepted.filter(|it| guard::refutation(record, part, it).is_none());
            Ok(())
        })?;
        locked?;
        reply.map_err(|Unanswered { error, may_have_arrived }| {
            error.context(if may_have_arrived {
                "no verdict, and the answer won't be resent"
            } else {
                "not judged"
            })
        })
    }

    fn check(
        &self,
        client: &Client,
        record: &Record,
        part: Part,
        candidate: &Candidate,
    ) -> Result<()> {
        ensure!(earned(record, part).is_none(), "held back: part {part} has just been solved");
        let objection = guard::objection(record, &candidate.examples, part, &candidate.answer);
        match objection.or(candidate.doubt.clone().map(Objection::Suspicion)) {
            Some(Objection::Certain(why)) => bail!("held back: {why}"),
            Some(Objection::Suspicion(why)) if !self.args.force => {
                bail!("held back: {why}; --force sends it anyway")
            }
            _ => {}
        }
        match client.locked_until()?.map(account::time_left).transpose()?.flatten() {
            Some(left) => {
                bail!("held back: locked out for {}; --wait sits it out", account::wait_text(left))
            }
            None => Ok(()),
        }
    }

    fn conclude(
        &self,
        client: &Client,
        part: Part,
        candidate: &Candidate,
        reply: &Reply,
    ) -> Result<()> {
        let (id, answer) = (self.id, &candidate.answer);
        let wait = account::wait_text(reply.lock_out.unwrap_or_default());
        match reply.kind {
            Kind::Judged(Verdict::Correct) => {
                terminal::out(format!("{id} part {part}: {answer} is right"));
                // The star is earned whatever happens now.
                if let Err(error) = self.after_star(client, part) {
                    terminal::warning(format!("{error:#}; `cargo day fetch {id}` tries again"));
                }
                Ok(())
            }
            Kind::Judged(verdict) => {
                bail!("{answer} is {}; the next try is in {wait}", verdict.word().replace('-', " "))
            }
            Kind::TooSoon => bail!("not judged: locked out for {wait}; --wait sits it out"),
            Kind::WrongLevel if !id.parts().contains(&part) => {
                bail!("not judged: the last star needs all the others, or is already yours")
            }
            Kind::WrongLevel => match earned(&self.refresh(client)?, part) {
                Some(right) => self.compare(part, candidate, right),
                None => bail!("not judged: part {part} isn't open for this account"),
            },
            Kind::Empty | Kind::LoggedOut => bail!("not judged: the site saw no answer"),
            Kind::Unclear => {
                bail!("that reply is unclear, so there is no verdict; see the puzzle's page")
            }
        }
    }

    fn after_star(&self, client: &Client, part: Part) -> Result<()> {
        let passing = candidate::passing_guesses(self.project, self.id, part)?;
        examples::confirm(self.project, self.id, |example| passing.contains(&example.index))?;
        if part == Part::One {
            self.refresh(client)?;
            terminal::out(format!("next: `cargo day read {}` shows part 2", self.id));
        }
        Ok(())
    }
}

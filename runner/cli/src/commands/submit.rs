//! `submit`: works out an answer afresh, holds it back if it can't be right, and sends it once.

mod candidate;
mod holds;

use super::args::SubmitArgs;
use crate::account::stored::{OwnInput, add_submission};
use crate::account::{self, examples};
use crate::output::{terminal, usage};
use crate::workspace::Project;
use anyhow::{Context, Result, bail, ensure};
use candidate::Candidate;
use cases::answer::{is_drawing, same};
use cases::{Id, Part, Record, Verdict};
use holds::Facts;
use site::{Client, Reply, ReplyKind, Turn, Unanswered};
use std::process::ExitCode;
use std::time::Duration;

const LAST_STAR: &str = "the last star needs all the others; `cargo day status --sync` shows them";

pub fn submit(project: &Project, args: &SubmitArgs) -> Result<ExitCode> {
    let id = args.puzzle.or_else(|| project.current_day());
    let id = id.ok_or(usage("name the puzzle to submit, as in `cargo day submit 2025/3`"))?;
    account::ensure_open(id, false)?;
    let submit = Submit { project, args, id, input: OwnInput::read(project, id)? };
    let record = submit.stars()?;
    let open = Part::BOTH.into_iter().find(|&part| record.earned(part).is_none());
    let next = Vec::from_iter(args.part.or(open));
    let problem = "both parts are solved; add --part to compare";
    ensure!(!next.is_empty() || args.answer.is_none(), usage(problem));
    for &part in if next.is_empty() { id.parts() } else { &next } {
        submit.part(part, &record)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Any step that doesn't end in a right answer is an error, so that only a right one exits with 0.
struct Submit<'a> {
    project: &'a Project,
    args: &'a SubmitArgs,
    id: Id,
    input: OwnInput,
}

impl Submit<'_> {
    /// The record. Where it leaves a star in doubt, the puzzle's page settles that first.
    fn stars(&self) -> Result<Record> {
        let record = self.input.record()?.load()?;
        let is_in_doubt = |part| {
            let is_presumed = part == Part::One && self.args.part == Some(Part::Two);
            record.earned(part).is_none()
                && self.args.part.is_none_or(|wanted| part <= wanted)
                && (record.answers[part].is_some()
                    || is_presumed
                    || record.judged(part, Verdict::Unclear).next().is_some())
        };
        if Part::BOTH.into_iter().any(is_in_doubt) {
            return self.refresh(&account::client(self.project)?);
        }
        Ok(record)
    }

    fn refresh(&self, client: &Client) -> Result<Record> {
        self.input.keep(self.project, client, &client.page(self.id)?, None)?;
        self.input.record()?.load()
    }

    fn part(&self, part: Part, record: &Record) -> Result<()> {
        let candidate = || Candidate::new(self.project, self.id, part, self.args);
        if let Some(right) = record.earned(part) {
            return self.compare(&candidate()?, right);
        }
        let client = account::client(self.project)?;
        loop {
            // First, so that what is sent is what the code says after the wait.
            if let Some(left) = locked_for(&client)?.filter(|_| self.args.wait) {
                account::count_down("the lock-out ends", site::calendar::now()? + left)?;
            }
            let candidate = candidate()?;
            let Some(reply) = self.send(&client, &candidate)? else { continue };
            if reply.kind != ReplyKind::TooSoon || !self.args.wait {
                return self.conclude(&client, &candidate, &reply);
            }
        }
    }

    fn compare(&self, candidate: &Candidate, right: &str) -> Result<()> {
        let (part, answer) = (candidate.part, &candidate.answer);
        let solved = format!("{} part {part} is already solved", self.id);
        if !self.id.parts().contains(&part) {
            terminal::out(solved);
            return Ok(());
        }
        ensure!(candidate.has_answer(), "{solved}, but now it gives no answer");
        ensure!(!is_drawing(answer), "{solved}; check by eye that it reads {right}");
        ensure!(same(answer, right), "{solved} with {right}, so {answer} is wrong");
        let examples_pass = candidate.is_typed || candidate.failed_example().is_none();
        ensure!(examples_pass, "{solved}, but an example fails");
        terminal::out(format!("{solved}, and {answer} is its right answer"));
        Ok(())
    }

    /// Sends the answer unless something speaks against it. It gives no reply if there is a
    /// lock-out to wait for first, which another runner may just have caused.
    fn send(&self, client: &Client, candidate: &Candidate) -> Result<Option<Reply>> {
        let (file, part, answer) =
            (self.input.record()?, candidate.part, candidate.answer.as_str());
        let check = |record: &Record| {
            let locked_for = if self.args.wait { None } else { locked_for(client)? };
            holds::check(&Facts { part, candidate, record, locked_for }, self.args.force)
        };
        check(&file.load()?)?;
        self.input.ensure_given_to(client).context("held back")?;
        let turn = client.turn()?;
        if self.args.wait && locked_for(client)?.is_some() {
            return Ok(None);
        }
        candidate.ensure_current(self.project, self.id).context("nothing is sent")?;
        let is_same = OwnInput::read(self.project, self.id)?.text == self.input.text;
        ensure!(is_same, "nothing is sent: the input has changed meanwhile; run this again");
        // On record before it leaves, so that neither a crash nor a second runner resends it.
        let index = file.update(|record| {
            check(record)?;
            add_submission(record, part, answer, Verdict::Unclear)?;
            Ok(record.submissions.len() - 1)
        })?;
        terminal::note(format!("sending {answer} for {} part {part}", self.id));
        let reply = turn.answer(self.id, part, answer);
        let verdict = match &reply {
            Ok(reply) => reply.verdict(),
            Err(Unanswered { may_have_arrived: true, .. }) => Verdict::Unclear,
            Err(_) => Verdict::NotJudged,
        };
        // Shown and remembered first, so that a failure to write the record loses neither.
        let locked = reply.as_ref().map_or(Ok(()), |reply| show_and_remember(&turn, reply));
        file.update(|record| {
            if let Some(sent) = record.submissions.get_mut(index).filter(|it| it.answer == answer) {
                sent.verdict = verdict;
            }
            self.settle(record, part, candidate, verdict);
            Ok(())
        })?;
        locked?;
        let is_open = verdict == Verdict::Unclear;
        let state =
            if is_open { "no verdict, and the answer won't be resent" } else { "not judged" };
        reply.map(Some).map_err(|unanswered| unanswered.error.context(state))
    }

    /// Brings the part's recorded answer in line with the site's latest verdict.
    fn settle(&self, record: &mut Record, part: Part, candidate: &Candidate, verdict: Verdict) {
        let accepted = record.answers[part].as_deref();
        // An accepted drawing outlasts its typed letters, since it is what later runs give.
        let keeps_its_drawing = candidate.is_typed && accepted.is_some_and(is_drawing);
        if verdict == Verdict::Correct && self.id.parts().contains(&part) && !keeps_its_drawing {
            record.answers[part] = Some(candidate.answer.clone());
        } else if accepted.is_some_and(|accepted| record.refutation(part, accepted).is_some()) {
            record.answers[part] = None;
        }
    }

    fn conclude(&self, client: &Client, candidate: &Candidate, reply: &Reply) -> Result<()> {
        let (id, part, answer) = (self.id, candidate.part, &candidate.answer);
        let wait = account::wait_text(reply.lock_out.unwrap_or_default());
        match reply.kind {
            ReplyKind::Judged(Verdict::Correct) => {
                terminal::out(format!("{id} part {part}: {answer} is right"));
                // The star is earned whatever happens now.
                if let Err(error) = self.after_star(client, part) {
                    terminal::warning(format!("{error:#}; `cargo day fetch {id}` tries again"));
                }
                Ok(())
            }
            ReplyKind::Judged(verdict) => {
                bail!("{answer} is {}; the next try is in {wait}", verdict.word().replace('-', " "))
            }
            ReplyKind::TooSoon => bail!("not judged: locked out for {wait}; --wait sits it out"),
            ReplyKind::WrongLevel => match self.refresh(client)?.earned(part) {
                Some(right) => self.compare(candidate, right),
                None if !id.parts().contains(&part) => bail!("not judged: {LAST_STAR}"),
                None => {
                    bail!("not judged: part {part} isn't open to this account; check the login")
                }
            },
            ReplyKind::Empty | ReplyKind::LoggedOut => bail!("not judged: the site saw no answer"),
            ReplyKind::Unclear => {
                bail!("that reply is unclear, so there is no verdict; see the puzzle's page")
            }
        }
    }

    fn after_star(&self, client: &Client, part: Part) -> Result<()> {
        let passing = candidate::passing_proposals(self.project, self.id, part)?;
        examples::confirm(self.project, self.id, |example| passing.contains(&example.index))?;
        if part == Part::One {
            self.refresh(client)?;
            terminal::out(format!("next: `cargo day read {} --part 2`", self.id));
        }
        Ok(())
    }
}

/// How long the account's lock-out still lasts, if there is one.
fn locked_for(client: &Client) -> Result<Option<Duration>> {
    client.locked_until()?.map_or(Ok(None), account::time_left)
}

fn show_and_remember(turn: &Turn, reply: &Reply) -> Result<()> {
    terminal::out(textwrap::fill(&reply.text, 80));
    reply.lock_out.map_or(Ok(()), |length| turn.lock_out(length))
}

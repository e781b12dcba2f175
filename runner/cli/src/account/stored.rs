//! Keeps what a puzzle's page says beside the input: its text, and the answers already earned.

use super::examples::{self, Block};
use crate::output::terminal;
use crate::workspace::{Project, private};
use anyhow::{Context, Result, ensure};
use cases::answer::{is_drawing, normalized, same};
use cases::workspace::name_of;
use cases::{Id, Part, Record, RecordFile, Submission, Verdict, files, input, text};
use site::{Client, Page, calendar};
use std::path::PathBuf;

/// The user's own input for one puzzle.
pub struct OwnInput {
    id: Id,
    path: PathBuf,
    pub text: String,
}

impl OwnInput {
    pub fn read(project: &Project, id: Id) -> Result<Self> {
        let path = project.inputs.existing_input(id);
        let path =
            path.with_context(|| format!("no input for {id}; get it with `cargo day fetch {id}`"))?;
        Ok(Self { id, text: input::read(&path).context(name_of(&path))?, path })
    }

    pub fn record(&self) -> Result<RecordFile<'_>> {
        RecordFile::beside(&self.path, self.id, &self.text).context("this input has no record")
    }

    /// Fails unless this is the input that the site gives to the login. What the site says of an
    /// answer holds for no other.
    pub fn ensure_given_to(&self, client: &Client) -> Result<()> {
        let (id, name) = (self.id, name_of(&self.path));
        ensure!(
            client.is_own_input(id, &self.text)?,
            "{name} isn't the input that the site gives to this login, and may be another account's; \
             log in as that account, or move the input and its record away and run `cargo day fetch {id}`"
        );
        Ok(())
    }

    /// Stores all that the puzzle's page tells. See [`examples::propose`] for `block`.
    pub fn keep(
        &self,
        project: &Project,
        client: &Client,
        page: &Page,
        block: Block,
    ) -> Result<()> {
        store_text(project, self.id, page)?;
        examples::propose(project, self.id, page, &self.text, block)?;
        self.record_earned(client, page)
    }

    /// Records the answers that `page` shows as earned. An answer that the user wrote stays.
    fn record_earned(&self, client: &Client, page: &Page) -> Result<()> {
        let file = self.record()?;
        let known = file.load()?;
        let is_shown = |part| page.earned[part].is_some() || page.is_complete;
        if Part::BOTH.into_iter().all(|part| !is_shown(part) || known.earned(part).is_some()) {
            return Ok(());
        }
        self.ensure_given_to(client).context("the site's answers are not recorded")?;
        file.update(|record| {
            for part in Part::BOTH {
                let Some(answer) = &page.earned[part] else { continue };
                if record.earned(part).is_none() {
                    add_submission(record, part, answer, Verdict::Correct)?;
                }
                let written = record.answers[part].get_or_insert_with(|| answer.clone());
                if !same(written, answer) && !is_drawing(&normalized(written)) {
                    let name = name_of(&file.path);
                    let theirs = format!("but the site took {answer}");
                    terminal::warning(format!("{name} has {written} for part {part}, {theirs}"));
                }
            }
            // The last day's second star has no answer. It is claimed with a 0.
            if page.is_complete && record.earned(Part::Two).is_none() {
                add_submission(record, Part::Two, "0", Verdict::Correct)?;
            }
            Ok(())
        })
    }
}

/// Adds a submission that is made now.
pub fn add_submission(to: &mut Record, part: Part, answer: &str, verdict: Verdict) -> Result<()> {
    let time = humantime::format_rfc3339_seconds(calendar::now()?).to_string();
    let answer = answer.to_owned();
    to.submissions.push(Submission { part, answer, verdict, time, is_overruled: false });
    Ok(())
}

/// The page as it was last fetched, if it was.
pub fn page(project: &Project, id: Id) -> Option<Page> {
    Page::parse(text::read_file(&page_path(project, id)).ok()??).ok()
}

/// Stores the page for `read`, and adds the parts that the Markdown copy lacks to its end, so
/// that the user's notes in it stay.
pub fn store_text(project: &Project, id: Id, page: &Page) -> Result<()> {
    let path = project.inputs.input(id).with_extension("md");
    private::hide_downloads(&project.inputs, id)?;
    let lock = files::lock_beside(&path)?;
    let old = text::read_file(&path).context(name_of(&path))?.unwrap_or_default();
    let mut missing = String::new();
    for article in &page.articles {
        let markdown = article.markdown();
        if markdown.lines().next().is_some_and(|heading| !old.contains(heading)) {
            missing += &markdown;
        }
    }
    if !missing.is_empty() {
        let gap = if old.is_empty() { "" } else { "\n\n" };
        lock.replace(&path, format!("{}{gap}{}\n", old.trim_end(), missing.trim_end()).as_bytes())?;
        terminal::out(format!("{id}: puzzle text in {}", name_of(&path)));
    }
    lock.replace(&page_path(project, id), page.html.as_bytes())
}

/// Markdown can't highlight inside a block of code, so `read` shows this copy.
fn page_path(project: &Project, id: Id) -> PathBuf {
    project.inputs.input(id).with_file_name(format!(".day{}.html", id.day))
}

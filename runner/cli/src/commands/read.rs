//! `read`: shows a puzzle's text.

use super::args;
use crate::account::{self, prose, stored};
use crate::output::terminal;
use crate::workspace::Project;
use anyhow::{Context, Result, bail, ensure};
use cases::{Id, Part, Record};
use site::{Cookie, Page};
use std::process::ExitCode;

pub fn read(project: &Project, args: &args::ReadArgs) -> Result<ExitCode> {
    let id = project.day_or_default(args.puzzle)?;
    if args.open {
        let anchor = if args.part == Some(Part::Two) { "#part2" } else { "" };
        let url = site::page_url(id)? + anchor;
        terminal::out(&url);
        open::that(url).context("can't start a browser; open that address yourself")?;
        return Ok(ExitCode::SUCCESS);
    }
    let page = match stored::page(project, id) {
        Some(page) if page.articles.len() > 1 || args.part == Some(Part::One) => page,
        Some(page) if args.part.is_none() && !has_first_answer(project, id) => page,
        Some(page) if args.part.is_none() => download(project, id).unwrap_or_else(|error| {
            terminal::warning(format!("this is the stored copy, which may lack part 2: {error:#}"));
            page
        }),
        _ => download(project, id)?,
    };
    for (part, article) in Part::BOTH.into_iter().zip(&page.articles) {
        if args.part.is_none_or(|wanted| wanted == part) {
            prose::show(article);
        }
    }
    if page.articles.len() < 2 && args.part == Some(Part::Two) {
        ensure!(!page.is_logged_out, "part 2 needs a login; run `cargo day login`");
        bail!("part 2 opens once part 1 is solved; `cargo day submit {id}` sends that");
    } else if page.articles.len() < 2 && args.part.is_none() {
        terminal::note(format!(
            "if you solved part 1 elsewhere, `cargo day fetch {id}` gets part 2"
        ));
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether the record has an answer to part 1, so that part 2 may be open.
fn has_first_answer(project: &Project, id: Id) -> bool {
    Record::beside(&project.inputs.input(id))
        .is_ok_and(|record| record.answers[Part::One].is_some())
}

/// Part 1 needs no login.
fn download(project: &Project, id: Id) -> Result<Page> {
    account::ensure_open(id, false)?;
    let page = account::client_with(project, Cookie::find()?, None)?.page(id)?;
    if !page.is_logged_out {
        stored::store_text(project, id, &page)?;
    }
    Ok(page)
}

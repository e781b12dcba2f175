//! `read`: shows a puzzle's text.

use super::args;
use crate::account::{self, prose, stored};
use crate::output::terminal;
use crate::workspace::Project;
use anyhow::Result;
use cases::id::{Id, Part};
use cases::record::Record;
use site::login::Cookie;
use site::page::Page;
use std::process::ExitCode;

pub fn read(project: &Project, args: &args::ReadArgs) -> Result<ExitCode> {
    let id = project.day_or_default(args.puzzle)?;
    let page = match stored::page(project, id) {
        None => download(project, id)?,
        Some(page) if is_current(project, id, &page) => page,
        Some(page) => download(project, id).unwrap_or_else(|error| {
            terminal::warning(format!("this is the stored copy, which may lack part 2: {error:#}"));
            page
        }),
    };
    for article in &page.articles {
        prose::show(article);
    }
    if page.articles.len() < 2 {
        terminal::note(format!(
            "if you solved part 1 elsewhere, `cargo day fetch {id}` gets part 2"
        ));
    }
    Ok(ExitCode::SUCCESS)
}

/// A copy is current if it has both parts, or if nothing suggests that part 1 is solved.
fn is_current(project: &Project, id: Id, page: &Page) -> bool {
    let record = Record::beside(&project.inputs.input(id)).unwrap_or_default();
    page.articles.len() > 1 || record.answers[Part::One].is_none()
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

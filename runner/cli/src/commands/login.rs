//! `login`: checks a session cookie, and stores it.

use super::args;
use crate::account;
use crate::output::{terminal, usage};
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use console::Term;
use site::login::Cookie;
use std::env;
use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;

/// Far more than any cookie, in any encoding.
const LONGEST_COOKIE: u64 = 1 << 16;
const WHERE_TO_LOOK: &str =
    "Log in to adventofcode.com, and find the cookie `session` in your browser.";

pub fn login(project: &Project, args: &args::LoginArgs) -> Result<ExitCode> {
    let refusal = "a cookie isn't taken as an argument; run `cargo day login` and paste it";
    ensure!(args.cookie.is_empty(), usage(refusal));
    let mut contact = args.contact.clone();
    let pasted = if io::stdin().is_terminal() {
        let term = Term::stderr();
        if account::contacts(project, contact.as_deref()).is_empty() {
            terminal::note(account::WHY_CONTACT);
            term.write_str("Your repository's URL, or an email address: ")?;
            contact = Some(term.read_line()?.trim().to_owned());
        }
        terminal::note(WHERE_TO_LOOK);
        term.write_str("Its value (not shown): ")?;
        term.read_secure_line()?
    } else {
        cases::text::read(io::stdin().take(LONGEST_COOKIE)).context("standard input")?
    };
    let cookie = Cookie::parse(&pasted, "what you entered".into())?;
    let cookie = account::client_with(project, Some(cookie), contact.as_deref())?.check_login()?;
    let file = cookie.store(contact.as_deref())?;
    terminal::out(format!("logged in; the cookie is in {}", file.display()));
    if env::var_os("AOC_SESSION").is_some_and(|value| !value.is_empty()) {
        terminal::warning("AOC_SESSION is set and comes first; unset it to use this login");
    }
    Ok(ExitCode::SUCCESS)
}

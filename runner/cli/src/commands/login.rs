//! `login`: checks a session cookie, and stores it.

use super::args;
use crate::account;
use crate::output::{terminal, usage};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use console::Term;
use site::Cookie;
use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

const WHERE_TO_LOOK: &str =
    "Log in to adventofcode.com, and find the cookie `session` in your browser.";

pub fn login(project: &Project, args: &args::LoginArgs) -> Result<ExitCode> {
    let refusal = "a cookie isn't taken as an argument; run `cargo day login` and paste it";
    ensure!(args.cookie.is_empty(), usage(refusal));
    let mut contact = args.contact.clone();
    if io::stdin().is_terminal() {
        if account::contacts(project, contact.as_deref()).is_empty() {
            terminal::note(account::WHY_CONTACT);
            let term = Term::stderr();
            term.write_str("Your repository's URL, or an email address: ")?;
            contact = Some(term.read_line()?.trim().to_owned());
        }
        terminal::note(WHERE_TO_LOOK);
    }
    let pasted = terminal::read_secret("Its value")?;
    let cookie = Cookie::parse(&pasted, "what you entered".into())?;
    let cookie = account::client_with(project, Some(cookie), contact.as_deref())?.check_login()?;
    let file = cookie.store(contact.as_deref())?;
    terminal::out(format!("logged in; the cookie is in {}", file.display()));
    if env::var_os("AOC_SESSION").is_some_and(|value| !value.is_empty()) {
        terminal::warning("AOC_SESSION is set and comes first; unset it to use this login");
    }
    Ok(ExitCode::SUCCESS)
}

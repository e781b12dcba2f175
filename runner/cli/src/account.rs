//! What the site's commands share: the client, waiting, and keeping what a page says.

pub mod board;
pub mod examples;
pub mod proposals;
pub mod prose;
pub mod stored;

use crate::output::progress::Progress;
use crate::output::terminal;
use crate::workspace::Project;
use crate::workspace::tool::{Source, public_url};
use anyhow::{Context, Result, ensure};
use cases::{Id, toml};
use site::{Client, Cookie, calendar, login};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

/// Waited beyond a deadline, in case this machine's clock is a little ahead of the site's.
const MARGIN: Duration = Duration::from_secs(1);

/// What a contact is for, and what to give.
pub const WHY_CONTACT: &str = "the site asks that requests name whoever maintains the tool; the \
    address of your repository will do";

/// A client for the user's account.
pub fn client(project: &Project) -> Result<Client> {
    let cookie = Cookie::find()?.context("there is no login; run `cargo day login`")?;
    client_with(project, Some(cookie), None)
}

/// A client with this cookie, and with the `given` contact in place of the stored one.
pub fn client_with(
    project: &Project,
    cookie: Option<Cookie>,
    given: Option<&str>,
) -> Result<Client> {
    let contacts = contacts(project, given);
    ensure!(
        !contacts.is_empty(),
        "{WHY_CONTACT}; give it to `cargo day login --contact`, or set AOC_CONTACT, or \
         `repository` under [workspace.package]"
    );
    if let Some(Cookie { source, is_borrowed: true, .. }) = &cookie {
        let remedy = "`cargo day login` stores your own";
        terminal::note(format!("using another tool's login, from {source}; {remedy}"));
    }
    let source = project.root.and_then(Source::public_address);
    Client::new(cookie, &[Vec::from_iter(source), contacts].concat().join("; "))
}

/// The workspace's repository, and the contact that the user gave, as far as they are known.
pub fn contacts(project: &Project, given: Option<&str>) -> Vec<String> {
    let manifest = project.root.and_then(|root| toml::read(&root.join("Cargo.toml")).ok());
    let manifest = manifest.unwrap_or_default();
    let repository = toml::text_at(&manifest, &["workspace", "package", "repository"]);
    let mut personal = given.map_or(env::var("AOC_CONTACT").unwrap_or_default(), str::to_owned);
    if personal.trim().is_empty() {
        personal = login::stored_contact().unwrap_or_default();
    }
    let known = repository.into_iter().chain([&*personal]).filter(|text| !text.trim().is_empty());
    let is_url = |text: &str| text.starts_with("http") && text.contains("://");
    known.map(|text| if is_url(text) { public_url(text) } else { text.to_owned() }).collect()
}

/// The time until `deadline`, if it is yet to come.
pub fn time_left(deadline: SystemTime) -> Result<Option<Duration>> {
    Ok(deadline.duration_since(calendar::now()?).ok().filter(|left| !left.is_zero()))
}

/// A wait in whole seconds, such as `4m 47s`.
pub fn wait_text(time: Duration) -> String {
    let seconds = time.as_secs() + u64::from(time.subsec_nanos() > 0);
    humantime::format_duration(Duration::from_secs(seconds)).to_string()
}

/// Returns once `id` is open: at once, after a countdown, or as an error if it mustn't wait.
pub fn ensure_open(id: Id, wait: bool) -> Result<()> {
    let Some(left) = time_left(calendar::unlock(id))? else { return Ok(()) };
    let left = wait_text(left);
    ensure!(wait, "{id} unlocks in {left}; `cargo day fetch {id} --wait` waits for it");
    count_down(&format!("{id} unlocks"), calendar::unlock(id))
}

/// Sleeps until just after `deadline`, in short steps, so that a suspended laptop isn't late.
pub fn count_down(what: &str, deadline: SystemTime) -> Result<()> {
    terminal::note(format!("{what} in {}", wait_text(time_left(deadline)?.unwrap_or_default())));
    let (mut progress, start) = (Progress::new("waiting".into()), Instant::now());
    while let Some(left) = time_left(deadline + MARGIN)? {
        progress
            .show(start.elapsed(), || format!("{} left", wait_text(left.saturating_sub(MARGIN))));
        thread::sleep(left.min(Duration::from_millis(100)));
    }
    Ok(())
}

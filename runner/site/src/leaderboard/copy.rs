//! The stored copy of a board, which keeps requests for it 15 minutes apart, as the site asks.
//!
//! Copies hold other people's names, and a read-only link's key is a secret. So both are kept with
//! the user's settings, where only the user can read them, and never in a workspace.

use super::{BoardAddress, Member, members};
use crate::{Client, Unanswered, calendar, state};
use anyhow::{Context, Error, Result, anyhow, bail};
use cases::Lock;
use cases::files::{self, FORMAT};
use cases::text::{self, sha256};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_mins(15);
/// The file that names the board which was shown last.
const LAST: &str = "last.json";

/// A board, as new as it may be.
pub struct Board {
    /// Best first.
    pub members: Vec<Member>,
    /// The id of the member who is the user, if that is known.
    pub own_id: Option<u64>,
    /// The time since it was fetched.
    pub age: Duration,
    /// Why it is older than it should be, if it is.
    pub failure: Option<Error>,
}

/// The id of the board that was shown last.
pub fn last_id() -> Result<Option<u64>> {
    Ok(load(&path(LAST)?)?["id"].as_u64())
}

/// The key of the read-only link with which a board was last shown, if there is one.
pub fn stored_key(id: u64) -> Result<Option<String>> {
    Ok(load(&key_file(id)?)?["view_key"].as_str().map(str::to_owned))
}

pub(crate) fn key_file(id: u64) -> Result<PathBuf> {
    path(&format!("key-{id}.json"))
}

/// A board, from its copy or else from the site. It becomes the one that was shown last.
pub fn board(client: &Client, year: u16, address: &BoardAddress) -> Result<Board> {
    let id = address.id;
    let file = path(&format!("{year}-{id}.json"))?;
    // Held throughout, so that a second runner waits for this one's copy.
    let lock = files::lock_beside(&file)?;
    let mut copy = load(&file)?;
    let now = calendar::now()?;
    let user_file = path(&format!("user-{}.json", client.account()))?;
    let mut failure = None;
    if age(&copy["fetched"], now).is_none_or(|age| age >= INTERVAL) {
        failure = refresh(client, year, address, &mut copy, |copy| save(&lock, &file, copy)).err();
        // Asked once for each login. If that fails, the user's row just isn't marked yet.
        if failure.is_none()
            && !user_file.exists()
            && let Ok(own_id) = client.user_id()
        {
            save(&lock, &user_file, &json!({ "format": FORMAT, "id": own_id }))?;
        }
    }
    let Some(age) = age(&copy["fetched"], now) else {
        return Err(failure.unwrap_or_else(|| anyhow!("there is no copy of the board")));
    };
    let members = members(&copy["board"]).with_context(|| damaged(&file))?;
    if last_id()? != Some(id) {
        save(&lock, &path(LAST)?, &json!({ "format": FORMAT, "id": id }))?;
    }
    if let Some(key) = address.view_key.as_ref().filter(|_| failure.is_none()) {
        save(&lock, &key_file(id)?, &json!({ "format": FORMAT, "view_key": key }))?;
    }
    Ok(Board { members, own_id: load(&user_file)?["id"].as_u64(), age, failure })
}

/// Asks the site, unless a request has failed in the last 15 minutes.
fn refresh(
    client: &Client,
    year: u16,
    address: &BoardAddress,
    copy: &mut Value,
    save: impl Fn(&Value) -> Result<()>,
) -> Result<()> {
    let now = calendar::now()?;
    // Another login or key may succeed where the last one failed, so it needn't wait.
    let account = sha256(client.account() + address.view_key.as_deref().unwrap_or_default());
    if copy["failed"]["account"] == account
        && let Some(age) = age(&copy["failed"]["time"], now)
        && age < INTERVAL
    {
        let why = copy["failed"]["why"].as_str().unwrap_or_default();
        let minutes = INTERVAL.saturating_sub(age).as_secs().div_ceil(60);
        bail!("{why} (the site is asked again in {minutes} min)");
    }
    // The request is stored as failed before it leaves, so that it counts even after a crash.
    let time = humantime::format_rfc3339_millis(now).to_string();
    let why = "the last request was interrupted";
    copy["failed"] = json!({ "time": time, "account": account, "why": why });
    save(copy)?;
    match client.board(year, address) {
        Ok(board) => {
            *copy = json!({ "format": FORMAT, "fetched": time, "board": board });
            save(copy)
        }
        Err(Unanswered { error, may_have_arrived }) => {
            let failed = json!({ "time": time, "account": account, "why": format!("{error:#}") });
            copy["failed"] = if may_have_arrived { failed } else { Value::Null };
            save(copy)?;
            Err(error)
        }
    }
}

/// How far a stored time is from now. One in the future counts too, so that a clock which was
/// wrong doesn't block requests for long.
fn age(time: &Value, now: SystemTime) -> Option<Duration> {
    let time = humantime::parse_rfc3339(time.as_str()?).ok()?;
    Some(now.duration_since(time).unwrap_or_else(|ahead| ahead.duration()))
}

/// Copies have a folder of their own, because each request locks the folder above it.
fn path(name: &str) -> Result<PathBuf> {
    Ok(state::path("leaderboards")?.join(name))
}

fn load(file: &Path) -> Result<Value> {
    let Some(text) = text::read_file(file).with_context(|| file.display().to_string())? else {
        return Ok(json!({ "format": FORMAT }));
    };
    let stored: Value = serde_json::from_str(&text).with_context(|| damaged(file))?;
    let format = stored["format"].as_i64().with_context(|| damaged(file))?;
    files::check_format(Some(format)).with_context(|| file.display().to_string())?;
    Ok(stored)
}

fn save(lock: &Lock, file: &Path, value: &Value) -> Result<()> {
    lock.replace_privately(file, format!("{value}\n").as_bytes())
}

fn damaged(file: &Path) -> String {
    format!("{} is damaged; delete it", file.display())
}

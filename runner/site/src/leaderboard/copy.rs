//! The stored copy of a board, which keeps requests for it 15 minutes apart, as the site asks.
//!
//! Copies hold other people's names, so they are kept with the user's settings, never in a
//! workspace.

use super::{Member, members};
use crate::client::{Client, Unanswered};
use crate::{calendar, state};
use anyhow::{Context, Error, Result, anyhow, ensure};
use cases::files::{self, Lock};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const FORMAT: u64 = 1;
const INTERVAL: Duration = Duration::from_mins(15);
/// The file that names the board which was shown last.
const LAST: &str = "last.json";

/// A board, as new as it may be.
pub struct Board {
    /// Best first.
    pub members: Vec<Member>,
    /// The time since it was fetched.
    pub age: Duration,
    /// Why it is older than it should be, if it is.
    pub failure: Option<Error>,
}

/// The id of the board that was shown last.
pub fn last_id() -> Result<Option<u64>> {
    Ok(load(&path(LAST)?)?["id"].as_u64())
}

/// A board, from its copy or else from the site. It becomes the one that was shown last.
pub fn board(client: &Client, year: u16, id: u64) -> Result<Board> {
    let file = path(&format!("{year}-{id}.json"))?;
    // Held throughout, so that a second runner waits for this one's copy.
    let lock = files::lock_beside(&file)?;
    let mut copy = load(&file)?;
    let now = calendar::now()?;
    let is_due = |time: &Value| age(time, now).is_none_or(|age| age >= INTERVAL);
    let mut failure = None;
    if is_due(&copy["fetched"]) {
        // A failed request counts too, though not against a new login, which may be its cure.
        let failed = &copy["failed"];
        failure = if is_due(&failed["time"]) || failed["account"] != client.account() {
            refresh(client, (year, id), &mut copy, |copy| save(&lock, &file, copy)).err()
        } else {
            let left = INTERVAL.saturating_sub(age(&failed["time"], now).unwrap_or_default());
            let (why, left) = (failed["why"].as_str().unwrap_or_default(), left.as_secs());
            Some(anyhow!("{why} (the site is asked again in {} min)", left.div_ceil(60)))
        };
    }
    let Some(age) = age(&copy["fetched"], now) else {
        return Err(failure.unwrap_or_else(|| anyhow!("there is no copy of the board")));
    };
    let members = members(&copy["board"]).with_context(|| damaged(&file))?;
    if last_id()? != Some(id) {
        save(&lock, &path(LAST)?, &json!({ "format": FORMAT, "id": id }))?;
    }
    Ok(Board { members, age, failure })
}

/// Asks the site. The request is on file as failed before it leaves, in case of a crash.
fn refresh(
    client: &Client,
    (year, id): (u16, u64),
    copy: &mut Value,
    save: impl Fn(&Value) -> Result<()>,
) -> Result<()> {
    let time = humantime::format_rfc3339_millis(calendar::now()?).to_string();
    let failed = |why: String| json!({ "time": time, "account": client.account(), "why": why });
    copy["failed"] = failed("the last request was interrupted".into());
    save(copy)?;
    let board = client.leaderboard(year, id).and_then(|board| match members(&board) {
        Ok(_) => Ok(board),
        Err(error) => Err(Unanswered { error, may_have_arrived: true }),
    });
    match board {
        Ok(board) => {
            *copy = json!({ "format": FORMAT, "fetched": time, "board": board });
            save(copy)
        }
        Err(Unanswered { error, may_have_arrived }) => {
            copy["failed"] = may_have_arrived.then(|| failed(format!("{error:#}"))).into();
            save(copy).and(Err(error))
        }
    }
}

/// How far a stored time is from now. Either way counts, so a clock that was wrong blocks nothing.
fn age(time: &Value, now: SystemTime) -> Option<Duration> {
    let time = humantime::parse_rfc3339(time.as_str()?).ok()?;
    Some(now.duration_since(time).unwrap_or_else(|ahead| ahead.duration()))
}

/// A folder of their own, since the settings' lock is taken for each request.
fn path(name: &str) -> Result<PathBuf> {
    Ok(state::path("leaderboards")?.join(name))
}

fn load(file: &Path) -> Result<Value> {
    if !file.exists() {
        return Ok(json!({ "format": FORMAT }));
    }
    let read = || anyhow::Ok(serde_json::from_slice::<Value>(&fs::read(file)?)?);
    let stored = read().with_context(|| damaged(file))?;
    let format = stored["format"].as_u64().with_context(|| damaged(file))?;
    let name = file.display();
    ensure!(format <= FORMAT, "a newer version wrote {name}; update the runner to use it");
    Ok(stored)
}

fn save(lock: &Lock, file: &Path, value: &Value) -> Result<()> {
    lock.replace_privately(file, format!("{value}\n").as_bytes())
}

fn damaged(file: &Path) -> String {
    format!("{} is damaged; delete it", file.display())
}

//! A private leaderboard, as the site's JSON gives it.

mod address;
pub mod copy;

pub use address::BoardAddress;

use anyhow::{Context, Result};
use cases::Part;
use serde_json::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

/// One line of a board.
pub struct Member {
    /// From 1. Members with the same score share one.
    pub rank: usize,
    /// The site's number for the account.
    pub id: u64,
    /// A stranger's text, exactly as it came. An anonymous member has none.
    pub name: Option<String>,
    /// In the board's year.
    pub stars: u64,
    /// The score among this board's members.
    pub local_score: u64,
    /// When each star was earned, by day and part, as the time since 1970.
    pub earned: BTreeMap<(u8, Part), Duration>,
}

/// The members, best first.
pub(crate) fn members(board: &Value) -> Result<Vec<Member>> {
    const NO_BOARD: &str = "the site's reply is no leaderboard";
    let mut members = Vec::new();
    for entry in board["members"].as_object().context(NO_BOARD)?.values() {
        members.push(member(entry).context(NO_BOARD)?);
    }
    members.sort_by_cached_key(|member| {
        let last_star = member.earned.values().max().copied();
        (Reverse(member.local_score), Reverse(member.stars), last_star, member.id)
    });
    let scores: Vec<_> = members.iter().map(|member| member.local_score).collect();
    for member in &mut members {
        member.rank = 1 + scores.partition_point(|&score| score > member.local_score);
    }
    Ok(members)
}

fn member(member: &Value) -> Option<Member> {
    let mut earned = BTreeMap::new();
    for (day, parts) in member["completion_day_level"].as_object().into_iter().flatten() {
        for (part, star) in parts.as_object()? {
            let time = Duration::from_secs(number(&star["get_star_ts"])?);
            earned.insert((day.parse().ok()?, part.parse().ok()?), time);
        }
    }
    Some(Member {
        rank: 0,
        id: number(&member["id"])?,
        name: member["name"].as_str().filter(|name| !name.trim().is_empty()).map(str::to_owned),
        stars: number(&member["stars"])?,
        local_score: number(&member["local_score"])?,
        earned,
    })
}

/// Older years put their numbers in quotes.
fn number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

//! A private leaderboard. Names come last in a line, so no terminal's idea of their width can
//! move a column.

use crate::output::{HALFWAY_COLOUR, STAR_COLOUR, json_object, terminal};
use cases::show::printable;
use cases::{Id, Part};
use console::{StyledObject, style, truncate_str};
use serde_json::json;
use site::calendar;
use site::leaderboard::Member;
use site::leaderboard::copy::Board;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const WIDTH: usize = 80;
/// How many members of a large board are shown.
const TOP: usize = 20;

/// Each member's stars, a column for each day.
pub fn stars(board: &Board, year: u16, now: SystemTime, shows_all: bool) {
    let tens: String =
        Id::all_of(year).map(|id| [' ', '1', '2'][usize::from(id.day / 10)]).collect();
    let units: String = Id::all_of(year).map(|id| char::from(b'0' + id.day % 10)).collect();
    terminal::out(style(format!("{:20}{tens}", "")).bold());
    let mut rows = Vec::new();
    for member @ Member { rank, local_score, stars, .. } in &board.members {
        let marks: String = Id::all_of(year).map(|id| mark(member, id, now).to_string()).collect();
        rows.push((member, format!("{rank:>3}  {local_score:>5}  {stars:>5}  {marks}")));
    }
    table(&format!("Rank  Score  Stars  {units}"), &rows, board.own_id, shows_all);
    let (both, one) = (style('*').color256(STAR_COLOUR), style('/').color256(HALFWAY_COLOUR));
    terminal::out(format!("\n{both} both stars   {one} one star"));
}

fn mark(member: &Member, id: Id, now: SystemTime) -> StyledObject<char> {
    if member.earned.contains_key(&(id.day, Part::Two)) {
        style('*').color256(STAR_COLOUR)
    } else if member.earned.contains_key(&(id.day, Part::One)) {
        style('/').color256(HALFWAY_COLOUR)
    } else {
        style(if calendar::unlock(id) > now { ' ' } else { '.' }).dim()
    }
}

/// The members who have a star of one day: first those with both, and each group quickest first.
pub fn race(board: &Board, id: Id, shows_all: bool) {
    let mut racers = Vec::new();
    for member in &board.members {
        if let Some(one) = taken(member, id, Part::One) {
            let two = taken(member, id, Part::Two);
            racers.push(((two.unwrap_or(Duration::MAX), one), member));
        }
    }
    racers.sort_by_key(|&(times, _)| times);
    let mut rows = Vec::new();
    for &(times, member) in &racers {
        let rank = 1 + racers.partition_point(|&(other, _)| other < times);
        let (one, two) = (taken(member, id, Part::One), taken(member, id, Part::Two));
        let between = two.zip(one).map(|(two, one)| two.saturating_sub(one));
        let [one, two, between] = [one, two, between].map(|time| time.map_or("-".into(), clock));
        rows.push((member, format!("{rank:>3}  {one:>14}  {two:>14}  {between:>14}")));
    }
    if rows.is_empty() {
        terminal::out(format!("nobody on this board has a star for {id} yet"));
    } else {
        let heading = format!("Rank  {:>14}  {:>14}  {:>14}", "Part 1", "Part 2", "Between");
        table(&heading, &rows, board.own_id, shows_all);
    }
}

/// One object a line. Scripts depend on these fields; `docs/status.md` lists them.
pub fn json(members: &[Member], day: Option<Id>) {
    for member in members {
        let seconds = |part| json!(day.and_then(|id| Some(taken(member, id, part)?.as_secs())));
        let line = json_object(&[
            ("rank", json!(member.rank)),
            ("id", json!(member.id)),
            ("name", json!(member.name)),
            ("stars", json!(member.stars)),
            ("local_score", json!(member.local_score)),
            ("part1_seconds", seconds(Part::One)),
            ("part2_seconds", seconds(Part::Two)),
        ]);
        // JSON allows these as they are, but a terminal would obey them.
        let escaped =
            |c: char| if is_command(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
        terminal::out(line.chars().map(escaped).collect::<String>());
    }
}

/// Prints each row's cells and its member's name. The user's own row is marked, and always shown.
fn table(heading: &str, rows: &[(&Member, String)], own_id: Option<u64>, shows_all: bool) {
    terminal::out(style(format!("{heading}  Name")).bold());
    let mut hidden = 0;
    for (place, (member, cells)) in rows.iter().enumerate() {
        let name = name(member);
        let name = truncate_str(&name, WIDTH - heading.len() - 2, "…");
        if Some(member.id) == own_id {
            terminal::out(format!(">{cells}  {}", style(name).bold()));
        } else if shows_all || place < TOP {
            terminal::out(format!(" {cells}  {name}"));
        } else {
            hidden += 1;
        }
    }
    if hidden > 0 {
        terminal::out(format!("   … and {hidden} more; --all shows everyone"));
    }
}

fn name(member: &Member) -> String {
    let Some(name) = &member.name else { return format!("(anonymous user #{})", member.id) };
    // Accents take no room, so the width alone wouldn't limit the length.
    let name: String = name.chars().take(2 * WIDTH).collect();
    printable(&name).replace(is_command, "\u{fffd}")
}

/// Whether a character controls a terminal, ends a line, or turns the direction of the text.
fn is_command(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The time from the puzzle's unlock to a member's star.
fn taken(member: &Member, id: Id, part: Part) -> Option<Duration> {
    let unlock = calendar::unlock(id).duration_since(UNIX_EPOCH).ok()?;
    Some(member.earned.get(&(id.day, part))?.saturating_sub(unlock))
}

/// Such as `00:12:05`, or `3d 01:00:00`.
fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    let days = if seconds < 86_400 { String::new() } else { format!("{}d ", seconds / 86_400) };
    format!("{days}{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60)
}

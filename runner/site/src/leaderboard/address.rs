//! The ways in which people name a private leaderboard, or board.

use cases::Selector;

/// Which board is meant. It has no `Display` or `Debug`, so that its key can't be printed by mistake.
pub struct BoardAddress {
    /// The site's number for the board.
    pub id: u64,
    /// The year that the address names, if it names one.
    pub year: Option<u16>,
    /// The secret of a read-only link, with which the board can be read without a login.
    pub view_key: Option<String>,
}

impl BoardAddress {
    /// Reads a board's number, its join code, its address or its read-only link. The last looks like
    /// `https://adventofcode.com/2023/leaderboard/private/view/123456?view_key=…`.
    pub fn parse(pasted: &str) -> Option<Self> {
        let pasted = pasted.trim_matches(|c: char| c.is_whitespace() || "\"'<>".contains(c));
        let address = pasted.split('#').next()?;
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let (prefix, board) = path.split_once("/leaderboard/private/view/").unwrap_or(("", path));
        let year = match prefix.rsplit('/').next()?.parse() {
            Ok(Selector::Year(year)) => Some(year),
            _ => None,
        };
        let number = match board.split_once('-') {
            // A join code, such as `123456-0a1b2c3d`. A typo such as `2023-5` has too short a code.
            Some((number, code)) if code.len() >= 8 => number,
            _ => board.trim_end_matches('/').trim_end_matches(".json"),
        };
        let view_key = form_urlencoded::parse(query.as_bytes())
            .find(|(name, key)| name == "view_key" && !key.is_empty());
        Some(Self { id: number.parse().ok()?, year, view_key: view_key.map(|(_, key)| key.into()) })
    }
}

//! The stars on a year's calendar page.

use crate::html::{self, Node};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// How many stars the account has, by day.
pub type Stars = BTreeMap<u8, u8>;

/// The stars of each open day, unless the page is no calendar or is cut short.
pub(crate) fn parse(nodes: &[Node]) -> Result<Stars> {
    let main = html::inside(nodes, "main").unwrap_or_default();
    let stars: Stars = main.iter().filter_map(day_and_stars).collect();
    ensure!(!stars.is_empty(), "the site's reply is no whole calendar; try again later");
    Ok(stars)
}

/// The page draws two stars on every day, earned or not, so only the class of a day's link tells.
fn day_and_stars(node: &Node) -> Option<(u8, u8)> {
    let Node::Open { tag, class, .. } = node else { return None };
    let day = class.split(' ').find_map(|name| name.strip_prefix("calendar-day")?.parse().ok())?;
    let has_one = class.contains("calendar-complete");
    let stars = if class.contains("calendar-verycomplete") { 2 } else { has_one.into() };
    (tag == "a").then_some((day, stars))
}

//! A puzzle input, read and normalised.

use crate::workspace::name_of;
use crate::{Limit, text};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// Words near the start of the site's pages that get saved in place of an input.
const PAGES: [(&str, &str); 6] = [
    ("puzzle inputs differ by user", "the site's login page"),
    ("before it unlocks", "the site's error page for a locked puzzle"),
    ("404 not found", "an error page"),
    ("internal server error", "an error page"),
    ("<!doctype html", "a saved web page, perhaps a login or error page"),
    ("<html", "a saved web page, perhaps a login or error page"),
];

/// Reads the input in a file, or on standard input for `-`.
pub fn read(path: &Path) -> Result<String> {
    if path == "-" {
        return check(text::decode(text::read_stream(std::io::stdin().lock(), Limit::STREAM)?)?);
    }
    check_links(path)?;
    let bytes = text::read_bytes(path, Limit::INPUT)?;
    check(text::decode(bytes.context("there is no such file; check the path")?)?)
}

/// Refuses a path that is, or lies behind, a link that leads nowhere.
pub fn check_links(path: &Path) -> Result<()> {
    for missing in path.ancestors().take_while(|ancestor| !ancestor.exists()) {
        if let Ok(target) = missing.read_link() {
            let (link, to) = (name_of(missing), target.display());
            bail!("{link} is a link to {to}, which isn't there; restore that, or delete the link");
        }
    }
    Ok(())
}

/// Drops the final line breaks, and refuses a text that can't be an input. Spaces are data.
pub fn check(mut text: String) -> Result<String> {
    text.truncate(text.trim_end_matches('\n').len());
    ensure!(!text.trim().is_empty(), "it is empty; put the puzzle's input there");
    text::ensure_merged(&text)?;
    let start = text[..text.floor_char_boundary(200)].to_lowercase();
    if let Some((_, page)) = PAGES.iter().find(|(words, _)| start.contains(words)) {
        bail!("it is {page}, not a puzzle input; delete it, log in and download it again");
    }
    Ok(text)
}

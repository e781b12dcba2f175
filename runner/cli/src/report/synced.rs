//! The stars that `status --sync` last saw, in `input/YEAR/stars.toml`.
//!
//! The file is meant to be committed, so it has a line for each day and no time that would change.

use crate::workspace::Project;
use anyhow::{Context, Result, bail};
use cases::workspace::name_of;
use cases::{Id, files, toml};
use site::Stars;
use std::path::PathBuf;
use toml_edit::{DocumentMut, Item};

pub fn load(project: &Project, year: u16) -> Result<Stars> {
    let path = path(project, year);
    read(&toml::read(&path)?, year).with_context(|| name_of(&path))
}

/// Writes the days that differ from what the file has. Comments survive.
pub fn save(project: &Project, year: u16, stars: &Stars) -> Result<()> {
    let path = path(project, year);
    // A year that was never begun gets no folder.
    if !path.exists() && stars.values().all(|&count| count == 0) {
        return Ok(());
    }
    toml::edit(&path, |document| {
        let old = read(document, year)?;
        toml::set(document.as_table_mut(), "format", files::FORMAT);
        for Id { day, .. } in Id::all_of(year) {
            let count = stars.get(&day).copied().unwrap_or(0);
            if count != old[&day] {
                toml::set(document.as_table_mut(), &format!("day{day}"), i64::from(count));
            }
        }
        Ok(())
    })
}

/// The stars of every day. A day that has no line has none.
fn read(document: &DocumentMut, year: u16) -> Result<Stars> {
    toml::check_format(document)?;
    let mut stars = Stars::new();
    for Id { day, .. } in Id::all_of(year) {
        match document.get(&format!("day{day}")).map_or(Some(0), Item::as_integer) {
            Some(count @ 0..=2) => stars.insert(day, count.try_into()?),
            _ => bail!("`day{day}` must be 0, 1 or 2; mend it, or delete its line"),
        };
    }
    Ok(stars)
}

fn path(project: &Project, year: u16) -> PathBuf {
    project.inputs.input(Id { year, day: 1 }).with_file_name("stars.toml")
}

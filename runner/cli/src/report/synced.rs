//! The stars that `status --sync` last saw, in `input/YEAR/stars.toml`.
//!
//! The file is meant to be committed, so it has a line for each day and no time that would change.

use crate::workspace::Project;
use anyhow::{Context, Result};
use cases::id::Id;
use cases::toml;
use cases::workspace::name_of;
use site::stars::Stars;
use std::path::PathBuf;
use toml_edit::DocumentMut;

pub fn load(project: &Project, year: u16) -> Result<Stars> {
    let path = path(project, year);
    read(&cases::toml::read(&path)?, year).with_context(|| name_of(&path))
}

/// Writes the days that differ from what the file has. Comments survive.
pub fn save(project: &Project, year: u16, stars: &Stars) -> Result<()> {
    cases::toml::edit(&path(project, year), |document| {
        let old = read(document, year)?;
        let count = |stars: &Stars, id: Id| stars.get(&id.day).copied().unwrap_or(0);
        cases::toml::set(document, "format", cases::files::FORMAT);
        for id in Id::all_of(year).filter(|&id| count(&old, id) != count(stars, id)) {
            cases::toml::set(document, &key(id), i64::from(count(stars, id)));
        }
        Ok(())
    })
}

fn read(document: &DocumentMut, year: u16) -> Result<Stars> {
    toml::check_format(document)?;
    let day = |id: Id| {
        let item = document.get(&key(id))?;
        let count = (0..=2).find(|&count: &u8| item.as_integer() == Some(count.into()));
        let problem = || format!("`{}` must be 0, 1 or 2; mend it, or delete its line", key(id));
        Some(count.map(|count| (id.day, count)).with_context(problem))
    };
    Id::all_of(year).filter_map(day).collect()
}

fn key(id: Id) -> String {
    format!("day{}", id.day)
}

fn path(project: &Project, year: u16) -> PathBuf {
    project.inputs.input(Id { year, day: 1 }).with_file_name("stars.toml")
}

//! How far each day has come, from the files alone.

use super::synced;
use crate::workspace::Project;
use anyhow::{Error, Result};
use cases::id::Selector;
use cases::id::{Id, Part};
use cases::record::Record;
use std::collections::BTreeSet;
use std::fs;

/// One year's days, open or not.
pub struct Year {
    pub year: u16,
    pub days: Vec<Day>,
}

/// What is known of one day.
pub struct Day {
    pub id: Id,
    /// Those that the site has confirmed.
    pub stars: u8,
    pub record: Record,
    pub has_crate: bool,
    pub has_input: bool,
}

/// How far one part has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    NotStarted,
    Begun,
    /// Its answer is in the record, but the site isn't known to have taken it.
    Accepted,
    Star,
}

impl Year {
    /// A file that can't be read counts as empty, and its error is added to `problems`.
    pub fn read(project: &Project, crates: &[Id], year: u16, problems: &mut Vec<Error>) -> Self {
        let synced =
            synced::load(project, year).map_err(|it| problems.push(it)).unwrap_or_default();
        let day = |id| {
            let input = project.inputs.input(id);
            let record = Record::beside(&input);
            let record = record.map_err(|it| problems.push(it)).unwrap_or_default();
            let last_earned = Part::BOTH.into_iter().rfind(|&part| record.earned(part).is_some());
            let stars = last_earned.map(|part| part as u8).max(synced.get(&id.day).copied());
            let (has_crate, has_input) = (crates.contains(&id), input.is_file());
            Day { id, stars: stars.unwrap_or(0), record, has_crate, has_input }
        };
        Self { year, days: Id::all_of(year).map(day).collect() }
    }

    pub fn stars(&self) -> usize {
        self.days.iter().map(|day| usize::from(day.stars)).sum()
    }

    /// Whether the user has anything of it.
    pub fn is_touched(&self) -> bool {
        self.days.iter().any(|day| day.has_input || day.state(Part::One) > State::NotStarted)
    }
}

impl Day {
    pub fn state(&self, part: Part) -> State {
        if self.stars >= part as u8 {
            State::Star
        } else if self.record.answers[part].is_some() {
            State::Accepted
        } else if self.has_crate {
            State::Begun
        } else {
            State::NotStarted
        }
    }
}

/// The years that have a day's crate or a folder of inputs, oldest first.
pub fn years(project: &Project, crates: &[Id], problems: &mut Vec<Error>) -> Vec<Year> {
    let folders = fs::read_dir(project.inputs.path()).into_iter().flatten().flatten();
    let folders = folders.filter(|entry| entry.path().is_dir());
    let named = folders.filter_map(|entry| match entry.file_name().to_str()?.parse() {
        Ok(Selector::Year(year)) => Some(year),
        _ => None,
    });
    let years: BTreeSet<_> = named.chain(crates.iter().map(|id| id.year)).collect();
    let years = years.into_iter().map(|year| Year::read(project, crates, year, problems));
    years.filter(Year::is_touched).collect()
}

/// Like [`years`], but any file that can't be read is an error.
pub fn whole_years(project: &Project) -> Result<Vec<Year>> {
    let mut problems = Vec::new();
    let years = years(project, &project.days()?, &mut problems);
    problems.into_iter().next().map_or(Ok(years), Err)
}

//! How far each day has come, from the files alone.

use super::synced;
use crate::workspace::Project;
use anyhow::{Error, Result};
use cases::{Id, Part, Record, Selector};
use std::collections::BTreeSet;

/// One year's days, open or not.
pub struct YearStatus {
    pub year: u16,
    pub days: Vec<DayStatus>,
}

/// What is known of one day.
pub struct DayStatus {
    pub id: Id,
    /// Those that the site has confirmed.
    pub stars: u8,
    pub record: Record,
    pub has_crate: bool,
    pub has_input: bool,
}

/// How far one part has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PartState {
    NotStarted,
    Begun,
    /// Its answer is in the record, but the site isn't known to have taken it.
    Accepted,
    Star,
}

impl YearStatus {
    /// A file that can't be read counts as empty, and its error is added to `problems`.
    pub fn read(project: &Project, crates: &[Id], year: u16, problems: &mut Vec<Error>) -> Self {
        let synced = or_empty(synced::load(project, year), problems);
        let mut days = Vec::new();
        for id in Id::all_of(year) {
            let input = project.inputs.input(id);
            let record = or_empty(Record::beside(&input), problems);
            let earned = Part::BOTH.into_iter().rfind(|&part| record.earned(part).is_some());
            let stars =
                earned.map(|part| part as u8).max(synced.get(&id.day).copied()).unwrap_or(0);
            let (has_crate, has_input) = (crates.contains(&id), input.is_file());
            days.push(DayStatus { id, stars, record, has_crate, has_input });
        }
        Self { year, days }
    }

    pub fn stars(&self) -> usize {
        self.days.iter().map(|day| usize::from(day.stars)).sum()
    }

    /// Whether the user has an input, a crate, an answer or a star of this year.
    fn is_begun(&self) -> bool {
        self.days.iter().any(|day| day.has_input || day.state(Part::One) > PartState::NotStarted)
    }
}

impl DayStatus {
    pub fn state(&self, part: Part) -> PartState {
        if self.stars >= part as u8 {
            PartState::Star
        } else if self.record.answers[part].is_some() {
            PartState::Accepted
        } else if self.has_crate {
            PartState::Begun
        } else {
            PartState::NotStarted
        }
    }
}

/// The years that the user has begun and the year `under_way`, oldest first.
pub fn years(
    project: &Project,
    crates: &[Id],
    under_way: Option<u16>,
    problems: &mut Vec<Error>,
) -> Vec<YearStatus> {
    let mut years: BTreeSet<_> = crates.iter().map(|id| id.year).collect();
    years.extend(under_way);
    for entry in project.inputs.path().read_dir().into_iter().flatten().flatten() {
        if let Ok(Selector::Year(year)) = entry.file_name().to_string_lossy().parse()
            && entry.path().is_dir()
        {
            years.insert(year);
        }
    }
    let years = years.into_iter().map(|year| YearStatus::read(project, crates, year, problems));
    years.filter(|status| status.is_begun() || Some(status.year) == under_way).collect()
}

/// What was read. If that failed it is empty, and the error is added to `problems`.
pub fn or_empty<T: Default>(read: Result<T>, problems: &mut Vec<Error>) -> T {
    read.unwrap_or_else(|error| {
        problems.push(error);
        T::default()
    })
}

//! The names of puzzles and their parts.

use crate::workspace;
use anyhow::{Context, Error, Result, bail, ensure};
use serde_derive::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// The year of the first event.
pub const FIRST_YEAR: u16 = 2015;

/// One puzzle. It displays as `2023/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    /// From 2015.
    pub year: u16,
    /// The day of December.
    pub day: u8,
}

impl Id {
    /// Every puzzle of `year`.
    pub fn all_of(year: u16) -> impl Iterator<Item = Self> {
        (1..=last_day(year)).map(move |day| Self { year, day })
    }

    /// The puzzle whose crate has exactly this name.
    pub fn from_crate_name(name: &str) -> Option<Self> {
        let (year, day) = name.strip_prefix("day")?.split_once('_')?;
        let id = Self { year: number(year)?, day: number(day)?.try_into().ok()? };
        let is_puzzle = id.year >= FIRST_YEAR && (1..=last_day(id.year)).contains(&id.day);
        (is_puzzle && year.len() == 4 && day.len() == 2).then_some(id)
    }

    /// The name of its crate and folder, such as `day2023_02`.
    pub fn crate_name(self) -> String {
        format!("day{}_{:02}", self.year, self.day)
    }

    /// The path of its `puzzle.toml` in the workspace.
    pub fn manifest_name(self) -> String {
        let root = workspace::root();
        let folder = root.map_or(self.crate_name(), |root| workspace::day_path(root, self));
        format!("{folder}/puzzle.toml")
    }

    /// The parts that have an answer to compute: a year's last day has only one.
    pub fn parts(self) -> &'static [Part] {
        if self.day == last_day(self.year) { &[Part::One] } else { &Part::BOTH }
    }
}

fn last_day(year: u16) -> u8 {
    if year < 2025 { 25 } else { 12 }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}/{}", self.year, self.day))
    }
}

impl FromStr for Id {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.parse()? {
            Selector::Day(id) => Ok(id),
            Selector::Year(year) => bail!("name one day, as in {year}/1"),
        }
    }
}

/// A puzzle or a year, as typed on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// `2023/2`, `2023/02`, `2023-2`, `2023_02` or `day2023_02/`.
    Day(Id),
    /// `2023`.
    Year(u16),
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        const FORM: &str = "name a puzzle as in 2023/2, or a year as in 2023";
        // Shells complete a folder as `./day2023_02/` or `.\day2023_02\`.
        let name = name.trim_start_matches("./").trim_start_matches(r".\");
        let name = name.strip_prefix("day").unwrap_or(name).trim_end_matches(['/', '\\']);
        let mut numbers = name.splitn(2, ['/', '-', '_']);
        let (year, day) = (numbers.next().unwrap_or_default(), numbers.next());
        ensure!(year.len() == 4, FORM);
        let year = number(year).context(FORM)?;
        ensure!(year >= FIRST_YEAR, "Advent of Code began in {FIRST_YEAR}");
        let Some(day) = day else { return Ok(Self::Year(year)) };
        let day = number(day).context(FORM)?;
        let id = Id::all_of(year).find(|id| u16::from(id.day) == day);
        id.map(Self::Day).with_context(|| format!("{year} has days 1 to {}", last_day(year)))
    }
}

/// Like `parse`, but it takes no sign.
fn number(digits: &str) -> Option<u16> {
    if digits.starts_with('+') { None } else { digits.parse().ok() }
}

/// Half of a puzzle. It displays as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Part {
    /// Part 1.
    One = 1,
    /// Part 2.
    Two = 2,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// Its key in a TOML file, and its name in a benchmark's id.
    pub fn key(self) -> &'static str {
        match self {
            Self::One => "part1",
            Self::Two => "part2",
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(number: &str) -> Result<Self> {
        match number {
            "1" => Ok(Self::One),
            "2" => Ok(Self::Two),
            _ => bail!("a part is 1 or 2"),
        }
    }
}

/// The known answers to one input, indexed by [`Part`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers([Option<String>; 2]);

impl Answers {
    /// Whether neither part has one.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}

impl Index<Part> for Answers {
    type Output = Option<String>;

    fn index(&self, part: Part) -> &Option<String> {
        &self.0[part as usize - 1]
    }
}

impl IndexMut<Part> for Answers {
    fn index_mut(&mut self, part: Part) -> &mut Option<String> {
        &mut self.0[part as usize - 1]
    }
}

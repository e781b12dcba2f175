//! The command line.

use crate::current;
use cases::id::{Id, Part, Selector};
use clap::{Parser, Subcommand};
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples (`cargo day`, `cargo run -p runner --` and `runner` are alike):
  cargo day init                        make a fresh clone your own
  cargo day --all                       run every day
  cargo day 16                          run day 16 of the current year
  cargo day 2023/2 2024 --part 1        run one day and a year, part 1 only
  cargo day 2023/2 --input other.txt    solve another input
  cargo day 2023/2 --accept             record the answers for later runs
  cargo day new 2025/3                  add a day
  cargo day watch 2025/3                rerun it on every save
  cargo day submit 2025/3               check, solve and send the next part

Exit status: 0 if nothing failed, 1 if anything did, 2 for a wrong command line.";

/// Runs, checks and submits Advent of Code solutions.
#[derive(Parser)]
#[command(name = "runner", version = cases::version(), after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: Run,
    /// Your inputs' folder [default: AOC_INPUT_DIR, or input]
    #[arg(long, global = true, value_name = "DIR")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    pub input_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make this clone your own: remove the models, and start your README
    Init,
    /// Add a day from the template
    New(New),
    /// Move a cargo-aoc project in
    Import(Import),
    /// Take days out, keeping their inputs and records
    Remove(Remove),
    /// Rerun a day on every save
    Watch(Watch),
    /// Check and store your session cookie
    Login(Login),
    /// Download inputs, puzzle texts and examples
    Fetch(Fetch),
    /// Show a puzzle's text
    Read {
        /// Such as 2025/3 [default: this folder's day, or the last edited]
        #[arg(value_parser = current::puzzle::<Id>)]
        puzzle: Option<Id>,
    },
    /// Check, solve and send the next open part
    Submit(Submit),
    /// Time some days, building no other
    Bench(Bench),
    /// Show your stars, the slowest parts and the next puzzle
    Status(Status),
    /// Show a private leaderboard
    Leaderboard(Leaderboard),
    /// Show the benchmarks' results, or check for a slowdown
    Report(Report),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Replace the tool with a newer one, keeping all that is yours
    Upgrade(Upgrade),
    /// For the tool's maintainers: note every file, as it is now, as the shipped one
    #[command(hide = true)]
    Seal,
}

impl Command {
    /// Whether it needs the workspace's days, in this version's layout.
    pub fn concerns_days(&self) -> bool {
        !matches!(self, Self::Upgrade(_) | Self::Seal | Self::Login(_) | Self::Completions { .. })
    }
}

#[derive(clap::Args)]
pub struct Import {
    /// The old project's folder, which is only read
    pub path: PathBuf,
    /// The year, where the project doesn't say
    #[arg(long, value_parser = clap::value_parser!(u16).range(2015..=9999))]
    pub year: Option<u16>,
}

#[derive(clap::Args)]
pub struct Remove {
    /// Days or years
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>, required = true)]
    pub puzzles: Vec<Selector>,
    /// Remove even what git couldn't bring back
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct Upgrade {
    /// A git URL, a folder or a source archive [default: the last one]
    pub source: Option<String>,
    /// Go on where both sides changed a file; git keeps your version
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct Run {
    /// Days or years [default: this folder's day, or the last edited]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// Run every day, oldest first
    #[arg(long, conflicts_with = "puzzles")]
    pub all: bool,
    #[command(flatten)]
    pub options: RunOptions,
    /// Record these answers as the right ones
    #[arg(long, conflicts_with = "example")]
    pub accept: bool,
    /// With --accept, replace recorded answers
    #[arg(long, requires = "accept")]
    pub force: bool,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct RunOptions {
    /// Run only this part
    #[arg(long, value_name = "1|2")]
    pub part: Option<Part>,
    /// Run only the examples
    #[arg(long, conflicts_with = "input")]
    pub example: bool,
    /// Run only this file, each .txt in this folder, or -
    #[arg(long, value_name = "PATH")]
    pub input: Vec<PathBuf>,
    /// Run this named solution
    #[arg(long, value_name = "NAME", conflicts_with = "compare")]
    pub solution: Option<String>,
    /// Run all solutions against each other
    #[arg(long)]
    pub compare: bool,
    /// Limit each part's time; 0 for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct New {
    /// Such as 2025/3 [default: in December, the day's puzzle]
    #[arg(value_parser = current::puzzle::<Id>)]
    pub puzzle: Option<Id>,
    /// Compile, wait for the puzzle to unlock, then fetch it
    #[arg(long)]
    pub wait: bool,
}

#[derive(clap::Args)]
pub struct Watch {
    /// Such as 2025/3 [default: this folder's day, or the last edited]
    #[arg(value_parser = current::puzzle::<Id>)]
    pub puzzle: Option<Id>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(clap::Args)]
pub struct Login {
    /// How the site can reach whoever maintains this tool, such as your repository's URL
    #[arg(long, value_name = "TEXT")]
    pub contact: Option<String>,
    /// Taken only so that a cookie typed here is refused without being echoed.
    #[arg(hide = true)]
    pub cookie: Vec<String>,
}

#[derive(clap::Args)]
pub struct Fetch {
    /// Days or years [default: this folder's day, or the last edited]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// Fetch every day of the workspace
    #[arg(long, conflicts_with = "puzzles")]
    pub all: bool,
    /// Take the page's Nth block of code as the example
    #[arg(long, value_name = "N", conflicts_with = "all")]
    pub block: Option<NonZeroUsize>,
    /// Count down to the unlock, then fetch
    #[arg(long)]
    pub wait: bool,
}

#[derive(clap::Args)]
pub struct Submit {
    /// Such as 2025/3 [default: this folder's day]
    pub puzzle: Option<Id>,
    /// Send this part, not the next open one
    #[arg(long, value_name = "1|2")]
    pub part: Option<Part>,
    /// Send this answer, not the solver's
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    pub answer: Option<String>,
    /// Sit out a lock-out, then send
    #[arg(long)]
    pub wait: bool,
    /// Send an answer that only looks wrong
    #[arg(long)]
    pub force: bool,
    /// Limit each part's time; 0 for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(clap::Args)]
pub struct Bench {
    /// Days or years [default: this folder's day, or the last edited]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// For criterion, such as --quick
    #[arg(last = true)]
    pub flags: Vec<String>,
}

#[derive(clap::Args)]
pub struct Status {
    /// Such as 2025 [default: each year that you have begun]
    #[arg(value_parser = year)]
    pub year: Option<u16>,
    /// First take the year's stars from the site [default: the current year's]
    #[arg(long)]
    pub sync: bool,
    /// Print one JSON object for each open day
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Leaderboard {
    /// The number that ends the board's address [default: the last one shown]
    pub id: Option<u64>,
    /// Show this year [default: the latest]
    #[arg(long, value_parser = year)]
    pub year: Option<u16>,
    /// Show each member's times for this day
    #[arg(long)]
    pub day: Option<u8>,
    /// Print one JSON object for each member
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Report {
    /// Days or years [default: all]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// Update the README's tables and chart
    #[arg(long, group = "mode")]
    pub write: bool,
    /// Measure now, and keep that as the baseline
    #[arg(long, group = "mode")]
    pub save_baseline: bool,
    /// Measure now, and fail on a slowdown from the baseline
    #[arg(long, group = "mode")]
    pub check: bool,
}

/// A year of the event.
pub fn year(text: &str) -> anyhow::Result<u16> {
    match text.parse() {
        Ok(Selector::Year(year)) => Ok(year),
        _ => anyhow::bail!("name a year from 2015 on, as in 2025"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds, such as 30 or 0.5")
}

/// A command line that asks for what isn't there. It makes the program exit with 2.
#[derive(Debug)]
pub struct Usage(String);

/// A [`Usage`] error.
pub fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(message.into()).into()
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

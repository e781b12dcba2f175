//! The command line.

use super::current;
use crate::output::terminal;
use cases::{Id, Part, Selector};
use clap::{Parser, Subcommand};
use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "\
Examples (`cargo day`, `cargo run -p runner --` and `runner` are alike):
  cargo day init ../advent              make a workspace of your own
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
#[command(name = "runner", version = cases::VERSION, after_help = after_help())]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunArgs,
    /// Your inputs' folder [default: AOC_INPUT_DIR, or input]
    #[arg(long, global = true, value_name = "DIR")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    pub input_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a workspace of your own
    Init(InitArgs),
    /// Add days from the template
    New(NewArgs),
    /// Move another project's days in
    Import(ImportArgs),
    /// Take days out, keeping their inputs and records
    Remove(RemoveArgs),
    /// Rerun a day on every save
    Watch(WatchArgs),
    /// Check and store your session cookie
    Login(LoginArgs),
    /// Download inputs, puzzle texts and examples
    Fetch(FetchArgs),
    /// Show a puzzle's text
    Read(ReadArgs),
    /// Check, solve and send the next open part
    Submit(SubmitArgs),
    /// Time some days, building no other
    Bench(BenchArgs),
    /// Show your stars, the slowest parts and the next puzzle
    Status(StatusArgs),
    /// Show a private leaderboard
    Leaderboard(LeaderboardArgs),
    /// Show the benchmarks' results, or check for a slowdown
    Report(ReportArgs),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Move to a newer version of the tool, and check every answer with it
    Upgrade(UpgradeArgs),
}

impl Command {
    /// Whether it needs the workspace's days.
    pub fn concerns_days(&self) -> bool {
        !matches!(self, Self::Init(_) | Self::Login(_) | Self::Completions { .. })
    }
}

#[derive(clap::Args)]
pub struct InitArgs {
    /// The folder for the new workspace, such as ../advent
    pub dir: Option<PathBuf>,
    /// Where the tool comes from: a git URL or a folder [default: where this one came from]
    #[arg(long, value_name = "SOURCE")]
    pub tool: Option<String>,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// The old project's folder, which is only read
    pub path: PathBuf,
    /// The year, where the project doesn't say
    #[arg(long, value_parser = clap::value_parser!(u16).range(2015..=9999))]
    pub year: Option<u16>,
}

#[derive(clap::Args)]
pub struct RemoveArgs {
    /// Days or years
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>, required = true)]
    pub puzzles: Vec<Selector>,
    /// Remove even what git couldn't bring back
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct UpgradeArgs {
    /// A git URL or a folder [default: the one in Cargo.toml]
    pub source: Option<String>,
    /// Take this commit, tag or branch, even if it is older
    #[arg(long)]
    pub rev: Option<String>,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct RunArgs {
    /// Days or years [default: this folder's day, or the last edited]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// Run every day, oldest first
    #[arg(long, conflicts_with = "puzzles")]
    pub all: bool,
    #[command(flatten)]
    pub options: RunOptions,
    /// Record these answers as the right ones
    #[arg(long, conflicts_with_all = ["example", "no_example", "param"])]
    pub accept: bool,
    /// With --accept, replace recorded answers
    #[arg(long, requires = "accept")]
    pub force: bool,
}

#[derive(clap::Args, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct RunOptions {
    /// Run only this part
    #[arg(long, value_name = "1|2")]
    pub part: Option<Part>,
    /// Run only the examples, or only the one with this number or name
    #[arg(long, value_name = "N|NAME", require_equals = true, conflicts_with = "input")]
    #[expect(clippy::option_option, reason = "that is how clap takes an optional value")]
    pub example: Option<Option<String>>,
    /// Run only your input
    #[arg(long, conflicts_with = "example")]
    pub no_example: bool,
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
    /// Run up to N parts at once; 0 for one on each core [default: 1]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<usize>,
    /// Repeat each part for about a second, for a steady time
    #[arg(long, conflicts_with = "jobs")]
    pub time: bool,
    /// Set what `puzzle::param` reads; the answer is then unchecked
    #[arg(long, value_name = "NAME=VALUE", value_parser = param)]
    pub param: Vec<(String, String)>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct NewArgs {
    /// Days or years [default: in December, the day's puzzle]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// Compile, wait for the puzzle to unlock, then fetch it
    #[arg(long)]
    pub wait: bool,
}

#[derive(clap::Args)]
pub struct WatchArgs {
    /// Such as 2025/3 [default: this folder's day, or the last edited]
    #[arg(value_parser = current::puzzle::<Id>)]
    pub puzzle: Option<Id>,
    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(clap::Args)]
pub struct LoginArgs {
    /// How the site can reach whoever maintains this tool, such as your repository's URL
    #[arg(long, value_name = "TEXT")]
    pub contact: Option<String>,
    /// Taken only so that a cookie typed here is refused without being echoed.
    #[arg(hide = true)]
    pub cookie: Vec<String>,
}

#[derive(clap::Args)]
pub struct FetchArgs {
    /// Days or years [default: this folder's day, or the last edited]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// Fetch every day of the workspace
    #[arg(long, conflicts_with = "puzzles")]
    pub all: bool,
    /// Take the page's Nth block of code as the example
    #[arg(long, value_name = "N", conflicts_with = "all")]
    pub block: Option<NonZeroUsize>,
    /// List the page's blocks and inline code, with their numbers
    #[arg(long, conflicts_with_all = ["all", "block", "wait"])]
    pub blocks: bool,
    /// Count down to the unlock, then fetch
    #[arg(long)]
    pub wait: bool,
}

#[derive(clap::Args)]
pub struct ReadArgs {
    /// Such as 2025/3 [default: this folder's day, or the last edited]
    #[arg(value_parser = current::puzzle::<Id>)]
    pub puzzle: Option<Id>,
    /// Show only this part
    #[arg(long, value_name = "1|2")]
    pub part: Option<Part>,
    /// Show it in the browser
    #[arg(long)]
    pub open: bool,
}

#[derive(clap::Args)]
pub struct SubmitArgs {
    /// Such as 2025/3 [default: this folder's day]
    #[arg(value_parser = puzzle_with_year)]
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
pub struct BenchArgs {
    /// Days or years [default: this folder's day, or the last edited]
    #[arg(value_name = "PUZZLE", value_parser = current::puzzle::<Selector>)]
    pub puzzles: Vec<Selector>,
    /// Time one day on this file, and keep those results apart
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// For criterion, such as --quick
    #[arg(last = true)]
    pub flags: Vec<String>,
}

#[derive(clap::Args)]
pub struct StatusArgs {
    /// Such as 2025 [default: each year that you have begun]
    #[arg(value_parser = year)]
    pub year: Option<u16>,
    /// First take the year's stars from the site [default: the current year's]
    #[arg(long)]
    pub sync: bool,
    /// With --sync, take the stars of every year
    #[arg(long, requires = "sync", conflicts_with = "year")]
    pub all: bool,
    /// Print one JSON object for each open day
    #[arg(long)]
    pub json: bool,
}

// Its values are all taken as text, since clap would echo one that it refuses, and a link in the
// wrong place holds a key.
#[derive(clap::Args)]
pub struct LeaderboardArgs {
    /// The board's number, join code or address [default: the last one shown]
    #[arg(value_name = "BOARD")]
    pub board: Vec<String>,
    /// Ask for the board's read-only link, and keep its key off the screen
    #[arg(long)]
    pub link: bool,
    /// Show this year [default: the address's, or the latest]
    #[arg(long)]
    pub year: Option<String>,
    /// Show this day's race: each member's times, quickest first
    #[arg(long)]
    pub day: Option<String>,
    /// Show every member of a large board
    #[arg(long)]
    pub all: bool,
    /// Print one JSON object for each member
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct ReportArgs {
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

/// The end of `--help`. The manual lies beside the tool's source, wherever cargo has put that.
fn after_help() -> String {
    let tool = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(""));
    format!("{EXAMPLES}\n\nThe manual: {}", tool.join("docs").join("README.md").display())
}

/// A year of the event.
pub fn year(text: &str) -> anyhow::Result<u16> {
    match text.parse() {
        Ok(Selector::Year(year)) => Ok(year),
        _ => anyhow::bail!("name a year from 2015 on, as in 2025"),
    }
}

fn param(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as in size=7")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds, such as 30 or 0.5")
}

/// A wrong answer costs a lock-out, so `submit` guesses no year.
fn puzzle_with_year(name: &str) -> anyhow::Result<Id> {
    if let Some(day) = current::bare_day(name) {
        let year = current::year()?.unwrap_or(2025);
        anyhow::bail!("`submit` wants the year written out, as in `cargo day submit {year}/{day}`");
    }
    name.parse()
}

/// `--example 2` means day 2's examples, which is easily taken for the second example.
pub fn note_ambiguous_example_flag() {
    let mut arguments = env::args_os().skip_while(|argument| argument != "--example");
    if let Some(number) = arguments.nth(1).and_then(|next| current::bare_day(next.to_str()?)) {
        let remedy = format!("for example {number} alone, write --example={number}");
        terminal::note(format!("the {number} after --example names a day; {remedy}"));
    }
}

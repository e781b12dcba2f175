//! How long users wait, and what a day costs on disk, beside an earlier commit in the same run.
//!
//! `cargo bench -p runner-tests --profile dev --bench waits -- [COMMIT [DAYS…]]` sets a workspace
//! that `init` makes of `HEAD` beside a clone of that commit. The two take turns at each step. It
//! needs git and tar, and twenty minutes.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};
use walkdir::WalkDir;

const RELEASE: &str = "0b1b9d2";
const RUNNER: &str = env!("CARGO_BIN_EXE_tested-runner");
const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const MODELS: [(u16, u8); 3] = [(2022, 2), (2023, 2), (2024, 13)];

/// A small day. `LAST` changes with each save.
const DAY: &str = "use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
#[aoc_generator(dayDAY)]
fn parse(input: &str) -> common::Result<Vec<u64>> { common::lines(input, |line| line.number()) }
#[aoc(dayDAY, part1)]
fn part1(numbers: &[u64]) -> u64 { numbers.iter().sum() }
#[aoc(dayDAY, part2)]
fn part2(numbers: &[u64]) -> u64 { numbers.iter().max().unwrap() + LAST }
aoc_lib! { year = YEAR }";

/// Keeps a core busy for 100 ms, in place of `LAST`.
const BUSY: &str =
    "{ let start = std::time::Instant::now(); while start.elapsed().as_millis() < 100 {} 0 }";

/// A workspace to measure.
struct Export(PathBuf);

/// What is done to a workspace before a round, given the round's number.
type Edit = fn(&Export, usize);

fn main() {
    let mut arguments = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let commit = arguments.next().unwrap_or(RELEASE.into());
    let mut sizes: Vec<usize> =
        arguments.map(|days| days.parse().expect("a number of days")).collect();
    if sizes.is_empty() {
        sizes = vec![3, 60, 262];
    }
    let folder = tempfile::tempdir().unwrap();
    let both = [Export::of_commit(&commit, folder.path()), Export::by_init(folder.path())];
    println!("{:<58}{commit:>9}{:>9}{:>7}", "", "HEAD", "ratio");
    // The clone has its models, and the new workspace gets a day in their place.
    both[1].add_day(Path::new(RUNNER), 0);
    row(
        "from no build to the first answer, s",
        both.each_ref().map(|export| export.cargo("run -p runner -- --all")),
    );
    for export in &both {
        export.add_days(0..2);
    }
    for (year, day) in MODELS {
        both[0].cargo(&format!("day remove --force {year}/{day}"));
    }
    let first_benchmark = |export: &Export| {
        export.cargo("day 2015/1");
        export.cargo("day bench 2015/1 -- --list")
    };
    row("to the start of the first benchmark, s", both.each_ref().map(first_benchmark));
    row("a day that is run and tested, MB", both.each_ref().map(Export::disk_of_a_day));
    row("the same day after 100 saves, MB more", both.each_ref().map(Export::disk_of_saves));
    row("20 parts of 100 ms, with --jobs 1 and 2 of HEAD, s", both[1].one_job_and_two());

    let mut added = 2;
    for size in sizes {
        println!("with {size} days");
        for export in &both {
            export.add_days(added..size);
        }
        added = size;
        waits(&both);
    }
}

fn waits(both: &[Export; 2]) {
    let save: Edit = |export, round| export.write_day(0, &round.to_string());
    let nothing: Edit = |_, _| ();
    let steps = [
        ("a save", save, "day 2015/1", 21),
        ("no edit", nothing, "day 2015/1", 21),
        // What one call to cargo costs.
        ("no edit", nothing, "build -p days --bin days", 7),
        ("no edit", nothing, "day --all", 7),
        ("no edit", nothing, "run -p runner -- --all", 7),
        ("an edit to `common`", Export::edit_common, "day --all", 3),
        ("an edit to `common`", Export::edit_common, "run -p runner -- --all", 3),
        // Until its first measurement, which `--list` stands for.
        ("a save", save, "day bench 2015/1 -- --list", 3),
    ];
    for (what, edit, args, rounds) in steps {
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..=rounds {
            for (export, times) in both.iter().zip(&mut times) {
                edit(export, round);
                times.push(export.cargo(args));
            }
        }
        // The first round builds whatever the earlier steps left to build.
        row(&format!("  {what}, then `cargo {args}`, s"), times.map(|times| median(&times[1..])));
    }
}

impl Export {
    fn by_init(parent: &Path) -> Self {
        let export = Self(parent.join("new"));
        let url = format!("file://{}", fs::canonicalize(REPOSITORY).unwrap().display());
        succeed(Command::new(RUNNER).arg("init").arg(&export.0).args(["--tool", &url]));
        export.cargo("fetch");
        export
    }

    fn of_commit(commit: &str, parent: &Path) -> Self {
        let folder = &parent.join(commit);
        fs::create_dir(folder).unwrap();
        let archive = folder.with_extension("tar");
        succeed(
            Command::new("git")
                .args(["archive", commit, "-o"])
                .arg(&archive)
                .current_dir(REPOSITORY),
        );
        succeed(Command::new("tar").arg("-xf").arg(&archive).current_dir(folder));
        let export = Self(folder.to_owned());
        export.cargo("fetch");
        export
    }

    /// The seconds that cargo takes.
    fn cargo(&self, args: &str) -> f64 {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args.split(' ')).current_dir(&self.0);
        // These are of the cargo that runs this benchmark.
        for (name, _) in env::vars() {
            if name.starts_with("CARGO_") && name != "CARGO_HOME" || name == "LD_LIBRARY_PATH" {
                cargo.env_remove(name);
            }
        }
        let start = Instant::now();
        succeed(&mut cargo);
        start.elapsed().as_secs_f64()
    }

    /// Adds these days, by their places in the calendar.
    fn add_days(&self, days: Range<usize>) {
        for index in days {
            self.add_day(&self.0.join("target/debug/runner"), index);
        }
    }

    fn add_day(&self, runner: &Path, index: usize) {
        let (year, day) = date(index);
        let mut new = Command::new(runner);
        new.args(["new", &format!("{year}/{day}")]).env("AOC_BASE_URL", "nowhere");
        succeed(new.current_dir(&self.0));
        self.write_day(index, "0");
        self.write(
            &format!("day{year}_{day:02}/puzzle.toml"),
            "[[example]]\npart1 = 1\ninput = '1'",
        );
        self.write(&format!("input/{year}/day{day}.txt"), &"7\n".repeat(2000));
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.0.join(name).with_file_name("")).unwrap();
        fs::write(self.0.join(name), text).unwrap();
    }

    fn write_day(&self, index: usize, last: &str) {
        let (year, day) = date(index);
        let code = DAY.replace("DAY", &day.to_string()).replace("YEAR", &year.to_string());
        self.write(&format!("day{year}_{day:02}/src/lib.rs"), &code.replace("LAST", last));
    }

    fn edit_common(&self, _round: usize) {
        let old = fs::read_to_string(self.0.join("common/src/lib.rs")).unwrap();
        self.write(
            "common/src/lib.rs",
            &format!("{old}/// New.\npub const NEW_{}: u8 = 1;\n", old.len()),
        );
    }

    fn one_job_and_two(&self) -> [f64; 2] {
        self.write_day(0, BUSY);
        for number in 0..20 {
            self.write(&format!("twenty/{number}.txt"), "1");
        }
        let run = |jobs| self.cargo(&format!("day 2015/1 --part 2 --input twenty --jobs {jobs}"));
        let rounds: Vec<_> = (0..6).map(|_| [run(1), run(2)]).collect();
        [0, 1].map(|side| median(&rounds[1..].iter().map(|round| round[side]).collect::<Vec<_>>()))
    }

    /// What the second day adds, once the first has built what days share.
    fn disk_of_a_day(&self) -> f64 {
        let [before, after] = [1, 2].map(|day| {
            self.cargo(&format!("day 2015/{day}"));
            self.cargo(&format!("test -p day2015_0{day}"));
            self.megabytes()
        });
        after - before
    }

    fn disk_of_saves(&self) -> f64 {
        let before = self.megabytes();
        for save in 1..=100 {
            self.write_day(1, &save.to_string());
            self.cargo("day 2015/2");
        }
        self.megabytes() - before
    }

    fn megabytes(&self) -> f64 {
        // A hard link has its file's size and time, and so counts once.
        let mut files = BTreeSet::new();
        for entry in WalkDir::new(self.0.join("target")).into_iter().flatten() {
            let metadata = entry.metadata().unwrap();
            if metadata.is_file() {
                files.insert((u32::try_from(metadata.len()).unwrap(), metadata.modified().ok()));
            }
        }
        files.iter().map(|&(bytes, _)| f64::from(bytes)).sum::<f64>() / 1e6
    }
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// The puzzle at this place in the calendar.
fn date(index: usize) -> (u16, u8) {
    let days_of = |year| (1..=if year < 2025 { 25 } else { 12 }).map(move |day| (year, day));
    (2015..).flat_map(days_of).nth(index).unwrap()
}

fn row(what: &str, [then, now]: [f64; 2]) {
    println!("{what:<58}{then:>9.2}{now:>9.2}{:>7.2}", now / then);
}

fn median(values: &[f64]) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

//! `cargo bench`: times each part of each linked day with criterion, once its answer is checked.

use crate::benchmark::{self, Benchmark};
use crate::readiness::Readiness;
use anyhow::{Context, Error, Result, ensure};
use cases::show::{nanoseconds, printable};
use cases::timing::{self, Code, Note};
use cases::workspace;
use criterion::{BenchmarkId, Criterion, SamplingMode};
use puzzle::{Linked, Program};
use std::panic::{self, AssertUnwindSafe};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

/// From this many nanoseconds on, a part gets criterion's smallest number of samples.
const SLOW: f64 = 10e6;
/// From here on even those would take too long, so the part is timed without criterion.
const VERY_SLOW: f64 = 500e6;

/// Times what the command line asks for. The error names what failed.
pub fn run(linked: &Linked, checker: &Program) -> Result<()> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(2))
        .nresamples(10_000)
        .configure_from_args();
    let all = benchmark::all(linked);
    if has_flag("--list") {
        for benchmark in &all {
            register(&mut criterion, benchmark, false, || ());
        }
        return Ok(());
    }
    let wanted = wanted_ids();
    let mut failed = unlisted_days(linked);
    for benchmark in
        all.iter().filter(|it| wanted.as_ref().is_none_or(|ids| ids.contains(&it.id())))
    {
        let result =
            panic::catch_unwind(AssertUnwindSafe(|| measure(&mut criterion, benchmark, checker)));
        if let Err(error) = result.unwrap_or_else(|_| Err(Error::msg("it panicked while timed"))) {
            eprintln!("{}: skipped: {}", benchmark.id(), printable(&format!("{error:#}")));
            failed.push(benchmark.id());
        }
    }
    criterion.final_summary();
    ensure!(failed.is_empty(), "these failed and were not timed: {}", failed.join(", "));
    Ok(())
}

/// The days that were added by hand since the runner last brought the list in line.
fn unlisted_days(linked: &Linked) -> Vec<String> {
    // The runner sets this variable, and builds only the days that it is asked for.
    let root = workspace::root().filter(|_| env::var_os(timing::CHECKER_VARIABLE).is_none());
    let days = root.and_then(|root| workspace::days(root).ok()).unwrap_or_default();
    let unlisted = days.into_iter().filter(|&id| linked.day(id).is_none());
    let why = "not yet in days/Cargo.toml";
    unlisted.map(|id| format!("{id} ({why}; `cargo day {id}` adds it)")).collect()
}

/// Whether this run's results are kept for `report`.
fn is_recorded() -> bool {
    let unrecorded = ["--test", "--profile-time", "--load-baseline", "--discard-baseline"];
    has_flag("--bench") && !unrecorded.into_iter().any(has_flag)
}

fn has_flag(flag: &str) -> bool {
    env::args_os().any(|argument| argument.to_string_lossy().split('=').next() == Some(flag))
}

/// The ids that the filter lets through, so that no other day is even checked. Criterion tells
/// that only by listing them.
fn wanted_ids() -> Option<Vec<String>> {
    let mut list = Command::new(env::current_exe().ok()?);
    list.args(env::args_os().skip(1).filter(|argument| argument != "--test")).arg("--list");
    let list = list.stderr(Stdio::null()).output().ok().filter(|list| list.status.success())?;
    let list = String::from_utf8_lossy(&list.stdout);
    let ids = list.lines().filter_map(|line| line.strip_suffix(": benchmark"));
    Some(ids.map(str::to_owned).collect())
}

fn measure(criterion: &mut Criterion, benchmark: &Benchmark, checker: &Program) -> Result<()> {
    let (id, folder) = (benchmark.id(), timing::folder().join(benchmark.id()));
    if is_recorded() {
        // So that `report` shows no time for code that now fails.
        fs::create_dir_all(&folder)?;
        let _ = fs::remove_file(folder.join(timing::NOTE));
    }
    let root = workspace::root().context("run this in the workspace")?;
    let sources = benchmark.day.sources();
    let code = Code::of(root, &sources);
    ensure!(sources.changed(root).is_empty(), "its sources have changed since they were built");
    let checked = match benchmark.check(checker)? {
        Readiness::Ready(checked) => checked,
        Readiness::Skipped(why) | Readiness::TooSlow(why) => {
            eprintln!("{id}: skipped: {}", printable(&why));
            return Ok(());
        }
    };
    let (name, input) = (checked.case.origin.name(), checked.input_kind());
    eprintln!("{id}: on {name} ({input} input), where its answer is {}", checked.status);

    let once = benchmark.nanoseconds(&checked.outcome);
    let unfit = if once >= VERY_SLOW && is_recorded() {
        Some("too slow for criterion")
    } else if benchmark.keeps_state(&checked)? {
        Some("it keeps state, so later runs are far quicker")
    } else {
        None
    };
    let mut slow_ns = None;
    if let Some(why) = unfit {
        let (median, runs) = benchmark.cold_median(&checked)?;
        let time = nanoseconds(median);
        println!("{id:<23} time:   {time}, the median of {runs} in fresh processes; {why}");
        slow_ns = Some(median);
    } else {
        register(criterion, benchmark, once >= SLOW, benchmark.routine(&checked.case));
    }
    if is_recorded() {
        let peak_heap = if benchmark.is_parse() { None } else { checked.outcome.peak_heap };
        let (machine, serves_both_parts) = (benchmark::machine(), benchmark.serves_both_parts());
        let note =
            Note { machine, input: input.into(), code, peak_heap, slow_ns, serves_both_parts };
        fs::write(folder.join(timing::NOTE), serde_json::to_vec(&note)?)?;
    }
    Ok(())
}

fn register(criterion: &mut Criterion, benchmark: &Benchmark, is_slow: bool, routine: impl Fn()) {
    let mut group = criterion.benchmark_group(benchmark.day.id.crate_name());
    if is_slow {
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
    }
    let run = |bencher: &mut criterion::Bencher| bencher.iter(&routine);
    match &benchmark.name {
        Some(name) => group.bench_function(BenchmarkId::new(benchmark.stage, name), run),
        None => group.bench_function(benchmark.stage, run),
    };
}

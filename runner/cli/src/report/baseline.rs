//! `report --save-baseline` and `report --check`.
//!
//! Both measure anew, each benchmark in turn with a fixed workload that shows the machine's drift.

use crate::build::BenchProgram;
use crate::output::progress::Progress;
use crate::output::terminal;
use crate::workspace::{Project, stored};
use anyhow::{Context, Result, ensure};
use cases::timing::{PACE_FLAG, Pace};
use cases::{Id, files};
use std::collections::BTreeMap;

const FILE: &str = "benches/baseline.json";
/// How many times slower than its baseline a benchmark may be.
const TOLERANCE: f64 = 1.15;
/// A baseline is the quickest of this many runs, each in a process of its own.
const SAVE_RUNS: usize = 5;
/// How many more runs a suspect gets, to show that it was only disturbed.
const RETRIES: usize = 10;

/// Benchmarks by their ids.
type Paces = BTreeMap<String, Pace>;

pub fn save(project: &Project, days: &[Id]) -> Result<()> {
    let path = project.workspace()?.join(FILE);
    // A file that can't be added to is refused before the long wait.
    stored::load::<Pace>(&path)?;
    let program = BenchProgram::build(project, days)?;
    let mut paces = Paces::new();
    for run in 1..=SAVE_RUNS {
        let what = format!("measuring, run {run} of {SAVE_RUNS}");
        measure(&program, &names(days), &what, &mut paces)?;
    }
    paces.retain(|_, pace| pace.quickest.is_some());
    ensure!(!paces.is_empty(), "no benchmark could be measured; see `cargo day --all`");
    let count = paces.len();

    let lock = files::lock_beside(&path)?;
    let mut baseline = stored::load(&path)?;
    baseline.extend(paces);
    stored::save(&lock, &path, &baseline)?;
    terminal::out(format!("saved {count} benchmarks in {FILE}"));
    Ok(())
}

/// Says whether all is as quick as it was.
pub fn check(project: &Project, days: &[Id]) -> Result<bool> {
    const SAVE: &str = "save one with `cargo day report --save-baseline`";
    let baseline = stored::load::<Pace>(&project.workspace()?.join(FILE))?;
    ensure!(!baseline.is_empty(), "there is no baseline; {SAVE}");
    let program = BenchProgram::build(project, days)?;
    let mut paces = Paces::new();
    measure(&program, &names(days), "measuring", &mut paces)?;
    paces.retain(|id, pace| {
        // A wrong answer has no time, and fails the check whatever the baseline.
        let why = mismatch(pace, baseline.get(id)).filter(|_| pace.quickest.is_some());
        why.inspect(|why| terminal::warning(format!("{id} isn't checked: {why}"))).is_none()
    });
    ensure!(!paces.is_empty(), "the baseline fits none of these benchmarks; {SAVE}");

    for _ in 0..RETRIES {
        let suspects = paces.values().filter(|pace| is_suspect(pace, &baseline));
        let suspects: Vec<_> = suspects.map(|pace| pace.id.clone()).collect();
        if !suspects.is_empty() {
            let what = format!("measuring {} again", suspects.len());
            measure(&program, &suspects, &what, &mut paces)?;
        }
    }

    let mut is_as_quick = true;
    for (id, pace) in &paces {
        if let Some(Slowdown { without_drift, .. }) = slowdown(pace, &baseline) {
            let verdict = if without_drift > TOLERANCE { "slower" } else { "ok" };
            terminal::out(format!("{id:<32}{:>+7.0}%  {verdict}", (without_drift - 1.0) * 100.0));
            is_as_quick &= without_drift <= TOLERANCE;
        } else {
            terminal::out(format!("{id:<40}  failed"));
            is_as_quick = false;
        }
    }
    Ok(is_as_quick)
}

/// A benchmark's time divided by its baseline's.
struct Slowdown {
    by_the_clock: f64,
    without_drift: f64,
}

/// `None` if the benchmark's answer was wrong.
fn slowdown(pace: &Pace, baseline: &Paces) -> Option<Slowdown> {
    let (now, then) = (pace.quickest?, baseline.get(&pace.id)?.quickest?);
    let (by_the_clock, drift) = (now.ns / then.ns, now.workload_ns / then.workload_ns);
    Some(Slowdown { by_the_clock, without_drift: by_the_clock / drift })
}

/// The drift is only an estimate, so a benchmark that is slower by either measure is a suspect.
fn is_suspect(pace: &Pace, baseline: &Paces) -> bool {
    slowdown(pace, baseline)
        .is_some_and(|ratio| ratio.by_the_clock.max(ratio.without_drift) > TOLERANCE)
}

/// Why a time can't be compared with its baseline.
fn mismatch(now: &Pace, then: Option<&Pace>) -> Option<String> {
    let Some(then) = then else { return Some("it has no baseline".into()) };
    if then.machine != now.machine {
        return Some(format!("its baseline is from {}", then.machine));
    }
    (then.input_sha256 != now.input_sha256).then(|| "its baseline is of another input".into())
}

fn names(days: &[Id]) -> Vec<String> {
    days.iter().map(|id| id.crate_name()).collect()
}

/// Measures the benchmarks or days in `names`. Each of `paces` keeps the quickest times so far.
fn measure(program: &BenchProgram, names: &[String], what: &str, paces: &mut Paces) -> Result<()> {
    let run = || program.command().arg(PACE_FLAG).args(names).output();
    let output = Progress::new(what.into()).during(run).context("can't start the benchmarks")?;
    program.ensure_current()?;
    terminal::raw(&output.stderr);
    ensure!(output.status.success(), "the benchmarks didn't run; see above");
    let lines = output.stdout.split(|&byte| byte == b'\n');
    for mut pace in lines.filter_map(|line| serde_json::from_slice::<Pace>(line).ok()) {
        if let Some(earlier) = paces.get(&pace.id) {
            pace.quickest = pace.quickest.zip(earlier.quickest).map(|(a, b)| a.min(b));
        }
        paces.insert(pace.id.clone(), pace);
    }
    Ok(())
}

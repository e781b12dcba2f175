//! `report --save-baseline` and `report --check`.
//!
//! Both measure anew, each benchmark in turn with a fixed workload that shows the machine's drift.

use crate::build::BenchProgram;
use crate::output::progress::Progress;
use crate::output::terminal;
use crate::workspace::Project;
use crate::workspace::stored;
use anyhow::{Context, Result, ensure};
use cases::files;
use cases::id::Id;
use cases::timing::{Pace, Quickest};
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
    stored::load::<Pace>(&path)?;
    let program = BenchProgram::build(project, days, "pace")?;
    let mut paces = Paces::new();
    for run in 1..=SAVE_RUNS {
        measure(
            &program,
            &names(days),
            format!("measuring, run {run} of {SAVE_RUNS}"),
            &mut paces,
        )?;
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
    let program = BenchProgram::build(project, days, "pace")?;
    let mut paces = Paces::new();
    measure(&program, &names(days), "measuring".into(), &mut paces)?;
    paces.retain(|id, pace| {
        let mismatch = mismatch(pace, baseline.get(id));
        mismatch.inspect(|why| terminal::warning(format!("{id} isn't checked: {why}"))).is_none()
    });
    ensure!(!paces.is_empty(), "the baseline fits none of these benchmarks; {SAVE}");

    let change = |pace: &Pace| Some(Change::new(baseline.get(&pace.id)?.quickest?, pace.quickest?));
    for _ in 0..RETRIES {
        let suspects = paces.values().filter(|pace| change(pace).is_some_and(Change::is_suspect));
        let suspects: Vec<_> = suspects.map(|pace| pace.id.clone()).collect();
        if !suspects.is_empty() {
            measure(
                &program,
                &suspects,
                format!("measuring {} again", suspects.len()),
                &mut paces,
            )?;
        }
    }

    for (id, pace) in &paces {
        terminal::out(match change(pace) {
            None => format!("{id:<32}{:>8}  failed", ""),
            Some(change) => {
                let verdict = if change.is_slower() { "slower" } else { "ok" };
                format!("{id:<32}{:>+7.0}%  {verdict}", (change.without_drift - 1.0) * 100.0)
            }
        });
    }
    Ok(paces.values().all(|pace| change(pace).is_some_and(|change| !change.is_slower())))
}

/// A benchmark's time over its baseline's.
#[derive(Clone, Copy)]
struct Change {
    by_the_clock: f64,
    without_drift: f64,
}

impl Change {
    fn new(then: Quickest, now: Quickest) -> Self {
        let by_the_clock = now.ns / then.ns;
        Self { by_the_clock, without_drift: by_the_clock / (now.workload_ns / then.workload_ns) }
    }

    fn is_slower(self) -> bool {
        self.without_drift > TOLERANCE
    }

    /// Drift is only estimated, and can hide a slowdown as well as feign one.
    fn is_suspect(self) -> bool {
        self.is_slower() || self.by_the_clock > TOLERANCE
    }
}

/// Why a time can't be held against its baseline. A failure needs none to count.
fn mismatch(now: &Pace, then: Option<&Pace>) -> Option<String> {
    now.quickest?;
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
fn measure(
    program: &BenchProgram,
    names: &[String],
    what: String,
    paces: &mut Paces,
) -> Result<()> {
    let mut command = program.command();
    let output = Progress::new(what).during(|| command.args(names).output());
    let output = output.context("can't start the benchmarks")?;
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

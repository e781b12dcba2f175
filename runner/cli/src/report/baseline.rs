//! `report --save-baseline` and `report --check`.
//!
//! Both measure anew, each benchmark as a ratio to a fixed workload that runs in turn with it.

use super::stored;
use crate::output::progress::Progress;
use crate::output::terminal;
use crate::{Exit, cargo};
use anyhow::{Context, Result, ensure};
use puzzle::files;
use puzzle::id::Id;
use puzzle::timing::Pace;
use std::collections::BTreeMap;
use std::path::Path;

const FILE: &str = "benches/baseline.json";
/// A benchmark this many times slower than its baseline is a suspect.
const TOLERANCE: f64 = 1.15;
/// A baseline is the median of this many runs, each in a process of its own.
const SAVE_RUNS: usize = 3;
/// A suspect fails only if it is too slow this many more times.
const RETRIES: usize = 4;

pub fn save(root: &Path, days: &[Id]) -> Result<Exit> {
    let path = root.join(FILE);
    stored::load::<Pace>(&path)?;
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for run in 1..=SAVE_RUNS {
        for pace in measure(root, &names(days), format!("measuring, run {run} of {SAVE_RUNS}"))? {
            runs.entry(pace.id.clone()).or_default().push(pace);
        }
    }
    runs.retain(|_, paces| paces.iter().all(|pace| pace.ratio.is_some()));
    ensure!(!runs.is_empty(), "no benchmark could be measured; see `cargo day --all`");
    let count = runs.len();

    let lock = files::lock_beside(&path)?;
    let mut baseline = stored::load(&path)?;
    for (id, mut paces) in runs {
        paces.sort_by(|a, b| a.ratio.partial_cmp(&b.ratio).unwrap_or(std::cmp::Ordering::Equal));
        baseline.insert(id, paces.swap_remove(paces.len() / 2));
    }
    stored::save(&lock, &path, &baseline)?;
    terminal::out(format!("saved {count} benchmarks in {FILE}"));
    Ok(Exit::Success)
}

pub fn check(root: &Path, days: &[Id]) -> Result<Exit> {
    const SAVE: &str = "save one with `cargo day report --save-baseline`";
    let baseline = stored::load::<Pace>(&root.join(FILE))?;
    ensure!(!baseline.is_empty(), "there is no baseline; {SAVE}");

    // Each benchmark's least time so far, over its baseline's. A failing one has no time.
    let mut changes = BTreeMap::new();
    let change = |pace: &Pace| Some(pace.ratio? / baseline.get(&pace.id)?.ratio?);
    for pace in measure(root, &names(days), "measuring".into())? {
        let why_not = match baseline.get(&pace.id) {
            _ if pace.ratio.is_none() => None,
            None => Some("it has no baseline".to_owned()),
            Some(old) if old.machine != pace.machine => {
                Some(format!("its baseline is from {}", old.machine))
            }
            Some(old) if old.input_sha256 != pace.input_sha256 => {
                Some("its baseline is of another input".into())
            }
            Some(_) => None,
        };
        match why_not {
            Some(why) => terminal::warning(format!("{} isn't checked: {why}", pace.id)),
            None => drop(changes.insert(pace.id.clone(), change(&pace))),
        }
    }
    ensure!(!changes.is_empty(), "the baseline fits none of these benchmarks; {SAVE}");

    for _ in 0..RETRIES {
        let suspects = changes.iter().filter(|(_, change)| change.is_some_and(|it| it > TOLERANCE));
        let suspects: Vec<_> = suspects.map(|(id, _)| id.clone()).collect();
        if suspects.is_empty() {
            break;
        }
        for pace in measure(root, &suspects, format!("measuring {} again", suspects.len()))? {
            if let (Some(Some(least)), Some(again)) = (changes.get_mut(&pace.id), change(&pace)) {
                *least = least.min(again);
            }
        }
    }

    for (id, change) in &changes {
        terminal::out(match change {
            None => format!("{id:<32}{:>8}  failed", ""),
            Some(change) => {
                let verdict = if *change > TOLERANCE { "slower" } else { "ok" };
                format!("{id:<32}{:>+7.0}%  {verdict}", (change - 1.0) * 100.0)
            }
        });
    }
    Ok(Exit::failing_if(changes.values().any(|change| change.is_none_or(|it| it > TOLERANCE))))
}

fn names(days: &[Id]) -> Vec<String> {
    days.iter().map(|id| id.crate_name()).collect()
}

/// Builds the days as `cargo bench` does, and measures the benchmarks or days in `names`.
fn measure(root: &Path, names: &[String], what: String) -> Result<Vec<Pace>> {
    let mut cargo = cargo::command(root);
    cargo.args(["bench", "--quiet", "--bench", "pace", "--"]).args(names);
    let output = Progress::new(what).during(|| cargo.output()).context("can't start cargo")?;
    terminal::raw(&output.stderr);
    ensure!(output.status.success(), "the benchmarks didn't build or run; see above");
    let lines = output.stdout.split(|&byte| byte == b'\n');
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

//! The benchmarks that the linked days give rise to.

use cases::case::Case;
use cases::id::Part;
use cases::timing::Machine;
use puzzle::day::{ArcStr, Day, Linked, Solution};
use std::env;
use std::hint::black_box;
use std::time::Instant;

/// One thing to time.
pub struct Benchmark {
    /// Its day.
    pub day: &'static Day,
    /// `parse`, `part1` or `part2`.
    pub stage: &'static str,
    /// A named solution's name, as it stands in the id.
    pub name: Option<String>,
    pub solution: &'static Solution,
}

/// Every benchmark of every linked day.
pub fn all(linked: &Linked) -> Vec<Benchmark> {
    let mut all = Vec::new();
    for day in linked.days {
        let keys = day.keys();
        for key in &keys {
            let Some(solution) = day.solution(key) else { continue };
            let is_default = puzzle::day::choose(&keys, key.part, None) == Some(key);
            if is_default && key.part == Part::One && solution.has_generator {
                all.push(Benchmark { day, stage: "parse", name: None, solution });
            }
            let stage = key.part.key();
            if is_default {
                all.push(Benchmark { day, stage, name: None, solution });
            }
            if let Some(name) = solution.name {
                all.push(Benchmark { day, stage, name: Some(folder_name(name)), solution });
            }
        }
    }
    all
}

/// Keeps a solution's results out of the folders that criterion uses for itself.
fn folder_name(name: &str) -> String {
    let name = name.to_lowercase();
    if ["new", "base", "change", "report"].contains(&name.as_str()) { name + "_" } else { name }
}

/// This machine and this build.
pub fn machine() -> Machine {
    Machine {
        cpu: platform::cpu_name().unwrap_or(env::consts::ARCH.into()),
        compiler: env!("COMPILER").into(),
        flags: env!("FLAGS").trim().into(),
    }
}

impl Benchmark {
    /// Such as `day2023_02/part1/plain`.
    pub fn id(&self) -> String {
        let name = self.name.as_ref().map(|name| format!("/{name}")).unwrap_or_default();
        format!("{}/{}{name}", self.day.id.crate_name(), self.stage)
    }

    /// Whether it times the generator alone.
    pub fn is_parse(&self) -> bool {
        self.stage == "parse"
    }

    /// Whether it times a generator that the default solutions of both parts share.
    pub fn serves_both_parts(&self) -> bool {
        let keys = self.day.keys();
        let second =
            puzzle::day::choose(&keys, Part::Two, None).and_then(|key| self.day.solution(key));
        self.is_parse()
            && self.solution.has_days_generator
            && second.is_some_and(|second| second.has_days_generator)
    }

    /// What is timed. The text is shared with each run, not copied.
    ///
    /// # Panics
    /// The routine does if the solution, having passed its check, fails on a later run.
    pub fn routine(&self, case: &Case) -> impl Fn() + use<> {
        puzzle::params::set(case.params(), None);
        let text = ArcStr::from(&case.text);
        let generate = self.solution.generate;
        let solves = !self.is_parse();
        move || {
            let runner = generate(black_box(text.clone())).expect("it parsed when it was checked");
            if solves {
                runner.bench(|answer| _ = black_box(answer));
            }
        }
    }
}

/// The time of one call of `routine` in nanoseconds, over `calls` of them.
pub fn time(calls: u32, routine: impl Fn()) -> f64 {
    let start = Instant::now();
    for _ in 0..calls {
        routine();
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(calls)
}

//! The benchmarks that the linked days give rise to.

use cases::timing::Machine;
use cases::{Case, Part};
use puzzle::call::Goal;
use puzzle::{ArcStr, Day, Linked, Solution};
use std::env;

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
        // A solution of both parts is timed once, as part 1.
        for key in keys.iter().filter(|key| !keys.iter().any(|first| first.also_solves(key))) {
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
    let cpu = platform::cpu_name().unwrap_or(env::consts::ARCH.into());
    Machine { cpu, compiler: env!("COMPILER").into(), flags: env!("FLAGS").trim().into() }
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

    /// Whether it times a generator that the default solutions of both parts share, or a solution of both.
    pub fn serves_both_parts(&self) -> bool {
        let keys = self.day.keys();
        let second =
            puzzle::day::choose(&keys, Part::Two, None).and_then(|key| self.day.solution(key));
        let shares_generator =
            self.solution.shares_generator && second.is_some_and(|second| second.shares_generator);
        if self.is_parse() { shares_generator } else { self.solution.solves_both }
    }

    /// What is timed.
    pub fn routine(&self, case: &Case) -> impl Fn() + use<> {
        puzzle::params::set(case.params.clone(), None);
        let goal = if self.is_parse() { Goal::Parse } else { Goal::Solve };
        self.solution.routine(ArcStr::from(&case.text), goal)
    }
}

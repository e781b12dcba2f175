//! Gets the days of a run ready. In a workspace cargo builds them, every time. Outside one, an
//! installed runner uses the days that it was built with.

mod benchmarks;
mod checked;
mod hints;
mod link;
mod output;

pub use benchmarks::BenchProgram;

use crate::output::terminal;
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::Id;
use checked::Build;
use puzzle::{Key, Program};
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

/// How a run's programs are built. Whatever the profile says, an overflow must stop a solver.
const BUILD: &str = "build --keep-going --config=profile.dev.overflow-checks=true";

/// A day that is ready to run.
pub struct ReadyDay {
    pub program: Program,
    /// Its solutions, by part, with each part's default first.
    pub keys: Vec<Key>,
}

/// The programs of one run.
#[derive(Default)]
pub struct Programs {
    /// Each day, or else what the compiler said.
    pub days: BTreeMap<Id, Result<ReadyDay, String>>,
    builds: Vec<Build>,
}

impl Programs {
    /// Several days share one program, since linking is most of a small day's build.
    pub fn prepare(project: &Project, days: &[Id]) -> Result<Self> {
        match project.root {
            Some(root) if days.len() > 1 => Self::together(root, days.to_vec()),
            _ => Self::each_alone(project, days),
        }
    }

    /// Builds each day by itself, so that no other day can turn on a feature of its dependencies.
    pub fn each_alone(project: &Project, days: &[Id]) -> Result<Self> {
        let mut programs = Self::default();
        for &id in days {
            if let Some(root) = project.root {
                programs.add_binaries(root, &[id])?;
            } else if let Some(day) = project.linked.day(id) {
                let this = env::current_exe().context("can't find this program's own file")?;
                let ready = ReadyDay { program: Program::new(this), keys: day.keys() };
                programs.days.insert(id, Ok(ready));
            }
        }
        if let [build] = &programs.builds[..] {
            build.output.warnings().iter().for_each(terminal::warning);
        }
        Ok(programs)
    }

    /// Builds each day's own binary, all in one call to cargo.
    pub fn add_binaries(&mut self, root: &'static Path, days: &[Id]) -> Result<()> {
        self.add(Build::run(root, days, BUILD, "--package=")?);
        Ok(())
    }

    /// A day that doesn't compile is left out of the shared program, and stops no other.
    fn together(root: &'static Path, mut days: Vec<Id>) -> Result<Self> {
        let mut programs = Self::default();
        while !days.is_empty() {
            // `runner` isn't built, but naming it gives every crate the features that it has under
            // `cargo run -p runner`. So the two share their builds.
            let shared = "--package=runner --package=days --bin=days --no-default-features";
            let build = Build::run(root, &days, &format!("{BUILD} {shared}"), "--features=")?;
            if build.output.is_success {
                programs.add(build);
                break;
            }
            let broken: Vec<_> = days.extract_if(.., |id| build.output.blames(*id)).collect();
            if broken.is_empty() {
                // The days can't share a program, or the fault is in a crate that not all may use.
                programs.add_binaries(root, &days)?;
                break;
            }
            programs.days.extend(broken.into_iter().map(|id| (id, Err(build.output.failure(id)))));
        }
        Ok(programs)
    }

    fn add(&mut self, build: Build) {
        self.days.extend(build.days.iter().map(|&id| (id, build.day(id))));
        self.builds.push(build);
    }

    /// Fails if the day's sources have changed since its program was built.
    pub fn ensure_current(&self, id: Id) -> Result<()> {
        let mut builds = self.builds.iter().filter(|build| build.days.contains(&id));
        let is_current = builds.all(Build::is_current);
        ensure!(is_current, "the sources of {id} have changed since it ran; run this again");
        Ok(())
    }

    /// The files that the compiler has read, or looked for in vain.
    pub fn files(&self) -> Vec<PathBuf> {
        self.builds.iter().flat_map(Build::files).collect()
    }
}

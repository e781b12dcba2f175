//! The program that runs a day: this one if it links the day as it is now, or else the day's own.

use crate::cargo;
use crate::output::progress::Progress;
use crate::project::Project;
use crate::sources::Crates;
use anyhow::{Result, ensure};
use puzzle::child::{Observer, Program, Task};
use puzzle::day::Key;
use puzzle::id::Id;
use puzzle::outcome::{Ending, Outcome};
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

/// A day that is ready to run.
pub struct Solver {
    pub id: Id,
    pub program: Rc<Program>,
    /// Its solutions, by part, with each part's default first.
    pub keys: Vec<Key>,
}

/// The error of a run that was told to stop.
#[derive(Debug)]
pub struct Interrupted;

impl Solver {
    /// Gets each day ready, or gives the compiler's message. It builds only what it must.
    pub fn prepare(project: &Project, days: &[Id]) -> Result<Vec<(Id, Result<Self, String>)>> {
        let (mut ready, mut stale) = (Vec::new(), Vec::new());
        let this = (!project.linked.days.is_empty()).then(Program::this).transpose()?.map(Rc::new);
        let crates = project.root.map(Crates::new);
        for &id in days {
            let is_current =
                || crates.as_ref().is_none_or(|it| it.is_unchanged(id, project.linked));
            match project.linked_day(id).filter(|_| is_current()).zip(this.clone()) {
                Some((day, program)) => {
                    ready.push((id, Ok(Self { id, program, keys: day.keys() })));
                }
                None => stale.push(id),
            }
        }
        if !stale.is_empty() {
            ready.extend(Self::build(project, &stale)?);
        }
        ready.sort_by_key(|(id, _)| *id);
        Ok(ready)
    }

    /// Like [`prepare`](Self::prepare), but always from the sources, through cargo.
    pub fn build(project: &Project, days: &[Id]) -> Result<Vec<(Id, Result<Self, String>)>> {
        let ready = |id, program: Program| {
            let keys = program.keys().map_err(|error| format!("{error:#}"))?;
            Ok(Self { id, program: Rc::new(program), keys })
        };
        let built = cargo::build(project.workspace()?, days)?.into_iter();
        Ok(built.map(|(id, built)| (id, built.and_then(|program| ready(id, program)))).collect())
    }

    /// Runs one task on the text called `label`, showing what it prints and that it is running.
    pub fn solve(
        &self,
        task: &Task,
        label: &str,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        if !self.keys.contains(task.key) {
            return Ok(Ending::Todo.into());
        }
        let progress =
            Progress::new(format!("running {} part {}, {label}", self.id, task.key.part));
        self.program.solve(task, &mut Onlooker { progress, should_stop })
    }
}

struct Onlooker<'a> {
    progress: Progress,
    should_stop: &'a dyn Fn() -> bool,
}

impl Observer for Onlooker<'_> {
    fn printed(&mut self, bytes: &[u8]) {
        self.progress.print(bytes);
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        ensure!(!(self.should_stop)(), Interrupted);
        self.progress.tick(elapsed);
        Ok(())
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the run was stopped")
    }
}

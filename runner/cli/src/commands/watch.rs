//! `watch`: reruns a day on every save.

use super::args::WatchArgs;
use crate::build::Programs;
use crate::output::{terminal, usage};
use crate::run::{self, Plan, STOPPED, steady};
use crate::workspace::Project;
use anyhow::{Result, ensure};
use cases::{Id, Origin, Selector, walk, workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

/// When each of some files was last written, and last moved. One that is missing is left out.
type Snapshot = BTreeMap<PathBuf, [Option<SystemTime>; 2]>;

/// How often the files are looked at. Looking takes well under a millisecond, and unlike the
/// system's notices it also works behind links, in new folders and on network drives.
const INTERVAL: Duration = Duration::from_millis(15);

pub fn watch(project: &Project, args: &WatchArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let id = project.day_or_default(args.puzzle)?;
    project.select(&[Selector::Day(id)])?;
    let reads_standard_input = args.options.input.iter().any(|path| path == "-");
    ensure!(!reads_standard_input, usage("standard input can't be watched; give --input a file"));
    let plan = super::run::plan(&args.options);
    let sources = ["Cargo.toml", "Cargo.lock"].map(|name| root.join(name)).into();
    let (last_look, times) = (Instant::now().into(), steady::Times::new());
    let mut watch = Watch { project, id, plan, sources, last_look, times };
    while !terminal::is_closed() {
        watch.sources.extend(workspace::crates_used_by(root, &[id]));
        let mut seen = watch.look();
        match watch.run(&mut seen) {
            Err(error) if error.to_string() == STOPPED => terminal::note(STOPPED),
            ended => {
                if let Err(error) = ended {
                    terminal::error(format!("{error:#}"));
                }
                terminal::note(format!("watching {id}; save to run it again, or press Ctrl-C"));
                while !terminal::is_closed() && !watch.is_saved(&seen) {
                    thread::sleep(INTERVAL);
                }
            }
        }
        terminal::note(format!("\n{:─<80}", "── saved "));
    }
    Ok(ExitCode::SUCCESS)
}

struct Watch<'a> {
    project: &'a Project,
    id: Id,
    plan: Plan,
    /// The files and folders that the day is known to be built from.
    sources: BTreeSet<PathBuf>,
    last_look: Mutex<Instant>,
    /// The steady times of the last run.
    times: steady::Times,
}

impl Watch<'_> {
    /// Builds and runs the day. `seen` becomes the state of the files that this run is of.
    fn run(&mut self, seen: &mut Snapshot) -> Result<()> {
        let programs = Programs::prepare(self.project, &[self.id])?;
        self.sources.extend(programs.files());
        if programs.days.values().all(Result::is_ok) {
            // Whatever was saved during the build is in the program already.
            *seen = self.look();
            ensure!(programs.ensure_current(self.id).is_ok(), STOPPED);
        } else {
            // The build has named more files. Those that were seen before it keep their old state.
            *seen = self.look().into_iter().chain(seen.clone()).collect();
        }
        let rows = run::days_until(self.project, &self.plan, &programs, &|| self.is_saved(seen))?;
        steady::compare(&rows, &mut self.times);
        Ok(())
    }

    /// Whether a file differs from what was `seen`. Between two looks it says no.
    fn is_saved(&self, seen: &Snapshot) -> bool {
        let Ok(mut last_look) = self.last_look.lock() else { return false };
        if last_look.elapsed() < INTERVAL {
            return false;
        }
        *last_look = Instant::now();
        self.look() != *seen
    }

    /// The state of the sources, and of the inputs and records, whether or not those exist yet.
    fn look(&self) -> Snapshot {
        let (inputs, cases) = (&self.project.inputs, &self.plan.cases);
        let mut files = Vec::new();
        for path in &self.sources {
            files.extend(if path.is_dir() { walk::code_in(path) } else { vec![path.clone()] });
        }
        let mut texts = cases.files(self.id, inputs).unwrap_or_default();
        if cases.has_input() {
            texts.push(Origin::Input(inputs.input(self.id)));
        }
        for text in texts.iter().filter_map(Origin::path) {
            files.extend([text.to_owned(), text.with_extension("toml")]);
        }
        let mut snapshot = Snapshot::new();
        for file in files {
            if let Ok(metadata) = file.metadata() {
                snapshot.insert(file, [metadata.modified().ok(), platform::changed_at(&metadata)]);
            }
        }
        snapshot
    }
}

//! `watch`: reruns a day on every save.

use super::args::WatchArgs;
use crate::build::{Programs, Snapshot};
use crate::output::{terminal, usage};
use crate::run::{self, Interrupted, Plan};
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::id::{Id, Selector};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// How long the files must be left alone. An editor's save is often several writes and a rename.
const SETTLE: Duration = Duration::from_millis(10);
/// How often the files are looked at unprompted, for changes that the system doesn't announce:
/// in a folder that is new, behind a link, or on a network drive.
const RECHECK: Duration = Duration::from_millis(400);

pub fn watch(project: &Project, args: &WatchArgs) -> Result<ExitCode> {
    let root = project.workspace()?;
    let id = project.day_or_default(args.puzzle)?;
    project.select(&[Selector::Day(id)])?;
    let reads_standard_input = args.options.input.iter().any(|path| path == "-");
    ensure!(!reads_standard_input, usage("standard input can't be watched; give --input a file"));
    let plan = super::run::plan(&args.options);
    let mut alarm = Alarm::new()?;
    let mut sources =
        BTreeSet::from([id.crate_name(), "common".into()].map(|name| root.join(name)));
    while !terminal::is_closed() {
        let look = |sources: &BTreeSet<PathBuf>| {
            Snapshot::of(sources.iter().chain(&inputs(project, &plan, id)))
        };
        let mut seen = look(&sources);
        let programs = Programs::with_overflow_checks(project, id)?;
        sources.extend(programs.paths.iter().cloned());
        if programs.days.values().all(Result::is_ok) {
            // Whatever was saved during the build is in the program already.
            seen = look(&sources);
            if programs.ensure_current(id).is_err() {
                continue;
            }
        } else {
            seen.complete_with(look(&sources));
        }
        // Only now, since the build itself may have changed it.
        let lock = [root.join("Cargo.lock")];
        let seen_lock = Snapshot::of(&lock);
        alarm.follow(&seen);

        let is_saved = |patience| {
            alarm.rings(patience) && (look(&sources) != seen || Snapshot::of(&lock) != seen_lock)
        };
        match run::days_until(project, &plan, &programs, &|| is_saved(Duration::ZERO)) {
            Err(error) if error.is::<Interrupted>() => terminal::note("saved, so this run stops"),
            ended => {
                if let Err(error) = ended {
                    terminal::error(format!("{error:#}"));
                }
                drop(programs);
                terminal::note(format!("watching {id}; save to run it again, or press Ctrl-C"));
                while !terminal::is_closed() && !is_saved(RECHECK) {}
            }
        }
        alarm.settle();
        terminal::note(format!("\n{:─<80}", "── saved "));
    }
    Ok(ExitCode::SUCCESS)
}

/// The inputs and records that a run reads, whether or not they exist yet.
fn inputs(project: &Project, plan: &Plan, id: Id) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if plan.cases.has_input() {
        files.push(project.inputs.input(id));
    }
    for origin in plan.cases.files(id, &project.inputs).unwrap_or_default() {
        files.extend(origin.path().map(PathBuf::from));
    }
    files.into_iter().flat_map(|file| [file.with_extension("toml"), file]).collect()
}

/// Says when the files are worth a look. The files themselves then decide, so swap files and
/// whatever a solver writes start no run.
struct Alarm {
    watcher: RecommendedWatcher,
    events: Receiver<()>,
    folders: BTreeSet<PathBuf>,
    last_ring: Cell<Instant>,
}

impl Alarm {
    fn new() -> Result<Self> {
        let (wake, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = wake.send(());
            }
        });
        let watcher = watcher.context("can't watch files; close some other watchers")?;
        Ok(Self { watcher, events, folders: BTreeSet::new(), last_ring: Cell::new(Instant::now()) })
    }

    fn follow(&mut self, snapshot: &Snapshot) {
        // Folders, not files: a save by rename makes a new file.
        for folder in snapshot.files().map(|file| file.with_file_name("")) {
            if !self.folders.contains(&folder)
                && self.watcher.watch(&folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.folders.insert(folder);
            }
        }
    }

    /// Whether something has happened, or a look is due. It waits for that up to `patience`.
    fn rings(&self, patience: Duration) -> bool {
        let is_woken = self.events.recv_timeout(patience).is_ok();
        if !is_woken && self.last_ring.get().elapsed() < RECHECK {
            return false;
        }
        while self.events.try_recv().is_ok() {}
        self.last_ring.set(Instant::now());
        true
    }

    fn settle(&self) {
        let start = Instant::now();
        while self.events.recv_timeout(SETTLE).is_ok() && start.elapsed() < RECHECK {}
    }
}

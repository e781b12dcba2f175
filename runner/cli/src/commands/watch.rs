//! `watch`: reruns a day on every save.

use super::args::WatchArgs;
use crate::build::{Programs, Snapshot};
use crate::output::{terminal, usage};
use crate::run::{self, Interrupted, Plan};
use crate::workspace::Project;
use anyhow::{Context, Result, ensure};
use cases::case::Origin;
use cases::id::{Id, Selector};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use source::freshness::LOCK;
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
    let sources = BTreeSet::from([root.join(id.crate_name()), root.join("common")]);
    let mut watch =
        Watch { project, id, plan: super::run::plan(&args.options), sources, alarm: Alarm::new()? };
    while !terminal::is_closed() {
        let mut seen = watch.look();
        match watch.run(&mut seen) {
            Err(error) if error.is::<Interrupted>() => terminal::note("saved, so this run stops"),
            ended => {
                if let Err(error) = ended {
                    terminal::error(format!("{error:#}"));
                }
                terminal::note(format!("watching {id}; save to run it again, or press Ctrl-C"));
                while !terminal::is_closed() && !watch.is_saved(&seen, RECHECK) {}
            }
        }
        watch.alarm.settle();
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
    alarm: Alarm,
}

impl Watch<'_> {
    /// Builds and runs the day. `seen` becomes the state of the files that this run is of.
    fn run(&mut self, seen: &mut Snapshot) -> Result<()> {
        let programs = Programs::with_overflow_checks(self.project, self.id)?;
        self.sources.extend(programs.paths.iter().cloned());
        if programs.days.values().all(Result::is_ok) {
            // Whatever was saved during the build is in the program already.
            *seen = self.look();
            ensure!(programs.ensure_current(self.id).is_ok(), Interrupted);
        } else {
            seen.complete_with(self.look());
        }
        self.alarm.follow(seen);
        run::days_until(self.project, &self.plan, &programs, &|| {
            self.is_saved(seen, Duration::ZERO)
        })?;
        Ok(())
    }

    /// Whether a file differs from what was `seen`. It waits for that up to `patience`.
    fn is_saved(&self, seen: &Snapshot, patience: Duration) -> bool {
        self.alarm.rings(patience) && self.look() != *seen
    }

    /// The state of the sources, and of the inputs and records, whether or not those exist yet.
    fn look(&self) -> Snapshot {
        let (inputs, cases) = (&self.project.inputs, &self.plan.cases);
        let mut files = Vec::from_iter(self.project.root.map(|root| root.join(LOCK)));
        let mut texts = cases.files(self.id, inputs).unwrap_or_default();
        if cases.has_input() {
            texts.push(Origin::Input(inputs.input(self.id)));
        }
        for text in texts.iter().filter_map(Origin::path) {
            files.extend([text.to_owned(), text.with_extension("toml")]);
        }
        Snapshot::of(self.sources.iter().chain(&files))
    }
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

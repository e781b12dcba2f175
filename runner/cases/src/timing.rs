//! What the benchmarks tell `report`, beyond criterion's own figures.

use crate::{Limit, Sources, text, walk, workspace};
use serde_derive::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

/// The name of the [`Note`] in each benchmark's folder.
pub const NOTE: &str = "note.json";
/// Criterion's figures from the last run, in each benchmark's folder.
pub const ESTIMATES: &str = "new/estimates.json";

/// The variable by which the runner names its own link to the program that checks the answers.
pub const CHECKER_VARIABLE: &str = "AOC_CHECKER";

/// The variable that tells criterion where to keep its results.
pub const FOLDER_VARIABLE: &str = "CRITERION_HOME";
/// The variable by which the runner names a file to time on, in place of the user's input.
pub const INPUT_VARIABLE: &str = "AOC_BENCH_INPUT";
/// The flag that has the benchmarks' program print a [`Pace`] for each benchmark.
pub const PACE_FLAG: &str = "--pace";

/// The folder of criterion's results. Each benchmark has the subfolder that its id names.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let root = workspace::root().unwrap_or(Path::new(""));
        let chosen = env::var_os(FOLDER_VARIABLE).map(|folder| root.join(folder));
        chosen.unwrap_or_else(|| workspace::target_folder(root).join("criterion"))
    });
    &FOLDER
}

/// What a time depends on, other than the code and its input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// Such as `rustc 1.95.0`.
    pub compiler: String,
    /// The build settings that differ from a plain build's. Mostly none.
    pub flags: String,
}

/// Says that a benchmark's answer was checked, and how it was timed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Note {
    /// Where it ran.
    pub machine: Machine,
    /// `own`, `sample` or `example`.
    pub input: String,
    /// What it timed.
    pub code: Code,
    /// The most heap that one run held, in bytes.
    pub peak_heap: Option<usize>,
    /// Its median time, if it is too slow for criterion.
    pub slow_ns: Option<f64>,
    /// Whether it times a generator that both parts share, or a function that solves both.
    pub serves_both_parts: bool,
}

/// The code that a time is of, in a form that is short and the same on every machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Code {
    /// Its folders and files, from the workspace.
    pub paths: BTreeSet<String>,
    digest: String,
}

impl Code {
    /// The code that a day was compiled from, as it is now.
    pub fn of(root: &Path, sources: &Sources) -> Self {
        let mut paths = BTreeSet::new();
        let name = |path: &Path| path.to_string_lossy().replace('\\', "/");
        for file in sources.0.keys().map(|file| path_clean::clean(root.join(file))) {
            // The path of a file outside the workspace isn't for publishing.
            let Ok(file) = file.strip_prefix(root) else { continue };
            let src = file.ancestors().find(|folder| folder.ends_with("src"));
            match src.filter(|_| walk::is_code(&name(file))) {
                Some(src) => paths.extend([name(src), name(&src.with_file_name("Cargo.toml"))]),
                None => paths.extend([name(file)]),
            }
        }
        Self::at(root, paths)
    }

    /// The code in these folders and files, as it is now.
    pub fn at(root: &Path, paths: BTreeSet<String>) -> Self {
        let mut content = Vec::new();
        for path in paths.iter().map(|path| root.join(path)) {
            for file in if path.is_dir() { walk::code_in(&path) } else { vec![path] } {
                let bytes = text::read_bytes(&file, Limit::FILE).unwrap_or_default();
                content.extend(bytes.unwrap_or_default());
            }
        }
        // Git may give the files other line ends on another machine.
        content.retain(|&byte| byte != b'\r');
        Self { paths, digest: text::sha256(content)[..16].to_owned() }
    }

    /// Whether the workspace still has this very code.
    pub fn is_current(&self, root: &Path) -> bool {
        Self::at(root, self.paths.clone()).digest == self.digest
    }
}

/// One benchmark's time beside that of a fixed workload, which cancels the machine's drift.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pace {
    /// The benchmark.
    pub id: String,
    /// Where it ran.
    pub machine: Machine,
    /// The hash of its input.
    pub input_sha256: String,
    /// `None` if its answer failed the check.
    pub quickest: Option<Quickest>,
}

/// The quickest batches, which are the least disturbed, in nanoseconds a call.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Quickest {
    /// The benchmark's.
    pub ns: f64,
    /// The fixed workload's.
    pub workload_ns: f64,
}

impl Quickest {
    /// The benchmark's time.
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.ns / 1e9)
    }

    /// The quickest of both measurements.
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self { ns: self.ns.min(other.ns), workload_ns: self.workload_ns.min(other.workload_ns) }
    }
}

impl std::fmt::Display for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let flags = if self.flags.is_empty() { "plain build" } else { &self.flags };
        write!(f, "{}, {}, {flags}", self.cpu, self.compiler)
    }
}

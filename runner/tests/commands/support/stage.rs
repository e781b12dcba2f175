//! A workspace as `init` makes it, with this folder for its tool, for tests that need cargo.
//!
//! There are a few, which tests take turns with. Each has a target folder of its own, which starts
//! with the libraries that are already built, so that the tool is compiled only once for them all.

use super::{Ran, Sandbox};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, thread};
use toml_edit::DocumentMut;
use walkdir::WalkDir;

pub const LIST: &str = "days/Cargo.toml";
/// No test looks at the benchmarks' figures, so they needn't be optimised.
const QUICKER_BUILD: &str = "[profile.release]\nopt-level = 0";
const STAGES: usize = 4;
/// The stage on which the runner with the tests' days is built.
const FIRST_STAGE: &str = "test days";

/// Files by their names.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Stage {
    sandbox: Sandbox,
    _turn: File,
}

/// What `init` makes, but with an absolute path to the tool, so that it works in any folder.
pub static NEW_WORKSPACE: LazyLock<Files> = LazyLock::new(|| {
    let home = Sandbox::without_days();
    // Under Wine it writes the files, and then fails for want of git and cargo.
    let ran = Ran::of(home.command("init . --tool").arg(source()).env("CARGO_NET_OFFLINE", "true"));
    let mut files = files_in(&home.dir, "");
    assert!(files.contains_key("common/Cargo.toml"), "{ran:?}");
    let mut manifest: DocumentMut = home.read("Cargo.toml").parse().unwrap();
    for name in ["puzzle", "runner-cli", "runner-harness"] {
        let folder = source().join("runner").join(name.trim_start_matches("runner-"));
        manifest["workspace"]["dependencies"][name]["path"] = folder.to_str().unwrap().into();
    }
    files.insert("Cargo.toml".into(), manifest.to_string().into());
    files
});

impl Stage {
    pub fn new() -> Self {
        // Built first, so that the stage can take its libraries.
        LazyLock::force(&super::RUNNER);
        loop {
            for number in 0..STAGES {
                if let Some(stage) = Self::take(&format!("stäge {number}")) {
                    stage.copy_libraries(
                        &stage.dir.with_file_name(FIRST_STAGE).join("target/debug"),
                    );
                    return stage;
                }
            }
            thread::sleep(Duration::from_millis(100));
        }
    }

    /// The stage of this name, unless another test has it.
    fn take(name: &str) -> Option<Self> {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        put(&scratch.join(".cargo/config.toml"), QUICKER_BUILD.as_bytes());
        let turn = File::create(scratch.join(format!("{name}.lock"))).unwrap();
        turn.try_lock().ok()?;

        let dir = scratch.join(name);
        let target = dir.join("target");
        let sandbox = Sandbox { dir, ..Sandbox::without_days() }.with("CARGO_TARGET_DIR", &target);
        for folder in [".git", "target/criterion"] {
            let _ = fs::remove_dir_all(sandbox.path(folder));
        }
        let entries = WalkDir::new(&sandbox.dir).min_depth(1).into_iter();
        let entries: Vec<_> =
            entries.filter_entry(|entry| entry.path() != target).flatten().collect();
        for entry in entries.iter().rev() {
            if !NEW_WORKSPACE.contains_key(&name_from(&sandbox.dir, entry.path())) {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir(entry.path()));
            }
        }
        lay_out(&NEW_WORKSPACE, &sandbox.dir);
        Some(Self { sandbox, _turn: turn })
    }

    /// Takes what cargo has `built` in another target folder, of the tool and its dependencies.
    fn copy_libraries(&self, built: &Path) {
        let to = self.path("target/debug");
        for name in
            [".fingerprint", "build", "deps"].iter().flat_map(|folder| names_in(built, folder))
        {
            let is_program = name.starts_with("deps/") && !name.contains('.');
            let is_the_users = name.contains("day") || name.contains("common");
            if is_program || is_the_users {
                continue;
            }
            // The compiler replaces a library and never writes into it, so a link is as good as a copy.
            if name.starts_with("deps/lib") {
                let _ = fs::hard_link(built.join(&name), to.join(&name));
            }
            mirror(&built.join(&name), &to.join(&name));
        }
    }

    /// Scaffolds a day and gives it the code and examples from `tests/days`.
    pub fn add_test_day(&self, id: &str) {
        self.run(&format!("new {id}")).passes();
        let (year, day) = id.split_once('/').unwrap();
        let name = format!("day{year}_{day:0>2}");
        lay_out(&files_in(&source().join("runner/tests/days"), &name), &self.dir);
    }

    /// Scaffolds a day whose parts count the input's lines, times 1 and times 100.
    pub fn add_counting_day(&self, id: &str, name: &str) {
        self.run(&format!("new {id}")).passes();
        let day = id.split_once('/').unwrap().1;
        let code = format!(
            "use aoc_runner_derive::{{aoc, aoc_lib}};\n\
             #[aoc(day{day}, part1)]\nfn one(text: &str) -> usize {{ text.lines().count() * 1 }}\n\
             #[aoc(day{day}, part2)]\nfn two(text: &str) -> usize {{ text.lines().count() * 100 }}\n\
             aoc_lib! {{ year = 2015 }}\n"
        );
        self.write(format!("{name}/src/lib.rs"), code);
    }

    pub fn binary(&self, name: &str) -> PathBuf {
        self.path(&format!("target/debug/{name}{}", env::consts::EXE_SUFFIX))
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.sandbox = self.sandbox.with(name, value);
        self
    }
}

impl Deref for Stage {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

/// The tool's repository.
pub fn source() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// Builds the runner with the days in `tests/days`, on a stage that no test waits for.
pub fn runner_with_test_days() -> PathBuf {
    let stage = loop {
        match Stage::take(FIRST_STAGE) {
            Some(stage) => break stage,
            None => thread::sleep(Duration::from_millis(100)),
        }
    };
    stage.copy_libraries(Path::new(env!("CARGO_BIN_EXE_tested-runner")).parent().unwrap());
    for id in super::DAYS {
        stage.add_test_day(id);
    }
    stage.cargo("build -p runner").passes();
    // A link, since the next build replaces the file.
    let runner = stage.dir.with_file_name(format!("runner{}", env::consts::EXE_SUFFIX));
    let _ = fs::remove_file(&runner);
    fs::hard_link(stage.binary("runner"), &runner).unwrap();
    runner
}

/// Copies a file with its time, by which cargo tells that it has compiled it.
fn mirror(from: &Path, to: &Path) {
    let time = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
    if let Some(written) = time(from).filter(|&written| Some(written) != time(to)) {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        let _ = fs::remove_file(to);
        fs::copy(from, to).unwrap();
        File::options().write(true).open(to).unwrap().set_modified(written).unwrap();
    }
}

/// The names of the files at `below`, from `root`.
fn names_in(root: &Path, below: &str) -> Vec<String> {
    let is_source =
        |entry: &walkdir::DirEntry| entry.file_name() != "target" && entry.file_name() != ".git";
    let entries = WalkDir::new(root.join(below)).into_iter().filter_entry(is_source).flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|file| name_from(root, file.path()))
        .collect()
}

/// The files at `below`, named from `root`.
pub fn files_in(root: &Path, below: &str) -> Files {
    names_in(root, below)
        .into_iter()
        .map(|name| (name.clone(), fs::read(root.join(name)).unwrap()))
        .collect()
}

pub fn lay_out(files: &Files, folder: &Path) {
    for (name, content) in files {
        put(&folder.join(name), content);
    }
}

/// A file that is the same is left alone, so that cargo doesn't rebuild it.
fn put(path: &Path, content: &[u8]) {
    if fs::read(path).ok().as_deref() != Some(content) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}

fn name_from(root: &Path, file: &Path) -> String {
    file.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/")
}

//! A workspace with the tool as it is now but with no days, for tests that need cargo.
//!
//! There are a few, which tests take turns with. Each has a target folder of its own, which starts
//! as a copy of the one that these tests were built in, so that the tool isn't compiled again.

use super::Sandbox;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};
use walkdir::WalkDir;

pub const LIST: &str = "days/Cargo.toml";
/// No test looks at the benchmarks' figures, so they needn't be optimised.
const QUICKER_BUILD: &str = "[profile.release]\nopt-level = 0";
const STAGES: usize = 4;

/// Files by their names.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Stage {
    sandbox: Sandbox,
    _turn: File,
}

impl Stage {
    pub fn new() -> Self {
        loop {
            if let Some(stage) =
                (0..STAGES).find_map(|number| Self::take(&format!("stäge {number}")))
            {
                return stage;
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
        for folder in [".git", "target/criterion", "target/programs"] {
            let _ = fs::remove_dir_all(sandbox.path(folder));
        }
        let (own, tool) = (starting_files(), tool_names());
        let entries = WalkDir::new(&sandbox.dir).min_depth(1).into_iter();
        let entries: Vec<_> =
            entries.filter_entry(|entry| entry.path() != target).flatten().collect();
        for entry in entries.iter().rev() {
            let name = name_from(&sandbox.dir, entry.path());
            if !own.contains_key(&name) && !tool.contains(&name) {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir(entry.path()));
            }
        }
        lay_out(&own, &sandbox.dir);
        for name in tool {
            mirror(&source().join(&name), &sandbox.path(&name));
        }
        copy_libraries(&target.join("debug"));
        Some(Self { sandbox, _turn: turn })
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

/// The real workspace.
pub fn source() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Builds the runner with the days in `tests/days`, on a stage that no test waits for.
pub fn runner_with_test_days() -> PathBuf {
    let stage = loop {
        match Stage::take("test days") {
            Some(stage) => break stage,
            None => thread::sleep(Duration::from_millis(100)),
        }
    };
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

/// The files that are the user's, with a list that has no days.
pub fn starting_files() -> Files {
    let mut files = Files::new();
    for name in ["Cargo.toml", ".cargo", ".gitattributes", ".gitignore", "common", "days"] {
        files.extend(files_in(source(), name));
    }
    let mut list = String::new();
    for paragraph in String::from_utf8_lossy(&files[LIST]).split_inclusive("\n\n") {
        match paragraph.split_once("# 20") {
            Some((before, _)) => list += before.trim_end_matches(' '),
            None => list += paragraph,
        }
    }
    files.insert(LIST.into(), list.into());
    files
}

/// The tool's files, without what only tests it. The lock has the versions that are downloaded.
pub fn tool_names() -> Vec<String> {
    let left_out = ["runner/tests/", "runner/examples/", "runner/fuzz/", "benches/baseline.json"];
    let mut names: Vec<_> = ["runner", "benches", "Cargo.lock"]
        .iter()
        .flat_map(|top| names_in(source(), top))
        .collect();
    names.retain(|name| !left_out.iter().any(|start| name.starts_with(start)));
    names
}

/// Copies what cargo has built of the tool and its dependencies.
fn copy_libraries(to: &Path) {
    let built = Path::new(env!("CARGO_BIN_EXE_runner")).parent().unwrap();
    for name in [".fingerprint", "build", "deps"].iter().flat_map(|folder| names_in(built, folder))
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

//! A copy of the workspace with no days, for tests that need cargo.
//!
//! There is one, always at the same path, and tests take turns with it, so the runner's crates are
//! compiled once. It shares the real workspace's build folder, and with it the dependencies' builds;
//! its own crates have another version, which keeps them apart from the real ones.

use super::{Ran, Sandbox};
use std::env;
use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};

pub const REGISTRY: &str = "runner/days/Cargo.toml";
const COPIED: [&str; 10] = [
    ".cargo",
    "benches",
    "common",
    "days.md",
    "runner/cli",
    "runner/macros",
    "runner/puzzle",
    "runner/site",
    "runner/src",
    "runner/days/src",
];
const MEMBERS: &str = r#"members = ["benches", "common", "day*", "runner"]"#;
/// No test looks at criterion's figures, so it needn't be optimised.
const QUICKER_BUILD: &str = "[profile.dev.package]\ncriterion.opt-level = 0\n\
    criterion-plot.opt-level = 0\nregex.opt-level = 0\nregex-automata.opt-level = 0\n\
    regex-syntax.opt-level = 0\nzerocopy.opt-level = 0";

pub struct Stage {
    sandbox: Sandbox,
    _turn: File,
}

impl Stage {
    pub fn new() -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        fs::create_dir_all(scratch).unwrap();
        let turn = File::create(scratch.join("stage.lock")).unwrap();
        turn.lock().unwrap();

        let tools = |name, folder| {
            env::var_os(name).unwrap_or(env::home_dir().unwrap().join(folder).into())
        };
        let (dir, program) = (scratch.join("the stäge"), env!("CARGO_BIN_EXE_runner").into());
        let sandbox = Sandbox { dir, program, env: Vec::new(), home: tempfile::tempdir().unwrap() }
            .with("CARGO_HOME", tools("CARGO_HOME", ".cargo"))
            .with("RUSTUP_HOME", tools("RUSTUP_HOME", ".rustup"))
            .with("CARGO_BUILD_BUILD_DIR", scratch.parent().unwrap())
            .with("CARGO_TARGET_DIR", scratch.join("the stäge/target"));
        let stage = Self { sandbox, _turn: turn };
        stage.reset();
        stage
    }

    fn reset(&self) {
        for entry in fs::read_dir(&self.dir).into_iter().flatten().flatten() {
            let name = entry.file_name().into_string().unwrap();
            if name.starts_with("day20") || ["input", "docs", "helper"].contains(&name.as_str()) {
                fs::remove_dir_all(entry.path()).unwrap();
            }
        }
        let _ = fs::remove_dir_all(self.path("target/criterion"));
        for name in COPIED.iter().chain(&["runner/template", "Cargo.lock"]) {
            copy(&source().join(name), &self.path(name));
        }
        let read = |name| fs::read_to_string(source().join(name)).unwrap();
        let line = |line: &str| match line.split(' ').next().unwrap() {
            "version" => "version = \"0.0.0-stage\"".to_owned(),
            "[profile.dev.package]" => QUICKER_BUILD.to_owned(),
            _ => line.to_owned(),
        };
        // Crates that a user has added aren't copied, so they mustn't be members.
        let manifest = read("Cargo.toml");
        let (before, members) = manifest.split_once("members = [").unwrap();
        let manifest = [before, MEMBERS, members.split_once(']').unwrap().1].concat();
        self.write("Cargo.toml", manifest.lines().map(line).collect::<Vec<_>>().join("\n"));
        self.write(
            "runner/Cargo.toml",
            read("runner/Cargo.toml").split("[dev-dep").next().unwrap(),
        );
        self.write(REGISTRY, empty_registry());
    }

    /// Scaffolds a day and gives it the code and examples from `tests/days`.
    pub fn add_test_day(&self, id: &str) {
        self.run(&format!("new {id}")).passes();
        let (year, day) = id.split_once('/').unwrap();
        let name = format!("day{year}_{day:0>2}");
        copy(&source().join("runner/tests/days").join(&name), &self.path(&name));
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

    pub fn cargo(&self, args: &str) -> Ran {
        Ran::of(&mut self.start(env!("CARGO"), args))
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

pub fn empty_registry() -> String {
    let registry = fs::read_to_string(source().join(REGISTRY)).unwrap();
    registry.split_inclusive('\n').filter(|line| !line.starts_with("day")).collect()
}

/// Copies a file or folder. Files that are the same are left alone, so cargo doesn't rebuild them.
pub fn copy(from: &Path, to: &Path) {
    if let Ok(entries) = fs::read_dir(from) {
        return entries
            .flatten()
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    }
    let content = fs::read(from).unwrap();
    if fs::read(to).ok().as_ref() != Some(&content) {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::write(to, content).unwrap();
    }
}

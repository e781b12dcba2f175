//! Where the workspace and the user's files are.

use crate::{Id, Part, Record, Selector, toml, walk};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io};
use toml_edit::Item;

/// The workspace that holds the current folder.
pub fn root() -> Option<&'static Path> {
    static ROOT: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| root_above(&env::current_dir().ok()?).map(Path::to_owned));
    ROOT.as_deref()
}

/// The workspace that holds `path`: the nearest folder with the crates `days` and `runner`.
pub fn root_above(path: &Path) -> Option<&Path> {
    path.ancestors()
        .find(|folder| is_crate(&folder.join("days")) && is_crate(&folder.join("runner")))
}

/// The workspace's days, oldest first: each `dayYYYY_DD` folder that has a `Cargo.toml`, at the top
/// or in the folder of its year.
pub fn days(root: &Path) -> io::Result<Vec<Id>> {
    let mut days = BTreeSet::new();
    for entry in fs::read_dir(root)? {
        match entry?.file_name().to_string_lossy().parse() {
            Ok(Selector::Day(id)) => days.extend([id]),
            Ok(Selector::Year(year)) => days.extend(Id::all_of(year)),
            Err(_) => {}
        }
    }
    Ok(days.into_iter().filter(|&id| day_folder(root, id).is_some()).collect())
}

/// The day's folder, if the workspace has that day.
pub fn day_folder(root: &Path, id: Id) -> Option<PathBuf> {
    Some(root.join(day_path(root, id))).filter(|folder| is_crate(folder))
}

/// Where the day is or would go, from the root: `2024/day2024_13` if there is a folder `2024`, and
/// `day2024_13` if there is none or the day is at the top already.
pub fn day_path(root: &Path, id: Id) -> String {
    let (year, name) = (id.year.to_string(), id.crate_name());
    if is_crate(&root.join(&name)) || !root.join(&year).is_dir() {
        return name;
    }
    format!("{year}/{name}")
}

/// The day whose folder holds this path, which starts from the root.
pub fn day_of(path: &Path) -> Option<Id> {
    path.iter().take(2).find_map(|step| Id::from_crate_name(step.to_str()?))
}

fn is_crate(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// The folders of these days, and of each of the user's crates that they depend on, directly or not.
pub fn crates_used_by(root: &Path, days: &[Id]) -> BTreeSet<PathBuf> {
    let inherited = toml::read(&root.join("Cargo.toml")).unwrap_or_default();
    let mut pending: Vec<_> = days.iter().map(|&id| root.join(day_path(root, id))).collect();
    let mut used = BTreeSet::new();
    while let Some(folder) = pending.pop() {
        if !used.insert(folder.clone()) {
            continue;
        }
        let manifest = toml::read(&folder.join("Cargo.toml")).unwrap_or_default();
        for (name, line) in toml::entries(manifest.get("dependencies")) {
            let shared = toml::get(&inherited, &["workspace", "dependencies", name, "path"]);
            let (base, path) = match line.get("workspace") {
                Some(_) => (root, shared),
                None => (folder.as_path(), line.get("path")),
            };
            if let Some(path) = path.and_then(Item::as_str).filter(|_| name != "puzzle") {
                pending.push(path_clean::clean(base.join(path)));
            }
        }
    }
    used
}

/// The folder that cargo builds in, wherever its settings put that.
pub fn target_folder(root: &Path) -> PathBuf {
    let ask_cargo = || {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(root);
        let metadata: Value = serde_json::from_slice(&cargo.output().ok()?.stdout).ok()?;
        metadata["target_directory"].as_str().map(PathBuf::from)
    };
    let folder = env::var_os("CARGO_TARGET_DIR").map(PathBuf::from).or_else(ask_cargo);
    root.join(folder.unwrap_or("target".into()))
}

/// A path for people and scripts: relative to the workspace where it lies in it, and with `/`.
pub fn name_of(path: &Path) -> String {
    let relative = root().and_then(|root| path.strip_prefix(root).ok()).unwrap_or(path);
    relative.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The folder of the user's own inputs, records and puzzle texts.
#[derive(Clone, Debug)]
pub struct InputDir(PathBuf);

impl InputDir {
    /// The variable that moves it.
    pub const VARIABLE: &str = "AOC_INPUT_DIR";

    /// `chosen`, or else the variable's folder, or else `input`.
    ///
    /// The last two start from the workspace, so they mean the same in each of its folders.
    pub fn new(chosen: Option<PathBuf>) -> Self {
        chosen.map_or_else(|| Self::within(root().unwrap_or(Path::new(""))), Self)
    }

    /// The variable's folder, or else `input`, of the workspace at `root`.
    pub fn within(root: &Path) -> Self {
        let folder = env::var_os(Self::VARIABLE).filter(|folder| !folder.is_empty());
        Self(root.join(folder.unwrap_or_else(|| "input".into())))
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where the input of `id` goes.
    pub fn input(&self, id: Id) -> PathBuf {
        self.0.join(id.year.to_string()).join(format!("day{}.txt", id.day))
    }

    /// The further inputs of `id`, which lie in a folder beside its own: `2024/day13/*.txt`.
    pub fn further_inputs(&self, id: Id) -> Vec<PathBuf> {
        walk::texts_in(&self.input(id).with_extension("")).unwrap_or_default()
    }

    /// The input of `id` and its further inputs, as far as they are there and have records.
    pub fn recorded_inputs(&self, id: Id) -> Vec<PathBuf> {
        let inputs = self.existing_input(id).into_iter().chain(self.further_inputs(id));
        inputs.filter(|input| input.with_extension("toml").exists()).collect()
    }

    /// The parts of `id` whose answers are on record, whether or not the input is there.
    pub fn recorded_parts(&self, id: Id) -> Vec<Part> {
        let record = Record::beside(&self.input(id)).unwrap_or_default();
        id.parts().iter().copied().filter(|&part| record.expected(part).is_some()).collect()
    }

    /// The input of `id`, if something is there. A broken link counts, so that it is reported.
    pub fn existing_input(&self, id: Id) -> Option<PathBuf> {
        Some(self.input(id)).filter(|path| path.symlink_metadata().is_ok())
    }
}

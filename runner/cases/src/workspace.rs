//! Where the workspace and the user's files are.

use crate::id::Id;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, io};

/// A file that marks a workspace, of any version.
const MARK: &str = "runner/puzzle/Cargo.toml";

/// The workspace that holds the current folder.
pub fn root() -> Option<&'static Path> {
    static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let here = env::current_dir().ok()?;
        here.ancestors().find(|folder| folder.join(MARK).is_file()).map(Path::to_owned)
    });
    ROOT.as_deref()
}

/// The workspace's days, oldest first: each `dayYYYY_DD` folder that has a `Cargo.toml`.
pub fn days(root: &Path) -> io::Result<Vec<Id>> {
    let mut days = Vec::new();
    for entry in fs::read_dir(root)? {
        if let Some(id) = Id::from_crate_name(&entry?.file_name().to_string_lossy())
            && day_folder(root, id).is_some()
        {
            days.push(id);
        }
    }
    days.sort();
    Ok(days)
}

/// The day's folder, if the workspace has that day.
pub fn day_folder(root: &Path, id: Id) -> Option<PathBuf> {
    Some(root.join(id.crate_name())).filter(|folder| folder.join("Cargo.toml").is_file())
}

/// The folder in which the tool keeps programs and measurements, which `cargo clean` deletes.
pub fn target_folder(root: &Path) -> PathBuf {
    root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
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
        match chosen {
            Some(folder) => Self(folder),
            None => Self::within(root().unwrap_or(Path::new(""))),
        }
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

    /// The input of `id`, if something is there. A broken link counts, so that it is reported.
    pub fn existing_input(&self, id: Id) -> Option<PathBuf> {
        Some(self.input(id)).filter(|path| path.symlink_metadata().is_ok())
    }
}

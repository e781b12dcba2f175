//! How some files looked at one moment, without reading them.

use source::files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Each file's state. One that isn't there has none.
#[derive(Debug, PartialEq)]
pub struct Snapshot(BTreeMap<PathBuf, Option<FileState>>);

#[derive(Debug, PartialEq)]
struct FileState {
    written: SystemTime,
    length: u64,
    identity: i128,
}

impl Snapshot {
    /// Looks at these files, and at the Rust and TOML files in these folders.
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let mut states = BTreeMap::new();
        for path in paths {
            let files = if path.is_dir() { files::code_in(path) } else { vec![path.clone()] };
            for file in files {
                states.entry(file).or_insert_with_key(|file| state(file));
            }
        }
        Self(states)
    }

    /// Whether nobody has written, moved or replaced `file` since. One that it lacks must not exist.
    pub fn is_untouched(&self, file: &Path) -> bool {
        *self.0.get(file).unwrap_or(&None) == state(file)
    }

    /// Adds the files of `later` that it lacks.
    pub fn complete_with(&mut self, later: Self) {
        for (file, state) in later.0 {
            self.0.entry(file).or_insert(state);
        }
    }
}

fn state(file: &Path) -> Option<FileState> {
    let metadata = file.metadata().ok()?;
    Some(FileState {
        written: metadata.modified().ok()?,
        length: metadata.len(),
        identity: platform::file_identity(&metadata),
    })
}

//! Writing users' files so that a crash, a full disk or a second runner loses nothing.

use crate::workspace::name_of;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The sole right to write in one folder, until this is dropped or the process ends.
pub struct Lock {
    _file: File,
}

/// Waits for the lock on the folder that holds `path`, creating the folder if need be.
///
/// A process that asks for a lock that it already holds waits for ever.
pub fn lock_beside(path: &Path) -> Result<Lock> {
    let name = real(path).with_file_name(".aoc-lock");
    let lock = || -> io::Result<Lock> {
        fs::create_dir_all(name.with_file_name(""))?;
        let file = File::options().create(true).write(true).truncate(false).open(&name)?;
        file.lock()?;
        Ok(Lock { _file: file })
    };
    lock().with_context(|| unwritable(path))
}

impl Lock {
    /// Replaces a file in the locked folder, whole or not at all, keeping its permissions.
    pub fn replace(&self, path: &Path, content: &[u8]) -> Result<()> {
        let target = real(path);
        let draft = target.with_file_name(".aoc-draft");
        let write = || -> io::Result<()> {
            let _ = fs::remove_file(&draft);
            let mut file = File::create_new(&draft)?;
            if let Ok(old) = fs::metadata(&target) {
                file.set_permissions(old.permissions())?;
            }
            file.write_all(content)?;
            file.sync_all()?;
            fs::rename(&draft, &target)
        };
        let written = write().inspect_err(|_| drop(fs::remove_file(&draft)));
        written.with_context(|| unwritable(path))
    }
}

/// Replaces a file whose old content doesn't matter, whole or not at all.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    lock_beside(path)?.replace(path, content)
}

/// The file that `path` leads to, so that a symbolic link stays one.
fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The start of the message for a write that failed.
pub fn unwritable(path: &Path) -> String {
    format!("can't write {}, which is unchanged; check the disk and permissions", name_of(path))
}

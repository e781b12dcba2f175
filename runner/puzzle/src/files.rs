//! Writing users' files so that a crash, a full disk or a second runner loses nothing.

use crate::platform;
use crate::workspace::name_of;
use anyhow::{Context, Result};
use std::fs::{self, File, OpenOptions, Permissions};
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
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        self.write(path, content, &mut File::options(), permissions)
    }

    /// Like [`replace`](Self::replace), for a file that only its owner may read.
    pub fn replace_privately(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.write(path, content, platform::owner_only(&mut File::options()), None)
    }

    #[expect(clippy::unused_self, reason = "the draft's one name is safe only under the lock")]
    fn write(
        &self,
        path: &Path,
        content: &[u8],
        options: &mut OpenOptions,
        permissions: Option<Permissions>,
    ) -> Result<()> {
        let target = real(path);
        let draft = target.with_file_name(".aoc-draft");
        let _ = fs::remove_file(&draft);
        let written = options.write(true).create_new(true).open(&draft).and_then(|mut file| {
            permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
            file.write_all(content)?;
            file.sync_all()?;
            fs::rename(&draft, &target)
        });
        written.inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| unwritable(path))
    }
}

/// Locks, and replaces one file, whole or not at all.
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

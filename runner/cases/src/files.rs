//! Writes users' files so that a crash, a full disk or a second runner loses nothing.
//!
//! A file is written under another name, flushed and renamed, while its folder is locked.

use crate::text::sha256;
use crate::workspace::name_of;
use anyhow::{Context, Result, bail};
use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The format that this version writes into each of its stored files, and the newest that it reads.
pub const FORMAT: i64 = 1;

/// Refuses a stored file whose `format` this version doesn't know. `None` is one that is no number.
pub fn check_format(format: Option<i64>) -> Result<()> {
    match format {
        Some(1..=FORMAT) => Ok(()),
        Some(2..) => bail!("a newer version wrote this file; update the runner to use it"),
        _ => bail!("`format` is damaged; set it to {FORMAT}"),
    }
}

/// The sole right to write in one folder, until this is dropped or the process ends.
pub struct Lock(#[expect(dead_code, reason = "it only has to stay open")] File);

/// Waits for the lock on the folder that holds `path`, creating the folder if need be.
///
/// A process that asks for a lock that it already holds waits for ever.
pub fn lock_beside(path: &Path) -> Result<Lock> {
    lock_folder(&real(path).with_file_name("")).with_context(|| unwritable(path))
}

fn lock_folder(folder: &Path) -> io::Result<Lock> {
    fs::create_dir_all(folder)?;
    let folder = real(&folder.join("."));
    // The folder itself is locked, since a lock file in it would outlive a switch of branch.
    if let Ok(file) = File::open(&folder)
        && file.lock().is_ok()
    {
        return Ok(Lock(file));
    }
    // Windows can't lock a folder, so a temporary file stands for it.
    let name = format!("aoc-{}.lock", &sha256(folder.as_os_str().as_encoded_bytes())[..16]);
    let file = File::create(std::env::temp_dir().join(name))?;
    file.lock()?;
    Ok(Lock(file))
}

impl Lock {
    /// Replaces a file in the locked folder, whole or not at all, keeping its permissions.
    pub fn replace(&self, path: &Path, content: &[u8]) -> Result<()> {
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        write(path, content, &mut File::options(), permissions)
    }

    /// Like [`replace`](Self::replace), for a file that only its owner may read.
    pub fn replace_privately(&self, path: &Path, content: &[u8]) -> Result<()> {
        write(path, content, platform::owner_only(&mut File::options()), None)
    }
}

/// Locks, and replaces one file, whole or not at all.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    lock_beside(path)?.replace(path, content)
}

/// Only for a [`Lock`]'s holder, since a folder's drafts all have one name.
fn write(
    path: &Path,
    content: &[u8],
    options: &mut OpenOptions,
    permissions: Option<Permissions>,
) -> Result<()> {
    let target = real(path);
    let draft = target.with_file_name(".aoc-draft");
    let _ = fs::remove_file(&draft);
    let written = options.write(true).create_new(true).open(&draft).and_then(|mut file| {
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        file.write_all(content)?;
        file.sync_all()?;
        platform::rename(&draft, &target)
    });
    if written.is_err() {
        let _ = fs::remove_file(&draft);
    }
    written.with_context(|| unwritable(path))
}

/// The file that `path` leads to, so that a symbolic link stays one.
fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The start of the message for a write that failed.
pub fn unwritable(path: &Path) -> String {
    format!("can't write {}, which is unchanged; check the disk and permissions", name_of(path))
}

//! A run's own link to a program.
//!
//! A build gives a program's name to a new file, and never writes into the old one. So a hard link
//! keeps the program as it was, whatever is built meanwhile, and takes no room.

use anyhow::{Context, Result};
use cases::files;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, process};

/// A link in the folder `running` beside the program. It is deleted when this is dropped.
pub struct Link {
    pub path: PathBuf,
    /// Shows other runners that the link is in use.
    _lock: File,
}

impl Link {
    /// Links to `program`, or returns `None` if it has gone.
    pub fn to(program: &Path) -> Result<Option<Self>> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let name = program.file_name().unwrap_or_default();
        let folder = program.with_file_name("running");
        let path = folder.join(format!("{}-{number}-{}", process::id(), name.display()));
        let _turn = files::lock_beside(&path)?;
        delete_unused(&folder);
        let _ = fs::remove_file(&path);
        // Some file systems have no links.
        let linked = fs::hard_link(program, &path).or_else(|_| fs::copy(program, &path).map(drop));
        if linked.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            return Ok(None);
        }
        let lock =
            linked.and_then(|()| File::open(&path)).with_context(|| files::unwritable(&path))?;
        lock.lock_shared()?;
        Ok(Some(Self { path, _lock: lock }))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Deletes the links of runners that were killed.
fn delete_unused(folder: &Path) {
    for link in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if File::open(&link).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(link);
        }
    }
}

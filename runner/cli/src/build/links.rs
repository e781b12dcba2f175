//! A run's own links to its programs. A build replaces a file's name, never its content, so a hard
//! link keeps the program as it was, and takes no room.

use cases::files;
use cases::workspace::target_folder;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, io, process};

const LOCK: &str = "lock";

/// A folder of links, which is made for the first one and deleted when this is dropped.
#[derive(Default)]
pub struct Links {
    /// With a lock that shows other runners that it is in use.
    folder: Option<(PathBuf, File)>,
}

impl Links {
    /// Links to `program`.
    pub fn link(&mut self, root: &Path, program: &Path) -> io::Result<PathBuf> {
        let link = self.new_path(root, program)?;
        fs::hard_link(program, &link)?;
        Ok(link)
    }

    /// Links to `program`, or copies it where the file system has no links.
    pub fn link_or_copy(&mut self, root: &Path, program: &Path) -> io::Result<PathBuf> {
        let link = self.new_path(root, program)?;
        if fs::hard_link(program, &link).is_err() {
            fs::copy(program, &link)?;
        }
        Ok(link)
    }

    fn new_path(&mut self, root: &Path, program: &Path) -> io::Result<PathBuf> {
        let (folder, _) = match &mut self.folder {
            Some(folder) => folder,
            none => none.insert(new_folder(&target_folder(root).join("programs/runs"))?),
        };
        let name = program.file_stem().unwrap_or_default().display();
        Ok(folder.join(format!("{name}-{}{}", next_number(), env::consts::EXE_SUFFIX)))
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        if let Some((folder, lock)) = self.folder.take() {
            drop(lock);
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// Makes a folder in `runs`, and deletes those of runners that were killed.
fn new_folder(runs: &Path) -> io::Result<(PathBuf, File)> {
    let _turn = files::lock_beside(&runs.join(LOCK)).map_err(io::Error::other)?;
    for entry in fs::read_dir(runs)? {
        let folder = entry?.path();
        if !File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_err()) {
            let _ = fs::remove_dir_all(folder);
        }
    }
    let folder = runs.join(format!("{}-{}", process::id(), next_number()));
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join(LOCK))?;
    lock.lock()?;
    Ok((folder, lock))
}

fn next_number() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

//! Notices a source file that has changed without getting newer.
//!
//! Cargo compiles a crate again only if one of its files is newer than the last build. So it is
//! content with old code after `mv`, after `cp -p`, or in a target folder that two clones share.
//!
//! To cover that, whoever first sees a compiled library notes the digest of each of its source
//! files beside it. That is the macro in a day's binary, or else the runner. A file that no longer
//! has its digest is given a new time, and cargo does the rest.

use crate::text::sha256;
use crate::workspace;
use anyhow::{Result, ensure};
use serde_derive::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fmt, process};

/// The digest of each of some files. A path is absolute, or else starts from the workspace.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sources(pub BTreeMap<PathBuf, String>);

/// One step of a build, known by a file that it writes each time that it runs.
pub struct BuildStep {
    file: PathBuf,
    /// When it last ran.
    pub time: SystemTime,
}

impl BuildStep {
    /// The step that wrote `file`, if that is there.
    pub fn at(file: PathBuf) -> Option<Self> {
        Some(Self { time: modified(&file)?, file })
    }

    /// The compiling of a library such as `libcommon-1a2b.rlib`. That also writes `common-1a2b.d`,
    /// which lists the files that the compiler read, in the form of a Makefile.
    pub fn compiling(library: &Path) -> Option<Self> {
        let stem = library.file_stem()?.to_str()?;
        Self::at(library.with_file_name(format!("{}.d", stem.strip_prefix("lib").unwrap_or(stem))))
    }

    /// The files that a `.d` file lists, as they were when they were compiled.
    pub fn sources(&self, root: &Path) -> Sources {
        self.noted(root, || {
            let rules = fs::read_to_string(&self.file).unwrap_or_default();
            let names = rules.lines().filter_map(|line| line.strip_suffix(':'));
            let files = names.map(|name| PathBuf::from(name.replace(r"\ ", " ")));
            // What a build script has written among cargo's own files is cargo's to look after.
            let builds = self.file.ancestors().nth(2).unwrap_or(&self.file);
            files.filter(|file| !file.starts_with(builds)).collect()
        })
    }

    /// Some `files` as they were when this step ran. The first call after that writes the note.
    pub fn noted(&self, root: &Path, files: impl FnOnce() -> Vec<PathBuf>) -> Sources {
        let (note, heading) = (self.file.with_extension("sources"), format!("{:?}\n", self.time));
        if let Some(lines) = fs::read_to_string(&note).unwrap_or_default().strip_prefix(&heading) {
            return Sources::parse(lines);
        }
        let mut sources = Sources::as_they_are(root, files());
        for (file, digest) in &mut sources.0 {
            if was_replaced_since(root, file, self.time) {
                "unknown".clone_into(digest);
            }
        }
        // Without the note, this is only worked out again.
        let draft = note.with_extension(process::id().to_string());
        let _ = fs::write(&draft, format!("{heading}{sources}"))
            .and_then(|()| fs::rename(&draft, note));
        sources
    }
}

impl Sources {
    /// Reads these files now.
    pub fn as_they_are(root: &Path, files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(files.into_iter().map(|file| (file.clone(), digest(&root.join(file)))).collect())
    }

    /// Reads the lines that a `Sources` displays as.
    pub fn parse(lines: &str) -> Self {
        let pairs = lines.lines().filter_map(|line| line.split_once(' '));
        Self(pairs.map(|(digest, file)| (file.into(), digest.to_owned())).collect())
    }

    /// The files that are no longer the same.
    pub fn changed(&self, root: &Path) -> Vec<&Path> {
        let changed = self.0.iter().filter(|&(file, old)| digest(&root.join(file)) != *old);
        changed.map(|(file, _)| file.as_path()).collect()
    }

    /// Like [`changed`](Self::changed), and makes sure that cargo notices each of them. It needs
    /// no help with one that was written after the `last_build`.
    pub fn touch_changed(&self, root: &Path, last_build: SystemTime) -> Vec<&Path> {
        let changed = self.changed(root);
        for file in changed.iter().map(|file| root.join(file)) {
            if modified(&file).is_some_and(|time| time < last_build) {
                // Windows needs the right to write for this, and the others need only its owner.
                let opened = File::options().write(true).open(&file).or_else(|_| File::open(&file));
                let _ = opened.and_then(|file| file.set_modified(SystemTime::now()));
            }
        }
        changed
    }

    /// For a program with these sources that cargo has started: fails if cargo has missed a change.
    pub fn ensure_current(&self) -> Result<()> {
        if let (Some(root), Some(_)) = (workspace::root(), env::var_os("CARGO")) {
            let built = modified(&env::current_exe()?).unwrap_or_else(SystemTime::now);
            let changed = self.touch_changed(root, built);
            ensure!(
                changed.is_empty(),
                "this is old code: {} has changed since it was compiled, perhaps by a move or copy \
                 that cargo can't notice; run the same command again, and cargo will build it",
                changed[0].display()
            );
        }
        Ok(())
    }
}

impl fmt::Display for Sources {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(file, digest)| writeln!(f, "{digest} {}", file.display()))
    }
}

/// When a file was last written, if it is there.
pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn digest(file: &Path) -> String {
    fs::read(file).map_or("missing".to_owned(), |content| sha256(content)[..16].to_owned())
}

/// Whether the file has been written or moved since `time`, or a folder that it lies in moved.
fn was_replaced_since(root: &Path, file: &Path, time: SystemTime) -> bool {
    file.ancestors().filter(|path| path.file_name().is_some()).any(|path| {
        let Ok(entry) = root.join(path).symlink_metadata() else { return false };
        let changed = platform::changed_at(&entry);
        // A folder also changes whenever a file is added to it, but then both its times do.
        changed > Some(time) && !(entry.is_dir() && changed == entry.modified().ok())
    })
}

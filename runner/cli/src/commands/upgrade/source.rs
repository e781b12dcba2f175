//! Where a newer release comes from: a git URL, a folder or an archive.

use crate::workspace::git;
use crate::workspace::release::{self, Release, Role};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

/// A release, and nothing that lay beside it or was changed in it.
pub struct NewRelease {
    /// The name by which to find its source again, from any folder.
    pub name: String,
    pub release: Release,
    /// The text of each file that an upgrade takes, and of the list itself.
    pub texts: BTreeMap<String, String>,
}

impl NewRelease {
    /// Refuses a release that is older than `present`.
    pub fn open(workspace: &Path, name: &str, present: &Release) -> Result<Self> {
        let scratch = env::temp_dir().join(format!("aoc-upgrade-{}", process::id()));
        // An upgrade that was killed may have left one, under a number that is now ours.
        let _ = fs::remove_dir_all(&scratch);
        fs::create_dir(&scratch).context("can't make a temporary folder")?;
        let opened = Self::read(workspace, name, &scratch).and_then(|new| {
            let (offered, present) = (&new.release.version, &present.version);
            ensure!(
                numbers(present) <= numbers(offered),
                "it has version {offered}, and this workspace the newer {present}"
            );
            Ok(new)
        });
        let _ = fs::remove_dir_all(&scratch);
        opened.map_err(|error| {
            anyhow!(without_login(&format!("can't upgrade from {name}: {error:#}"), name))
        })
    }

    fn read(workspace: &Path, name: &str, scratch: &Path) -> Result<Self> {
        let path = std::path::absolute(name)?;
        let name = if path.exists() { path.display().to_string() } else { name.to_owned() };
        let folder = if path.is_dir() && !path.join("HEAD").exists() {
            ensure!(path.canonicalize()? != workspace.canonicalize()?, "that is this workspace");
            path
        } else if path.is_file() {
            unpack(&path, scratch)?;
            scratch.to_owned()
        } else {
            git::output(scratch, &["clone", "--quiet", "--depth=1", "--", &name, "."])?;
            scratch.to_owned()
        };
        let root = release_in(&folder)?;
        let list = release::read(&root, release::FILE)?.unwrap_or_default();
        let release =
            Release::parse(&list).context("let that version's own runner do the upgrade")?;
        let mut texts = BTreeMap::from([(release::FILE.to_owned(), list)]);
        for (name, (role, fingerprint)) in &release.files {
            if *role != Role::Starter {
                let text = release::read(&root, name)?.filter(|text| fingerprint.is_of(name, text));
                let text = text.with_context(|| {
                    format!("its {name} isn't as released, so it is somebody's workspace; name a fresh clone")
                })?;
                texts.insert(name.clone(), text);
            }
        }
        Ok(Self { name, release, texts })
    }
}

/// `folder`, or the one in it that has a release, as an archive's mostly does.
fn release_in(folder: &Path) -> Result<PathBuf> {
    let below = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let found = [folder.to_owned()]
        .into_iter()
        .chain(below)
        .find(|root| root.join(release::FILE).is_file());
    found.with_context(|| {
        format!("it has no {}, so it is no version of this tool after 0.2.0", release::FILE)
    })
}

/// With the system's programs: `tar` is everywhere, and all but Linux's also read a zip file.
fn unpack(archive: &Path, folder: &Path) -> Result<()> {
    for (program, flag) in [("tar", "-xf"), ("unzip", "-qo")] {
        let output = Command::new(program).arg(flag).arg(archive).current_dir(folder).output();
        if output.is_ok_and(|output| output.status.success()) {
            return Ok(());
        }
    }
    Err(anyhow!("neither tar nor unzip unpacks it; unpack it, and name the folder"))
}

/// Such as `[0, 3, 0]`.
fn numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|number| number.parse().ok()).collect()
}

/// `message` without the token or password that `url` may have.
fn without_login(message: &str, url: &str) -> String {
    match url.split_once("://").and_then(|(_, rest)| rest.rsplit_once('@')) {
        Some((login, _)) => message.replace(&format!("{login}@"), ""),
        None => message.to_owned(),
    }
}

//! Works out what becomes of each file, from three versions of it: the released one (`base`), of
//! which there is only a fingerprint, the user's (`ours`) and the new one (`theirs`).

use super::source::NewRelease;
use super::{merge_keys, merge_lines};
use crate::workspace::release::{self, Fingerprint, Release, Role};
use crate::workspace::{files, manifests, migration, scaffold};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

#[derive(Default)]
pub struct Changes {
    /// Each file's new content, or `None` if it goes.
    pub files: BTreeMap<String, Option<Vec<u8>>>,
    /// The files in which both sides changed the same place.
    pub conflicts: Vec<String>,
    /// The tool's files that only the user changed.
    pub kept: Vec<String>,
}

/// What becomes of one file.
pub struct Merged {
    /// `None` if it goes.
    pub text: Option<String>,
    /// False if it becomes that only with `--force`.
    pub is_clean: bool,
}

/// The three versions of one file. Any of them may be missing.
struct Versions<'a> {
    name: &'a str,
    base: Option<&'a Fingerprint>,
    ours: Option<&'a str>,
    theirs: Option<&'a str>,
}

impl Changes {
    pub fn between(root: &Path, old: &Release, new: &NewRelease) -> Result<Self> {
        let mut changes = Self::default();
        let has_tests = old
            .files
            .iter()
            .any(|(name, (role, _))| *role == Role::Tests && root.join(name).exists());
        // Where both have a file, the new release says whose it is.
        let all = old.files.iter().chain(&new.release.files);
        let roles: BTreeMap<_, _> = all.map(|(name, (role, _))| (name, *role)).collect();
        for (name, role) in roles {
            if role == Role::Starter || role == Role::Tests && !has_tests {
                continue;
            }
            let ours = release::read(root, name)?;
            let theirs = new.texts.get(name).map(String::as_str);
            let file =
                Versions { name, base: old.fingerprint(name), ours: ours.as_deref(), theirs };
            let merged = if role == Role::Shared {
                file.merge_shared(root).context(name.clone())?
            } else {
                file.merge_tools()
            };
            if !merged.is_clean {
                changes.conflicts.push(name.clone());
            }
            if merged.text != ours {
                changes.files.insert(name.clone(), merged.text.map(String::into_bytes));
            } else if role != Role::Shared && file.ours != theirs {
                changes.kept.push(name.clone());
            }
        }
        let list = &new.texts[release::FILE];
        if release::read(root, release::FILE)?.as_ref() != Some(list) {
            changes.files.insert(release::FILE.to_owned(), Some(list.clone().into_bytes()));
        }
        if migration::is_first_layout(root) {
            changes.leave_first_layout(root)?;
        }
        Ok(changes)
    }

    /// Version 0.1.0 kept the user's template and list of days among the tool's files.
    fn leave_first_layout(&mut self, root: &Path) -> Result<()> {
        for name in files::names_in(&root.join("runner/template")) {
            let old = format!("runner/template/{name}");
            self.files
                .insert(format!("{}/{name}", scaffold::TEMPLATE), Some(fs::read(root.join(&old))?));
            self.files.insert(old, None);
        }
        self.files.insert("runner/days/Cargo.toml".into(), None);
        Ok(())
    }
}

impl Versions<'_> {
    /// In a conflict, the new version wins.
    fn merge_tools(&self) -> Merged {
        // Nobody but version 0.2.0 writes in that file.
        let is_edited =
            self.ours.is_some() && !self.is_base(self.ours) && self.name != migration::SHIPPED;
        if !is_edited || self.ours == self.theirs {
            return Merged::new(self.theirs, true);
        }
        if self.is_base(self.theirs) {
            return Merged::new(self.ours, true);
        }
        if let (Some(base), Some(ours), Some(theirs)) = (self.base, self.ours, self.theirs) {
            let merged = merge_lines::merge(&base.lines, ours, theirs);
            if merged.is_clean {
                return merged;
            }
        }
        Merged::new(self.theirs, false)
    }

    /// In a conflict, nothing of the user's is lost.
    fn merge_shared(&self, root: &Path) -> Result<Merged> {
        let is_root_manifest = self.name == "Cargo.toml";
        if self.is_base(self.theirs) || self.ours == self.theirs {
            return Ok(Merged::new(self.ours, true));
        }
        // The root manifest must keep what old days inherit, even if the user never touched it.
        if self.is_base(self.ours) && !is_root_manifest {
            return Ok(Merged::new(self.theirs, true));
        }
        let (Some(ours), Some(theirs)) = (self.ours, self.theirs) else {
            // One side has deleted it, and the other has changed it.
            return Ok(Merged::new(self.ours, self.ours.is_none()));
        };
        let base = self.base.cloned().unwrap_or_default();
        if release::is_toml(self.name) {
            let needed =
                if is_root_manifest { manifests::inherited(root) } else { BTreeSet::new() };
            merge_keys::merge(&base, ours, theirs, &needed)
        } else if self.base.is_none() && Path::new(self.name).extension() == Some("json".as_ref()) {
            // The user had editor settings before the tool came with any.
            Ok(Merged::new(self.ours, true))
        } else {
            Ok(merge_lines::merge(&base.lines, ours, theirs))
        }
    }

    fn is_base(&self, text: Option<&str>) -> bool {
        match (self.base, text) {
            (Some(base), Some(text)) => base.is_of(self.name, text),
            (base, text) => base.is_none() && text.is_none(),
        }
    }
}

impl Merged {
    fn new(text: Option<&str>, is_clean: bool) -> Self {
        Self { text: text.map(str::to_owned), is_clean }
    }
}

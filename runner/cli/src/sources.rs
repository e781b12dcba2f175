//! The files that a day is built from.

use puzzle::day::Linked;
use puzzle::id::Id;
use std::fs;
use std::path::{Component, Path, PathBuf};
use toml_edit::{DocumentMut, Item};

/// The crates of a workspace, as far as their manifests tell without a call to cargo.
pub struct Crates<'a> {
    root: &'a Path,
    workspace: DocumentMut,
}

impl<'a> Crates<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, workspace: manifest(root) }
    }

    /// The folders of the day and of each path crate that it uses, the runner's own aside.
    pub fn used_by(&self, id: Id) -> Vec<PathBuf> {
        let mut found = Vec::new();
        let mut pending = vec![self.root.join(id.crate_name())];
        while let Some(folder) = pending.pop() {
            if !found.contains(&folder) && !folder.starts_with(self.root.join("runner")) {
                pending.extend(self.dependencies(&folder));
                found.push(folder);
            }
        }
        found
    }

    /// Whether each of those crates is, byte for byte, as it was when `linked` was built.
    pub fn is_unchanged(&self, id: Id, linked: &Linked) -> bool {
        let is_same = |&(file, built): &(&str, &[u8])| {
            fs::read(self.root.join(file)).is_ok_and(|now| now == built)
        };
        self.used_by(id).iter().all(|folder| {
            let name = folder.strip_prefix(self.root).ok().and_then(Path::to_str);
            let snapshot = linked.snapshots.iter().find(|snapshot| Some(snapshot.folder) == name);
            snapshot.is_some_and(|snapshot| snapshot.files.iter().all(is_same))
        })
    }

    fn dependencies(&self, folder: &Path) -> Vec<PathBuf> {
        let manifest = manifest(folder);
        let platforms = entries(manifest.get("target")).map(|(_, platform)| platform);
        let lists = platforms.chain([manifest.as_item()]).flat_map(|owner| {
            entries(owner.get("dependencies")).chain(entries(owner.get("build-dependencies")))
        });
        let path = |(name, dependency): (&str, &Item)| {
            let (base, dependency) = match dependency.get("workspace") {
                Some(_) => {
                    (self.root, self.workspace.get("workspace")?.get("dependencies")?.get(name)?)
                }
                None => (folder, dependency),
            };
            Some(without_dots(&base.join(dependency.get("path")?.as_str()?)))
        };
        lists.filter_map(path).collect()
    }
}

/// The Rust and TOML files in a crate's folder, without hidden files and build output.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        if name == "target" || name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(files(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs" || ending == "toml") {
            found.push(path);
        }
    }
    found
}

/// Each file that cargo read to build `executable`, included data too.
pub fn read_by_cargo(executable: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
    let files = rule.split_once(": ").unwrap_or_default().1.replace(r"\ ", "\0");
    files.split_whitespace().map(|file| file.replace('\0', " ").into()).collect()
}

/// A folder's `Cargo.toml`. One that can't be read counts as empty, and cargo will say why.
pub fn manifest(folder: &Path) -> DocumentMut {
    let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    text.parse().unwrap_or_default()
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

/// Resolves `..` by name alone, as cargo does.
fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, component| {
        match component {
            Component::ParentDir => drop(path.pop()),
            _ => path.push(component),
        }
        path
    })
}

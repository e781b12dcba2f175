//! An old `Cargo.toml`, with what it inherits filled in.
//!
//! Cargo isn't asked, since it tells nothing of a workspace that lacks a member or a path crate.
//! Many of cargo-aoc's list a member that only its own runs create.

use anyhow::{Result, ensure};
use cases::text;
use cases::toml::{self, entries};
use cases::walk::code_in;
use path_clean::clean;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

/// A crate's folder and manifest.
pub struct Package {
    pub folder: PathBuf,
    pub manifest: DocumentMut,
    /// The folder of its workspace, or else its own.
    pub home: PathBuf,
    /// Every word in its code.
    pub words: BTreeSet<String>,
    /// The `[workspace]` that it inherits from.
    workspace: Item,
}

/// One line of a list of dependencies.
pub struct Dependency {
    /// The list's heading, such as `dependencies` or `target."cfg(unix)".dev-dependencies`.
    pub list: String,
    pub key: String,
    /// Its version, features and so on. A `path` is absolute.
    pub details: InlineTable,
}

impl Package {
    pub fn read(folder: &Path) -> Result<Self> {
        let file = folder.join("Cargo.toml");
        ensure!(file.is_file(), "{}: there is no such file", file.display());
        let workspace = folder.ancestors().find_map(|home| {
            Some((home, toml::read(&home.join("Cargo.toml")).ok()?.remove("workspace")?))
        });
        let (home, workspace) = workspace.unwrap_or((folder, Item::None));
        let mut words = BTreeSet::new();
        for file in code_in(folder).iter().filter(|file| !file.ends_with("Cargo.toml")) {
            let code = text::read_file(file).ok().flatten().unwrap_or_default();
            words.extend(code.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned));
        }
        let (folder, home) = (folder.to_owned(), home.to_owned());
        Ok(Self { folder, manifest: toml::read(&file)?, home, words, workspace })
    }

    /// A text in the manifest, such as the `name` under `package`.
    pub fn get(&self, table: &str, key: &str) -> Option<&str> {
        let own = self.manifest.get(table)?.get(key)?;
        own.as_str().or_else(|| self.workspace.get(table)?.get(key)?.as_str())
    }

    pub fn edition(&self) -> &str {
        self.get("package", "edition").unwrap_or("2015")
    }

    /// The name by which code knows its library.
    pub fn lib_name(&self) -> String {
        let name = self.get("lib", "name").or(self.get("package", "name"));
        name.unwrap_or_default().replace('-', "_")
    }

    pub fn lib_file(&self) -> PathBuf {
        clean(self.folder.join(self.get("lib", "path").unwrap_or("src/lib.rs")))
    }

    /// The root files of its library and its binaries, in that order.
    pub fn roots(&self) -> Vec<PathBuf> {
        let mut roots = vec![self.lib_file(), self.folder.join("src/main.rs")];
        let listed = self.manifest.get("bin").and_then(Item::as_array_of_tables);
        let listed = listed.into_iter().flatten().filter_map(|bin| string(bin, "path"));
        roots.extend(listed.map(|path| clean(self.folder.join(path))));
        let bins = self.folder.join("src/bin");
        let is_root = |file: &PathBuf| file.parent() == Some(&bins) || file.ends_with("main.rs");
        roots.extend(code_in(&bins).into_iter().filter(is_root));
        roots.retain(|file| file.is_file());
        roots
    }

    /// Every dependency, of every kind and platform.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let platforms = entries(self.manifest.get("target"));
        let owners = platforms.map(|(platform, owner)| (format!("target.{platform:?}."), owner));
        let mut all = Vec::new();
        for (start, owner) in owners.chain([(String::new(), self.manifest.as_item())]) {
            for name in ["dependencies", "dev-dependencies", "build-dependencies"] {
                for (key, line) in entries(owner.get(name).or(owner.get(name.replace('-', "_")))) {
                    let (list, details) = (start.clone() + name, self.details(key, line));
                    all.push(Dependency { list, key: key.to_owned(), details });
                }
            }
        }
        all
    }

    fn details(&self, key: &str, line: &Item) -> InlineTable {
        let mut details = details_of(line, &self.folder);
        let inherited = self.workspace.get("dependencies").and_then(|list| list.get(key));
        if let (Some(_), Some(inherited)) = (details.remove("workspace"), inherited) {
            for (key, value) in details_of(inherited, &self.home) {
                match (details.get_mut(&key), value) {
                    (Some(Value::Array(own)), Value::Array(more)) => own.extend(more),
                    (_, value) => details.extend([(key, value)]),
                }
            }
        }
        // With no upper bound, cargo would take a version that the code has never seen.
        let version = string(&details, "version").unwrap_or_default();
        let is_open = ["*", "0", "0.*"].contains(&version)
            || version.starts_with('>') && !version.contains('<');
        if is_open && let Some(locked) = self.locked(string(&details, "package").unwrap_or(key)) {
            details.insert("version", locked);
        }
        details
    }

    /// The newest version of a package in the old `Cargo.lock`.
    fn locked(&self, name: &str) -> Option<Value> {
        let lock = toml::read(&self.home.join("Cargo.lock")).ok()?;
        let packages = lock.get("package")?.as_array_of_tables()?.iter();
        let newest = packages.filter(|&package| string(package, "name") == Some(name)).last()?;
        newest.get("version")?.as_value().cloned()
    }
}

/// The text at `key`, if there is one.
pub fn string<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}

/// A line of the manifest in `folder`, as a table.
fn details_of(line: &Item, folder: &Path) -> InlineTable {
    let mut details = InlineTable::from_iter(line.as_str().map(|version| ("version", version)));
    for (key, item) in entries(Some(line)) {
        details.extend(item.as_value().map(|value| (key, value.clone())));
    }
    if let Some(path) = line.get("path").and_then(Item::as_str) {
        details.insert("path", clean(folder.join(path)).to_string_lossy().as_ref().into());
    }
    details
}

//! An old `Cargo.toml`, with what it inherits filled in.

use crate::import::paths::tidy;
use anyhow::{Context, Result};
use cases::toml::entries;
use cases::{text, toml};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, Value};

/// The tables that list dependencies.
const LISTS: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

/// A crate's folder and manifest.
pub struct Package {
    /// Its folder.
    pub folder: PathBuf,
    pub manifest: DocumentMut,
    /// The folder and the `[workspace]` that it inherits from.
    workspace: Option<(PathBuf, Item)>,
}

/// One line of a list of dependencies.
#[derive(Clone)]
pub struct Dependency {
    /// The keys that lead to the list, such as `target`, `cfg(unix)`, `dependencies`.
    pub list: Vec<String>,
    /// Its key in the list.
    pub key: String,
    /// Its version, features and so on, without its path.
    pub details: InlineTable,
    /// Its folder, if it is a path crate.
    pub folder: Option<PathBuf>,
}

impl Package {
    /// Reads the manifest in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        let workspace = folder.ancestors().find_map(|folder| {
            Some((folder.to_owned(), read(&folder.join("Cargo.toml")).ok()?.remove("workspace")?))
        });
        let manifest = read(&folder.join("Cargo.toml"))?;
        Ok(Self { folder: folder.to_owned(), manifest, workspace })
    }

    /// A text under `[package]`.
    pub fn get(&self, key: &str) -> Option<&str> {
        let own = self.manifest.get("package")?.get(key)?;
        own.as_str().or_else(|| self.workspace.as_ref()?.1.get("package")?.get(key)?.as_str())
    }

    pub fn edition(&self) -> &str {
        self.get("edition").unwrap_or("2015")
    }

    /// A text under `[lib]`.
    pub fn lib(&self, key: &str) -> Option<&str> {
        self.manifest.get("lib")?.get(key)?.as_str()
    }

    /// The name by which code knows its library.
    pub fn lib_name(&self) -> String {
        self.lib("name").or(self.get("name")).unwrap_or_default().replace('-', "_")
    }

    pub fn lib_file(&self) -> PathBuf {
        tidy(&self.folder.join(self.lib("path").unwrap_or("src/lib.rs")))
    }

    /// Its folder and, up to its workspace's, those around it.
    pub fn homes(&self) -> impl Iterator<Item = &Path> {
        let top = self.workspace.as_ref().map_or(&self.folder, |(folder, _)| folder);
        self.folder.ancestors().take_while(move |folder| folder.starts_with(top))
    }

    /// Every dependency, of every kind and platform.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let platforms = entries(self.manifest.get("target"));
        let owners = platforms.map(|(platform, owner)| (vec!["target", platform], owner));
        let mut all = Vec::new();
        for (keys, owner) in owners.chain([(Vec::new(), self.manifest.as_item())]) {
            for name in LISTS {
                let list: Vec<_> = keys.iter().chain([&name]).map(|&key| key.to_owned()).collect();
                let lines = entries(owner.get(name).or_else(|| owner.get(name.replace('-', "_"))));
                all.extend(lines.map(|(key, line)| self.dependency(list.clone(), key, line)));
            }
        }
        all
    }

    fn dependency(&self, list: Vec<String>, key: &str, line: &Item) -> Dependency {
        let (mut details, mut base) = (details_of(line), &self.folder);
        if details.remove("workspace").is_some()
            && let Some((folder, workspace)) = &self.workspace
            && let Some(line) = workspace.get("dependencies").and_then(|list| list.get(key))
        {
            base = folder;
            for (key, value) in details_of(line) {
                match (details.get_mut(&key), value) {
                    (Some(Value::Array(own)), Value::Array(more)) => {
                        own.extend(more.iter().filter_map(Value::as_str));
                    }
                    (_, value) => drop(details.insert(key.as_str(), value)),
                }
            }
        }
        let folder = details.remove("path").and_then(|it| Some(tidy(&base.join(it.as_str()?))));
        let mut dependency = Dependency { list, key: key.to_owned(), details, folder };
        let version = dependency.details.get("version").and_then(Value::as_str);
        if version.is_some_and(|it| {
            it == "*" || it == "0" || it.starts_with('>') && !it.contains('<') || it == "0.*"
        }) && let Some(locked) = self.locked(dependency.package())
        {
            dependency.details.insert("version", locked.into());
        }
        dependency
    }

    /// The version of a dependency in `Cargo.lock`.
    fn locked(&self, name: &str) -> Option<String> {
        let lock = self.homes().find_map(|folder| read(&folder.join("Cargo.lock")).ok())?;
        let packages = lock.get("package")?.as_array_of_tables()?;
        let named =
            |name| packages.iter().find(|it| it.get("name").and_then(Item::as_str) == Some(name));
        // Where there are several, the line that asks for it says which.
        let lines = named(self.get("name")?).and_then(|it| it.get("dependencies")?.as_array());
        let mut lines = lines.into_iter().flatten().filter_map(Value::as_str);
        let asked =
            lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.split(' ').next());
        asked.or_else(|| named(name)?.get("version")?.as_str()).map(str::to_owned)
    }
}

impl Dependency {
    /// The name of its package, which its key may differ from.
    pub fn package(&self) -> &str {
        self.details.get("package").and_then(Value::as_str).unwrap_or(&self.key)
    }
}

fn details_of(line: &Item) -> InlineTable {
    let values = entries(Some(line)).filter_map(|(key, it)| Some((key, it.as_value()?.clone())));
    values.chain(line.as_str().map(|version| ("version", version.into()))).collect()
}

fn read(file: &Path) -> Result<DocumentMut> {
    let text = text::read_file(file).and_then(|text| text.context("there is no such file"));
    text.and_then(|text| toml::parse(&text)).with_context(|| file.display().to_string())
}

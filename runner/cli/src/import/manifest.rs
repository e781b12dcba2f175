//! Writes the new `Cargo.toml` of a day or a path crate, and brings along the path crates in it.

use crate::import::package::{Dependency, Package};
use crate::import::paths::{name_below, walk};
use crate::import::{Files, Folders, free_folder};
use anyhow::{Context, Result};
use cases::id::Id;
use cases::toml::entries;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};

/// What every day takes from the workspace, whatever versions the old project had.
pub const INHERITED: [&str; 3] = ["aoc-runner", "aoc-runner-derive", "puzzle"];

/// The path crates of one day.
pub struct Crates<'a> {
    pub root: &'a Path,
    pub folders: Folders,
    /// Those that are being brought, which a dev-dependency may lead back to.
    pub pending: Vec<PathBuf>,
}

impl Crates<'_> {
    /// The manifest of a day that has these of the old package's dependencies.
    pub fn day(&mut self, id: Id, old: &Package, dependencies: Vec<Dependency>) -> Result<String> {
        let name = id.crate_name();
        let targets = format!(
            "# `bench = false` lets criterion's flags through to the one benchmark harness.\n\
             [lib]\nbench = false\ndoctest = false\n\n[[bin]]\nname = \"{name}\"\nbench = false\n\n\
             [dependencies]\n{}",
            INHERITED.map(|name| format!("{name}.workspace = true\n")).concat()
        );
        let is_new = |it: &Dependency| !INHERITED[..2].contains(&it.package());
        let mut manifest = start(&name, old, &targets)?;
        self.complete(&mut manifest, old, dependencies.into_iter().filter(is_new).collect())?;
        Ok(manifest.to_string())
    }

    /// Copies a path crate's library and tests, and gives its new name.
    fn bring(&mut self, old: &Package) -> Result<String> {
        let mut manifest = start("", old, "[lib]\nbench = false\n")?;
        for (key, item) in entries(old.manifest.get("lib")).filter(|(key, _)| *key != "bench") {
            manifest["lib"][key] = item.clone();
        }
        manifest["lib"]["name"] = value(old.lib_name());
        if let Some(script) = old.get("build") {
            manifest["package"]["build"] = value(script);
        }
        self.pending.push(old.folder.clone());
        let mut dependencies = old.dependencies();
        dependencies.retain(|it| it.folder.as_ref().is_none_or(|it| !self.pending.contains(it)));
        self.complete(&mut manifest, old, dependencies)?;
        self.pending.pop();

        let left = ["input", "benches", "examples", "src/bin", "src/main.rs", "Cargo.lock"];
        let left = left.map(|name| old.folder.join(name));
        let is_left =
            |path: &Path| left.iter().any(|it| it == path) || path.join("Cargo.toml").exists();
        let read = |file: PathBuf| Some((name_below(&old.folder, &file)?, fs::read(file).ok()?));
        let mut files: Files = walk(&old.folder, is_left).filter_map(read).collect();
        // A prefix keeps it apart from `common` and the tool's crates.
        let name = free_folder(self.root, &format!("shared_{}", old.lib_name()), |name| {
            manifest["package"]["name"] = value(name);
            files.insert("Cargo.toml".into(), manifest.to_string().into());
            files.clone()
        });
        self.folders.insert(name.clone(), files);
        Ok(name)
    }

    /// Adds `dependencies`, and the old features as far as they still mean something.
    fn complete(
        &mut self,
        manifest: &mut DocumentMut,
        old: &Package,
        dependencies: Vec<Dependency>,
    ) -> Result<()> {
        let features = old.manifest.get("features");
        let is_known = |entry: &&str| {
            let name = entry.trim_start_matches("dep:").split(['/', '?']).next().unwrap_or(entry);
            dependencies.iter().any(|it| it.key == name)
                || entries(features).any(|it| it.0 == *entry)
        };
        let features = entries(features).map(|(name, list)| {
            let list = list.as_array().into_iter().flatten().filter_map(Value::as_str);
            (name, list.filter(is_known).collect::<Array>())
        });
        let features: Table = features.collect();
        for dependency in dependencies {
            let list = dependency.list.iter().fold(manifest.as_item_mut(), |owner, key| {
                let mut table = Table::new();
                table.set_implicit(true);
                owner[key].or_insert(table.into())
            });
            let (key, line) = self.line(dependency)?;
            list[&key] = value(line);
        }
        if !features.is_empty() {
            manifest["features"] = Item::Table(features);
        }
        Ok(())
    }

    fn line(&mut self, dependency: Dependency) -> Result<(String, Value)> {
        let is_inherited = INHERITED[..2].contains(&dependency.package());
        let Dependency { mut key, mut details, folder, .. } = dependency;
        if is_inherited {
            details = InlineTable::from_iter([("workspace", true)]);
        } else if let Some(folder) = folder {
            let old = Package::read(&folder).with_context(|| format!("it needs `{key}`"))?;
            if !details.contains_key("package") && key.replace('-', "_") != old.lib_name() {
                key = old.lib_name();
            }
            let name = self.bring(&old)?;
            details.remove("version");
            details.insert("path", format!("../{name}").into());
            details.insert("package", name.into());
        }
        details.fmt();
        let version = details.get("version").and_then(Value::as_str).filter(|_| details.len() == 1);
        Ok((key, version.map(Value::from).unwrap_or(details.into())))
    }
}

fn start(name: &str, old: &Package, targets: &str) -> Result<DocumentMut> {
    let edition = old.edition();
    let package = format!("[package]\nname = {name:?}\nedition = {edition:?}\npublish = false\n");
    Ok(format!("{package}\n{targets}").parse()?)
}

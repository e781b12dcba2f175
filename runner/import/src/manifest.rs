//! Writes the `Cargo.toml` of a day or a path crate, and brings along the path crates in it.

use crate::layout::Layout;
use crate::package::{Dependency, Package, string};
use crate::paths::{crate_folder, relative_path};
use crate::reader::Reader;
use crate::{Contents, OldDay, fspoettel};
use anyhow::{Context, Result, bail, ensure};
use cases::toml::entries;
use source::Place;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use toml_edit::InlineTable;

/// What every crate takes from the workspace, whatever versions the old project had.
const INHERITED: [&str; 2] = ["aoc-runner", "aoc-runner-derive"];

/// The workspace that the days move into.
pub struct Workspace<'a> {
    /// Its folder.
    pub root: &'a Path,
    /// Given a line of `[dependencies]`, the name by which code knows that crate.
    pub library_name: &'a dyn Fn(&str) -> Option<String>,
}

impl Workspace<'_> {
    /// Gives a day its manifest and its path crates.
    pub(crate) fn add_manifest(&self, layout: &mut Layout, day: &OldDay) -> Result<()> {
        let (name, old, key) = (day.id.crate_name(), &day.package, day.package.lib_name());
        let mut dependencies = old.dependencies();
        dependencies.retain(|dep| !INHERITED.contains(&dep.key.as_str()));
        // A binary has its package's library without asking.
        let is_binary = old.lib_file() != day.root.place.file;
        if is_binary && old.lib_file().is_file() && layout.mentions.paths.contains(&key) {
            let details = InlineTable::from_iter([("path", old.folder.to_string_lossy().as_ref())]);
            dependencies.push(Dependency { list: "dependencies".into(), key, details });
        }
        let lists = self.lists(layout, old, dependencies)?;
        let bin = format!("\n[[bin]]\nname = {name:?}\nbench = false\n\n[dependencies]\n");
        let is_used =
            !layout.is_plain || layout.mentions.paths.iter().any(|it| it.starts_with("aoc_runner"));
        let inherited = INHERITED.iter().filter(|_| is_used).chain(&["puzzle"]);
        let lines: String = inherited.flat_map(|key| [key, ".workspace = true\n"]).collect();
        layout.put("Cargo.toml", head(&name, old) + &bin + &lines + &lists, &[]);
        Ok(())
    }

    /// The files of a package's library as a crate in `folder`, and of its own path crates.
    fn library(&self, old: &Package, folder: &str, depth: usize) -> Result<Contents> {
        ensure!(depth < 10, "it depends on itself");
        let mut reader = Reader::default();
        let root = reader.file(Place::root(old.lib_file()), "", 0);
        let mut root = root.context(reader.faults.join("\n"))?;
        fspoettel::drop_machinery(&mut root);
        let mut layout = Layout { depth, ..Layout::new(old, &root, folder) };
        let lib = layout.lib(&root);
        layout.put("src/lib.rs", lib, &[old.lib_file()]);

        let mut dependencies = old.dependencies();
        // A crate's tests may use one that depends on it.
        dependencies.retain(|dep| !dep.list.contains("dev-") || !dep.details.contains_key("path"));
        let lists = self.lists(&mut layout, old, dependencies)?;
        let is_macro = entries(old.manifest.get("lib")).any(|(key, _)| key.starts_with("proc"));
        let name = old.lib_name();
        let rest = format!("name = {name:?}\nproc-macro = {is_macro}\n\n[dependencies]\n{lists}");
        layout.put("Cargo.toml", head(folder, old) + &rest, &[]);
        Ok(layout.files)
    }

    /// What follows `[dependencies]`: those that the code in `layout` may use, and the features.
    fn lists(&self, layout: &mut Layout, old: &Package, all: Vec<Dependency>) -> Result<String> {
        ensure!(layout.faults.is_empty(), layout.faults.join("\n"));
        let has_script = layout.mentions.strings.contains("OUT_DIR");
        if has_script {
            let script = old.folder.join(old.get("package", "build").unwrap_or("build.rs"));
            let code = fs::read(&script).context("it needs a build script")?;
            layout.put("build.rs", code, &[script]);
        }
        let (mut lists, mut unused) = (BTreeMap::<_, String>::new(), Vec::new());
        for dependency in all {
            let is_scripts = has_script && dependency.list.contains("build-");
            if is_scripts || self.is_used(&dependency, layout, old) {
                let line = self.line(layout, &dependency);
                let line = line.with_context(|| format!("it needs `{}`", dependency.key))?;
                *lists.entry(dependency.list).or_default() += &line;
            } else {
                unused.push(dependency.key);
            }
        }
        lists.insert("features".into(), features(old, &unused)?);
        let mut text = lists.remove("dependencies").unwrap_or_default();
        lists.retain(|_, lines| !lines.is_empty());
        text.extend(lists.iter().map(|(heading, lines)| format!("\n[{heading}]\n{lines}")));
        Ok(text)
    }

    /// Whether the code in `layout` names the dependency's library, or its macros.
    fn is_used(&self, dependency: &Dependency, layout: &Layout, old: &Package) -> bool {
        let Dependency { key, details, .. } = dependency;
        let mut name = key.replace('-', "_");
        // As for `md-5`, whose library is `md5`. A crate that is renamed has no other name.
        if !old.words.contains(&name) && !details.contains_key("package") {
            let library = match string(details, "path") {
                Some(folder) => Package::read(folder.as_ref()).ok().map(|it| it.lib_name()),
                None => (self.library_name)(&format!("{key} = {details}")),
            };
            name = library.unwrap_or(name);
        }
        // What `serde_derive` writes names `serde`, and what `num_derive` writes names `num_traits`.
        let stem = name.trim_end_matches("_traits");
        let names = [format!("{stem}_derive"), format!("{stem}_macros"), name];
        names.iter().any(|name| layout.mentions.paths.contains(name))
    }

    fn line(&self, layout: &mut Layout, dependency: &Dependency) -> Result<String> {
        let (mut key, mut details) = (dependency.key.clone(), dependency.details.clone());
        if INHERITED.contains(&key.as_str()) {
            return Ok(format!("{key}.workspace = true\n"));
        }
        if let Some(folder) = string(&dependency.details, "path") {
            let old = Package::read(Path::new(folder))?;
            if !details.contains_key("package") && key.replace('-', "_") != old.lib_name() {
                key = old.lib_name();
            }
            // A prefix keeps it apart from `common` and the tool's crates.
            let stem = format!("shared_{}", old.lib_name());
            let (name, files) =
                free_folder(self.root, &stem, &|name| self.library(&old, name, layout.depth + 1))?;
            layout.files.extend(files);
            details.remove("version");
            details.extend([("path", relative_path(&layout.own, &name)), ("package", name)]);
        }
        details.fmt();
        Ok(match string(&details, "version") {
            Some(version) if details.len() == 1 => format!("{key} = {version:?}\n"),
            _ => format!("{key} = {details}\n"),
        })
    }
}

/// The lines of `[features]`, without any mention of the `unused` dependencies.
fn features(old: &Package, unused: &[String]) -> Result<String> {
    let mut lines = String::new();
    for (name, list) in entries(old.manifest.get("features")) {
        let mut list = list.as_array().cloned().unwrap_or_default();
        list.retain(|entry| {
            let entry = entry.as_str().unwrap_or_default().trim_start_matches("dep:");
            !unused.iter().any(|key| entry.split(['/', '?']).next() == Some(key))
        });
        if !fspoettel::FEATURES.contains(&name) {
            writeln!(lines, "{name} ={list}")?;
        }
    }
    Ok(lines)
}

/// A manifest up to its `[lib]`.
fn head(name: &str, old: &Package) -> String {
    let edition = old.edition();
    format!(
        "[package]\nname = {name:?}\nedition = {edition:?}\npublish = false\n\n\
         # `bench = false` lets criterion's flags through to the one benchmark harness.\n\
         [lib]\nbench = false\ndoctest = false\n"
    )
}

/// Makes a crate's files, given the name of a folder that it needs.
type Drafter<'a> = &'a dyn Fn(&str) -> Result<Contents>;

/// The first of `stem`, `stem_2` and so on in which a `draft` clashes with no file, and that draft.
pub fn free_folder(root: &Path, stem: &str, draft: Drafter) -> Result<(String, Contents)> {
    let differs = |name: &str, new: &[u8]| fs::read(root.join(name)).is_ok_and(|old| old != new);
    for number in 1..u16::MAX {
        let folder = if number == 1 { stem.to_owned() } else { format!("{stem}_{number}") };
        let files = draft(&folder)?;
        let mut own = files.iter().filter(|(name, _)| crate_folder(name) == folder);
        if !own.any(|(name, new)| differs(name, &new.content)) {
            return Ok((folder, files));
        }
    }
    bail!("every name for `{stem}` is taken")
}

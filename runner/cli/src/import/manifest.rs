//! Writes the `Cargo.toml` of a day or a path crate, and brings along the path crates in it.

use super::layout::{LIB, Layout};
use super::package::{Dependency, Package, string};
use super::reader::Reader;
use super::{Contents, OWN, OldDay, template};
use anyhow::{Context, Result, ensure};
use cases::toml::entries;
use source::Place;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use toml_edit::InlineTable;

/// What every day takes from the workspace, whatever versions the old project had.
pub const INHERITED: [&str; 3] = ["aoc-runner", "aoc-runner-derive", "puzzle"];
/// More path crates than lie behind one another in any project, unless they go round in a circle.
const DEEPEST: usize = 12;

/// Gives a day its manifest and its path crates.
pub fn add_for_day(layout: &mut Layout, day: &OldDay, workspace: &Path) -> Result<()> {
    let (name, old) = (day.id.crate_name(), &day.package);
    let mut dependencies = old.dependencies();
    dependencies.retain(|dependency| !is_inherited(dependency));
    // A binary has its package's library without asking.
    if old.lib_file().is_file()
        && old.lib_file() != day.root.place.file
        && old.words.contains(&old.lib_name())
    {
        let details = InlineTable::from_iter([("path", old.folder.to_string_lossy().as_ref())]);
        dependencies.push(Dependency { list: "dependencies".into(), key: old.lib_name(), details });
    }
    let lists = lists(layout, old, dependencies, workspace, 0)?;
    let inherited = INHERITED.map(|name| format!("{name}.workspace = true\n")).concat();
    let text = format!(
        "{}\n[[bin]]\nname = {name:?}\nbench = false\n\n[dependencies]\n{inherited}{lists}",
        head(&name, old)
    );
    layout.put(OWN, "Cargo.toml", text);
    Ok(())
}

/// Copies the library in `folder` for a crate that uses it, and gives its old and its new name.
fn bring(user: &mut Layout, folder: &Path, workspace: &Path, depth: usize) -> Result<[String; 2]> {
    ensure!(depth < DEEPEST, "it depends on itself");
    let (old, mut reader) = (Package::read(folder)?, Reader::default());
    let root = reader.file(Place::root(old.lib_file()), "", 0);
    let mut root = root.context(reader.faults.join("\n"))?;
    template::drop_machinery(&mut root);
    let mut layout = Layout::new(&old, &root);
    let lib = layout.text(&root, OWN, LIB);
    layout.put(OWN, LIB, lib);

    let mut dependencies = old.dependencies();
    // A crate's tests may use one that depends on it.
    dependencies.retain(|line| !(line.list.contains("dev-") && line.details.contains_key("path")));
    let lists = lists(&mut layout, &old, dependencies, workspace, depth + 1)?;
    let is_macro = entries(old.manifest.get("lib")).any(|(key, _)| key.starts_with("proc"));
    let lib = format!("name = {:?}\nproc-macro = {is_macro}\n", old.lib_name());
    let mut files = layout.folders.remove(OWN).unwrap_or_default();
    // A prefix keeps it apart from `common` and the tool's crates.
    let name = free_folder(workspace, &format!("shared_{}", old.lib_name()), |name| {
        let manifest = format!("{}{lib}\n[dependencies]\n{lists}", head(name, &old));
        files.insert("Cargo.toml".into(), manifest.into());
        files.clone()
    });
    user.folders.extend(layout.folders);
    user.folders.insert(name.clone(), files);
    Ok([old.lib_name(), name])
}

/// A manifest up to its `[lib]`.
fn head(name: &str, old: &Package) -> String {
    format!(
        "[package]\nname = {name:?}\nedition = {:?}\npublish = false\n\n\
         # `bench = false` lets criterion's flags through to the one benchmark harness.\n\
         [lib]\nbench = false\ndoctest = false\n",
        old.edition()
    )
}

/// What follows `[dependencies]`: those that the code in `layout` may use, and the old features.
fn lists(
    layout: &mut Layout,
    old: &Package,
    dependencies: Vec<Dependency>,
    workspace: &Path,
    depth: usize,
) -> Result<String> {
    let has_script = layout.mentions.strings.contains("OUT_DIR");
    if has_script {
        let script = old.folder.join(old.get("package", "build").unwrap_or("build.rs"));
        layout.put(OWN, "build.rs", fs::read(script).context("it needs a build script")?);
    }
    let features = entries(old.manifest.get("features"))
        .filter(|(name, _)| !template::FEATURES.contains(name));
    let features: String =
        features.flat_map(|(name, list)| [format!("{name} ={list}\n")]).collect();
    let mut lists: BTreeMap<String, String> = BTreeMap::new();
    for dependency in dependencies {
        let name = dependency.key.replace('-', "_");
        let is_used = layout.mentions.paths.contains(&name)
            || features.contains(&dependency.key)
            || has_script && dependency.list.contains("build-")
            // No code names `md-5`, whose library is `md5`, nor a crate that only a derive uses.
            || dependency.list == "dependencies" && !old.words.contains(&name);
        if is_used {
            let line = line(layout, &dependency, workspace, depth);
            let line = line.with_context(|| format!("it needs `{}`", dependency.key))?;
            *lists.entry(dependency.list).or_default() += &line;
        }
    }
    let mut text = lists.remove("dependencies").unwrap_or_default();
    lists.insert("features".into(), features);
    lists.retain(|_, lines| !lines.is_empty());
    text.extend(lists.iter().map(|(heading, lines)| format!("\n[{heading}]\n{lines}")));
    Ok(text)
}

fn line(layout: &mut Layout, old: &Dependency, workspace: &Path, depth: usize) -> Result<String> {
    let (mut key, mut details) = (old.key.clone(), old.details.clone());
    if is_inherited(old) {
        return Ok(format!("{key}.workspace = true\n"));
    }
    if let Some(folder) = string(&old.details, "path") {
        let [library, name] = bring(layout, Path::new(folder), workspace, depth)?;
        if !details.contains_key("package") && key.replace('-', "_") != library {
            key = library;
        }
        details.remove("version");
        details.extend([("path", format!("../{name}")), ("package", name)]);
    }
    details.fmt();
    Ok(match string(&details, "version") {
        Some(version) if details.len() == 1 => format!("{key} = {version:?}\n"),
        _ => format!("{key} = {details}\n"),
    })
}

fn is_inherited(dependency: &Dependency) -> bool {
    INHERITED[..2].contains(&dependency.key.replace('_', "-").as_str())
}

/// The first of `stem`, `stem_2` and so on whose `files` differ from none that is there.
pub fn free_folder(root: &Path, stem: &str, mut files: impl FnMut(&str) -> Contents) -> String {
    let (mut folder, mut number) = (stem.to_owned(), 1);
    let differs = |file: &Path, content| fs::read(file).is_ok_and(|present| present != content);
    while files(&folder)
        .into_iter()
        .any(|(name, content)| differs(&root.join(&folder).join(name), content))
    {
        number += 1;
        folder = format!("{stem}_{number}");
    }
    folder
}

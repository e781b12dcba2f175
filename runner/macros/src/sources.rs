//! Finds what a day's libraries were compiled from, while the program that links them is compiled.

use crate::compiler_arguments;
use cases::{BuildStep, Id, Sources, toml, workspace};
use std::path::{Path, PathBuf};

/// The sources of the day, and of the user's crates that it depends on. In an editor there are none.
pub fn of_day(root: &Path, id: Id) -> Sources {
    let folders = workspace::crates_used_by(root, &[id]);
    let libraries = folders.iter().filter_map(|folder| library_of(folder));
    Sources(libraries.flat_map(|library| library.sources(root).0).collect())
}

/// The build of the crate in `folder` that this program links.
fn library_of(folder: &Path) -> Option<BuildStep> {
    let manifest = toml::read(&folder.join("Cargo.toml")).ok()?;
    let name =
        ["lib", "package"].iter().find_map(|table| toml::get(&manifest, &[table, "name"]))?;
    let start = format!("{}-", name.as_str()?.replace('-', "_"));
    let is_it = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&start) || name.starts_with(&format!("lib{start}"))
    };
    let externs = compiler_arguments("--extern");
    let mut linked =
        externs.iter().filter_map(|value| Some(PathBuf::from(value.split_once('=')?.1)));
    if let Some(file) = linked.clone().find(is_it) {
        return BuildStep::compiling(&file);
    }
    // The compiler is given only direct dependencies. The others lie beside those.
    let neighbours = linked.next()?.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let libraries =
        neighbours.filter(|file| is_it(file) && file.extension() == Some("rlib".as_ref()));
    libraries.filter_map(|file| BuildStep::compiling(&file)).max_by_key(|library| library.time)
}

//! Walks folders.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The names of the files below `folder`, in order and with `/`, without what tools leave there.
pub fn names_in(folder: &Path) -> Vec<String> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut names = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(entry)).flatten() {
        if !entry.file_type().is_dir()
            && let Ok(name) = entry.path().strip_prefix(folder)
        {
            names.push(name.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
        }
    }
    names
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    // Anywhere but beside a manifest, a folder of that name may be a module.
    let is_build_output = name == "target" && entry.path().with_file_name("Cargo.toml").exists();
    is_build_output || name == ".git" || name == ".DS_Store" || name.starts_with(".aoc-")
}

/// Whether a name is that of a Rust or TOML file, and not of a hidden one such as an editor's.
pub fn is_code(name: &str) -> bool {
    matches!(name.rsplit_once('.'), Some((_, "rs" | "toml")))
        && !name.split('/').any(|step| step.starts_with('.'))
}

/// The Rust and TOML files below `folder`.
pub fn code_in(folder: &Path) -> Vec<PathBuf> {
    names_in(folder).iter().filter(|name| is_code(name)).map(|name| folder.join(name)).collect()
}

/// Each `.txt` directly in `folder`, in order.
pub fn texts_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<_> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt")));
    files.sort();
    Ok(files)
}

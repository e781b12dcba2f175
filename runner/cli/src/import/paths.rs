//! Paths of the old project, and names in the new folders, which always have `/`.

use std::fs;
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Resolves `.` and `..` by name alone. A `..` that would leave a relative path stays.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components().filter(|it| *it != Component::CurDir) {
        if component == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(component);
        }
    }
    tidy
}

/// The way from the folder `from` to `to`.
pub fn way(from: &Path, to: &Path) -> String {
    let (from, to) = (tidy(from), tidy(to));
    let common = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(common).map(|_| "..".into());
    let steps: Vec<_> = up.chain(to.iter().skip(common).map(|it| it.to_string_lossy())).collect();
    steps.join("/")
}

/// A relative path, as a name.
pub fn name(path: &Path) -> String {
    way(Path::new(""), path)
}

/// The name of `path` in `folder`, if it lies in it.
pub fn name_below(folder: &Path, path: &Path) -> Option<String> {
    tidy(path).starts_with(tidy(folder)).then(|| way(folder, path))
}

/// What `folder` holds, in order.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The files below `folder`, in order, without what is hidden, built or in a `skipped` folder.
pub fn walk(folder: &Path, skipped: impl Fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    let is_shown = move |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_litter = name.starts_with('.') || name == "target" || name == "node_modules";
        entry.depth() == 0 || !is_litter && !skipped(entry.path())
    };
    let entries = WalkDir::new(folder).max_depth(8).sort_by_file_name().into_iter();
    entries.filter_entry(is_shown).flatten().map(DirEntry::into_path).filter(|it| it.is_file())
}

/// The runs of digits in a name.
pub fn numbers_in(name: &str) -> impl Iterator<Item = u16> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// The year in a name such as `y2020`.
pub fn year_in(name: &str) -> Option<u16> {
    numbers_in(name).find(|number| (2015..2040).contains(number))
}

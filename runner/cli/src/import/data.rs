//! Finds the files that code reads, by the strings in it.

use crate::import::Files;
use crate::import::paths::{self, name_below, numbers_in, tidy, walk, year_in};
use cases::id::Id;
use std::fs;
use std::path::Path;

/// Copies what `text` names from the folder `old`, so that it names the same from the folder `new`
/// among `files`. Where it is only the start of a name, that is the files with the day's number.
pub fn copy(text: &str, id: Id, old: &Path, new: &Path, files: &mut Files) {
    // As in `concat!(env!("CARGO_MANIFEST_DIR"), "/input")` and `format!("{root}/input")`.
    let text = text.strip_prefix('{').and_then(|it| it.split_once('}')).map_or(text, |it| it.1);
    let text = text.trim_start_matches('/');
    let mut names = vec![text.to_owned()];
    if !old.join(text).is_file() {
        let start = text.split('{').next().unwrap_or(text);
        let folder = if old.join(start).is_dir() {
            start
        } else {
            start.rsplit_once('/').map_or("", |it| it.0)
        };
        let is_the_days = |name: &String| {
            numbers_in(name).any(|number| number == u16::from(id.day))
                && year_in(name).is_none_or(|year| year == id.year)
                && Path::new(name).extension().is_none_or(|ending| ending != "rs")
        };
        if tidy(Path::new(folder)).file_name().is_none() || !is_inside(&new.join(folder)) {
            return;
        }
        let below = old.join(folder);
        let found = walk(&below, |_| false).filter_map(|file| name_below(&below, &file));
        names = found.map(|name| format!("{folder}/{name}")).filter(is_the_days).collect();
    }
    for name in names.iter().filter(|name| is_inside(&new.join(name))) {
        if let Ok(content) = fs::read(old.join(name)) {
            files.entry(paths::name(&new.join(name))).or_insert(content);
        }
    }
}

fn is_inside(path: &Path) -> bool {
    !path.has_root() && !tidy(path).starts_with("..")
}

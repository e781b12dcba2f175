//! Paths in the old project and in the workspace, and the days and years that they tell.
//!
//! A *name* here is a relative path with `/`, and a *step* is one of its components.

use cases::Id;
use cases::walk::names_in;
use path_clean::clean;
use std::path::Path;

/// The words that may stand before a day's number, with the surest first. `""` is a bare number.
const DAY_WORDS: [&str; 7] = ["day", "d", "dec", "puzzle", "problem", "", "input"];

/// The relative path from the folder `from` to `to`. Neither may be empty.
pub fn relative_path(from: impl AsRef<Path>, to: impl AsRef<Path>) -> String {
    let (from, to) = (clean(from), clean(to));
    let common = from.iter().zip(&to).take_while(|(ours, theirs)| ours == theirs).count();
    let down: Vec<_> = to.iter().skip(common).map(|step| step.to_string_lossy()).collect();
    "../".repeat(from.iter().count() - common) + &down.join("/")
}

/// Joins `path` to a `folder` of the workspace, and drops any `..` that would leave its crate.
pub fn within(folder: &str, path: &str) -> String {
    let top = crate_folder(folder);
    format!("{top}/{}", relative_path(top, format!("{folder}/{path}")).trim_start_matches("../"))
}

/// The folder of the crate that holds a new file: the first step of its name, or the first two if
/// it lies in the folder of a year.
pub fn crate_folder(name: &str) -> &str {
    let steps = if name.starts_with(char::is_numeric) { 2 } else { 1 };
    name.match_indices('/').nth(steps - 1).map_or(name, |(end, _)| &name[..end])
}

/// The folder that a name lies in.
pub fn parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The names of the files below `folder`. Inputs are often kept behind a link, so it goes one link
/// deep: `names_in` lists a link as a file, but follows one that it starts from.
pub fn names_through_links(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for name in names_in(folder) {
        names.extend(names_in(&folder.join(&name)).iter().map(|inner| format!("{name}/{inner}")));
        names.push(name);
    }
    names
}

/// The puzzle of `year` that a path such as `src/day_07.rs` or `bin/07.rs` names.
pub fn puzzle_in(path: &str, year: u16) -> Option<Id> {
    let numbers = numbers_in(path);
    for wanted in DAY_WORDS {
        for (word, number) in &numbers {
            if word == wanted && (1..=25).contains(number) {
                return Id::all_of(year).find(|id| u16::from(id.day) == *number);
            }
        }
    }
    None
}

/// The year in a path such as `aoc-2020/src` or `y20`.
pub fn year_in(path: &str) -> Option<u16> {
    numbers_in(path).into_iter().find_map(|(word, number)| match (word.as_str(), number) {
        (_, 2015..2040) => Some(number),
        ("y" | "year", 15..40) => Some(2000 + number),
        _ => None,
    })
}

/// Each number in a path, with the word before it. Those of its last step come first.
fn numbers_in(path: &str) -> Vec<(String, u16)> {
    let mut numbers = Vec::new();
    for mut rest in path.rsplit('/') {
        while let Some(start) = rest.find(char::is_numeric) {
            let (before, digits) = rest.split_at(start);
            rest = digits.trim_start_matches(char::is_numeric);
            if let Ok(number) = digits[..digits.len() - rest.len()].parse() {
                let word = before.rsplit(['_', '-', ' ', '.']).find(|word| !word.is_empty());
                numbers.push((word.unwrap_or_default().to_lowercase(), number));
            }
        }
    }
    numbers
}

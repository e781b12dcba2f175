//! Tells by a file's path whether it is an input.

/// An input's name has one of these endings, or none.
const ENDINGS: [&str; 3] = ["txt", "in", "input"];
/// Its path has one of these words.
const PLACES: [&str; 3] = ["input", "day", "data"];
const EXAMPLES: [&str; 3] = ["example", "sample", "test"];
/// Folders that may have a file for each day, as that of the inputs has.
const OTHER_FOLDERS: [&str; 6] = ["answer", "expected", "output", "puzzles/", "target/", "/."];

/// Whether it is one, as `input/2020/day7.txt`, `data/inputs/07.txt` and `day07/input` are.
pub fn is_input(path: &str) -> bool {
    let path = format!("/{}", path.to_lowercase());
    let name = path.rsplit('/').next().unwrap_or_default();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let has_other_words =
        stem.replace("input", "").replace("day", "").contains(char::is_alphabetic);
    ENDINGS.contains(&ending)
        && !has_other_words
        && PLACES.iter().any(|word| path.contains(word))
        && !OTHER_FOLDERS.iter().any(|word| path.contains(word))
        && !is_example(&path)
}

/// Whether the path says that it is an example's.
pub fn is_example(path: &str) -> bool {
    EXAMPLES.iter().any(|word| path.to_lowercase().contains(word))
}

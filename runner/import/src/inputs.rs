//! Tells by a file's path whether it is an input.

/// An input's name has one of these extensions, or none.
const EXTENSIONS: [&str; 3] = ["txt", "in", "input"];
/// Its path contains one of these.
const REQUIRED: [&str; 3] = ["input", "day", "data"];
/// Its path contains none of these. The first covers example and sample, and the last hidden files.
const EXCLUDED: [&str; 6] = ["ample", "test", "answer", "expected", "output", "/."];

/// Whether `path`, which starts from the old project and has `/` separators, looks like an input.
pub fn is_input(path: &str) -> bool {
    let path = format!("/{}", path.to_lowercase());
    let (folder, name) = path.rsplit_once('/').unwrap_or_default();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    // So `day7_small.txt` is out.
    let has_other_word = stem.replace("input", "").replace("day", "").contains(char::is_alphabetic);
    // Templates keep the puzzles' texts directly in such a folder.
    let is_prose = folder.ends_with("puzzles");
    let has_any = |pieces: &[&str]| pieces.iter().any(|piece| path.contains(piece));
    EXTENSIONS.contains(&extension)
        && has_any(&REQUIRED)
        && !has_any(&EXCLUDED)
        && !has_other_word
        && !is_prose
}

#[cfg(test)]
mod tests {
    use super::is_input;

    #[test]
    fn an_input_is_told_from_the_other_texts_of_a_day() {
        for path in
            ["input/2020/day7.txt", "data/inputs/07.txt", "Day07/input", "puzzles/day01/input.txt"]
        {
            assert!(is_input(path), "{path}");
        }
        let others = ["data/examples/07.txt", "data/puzzles/07.txt", "input/day7_small.txt"];
        for path in others.into_iter().chain(["day07/.input", "day07/input.rs", "notes/07.txt"]) {
            assert!(!is_input(path), "{path}");
        }
    }
}

//! Tells by a file's path whether it is an input.

/// An input's name has one of these endings, or none.
const ENDINGS: [&str; 3] = ["txt", "in", "input"];
/// Its path has one of these words.
const PLACES: [&str; 3] = ["input", "day", "data"];
/// And none of these, which tell of other texts that a day may have.
const OTHERS: [&str; 7] = ["ample", "test", "answer", "expected", "output", "puzzles/", "/."];

/// Whether it is one, as `input/2020/day7.txt`, `data/inputs/07.txt` and `day07/input` are.
pub fn is_input(path: &str) -> bool {
    let path = format!("/{}", path.to_lowercase());
    let name = path.rsplit('/').next().unwrap_or_default();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let is_plain = !stem.replace("input", "").replace("day", "").contains(char::is_alphabetic);
    let has_any = |words: &[&str]| words.iter().any(|word| path.contains(word));
    is_plain && ENDINGS.contains(&ending) && has_any(&PLACES) && !has_any(&OTHERS)
}

//! Reading inputs, each with its known answers.

use crate::Answers;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

type Case = (String, Answers);

/// The first example in a day's `puzzle.toml`.
pub(crate) fn example(folder: &Path) -> Case {
    let toml = read(&folder.join("puzzle.toml"));
    let text = toml.split("'''").nth(1).expect("puzzle.toml should hold an example");
    (text.trim_start_matches('\n').to_owned(), answers(&toml))
}

/// A file `X.txt`, with the answers in `X.toml`.
pub(crate) fn case(path: &Path) -> Case {
    (read(path), answers(&read(&path.with_extension("toml"))))
}

/// Every [`case`] in a folder.
pub(crate) fn cases(folder: &Path) -> Vec<Case> {
    let entries = fs::read_dir(folder).expect("the day should have a folder of cases");
    let paths = entries.map(|entry| entry.expect("the folder should be readable").path());
    paths.filter(|path| path.extension() == Some("txt".as_ref())).map(|path| case(&path)).collect()
}

/// A puzzle's rows of `$AOC_CORPUS/answers.tsv`, whose columns are puzzle, file, part 1, part 2.
pub(crate) fn corpus(puzzle: &str) -> Vec<Case> {
    let Some(folder) = env::var_os("AOC_CORPUS").filter(|folder| !folder.is_empty()) else {
        // The test harness would swallow an `eprintln!`.
        let _ = writeln!(io::stderr(), "skipped: real inputs of {puzzle} (AOC_CORPUS is not set)");
        return Vec::new();
    };
    let folder = PathBuf::from(folder);
    let row = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        [name, file, part1, part2, ..] if name == puzzle => {
            Some((read(&folder.join(file)), [part1, part2].map(number)))
        }
        _ => None,
    };
    let cases: Vec<_> = read(&folder.join("answers.tsv")).lines().filter_map(row).collect();
    assert!(!cases.is_empty(), "{} has no input for {puzzle}", folder.display());
    cases
}

fn answers(toml: &str) -> Answers {
    ["part1 = ", "part2 = "].map(|key| {
        let value = toml.lines().find_map(|line| line.strip_prefix(key));
        number(value.expect("both answers should be given").trim_matches('"'))
    })
}

fn number(text: &str) -> u128 {
    text.parse().unwrap_or_else(|error| panic!("the answer {text:?}: {error}"))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

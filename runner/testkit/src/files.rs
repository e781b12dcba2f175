//! A day's inputs, each with its known answers, read as the runner reads them.

use crate::Answers;
use cases::{Case, Id, Manifest, Origin, Part, input};
use std::path::Path;
use std::{env, fs};

type Solved = (String, Answers);

/// The first example in the day's `puzzle.toml`.
pub(crate) fn example(day: &Path) -> Solved {
    let manifest = Manifest::from_bytes(&fs::read(day.join("puzzle.toml")).unwrap());
    let example = manifest.unwrap().examples.swap_remove(0);
    (example.input, numbers(&example.answers))
}

/// One of the day's files, with the answers in its record.
pub(crate) fn case(day: &Path, file: impl AsRef<Path>) -> Solved {
    let case = Case::load(id_of(day), Origin::File(day.join(file))).unwrap();
    (case.text, numbers(&case.record.answers))
}

/// Every [`case`] in the day's `cases` folder.
pub(crate) fn cases(day: &Path) -> Vec<Solved> {
    let paths = fs::read_dir(day.join("cases")).unwrap().map(|entry| entry.unwrap().path());
    let inputs = paths.filter(|path| path.extension() == Some("txt".as_ref()));
    inputs.map(|path| case(day, path)).collect()
}

/// The day's rows of `$AOC_CORPUS/answers.tsv`, whose columns are puzzle, file, part 1, part 2.
pub(crate) fn corpus(day: &Path) -> Vec<Solved> {
    let id = id_of(day);
    let folder = env::var_os("AOC_CORPUS").expect("AOC_CORPUS is set");
    // A relative path starts from the workspace, where cargo was run.
    let folder = day.with_file_name("").join(folder);
    let row = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        [name, file, part1, part2, ..] if name.parse().ok() == Some(id) => {
            let answers = [part1, part2].map(|answer| answer.parse().unwrap());
            Some((input::read(&folder.join(file)).unwrap(), answers))
        }
        _ => None,
    };
    let table = fs::read_to_string(folder.join("answers.tsv"));
    let cases: Vec<_> =
        table.expect("AOC_CORPUS has answers.tsv").lines().filter_map(row).collect();
    assert!(!cases.is_empty(), "{} has no input for {id}", folder.display());
    cases
}

fn id_of(day: &Path) -> Id {
    day.file_name().unwrap().to_string_lossy().parse().unwrap()
}

fn numbers(answers: &cases::Answers) -> Answers {
    Part::BOTH.map(|part| answers[part].as_ref().expect("both answers are given").parse().unwrap())
}

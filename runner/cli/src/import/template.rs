//! What is particular to fspoettel's template: its machinery, which stays behind, and its examples.

use super::layout::Layout;
use super::outline::{Outline, Piece};
use super::{OWN, OldDay, data};
use crate::account::examples::{exact, literal};
use cases::id::{Id, Part};
use cases::input;
use source::tokens::{squeezed, words};
use std::collections::BTreeMap;

/// The features that only the machinery has a use for.
pub const FEATURES: [&str; 3] = ["dhat-heap", "test_lib", "today"];
/// What the template's `lib.rs` declares or calls, in one version or another.
const MACHINERY: &str = "template day aoc_cli solve read_file parse_time parse_exec_time \
    assert_approx_eq ANSI_BOLD ANSI_ITALIC ANSI_RESET";
/// Where it keeps `inputs` and `examples`: the newer versions, and the older.
const DATA: [&str; 2] = ["data", "src"];
/// A test that only reads an example, solves it and compares has no other words but its part's
/// function, `assert_eq` and the library's name.
const PLAIN_TEST: &str = "let input result parse template read_file read_file_part DAY Some \
    String from to_string to_owned into";

/// If this library is the template's, puts a stand-in in place of its machinery.
pub fn drop_machinery(root: &mut Outline) {
    let has = |name: &str| root.all().iter().any(|piece| piece.name == name);
    if has("ANSI_ITALIC") && has("read_file") {
        root.pieces.retain(|piece| {
            let is_its_test = piece.mentions.words.contains("parse_exec_time");
            !MACHINERY.split(' ').any(|name| piece.name == name) && !is_its_test
        });
        for piece in root.pieces.iter_mut().filter(|piece| piece.name == "std") {
            piece.code = format!("\n#[allow(unused_imports)]\n{}", piece.code.trim());
        }
        root.tail += include_str!("stand_in.txt");
    }
}

/// Copies the files that a day's tests get with `read_file`.
pub fn copy_data(layout: &mut Layout, id: Id) {
    let own = layout.folders.entry(OWN.into()).or_default();
    for folder in ["examples", "inputs"] {
        for place in DATA.iter().filter(|_| layout.mentions.strings.contains(folder)) {
            data::copy(folder, Some(id), &layout.package.join(place), "data", own);
        }
    }
}

/// A day's `puzzle.toml`, with each example whose answer a test plainly asserts.
pub fn puzzle_toml(day: &OldDay) -> String {
    let mut examples: BTreeMap<String, BTreeMap<Part, String>> = BTreeMap::new();
    for test in day.root.all().iter().filter(|piece| piece.has("test") && !piece.has("ignore")) {
        if let Some((text, part, answer)) = assertion(test, day) {
            examples.entry(text).or_default().insert(part, answer);
        }
    }
    // An example's file may have been given the real input.
    examples.remove(&day.input.iter().flat_map(|file| input::read(file)).collect::<String>());
    let mut toml = String::from("title = \"\"\n");
    for (text, answers) in examples {
        toml += "\n[[example]]\n";
        toml.extend(
            answers.iter().map(|(part, answer)| format!("part{part} = {}\n", exact(answer))),
        );
        toml.extend([format!("input = {}\n", literal(&text))]);
    }
    toml
}

/// An example, a part and its answer, if a test has no more to it.
fn assertion(test: &Piece, day: &OldDay) -> Option<(String, Part, String)> {
    let body = test.item.tokens.last()?;
    let (code, mut words) = (squeezed(&body.to_string()), words(body.clone().into()));
    words.retain(|word| {
        *word != day.package.lib_name() && !PLAIN_TEST.split(' ').any(|plain| plain == word)
    });
    let part = match words.join(" ").as_str() {
        "part_one assert_eq" | "assert_eq part_one" => Part::One,
        "part_two assert_eq" | "assert_eq part_two" if day.id.parts().len() == 2 => Part::Two,
        _ => return None,
    };
    let arguments = code.split_once("(\"examples\",")?.1.split(')').next()?;
    let file = match arguments.split_terminator(',').nth(1) {
        Some(number) => format!("examples/{:02}-{number}.txt", day.id.day),
        None => format!("examples/{:02}.txt", day.id.day),
    };
    let text = DATA
        .iter()
        .find_map(|place| input::read(&day.package.folder.join(place).join(&file)).ok())?;
    let expected = code.split_once(",Some(")?.1.split(')').next()?;
    let answer = match expected.split('"').nth(1) {
        Some(text) if test.mentions.strings.contains(text) && !text.contains('\\') => {
            text.to_owned()
        }
        _ => expected.replace('_', "").parse::<i128>().ok()?.to_string(),
    };
    Some((text, part, answer))
}

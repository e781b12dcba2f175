//! What is particular to fspoettel's template: its machinery, which stays behind, and its examples.

use crate::layout::Layout;
use crate::outline::{Outline, Piece};
use crate::{OldDay, data};
use cases::toml::{exact, literal};
use cases::{Part, input, text};
use source::tokens::{squeezed, words};
use std::collections::BTreeMap;

/// The features that only the machinery has a use for.
pub const FEATURES: [&str; 3] = ["dhat-heap", "test_lib", "today"];
/// What the template's `lib.rs` declares or calls, in one version or another.
const MACHINERY: &str = "template day aoc_cli solve read_file parse_time parse_exec_time \
    assert_approx_eq ANSI_BOLD ANSI_ITALIC ANSI_RESET";
/// A test that only reads an example, solves it and compares has no other words but its part's
/// function, `assert_eq` and the library's name.
const PLAIN_TEST: &str = "let input result parse template read_file read_file_part DAY Some \
    String from to_string to_owned into";
const SKIP: &str = "skip = \"the day gets its sizes from cfg!(test); use `params` instead\"\n";

/// If this library is the template's, puts a stand-in in place of its machinery.
pub fn drop_machinery(root: &mut Outline) {
    let has = |name: &str| root.all().iter().any(|piece| piece.name == name);
    if has("ANSI_ITALIC") && has("read_file") {
        root.pieces.retain(|piece| {
            let is_its_test = piece.mentions.words.contains("parse_exec_time");
            !MACHINERY.split(' ').any(|name| piece.name == name) && !is_its_test
        });
        // A `use std::…` may have served the machinery alone.
        for piece in root.pieces.iter_mut().filter(|piece| piece.name == "std") {
            piece.code = format!("\n#[allow(unused_imports)]\n{}", piece.code.trim());
        }
        root.tail += include_str!("stand_in.txt");
    }
}

/// Adds the files that a day's tests get with `read_file`, and a `puzzle.toml` with each example
/// whose answer one of them plainly asserts.
pub fn add_examples(layout: &mut Layout, day: &OldDay) {
    let new_data = format!("{}/data", layout.own);
    let mut folders = vec!["examples", "inputs"];
    folders.retain(|&folder| layout.mentions.strings.contains(folder));
    // The older versions keep them in `src`.
    for old_data in ["data", "src"].map(|folder| day.package.folder.join(folder)) {
        for folder in &folders {
            data::copy(folder, Some(day.id), &old_data, &new_data, layout);
        }
    }
    let mut answers: BTreeMap<String, BTreeMap<Part, String>> = BTreeMap::new();
    for (file, part, answer) in day.root.all().iter().filter_map(|piece| assertion(piece, day)) {
        let line = format!("part{part} = {}\n", exact(&answer));
        answers.entry(file).or_default().insert(part, line);
    }
    // Such code has the example's sizes only in a test, so here the example would fail.
    let code: String = day.root.all().iter().map(|piece| piece.code.as_str()).collect();
    let skip = if code.contains("cfg!(test)") || code.contains("not(test)") { SKIP } else { "" };
    let mut toml = String::from("title = \"\"\n");
    let mut origins = Vec::new();
    for (file, answers) in answers {
        let Some(example) = layout.files.get(&format!("{new_data}/examples/{file}.txt")) else {
            continue;
        };
        // An example's file may have been given the real input.
        if let Ok(text) = text::decode(example.content.clone()).and_then(input::check)
            && !day.input.iter().flat_map(|file| input::read(file)).any(|real| real == text)
        {
            origins.extend(example.origins.clone());
            let (answers, input) = (answers.into_values().collect::<String>(), literal(&text));
            toml = format!("{toml}\n[[example]]\n{answers}{skip}input = {input}\n");
        }
    }
    layout.put("puzzle.toml", toml, &origins);
}

/// An example's name, a part and its answer, if `test` is a test with no more to it than these.
fn assertion(test: &Piece, day: &OldDay) -> Option<(String, Part, String)> {
    let body = test.item.tokens.last().filter(|_| test.has("test") && !test.has("ignore"))?;
    let (code, mut words) = (squeezed(&body.to_string()), words(body.clone().into()));
    let plain = format!("{PLAIN_TEST} {}", day.package.lib_name());
    words.retain(|word| !plain.split(' ').any(|plain| plain == word));
    let part = match words.join(" ").as_str() {
        _ if code.contains('[') => return None,
        "part_one assert_eq" | "assert_eq part_one" => Part::One,
        "part_two assert_eq" | "assert_eq part_two" if day.id.parts().len() == 2 => Part::Two,
        _ => return None,
    };
    // `read_file("examples", DAY)` reads `07`, and `read_file_part(…, DAY, 2)` reads `07-2`.
    let arguments = code.split_once("(\"examples\",")?.1.split(')').next()?;
    let arguments = arguments.trim_end_matches(',').replace("DAY", &day.id.day.to_string());
    let file = match arguments.split_once(',') {
        Some((number, second)) => format!("{number:0>2}-{second}"),
        None => format!("{arguments:0>2}"),
    };
    // Such as `1_000_u64`, or `"abc".into(`.
    let expected = code.split_once(",Some(")?.1.split(')').next()?;
    let answer = match expected.split('"').nth(1) {
        Some(plain) if !plain.contains('\\') => test.mentions.strings.get(plain)?.clone(),
        _ => expected.split(['u', 'i']).next()?.replace('_', "").parse::<i128>().ok()?.to_string(),
    };
    Some((file, part, answer))
}

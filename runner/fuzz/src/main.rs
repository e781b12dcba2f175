//! Feeds libFuzzer's inputs to the parser that `FUZZ` names. A panic is a finding.

#![no_main]

mod helpers;

use cases::{Id, Manifest, Part, RecordFile, Selector, input, text};
use puzzle::{ArcStr, Day, Solution};
use site::{Page, Reply};
use std::path::Path;
use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ").expect("set FUZZ"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "common" => helpers::check(&text),
        "decoder" => decoder(bytes),
        "names" => names(&text),
        "records" => records(&text),
        "replies" => replies(&text),
        day => {
            let id: Id = day.parse().expect("FUZZ names a parser or a day");
            solutions(days::LINKED.days.iter().find(|day| day.id == id).expect("a day"), &text);
        }
    }
});

/// All solutions of a part give the same answer, or the same error.
fn solutions(day: &Day, text: &str) {
    let result = |solution: &Solution| solution.answer(&ArcStr::from(text));
    for part in Part::BOTH {
        let results: Vec<_> =
            day.solutions.iter().filter(|solution| solution.part == part).map(result).collect();
        assert!(results.windows(2).all(|pair| pair[0] == pair[1]), "{results:?}");
    }
}

/// What decodes is clean, and the same in UTF-16 with CRLF.
fn decoder(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes.to_vec()) else { return };
    assert!(!text.contains(['\r', '\0']) && !text.starts_with('\u{feff}'));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(text::decode(utf16).unwrap(), text);
    if let Ok(checked) = input::check(text.clone()) {
        assert_eq!(checked, text.trim_end_matches('\n'));
    }
}

/// A name that is accepted is a real puzzle's, in each of its spellings.
fn names(text: &str) {
    if let Ok(Selector::Day(id)) = text.parse() {
        assert!(id.year >= 2015 && Id::all_of(id.year).any(|real| real == id));
        assert_eq!(id.to_string().parse::<Id>().unwrap(), id);
        assert_eq!(Id::from_crate_name(&id.crate_name()), Some(id));
    }
}

/// A record that can be read keeps all that it says through an update, whatever the answer.
fn records(text: &str) {
    let _ = Manifest::from_bytes(text.as_bytes());
    let file = RecordFile::beside(Path::new("x.txt"), Id { year: 2023, day: 2 }, "input").unwrap();
    let Ok((mut document, old)) = file.parse(text) else { return };
    let mut new = old.clone();
    new.answers[Part::Two] = Some(text.to_owned());
    new.submissions.extend(old.submissions.first().cloned());
    file.write(&mut document, &old, &new);
    let written = text::decode(document.to_string().into_bytes()).unwrap();
    let read = file.parse(&written).unwrap().1;
    assert_eq!((read.answers, read.submissions), (new.answers, new.submissions));
}

/// Nothing that is read from the site holds a control character.
fn replies(html: &str) {
    let is_harmless = |text: &str| !text.contains(|c: char| c.is_control() && !"\n\t".contains(c));
    assert!(is_harmless(&Reply::parse(html).text));
    if let Ok(page) = Page::parse(html.to_owned()) {
        assert!(is_harmless(&page.title));
        for article in &page.articles {
            assert!(is_harmless(&article.markdown()));
        }
        for pair in site::examples::pairs(&page.articles, html).iter().flatten() {
            assert!(is_harmless(&pair.input) && is_harmless(&pair.answer));
        }
    }
}

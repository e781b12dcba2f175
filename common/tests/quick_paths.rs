//! On seeded random texts, each quick path gives what a plain reading gives, and lists read back.

use common::byte_grid;
use common::{Cursor, Integer, Result, grid, integers, lines, repeated, separated};
use std::fmt::Debug;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};

const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    /// Fewer than `limit` of the pieces, joined.
    fn text(&mut self, pieces: &[&str], limit: usize) -> String {
        (0..self.below(limit)).map(|_| pieces[self.below(pieces.len())]).collect()
    }
}

/// The line and column at the end of `before`.
fn place(before: &str) -> (usize, usize) {
    let last = before.rsplit('\n').next().unwrap();
    (before.split('\n').count(), last.chars().count() + 1)
}

fn placed<T>(result: Result<T>) -> Result<T, (usize, usize)> {
    result.map_err(|error| (error.line(), error.column()))
}

#[test]
fn integers_are_those_that_the_standard_library_parses() {
    fn check<T: Integer + FromStr + Debug>(text: &str) {
        let runs = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
        let starts = runs.filter(|&at| !text[..at].ends_with(|c: char| c.is_ascii_digit()));
        let plain = starts.map(|at| {
            let end = at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
            let sign = text[..at]
                .strip_suffix('-')
                .filter(|before| !before.ends_with(char::is_alphanumeric));
            let start = sign.map_or(at, str::len);
            text[start..end].parse::<T>().map_err(|_| place(&text[..start]))
        });
        let plain: Result<Vec<T>, _> = plain.collect();
        assert_eq!(placed(integers(text)), plain, "{text:?}");
        let followed = format!("{text}|{}", "1 ".repeat(40));
        let mut piece = Cursor::new(&followed).until("|").unwrap();
        assert_eq!(placed(integers(piece.clone())), plain, "{text:?}");
        let pair = piece.integers::<T, 2>().ok().map(Vec::from);
        assert_eq!(pair, plain.ok().filter(|all| all.len() == 2), "{text:?}");
    }
    let pieces = [
        "0",
        "7",
        "12",
        "128",
        "255",
        "99999",
        "2147483648",
        "922337203685477580",
        "-",
        "-",
        " ",
        "\n",
        "x",
        "é",
        "→",
        ":",
        "/",
        "+",
    ];
    let mut random = Random(1);
    for _ in 0..5000 {
        // The padding moves the numbers across the edge of the first 64 bytes.
        let text = random.text(&["."], 70) + &random.text(&pieces, 9);
        for check in
            [check::<u8>, check::<i8>, check::<i32>, check::<i64>, check::<u64>, check::<i128>]
        {
            check(&text);
        }
    }
}

#[test]
fn lines_are_those_that_one_line_after_another_gives() {
    let pieces =
        ["\n", "\n", "\r\n", "\r", " ", "a", "\u{b}", "é", "Ċ", "0123456789abcdefghijklmnopqrstu"];
    let mut random = Random(2);
    for text in (0..5000).map(|_| random.text(&pieces, 40)) {
        let data = text.trim_end_matches(['\n', '\r']);
        let plain =
            data.split('\n').filter(|_| !data.is_empty()).map(|line| line.trim_end_matches('\r'));
        assert_eq!(lines(&text, |line| Ok(line.rest())), Ok(plain.collect()), "{text:?}");
        for cursor in [Cursor::new(&text), Cursor::lenient(&text)] {
            let in_turn = repeated(cursor.clone(), |text| text.line(|line| Ok(line.rest())));
            assert_eq!(lines(cursor, |line| Ok(line.rest())), in_turn, "{text:?}");
        }
    }
}

#[test]
fn errors_far_into_a_text_know_their_place() {
    let mut random = Random(3);
    for round in 0..60 {
        let pieces = ["éa,", "b,", "ccccccccccccccc,", "\nd,"];
        let before = random.text(&pieces[..3 + round % 2], 3000);
        let text = format!("{before}?,e");
        let item = |item: &mut Cursor| {
            item.eat("\n");
            item.word().map(drop)
        };
        let list = |list: &mut Cursor| item(list).and_then(|()| list.expect(","));
        let errors = [
            separated(&text, ",", item).map(drop),
            repeated(&text, list).map(drop),
            lines(&text, |line| repeated(line, list)).map(drop),
        ];
        assert_eq!(errors.map(placed), [Err(place(&before)); 3]);
    }
}

#[test]
fn literals_match_as_they_do_a_character_at_a_time() {
    fn plain<'a>(text: &'a str, literal: &str, lenient: bool) -> Option<&'a str> {
        let mut text =
            if literal.starts_with(' ') { text } else { text.trim_start_matches(BLANKS) };
        for (at, want) in literal.char_indices() {
            if want != ' ' {
                text = text.strip_prefix(|c: char| {
                    c == want || lenient && c.eq_ignore_ascii_case(&want)
                })?;
            } else if !literal[..at].ends_with(' ') {
                text = text.strip_prefix(BLANKS)?.trim_start_matches(BLANKS);
            }
        }
        Some(text)
    }
    let pieces = ["a", "a", "A", " ", " ", "\t", "\u{a0}", "é", "[", "{", "\n"];
    let mut random = Random(4);
    for round in 0..30_000 {
        let ([text, one, other], lenient) =
            ([6, 4, 4].map(|n| random.text(&pieces, n)), round % 2 == 0);
        let mut cursor = if lenient { Cursor::lenient(&text) } else { Cursor::new(&text) };
        let words = [(one.as_str(), 0), (other.as_str(), 1)];
        let matches = words.iter().filter_map(|&(word, n)| Some((n, plain(&text, word, lenient)?)));
        let chosen = cursor.choice(&words).ok().map(|n| (n, cursor.rest()));
        assert_eq!(chosen, matches.min_by_key(|(_, rest)| rest.len()), "{text:?} {words:?}");
    }
}

#[test]
fn ascii_grids_read_as_other_grids_do() {
    let mut random = Random(5);
    for _ in 0..3000 {
        let width = 1 + random.below(20);
        let mut cells = vec![b'.'; 3 * (width + 1)];
        cells.chunks_mut(width + 1).for_each(|row| (row[width / 2], row[width]) = (b'#', b'\n'));
        for _ in 0..random.below(3) {
            let at = random.below(cells.len());
            cells[at] = b"#?\n\r "[random.below(5)];
        }
        // One character that isn't ASCII sends a whole text down the plain path.
        let ascii = String::from_utf8(cells).unwrap();
        let read = |text: &str| grid(text, |c| (c != '?').then_some(c == '.'));
        assert_eq!(read(&ascii), read(&ascii.replace('#', "é")), "{ascii:?}");
        assert_eq!(byte_grid(&ascii), grid(&ascii, |c| u8::try_from(c).ok()), "{ascii:?}");
    }
}

#[test]
fn a_grid_offers_each_character_once_and_in_order() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let numbered = grid("#.\n.#", |_| Some(CALLS.fetch_add(1, Ordering::Relaxed)));
    assert_eq!(numbered.unwrap().to_string(), "01\n23");
    let mut seen = String::new();
    let once = |c| (!seen.contains(c)).then(|| seen.push(c));
    assert_eq!(placed(grid("ab\nac", once)), Err((2, 1)));
    assert_eq!(seen, "ab");
}

#[test]
fn a_pattern_reads_text_in_another_case_and_spacing_as_it_reads_exact_text() {
    let pieces = ["a", "bc", "=", ",", " ", "\t", "\n", "é", "{"];
    let mut random = Random(6);
    for _ in 0..10_000 {
        let [one, two, three] = [(); 3].map(|()| random.text(&pieces, 4));
        let pattern = format!("{one}{{}};{two}{{}}{three}!");
        let numbers = [(); 2].map(|()| i32::try_from(random.below(2000)).unwrap() - 1000);
        let exact = format!("{one}{};{two}{}{three}!", numbers[0], numbers[1]);
        assert_eq!(Cursor::new(&exact).scan(&pattern), Ok(numbers), "{exact:?}");
        let loose = exact.replace(' ', "\u{a0} ").replace('\n', " \r\n");
        assert_eq!(Cursor::new(&loose).scan(&pattern), Ok(numbers), "{loose:?}");
        let looser = loose.to_ascii_uppercase().replace('\n', "\n\n");
        assert_eq!(Cursor::lenient(&looser).scan(&pattern), Ok(numbers), "{looser:?}");
    }
}

#[test]
fn lists_read_back_as_they_were_written() {
    let words = ["a", "é", "(0,1)", "[a | b]", "{[x], y}", "f((1) 2)", "<", ">"];
    let mut random = Random(7);
    for _ in 0..5000 {
        let lists = [(); 3].map(|()| {
            (0..random.below(4)).map(|_| words[random.below(words.len())]).collect::<Vec<_>>()
        });
        let [a, b, c] = lists.each_ref().map(|list| list.join([" ", ",", ", "][random.below(3)]));
        let text = format!("[{a}] to: {b} | {c}");
        assert_eq!(Cursor::new(&text).scan("[{}] to: {} | {}"), Ok(lists), "{text:?}");

        let numbers: Vec<_> = (0..=random.below(5)).map(|_| random.below(100)).collect();
        let mut gap = || random.text(&[" ", "\n", "\r\n"], 4);
        let items: Vec<_> = numbers.iter().map(|n| format!("{}{n}{}", gap(), gap())).collect();
        assert_eq!(separated(&items.join(","), ",", Cursor::number), Ok(numbers.clone()));
        assert_eq!(repeated(&items.join(" "), Cursor::number), Ok(numbers), "{items:?}");
    }
}

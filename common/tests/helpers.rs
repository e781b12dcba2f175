//! The corners of the parsing helpers; their everyday use is in the doctests.

use common::{Cursor, Result, blocks, digits, grid, integers, lines, repeated, separated};
use std::fmt::Debug;

#[track_caller]
fn fails<T: Debug>(result: Result<T>, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), message);
}

#[test]
fn positions_are_in_characters_of_the_whole_input_however_helpers_nest() {
    let list = |line: &mut Cursor| separated(line, ",", |item| item.word().map(str::len));
    let nested = blocks("a\r\n\r\nb\r\né, ü ?", |block| lines(block, list));
    fails(nested, "line 4, column 6: expected `,`");
}

#[test]
fn no_line_is_skipped() {
    fails(lines("1\n\n2", |line| line.number::<u8>()), "line 2, column 1: expected a number");
    assert_eq!(lines("a\n\n \n\n", |line| Ok(line.rest())), Ok(vec!["a", "", " "]));
    fails(
        separated("1,,2", ",", |item| item.number::<u8>()),
        "line 1, column 3: expected a number",
    );
}

#[test]
fn a_parser_that_reads_nothing_is_an_error_and_no_endless_loop() {
    fails(repeated("x", |_| Ok(())), "line 1, column 1: expected the end of the text");
}

#[test]
fn numbers_fit_their_type_or_fail_where_they_start() {
    assert_eq!(integers(&format!("-128 {}127", "0".repeat(1000))), Ok(vec![i8::MIN, i8::MAX]));
    fails(integers::<i8>("a=-129"), "line 1, column 3: expected a number from -128 to 127");
    fails(Cursor::new("+1").number::<u8>(), "line 1, column 1: expected a number");
    fails(digits("12\n3"), "line 2, column 1: expected a digit");
}

#[test]
fn a_space_in_a_literal_needs_at_least_one_blank_and_case_counts() {
    assert!(Cursor::new("a\u{a0}\t b").eat("a  b"));
    assert!(
        !Cursor::new("ab").eat("a b") && !Cursor::new("A").eat("a") && !Cursor::new("è").eat("é")
    );
    assert_eq!(Cursor::new("ne").choice(&[("n", 1), ("ne", 2), ("e", 3)]), Ok(2));
}

#[test]
fn a_grid_keeps_its_spaces_and_refuses_what_is_no_rectangle() {
    assert!(grid(" a\nb \n", Some).unwrap().rows().eq([[' ', 'a'], ['b', ' ']]));
    fails(grid("ab\nabc", Some), "line 2, column 3: expected a row of 2 cells, like the first");
    fails(grid("1 ", |c| c.to_digit(10)), "line 1, column 2: ' ' is not a cell");
    fails(grid("", Some), "line 1, column 1: expected a row of a grid");
}

#[test]
#[should_panic(expected = "(2, 0) is outside the grid of 2 by 2")]
fn indexing_past_a_row_does_not_wrap_into_the_next() {
    let _ = grid("ab\ncd", Some).unwrap()[(2, 0)];
}

#[test]
fn a_hyphen_after_a_letter_is_no_minus_sign() {
    assert_eq!(integers("abc-def-123[abcde]"), Ok(vec![123]));
    assert_eq!(integers("é-1 x=-2 -3 4--5 →-6"), Ok(vec![1, -2, -3, 4, -5, -6]));
    assert_eq!(integers::<u8>("room-7"), Ok(vec![7]));
}

#[test]
fn the_minus_flag_gives_the_address_of_the_failing_byte_and_nothing_else_shows_it() {
    let input = "1 256\n1 256";
    let errors: Vec<_> = input.lines().map(|line| integers::<u8>(line).unwrap_err()).collect();
    let boxed: Box<dyn std::error::Error> = errors[1].clone().into();
    assert_eq!(format!("{boxed:-}"), format!("@{}", input.as_ptr().addr() + "1 256\n1 ".len()));
    assert_eq!(boxed.to_string(), "line 1, column 3: expected a number from 0 to 255");
    assert_eq!((&errors[0], format!("{:?}", errors[0])), (&errors[1], format!("{boxed:?}")));
}

//! The corners of patterns; their everyday use is in the doctests.

use common::{Cursor, Result, lines};
use common::{Direction, Field, Fields, Point};
use std::fmt::Debug;

fn scan<'a, T: Fields<'a>>(text: &'a str, pattern: &str) -> Result<T> {
    Cursor::new(text).scan(pattern)
}

#[track_caller]
fn fails<T: Debug>(result: Result<T>, column: usize, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), format!("line 1, column {column}: {message}"));
}

#[test]
fn a_hyphen_of_the_pattern_is_no_sign() {
    assert_eq!(scan("3-5", "{}-{}"), Ok([3, 5]));
    assert_eq!(scan("-3--5", "{}-{}"), Ok([-3, -5]));
}

#[test]
fn a_float_leaves_a_dot_or_an_e_that_is_not_its_own() {
    assert_eq!(scan("1..-2.5e1east", "{}..{}east"), Ok((1.0_f32, -25.0)));
    fails(scan::<f64>("x=.", "x={}"), 3, "expected a number");
    fails(scan::<f32>("1e99", "{}"), 1, "expected a number");
}

#[test]
fn a_string_ends_at_the_next_words_or_with_its_line() {
    assert_eq!(scan("a tomato  to b c ", "{} to {}"), Ok(["a tomato", "b c"]));
    assert_eq!(scan("é è\r\nb\nc", "{}\n{}"), Ok(["é è", "b"]));
    assert_eq!(scan("{x=a}", "{x={}}"), Ok("a"));
    fails(scan::<[&str; 2]>("a\nb:c", "{}:{}"), 2, "expected `:`");
    fails(scan::<[&str; 2]>(":c", "{}:{}"), 1, "expected some text");
}

#[test]
fn a_list_is_parted_by_commas_or_blanks_and_may_be_empty() {
    assert_eq!(scan("1  2 | 3, 4,5", "{} | {}"), Ok([vec![1, 2], vec![3, 4, 5]]));
    assert_eq!(scan("a b;c d, e", "{};{}"), Ok([vec!["a", "b"], vec!["c d", "e"]]));
    assert_eq!(scan("1,2 3,4", "{}"), Ok(vec![Point::new(1, 2), Point::new(3, 4)]));
    assert_eq!(scan("items:", "items: {}"), Ok(Vec::<u8>::new()));
    fails(scan::<Vec<i8>>("1-2", "{}"), 2, "expected `,` or a space");
    fails(scan::<Vec<i8>>("1,", "{}"), 3, "expected a number");
}

#[test]
fn the_caret_is_where_the_text_departs() {
    fails(scan::<u8>("go é 3", "go è {}"), 4, "expected `è`");
    fails(scan::<u8>("Go 3", "go {}"), 1, "expected `go`");
    fails(scan::<[i8; 2]>("1-2", "{} {}"), 2, "expected a space");
    fails(scan::<[u8; 2]>("1,256", "{},{}"), 3, "expected a number from 0 to 255");
    fails(scan::<[u8; 2]>("1 2", "{}\n{}"), 3, "expected the end of the line");
    fails(scan::<char>("a\nb", "a{}"), 2, "expected a character");
    fails(scan::<(&str, u8)>("Old Nick can swim 3", "{} can fly {}"), 14, "expected `fly`");
    fails(scan::<&str>("dim red bag hold", "{} bags hold"), 9, "expected `bags`");
}

#[test]
fn a_failed_scan_reads_nothing() {
    let mut text = Cursor::new("mul(2,x)");
    assert!(text.scan::<[u8; 2]>("mul({},{})").is_err());
    assert_eq!(text.rest(), "mul(2,x)");
}

#[test]
fn a_pattern_that_does_not_suit_its_type_is_an_error_even_among_other_forms() {
    fails(scan::<[u8; 3]>("1 2", "{} {}"), 1, r#"the type asks for 3 `{}`, but "{} {}" has 2"#);
    let forms = Cursor::new("1").either("{} {}", |n: u8| n).or("{}", |n| n).end();
    fails(forms, 1, r#"the type asks for 1 `{}`, but "{} {}" has 2"#);
}

#[test]
fn the_first_form_to_match_it_all_wins_and_otherwise_the_furthest_error() {
    let read = |text| {
        Cursor::new(text)
            .either("nop", |()| 0)
            .or("add {}", |n: u8| n)
            .or("add {} to {}", |(a, b): (u8, u8)| a + b)
            .or("add {}", |_: u8| unreachable!())
            .end()
    };
    assert_eq!([read("nop"), read("add 1"), read("add 1 to 2")], [Ok(0), Ok(1), Ok(3)]);
    fails(read("sub 1"), 1, "expected `nop` or `add`");
    fails(read("add x"), 5, "expected a number");
    fails(read("add 1 at 2"), 7, "expected the end of the line or `to`");
    fails(read("add 1 to x"), 10, "expected a number");
}

#[test]
fn an_open_ended_field_of_ones_own_must_read_all_of_its_text() {
    #[derive(Debug, PartialEq)]
    struct Flag(bool);
    impl Field<'_> for Flag {
        const OPEN_ENDED: bool = true;
        fn read(text: &mut Cursor) -> Result<Self> {
            text.parse().map(Self)
        }
    }
    assert_eq!(scan("true,false", "{},{}"), Ok([Flag(true), Flag(false)]));
    fails(scan::<Flag>("true enough,", "{},"), 6, "expected the end of the field");
}

#[test]
fn directions_are_read_from_arrows_sides_and_the_compass() {
    for text in ["^>v<", "URDL", "NESW"] {
        assert_eq!(scan(text, "{}{}{}{}"), Ok(Direction::ALL));
        assert_eq!(Cursor::lenient(&text.to_lowercase()).scan("{}{}{}{}"), Ok(Direction::ALL));
    }
    fails(scan::<Direction>("u", "{}"), 1, "expected a direction: one of `^>v<`, `URDL` or `NESW`");
}

#[test]
fn too_few_integers_are_an_error_at_the_end_of_their_line() {
    let three = lines("1x2 cm\n1x2x3", |line| line.integers::<u8, 3>());
    fails(three, 7, "expected 3 numbers, but found 2");
}

//! Lists that wrap, that are empty, or that hold brackets.

use common::{Cursor, Result, repeated, separated};
use common::{Direction, Fields};

fn scan<'a, T: Fields<'a>>(text: &'a str, pattern: &str) -> Result<T> {
    Cursor::new(text).scan(pattern)
}

#[test]
fn a_list_may_wrap_between_its_items() {
    let range = |item: &mut Cursor| item.scan::<[u8; 2]>("{}-{}");
    assert_eq!(separated("1-2,\n3-4", ",", range), Ok(vec![[1, 2], [3, 4]]));
    assert_eq!(separated("1-2,\r\n3-4", ", ", range), Ok(vec![[1, 2], [3, 4]]));
    let moves = vec![Direction::Left, Direction::Up, Direction::Down, Direction::Right];
    assert_eq!(repeated("<^\nv> \n", |text| text.scan("{}")), Ok(moves));
    let error = separated("1-2,\n3+4", ",", range).unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 2: expected `-`");
}

#[test]
fn a_line_break_is_data_for_a_function_that_reads_it() {
    assert_eq!(repeated("a\nb", Cursor::char), Ok(vec!['a', '\n', 'b']));
    assert_eq!(separated("#1#\n2", "#", |item| Ok(item.rest())), Ok(vec!["", "1", "\n2"]));
    assert_eq!(separated("- a -\n1", "- ", |item| Ok(item.rest())), Ok(vec!["", "a -\n1"]));
}

#[test]
fn a_list_may_be_empty_anywhere_in_a_pattern() {
    assert_eq!(scan("Card 1: | 3", "Card {}: {} | {}"), Ok((1, Vec::<u8>::new(), vec![3])));
    assert_eq!(scan("a:  | 3 | 4", "a: {} | {}"), Ok((Vec::<&str>::new(), "3 | 4")));
    assert_eq!(scan("|", "{} | {}"), Ok([Vec::<u8>::new(), vec![]]));
    assert_eq!(scan("[#] {3}", "[#] {} {{}}"), Ok([vec![], vec![3]]));
}

#[test]
fn a_first_item_may_start_like_the_words_after_its_list() {
    assert_eq!(scan("(a) (b)", "{} ({})"), Ok((vec!["(a)"], "b")));
    assert_eq!(scan("éé é", "{} é"), Ok(vec!["éé"]));
    assert_eq!(scan("1,2 x", "{} {}"), Ok((vec![1, 2], "x")));
}

#[test]
fn a_list_is_never_cut_inside_brackets() {
    assert_eq!(scan("(0,1) (1)", "{}"), Ok(vec!["(0,1)", "(1)"]));
    assert_eq!(scan("[[1,[2]],[3]]", "[{}]"), Ok(vec!["[1,[2]]", "[3]"]));
    assert_eq!(scan("{a | b} f(c d) | e", "{} | {}"), Ok([vec!["{a | b}", "f(c d)"], vec!["e"]]));
    // None of these is a pair of brackets.
    assert_eq!(scan("a<1,b>2,:(,]", "{}"), Ok(vec!["a<1", "b>2", ":(", "]"]));
}

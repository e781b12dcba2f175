//! The checks of the parsing helpers in `common`.

use cases::show;

/// Every error points into the text, numbers read as the standard library reads them, and lists
/// and grids keep their rules.
pub fn check(text: &str) {
    let item = |item: &mut common::Cursor| match item.choice(&[("a b", 0), ("é", 1), ("", 2)])? {
        0 => item.until(":")?.word().map(drop),
        1 => item.parse::<f64>().and(item.char()).map(drop),
        _ => item.number::<i16>().map(drop),
    };
    let line = |line: &mut common::Cursor| common::separated(line, ",", item);
    let forms = |line: &mut common::Cursor| {
        line.either("p={} {}{}", |_: (common::Point, common::Direction, u8)| ())
            .or("{} é {}..{}", |_: (String, f64, char)| ())
            .or("{}:\n {} | {}", |_: (String, Vec<i64>, Vec<String>)| ())
            .end()
    };
    let errors = [
        common::blocks(text, |block| common::lines(block, line)).err(),
        common::lines(common::Cursor::lenient(text), line).err(),
        common::separated(text, " ", item).err(),
        common::separated(text, ", ", item).err(),
        common::repeated(text, item).err(),
        common::grid(text, |c| (c != '!').then_some(c)).err(),
        common::integers::<u8>(text).err(),
        common::digits(text).err(),
        common::byte_grid(text).err(),
        common::padded_grid(text, |c| (c != '!').then_some(c)).err(),
        common::lines(text, |line| line.integers::<i32, 2>()).err(),
        common::lines(text, forms).err(),
        common::blocks(common::Cursor::lenient(text), forms).err(),
        // The first line is a pattern for the rest.
        text.split_once('\n').and_then(|(pattern, _)| {
            let mut rest = common::Cursor::new(text);
            rest.until("\n").and_then(|_| rest.scan::<(&str, i8, Vec<String>)>(pattern)).err()
        }),
    ];
    for error in errors.into_iter().flatten() {
        let line = text.split('\n').nth(error.line() - 1).expect("the line exists");
        assert!(error.column() <= line.chars().count() + 1, "{error}");
        let address: usize = format!("{error:-}").strip_prefix('@').unwrap().parse().unwrap();
        let before = &text[..address - text.as_ptr().addr()];
        assert_eq!(before.split('\n').count(), error.line());
        assert_eq!(before.rsplit('\n').next().unwrap().chars().count() + 1, error.column());
        assert!(show::error("", text, &error.to_string()).lines().nth(1).unwrap().len() < 400);
    }
    if let Ok(number) = text.parse::<i64>() {
        assert_eq!(common::integers(text), Ok(vec![number]));
        assert_eq!(common::Cursor::new(text).scan("{}"), Ok(number));
    }
    wrapped_lists(text);
    lists_in_patterns(text);
    grids(text);
}

/// A list of numbers reads the same with a space for each line break.
fn wrapped_lists(text: &str) {
    let read = |text: &str| {
        let number = |item: &mut common::Cursor| item.number::<i32>();
        [
            common::separated(text, ",", number).ok(),
            common::separated(text, ", ", number).ok(),
            common::repeated(text, number).ok(),
        ]
    };
    assert_eq!(read(text), read(&text.replace(['\n', '\r'], " ")));
}

/// A list is empty if the pattern's next word comes at once, and keeps any text in brackets whole.
fn lists_in_patterns(text: &str) {
    let item = format!("({})", text.replace(['(', ')', '\n', '\r'], ""));
    let line = format!("a: | {item} {item} | {item},{item}");
    let pair = vec![item.as_str(); 2];
    let lists = common::Cursor::new(&line).scan("a: {} | {} | {}");
    assert_eq!(lists, Ok([vec![], pair.clone(), pair]));
}

/// A grid reads the same on the quick path, which a closure that captures something never takes.
fn grids(text: &str) {
    let refused = '!';
    let plain = common::grid(text, |c| (c != refused).then_some(c));
    assert_eq!(common::grid(text, |c| (c != '!').then_some(c)), plain);
    if let Ok(grid) = plain {
        assert_eq!(grid.rotated_right(), grid.transposed().flipped_horizontally());
        assert_eq!(grid.rotated_left(), grid.transposed().flipped_vertically());
    }
}

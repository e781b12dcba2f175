//! The checks of the parsing helpers in `common`.

use cases::show;

/// Every error points into the text, and numbers read as the standard library reads them.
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
        assert!(show::error("", text, &error.to_string()).lines().nth(1).unwrap().len() < 400);
    }
    if let Ok(number) = text.parse::<i64>() {
        assert_eq!(common::integers(text), Ok(vec![number]));
        assert_eq!(common::Cursor::new(text).scan("{}"), Ok(number));
    }
}

//! Lists in patterns.

use super::{Cursor, Field};
use crate::Result;
use crate::pieces::cut;

/// A list, which may be empty. Commas part its items if it has any, and otherwise blanks do.
/// Neither counts inside `()`, `[]` or `{}`.
impl<'a, T: Field<'a>> Field<'a> for Vec<T> {
    const OPEN_ENDED: bool = true;
    const IS_LIST: bool = true;

    fn read(text: &mut Cursor<'a>) -> Result<Self> {
        if T::OPEN_ENDED {
            let outline = with_brackets_filled(text.text());
            let separator = if outline.contains(',') { "," } else { " " };
            return cut(text.into(), &outline, separator, T::read);
        }
        let mut items = Vec::new();
        while !text.is_done() {
            text.keep_up();
            if !items.is_empty() && !text.eat(",") && !text.eat(" ") {
                return Err(text.clone().expected([",", " "].into_iter()));
            }
            items.push(T::read(text)?);
        }
        Ok(items)
    }
}

/// `text` with a `_` for each byte of every pair of brackets and its contents.
fn with_brackets_filled(text: &str) -> String {
    let mut outline = text.to_owned();
    let mut at = 0;
    while at < text.len() {
        let length = unit_length(&text.as_bytes()[at..]);
        if length > 1 {
            outline.replace_range(at..at + length, &"_".repeat(length));
        }
        at += length;
    }
    outline
}

/// The length of the brackets that `text` starts with, if they close on their line, or else 1.
#[inline]
pub(super) fn unit_length(text: &[u8]) -> usize {
    let Some(kind) = b"([{".iter().position(|&open| open == text[0]) else { return 1 };
    let (open, close) = (text[0], b")]}"[kind]);
    let mut depth = 0;
    for (at, &byte) in text.iter().take_while(|&&byte| byte != b'\n').enumerate() {
        depth += i64::from(byte == open) - i64::from(byte == close);
        if depth == 0 {
            return at + 1;
        }
    }
    1
}

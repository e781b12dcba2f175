//! Compares answers, which may be drawings.

use crate::letters;

/// Whether the answer has several lines.
pub fn is_drawing(answer: &str) -> bool {
    answer.trim().contains('\n')
}

/// Whether the answer is a drawing in which no letters can be read.
pub fn is_unreadable(answer: &str) -> bool {
    is_drawing(answer) && letters(answer).is_none()
}

/// Whether the answer is empty, or a drawing of one colour.
pub fn is_blank(answer: &str) -> bool {
    let mut pixels = answer.trim().chars().filter(|&pixel| pixel != '\n');
    pixels.next().is_none_or(|first| is_drawing(answer) && pixels.all(|pixel| pixel == first))
}

/// The letters that a drawing shows, if every one of them is known exactly.
pub fn letters(answer: &str) -> Option<String> {
    if is_drawing(answer) { letters::read(answer) } else { None }
}

/// The answer as the site takes it: without the space around it, and as letters if it draws some.
/// A drawing that can't be read stays as it is.
pub fn normalized(answer: &str) -> String {
    let text = if is_drawing(answer) { answer } else { answer.trim() };
    letters(answer).unwrap_or_else(|| text.to_owned())
}

/// Whether two answers are the same. A drawing equals its letters. Its outer line breaks and the
/// spaces at its lines' ends don't count, since editors strip them.
pub fn same(a: &str, b: &str) -> bool {
    fn lines(answer: &str) -> impl Iterator<Item = &str> {
        answer.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty())
    }
    lines(&normalized(a)).eq(lines(&normalized(b)))
}

/// Whether `answer` draws `word` as far as can be told, when the font lacks some of its letters.
pub fn may_spell(answer: &str, word: &str) -> bool {
    is_drawing(answer) && letters::may_spell(answer, word.trim())
}

#[cfg(test)]
mod tests;

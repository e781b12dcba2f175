//! Reads a list of short examples, each item of which quotes an input and then its result.

use super::sentence::sentences;
use super::{Format, Pair, Question};
use crate::article::{Article, Block};

/// The examples in a part's last list, or `None` if that is a list of something else.
pub fn pairs(article: &Article, format: &Format, question: &Question) -> Option<Vec<Pair>> {
    let blocks = &article.blocks;
    let end = blocks.iter().rposition(Block::is_item)? + 1;
    let start = blocks[..end].iter().rposition(|block| !block.is_item())? + 1;
    let caption = sentences(&blocks[start - 1]).pop()?;
    let after: Vec<_> = blocks[end..].iter().flat_map(sentences).collect();
    // A list that starts from a value, or leads up to a result, is the working of one example.
    let starts_from_a_value = caption.says("example") && !caption.quotes.is_empty();
    if starts_from_a_value || after.iter().any(|sentence| question.may_be_answered_in(sentence)) {
        return None;
    }
    let is_announced = caption.says("example|examples|here are");
    let mut pairs: Vec<Pair> = Vec::new();
    for item in &blocks[start..end] {
        let quotes: Vec<_> =
            sentences(item).into_iter().flat_map(|sentence| sentence.quotes).collect();
        let (input, rest) = quotes.split_first()?;
        // An unannounced list must end the part, and each of its items must open with the input.
        if !is_announced && (after.len() > 2 || !input.word_before.is_empty()) {
            return None;
        }
        // A number after "and" goes with the one before it, and is no result.
        let mut stated = rest.iter().filter(|quote| !quote.is_aside && quote.word_before != "and");
        let highlighted = rest.iter().rfind(|quote| quote.is_highlighted);
        let answer = highlighted.or(stated.rfind(|quote| quote.is_number()))?;
        // Where one item's result is the next one's input, they are the steps of one run.
        if pairs.last().is_some_and(|last| last.answer == input.text) {
            return None;
        }
        if format.fits(&input.text) {
            pairs.push(Pair { input: input.text.clone(), answer: answer.value.clone() });
        }
    }
    // If half of the inputs don't look like the real one, the rest do so only by chance.
    (2 * pairs.len() > end - start).then_some(pairs)
}

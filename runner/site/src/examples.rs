//! Finds a puzzle's examples by the way its pages are written.
//!
//! A page introduces an input ("For example, suppose you have:"), works through it, often in
//! further blocks, and ends with the result. So the text is cut wherever it turns to another input,
//! and each passage's last result belongs to that passage's input. Short examples come as a list
//! instead, one to an item. Only a text that looks like the user's real input counts as an input.
//!
//! A false pair makes `submit` hold back a right answer, so whatever is in doubt is left out.

mod answer;
mod format;
mod list;
mod passage;
mod sentence;
#[cfg(test)]
mod tests;

use crate::Page;
use crate::article::Article;
use answer::Question;
use cases::Part;
use format::Format;
use passage::{Inputs, Passage, passages};
use sentence::{Sentence, prose, sentences};

/// An example's input, and what one part makes of it.
pub struct Pair {
    /// Without a final line break.
    pub input: String,
    /// The result that the page states for it.
    pub answer: String,
}

/// The examples of each part, in the page's order. Each looks like `real_input`.
pub fn pairs(articles: &[Article], real_input: &str) -> Vec<Vec<Pair>> {
    let mut inputs = Inputs { format: Format::of(real_input), seen: Vec::new() };
    let mut parts: Vec<Vec<Pair>> = Vec::new();
    for article in articles {
        let question = Question::of(article);
        // Part 2 goes on with the example that part 1 ended on.
        let earlier = parts.iter().flatten().map(|pair| &pair.input);
        let carried = earlier.clone().rfind(|input| inputs.seen.contains(input));
        let passages = passages(article, carried.or(inputs.seen.last()).cloned(), &mut inputs);
        let skipped = usize::from(only_gives_rules(&passages[0], article));
        let mut found = Vec::new();
        for Passage { input, sentences } in passages.into_iter().skip(skipped) {
            if let (Some(input), Some(answer)) = (input, question.answer(&sentences)) {
                found.push(Pair { input, answer });
            }
        }
        // Beside an input of several lines, a list's items are only pieces of one.
        if !earlier.chain(found.iter().map(|pair| &pair.input)).any(|input| input.contains('\n')) {
            found.extend(list::pairs(article, &inputs.format, &question).unwrap_or_default());
        }
        let mut pairs: Vec<Pair> = Vec::new();
        // A sentence that only names the input again states no result.
        for pair in
            found.into_iter().filter(|pair| pair.answer != pair.input || pair.input.len() < 3)
        {
            // Of two results for one input, the earlier was a step on the way.
            pairs.retain(|earlier| earlier.input != pair.input);
            pairs.push(pair);
        }
        parts.push(pairs);
    }
    parts
}

/// The result that a part gives for `input` or, if it gives none, the result that it ends on.
pub fn answer_for(page: &Page, part: Part, input: &str) -> Option<String> {
    let index = part as usize - 1;
    let article = page.articles.get(index)?;
    // The user chose this input, so it shows what one looks like as well as the real one would.
    let pairs = pairs(&page.articles, input).remove(index);
    let own = pairs.into_iter().find(|pair| pair.input == input);
    own.map(|pair| pair.answer).or_else(|| Question::of(article).answer(&prose(article)))
}

/// What the user can choose as an example, with the part that shows it: each block of code, and
/// then the code in the prose that looks like `real_input`.
pub fn candidates(page: &Page, real_input: &str) -> Vec<(Part, String)> {
    let (format, mut blocks, mut inline) = (Format::of(real_input), Vec::new(), Vec::new());
    for (part, article) in Part::BOTH.into_iter().zip(&page.articles) {
        for block in &article.blocks {
            if let Some(code) = block.code() {
                blocks.push((part, code));
                continue;
            }
            for quote in sentences(block).into_iter().flat_map(|sentence| sentence.quotes) {
                if format.fits(&quote.text) && inline.iter().all(|(_, text)| *text != quote.text) {
                    inline.push((part, quote.text));
                }
            }
        }
    }
    [blocks, inline].concat()
}

/// Whether the passage that opens a part has new rules, but no result for the earlier example.
fn only_gives_rules(opening: &Passage, article: &Article) -> bool {
    let is_result = |sentence: &Sentence| sentence.has_highlight() && !sentence.is_question;
    // A part that highlights any result highlights this one too.
    if prose(article).iter().any(is_result) {
        return !opening.sentences.iter().any(is_result);
    }
    !opening.sentences.iter().any(|sentence| sentence.says("example|above"))
}

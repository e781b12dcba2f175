//! Finds a puzzle's examples by the way its pages are written.
//!
//! A page introduces an input ("For example, suppose you have:"), works through it, often in
//! further blocks, and ends with the result, mostly highlighted. So the text is cut wherever it
//! turns to another input, and each passage's last result belongs to that passage's input. Short
//! examples come as a list instead, one to an item.
//!
//! A false pair makes `submit` hold back a right answer, so whatever is in doubt is left out.

mod sentence;

use crate::article::{Article, Block, BlockKind};
use sentence::{Quote, Sentence, sentences};

/// Words that announce an input.
const INTRODUCES: &str =
    "example|suppose|consider the following|consider this|here is|here s|might look like";
/// Words that show a block to be about an input that came before.
const REFERS_BACK: &str = "above|same|again|this example|the example|first example";
/// Words that show a block to be a step of the working, or a picture.
const WORKS_THROUGH: &str =
    "after|become|becomes|produce|produces|as follows|would|example of|visually";
/// Words that mark a number as a result where the page highlights none.
const CONCLUDES: &str = "example|total|so|thus|after";

/// An example's input, and what one part makes of it.
pub struct ExamplePair {
    /// Without a final line break.
    pub input: String,
    /// The result that the page states for it.
    pub answer: String,
}

/// The text from where the page turns to an input, until it turns to another.
struct Passage {
    input: Option<String>,
    sentences: Vec<Sentence>,
}

/// The examples of each part, in the page's order.
pub fn pairs(articles: &[Article]) -> Vec<Vec<ExamplePair>> {
    let mut inputs = Vec::new();
    let mut parts: Vec<Vec<ExamplePair>> = Vec::new();
    for article in articles {
        // Part 2 goes on with the example that part 1 ended on.
        let earlier = parts.iter().flatten().map(|pair| &pair.input);
        let carried = earlier.clone().rfind(|input| inputs.contains(*input)).or(inputs.last());
        let mut found = worked(article, carried.cloned(), &mut inputs);
        // Beside an input of several lines, a list's items are only pieces of one.
        if !earlier.chain(found.iter().map(|pair| &pair.input)).any(|input| input.contains('\n')) {
            found.extend(listed(article).unwrap_or_default());
        }
        let mut pairs: Vec<ExamplePair> = Vec::new();
        for pair in found {
            // Of two results for one input, the earlier was a step on the way.
            pairs.retain(|earlier| earlier.input != pair.input);
            pairs.push(pair);
        }
        parts.push(pairs);
    }
    parts
}

/// The result that a part ends on, whatever input it belongs to.
pub fn last_result(article: &Article) -> Option<String> {
    result(article, &prose(article))
}

/// The examples that a part works through. Its text starts out about the input `carried`, and each
/// input that it introduces is added to `inputs`.
fn worked(
    article: &Article,
    carried: Option<String>,
    inputs: &mut Vec<String>,
) -> Vec<ExamplePair> {
    let mut passages = vec![Passage { input: carried, sentences: Vec::new() }];
    // After "Here are more examples:", each block is one.
    let mut is_series = false;
    for (at, block) in article.blocks.iter().enumerate() {
        let below = article.blocks.get(at + 1).and_then(Block::code);
        // In a series, a list's item can be the caption of a block.
        let is_item = is_item(block) && is_series && below.is_some();
        if block.kind != BlockKind::Paragraph && !is_item {
            continue;
        }
        let is_near_code = article.blocks[at..].iter().take(3).any(|near| near.code().is_some());
        let mut sentences = sentences(block).into_iter().peekable();
        while let Some(sentence) = sentences.next() {
            is_series |= is_near_code
                && sentence.says("here are")
                && sentence.says("examples|example programs");
            let is_caption = is_item || introduces(&sentence, inputs);
            let shown = below.clone().filter(|below| {
                let is_input = is_caption || is_series || inputs.contains(below);
                sentences.peek().is_none() && is_input && !is_trace(below)
            });
            // A caption is about the block below it; any other sentence ends what came before.
            let recalled = recalled(&sentence, inputs);
            turn_to(
                if is_caption { shown.clone().or(recalled) } else { recalled },
                &mut passages,
                inputs,
            );
            let current = passages.len() - 1;
            passages[current].sentences.push(sentence);
            turn_to(shown, &mut passages, inputs);
        }
    }
    if inputs.is_empty()
        && let Some(input) = unannounced(article)
    {
        inputs.push(input.clone());
        passages[0].input = Some(input);
    }
    let mut pairs = Vec::new();
    for passage in passages {
        if let (Some(input), Some(answer)) = (passage.input, result(article, &passage.sentences)) {
            pairs.push(ExamplePair { input, answer });
        }
    }
    pairs
}

/// Starts a passage about `input`, unless the last one is about it.
fn turn_to(input: Option<String>, passages: &mut Vec<Passage>, inputs: &mut Vec<String>) {
    let Some(input) = input else { return };
    if !inputs.contains(&input) {
        inputs.push(input.clone());
    }
    if passages.last().is_none_or(|last| last.input.as_ref() != Some(&input)) {
        passages.push(Passage { input: Some(input), sentences: Vec::new() });
    }
}

/// Whether the block below a sentence is a new input. If the sentence quotes one, it isn't.
fn introduces(sentence: &Sentence, inputs: &[String]) -> bool {
    // Once there is an input, "For example, if…" illustrates a rule.
    let illustrates = !inputs.is_empty() && sentence.says("for example if");
    sentence.says(INTRODUCES)
        && (!sentence.says(REFERS_BACK) || sentence.says("given this|consider this"))
        && !sentence.says(WORKS_THROUGH)
        && !sentence.quotes.iter().any(Quote::could_be_input)
        && !illustrates
}

/// Whether a block shows a process, under headings such as `Initial state:`.
fn is_trace(block: &str) -> bool {
    let heading = block.lines().next().unwrap_or_default();
    let is_time = ["Initial", "Before", "After"].iter().any(|word| heading.starts_with(word));
    (is_time && heading.ends_with(':')) || heading.starts_with("== ")
}

/// The input of a page that introduces no block: the one that its prose supposes, or else the
/// first block, if a result is highlighted.
fn unannounced(article: &Article) -> Option<String> {
    let prose = prose(article);
    let mut supposed = Vec::new();
    for sentence in prose.iter().filter(|sentence| sentence.says("suppose|consider")) {
        let quotes = sentence.quotes.iter().filter(|quote| quote.could_be_input());
        supposed.extend(quotes.map(|quote| &quote.text));
    }
    supposed.dedup();
    match supposed[..] {
        [] if prose.iter().any(Sentence::has_highlight) => {
            article.code_blocks().next().filter(|block| !is_trace(block))
        }
        [input] => Some(input.clone()),
        _ => None,
    }
}

/// The earlier input that a sentence names by its place or size.
fn recalled(sentence: &Sentence, inputs: &[String]) -> Option<String> {
    let names = [
        ("first example|original example", inputs.first()),
        ("second example", inputs.get(1)),
        ("third example", inputs.get(2)),
        ("last example", inputs.last()),
        ("smaller example", inputs.iter().min_by_key(|input| input.len())),
        ("larger example", inputs.iter().max_by_key(|input| input.len())),
    ];
    let (_, input) = names.into_iter().find(|(name, _)| sentence.says(name))?;
    input.cloned()
}

/// What a passage comes to: its last highlighted value or, failing that, its last number.
fn result(article: &Article, passage: &[Sentence]) -> Option<String> {
    // The rules come before the example, and highlight values of their own.
    let start = passage.iter().position(|sentence| sentence.says("example|suppose|above"));
    let mut statements =
        passage[start.unwrap_or(0)..].iter().filter(|sentence| !sentence.is_question);
    if let Some(sentence) = statements.clone().rfind(|sentence| sentence.has_highlight()) {
        return stated_value(sentence, |quote| quote.is_highlighted);
    }
    // A number that the question repeats is given by the puzzle, and is no result.
    let questions = prose(article).into_iter().filter(|sentence| sentence.is_question);
    let given: Vec<_> =
        questions.flat_map(|question| question.quotes).map(|quote| quote.text).collect();
    let is_result = |quote: &Quote| quote.is_stated_number() && !given.contains(&quote.text);
    let sentence = statements.rfind(|sentence| sentence.quotes.iter().any(is_result))?;
    if sentence.says(CONCLUDES) { stated_value(sentence, is_result) } else { None }
}

/// The result that a sentence states. Of several different ones, only the total of a sum counts.
fn stated_value(sentence: &Sentence, is_result: impl Fn(&Quote) -> bool) -> Option<String> {
    let quotes: Vec<_> = sentence.quotes.iter().filter(|quote| is_result(quote)).collect();
    let last = quotes.last()?;
    let is_sum = last.text.contains(" = ") || sentence.says("together|produces");
    if is_sum || quotes.iter().all(|quote| quote.value() == last.value()) {
        return Some(last.value().to_owned());
    }
    None
}

/// The examples in a part's last list, each item of which quotes an input and then its result.
fn listed(article: &Article) -> Option<Vec<ExamplePair>> {
    let blocks = &article.blocks;
    let end = blocks.iter().rposition(is_item)? + 1;
    let lead = blocks[..end].iter().rposition(|block| !is_item(block))?;
    let is_announced = sentences(&blocks[lead]).last()?.says("example|examples|here are");
    // A list that leads up to a result is the working of one example.
    let after: Vec<_> = blocks[end..].iter().flat_map(sentences).collect();
    if !is_announced || result(article, &after).is_some() {
        return None;
    }
    let mut pairs = Vec::new();
    for item in &blocks[lead + 1..end] {
        let quotes: Vec<_> =
            sentences(item).into_iter().flat_map(|sentence| sentence.quotes).collect();
        let (input, rest) = quotes.split_first()?;
        let highlighted = rest.iter().rfind(|quote| quote.is_highlighted);
        let answer = highlighted.or(rest.iter().rfind(|quote| quote.is_stated_number()))?;
        pairs.push(ExamplePair { input: input.text.clone(), answer: answer.value().to_owned() });
    }
    Some(pairs)
}

fn is_item(block: &Block) -> bool {
    matches!(block.kind, BlockKind::Item(_))
}

/// The sentences of a part's paragraphs.
fn prose(article: &Article) -> Vec<Sentence> {
    let paragraphs = article.blocks.iter().filter(|block| block.kind == BlockKind::Paragraph);
    paragraphs.flat_map(sentences).collect()
}

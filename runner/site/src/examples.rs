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
use crate::page::Page;
use cases::id::Part;
use sentence::{Quote, Sentence, sentences};
use std::collections::BTreeSet;

/// Words that announce an input.
const INTRODUCES: &str =
    "example|suppose|consider the following|consider this|here is|here s|might look like";
/// Words that leave no doubt of it, whatever the block looks like.
const INSISTS: &str =
    "suppose|consider|another example|larger example|smaller example|second example";
/// Words that show a block to be about an input that came before.
const REFERS_BACK: &str = "above|same|again|in this|this example|the example|first example";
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
    let is_highlighting = articles
        .iter()
        .flat_map(prose)
        .any(|sentence| sentence.has_highlight() && !sentence.is_question);
    for article in articles {
        // Part 2 goes on with the example that part 1 ended on.
        let earlier = parts.iter().flatten().map(|pair| &pair.input);
        let carried = earlier.clone().rfind(|input| inputs.contains(*input)).or(inputs.last());
        let mut found = Vec::new();
        for Passage { input, sentences } in passages(article, carried.cloned(), &mut inputs) {
            // Recent pages highlight every result, so any other number on them is only a step.
            let is_step = is_highlighting && !sentences.iter().any(Sentence::has_highlight);
            if !is_step && let (Some(input), Some(answer)) = (input, result(article, &sentences)) {
                found.push(ExamplePair { input, answer });
            }
        }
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

/// The result that a part gives for `input` or, if it gives none, the result that it ends on.
pub fn answer_for(page: &Page, part: Part, input: &str) -> Option<String> {
    let index = part as usize - 1;
    if let Some(own) = pairs(&page.articles).get(index)?.iter().find(|pair| pair.input == input) {
        return Some(own.answer.clone());
    }
    result(&page.articles[index], &prose(&page.articles[index]))
}

/// Cuts a part's text into passages. The first is about the input `carried`, and each input that
/// the part introduces is added to `inputs`.
fn passages(article: &Article, carried: Option<String>, inputs: &mut Vec<String>) -> Vec<Passage> {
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
            let below =
                below.clone().filter(|below| sentences.peek().is_none() && !is_trace(below));
            let is_caption =
                is_item || below.as_ref().is_some_and(|below| introduces(&sentence, below, inputs));
            let shown = below.filter(|below| is_caption || is_series || inputs.contains(below));
            // A caption is about the block below it; any other sentence ends what came before.
            let recalled = recalled(&sentence, inputs);
            turn_to(if is_caption { shown.clone() } else { recalled }, &mut passages, inputs);
            let current = passages.len() - 1;
            passages[current].sentences.push(sentence);
            turn_to(shown, &mut passages, inputs);
        }
    }
    if inputs.is_empty()
        && let Some(input) = supposed(article)
    {
        inputs.push(input.clone());
        passages[0].input = Some(input);
    }
    passages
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

/// Whether a sentence introduces the block below it as an input.
fn introduces(sentence: &Sentence, block: &str, inputs: &[String]) -> bool {
    let refers_back = sentence.says(REFERS_BACK) && !sentence.says("given this|consider this");
    let quotes_an_input = sentence.quotes.iter().any(Quote::could_be_input);
    if refers_back || quotes_an_input || sentence.says(WORKS_THROUGH) {
        return false;
    }
    if inputs.is_empty() {
        return sentence.says(INTRODUCES);
    }
    if sentence.ends_with("example") || (sentence.says(INSISTS) && sentence.quotes.is_empty()) {
        return true;
    }
    // A picture of an input mostly has marks that no input has, or else the same size.
    if !marks(block).is_subset(&marks(&inputs.concat())) {
        return false;
    }
    let is_same_size = inputs.iter().any(|input| input.len() == block.len());
    // As in "This list has a total of 12:".
    let states_its_result =
        sentence.starts_with("this") && sentence.says("has") && !sentence.quotes.is_empty();
    let illustrates_a_rule = sentence.says("for example if");
    states_its_result || (sentence.says(INTRODUCES) && !illustrates_a_rule && !is_same_size)
}

/// The characters of a text, with all letters as one and all digits as another.
fn marks(text: &str) -> BTreeSet<char> {
    let mark = |character| match character {
        'a'..='z' | 'A'..='Z' => 'a',
        '0'..='9' => '0',
        _ => character,
    };
    text.chars().map(mark).collect()
}

/// Whether a block shows a process, under headings such as `Initial state:`.
fn is_trace(block: &str) -> bool {
    let heading = block.lines().next().unwrap_or_default();
    let is_time = ["Initial", "Before", "After"].iter().any(|word| heading.starts_with(word));
    (is_time && heading.ends_with(':')) || heading.starts_with("== ")
}

/// The input that a part's prose supposes, if it quotes just one.
fn supposed(article: &Article) -> Option<String> {
    let mut inputs = Vec::new();
    for sentence in prose(article).into_iter().filter(|sentence| sentence.says("suppose|consider"))
    {
        inputs.extend(
            sentence.quotes.into_iter().filter(Quote::could_be_input).map(|quote| quote.text),
        );
    }
    inputs.dedup();
    if inputs.len() == 1 { inputs.pop() } else { None }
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

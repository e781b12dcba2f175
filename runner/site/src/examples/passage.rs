//! Cuts a part's text wherever it turns to another input.

use super::format::{Format, kinds};
use super::sentence::{Quote, Sentence, sentences};
use crate::article::{Article, Block, BlockKind};

/// Words that announce an input.
const INTRODUCES: &str =
    "example|suppose|consider the following|consider this|here is|here s|might look like";
/// Words that announce the first input, but later on mostly a picture.
const POINTS_AHEAD: &str = "for instance|like this";
/// Words that leave no doubt of it.
const INSISTS: &str =
    "suppose|consider|another example|larger example|smaller example|second example";
/// Words that announce an input in the sentence itself.
const SUPPOSES: &str = "suppose|consider|example if|example given";
/// Words that show a block to be about an input that came before.
const REFERS_BACK: &str = "above|same|again|in this|this example|the example|first example";
/// Words that show a block to be a step of the working, or a picture.
const WORKS_THROUGH: &str =
    "after|become|becomes|produce|produces|as follows|would|example of|visually";

/// What is known of a page's inputs.
pub struct Inputs<'a> {
    /// What they must look like.
    pub format: Format<'a>,
    /// Those that the page has shown so far, in its order.
    pub seen: Vec<String>,
}

/// The text from where the page turns to an input, until it turns to another.
pub struct Passage {
    /// `None` before the first input, and after one that doesn't look like the real input.
    pub input: Option<String>,
    /// In reading order.
    pub sentences: Vec<Sentence>,
}

/// Cuts a part's text into passages. The first is about the input `carried`, and each input that
/// the part introduces is added to `inputs`.
pub fn passages(article: &Article, carried: Option<String>, inputs: &mut Inputs) -> Vec<Passage> {
    let mut passages = vec![Passage { input: carried, sentences: Vec::new() }];
    // After "Here are more examples:", each block is one.
    let mut is_series = false;
    for (at, block) in article.blocks.iter().enumerate() {
        let below = article.blocks.get(at + 1).and_then(|below| possible_input(below, inputs));
        // In a series, a list's item can be the caption of a block.
        let is_item = block.is_item() && is_series && below.is_some();
        if block.kind != BlockKind::Paragraph && !is_item {
            continue;
        }
        let is_near_code = article.blocks[at..].iter().take(3).any(|near| near.code().is_some());
        let mut sentences = sentences(block).into_iter().peekable();
        while let Some(sentence) = sentences.next() {
            let says_more = sentence.says("here are") && sentence.says("examples|example programs");
            is_series |= is_near_code && says_more;
            let below = below.clone().filter(|_| sentences.peek().is_none());
            let is_caption =
                is_item || below.as_ref().is_some_and(|below| introduces(&sentence, below, inputs));
            let shown = below.filter(|code| is_caption || is_series || inputs.seen.contains(code));
            // A caption is about the block below it; any other sentence ends what came before.
            let named = recalled(&sentence, &inputs.seen).or(supposed(&sentence, &inputs.format));
            turn_to(if is_caption { shown.clone() } else { named }, &mut passages, inputs);
            let current = passages.len() - 1;
            passages[current].sentences.push(sentence);
            turn_to(shown, &mut passages, inputs);
        }
    }
    passages
}

/// Starts a passage about `input`, unless the last one is about it.
fn turn_to(input: Option<String>, passages: &mut Vec<Passage>, inputs: &mut Inputs) {
    let Some(input) = input else { return };
    let input = inputs.format.fits(&input).then_some(input);
    inputs.seen.extend(input.clone().filter(|input| !inputs.seen.contains(input)));
    if passages.last().is_none_or(|last| last.input != input) {
        passages.push(Passage { input, sentences: Vec::new() });
    }
}

/// Whether a sentence introduces the block below it as an input.
fn introduces(sentence: &Sentence, block: &str, Inputs { format, seen }: &Inputs) -> bool {
    if seen.is_empty() {
        return format.fits(block) && (sentence.says(INTRODUCES) || sentence.says(POINTS_AHEAD));
    }
    let refers_back = sentence.says(REFERS_BACK) && !sentence.says("given this|consider this");
    let quotes_an_input = sentence.quotes.iter().any(Quote::could_be_input);
    if refers_back || quotes_an_input || sentence.says(WORKS_THROUGH) {
        return false;
    }
    if sentence.ends_with("example") || (sentence.says(INSISTS) && sentence.quotes.is_empty()) {
        return true;
    }
    // A picture of an input mostly has characters that no input has, or else the same size.
    if !kinds(block).is_subset(&kinds(&seen.concat())) {
        return false;
    }
    let is_same_size = seen.iter().any(|input| input.len() == block.len());
    // As in "This list has a total of 12:".
    let states_its_result =
        sentence.starts_with("this") && sentence.says("has") && !sentence.quotes.is_empty();
    let illustrates_a_rule = sentence.says("for example if");
    states_its_result || (sentence.says(INTRODUCES) && !illustrates_a_rule && !is_same_size)
}

/// The text of a block that may be an input. A block that shows a process, under headings such as
/// `Initial state:`, holds one only as its first state, and only if the page showed none before.
fn possible_input(block: &Block, inputs: &Inputs) -> Option<String> {
    let code = block.code()?;
    let (heading, states) = code.split_once('\n').unwrap_or((&code, ""));
    let is_time = ["Initial", "Before", "After"].iter().any(|word| heading.starts_with(word));
    if (is_time && heading.ends_with(':')) || heading.starts_with("== ") {
        let (first, _) = states.split_once("\n\n")?;
        return (heading.starts_with("Initial") && inputs.seen.is_empty())
            .then(|| first.to_owned());
    }
    Some(code)
}

/// The input that a sentence supposes, as in "If your key were `lamp`", if it quotes just one.
fn supposed(sentence: &Sentence, format: &Format) -> Option<String> {
    let mut quotes = sentence.quotes.iter().filter(|quote| format.fits_in_prose(quote));
    let input = quotes.next()?;
    let is_clear = quotes.all(|quote| quote.text == input.text);
    (sentence.says(SUPPOSES) && is_clear).then(|| input.text.clone())
}

/// The earlier input that a sentence names by its place or size, or quotes.
fn recalled(sentence: &Sentence, inputs: &[String]) -> Option<String> {
    let names = [
        ("first example|original example", inputs.first()),
        ("second example", inputs.get(1)),
        ("third example", inputs.get(2)),
        ("last example", inputs.last()),
        ("smaller example", inputs.iter().min_by_key(|input| input.len())),
        ("larger example", inputs.iter().max_by_key(|input| input.len())),
    ];
    let named = names.into_iter().find(|(name, _)| sentence.says(name));
    let quotes = sentence.quotes.iter().filter(|quote| quote.could_be_input());
    let quoted = quotes.map(|quote| &quote.text).find(|text| inputs.contains(text));
    named.map_or(quoted, |(_, input)| input).cloned()
}

//! A puzzle's prose, cut into sentences whose words and quoted values can be asked about.

use crate::article::{Article, Block, BlockKind};

/// Code shorter than this is a value or a symbol, unless a list shows it to be an input.
const SHORTEST_INPUT: usize = 5;

/// One sentence.
#[derive(Default)]
pub struct Sentence {
    /// In lower case, and without its code.
    pub words: Vec<String>,
    /// In order.
    pub quotes: Vec<Quote>,
    /// Whether it ends in a question mark.
    pub is_question: bool,
    /// Whether a colon has turned it to giving a reason.
    is_explaining: bool,
}

/// A run of code in prose, or a highlighted number.
pub struct Quote {
    /// As the page has it.
    pub text: String,
    /// What it comes to: `7` for `3 + 4 = 7`.
    pub value: String,
    /// Whether the page stresses it in any way, though not as a bound or a picture's mark.
    pub is_emphasis: bool,
    /// Whether it is stressed as recent pages stress a result: as code, and not within a phrase.
    pub is_highlighted: bool,
    /// Whether it is a detail: in parentheses, in a reason, or a count as in "after 10 steps".
    pub is_aside: bool,
    /// The word that leads up to it. It is empty if the sentence has had no word yet.
    pub word_before: String,
    /// The word that follows it. It is empty if punctuation does.
    pub word_after: String,
}

impl Sentence {
    /// Whether it holds any of these phrases, which `|` separates, as whole words.
    pub fn says(&self, phrases: &str) -> bool {
        let words = format!(" {} ", self.words.join(" "));
        phrases.split('|').any(|phrase| words.contains(&format!(" {phrase} ")))
    }

    /// Whether this is its first word.
    pub fn starts_with(&self, word: &str) -> bool {
        self.words.first().is_some_and(|first| first == word)
    }

    /// Whether this is its last word.
    pub fn ends_with(&self, word: &str) -> bool {
        self.words.last().is_some_and(|last| last == word)
    }

    /// Whether any of its values is highlighted.
    pub fn has_highlight(&self) -> bool {
        self.quotes.iter().any(|quote| quote.is_highlighted)
    }
}

impl Quote {
    /// Whether its value is a whole number.
    pub fn is_number(&self) -> bool {
        self.value.parse::<i128>().is_ok()
    }

    /// Whether it is long enough to be an input, and isn't marked as a result.
    pub fn could_be_input(&self) -> bool {
        self.text.len() >= SHORTEST_INPUT && !self.is_highlighted
    }
}

/// The sentences of a part's paragraphs.
pub fn prose(article: &Article) -> Vec<Sentence> {
    let paragraphs = article.blocks.iter().filter(|block| block.kind == BlockKind::Paragraph);
    paragraphs.flat_map(sentences).collect()
}

/// The sentences of a paragraph or a list item.
pub fn sentences(block: &Block) -> Vec<Sentence> {
    // A run is one span of prose, or all the spans of one piece of code.
    let runs: Vec<_> = block.spans.chunk_by(|a, b| a.is_code && b.is_code).collect();
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    let mut open_parentheses = 0;
    for (at, run) in runs.iter().enumerate() {
        let text: String = run.iter().map(|span| span.text.as_str()).collect();
        let last = &run[run.len() - 1];
        if last.is_code || (last.is_emphasis && text.parse::<u64>().is_ok()) {
            // As in "more than 100 steps", or "the cell marked 2".
            let is_bound = ["than", "least", "most"].iter().any(|word| sentence.ends_with(word));
            let is_no_result = is_bound || sentence.says("marked");
            let is_reason = sentence.is_explaining || sentence.says("because|since");
            let is_enclosed = open_parentheses > 0 && !sentence.quotes.is_empty();
            let is_aside = is_no_result || is_reason || is_enclosed || sentence.ends_with("after");
            let is_emphasis = last.is_emphasis && !is_no_result;
            // Code amid highlighted words is a part of their phrase, and no result.
            let mut neighbours = runs.iter().take(at + 2).skip(at.saturating_sub(1));
            let is_in_phrase = neighbours.any(|run| run[0].is_emphasis && !run[0].is_code);
            let value = text.rsplit(" = ").next().unwrap_or_default().trim().to_owned();
            let is_highlighted = is_emphasis && !is_in_phrase && last.text.trim().ends_with(&value);
            let word_before = sentence.words.last().cloned().unwrap_or_default();
            let after = runs.get(at + 1).map_or("", |run| run[0].text.trim_start());
            let word_after = after.chars().take_while(char::is_ascii_lowercase).collect();
            let quote = Quote {
                text,
                value,
                is_emphasis,
                is_highlighted,
                is_aside,
                word_before,
                word_after,
            };
            sentence.quotes.push(quote);
            continue;
        }
        for piece in text.split_inclusive(['.', '!', '?']) {
            let words = piece.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            sentence.words.extend(words.map(str::to_lowercase));
            // A colon after an input and its result works as a "because".
            sentence.is_explaining |= piece.contains(':') && sentence.quotes.len() > 1;
            open_parentheses += piece.matches('(').count();
            open_parentheses = open_parentheses.saturating_sub(piece.matches(')').count());
            if piece.ends_with(['.', '!', '?']) && !sentence.words.is_empty() {
                sentence.is_question = piece.ends_with('?');
                sentences.push(sentence);
                sentence = Sentence::default();
            }
        }
    }
    if !sentence.words.is_empty() || !sentence.quotes.is_empty() {
        sentences.push(sentence);
    }
    sentences
}

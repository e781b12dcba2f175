//! A puzzle's prose, cut into sentences whose words and quoted values can be asked about.

use crate::article::{Block, Span};

/// Code shorter than this is a value or a symbol, unless a list shows it to be an input.
const SHORTEST_INPUT: usize = 5;

/// One sentence.
#[derive(Default)]
pub struct Sentence {
    /// In lower case, and without its code.
    words: Vec<String>,
    /// Each run of code, in order.
    pub quotes: Vec<Quote>,
    pub is_question: bool,
}

/// A run of code in prose.
pub struct Quote {
    pub text: String,
    /// Whether the value is highlighted: not as a part of a phrase, nor as a picture's mark.
    pub is_highlighted: bool,
    /// Whether it is a detail: in parentheses, in a reason, or a count as in "after 10 steps".
    is_aside: bool,
}

impl Sentence {
    /// Whether it holds any of these phrases, which `|` separates, as whole words.
    pub fn says(&self, phrases: &str) -> bool {
        let words = format!(" {} ", self.words.join(" "));
        phrases.split('|').any(|phrase| words.contains(&format!(" {phrase} ")))
    }

    pub fn starts_with(&self, word: &str) -> bool {
        self.words.first().is_some_and(|first| first == word)
    }

    pub fn ends_with(&self, word: &str) -> bool {
        self.words.last().is_some_and(|last| last == word)
    }

    pub fn has_highlight(&self) -> bool {
        self.quotes.iter().any(|quote| quote.is_highlighted)
    }
}

impl Quote {
    /// What it comes to: `7` for `3 + 4 = 7`.
    pub fn value(&self) -> &str {
        self.text.rsplit(" = ").next().unwrap_or_default().trim()
    }

    /// Whether it could be a result, though the page doesn't highlight it.
    pub fn is_stated_number(&self) -> bool {
        !self.is_aside && self.value().parse::<i128>().is_ok()
    }

    pub fn could_be_input(&self) -> bool {
        self.text.len() >= SHORTEST_INPUT && !self.is_highlighted
    }
}

/// The sentences of a paragraph or a list item.
pub fn sentences(block: &Block) -> Vec<Sentence> {
    // A run is one span of prose, or all the spans of one piece of code.
    let runs: Vec<_> = block.spans.chunk_by(|a, b| a.is_code && b.is_code).collect();
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    let mut open_parentheses = 0;
    for (at, run) in runs.iter().enumerate() {
        let text: String = run.iter().map(|span| span.text.as_str()).collect();
        if let [.., last @ Span { is_code: true, .. }] = run {
            // As in "more than 100 steps", or "the cell marked 2".
            let is_bound = ["than", "least", "most"].iter().any(|word| sentence.ends_with(word));
            let is_no_result = is_bound || sentence.says("marked");
            let is_aside = is_no_result
                || (open_parentheses > 0 && !sentence.quotes.is_empty())
                || sentence.says("because|since")
                || sentence.ends_with("after");
            // Code amid highlighted words is a part of their phrase, and no result.
            let mut neighbours = runs.iter().take(at + 2).skip(at.saturating_sub(1));
            let is_in_phrase = neighbours.any(|run| run[0].is_emphasis && !run[0].is_code);
            let mut quote = Quote { text, is_highlighted: false, is_aside };
            quote.is_highlighted = last.is_emphasis
                && last.text.trim().ends_with(quote.value())
                && !is_in_phrase
                && !is_no_result;
            sentence.quotes.push(quote);
            continue;
        }
        for piece in text.split_inclusive(['.', '!', '?']) {
            let words = piece.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            sentence.words.extend(words.map(str::to_lowercase));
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

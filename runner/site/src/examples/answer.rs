//! Picks the value that answers a part's question from all the values that its text mentions.
//!
//! Recent pages highlight that value. On older ones, only the words around it give it away.

use super::sentence::{Quote, Sentence, prose};
use crate::article::Article;

/// Words that show a sentence to sum up.
const CONCLUDES: &str = "example|total|so|thus|therefore|answer|after";
/// Words that show a sentence to set the task, unless it speaks of the example.
const SETS_THE_TASK: &str = "your|actual|you need|to find|and find";
/// Words that come just before a result, and not before a name such as "lamp 3".
const LEADS_TO_RESULT: &str =
    "is|are|was|be|of|only|now|get|gives|takes|requires|produce|produces|answer|therefore";
/// Words that show a question to ask for a number.
const ASKS_FOR_NUMBER: &str = "many|much|long|far|number|sum|total|value|score|product|get";

/// What a part asks.
pub struct Question(Vec<Sentence>);

impl Question {
    /// The sentences of a part that end in a question mark.
    pub fn of(article: &Article) -> Self {
        Self(prose(article).into_iter().filter(|sentence| sentence.is_question).collect())
    }

    /// What a passage comes to: its last highlighted value or, failing that, its last result.
    pub fn answer(&self, passage: &[Sentence]) -> Option<String> {
        // The rules come before the example, and highlight values of their own.
        let start = passage.iter().position(|sentence| sentence.says("example|suppose|above"));
        let mut statements: Vec<_> = passage[start.unwrap_or(0)..].iter().collect();
        statements.retain(|sentence| !sentence.is_question && !sentence.quotes.is_empty());
        if let Some(sentence) = statements.iter().rfind(|sentence| sentence.has_highlight()) {
            // A single highlighted symbol is a picture's mark.
            let could_answer = |quote: &Quote| quote.is_number() || quote.value.len() > 1;
            return stated_value(sentence, |quote| quote.is_highlighted && could_answer(quote));
        }
        let at = statements.iter().rposition(|sentence| self.may_be_answered_in(sentence))?;
        // A value that the text goes on from is only a step, unless its sentence sums up.
        if at + 1 < statements.len() && !self.is_concluded_by(statements[at]) {
            return None;
        }
        stated_value(statements[at], |quote| self.is_new(quote) && self.is_result(quote))
    }

    /// Whether a sentence states a result, or sums up with a number that may be one.
    pub fn may_be_answered_in(&self, sentence: &Sentence) -> bool {
        if sentence.is_question || (sentence.says(SETS_THE_TASK) && !sentence.says("example")) {
            return false;
        }
        let sums_up = self.is_concluded_by(sentence);
        let mut quotes = sentence.quotes.iter().filter(|quote| self.is_new(quote));
        quotes.any(|quote| self.is_result(quote) || (sums_up && quote.is_number()))
    }

    /// Whether a value is a word, and the question may be asking for one.
    fn accepts_word(&self, quote: &Quote) -> bool {
        let is_word = quote.text.len() > 2 && quote.text.chars().all(char::is_alphanumeric);
        is_word && !self.0.is_empty() && !self.says(ASKS_FOR_NUMBER)
    }

    /// Whether a value is worded as a result.
    fn is_result(&self, quote: &Quote) -> bool {
        let is_led_to = LEADS_TO_RESULT.split('|').any(|word| word == quote.word_before);
        if quote.is_number() {
            // As in "7 jars", where the question is how many jars there are.
            let has_unit = self.uses(&quote.word_after);
            is_led_to || has_unit || quote.is_emphasis || quote.text.contains(" = ")
        } else {
            let is_named = self.uses(&quote.word_before) || quote.word_after == "is";
            (is_led_to || is_named) && self.accepts_word(quote)
        }
    }

    /// Whether a value is neither a detail, nor one that the question itself gives.
    fn is_new(&self, quote: &Quote) -> bool {
        let mut given = self.0.iter().flat_map(|sentence| &sentence.quotes);
        let is_given = given.any(|given| given.text == quote.value) || self.says(&quote.value);
        !quote.is_aside && !is_given
    }

    /// Whether a sentence sums up or repeats words of the question.
    fn is_concluded_by(&self, sentence: &Sentence) -> bool {
        let repeated = sentence.words.iter().filter(|word| word.len() > 4 && self.says(word));
        sentence.says(CONCLUDES) || repeated.count() > 1
    }

    /// Whether the question has this word. Short words such as "the" don't count.
    fn uses(&self, word: &str) -> bool {
        word.len() > 3 && self.says(word)
    }

    fn says(&self, phrases: &str) -> bool {
        self.0.iter().any(|sentence| sentence.says(phrases))
    }
}

/// The result that a sentence states. Of several different ones, only the total of a sum counts.
fn stated_value(sentence: &Sentence, is_result: impl Fn(&Quote) -> bool) -> Option<String> {
    let quotes: Vec<_> = sentence.quotes.iter().filter(|quote| is_result(quote)).collect();
    let last = quotes.last()?;
    let is_sum = last.text.contains(" = ") || sentence.says("together|produces");
    let is_clear = is_sum || quotes.iter().all(|quote| quote.value == last.value);
    is_clear.then(|| last.value.clone())
}

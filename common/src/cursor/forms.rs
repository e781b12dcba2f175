//! Trying several forms of a line.

use super::pattern::Miss;
use super::quick::without_blanks;
use super::{Cursor, Fields};
use crate::{ParseError, Result};

/// The forms tried so far; see [`Cursor::either`].
#[must_use = "`end` gives the result"]
pub struct Forms<'c, 'a, T> {
    text: &'c mut Cursor<'a>,
    outcome: Option<Result<T>>,
    /// The furthest place at which a form lacked a word, and the words that would have done there.
    lacking: (&'a [u8], Vec<&'c [u8]>),
    /// The furthest error of a field.
    refusal: Option<ParseError>,
}

impl<'a> Cursor<'a> {
    /// Tries [patterns](Self::scan) in turn. The first that matches all that is left makes the
    /// value. If none does, the error is that of the one that got furthest.
    ///
    /// ```
    /// let moves = |text| {
    ///     common::lines(text, |line| {
    ///         line.either("wait", |()| 0).or("up {}", |n: i32| n).or("down {}", |n: i32| -n).end()
    ///     })
    /// };
    /// assert_eq!(moves("down 2\nwait"), Ok(vec![-2, 0]));
    /// assert_eq!(moves("down x").unwrap_err().to_string(), "line 1, column 6: expected a number");
    /// ```
    #[inline(always)]
    pub fn either<'c, F: Fields<'a>, T>(
        &'c mut self,
        pattern: &'c str,
        make: impl FnOnce(F) -> T,
    ) -> Forms<'c, 'a, T> {
        let lacking = (self.unread, Vec::new());
        Forms { text: self, outcome: None, lacking, refusal: None }.or(pattern, make)
    }
}

impl<'c, 'a, T> Forms<'c, 'a, T> {
    /// Tries another form, unless one has matched.
    #[inline(always)]
    pub fn or<F: Fields<'a>>(mut self, pattern: &'c str, make: impl FnOnce(F) -> T) -> Self {
        if self.outcome.is_none() {
            let mut text = self.text.clone();
            match F::read(&mut text, pattern) {
                Ok(fields) if text.is_done() => {
                    self.text.unread = text.unread;
                    self.outcome = Some(Ok(make(fields)));
                }
                Ok(_) => self.note(Miss::Word((without_blanks(text.unread), b"\n"))),
                Err(miss) => self.note(miss),
            }
        }
        self
    }

    /// The value of the form that matched.
    #[inline]
    #[expect(clippy::missing_panics_doc, reason = "`either` always tries a form")]
    pub fn end(self) -> Result<T> {
        self.outcome.unwrap_or_else(|| {
            let (at, words) = self.lacking;
            let lack = (!words.is_empty()).then(|| self.text.over(at).lacks(&words));
            let errors = lack.into_iter().chain(self.refusal);
            Err(errors.max_by_key(ParseError::place).expect("a form was tried, and missed"))
        })
    }

    fn note(&mut self, miss: Miss<'a, 'c>) {
        let (furthest, words) = &mut self.lacking;
        match miss {
            Miss::Word((at, word)) => {
                if at.len() < furthest.len() {
                    *furthest = at;
                    words.clear();
                }
                if at.len() == furthest.len() && !words.contains(&word) {
                    words.push(word);
                }
            }
            Miss::Field(error) => {
                if self.refusal.as_ref().map(ParseError::place) < Some(error.place()) {
                    self.refusal = Some(error);
                }
            }
            Miss::Count(error) => self.outcome = Some(Err(error)),
        }
    }
}

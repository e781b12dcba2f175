//! Reading text that follows a pattern.
//!
//! A pattern is literals with a `{}` between each two. All that cuts it up is inlined, so the
//! compiler does the cutting, and what is left is a row of comparisons and numbers.

use super::list::unit_length;
use super::literal::{Lack, Spacing};
use super::quick::without_blanks;
use super::{Cursor, Field, is_space};
use crate::{ParseError, Result};

/// Why a pattern didn't match. A wrong word is only noted, as another form may yet match.
pub enum Miss<'a, 'p> {
    /// The text lacks a word of the pattern.
    Word(Lack<'a, 'p>),
    /// A field refused its text.
    Field(ParseError),
    /// The pattern doesn't suit the type, whatever the text.
    Count(ParseError),
}

impl<'a> Cursor<'a> {
    /// Reads text that follows `pattern`, and gives a value for each `{}`: a tuple, an array, or a
    /// lone [`Field`]. If the text departs from the pattern, the cursor stays where it was.
    ///
    /// A space stands for one or more blanks, and may be left out after a comma. A string runs to
    /// the pattern's next words, or else to the end of the line.
    ///
    /// ```
    /// let mut line = common::Cursor::new("1-3 a: abcde");
    /// assert_eq!(line.scan("{}-{} {}: {}"), Ok((1, 3, 'a', "abcde")));
    ///
    /// let error = common::Cursor::new("p=0,4 w=3,-3").scan::<[i32; 4]>("p={},{} v={},{}");
    /// assert_eq!(error.unwrap_err().to_string(), "line 1, column 7: expected `v=`");
    /// ```
    #[inline(always)]
    pub fn scan<T: Fields<'a>>(&mut self, pattern: &str) -> Result<T> {
        let mut text = self.clone();
        match T::read(&mut text, pattern) {
            Ok(fields) => {
                self.unread = text.unread;
                Ok(fields)
            }
            Err(miss) => {
                self.keep_up();
                Err(match miss {
                    Miss::Word((at, word)) => self.over(at).lacks(&[word]),
                    Miss::Field(error) | Miss::Count(error) => error,
                })
            }
        }
    }

    /// Reads the first literal of a pattern of `N` fields, and gives those that follow each field.
    #[inline(always)]
    fn begin<'p, const N: usize>(
        &mut self,
        pattern: &'p str,
    ) -> Result<[&'p [u8]; N], Miss<'a, 'p>> {
        let Some((first, later)) = cut(pattern.as_bytes()) else {
            let found = pattern.matches("{}").count();
            let message = format!("the type asks for {N} `{{}}`, but {pattern:?} has {found}");
            return Err(Miss::Count(self.error(message)));
        };
        self.unread = self.after(first, Spacing::Loose).map_err(Miss::Word)?;
        Ok(later)
    }

    /// Reads a field and the literal after it.
    #[inline(always)]
    fn field<'p, T: Field<'a>>(&mut self, mut literal: &'p [u8]) -> Result<T, Miss<'a, 'p>> {
        let value = if T::OPEN_ENDED {
            self.skip_blanks();
            if T::IS_LIST && self.clone().finds_empty_list(literal) {
                // One run of blanks has served for both sides of the list.
                literal = without_blanks(literal);
            }
            let length = self.length_before(literal, T::IS_LIST).map_err(Miss::Word)?;
            let (piece, rest) = self.unread.split_at(length);
            self.unread = rest;
            self.over(piece).whole(T::read, "the end of the field")
        } else {
            T::read(self)
        };
        let value = value.map_err(Miss::Field)?;
        self.unread = self.after(literal, Spacing::Loose).map_err(Miss::Word)?;
        Ok(value)
    }

    /// Whether the words of `literal` come at once. If they are only the start of a longer word, as
    /// `(` is of `(a)`, that may be an item, so they must not come again.
    fn finds_empty_list(self, literal: &[u8]) -> bool {
        let words = without_blanks(literal);
        if words.is_empty() || self.after(words, Spacing::Loose).is_err() {
            return false;
        }
        let first_word = words.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        let goes_on = self.text()[first_word..].starts_with(|c| !is_space(c));
        !goes_on || self.length_before(literal, true).is_err()
    }

    /// The length of an open-ended field: up to `literal`, or if that is empty to the line's end.
    #[inline(always)]
    fn length_before<'p>(&self, literal: &'p [u8], is_list: bool) -> Result<usize, Lack<'a, 'p>> {
        let Some(first) = literal.first() else { return Ok(self.clone().next_line().unread.len()) };
        let stops = |byte: &u8| match byte {
            b'\n' | b'\r' => true,
            b' ' | b'\t' | 0xc2 if matches!(first, b' ' | b'\t') => true,
            _ => byte.eq_ignore_ascii_case(first),
        };
        let step = |text: &'a [u8]| &text[if is_list { unit_length(text) } else { 1 }..];
        // If no try matches, the one that matched most shows where the text departs.
        let (mut rest, mut most, mut best) = (self.unread, 0, (self.unread, literal));
        loop {
            while rest.first().is_some_and(|byte| !stops(byte)) {
                rest = step(rest);
            }
            let Err((at, word)) = self.over(rest).after(literal, Spacing::Loose) else {
                return Ok(self.unread.len() - rest.len());
            };
            let alike = at.iter().zip(word).take_while(|(a, b)| a == b).count();
            let reached = word.as_ptr().addr() + alike;
            if reached > most {
                (most, best) = (reached, (at, word));
            }
            rest = match rest {
                [] | [b'\n' | b'\r', ..] => return Err(best),
                [b' ' | b'\t', ..] | [0xc2, 0xa0, ..] => without_blanks(rest),
                _ => step(rest),
            };
        }
    }
}

/// The literal before the first `{}` and the one after each, if there are exactly `N`.
#[inline(always)]
fn cut<const N: usize>(pattern: &[u8]) -> Option<(&[u8], [&[u8]; N])> {
    let (first, mut rest) = pattern.split_at(next_hole(pattern));
    let mut later = [first; N];
    for literal in &mut later {
        rest = rest.get(2..)?;
        (*literal, rest) = rest.split_at(next_hole(rest));
    }
    rest.is_empty().then_some((first, later))
}

#[inline(always)]
fn next_hole(pattern: &[u8]) -> usize {
    pattern.windows(2).position(|pair| pair == b"{}").unwrap_or(pattern.len())
}

/// What a whole [pattern](Cursor::scan) can give: a [`Field`], or a tuple or an array of up to
/// twelve.
pub trait Fields<'a>: Read<'a> {}

impl<'a, T: Read<'a>> Fields<'a> for T {}

/// Not exported, so that it is free to change.
pub trait Read<'a>: Sized {
    fn read<'p>(text: &mut Cursor<'a>, pattern: &'p str) -> Result<Self, Miss<'a, 'p>>;
}

impl<'a, T: Field<'a>> Read<'a> for T {
    #[inline(always)]
    fn read<'p>(text: &mut Cursor<'a>, pattern: &'p str) -> Result<Self, Miss<'a, 'p>> {
        let [literal] = text.begin(pattern)?;
        text.field(literal)
    }
}

/// Implements `Read` for the tuple and the array of each length.
macro_rules! fields {
    ($($count:literal: $($type:ident $literal:ident)*;)*) => {$(
        impl<'a, $($type: Field<'a>),*> Read<'a> for ($($type,)*) {
            #[inline(always)]
            fn read<'p>(text: &mut Cursor<'a>, pattern: &'p str) -> Result<Self, Miss<'a, 'p>> {
                let [$($literal),*] = text.begin(pattern)?;
                Ok(($(text.field::<$type>($literal)?,)*))
            }
        }

        impl<'a, T: Field<'a>> Read<'a> for [T; $count] {
            #[inline(always)]
            fn read<'p>(text: &mut Cursor<'a>, pattern: &'p str) -> Result<Self, Miss<'a, 'p>> {
                let [$($literal),*] = text.begin(pattern)?;
                Ok([$(text.field($literal)?),*])
            }
        }
    )*};
}
fields! {
    0:;
    1: A a;
    2: A a B b;
    3: A a B b C c;
    4: A a B b C c D d;
    5: A a B b C c D d E e;
    6: A a B b C c D d E e F f;
    7: A a B b C c D d E e F f G g;
    8: A a B b C c D d E e F f G g H h;
    9: A a B b C c D d E e F f G g H h I i;
    10: A a B b C c D d E e F f G g H h I i J j;
    11: A a B b C c D d E e F f G g H h I i J j K k;
    12: A a B b C c D d E e F f G g H h I i J j K k L l;
}

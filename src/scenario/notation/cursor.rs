//! A place in a statement.

use std::ops::Range;

use crate::scenario::Refusal;
use crate::text::{has_unprintable, lowered, tidied};

/// Room for the longest run of draws, listed one by one.
const MAX_BYTES: usize = 32_000;

pub(super) struct Cursor {
    /// The statement, tidied.
    pub text: String,
    lower: String,
    /// It never rests on a space.
    pub at: usize,
}

impl Cursor {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        if text.len() > MAX_BYTES {
            return Err("this statement is too long; write a repeated draw as `heads*100`".into());
        }
        let text = tidied(text);
        if has_unprintable(&text) {
            return Err("this statement has a control character; remove it".into());
        }
        Ok(Self { lower: lowered(&text), text, at: 0 })
    }

    /// What is left, in lower case.
    pub fn rest(&self) -> &str {
        &self.lower[self.at..]
    }

    pub fn rest_as_typed(&self) -> &str {
        &self.text[self.at..]
    }

    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
        self.at += usize::from(self.rest().starts_with(' '));
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.is_at(word) && starts_with_word(self.rest(), word) && self.eat(word)
    }

    pub fn is_at(&self, token: &str) -> bool {
        may_stand_at(&self.lower, self.at, token) && self.rest().starts_with(token)
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &str {
        let (start, length) =
            (self.at, self.rest().find(|it| !test(it)).unwrap_or(self.rest().len()));
        self.advance(length);
        &self.lower[start..start + length]
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Refusal> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.refuse_next(format!("a `{token}` is missing here")))
        }
    }

    /// The text from `start` up to here.
    pub fn since(&self, start: usize) -> &str {
        self.text[start..self.at].trim_end()
    }

    pub fn refuse(&self, span: Range<usize>, reason: impl Into<String>) -> Refusal {
        let end = span.start + self.text[span.clone()].trim_end().len();
        Refusal { reason: reason.into(), place: Some((self.text.clone(), span.start..end)) }
    }

    pub fn refuse_next(&self, reason: impl Into<String>) -> Refusal {
        self.refuse(self.at..self.at + self.rest().chars().next().map_or(0, char::len_utf8), reason)
    }

    pub fn refuse_rest(&self, reason: impl Into<String>) -> Refusal {
        self.refuse(self.at..self.text.len(), reason)
    }
}

/// Dozens of tokens and names are tried at each place, and the last byte rules out nearly all.
#[inline(always)]
fn may_stand_at(text: &str, at: usize, token: &str) -> bool {
    let [.., last] = token.as_bytes() else { return true };
    text.as_bytes().get(at + token.len() - 1) == Some(last)
}

/// The rest of `text`, if it starts with `token`.
pub(super) fn after<'t>(text: &'t str, token: &str) -> Option<&'t str> {
    if may_stand_at(text, 0, token) { text.strip_prefix(token) } else { None }
}

pub(super) fn starts_with_word(text: &str, word: &str) -> bool {
    after(text, word)
        .is_some_and(|rest| !rest.starts_with(|it: char| it.is_alphanumeric() || it == '_'))
}

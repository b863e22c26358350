//! Names, and the noun for what is counted.

use super::OBSERVED;
use crate::number::show;
use crate::scenario::{Phrase, Refusal};
use crate::text::{fold_case, has_unprintable, lowered, tidied};

const MAX_NAME: usize = 200;

/// The name of a variable or of one of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// As shown in diagrams: `sick`.
    pub text: String,
    /// An author's words that pick such cases out after a plural noun: `who are sick`.
    pub phrase: Option<Phrase>,
    pub(in crate::scenario) key: String,
}

impl Name {
    /// Checks a name.
    pub fn new(text: &str) -> Result<Self, Refusal> {
        if text.chars().count() > MAX_NAME {
            return Err(format!("a name can have at most {MAX_NAME} characters").into());
        }
        let name = Self::unchecked(tidied(text));
        if name.text.is_empty() {
            Err("a name cannot be empty".into())
        } else if has_unprintable(&name.text) {
            Err(format!("the name {:?} has a control character; remove it", name.text).into())
        } else if name.key == OBSERVED {
            Err(format!("`{OBSERVED}` stands for the observations; choose another name").into())
        } else {
            Ok(name)
        }
    }

    pub(in crate::scenario) fn unchecked(text: String) -> Self {
        Self { key: lowered(&text), text, phrase: None }
    }

    /// Whether `text` is this name, whatever its case and spacing.
    pub fn is(&self, text: &str) -> bool {
        self.key == fold_case(text)
    }
}

/// The noun for what is counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// The singular: `person`.
    pub one: String,
    /// The plural: `people`.
    pub many: String,
}

impl Unit {
    /// Reads `person/people`, or one word to use for both.
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let (one, many) = text.split_once('/').unwrap_or((text, text));
        Ok(Self { one: Name::new(one)?.text, many: Name::new(many)?.text })
    }

    /// The form that goes with `count`.
    pub fn for_count(&self, count: u64) -> &str {
        if count == 1 { &self.one } else { &self.many }
    }

    /// `1 person`, or `1,000 people`.
    pub fn counted(&self, count: u64) -> String {
        format!("{} {}", show::whole(count), self.for_count(count))
    }
}

impl Default for Unit {
    fn default() -> Self {
        Self { one: "case".to_owned(), many: "cases".to_owned() }
    }
}

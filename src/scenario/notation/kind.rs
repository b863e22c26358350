//! Tells what kind of thing a statement is from its shape, before any name in it is known.

use super::quantity::is_a_function;
use super::relation::EventRelation;
use super::{arithmetic, declaration};
use crate::engine::{Replacement, limits};
use crate::text::fold_case;

/// What kind of thing a statement is, which its shape alone tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// `machine: old, new`, or `x: 1 to 6`.
    Declaration,
    /// `k: heads in 10`.
    DrawTally,
    /// `A: x + y = 7`.
    NamedEvent,
    /// `independent`.
    Independent,
    /// `A and B are mutually exclusive`.
    Relation(EventRelation),
    /// `with replacement` or `without replacement`.
    Replacement(Replacement),
    /// `P(a) = 20%`.
    Given,
    /// `P(a | b)`.
    Question,
    /// `are A and B independent?`
    RelationQuestion(EventRelation),
    /// `P(a | b) / P(a)`, or `is P(a | b) > P(a)?`
    Arithmetic,
}

impl StatementKind {
    /// The kind of `text`. Anything that has no known shape is a question, and is refused as one.
    pub fn of(text: &str) -> Self {
        let text = fold_case(text);
        let declares = text.bytes().find(|it| matches!(it, b':' | b'(' | b'[')) == Some(b':');
        let asked = text.trim_end_matches(['?', ' ', '=']);
        let stated = text.trim_end_matches('.');
        match stated {
            "independent" | "independence" => Self::Independent,
            "without replacement" | "no replacement" => Self::Replacement(Replacement::Without),
            "with replacement" => Self::Replacement(Replacement::With),
            _ if declares && declaration::is_a_tally(&text) => Self::DrawTally,
            _ if declares && declaration::names_an_event(&text) => Self::NamedEvent,
            _ if declares => Self::Declaration,
            _ => match EventRelation::ending(stated) {
                Some(it) if stated.ends_with('?') || stated.starts_with("are ") => {
                    Self::RelationQuestion(it)
                }
                Some(it) => Self::Relation(it),
                None if arithmetic::is_arithmetic(&text) => Self::Arithmetic,
                None if has_a_value(asked)
                    || (asked.contains([')', ']', '=']) && !asked.ends_with([')', ']'])) =>
                {
                    Self::Given
                }
                None => Self::Question,
            },
        }
    }

    /// Whether it asks something.
    pub fn is_a_question(self) -> bool {
        matches!(self, Self::Question | Self::RelationQuestion(_) | Self::Arithmetic)
    }
}

/// Whether an equals sign follows the bracket that closes a quantity.
fn has_a_value(text: &str) -> bool {
    outside_brackets(text).contains('=')
}

/// Cuts `P(a) = 0.6, P(b) = 0.3` into its statements.
pub(in crate::scenario) fn split_givens(text: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (open, _) in text.match_indices(['(', '[']).take(limits::EQUATIONS) {
        let before = text[start..open].trim_end_matches(char::is_alphabetic);
        let (name, given) = (&text[start + before.len()..open], before.trim_end());
        let given = given
            .strip_suffix(" and")
            .map_or(given.strip_suffix(','), |it| Some(it.trim_end_matches(',')));
        if let Some(given) = given.filter(|it| is_a_function(name) && has_a_value(it)) {
            parts.push(given);
            start += before.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// Some text without its brackets or anything in them.
pub(super) fn outside_brackets(text: &str) -> String {
    let (mut outside, mut depth, mut from) = (String::new(), 0, 0);
    for (at, byte) in text.bytes().enumerate() {
        let step = match byte {
            b'(' | b'[' | b'{' => 1,
            b')' | b']' | b'}' => -1,
            _ => continue,
        };
        if depth == 0 {
            outside += &text[from..at + usize::from(step < 0)];
        }
        (depth, from) = (depth + step, at + 1);
    }
    if depth == 0 { outside + &text[from..] } else { outside }
}

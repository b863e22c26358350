//! Reads the names in an event: of values, of variables and of other events, known or new.

use std::ops::Range;

use super::Parser;
use crate::engine::Event;
use crate::scenario::notation::cursor::{after, starts_with_word};
use crate::scenario::notation::ordinal::is_numbered;
use crate::scenario::{Name, Refusal, Variable};

const SIGNS: &str = "&|,()[]∩∪∧∨∣*=<>≤≥≠¬′ᶜ^";

const WORDS: [&str; 5] = ["and", "but not", "or", "nor", "given"];

impl<'a> Parser<'a> {
    /// Takes the `no` of `no rain`, but not one that is a name of its own.
    pub(super) fn is_after_no(&mut self) -> bool {
        self.cursor.rest().strip_prefix("no ").is_some_and(|rest| !ends_name(&format!(" {rest}")))
            && self.cursor.eat_word("no")
    }

    /// Takes the first word of `both a and b` or `either a or b`, if its second follows.
    pub(super) fn eat_opening(&mut self, word: &str, joiner: &str) -> bool {
        let rest = self.cursor.rest();
        rest.starts_with(word)
            && rest.split([')', '|']).next().is_some_and(|it| it.contains(joiner))
            && self.cursor.eat(word)
    }

    /// Takes the `both` of `a or b or both`, which adds nothing.
    pub(super) fn eat_both(&mut self) -> bool {
        self.cursor.rest().strip_prefix("both").is_some_and(ends_name)
            && !self.vocabulary.has_value("both")
            && self.cursor.eat("both")
    }

    /// A number that stands alone, if just one variable has it as a value.
    pub(super) fn bare_number(&mut self) -> Option<Event> {
        let numeric =
            self.vocabulary.variables().iter().enumerate().filter(|(_, it)| it.numbers.is_some());
        let mut found =
            numeric.filter_map(|(at, it)| Some((at, self.longest(it.values.iter().zip(0..))?)));
        let (Some((variable, (length, value))), None) = (found.next(), found.next()) else {
            return None;
        };
        self.cursor.advance(length);
        Some(self.vocabulary.event(variable, value))
    }

    /// The longest of some names that stands here, and whatever goes with it.
    pub(super) fn longest<'n, T>(
        &self,
        names: impl Iterator<Item = (&'n Name, T)>,
    ) -> Option<(usize, T)> {
        let rest = self.cursor.rest();
        let here = names.filter(|(name, _)| after(rest, &name.key).is_some_and(ends_name));
        here.map(|(name, found)| (name.key.len(), found)).max_by_key(|(length, _)| *length)
    }

    /// The length of the longest variable's name that stands here, and that variable.
    pub(super) fn variable_here(&self) -> Option<(usize, usize)> {
        let variables = self.vocabulary.variables().iter().enumerate();
        self.longest(variables.filter_map(|(at, variable)| Some((variable.name()?, at))))
    }

    /// Takes the name of an event, and reads what it stands for.
    pub(super) fn named_event(&mut self) -> Option<Result<Event, Refusal>> {
        let (length, text) =
            self.longest(self.vocabulary.named_events().iter().map(|(name, text)| (name, text)))?;
        let read = Parser::new(text, &self.vocabulary, false).and_then(|mut inner| {
            (inner.depth, inner.terms) = (self.depth, self.terms);
            inner.count_term()?;
            let event = inner.nested(Parser::event)?;
            inner.finish().map(|()| (event, inner.terms))
        });
        self.cursor.advance(length);
        Some(read.map(|(event, terms)| {
            self.terms = terms;
            event
        }))
    }

    pub(super) fn known_value(&mut self) -> Result<Option<Event>, Refusal> {
        let names =
            self.vocabulary.named_values().map(|(name, variable, value)| (name, (variable, value)));
        let Some((length, (variable, value))) = self.longest(names) else { return Ok(None) };
        if self.vocabulary.is_shared(variable, value) {
            let reason = format!(
                "two variables have this value; say which, as in `{}`",
                self.vocabulary.write_value(variable, value)
            );
            return Err(self.cursor.refuse(self.cursor.at..self.cursor.at + length, reason));
        }
        self.cursor.advance(length);
        Ok(Some(self.vocabulary.event(variable, value)))
    }

    /// What follows the name of a variable.
    pub(super) fn value_of(&mut self, variable: usize, start: usize) -> Result<Event, Refusal> {
        let differs = self.cursor.eat("!=") || self.cursor.eat("≠");
        if !differs && self.cursor.rest().starts_with(['<', '>', '≤', '≥']) {
            let reason = "only a variable whose values are all numbers can be compared; list the values that you mean, with `or` between them";
            return Err(self.cursor.refuse(start..self.cursor.at, reason));
        } else if !differs && !self.cursor.eat("==") && !self.cursor.eat("=") {
            self.whole.push((variable, start..start + self.cursor.since(start).len()));
            return Ok(Event::EVERYONE);
        }
        let values = &self.vocabulary.variables()[variable].values;
        let Some((length, value)) = self.longest(values.iter().zip(0..)) else {
            let (span, names) = (self.unknown_name(), values.iter().map(|it| it.text.as_str()));
            let help = crate::text::suggestion(&self.cursor.text[span.clone()], names);
            return Err(self.cursor.refuse(span, format!("this is not one of its values; {help}")));
        };
        self.cursor.advance(length);
        let event = self.vocabulary.event(variable, value);
        Ok(if differs { event.opposite() } else { event })
    }

    pub fn unknown_name(&self) -> Range<usize> {
        let rest = self.cursor.rest();
        let length = rest
            .char_indices()
            .map(|(at, _)| at)
            .find(|at| ends_name(&rest[*at..]))
            .unwrap_or(rest.len());
        self.cursor.at..self.cursor.at + length
    }

    /// Whether each letter of a word is a value, as in a book's `HHT`.
    fn is_spelt_from_values(&self, word: &str) -> bool {
        let is_a_value = |letter: char| {
            self.vocabulary.named_values().any(|(name, ..)| name.is(&letter.to_string()))
        };
        word.chars().count() > 1 && word.chars().all(is_a_value)
    }

    pub(super) fn new_name(&mut self) -> Result<Event, Refusal> {
        let span = self.unknown_name();
        let (text, after) =
            (&self.cursor.text[span.clone()], self.cursor.text[span.end..].trim_start());
        let reason = if text.is_empty() {
            "a name is missing here".to_owned()
        } else if !after.contains([')', ']']) && self.cursor.text.contains('(') {
            "a `)` is missing after this".to_owned()
        } else if !self.may_add && is_numbered(text) {
            "a numbered draw is of one declared variable, as in `second red` or `first x + second x > 7`; to draw \
             cases from a table, list their kinds as the values of one variable"
                .to_owned()
        } else if after.starts_with(['=', '<', '>', '≤', '≥', '≠', '!']) {
            format!(
                "only a declared variable can be compared; add a statement such as `{text}: 1 to 6`"
            )
        } else if !self.may_add && self.is_spelt_from_values(text) {
            let letters: Vec<String> = text.chars().map(String::from).collect();
            format!("for one draw after another, write `{}`", letters.join(", "))
        } else if !self.may_add {
            self.vocabulary.unknown(text)
        } else if text.contains(['/', '\\']) || text.contains(" + ") || text.contains(" U ") {
            "write | for “given”, & for “and”, and the word `or`".to_owned()
        } else {
            match Name::new(text)
                .and_then(|name| self.vocabulary.to_mut().add(Variable::yes_or_no(name)))
            {
                Ok(variable) => {
                    self.cursor.advance(span.len());
                    return Ok(self.vocabulary.event(variable, 0));
                }
                Err(refusal) => refusal.reason,
            }
        };
        Err(self.cursor.refuse(span, reason))
    }
}

/// Whether a name can end just before `rest`.
pub(in crate::scenario::notation) fn ends_name(rest: &str) -> bool {
    let next = rest.trim_start();
    let is_a_prime =
        next.strip_prefix(['\'', '’']).is_some_and(|it| !it.starts_with(char::is_alphanumeric));
    next.is_empty()
        || is_a_prime
        || next.starts_with(|it| SIGNS.contains(it))
        || next.starts_with("!=")
        || (next.len() < rest.len() && WORDS.iter().any(|word| starts_with_word(next, word)))
}

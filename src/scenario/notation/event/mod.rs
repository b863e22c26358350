//! Reads events.
//!
//! ```text
//! event   = either | both {"," both}
//! either  = both {("or" | "∪") both} ["but not" either]
//! both    = single {("&" | "and" | "∩") single}
//! single  = signed ["*" count]
//! signed  = ("not" | "no" | "¬" | "next" | ordinal) signed | "neither" signed {"nor" signed} | simple {"'"}
//!         | "both" both | "either" either
//! simple  = value | variable ["=" value] | comparison | "even" | "odd" | "observed" | "(" event ")"
//! ```
//!
//! A comma means "and", except before a value of a variable that has been named: that is drawn again.

mod list;
mod names;

use std::borrow::Cow;
use std::ops::Range;

use super::Cursor;
use super::cursor::starts_with_word;
use crate::engine::{Event, EventTerm, Quantity, limits};
use crate::scenario::vocabulary::{ANYTHING, OBSERVED};
use crate::scenario::{Refusal, Vocabulary};
pub(super) use names::ends_name;

const MAX_DEPTH: usize = 24;
const MAX_TERMS: usize = 64;
const ONE_OR_BOTH: &str = "this could deny one or both; write `neither a nor b`, or `(not a) or b`";

pub(super) struct Parser<'a> {
    pub cursor: Cursor,
    pub vocabulary: Cow<'a, Vocabulary>,
    pub may_add: bool,
    /// Variables that were named without a value, and where.
    pub whole: Vec<(usize, Range<usize>)>,
    /// Where the part before the bar ends.
    pub subject_end: usize,
    /// The quantities read so far, if it is reading arithmetic on them.
    pub operands: Option<Vec<(Quantity, Range<usize>)>>,
    depth: usize,
    terms: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &str, vocabulary: &'a Vocabulary, may_add: bool) -> Result<Self, Refusal> {
        let (cursor, vocabulary) = (Cursor::new(text)?, Cow::Borrowed(vocabulary));
        Ok(Self {
            cursor,
            vocabulary,
            may_add,
            whole: Vec::new(),
            subject_end: 0,
            operands: None,
            depth: 0,
            terms: 0,
        })
    }

    /// Runs a rule one level further down.
    pub fn nested<T>(&mut self, rule: fn(&mut Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.cursor.refuse_next("this is nested too deeply; say it more simply"));
        }
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// How many operators have been counted, for a rule that is only looking ahead to put back.
    pub fn progress(&self) -> usize {
        self.terms
    }

    pub fn restore(&mut self, terms: usize) {
        self.terms = terms;
    }

    /// Counts one more operator, since each can cost a pass over every combination.
    pub fn count_term(&mut self) -> Result<(), Refusal> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(self
                .cursor
                .refuse_next(format!("a statement can have at most {MAX_TERMS} parts")));
        }
        Ok(())
    }

    /// An event, and whether `or` joined it.
    fn either(&mut self) -> Result<(Event, bool), Refusal> {
        let start = self.cursor.at;
        let (mut any, mut has_options) = (self.both()?, false);
        let mut all = any.clone();
        while self.cursor.eat_word("or") || self.cursor.eat("∪") || self.cursor.eat("∨") {
            self.count_term()?;
            if has_options && self.eat_both() {
                break;
            }
            let (own_start, option) = (self.cursor.at, self.both()?);
            self.need_a_place(&option, &any, own_start)?;
            let wider = any.or(&option);
            // In `not 5 or 6`, the 6 would add nothing.
            let text = self.cursor.since(start);
            if wider == any && !text.contains('(') && text.to_lowercase().starts_with("not ") {
                return Err(self.cursor.refuse(start..self.cursor.at, ONE_OR_BOTH));
            }
            (any, all, has_options) = (wider, all.and(&option), true);
            self.need_values(start)?;
            if any.any_term(&|term| matches!(term, EventTerm::Next(..))) {
                return Err(self.cursor.refuse(
                    start..self.cursor.at,
                    "put `or` inside `next`, as in next (red or blue)",
                ));
            }
        }
        if self.cursor.eat_word("but not") {
            let excepted =
                if has_options && self.eat_both() { all } else { self.nested(Self::either)?.0 };
            self.need_values(start)?;
            any = any.and(&excepted.opposite());
        }
        Ok((any, has_options))
    }

    fn both(&mut self) -> Result<Event, Refusal> {
        let start = self.cursor.at;
        let mut all = self.nested(Self::single)?;
        while self.cursor.eat("&&")
            || self.cursor.eat("&")
            || self.cursor.eat_word("and")
            || self.cursor.eat("∩")
            || self.cursor.eat("∧")
        {
            self.count_term()?;
            let more = self.nested(Self::single)?;
            if more
                .variables()
                .into_iter()
                .any(|it| all.value_of(it).is_some() && more.value_of(it).is_some())
                && all.terms().len() + more.terms().len() == 2
            {
                let reason = "both of these are about the same draw, which has one value; for one draw after another, put a comma between them";
                return Err(self.cursor.refuse(start..self.cursor.at, reason));
            }
            if let [EventTerm::Is(..)] = more.terms() {
                self.need_a_place(&more, &all, start)?;
            }
            self.need_one_next(&more, &all, start)?;
            all = all.and(&more);
        }
        Ok(all)
    }

    pub fn signed(&mut self) -> Result<Event, Refusal> {
        let start = self.cursor.at;
        let mut event = if let Some(event) = self.known_value()? {
            event
        } else if let Some(event) = self.named_event() {
            event?
        } else if let Some(event) = self.compared_draws() {
            event?
        } else if let Some(event) = self.numbered_draw() {
            event
        } else if self.cursor.eat_word("neither") {
            self.count_term()?;
            let mut either = self.nested(Self::signed)?;
            if !starts_with_word(self.cursor.rest(), "nor") {
                return Err(self.cursor.refuse_next("`nor` is missing here"));
            }
            while self.cursor.eat_word("nor") {
                self.count_term()?;
                either = either.or(&self.nested(Self::signed)?);
            }
            self.need_values(start).map(|()| either.opposite())?
        } else if self.cursor.eat_word("not")
            || self.is_after_no()
            || ["¬", "~", "!"].into_iter().any(|sign| self.cursor.eat(sign))
        {
            self.count_term()?;
            let event = self.nested(Self::signed)?;
            if starts_with_word(self.cursor.rest(), "or")
                && self.cursor.since(start).to_lowercase().starts_with("no ")
            {
                return Err(self.cursor.refuse(start..self.cursor.at + "or".len(), ONE_OR_BOTH));
            }
            self.need_values(start).map(|()| event.opposite())?
        } else if self.eat_opening("both ", " and ") {
            self.nested(Self::both)?
        } else if self.eat_opening("either ", " or ") {
            self.nested(Self::either)?.0
        } else if self.cursor.eat_word("next") {
            self.next_draw(start)?
        } else {
            self.simple()?
        };
        while ["'", "’", "′", "ᶜ", "^c", "^{c}"].into_iter().any(|sign| self.cursor.eat(sign))
        {
            self.need_values(start)?;
            event = event.opposite();
        }
        Ok(event)
    }

    fn single(&mut self) -> Result<Event, Refusal> {
        let (start, event) = (self.cursor.at, self.signed()?);
        if !self.cursor.eat("*") {
            return Ok(event);
        }
        let times = self.cursor.take_while(|it| it.is_ascii_digit()).parse::<usize>();
        match (
            event.as_values().and_then(|(variable, values)| Some((variable, values.single()?))),
            times,
        ) {
            (Some((variable, value)), Ok(times @ ..=limits::DRAWS)) => {
                self.run(variable, &vec![value; times], start)
            }
            (Some(_), Ok(_)) => Err(self.too_many_draws(start)),
            _ => Err(self
                .cursor
                .refuse(start..self.cursor.at, "a star repeats one value, as in heads*3")),
        }
    }

    fn simple(&mut self) -> Result<Event, Refusal> {
        let (start, rest) = (self.cursor.at, self.cursor.rest());
        if rest.strip_prefix(OBSERVED).is_some_and(ends_name) {
            self.cursor.advance(OBSERVED.len());
            Ok(EventTerm::Observed.into())
        } else if let Some(event) = self.bare_parity() {
            event
        } else if let Some(event) = self.comparison() {
            event
        } else if self.cursor.eat("(") {
            let event = self.nested(Self::event)?;
            self.cursor.expect(")").map(|()| event)
        } else if let Some((length, variable)) = self.variable_here() {
            self.cursor.advance(length);
            self.value_of(variable, start)
        } else if self.cursor.rest().strip_prefix(ANYTHING).is_some_and(ends_name) {
            self.cursor.advance(ANYTHING.len());
            Ok(Event::EVERYONE)
        } else if let Some(event) = self.bare_number() {
            Ok(event)
        } else {
            self.new_name()
        }
    }
}

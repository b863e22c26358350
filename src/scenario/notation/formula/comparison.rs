//! Reads comparisons of formulas, and other tests on their values.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::{FormulaNode, MAX_BITS};
use crate::engine::{Event, EventTerm, IndexSet, VariableComparison};
use crate::number::Ratio;
use crate::scenario::Refusal;
use crate::scenario::notation::event::{Parser, ends_name};

/// The signs that formulas and goals share, and the orderings that satisfy each. Longer signs stand
/// before those that they begin with.
pub const SIGNS: [(&str, &[Ordering]); 8] = [
    (">=", &[Greater, Equal]),
    ("≥", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("≤", &[Less, Equal]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
];

impl Parser<'_> {
    /// Takes a comparison, if arithmetic starts here and a sign of comparison follows it.
    pub fn comparison(&mut self) -> Option<Result<Event, Refusal>> {
        let (start, counted) = (self.cursor.at, self.progress());
        if let Ok(subject) = self.sum() {
            let mut tests = signs().map(|it| it.0).chain(["is even", "is odd", "in {", "∈"]);
            if tests.any(|it| self.cursor.is_at(it)) {
                return Some(self.test_of(subject, start));
            }
        }
        self.cursor.at = start;
        self.restore(counted);
        None
    }

    /// The rest of a comparison whose first side was read from `start`.
    fn test_of(&mut self, subject: FormulaNode, start: usize) -> Result<Event, Refusal> {
        if self.cursor.eat_word("is") {
            return self.parity(&subject, start);
        } else if self.cursor.eat_word("in") || self.cursor.eat("∈") {
            return self.membership(subject, start);
        }
        let (mut sides, mut orders) = (vec![subject], Vec::new());
        while let Some((_, orderings)) = signs().find(|(sign, _)| self.cursor.eat(sign)) {
            self.count_term()?;
            orders.push(orderings);
            sides.push(self.sum()?);
        }
        if let ([FormulaNode::Variable(one), FormulaNode::Variable(two)], [[Equal]]) =
            (&sides[..], &orders[..])
            && one == two
        {
            // This is a book's P(X = x), which stands for each value.
            self.whole.push((*one, start..start + self.cursor.since(start).len()));
            return Ok(Event::EVERYONE);
        } else if let [FormulaNode::Variable(_), number] = &sides[..]
            && number.variables().is_empty()
            && self.cursor.since(start).contains('*')
        {
            let reason = "this star could multiply or repeat; for a run write `6*3`, or count draws with `k: x = 6 in 3`";
            return Err(self.cursor.refuse(start..self.cursor.at, reason));
        } else if self.is_at_a_number_after("or ") {
            return self.alternatives(sides, &orders, start);
        } else if self.is_at_a_number_after(",") {
            let reason = "for one of several values write `x in {2, 4}`, and for one draw after another `x = 2, x = 4`";
            return Err(self.cursor.refuse(start..self.cursor.at + 1, reason));
        } else if let ([FormulaNode::Variable(variable), number], [[Equal]]) =
            (sides.as_slice(), orders.as_slice())
            && number.variables().is_empty()
        {
            let value = number
                .value(&|_, _| Ratio::ZERO, MAX_BITS)
                .and_then(|it| self.vocabulary.variables()[*variable].value_at(&it));
            let reason = match number {
                FormulaNode::Number(_) => "the variable never has this value",
                _ => "the variable never has this value; a range is written `2 <= x <= 4`",
            };
            return Ok(self.vocabulary.event(
                *variable,
                value.ok_or_else(|| self.cursor.refuse(start..self.cursor.at, reason))?,
            ));
        }
        self.holding(&sides, start, &|values| {
            values
                .array_windows()
                .zip(&orders)
                .all(|([left, right], sign)| sign.contains(&left.cmp(right)))
        })
    }

    /// Whether `word` stands here, and then a number on its own.
    fn is_at_a_number_after(&self, word: &str) -> bool {
        self.cursor.rest().strip_prefix(word).map(str::trim_start).is_some_and(|rest| {
            let after =
                rest.trim_start_matches(|it: char| it.is_ascii_digit() || "./%-".contains(it));
            let is_compared = signs().any(|(sign, _)| after.trim_start().starts_with(sign));
            after.len() < rest.len()
                && ends_name(after)
                && !is_compared
                && !after.trim_start().starts_with('*')
        })
    }

    /// The rest of `x + y = 7 or 11`.
    fn alternatives(
        &mut self,
        mut sides: Vec<FormulaNode>,
        orders: &[&[Ordering]],
        start: usize,
    ) -> Result<Event, Refusal> {
        if orders != [[Equal]] {
            return Err(self.cursor.refuse(
                start..self.cursor.at + "or".len(),
                "say what the number after `or` is compared with, as in `x > 4 or x = 1`",
            ));
        }
        while self.is_at_a_number_after("or ") && self.cursor.eat_word("or") {
            self.count_term()?;
            sides.push(self.sum()?);
        }
        self.holding(&sides, start, &is_among)
    }

    /// `even` or `odd` on its own, if just one variable has whole numbers for values.
    pub fn bare_parity(&mut self) -> Option<Result<Event, Refusal>> {
        let is_here = |word: &str| self.cursor.rest().strip_prefix(word).is_some_and(ends_name);
        if !is_here("even") && !is_here("odd") {
            return None;
        }
        let is_whole = |numbers: &Vec<Ratio>| numbers.iter().all(|it| it.fract().is_zero());
        let variables = self.vocabulary.variables().iter().enumerate();
        // A count of draws is never meant, since that is always asked about by name.
        let mut whole = variables.filter(|(_, it)| {
            it.numbers.as_ref().is_some_and(is_whole) && it.draw_count().is_none()
        });
        match (whole.next(), whole.next()) {
            (Some((variable, _)), None) => {
                Some(self.parity(&FormulaNode::Variable(variable), self.cursor.at))
            }
            _ => None,
        }
    }

    fn parity(&mut self, subject: &FormulaNode, start: usize) -> Result<Event, Refusal> {
        let is_odd = self.cursor.eat_word("odd");
        if !is_odd {
            self.cursor.expect("even")?;
        }
        self.holding(std::slice::from_ref(subject), start, &|values| {
            values[0].fract().is_zero() && (values[0].floor() % 2i8 != 0) == is_odd
        })
    }

    fn membership(&mut self, subject: FormulaNode, start: usize) -> Result<Event, Refusal> {
        self.cursor.expect("{")?;
        let mut sides = vec![subject];
        while sides.len() == 1 || self.cursor.eat(",") {
            let (own_start, member) = (self.cursor.at, self.sum()?);
            if member.variables().is_empty()
                && self.cursor.since(own_start).trim_start_matches(['-', '−']).contains(['-', '−'])
            {
                return Err(self.cursor.refuse(
                    own_start..self.cursor.at,
                    "list each value, or write a range as `1 <= x <= 3`",
                ));
            }
            sides.push(member);
        }
        self.cursor.expect("}")?;
        self.holding(&sides, start, &is_among)
    }

    /// The event that the values of some formulas pass a test, under the text read since `start`.
    fn holding(
        &self,
        sides: &[FormulaNode],
        start: usize,
        test: &dyn Fn(&[Ratio]) -> bool,
    ) -> Result<Event, Refusal> {
        let drawn: Vec<_> = sides.iter().flat_map(FormulaNode::variables).collect();
        let places: Option<Vec<usize>> = drawn.iter().map(|it| it.1).collect();
        let drawn = drawn
            .first()
            .map(|it| it.0)
            .filter(|first| drawn.iter().all(|it| it.0 == *first))
            .zip(places);
        let grid = match &drawn {
            Some((variable, places)) => self.draw_grid(*variable, places, start)?,
            None => self.grid(sides, start)?,
        };
        let values = sides
            .iter()
            .map(|side| self.values(side, &grid, start))
            .collect::<Result<Vec<_>, _>>()?;
        let mut row = Vec::new();
        let holds = |index: &usize| {
            row.clear();
            row.extend(values.iter().map(|it| it[*index].clone()));
            test(&row)
        };
        let holds = IndexSet::of((0..grid.combinations()).filter(holds), grid.combinations());
        let text = self.cursor.since(start).to_owned();
        Ok(Event::from(match drawn {
            Some((variable, places)) if grid.variables().count() == 1 => {
                EventTerm::Nth(variable, places[0], holds)
            }
            Some((variable, _)) => {
                EventTerm::Across(variable, VariableComparison { text, grid, holds }.into())
            }
            None => EventTerm::Holds(VariableComparison { text, grid, holds }.into()),
        }))
    }
}

fn is_among(values: &[Ratio]) -> bool {
    values[1..].contains(&values[0])
}

/// A formula may also say that two things differ.
pub(in crate::scenario::notation) fn signs()
-> impl Iterator<Item = (&'static str, &'static [Ordering])> {
    const UNEQUAL: [(&str, &[Ordering]); 2] = [("!=", &[Less, Greater]), ("≠", &[Less, Greater])];
    SIGNS.iter().chain(&UNEQUAL).copied()
}

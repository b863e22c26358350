//! Reads a question that is arithmetic on quantities, such as `P(a | b) / P(a | not b)`.
//!
//! ```text
//! arithmetic = ["is"] formula [sign formula] ["?"]
//! ```
//!
//! Quantities stand in the formulas where variables would.

use std::cmp::Ordering;
use std::ops::Range;

use super::formula::{FormulaNode, signs};
use super::quantity::is_a_function;
use super::{Parser, outside_brackets};
use crate::engine::{Quantity, limits};
use crate::number::Ratio;
use crate::scenario::{Refusal, Vocabulary};

/// Room for the product of any two exact answers.
const MAX_BITS: usize = 7 * limits::WEIGHT_DIGITS;

/// Arithmetic on quantities, or a comparison of two such.
#[derive(Clone, Debug)]
pub struct ArithmeticQuestion {
    /// How it was written.
    pub text: String,
    /// Each quantity, and where it stands in the text.
    pub operands: Vec<(Quantity, Range<usize>)>,
    sides: Vec<FormulaNode>,
    /// For a comparison, the orderings of its two sides that make it true.
    pub holds_if: Option<&'static [Ordering]>,
}

/// Whether a statement in lower case has a quantity and more outside its brackets, and gives nothing.
pub(super) fn is_arithmetic(text: &str) -> bool {
    let outside = outside_brackets(text.trim_end_matches(['?', ' ', '=']));
    let is_asked = text.starts_with("is ") || (text.ends_with('?') && !outside.is_empty());
    let ends_a_function = |(at, _): (usize, &str)| {
        text[..at].rsplit(|it: char| !it.is_alphanumeric()).next().is_some_and(is_a_function)
    };
    let compares = outside.contains(['=', '≈', '<', '>', '≤', '≥', '≠']);
    let calculates = || {
        let is_a_power = |it: &str| it.starts_with(|first: char| first.is_ascii_digit());
        outside.contains(['+', '-', '−', '*', '×', '/', '÷'])
            || outside.split('^').skip(1).any(is_a_power)
    };
    (if compares { is_asked } else { calculates() })
        && text.match_indices(['(', '[']).any(ends_a_function)
}

impl ArithmeticQuestion {
    /// The value of each side, given the value of each operand, unless one divides by zero or grows too long.
    pub fn sides(&self, operands: &[Ratio]) -> Option<Vec<Ratio>> {
        self.sides.iter().map(|side| side.value(&|at, _| operands[at].clone(), MAX_BITS)).collect()
    }
}

impl Vocabulary {
    /// Reads arithmetic on quantities.
    pub(in crate::scenario) fn parse_arithmetic(
        &self,
        text: &str,
    ) -> Result<ArithmeticQuestion, Refusal> {
        let text = text.trim().trim_end_matches(['?', ' ', '=']);
        let text = text
            .split_once(' ')
            .filter(|it| it.0.eq_ignore_ascii_case("is"))
            .map_or(text, |it| it.1);
        let mut parser = Parser::new(text, self, false)?;
        parser.operands = Some(Vec::new());
        let mut sides = vec![parser.sum()?];
        let holds_if = signs().find(|(sign, _)| parser.cursor.eat(sign)).map(|it| it.1);
        if holds_if.is_some() {
            sides.push(parser.sum()?);
        }
        parser.finish()?;
        Ok(ArithmeticQuestion {
            operands: parser.operands.unwrap_or_default(),
            text: parser.cursor.text,
            sides,
            holds_if,
        })
    }
}

impl Parser<'_> {
    pub fn is_at_an_operand(&self) -> bool {
        self.operands.is_some()
            && self.cursor.rest().split(['(', '[']).next().is_some_and(is_a_function)
    }

    /// In arithmetic on quantities, reads the one that must stand here if no number or bracket does,
    /// and returns its position among them.
    pub fn operand(&mut self) -> Option<Result<usize, Refusal>> {
        let is_a_word = self.cursor.rest().starts_with(char::is_alphabetic);
        // Within its brackets, formulas are about variables again.
        let (mut operands, start) = (self.operands.take_if(|_| is_a_word)?, self.cursor.at);
        Some(self.quantity().map(|quantity| {
            operands.push((quantity, start..start + self.cursor.since(start).len()));
            self.operands.insert(operands).len() - 1
        }))
    }
}

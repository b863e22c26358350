//! Reads arithmetic on variables whose values are numbers, and comparisons of it.
//!
//! ```text
//! comparison = formula (sign formula [sign formula] | "is" ("even" | "odd") | "in" "{" formula {"," formula} "}")
//! sign       = "=" | "!=" | "<" | "<=" | ">" | ">="
//! formula    = product {("+" | "-") product}
//! product    = factor {("*" | "/" | "mod") factor}
//! factor     = number | [ordinal] variable | "-" factor | "(" formula ")"
//!            | "abs(" formula ")" | ("max" | "min") "(" formula {"," formula} ")"
//! ```

mod comparison;

use dashu_int::ops::{Abs, BitTest};

use super::cursor::starts_with_word;
use super::event::Parser;
use crate::engine::{VariableFormula, VariableGrid};
use crate::number::{Ratio, read_number};
use crate::scenario::Refusal;
pub use comparison::SIGNS;
pub(super) use comparison::signs;

const FUNCTIONS: [&str; 3] = ["abs", "max", "min"];
const MAX_BITS: usize = 400;
const MAX_POWER_BITS: usize = 40_000;

type Operator = fn(Ratio, Ratio) -> Option<Ratio>;

#[derive(Clone, Debug)]
pub(super) enum FormulaNode {
    Number(Ratio),
    Variable(usize),
    /// A variable, and the place of one of its draws.
    Draw(usize, usize),
    Apply(Operator, Box<[FormulaNode; 2]>),
}

impl FormulaNode {
    fn apply(self, operator: Operator, other: Self) -> Self {
        Self::Apply(operator, Box::new([self, other]))
    }

    /// Each variable in it, with the place of its draw if that is numbered.
    pub(super) fn variables(&self) -> Vec<(usize, Option<usize>)> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(variable) => vec![(*variable, None)],
            Self::Draw(variable, place) => vec![(*variable, Some(*place))],
            Self::Apply(_, sides) => sides.iter().flat_map(Self::variables).collect(),
        }
    }

    /// Its value, unless it divides by zero or grows past `most_bits`. `of` is told a variable, and which side
    /// of the grid holds its value.
    pub fn value(&self, of: &dyn Fn(usize, usize) -> Ratio, most_bits: usize) -> Option<Ratio> {
        match self {
            Self::Number(number) => Some(number.clone()),
            Self::Variable(variable) => Some(of(*variable, *variable)),
            Self::Draw(variable, place) => Some(of(*variable, *place)),
            Self::Apply(operator, sides) => {
                let value =
                    operator(sides[0].value(of, most_bits)?, sides[1].value(of, most_bits)?)?;
                let value =
                    if value.denominator().is_one() { value } else { value.canonicalize().relax() };
                (value.numerator().bit_len().max(value.denominator().bit_len()) <= most_bits)
                    .then_some(value)
            }
        }
    }
}

/// A whole power, unless it would be far too long.
fn raised(base: Ratio, exponent: Ratio) -> Option<Ratio> {
    let times = usize::try_from(exponent.floor()).ok().filter(|_| exponent.fract().is_zero())?;
    let bits = base.numerator().bit_len().max(base.denominator().bit_len());
    (times.checked_mul(bits)? <= MAX_POWER_BITS).then(|| base.pow(times as isize))
}

impl Parser<'_> {
    /// The variable of numbers whose name starts `text`, and the length of that name.
    fn number_variable(&self, text: &str) -> Option<(usize, usize)> {
        let variables =
            self.vocabulary.variables().iter().enumerate().filter(|(_, it)| it.numbers.is_some());
        let names = variables.filter_map(|(at, variable)| Some((at, &variable.name()?.key)));
        names
            .filter(|(_, key)| starts_with_word(text, key))
            .map(|(at, key)| (at, key.len()))
            .max_by_key(|it| it.1)
    }

    pub fn has_a_variable_ahead(&self) -> bool {
        let rest = self.cursor.rest();
        let starts_a_word = |at: &usize| !rest[..*at].ends_with(char::is_alphabetic);
        let mut starts = rest.char_indices().map(|(at, _)| at).filter(starts_a_word);
        let last_word = rest.rsplit(['/', '*', ' ', '-']).next().unwrap_or(rest);
        self.number_variable(last_word).is_some()
            || (starts.any(|at| self.number_variable(&rest[at..]).is_some())
                && read_number(rest).is_err())
    }

    pub fn formula(&mut self) -> Result<VariableFormula, Refusal> {
        let start = self.cursor.at;
        let node = self.sum()?;
        let grid = self.grid(std::slice::from_ref(&node), start)?;
        let is_a_rate = grid.variables().all(|it| self.vocabulary.variables()[it].is_a_rate);
        Ok(VariableFormula {
            text: self.cursor.since(start).to_owned(),
            values: self.values(&node, &grid, start)?,
            grid,
            is_a_rate,
        })
    }

    fn grid(&self, nodes: &[FormulaNode], start: usize) -> Result<VariableGrid, Refusal> {
        let named: Vec<_> = nodes.iter().flat_map(FormulaNode::variables).collect();
        let refuse = |reason| Err(self.cursor.refuse(start..self.cursor.at, reason));
        if named.is_empty() {
            return refuse("this needs a variable whose values are numbers");
        } else if named.iter().any(|it| it.1.is_some()) {
            return refuse(
                "numbered draws can be compared only with numbers, and with other numbered draws of the same variable",
            );
        }
        Ok(VariableGrid::in_order(named.into_iter().map(|it| it.0), &self.vocabulary.sizes()))
    }

    fn values(
        &self,
        node: &FormulaNode,
        grid: &VariableGrid,
        start: usize,
    ) -> Result<Vec<Ratio>, Refusal> {
        let number = |index, variable: usize, side: usize| {
            let numbers = self.vocabulary.variables()[variable].numbers.as_ref();
            numbers.map_or_default(|it| it[grid.value(index, side)].clone())
        };
        let values = (0..grid.combinations())
            .map(|index| node.value(&|variable, side| number(index, variable, side), MAX_BITS));
        let reason = "for some values this divides by zero, grows too long, or has a power that is not a count";
        values
            .collect::<Option<_>>()
            .ok_or_else(|| self.cursor.refuse(start..self.cursor.at, reason))
    }

    pub fn sum(&mut self) -> Result<FormulaNode, Refusal> {
        let mut node = self.product()?;
        loop {
            let operator: Operator = if self.cursor.eat("+") {
                |a, b| Some(a + b)
            } else if self.cursor.eat("-") || self.cursor.eat("−") {
                |a, b| Some(a - b)
            } else {
                return Ok(node);
            };
            node = node.apply(operator, self.product()?);
        }
    }

    /// Whether something stands here that multiplies what came before with no sign, as in `2x`.
    fn is_side_by_side(&self) -> bool {
        self.is_at_an_operand() || self.number_variable(self.cursor.rest()).is_some()
    }

    /// What follows a slash. As in books, `a / P(b)P(c)` divides by both, though `1/2 x` is half of x.
    fn divisor(&mut self, dividend: &FormulaNode) -> Result<FormulaNode, Refusal> {
        let mut node = self.power()?;
        let is_glued = self.is_side_by_side() && !self.cursor.text[..self.cursor.at].ends_with(' ');
        if is_glued && matches!((dividend, &node), (FormulaNode::Number(_), FormulaNode::Number(_)))
        {
            return Err(self
                .cursor
                .refuse_next("this could be above the line or below it; write (1/2)x or 1/(2x)"));
        }
        while self.is_side_by_side()
            && !matches!((dividend, &node), (FormulaNode::Number(_), FormulaNode::Number(_)))
        {
            node = node.apply(|a, b| Some(a * b), self.power()?);
        }
        Ok(node)
    }

    fn power(&mut self) -> Result<FormulaNode, Refusal> {
        let base = self.nested(Self::factor)?;
        if !self.cursor.eat("^") {
            return Ok(base);
        }
        Ok(base.apply(raised, self.nested(Self::power)?))
    }

    fn product(&mut self) -> Result<FormulaNode, Refusal> {
        let mut node = self.power()?;
        loop {
            let operator: Operator =
                if self.cursor.eat("*") || self.cursor.eat("×") || self.is_side_by_side() {
                    |a, b| Some(a * b)
                } else if self.cursor.eat("/") || self.cursor.eat("÷") {
                    let divisor = self.divisor(&node)?;
                    node = node.apply(|a, b| (!b.is_zero()).then(|| a / b), divisor);
                    continue;
                } else if self.cursor.eat_word("mod") {
                    |a, b| (!b.is_zero()).then(|| &a - Ratio::from((&a / &b).floor()) * b)
                } else {
                    return Ok(node);
                };
            node = node.apply(operator, self.power()?);
        }
    }

    fn factor(&mut self) -> Result<FormulaNode, Refusal> {
        self.count_term()?;
        let start = self.cursor.at;
        if let Some(operand) = self.operand() {
            return operand.map(FormulaNode::Variable);
        }
        let is_numeric =
            |it: &(usize, usize, usize)| self.vocabulary.variables()[it.0].numbers.is_some();
        if let Some((variable, place, length)) =
            self.draw_of_variable(self.cursor.rest()).filter(is_numeric)
        {
            self.cursor.advance(length);
            return Ok(FormulaNode::Draw(variable, place));
        } else if let Some((variable, length)) = self.number_variable(self.cursor.rest()) {
            self.cursor.advance(length);
            return Ok(FormulaNode::Variable(variable));
        } else if self.cursor.eat("-") || self.cursor.eat("−") {
            return Ok(FormulaNode::Number(Ratio::ZERO)
                .apply(|a, b| Some(a - b), self.nested(Self::power)?));
        }
        let function = FUNCTIONS.into_iter().find(|name| self.cursor.eat_word(name));
        if function.is_some() || self.cursor.rest().starts_with('(') {
            self.cursor.expect("(")?;
            let mut node = self.sum()?;
            while matches!(function, Some("max" | "min")) && self.cursor.eat(",") {
                let operator: Operator = if function == Some("max") {
                    |a, b| Some(a.max(b))
                } else {
                    |a, b| Some(a.min(b))
                };
                node = node.apply(operator, self.sum()?);
            }
            self.cursor.expect(")")?;
            return Ok(if function == Some("abs") {
                node.apply(|a, _| Some(a.abs()), FormulaNode::Number(Ratio::ZERO))
            } else {
                node
            });
        }
        let digits =
            self.cursor.take_while(|it| it.is_ascii_digit() || it == '.' || it == '%').to_owned();
        if digits.is_empty() {
            let reason = "a number is wanted here, or a variable whose values are numbers";
            return Err(self.cursor.refuse(self.unknown_name(), reason));
        }
        read_number(&digits)
            .map(FormulaNode::Number)
            .map_err(|error| self.cursor.refuse(start..self.cursor.at, error.to_string()))
    }
}

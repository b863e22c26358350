//! Quantities from any of a lesson's scenarios, and their products.
//!
//! ```text
//! expression = number | factor {"*" factor}
//! factor     = [scenario "."] quantity
//! ```

use std::cmp::Ordering;

use super::{NamedScenario, ScenarioLookup};
use crate::engine::{EventTerm, Quantity, Value};
use crate::number::{
    BareNumberAs, Figure, Probability, Ratio, WrittenAs, read_number, read_probability, show,
};
use crate::scenario::{Observation, Scenario, VariableKind, Vocabulary};

const MAX_SCENARIOS_IN_A_STEP: usize = 4;
const MAX_FACTORS: usize = 4;

/// The scenarios that a step can name, and those it has named so far.
pub struct Scope<'a> {
    scenarios: &'a dyn ScenarioLookup,
    used: Vec<&'a NamedScenario>,
}

impl<'a> Scope<'a> {
    /// A scope in which names with no prefix belong to `own`.
    pub fn new(own: &'a NamedScenario, scenarios: &'a dyn ScenarioLookup) -> Self {
        Self { scenarios, used: vec![own] }
    }

    /// The step's own scenario, then the others it has named.
    pub fn used(&self) -> &[&'a NamedScenario] {
        &self.used
    }

    /// The vocabulary of the step's own scenario.
    pub fn vocabulary(&self) -> &'a Vocabulary {
        self.used[0].scenario.vocabulary()
    }

    /// Splits `scenario.rest` into the scenario's position among those used, and the rest.
    pub fn split<'t>(&mut self, text: &'t str) -> Result<(usize, &'t str), String> {
        let Some((key, rest)) = text.split_once('.').filter(|(key, _)| !key.contains('(')) else {
            return Ok((0, text));
        };
        let scenario = self.scenarios.find(key)?;
        if let Some(position) = self.used.iter().position(|used| used.key == scenario.key) {
            return Ok((position, rest));
        } else if self.used.len() == MAX_SCENARIOS_IN_A_STEP {
            return Err(format!("a step can use at most {MAX_SCENARIOS_IN_A_STEP} scenarios"));
        }
        self.used.push(scenario);
        Ok((self.used.len() - 1, rest))
    }
}

/// Something with a value in a step.
#[derive(Clone, Debug)]
pub enum Expression {
    /// A number as written.
    Literal(Value),
    /// One quantity or a product of several, each with the position of its scenario.
    Product(Vec<(usize, Quantity)>),
}

impl Expression {
    /// Reads an expression.
    pub fn parse(text: &str, scope: &mut Scope) -> Result<Self, String> {
        let text = text.trim();
        if text.starts_with(|first: char| first.is_ascii_digit() || first == '.')
            && !text.contains('(')
        {
            let number = read_number(text).ok().filter(|_| !is_a_share(text)).map(Value::Number);
            let probability = || {
                read_probability(text, BareNumberAs::Decimal).map(|it| Value::Probability(it.value))
            };
            return number
                .map_or_else(probability, Ok)
                .map(Self::Literal)
                .map_err(|error| error.to_string());
        }
        let (mut factors, mut rest) = (Vec::new(), Some(text));
        while let Some(text) = rest {
            if factors.len() == MAX_FACTORS {
                return Err(format!("a product can have at most {MAX_FACTORS} factors"));
            }
            let split = split_outside_brackets(text, &["*", "×"]);
            rest = split.map(|(_, _, rest)| rest);
            let (position, quantity) = scope.split(split.map_or(text, |(factor, ..)| factor))?;
            factors.push((position, read_quantity(quantity, &scope.used[position].scenario)?));
        }
        Ok(Self::Product(factors))
    }

    /// The quantities that it uses, each with the position of its scenario.
    pub fn factors(&self) -> &[(usize, Quantity)] {
        match self {
            Self::Literal(_) => &[],
            Self::Product(factors) => factors,
        }
    }

    /// Its value in a step's scenarios.
    pub fn value(&self, scenarios: &[Scenario]) -> Value {
        // A product starts from counts as they are, and not as they are rounded for show.
        let factor = |(at, quantity): &(usize, Quantity)| match (quantity, &scenarios[*at]) {
            (Quantity::Count(event), scenario) if self.factors().len() > 1 => {
                scenario.unrounded_count(event).map_or_else(|value| value, Value::Number)
            }
            (_, scenario) => scenario.value(quantity),
        };
        match self {
            Self::Literal(value) => value.clone(),
            Self::Product(factors) => {
                factors.iter().map(factor).reduce(multiply).unwrap_or(Value::Undefined)
            }
        }
    }

    /// The same expression, with a bare number taken as the kind of thing that `other` is.
    pub(super) fn like(self, other: &Self) -> Result<Self, String> {
        let is_probability =
            |(_, quantity): &(usize, Quantity)| matches!(quantity, Quantity::Probability(_));
        Ok(Self::Literal(match (self, other.factors()) {
            (Self::Literal(Value::Number(odds)), [(_, Quantity::Odds(_)), ..]) => odds_of(odds),
            (Self::Literal(Value::Probability(it)), [(_, Quantity::Odds(_)), ..]) => {
                Value::Odds(it)
            }
            (Self::Literal(Value::Number(number)), factors @ [_, ..])
                if factors.iter().all(is_probability) =>
            {
                let too_large = || {
                    format!("a probability is at most 1; did you mean {}%?", show::number(&number))
                };
                Value::Probability(Probability::new(number.clone()).ok_or_else(too_large)?)
            }
            (unchanged, _) => return Ok(unchanged),
        }))
    }

    /// Its value in writing, or the range of a quantity that is open.
    pub fn in_brief(&self, scenarios: &[Scenario]) -> String {
        match self.factors() {
            [(at, quantity)] => scenarios[*at].in_brief(quantity),
            _ => Figure::from(self.value(scenarios)).to_string(),
        }
    }

    /// The expression in notation.
    pub fn write(&self, scenarios: &[Scenario]) -> String {
        let factors = self.factors().iter().map(|(at, quantity)| scenarios[*at].write(quantity));
        match self {
            Self::Literal(value) => Figure::from(value).to_string(),
            Self::Product(_) => factors.collect::<Vec<_>>().join(" × "),
        }
    }

    /// How its value compares with `other`'s, if both have one.
    pub fn compare(&self, other: &Self, scenarios: &[Scenario]) -> Option<Ordering> {
        self.value(scenarios).compare(&other.value(scenarios))
    }
}

/// Reads a quantity that has a meaning in `scenario`.
pub(super) fn read_quantity(text: &str, scenario: &Scenario) -> Result<Quantity, String> {
    let quantity = scenario.vocabulary().parse(text).map_err(|refusal| refusal.reason)?;
    scenario.check(&quantity).map(|()| quantity).map_err(|refusal| refusal.reason)
}

/// Whether a number is written as only a probability or its odds would be.
fn is_a_share(text: &str) -> bool {
    let form = read_probability(text, BareNumberAs::Decimal).map(|reading| reading.form);
    matches!(
        form,
        Ok(WrittenAs::Odds
            | WrittenAs::Digits { bare: false, .. }
            | WrittenAs::Fraction { in_words: true, .. })
    )
}

fn multiply(one: Value, two: Value) -> Value {
    let product: Option<Ratio> = one.to_ratio().zip(two.to_ratio()).map(|(one, two)| one * two);
    match (one, two) {
        (Value::Probability(_), Value::Probability(_)) => product.and_then(Probability::new).into(),
        (Value::Odds(belief), factor) | (factor, Value::Odds(belief)) => {
            match (belief.odds(), factor) {
                (Some(odds), Value::Number(factor)) => odds_of(odds * factor),
                (None, Value::Number(factor)) if !factor.is_zero() => Value::Odds(belief),
                _ => Value::Undefined,
            }
        }
        _ => product.map_or(Value::Undefined, Value::Number),
    }
}

fn odds_of(odds: Ratio) -> Value {
    Probability::from_odds(&odds).map_or(Value::Undefined, Value::Odds)
}

/// Splits at the first of `tokens` that stands outside all brackets, and says which it was.
pub(super) fn split_outside_brackets<'t>(
    text: &'t str,
    tokens: &[&str],
) -> Option<(&'t str, usize, &'t str)> {
    let mut depth = 0usize;
    text.char_indices().find_map(|(at, character)| {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let which = tokens.iter().position(|token| depth == 0 && text[at..].starts_with(token))?;
        Some((&text[..at], which, &text[at + tokens[which].len()..]))
    })
}

/// The outcomes that a question speaks of, or else the first.
pub(super) fn implied_observations(
    question: Option<&Quantity>,
    scenario: &Scenario,
) -> Vec<Observation> {
    let Some(outcomes) = scenario.vocabulary().position(&VariableKind::Outcomes) else {
        return Vec::new();
    };
    let groups = question.map_or_default(Quantity::groups);
    let named =
        groups.given.terms().iter().chain(groups.event.terms()).find_map(|term| match term {
            EventTerm::Is(variable, values) if *variable == outcomes => {
                Some(vec![values.single()?])
            }
            EventTerm::Run(variable, values) if *variable == outcomes => Some(values.to_vec()),
            _ => None,
        });
    named.unwrap_or(vec![0]).into_iter().map(|outcome| (outcomes, outcome)).collect()
}

//! Quantities from any of a lesson's scenarios, their products, and comparisons between them.
//!
//! ```text
//! condition  = expression ("<" | "<=" | "=" | ">=" | ">") expression
//! expression = number | factor {"*" factor}
//! factor     = [scenario "."] quantity
//! ```

use std::cmp::Ordering;

use super::NamedScenario;
use crate::engine::{Names, Quantity, Situation, Value, fold_case, suggestion};
use crate::number::{Bare, Probability, Ratio, read_number, read_probability};

const MAX_SCENARIOS_IN_A_STEP: usize = 4;
const MAX_FACTORS: usize = 4;

/// The scenarios that a step can name, and those it has named so far.
#[derive(Debug)]
pub struct Scope<'a> {
    scenarios: &'a [NamedScenario],
    used: Vec<&'a NamedScenario>,
}

impl<'a> Scope<'a> {
    /// A scope in which names with no prefix belong to `own`.
    pub fn new(own: &'a NamedScenario, scenarios: &'a [NamedScenario]) -> Self {
        Self { scenarios, used: vec![own] }
    }

    /// The step's own scenario, then the others it has named.
    pub fn used(&self) -> &[&'a NamedScenario] {
        &self.used
    }

    /// The vocabulary of the step's own scenario.
    pub fn names(&self) -> &'a Names {
        self.used[0].scenario.names()
    }

    /// Splits `scenario.rest` into the scenario's position among those used, and the rest.
    pub fn split<'t>(&mut self, text: &'t str) -> Result<(usize, &'t str), String> {
        let Some((key, rest)) = text.split_once('.').filter(|(key, _)| !key.contains('(')) else {
            return Ok((0, text));
        };
        let scenario = NamedScenario::find(self.scenarios, key)?;
        if let Some(position) = self.used.iter().position(|used| used.key == scenario.key) {
            return Ok((position, rest));
        } else if self.used.len() == MAX_SCENARIOS_IN_A_STEP {
            return Err(format!("a step can use at most {MAX_SCENARIOS_IN_A_STEP} scenarios"));
        }
        self.used.push(scenario);
        Ok((self.used.len() - 1, rest))
    }
}

impl NamedScenario {
    pub(super) fn find<'a>(scenarios: &'a [Self], key: &str) -> Result<&'a Self, String> {
        scenarios.iter().find(|it| fold_case(&it.key) == fold_case(key)).ok_or_else(|| {
            let keys = scenarios.iter().map(|it| it.key.as_str());
            format!("`{}` is not a scenario; {}", key.trim(), suggestion(key, keys))
        })
    }
}

/// Something with a value in a step.
#[derive(Clone, Debug)]
pub enum Expression {
    /// A number as written.
    Literal(Value),
    /// One quantity or a product of several, each with the position of its situation.
    Product(Vec<(usize, Quantity)>),
}

impl Expression {
    /// Reads an expression.
    pub fn parse(text: &str, scope: &mut Scope) -> Result<Self, String> {
        let text = text.trim();
        if text.starts_with(|first: char| first.is_ascii_digit() || first == '.')
            && !text.contains('(')
        {
            let probability = read_probability(text, Bare::Decimal);
            let value = match probability {
                Ok(reading) => Value::Probability(reading.value),
                Err(error) => Value::Number(read_number(text).map_err(|_| error.to_string())?),
            };
            return Ok(Self::Literal(value));
        }
        let (mut factors, mut rest) = (Vec::new(), Some(text));
        while let Some(text) = rest {
            if factors.len() == MAX_FACTORS {
                return Err(format!("a product can have at most {MAX_FACTORS} factors"));
            }
            let split = split_outside_brackets(text, &["*", "×"]);
            rest = split.map(|(_, _, rest)| rest);
            let (position, quantity) = scope.split(split.map_or(text, |(factor, ..)| factor))?;
            let names = scope.used[position].scenario.names();
            factors.push((position, Quantity::parse(quantity, names).map_err(|e| e.to_string())?));
        }
        Ok(Self::Product(factors))
    }

    /// The quantities that it uses, each with the position of its situation.
    pub fn factors(&self) -> &[(usize, Quantity)] {
        match self {
            Self::Literal(_) => &[],
            Self::Product(factors) => factors,
        }
    }

    /// Its value in a step's situations.
    pub fn value(&self, situations: &[Situation]) -> Value {
        let values = self.factors().iter().map(|(at, quantity)| situations[*at].value(quantity));
        match self {
            Self::Literal(value) => value.clone(),
            Self::Product(_) => values.reduce(multiply).unwrap_or(Value::Undefined),
        }
    }

    /// The expression in notation.
    pub fn write(&self, situations: &[Situation]) -> String {
        let factors = self.factors().iter().map(|(at, quantity)| situations[*at].write(quantity));
        match self {
            Self::Literal(value) => value.to_string(),
            Self::Product(_) => factors.collect::<Vec<_>>().join(" × "),
        }
    }

    /// How its value compares with `other`'s, if both have one.
    pub fn compare(&self, other: &Self, situations: &[Situation]) -> Option<Ordering> {
        self.value(situations).compare(&other.value(situations))
    }
}

fn multiply(one: Value, two: Value) -> Value {
    let product: Option<Ratio> = one.to_ratio().zip(two.to_ratio()).map(|(one, two)| one * two);
    match (one, two) {
        (Value::Probability(_), Value::Probability(_)) => product.and_then(Probability::new).into(),
        (Value::Odds(_), _) | (_, Value::Odds(_)) => Value::Undefined,
        _ => product.map_or(Value::Undefined, Value::Number),
    }
}

/// The signs that a condition may use, and the orderings that satisfy each.
const SIGNS: [(&str, &[Ordering]); 8] = {
    use Ordering::{Equal, Greater, Less};
    [
        (">=", &[Greater, Equal]),
        ("≥", &[Greater, Equal]),
        ("<=", &[Less, Equal]),
        ("≤", &[Less, Equal]),
        ("==", &[Equal]),
        ("=", &[Equal]),
        (">", &[Greater]),
        ("<", &[Less]),
    ]
};

/// A comparison that the learner is to make true.
#[derive(Clone, Debug)]
pub struct Condition {
    left: Expression,
    right: Expression,
    satisfied_by: &'static [Ordering],
}

impl Condition {
    /// Reads a condition.
    pub fn parse(text: &str, scope: &mut Scope) -> Result<Self, String> {
        let (left, sign, right) = split_outside_brackets(text, &SIGNS.map(|(sign, _)| sign))
            .ok_or("a goal compares two things, as in `P(sick | positive) >= 50%`")?;
        let (left, right) = (Expression::parse(left, scope)?, Expression::parse(right, scope)?);
        for (one, other) in [(&left, &right), (&right, &left)] {
            if let ([(_, Quantity::Probability(_))], Expression::Literal(Value::Number(number))) =
                (one.factors(), other)
            {
                return Err(format!("a probability is at most 1; did you mean {number}%?"));
            }
        }
        Ok(Self { left, right, satisfied_by: SIGNS[sign].1 })
    }

    /// Whether it is true in a step's situations.
    pub fn holds(&self, situations: &[Situation]) -> bool {
        self.left.compare(&self.right, situations).is_some_and(|it| self.satisfied_by.contains(&it))
    }

    /// The condition in words and notation: `P(sick | positive) at least 50%`.
    pub fn write(&self, situations: &[Situation]) -> String {
        let words = match self.satisfied_by {
            [Ordering::Greater, _] => "at least",
            [Ordering::Less, _] => "at most",
            [Ordering::Greater] => "above",
            [Ordering::Less] => "below",
            _ => "equal to",
        };
        format!("{} {words} {}", self.left.write(situations), self.right.write(situations))
    }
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

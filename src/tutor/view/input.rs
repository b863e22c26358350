//! The ways in which a task is answered.

use crate::chart::MarkId;
use crate::engine::{Quantity, Value};
use crate::number::{BareNumberAs, Figure, WrittenAs, read_number, read_probability};
use crate::text::Prose;

/// How a task is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// By typing a number.
    Number(NumberKind),
    /// By setting a probability on a track, or typing it. The track has this label.
    Estimate(&'static str),
    /// By picking one of these.
    Choice(Vec<Prose>),
    /// By picking any number of groups in the diagram.
    Pick(Vec<Pickable>),
    /// By putting this number on one branch of the tree.
    Place(String, Vec<Pickable>),
    /// By pressing one of the first row of buttons.
    Press,
    /// By moving a slider to where the prompt says.
    Move,
    /// By changing the numbers until a goal is met.
    Goal,
    /// It has been answered.
    Closed,
}

impl Input {
    /// The kind of number that can be typed for it, if any can.
    pub fn typed(&self) -> Option<NumberKind> {
        match self {
            Self::Number(kind) => Some(*kind),
            Self::Estimate(_) => Some(NumberKind::Probability),
            _ => None,
        }
    }
}

/// A part of a diagram that can be picked.
#[derive(Clone, Debug, PartialEq)]
pub struct Pickable {
    /// Its marks.
    pub id: MarkId,
    /// What it is, in words.
    pub name: String,
    /// Whether it has been picked.
    pub is_picked: bool,
}

/// The kind of number that a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    /// A probability.
    Probability,
    /// Odds.
    Odds,
    /// A count.
    Count,
    /// Any other number.
    Plain,
}

impl NumberKind {
    /// The kind of number that a quantity is.
    pub fn of(quantity: &Quantity) -> Self {
        match quantity {
            Quantity::Probability(_) => Self::Probability,
            Quantity::Summary(_, formula, _) if formula.is_a_rate => Self::Probability,
            Quantity::Odds(_) => Self::Odds,
            Quantity::Count(_) | Quantity::Seen(_) => Self::Count,
            _ => Self::Plain,
        }
    }

    /// What follows `text` in a field: `%` after a bare probability, or the value of anything that
    /// had to be worked out.
    pub fn preview(self, text: &str) -> String {
        let is_bare = text.chars().all(|it| it.is_ascii_digit() || matches!(it, '.' | ','));
        let reading = read_probability(text, BareNumberAs::Percent);
        let value = match (self, reading) {
            (Self::Probability, _) if is_bare => return "%".to_owned(),
            _ if is_bare => None,
            (Self::Probability, Ok(reading)) => Some(Value::Probability(reading.value)),
            (Self::Odds, Ok(reading)) if reading.form == WrittenAs::Odds => {
                Some(Value::Odds(reading.value))
            }
            (Self::Probability, Err(_)) | (Self::Count | Self::Odds | Self::Plain, _) => {
                read_number(text).ok().map(Value::Number)
            }
        };
        let figure = value
            .map(Figure::from)
            .filter(|it| it.known().is_some_and(|shown| shown.text != text.trim()));
        figure.map_or_default(|it| format!(" {}", it.equation()))
    }
}

//! Live text: prose with holes that the engine fills, so that it stays true as sliders move.
//!
//! ```text
//! text  = { words | "**" | "{{" | "}}" | "{" hole "}" }
//! hole  = expression ["as fraction"]
//!       | expression "?" [none "/"] one "/" many
//!       | expression "vs" expression "?" lower "/" same "/" higher
//!       | "those(" event ")"
//! ```
//!
//! In the words after `?`, `#` stands for the first expression's value.

use std::cmp::Ordering;

use super::expression::split_outside_brackets;
use super::{Expression, Scope};
use crate::engine::{Event, Quantity, Value};
use crate::number::{Figure, show};
use crate::scenario::Scenario;
use crate::text::{Emphasis, Prose};

/// Text that is rendered afresh for the numbers on screen.
#[derive(Clone, Debug, Default)]
pub struct Template(Vec<TemplatePiece>);

#[derive(Clone, Debug)]
enum TemplatePiece {
    Words(String, Option<Emphasis>),
    Figure(Expression),
    Fraction(Expression),
    /// Words for none, one and many.
    Plural(Expression, [String; 3]),
    /// Words for lower, the same and higher.
    Comparison(Expression, Expression, [String; 3]),
    Those(Event),
    /// A figure in words of a program's choosing.
    Stated(String, Expression),
}

/// A hole that cannot be read: its text, and why.
pub type BadHole = (String, String);

impl Template {
    /// Text with no holes, whatever characters it holds.
    pub fn plain(text: impl Into<String>) -> Self {
        Self(vec![TemplatePiece::Words(text.into(), None)])
    }

    /// This text, and then some more with no holes.
    pub fn and_words(mut self, words: &str) -> Self {
        self.0.push(TemplatePiece::Words(words.to_owned(), None));
        self
    }

    /// This text, and then some words that give the value of an expression.
    pub fn and_figure(mut self, words: String, value: Expression) -> Self {
        self.0.push(TemplatePiece::Stated(words, value));
        self
    }

    /// Reads live text. Lines run together, and a blank line or a leading `- ` starts a new one.
    pub fn parse(text: &str, scope: &mut Scope) -> Result<Self, Vec<BadHole>> {
        let text = reflow(text);
        let (mut pieces, mut errors, mut emphasis) = (Vec::new(), Vec::new(), None);
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let length = if rest.starts_with("**") {
                emphasis = emphasis.xor(Some(Emphasis::Term));
                2
            } else if rest.starts_with("{{") || rest.starts_with("}}") {
                pieces.push(TemplatePiece::Words(rest[..1].to_owned(), emphasis));
                2
            } else if let Some(opened) = rest.strip_prefix('{') {
                let Some((hole, _)) = opened.split_once('}') else {
                    let reason = "this `{` is never closed; write `{{` for the character itself";
                    errors.push((rest.chars().take(12).collect(), reason.to_owned()));
                    break;
                };
                match TemplatePiece::parse(hole, scope) {
                    Ok(piece) => pieces.push(piece),
                    Err(reason) => errors.push((format!("{{{hole}}}"), reason)),
                }
                hole.len() + 2
            } else {
                let next = rest.bytes().skip(1).position(|it| matches!(it, b'{' | b'}' | b'*'));
                let length = next.map_or(rest.len(), |at| at + 1);
                pieces.push(TemplatePiece::Words(rest[..length].to_owned(), emphasis));
                length
            };
            rest = &rest[length..];
        }
        pieces.shrink_to_fit();
        if errors.is_empty() { Ok(Self(pieces)) } else { Err(errors) }
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The quantities whose values it shows, each with the position of its scenario.
    pub fn shown(&self) -> impl Iterator<Item = &(usize, Quantity)> {
        self.0.iter().flat_map(|piece| match piece {
            TemplatePiece::Figure(value)
            | TemplatePiece::Fraction(value)
            | TemplatePiece::Stated(_, value) => value.factors(),
            TemplatePiece::Plural(value, forms) | TemplatePiece::Comparison(value, _, forms)
                if forms.iter().any(|form| form.contains('#')) =>
            {
                value.factors()
            }
            _ => &[],
        })
    }

    /// The quantities that it shows or compares, each with the position of its scenario.
    pub fn used(&self) -> impl Iterator<Item = &(usize, Quantity)> {
        let compared = self.0.iter().flat_map(|piece| match piece {
            TemplatePiece::Comparison(value, ..) => value.factors(),
            _ => &[],
        });
        self.shown().chain(compared)
    }

    /// Each figure that stands on its own, as it is written, with what it is the value of.
    pub(super) fn numbers(
        &self,
        scenarios: &[Scenario],
    ) -> impl Iterator<Item = (String, &Expression)> {
        self.0.iter().filter_map(|piece| piece.number(scenarios))
    }

    /// The text for a step's scenarios as they now stand.
    pub fn render(&self, scenarios: &[Scenario]) -> Prose {
        self.render_with(scenarios, std::iter::repeat(Emphasis::Figure))
    }

    /// The same, for a learner who has the number at this position in hand.
    pub fn render_placing(&self, scenarios: &[Scenario], held: usize) -> Prose {
        let spent = std::iter::repeat_n(Emphasis::Spent, held);
        self.render_with(
            scenarios,
            spent.chain([Emphasis::Held]).chain(std::iter::repeat(Emphasis::Figure)),
        )
    }

    fn render_with(
        &self,
        scenarios: &[Scenario],
        mut numbers: impl Iterator<Item = Emphasis>,
    ) -> Prose {
        let mut prose = Prose::default();
        for piece in &self.0 {
            let (form, figure) = match piece {
                TemplatePiece::Words(words, emphasis) => {
                    prose.push(words, *emphasis);
                    continue;
                }
                TemplatePiece::Those(event) => {
                    prose.push(&scenarios[0].those(event), None);
                    continue;
                }
                TemplatePiece::Figure(_)
                | TemplatePiece::Fraction(_)
                | TemplatePiece::Stated(..) => {
                    prose.push(&piece.number(scenarios).map_or_default(|it| it.0), numbers.next());
                    continue;
                }
                TemplatePiece::Plural(value, [none, one, many]) => {
                    let value = value.value(scenarios);
                    let form = match value {
                        Value::Count(count) if count.number == 0 && count.exact => none,
                        _ if value.to_ratio().is_some_and(|number| number.is_one()) => one,
                        _ => many,
                    };
                    (form.as_str(), Figure::from(value).to_string())
                }
                TemplatePiece::Comparison(value, other, [lower, same, higher]) => {
                    let form = match value.compare(other, scenarios) {
                        Some(Ordering::Less) => lower,
                        Some(Ordering::Equal) => same,
                        Some(Ordering::Greater) => higher,
                        None => "not comparable with",
                    };
                    (form, value.in_brief(scenarios))
                }
            };
            for (index, words) in form.split('#').enumerate() {
                if index > 0 {
                    prose.push(&figure, Some(Emphasis::Figure));
                }
                prose.push(words, None);
            }
        }
        prose
    }
}

impl TemplatePiece {
    fn number(&self, scenarios: &[Scenario]) -> Option<(String, &Expression)> {
        match self {
            Self::Figure(value) => Some((value.in_brief(scenarios), value)),
            Self::Fraction(value) => Some((fraction(value, scenarios), value)),
            Self::Stated(words, value) => Some((words.clone(), value)),
            _ => None,
        }
    }

    fn parse(hole: &str, scope: &mut Scope) -> Result<Self, String> {
        let hole = hole.trim();
        if let Some(event) = hole.strip_circumfix("those(", ')') {
            return scope
                .vocabulary()
                .parse_event(event)
                .map(Self::Those)
                .map_err(|e| e.to_string());
        }
        let Some((subject, _, forms)) = split_outside_brackets(hole, &["?"]) else {
            return match hole.strip_suffix("as fraction") {
                Some(value) => Expression::parse(value, scope).map(Self::Fraction),
                None => Expression::parse(hole, scope).map(Self::Figure),
            };
        };
        let forms: Vec<&str> = forms.split('/').map(str::trim).collect();
        let own = |forms: [&str; 3]| forms.map(str::to_owned);
        match (split_outside_brackets(subject, &[" vs "]), forms.as_slice()) {
            (Some((value, _, other)), &[lower, same, higher]) => {
                let value = Expression::parse(value, scope)?;
                let other = Expression::parse(other, scope)?.like(&value)?;
                Ok(Self::Comparison(value, other, own([lower, same, higher])))
            }
            (Some(_), _) => Err("a comparison needs three wordings: lower / same / higher".into()),
            (None, &[one, many @ none] | &[none, one, many]) => {
                Ok(Self::Plural(Expression::parse(subject, scope)?, own([none, one, many])))
            }
            (None, _) => Err("give two wordings, one / many, or three, none / one / many".into()),
        }
    }
}

fn fraction(expression: &Expression, scenarios: &[Scenario]) -> String {
    let value = expression.value(scenarios);
    match (expression.factors(), &value) {
        ([(at, Quantity::Probability(chance))], _) => scenarios[*at].fraction(chance),
        (_, Value::Probability(probability)) => show::short_fraction(probability.ratio()),
        _ => None,
    }
    .map_or_else(|| expression.in_brief(scenarios), |fraction| fraction.text)
}

fn reflow(text: &str) -> String {
    let (mut flowed, mut gap) = (String::with_capacity(text.len()), "");
    for line in text.trim().lines().map(str::trim) {
        if line.is_empty() {
            gap = "\n\n";
            continue;
        }
        flowed.push_str(if line.starts_with("- ") && gap == " " { "\n" } else { gap });
        flowed.push_str(line);
        gap = " ";
    }
    if flowed.contains('\t') { flowed.replace('\t', " ") } else { flowed }
}

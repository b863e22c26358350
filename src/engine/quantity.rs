//! The things that can be given or asked.

use std::rc::Rc;

use super::{Event, VariableFormula};

/// P(event | given). An unconditional probability is given everyone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chance {
    /// What is asked about.
    pub event: Event,
    /// What is known: the group that is counted among.
    pub given: Event,
}

/// One number that sums up a distribution, or for an interval two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SummaryStatistic {
    /// The average.
    Mean,
    /// The likeliest value, or the least of several that tie.
    Mode,
    /// The central 90%: from the 5th percentile to the 95th.
    Interval,
}

/// Anything with a value in a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// `P(a | b)`.
    Probability(Chance),
    /// `odds(a | b)`.
    Odds(Chance),
    /// `N(a & b)`.
    Count(Event),
    /// `LR(e | h)`: how many times likelier the evidence is with the hypothesis than without.
    LikelihoodRatio(Chance),
    /// `mean(x | b)`, `mode(x | b)` or `interval(x | b)`.
    Summary(SummaryStatistic, Rc<VariableFormula>, Event),
    /// `expected(a & b)`: the count if the two were independent.
    Expected(Event),
    /// `seen(e)`: how many of the observations so far have that outcome.
    Seen(Event),
    /// `chi2()`: Pearson's statistic.
    ChiSquare,
    /// `df()`: its degrees of freedom.
    DegreesOfFreedom,
    /// `pvalue()`: its p-value.
    PValue,
}

impl Event {
    /// The chance of this event among the cases of `given`.
    pub fn among(&self, given: &Self) -> Chance {
        Chance { event: self.clone(), given: given.clone() }
    }

    /// The chance of this event among everyone.
    pub fn overall(&self) -> Chance {
        self.among(&Self::EVERYONE)
    }
}

impl Chance {
    /// The group that counts: the numerator.
    pub fn counted(&self) -> Event {
        self.given.and(&self.event)
    }

    /// Those who are in play, and do not count.
    pub fn rest(&self) -> Event {
        self.given.and(&self.event.opposite())
    }

    /// The same two events, the other way round.
    pub fn reversed(&self) -> Self {
        self.given.among(&self.event)
    }

    /// The chance of the same event among everyone else: the bottom of a likelihood ratio.
    pub fn otherwise(&self) -> Self {
        self.event.among(&self.given.opposite())
    }

    /// The same chance with each of its events changed.
    pub fn map(&self, change: impl Fn(&Event) -> Event) -> Self {
        Self { event: change(&self.event), given: change(&self.given) }
    }
}

impl Quantity {
    /// The probability behind it, if it is one in some form.
    pub fn chance(&self) -> Option<&Chance> {
        match self {
            Self::Probability(chance) | Self::Odds(chance) => Some(chance),
            _ => None,
        }
    }

    /// The two groups that it is about. They are everyone for a statistic of the whole table.
    pub fn groups(&self) -> Chance {
        match self {
            Self::Probability(chance) | Self::Odds(chance) | Self::LikelihoodRatio(chance) => {
                chance.clone()
            }
            Self::Count(event) | Self::Expected(event) | Self::Seen(event) => event.overall(),
            Self::Summary(_, _, given) => Event::EVERYONE.among(given),
            Self::ChiSquare | Self::DegreesOfFreedom | Self::PValue => Chance::default(),
        }
    }

    /// The same quantity with each of its events changed.
    pub fn map(&self, change: impl Fn(&Event) -> Event) -> Self {
        match self {
            Self::Probability(chance) => Self::Probability(chance.map(change)),
            Self::Odds(chance) => Self::Odds(chance.map(change)),
            Self::LikelihoodRatio(chance) => Self::LikelihoodRatio(chance.map(change)),
            Self::Count(event) => Self::Count(change(event)),
            Self::Expected(event) => Self::Expected(change(event)),
            Self::Seen(event) => Self::Seen(change(event)),
            Self::Summary(kind, formula, given) => {
                Self::Summary(*kind, formula.clone(), change(given))
            }
            Self::ChiSquare | Self::DegreesOfFreedom | Self::PValue => self.clone(),
        }
    }
}

impl From<Chance> for Quantity {
    fn from(chance: Chance) -> Self {
        Self::Probability(chance)
    }
}

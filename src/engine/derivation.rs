//! How an answer follows from the givens. The worked answer, the hints, the formula and the mask all
//! read this, and none of them works it out again.

use super::search::DerivationSearch;
use super::{Chance, Event, EventTerm, Given, Model, Quantity, SummaryStatistic};
use crate::number::Ratio;

/// How to find a quantity.
#[derive(Clone, Debug)]
pub enum Method {
    /// It is a given, or all that a given leaves over.
    Stated(BranchRate),
    /// Find the size of one group.
    Size(Box<Derivation>),
    /// Find the group that counts and the group that it is counted among, and divide.
    Share {
        /// The numerator.
        part: Box<Derivation>,
        /// The denominator.
        whole: Box<Derivation>,
    },
    /// Multiply rates along one branch, inside the group that is given.
    Branch(Vec<BranchRate>),
    /// Multiply the prior odds by a likelihood ratio for each clue.
    Odds {
        /// The prior.
        prior: Chance,
        /// Each clue given the hypothesis.
        clues: Vec<Chance>,
    },
    /// Divide one likelihood by the other.
    Ratio([Chance; 2]),
    /// Weigh each value by its probability.
    Levels(SummaryStatistic, Vec<(Ratio, Chance)>),
    /// Take one group's share of everyone from another group.
    Unlinked([Event; 2]),
    /// There is no working to show.
    Direct,
}

/// How to find the size of a group.
#[derive(Clone, Debug)]
pub struct Derivation {
    /// The group.
    pub event: Event,
    /// The last step to it.
    pub rule: Rule,
}

/// One step of a derivation.
#[derive(Clone, Debug)]
pub enum Rule {
    /// The group is everyone.
    Everyone,
    /// Its count is given.
    Counted,
    /// It is these rates, one after another, of a larger group.
    Part(Vec<BranchRate>, Box<Derivation>),
    /// A smaller group is this rate of it.
    Whole(BranchRate, Box<Derivation>),
    /// A given makes it so many times the size of another group.
    Tied(Ratio, Box<Derivation>),
    /// It is some groups added, less some others.
    Sum {
        /// Why they are.
        route: SumReason,
        /// The groups added.
        plus: Vec<Derivation>,
        /// The groups taken away.
        minus: Vec<Derivation>,
    },
    /// It is so many of so many equally likely combinations.
    EquallyLikely(usize, usize),
    /// It is one value of a variable whose values are given as multiples of each other.
    InRatio {
        /// The least whole number of parts for each value.
        parts: Vec<u64>,
        /// The position of this one.
        own: usize,
    },
    /// It is the share that makes two rates average out at an overall one.
    Mixture {
        /// The overall rate.
        overall: BranchRate,
        /// The rate in the group.
        inside: BranchRate,
        /// The rate outside it.
        outside: BranchRate,
    },
    /// It is the prior that two likelihoods turn into a given posterior.
    Prior {
        /// The posterior.
        posterior: BranchRate,
        /// The likelihood in the group.
        inside: BranchRate,
        /// The likelihood outside it.
        outside: BranchRate,
    },
    /// Its probability is the unknown in `known + slope × unknown = given`.
    Equation {
        /// The given.
        given: BranchRate,
        /// What the given would be if the group were nobody.
        known: Ratio,
        /// What it would be if the group were everyone, less that.
        slope: Ratio,
    },
    /// It is the sum of too many parts to list, and perhaps to count.
    Total(Option<usize>),
    /// Only solving the givens together finds it.
    Solved,
}

/// Why groups are added or taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SumReason {
    /// They share no case.
    Apart,
    /// What is left of one when another is taken out.
    Rest,
    /// Adding two that overlap counts the overlap twice.
    Either,
    /// Two groups exceed their union by their overlap.
    Both,
}

/// A factor on a branch.
#[derive(Clone, Debug)]
pub struct BranchRate {
    /// What it is the chance of. It is `None` for the number of orders in which draws can come.
    pub chance: Option<Chance>,
    /// Its value.
    pub value: Ratio,
    /// The counts that it stands for, if it was given as counts or comes from an urn.
    pub out_of: Option<(u64, u64)>,
    /// How many times running it applies.
    pub times: usize,
}

impl Model {
    /// How to find a quantity that has a value.
    pub fn method(&self, quantity: &Quantity) -> Method {
        let search = DerivationSearch::new(self);
        match quantity {
            Quantity::Probability(chance) | Quantity::Odds(chance) => {
                let is_odds = matches!(quantity, Quantity::Odds(_));
                let groups_are_open = || !search.is_known(&chance.given);
                if let Some(rate) = search.stated(chance) {
                    Method::Stated(rate)
                } else if let Some(method) = (is_odds || self.has_ratios() || groups_are_open())
                    .then(|| self.by_odds(chance))
                    .flatten()
                {
                    method
                } else if chance.given.is_everyone() {
                    Method::Size(search.derive(&chance.event).into())
                } else if let Some(rates) = search.along_branch(chance) {
                    Method::Branch(rates)
                } else if groups_are_open() {
                    Method::Direct
                } else {
                    Method::Share {
                        part: search.derive(&chance.counted()).into(),
                        whole: search.derive(&chance.given).into(),
                    }
                }
            }
            Quantity::Count(event) => Method::Size(search.derive(event).into()),
            Quantity::LikelihoodRatio(_) if self.givens().number(quantity).is_some() => {
                Method::Direct
            }
            Quantity::LikelihoodRatio(chance) => {
                Method::Ratio([chance.clone(), chance.otherwise()])
            }
            Quantity::Summary(kind, formula, given) => {
                let levels =
                    formula.levels().into_iter().map(|(value, event)| (value, event.among(given)));
                Method::Levels(*kind, levels.collect())
            }
            Quantity::Expected(event) => event.halves().map_or(Method::Direct, Method::Unlinked),
            _ => Method::Direct,
        }
    }

    /// How to find the size of a group.
    pub fn derive(&self, event: &Event) -> std::rc::Rc<Derivation> {
        let mut found = self.derivations.borrow_mut();
        found
            .entry(event.clone())
            .or_insert_with(|| DerivationSearch::new(self).derive(event).into())
            .clone()
    }

    fn has_ratios(&self) -> bool {
        let mut quantities = self.givens().list.iter().filter_map(Given::number);
        quantities.any(|(quantity, _)| matches!(quantity, Quantity::LikelihoodRatio(_)))
    }

    /// Odds, with a ratio for each clue if those multiply to the right one, or else one for all.
    fn by_odds(&self, chance: &Chance) -> Option<Method> {
        let prior = chance.event.overall();
        let ratio = |clue: &Event| self.likelihood_ratio(&clue.among(&chance.event)).to_ratio();
        self.probability(&prior)
            .probability()
            .filter(|it| !it.is_one() && !chance.given.is_everyone())?;
        let together = ratio(&chance.given)?;
        let each = chance.given.clues(&self.givens().sizes);
        let product = || each.iter().map(ratio).reduce(|product, ratio| Some(product? * ratio?))?;
        let clues = if each.len() <= 12 && product() == Some(together) {
            each
        } else {
            vec![chance.given.clone()]
        };
        Some(Method::Odds {
            prior,
            clues: clues.iter().map(|clue| clue.among(&chance.event)).collect(),
        })
    }
}

impl BranchRate {
    /// What some rates come to, one after another.
    pub fn product(rates: &[Self]) -> Ratio {
        rates.iter().fold(Ratio::ONE, |product, it| product * it.value.pow(it.times as isize))
    }
}

impl Derivation {
    /// This group, and each on the way to it.
    pub fn steps(&self) -> Vec<&Self> {
        let sources = match &self.rule {
            Rule::Part(_, group) | Rule::Whole(_, group) | Rule::Tied(_, group) => vec![&**group],
            Rule::Sum { plus, minus, .. } => plus.iter().chain(minus).collect(),
            _ => Vec::new(),
        };
        [self].into_iter().chain(sources.into_iter().flat_map(Self::steps)).collect()
    }

    /// Whether any of those passes a test.
    pub fn passes_through(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        self.steps().into_iter().any(test)
    }
}

impl Event {
    /// Each single thing that it requires, with each draw of a run on its own.
    pub fn clues(&self, sizes: &[usize]) -> Vec<Self> {
        let split = |term: &EventTerm| match term {
            EventTerm::Run(variable, values) => {
                values.iter().map(|it| Self::value(*variable, *it, sizes[*variable])).collect()
            }
            other => vec![other.clone().into()],
        };
        self.terms().iter().flat_map(split).collect()
    }

    /// The cases that fit the first `count` of its clues.
    pub fn first_clues(&self, mut count: usize, sizes: &[usize]) -> Self {
        let part = |term: &EventTerm| {
            let wanted = count;
            match term {
                EventTerm::Run(variable, values) => {
                    count = count.saturating_sub(values.len());
                    Self::run(*variable, &values[..wanted.min(values.len())], sizes[*variable])
                }
                other => {
                    count = count.saturating_sub(1);
                    if wanted > 0 { other.clone().into() } else { Self::EVERYONE }
                }
            }
        };
        self.terms().iter().map(part).collect()
    }

    /// Its first term and the rest, if it has more than one.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let [first, _, ..] = self.terms() else { return None };
        Some([first.clone().into(), self.keeping(|term| term != first)])
    }
}

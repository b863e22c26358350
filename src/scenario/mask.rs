//! What must not be shown while a question is open.

use super::Scenario;
use crate::engine::{Chance, Derivation, Event, Quantity, Rule};

/// The quantities being asked for. It hides them by meaning, never by value.
#[derive(Clone, Debug, Default)]
pub struct AnswerMask {
    asked: Vec<Quantity>,
    /// The groups of those that are shares. Every figure in a diagram is compared with them.
    shares: Vec<AskedShare>,
    /// What the learner has been told or has found, which stays in view like the givens.
    known: Vec<Quantity>,
    /// The counts among those asked for, each with the group that it is a rate of.
    blanks: Vec<(Event, Option<Event>)>,
}

/// A count, a probability or its odds, as the groups that it sets against each other.
#[derive(Clone, Debug)]
struct AskedShare {
    given: Event,
    /// Those who count, and the rest of those in play.
    sides: [Event; 2],
    about: Vec<usize>,
}

impl AnswerMask {
    /// A mask over what is `asked`, and never over what is `known`.
    pub fn new(asked: &[Quantity], known: &[Quantity], scenario: &Scenario) -> Self {
        let resolved =
            |all: &[Quantity]| all.iter().map(|it| scenario.resolved(it)).collect::<Vec<_>>();
        let blank = |quantity: &Quantity| {
            let Quantity::Count(event) = quantity else { return None };
            let way = scenario.model().derive(event);
            let parent =
                if let Rule::Part(_, of) = &way.rule { Some(of.event.clone()) } else { None };
            Some((event.clone(), parent.filter(|it| !it.is_everyone())))
        };
        let asked = resolved(asked);
        let share = |chance: Chance| AskedShare {
            sides: [chance.counted(), chance.rest()],
            about: about(&chance),
            given: chance.given,
        };
        let shares = asked.iter().filter_map(groups_of_a_share).map(share).collect();
        Self {
            blanks: asked.iter().filter_map(blank).collect(),
            shares,
            asked,
            known: resolved(known),
        }
    }

    /// Whether nothing is hidden.
    pub fn is_empty(&self) -> bool {
        self.asked.is_empty()
    }

    /// Whether `quantity` is a given, or something that the learner already knows.
    pub fn is_told(&self, quantity: &Quantity, scenario: &Scenario) -> bool {
        let quantity = scenario.resolved(quantity);
        self.known.contains(&quantity) || is_given(&quantity, scenario)
    }

    /// Whether `quantity` is something asked for, in that form or another.
    pub fn is_asked(&self, quantity: &Quantity, scenario: &Scenario) -> bool {
        let quantity = scenario.resolved(quantity);
        !self.is_empty() && !is_given(&quantity, scenario) && self.tells(&quantity, scenario)
    }

    /// Whether a diagram must leave `quantity` blank: it is asked for, or its derivation passes
    /// through a count that is.
    pub fn hides(&self, quantity: &Quantity, scenario: &Scenario) -> bool {
        if self.is_empty() || self.is_told(quantity, scenario) {
            return false;
        }
        let (quantity, follows) =
            (scenario.resolved(quantity), |event| self.follows_from_a_blank(event, scenario));
        self.tells(&quantity, scenario)
            || match &quantity {
                Quantity::Count(event) => follows(event),
                Quantity::Expected(event) => event
                    .halves()
                    .into_iter()
                    .flatten()
                    .any(|total| self.hides(&Quantity::Count(total), scenario)),
                Quantity::Probability(Chance { event, given })
                | Quantity::Odds(Chance { event, given }) => {
                    follows(if given.is_everyone() { event } else { given })
                        && !self.is_a_rate(&quantity, scenario)
                }
                _ => false,
            }
    }

    /// Whether a probability is read along a branch, with no need of any count.
    fn is_a_rate(&self, quantity: &Quantity, scenario: &Scenario) -> bool {
        let chance = quantity.groups();
        !chance.given.is_everyone()
            && matches!(scenario.model().method(&chance.into()), crate::engine::Method::Branch(_))
    }

    fn follows_from_a_blank(&self, event: &Event, scenario: &Scenario) -> bool {
        let model = scenario.model();
        // The rest of a blank's own group leaves it to subtraction.
        let is_beside_one = |group: &Event| {
            let mut parents = self.blanks.iter().filter_map(|(_, parent)| parent.as_ref());
            parents.any(|parent| model.is_within(group, parent) && !model.is_same(group, parent))
        };
        let gives_one_away = |step: &Derivation| {
            let count = Quantity::Count(step.event.clone());
            matches!(step.rule, Rule::Total(_) | Rule::Solved)
                || (!is_given(&count, scenario) && self.tells(&count, scenario))
                || is_beside_one(&step.event)
        };
        // The group itself is tested first, which often saves the search for its derivation.
        !self.blanks.is_empty()
            && !event.is_everyone()
            && (is_beside_one(event) || model.derive(event).passes_through(&gives_one_away))
    }

    /// A probability, its odds, its complement and (out of everyone) its count all tell the same
    /// thing. And the posteriors after one piece of evidence total 1, so each helps to tell the others.
    fn tells(&self, shown: &Quantity, scenario: &Scenario) -> bool {
        let model = scenario.model();
        let Some(own) = groups_of_a_share(shown) else {
            return self.asked.iter().any(|asked| match (asked, shown) {
                (Quantity::LikelihoodRatio(asked), Quantity::LikelihoodRatio(shown)) => {
                    model.is_same(&asked.event, &shown.event)
                }
                _ => asked == shown,
            });
        };
        let counted = own.counted();
        self.shares.iter().filter(|asked| model.is_same(&asked.given, &own.given)).any(|asked| {
            asked.sides.iter().any(|side| model.is_same(side, &counted))
                || (!asked.given.is_everyone() && asked.about == about(&own))
        })
    }
}

fn groups_of_a_share(quantity: &Quantity) -> Option<Chance> {
    matches!(quantity, Quantity::Count(_) | Quantity::Probability(_) | Quantity::Odds(_))
        .then(|| quantity.groups())
}

/// The variables that a chance asks about, beyond what it is given.
fn about(chance: &Chance) -> Vec<usize> {
    chance.event.beyond(&chance.given).variables()
}

fn is_given(quantity: &Quantity, scenario: &Scenario) -> bool {
    !matches!(quantity, Quantity::Odds(_)) && scenario.model().givens().setting(quantity).is_some()
        || scenario.model().givens().number(quantity).is_some()
}

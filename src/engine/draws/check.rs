//! What stays the same from one draw to the next, and which events about draws are refused.

use super::DrawFactor;
use crate::engine::factor::digits;
use crate::engine::joint::check_digits;
use crate::engine::{Error, Event, EventTerm, IndexSet, Model, WhichDraws, limits};

/// Enough for any question about four dice.
const FEW_PATTERNS: usize = 400;

impl Model {
    /// The variables that stay the same when `variable` is drawn again.
    pub fn held(&self, variable: usize) -> Result<Vec<usize>, Error> {
        let givens = self.givens();
        match (self.parents.get(variable), givens.hypotheses) {
            (Some(parents), _) if !parents.is_empty() => Ok(parents.clone()),
            (Some(_), _) if givens.untallied() == 1 => Ok(Vec::new()),
            (Some(_), Some(hypotheses)) if hypotheses != variable => Ok(vec![hypotheses]),
            // To speak of replacement is to say that each draw is a whole new case.
            (Some(_), None) if givens.replacement.is_some() || self.is_counted_alone(variable) => {
                Ok(Vec::new())
            }
            _ => Err(Error::NothingHeld(variable)),
        }
    }

    /// Whether a variable's draws are tallied, and it is independent of every other.
    fn is_counted_alone(&self, variable: usize) -> bool {
        self.givens().tallies.iter().any(|it| it.variable == variable) && self.is_alone(variable)
    }

    fn is_alone(&self, variable: usize) -> bool {
        self.givens().independent && self.parents.iter().all(|it| !it.contains(&variable))
    }

    /// Refuses an event whose draws have no meaning here, or would pass a limit.
    pub fn check(&self, event: &Event) -> Result<(), Error> {
        let (givens, mut listed, mut pieces) = (self.givens(), Vec::new(), 1usize);
        event.visit(&mut |term| {
            listed.extend(term.drawn());
            pieces = pieces.saturating_mul(match term {
                EventTerm::Nth(_, 1.., values) => values.len() + 1,
                EventTerm::Across(_, comparison) => comparison.holds.len().max(1),
                _ => 1,
            });
        });
        let tallies = givens.tallies_in(event);
        if listed.is_empty() && tallies.is_empty() {
            return Ok(());
        } else if listed.len() > limits::RUNS {
            return Err(Error::TooManyDraws);
        } else if pieces > limits::PIECES && self.patterns(event) > FEW_PATTERNS {
            return Err(Error::TooManyArrangements);
        }
        let drawn = listed.into_iter().chain(tallies.iter().map(|(_, it)| it.variable));
        let (mut length, mut rows) = (digits(&self.solution.joints[0].total), 1);
        for variable in IndexSet::of(drawn, givens.sizes.len()).iter() {
            let further = self.further_draws(variable, event)?;
            let once = self.factor(0, DrawFactor::Once(variable))?;
            length += digits(&once.bottom) * further as f64;
            rows = rows.max(once.tops.len() / givens.sizes[variable]);
            let is_too_small = |urn: &Vec<u64>| urn.iter().sum::<u64>() <= further as u64;
            if givens.is_without_replacement() && self.urns(variable)?.iter().any(is_too_small) {
                return Err(Error::RunsOut(variable));
            }
            self.check_arrangements(
                tallies.iter().filter(|it| it.1.variable == variable).map(|it| it.0),
            )?;
        }
        check_digits(length, if tallies.is_empty() { rows } else { self.space.grid.combinations() })
    }

    /// The most pieces that an event's numbered draws can make, however often it speaks of them. Each
    /// draw after the first shows one value, or is left free.
    fn patterns(&self, event: &Event) -> usize {
        let mut draws = Vec::new();
        event.visit(&mut |term| match term {
            EventTerm::Nth(variable, place, _) => draws.push((*variable, *place)),
            EventTerm::Across(variable, it) => {
                draws.extend(it.grid.variables().map(|place| (*variable, place)))
            }
            EventTerm::Next(variable, _) => draws.push((*variable, usize::MAX)),
            _ => {}
        });
        draws.sort_unstable();
        draws.dedup();
        let later = draws.into_iter().filter(|(_, place)| *place > 0);
        later.map(|(variable, _)| self.givens().sizes[variable] + 1).fold(1, usize::saturating_mul)
    }

    /// How many draws of a variable an event needs after the first, if it is clear which they are.
    fn further_draws(&self, variable: usize, event: &Event) -> Result<usize, Error> {
        let givens = self.givens();
        let counted = |stretch: WhichDraws| {
            let mut tallies = givens.tallies_in(event).into_iter().map(|(_, tally)| tally);
            tallies
                .find(|it| it.variable == variable && it.stretch == stretch)
                .map_or(0, |it| it.draws)
        };
        let is_listed =
            event.any_term(&|term| matches!(term, EventTerm::Run(own, _) if *own == variable));
        let has_next =
            event.any_term(&|term| matches!(term, EventTerm::Next(own, _) if *own == variable));
        // With nothing held, each draw is a new case, and another name could be about any of them.
        let is_about_another =
            |other: &usize| givens.tally(*other).map_or(*other, |it| it.variable) != variable;
        let is_loose = self.held(variable)?.is_empty() && !self.is_alone(variable);
        if is_loose && event.variables().iter().any(is_about_another) {
            Err(Error::NothingHeld(variable))
        } else if is_listed && counted(WhichDraws::First) > 0 {
            Err(Error::ListedAndTallied(variable))
        } else if event.draws_named(variable) > limits::DRAWS {
            Err(Error::TooManyDraws)
        } else {
            let so_far = self.space.draws_so_far(variable, event).max(1);
            Ok(so_far - 1 + usize::from(has_next) + counted(WhichDraws::Next))
        }
    }
}

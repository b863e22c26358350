//! The chance of each combination of some tallies of one variable.
//!
//! Values that every tally treats alike are one class. The draws that an event has not named can fall
//! among the classes in a number of arrangements, and the chance of one is its number of orders times
//! a power of each class's rate, or a falling power of its things if they stay out.

use std::cell::LazyCell;

use dashu_int::UBig;

use super::{DrawFactor, falling};
use crate::engine::factor::JointFactor;
use crate::engine::{DrawTally, Error, IndexSet, Model, WhichDraws, limits};
use crate::number::{Ratio, divide};

/// Some tallies of one variable, and what is known of its draws after the first.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::engine) struct TalliedVariable {
    pub variable: usize,
    /// Their positions among the variables.
    pub tallies: Vec<usize>,
    /// How many of the named draws show each value.
    pub named: Vec<usize>,
    /// The same for only those that fall within the first stretch.
    pub within: Vec<usize>,
}

/// One way for the draws that are not named to fall.
#[derive(Clone)]
struct Arrangement {
    /// How many fall in each class.
    hits: Vec<usize>,
    /// What they add to the index of the tallies' combination.
    offset: usize,
    orders: UBig,
    /// If it is the arrangement before it with one draw moved from the last class to the one before
    /// that, what its orders are multiplied and divided by.
    from_previous: Option<[usize; 2]>,
}

/// The sets of values that all these tallies treat alike.
fn classes(tallies: &[&DrawTally]) -> Vec<IndexSet> {
    let size = tallies.first().map_or(0, |it| it.values.size());
    tallies.iter().fold(vec![IndexSet::all(size)], |classes, tally| {
        let halves =
            classes.iter().flat_map(|it| [it.and(&tally.values), it.and(&tally.values.others())]);
        halves.filter(|it| !it.is_empty()).collect()
    })
}

/// Each stretch that these tallies count, with its number of draws.
fn stretches(tallies: &[&DrawTally]) -> Vec<(WhichDraws, usize)> {
    let draws = |stretch| Some((stretch, tallies.iter().find(|it| it.stretch == stretch)?.draws));
    [WhichDraws::First, WhichDraws::Next].into_iter().filter_map(draws).collect()
}

/// Each arrangement so far, extended by each way for `draws` more to fall. A draw in a class adds that
/// class's step to the offset.
fn extended(arrangements: Vec<Arrangement>, draws: usize, steps: &[usize]) -> Vec<Arrangement> {
    let mut partial: Vec<_> = arrangements.into_iter().map(|it| (it, draws)).collect();
    for (class, step) in steps.iter().enumerate() {
        let mut longer = Vec::new();
        for (start, left) in partial {
            // The last class takes whatever is left.
            let least = if class + 1 == steps.len() { left } else { 0 };
            let mut orders = start.orders.clone();
            for hits in least..=left {
                let mut next = Arrangement {
                    hits: start.hits.clone(),
                    offset: start.offset + hits * step,
                    orders: orders.clone(),
                    from_previous: if class + 1 == steps.len() {
                        start.from_previous.filter(|_| class > 0)
                    } else {
                        (hits > 0).then(|| [left + 1 - hits, hits])
                    },
                };
                next.hits[class] += hits;
                longer.push((next, left - hits));
                orders = orders * (left - hits) / (hits + 1);
            }
        }
        partial = longer;
    }
    partial.into_iter().map(|(arrangement, _)| arrangement).collect()
}

/// The weight of each arrangement, when each class has so many things.
fn weights(arrangements: &[Arrangement], things: &[UBig], stay_out: bool) -> Vec<UBig> {
    let most: usize = arrangements[0].hits.iter().sum();
    let left = |class: usize, taken: usize| match UBig::from(if stay_out { taken } else { 0 }) {
        taken if taken < things[class] => &things[class] - taken,
        _ => UBig::ZERO,
    };
    let powers = |class: usize| {
        let mut powers = vec![UBig::ONE];
        (0..most).for_each(|at| powers.push(&powers[at] * left(class, at)));
        powers
    };
    let powers = LazyCell::new(|| (0..things.len()).map(powers).collect::<Vec<_>>());
    let afresh = |it: &Arrangement| {
        powers
            .iter()
            .zip(&it.hits)
            .fold(it.orders.clone(), |weight, (powers, hits)| weight * &powers[*hits])
    };
    // Two long powers take far longer to multiply than a short factor does to put in or take out.
    let stepped = |it: &Arrangement, previous: &UBig| {
        let ([times, over], last) = (it.from_previous?, things.len() - 1);
        let (gained, lost) = (left(last - 1, it.hits[last - 1] - 1), left(last, it.hits[last]));
        (!lost.is_zero()).then(|| previous * (gained * times) / (lost * over))
    };
    // The first has every draw in the last class.
    let mut weights = vec![(0..most).map(|taken| left(things.len() - 1, taken)).product::<UBig>()];
    for (previous, it) in arrangements[1..].iter().enumerate() {
        weights.push(stepped(it, &weights[previous]).unwrap_or_else(|| afresh(it)));
    }
    weights
}

impl Model {
    /// Refuses tallies of one variable whose draws can fall in too many ways.
    pub(super) fn check_arrangements(
        &self,
        positions: impl Iterator<Item = usize>,
    ) -> Result<(), Error> {
        let tallies: Vec<&DrawTally> = positions.filter_map(|it| self.givens().tally(it)).collect();

        let classes = classes(&tallies).len();
        let ways = |(_, draws): (WhichDraws, usize)| {
            (1..classes).map(|at| (draws + at) as f64 / at as f64).product::<f64>()
        };
        let fits = stretches(&tallies).into_iter().map(ways).product::<f64>()
            <= limits::ARRANGEMENTS as f64;
        if fits { Ok(()) } else { Err(Error::TooManyArrangements) }
    }

    pub(super) fn counts_factor(
        &self,
        joint: usize,
        counted: &TalliedVariable,
    ) -> Result<JointFactor, Error> {
        let TalliedVariable { variable, tallies: positions, named, within } = counted;
        self.check_arrangements(positions.iter().copied())?;
        let (grid, size) = (self.grid_of(*variable, positions)?, named.len());
        let tallies: Vec<&DrawTally> =
            positions.iter().filter_map(|it| self.givens().tally(*it)).collect();
        let classes = classes(&tallies);
        let step = |value: usize, stretch: WhichDraws| {
            let counts_it = |it: &DrawTally| it.stretch == stretch && it.values.contains(value);
            grid.index(|at| self.givens().tally(at).is_some_and(counts_it).into())
        };

        let mut free = stretches(&tallies);
        if let Some((WhichDraws::First, draws)) = free.first_mut() {
            *draws -= 1 + within.iter().sum::<usize>();
        }
        let offset = (0..size).map(|value| within[value] * step(value, WhichDraws::First)).sum();
        let start = Arrangement {
            hits: vec![0; classes.len()],
            offset,
            orders: UBig::ONE,
            from_previous: None,
        };
        let arrangements = free.iter().fold(vec![start], |so_far, (stretch, draws)| {
            let steps = classes.iter().filter_map(|it| Some(step(it.iter().next()?, *stretch)));
            extended(so_far, *draws, &steps.collect::<Vec<_>>())
        });

        let (once, draws) =
            (self.factor(joint, DrawFactor::Once(*variable))?, free.iter().map(|it| it.1).sum());
        let stay_out = self.givens().is_without_replacement();
        let urns = stay_out.then(|| self.urns(*variable)).transpose()?;
        let mut tops = vec![UBig::ZERO; grid.combinations()];
        let (mut things, mut known) = (Vec::new(), Vec::new());
        // An entry of `once` is a row of what is held, and the value of the first draw.
        for entry in 0..once.tops.len() {
            let (row, first) = (entry / size, entry % size);
            let left = |value: usize| match &urns {
                Some(urns) => UBig::from(
                    urns[row][value]
                        .saturating_sub(named[value] as u64 + u64::from(value == first)),
                ),
                None => once.tops[row * size + value].clone(),
            };
            let now: Vec<UBig> = classes.iter().map(|class| class.iter().map(left).sum()).collect();
            if now != things {
                (known, things) = (weights(&arrangements, &now, stay_out), now);
            }
            let start = entry + step(first, WhichDraws::First);
            for (arrangement, weight) in arrangements.iter().zip(&known) {
                tops[start + arrangement.offset] += weight;
            }
        }
        let Some(urns) = urns else {
            return Ok(JointFactor { grid, tops, bottom: once.bottom.pow(draws) });
        };
        let taken = 1 + named.iter().sum::<usize>() as u64;
        let bottom = |urn: &Vec<u64>| falling(urn.iter().sum::<u64>().saturating_sub(taken), draws);
        let bottoms: Vec<UBig> = urns.iter().map(bottom).collect();
        let share = |(at, top): (usize, UBig)| {
            divide(top, bottoms[at / size % urns.len()].clone()).unwrap_or_default()
        };
        JointFactor::new(grid, &tops.into_iter().enumerate().map(share).collect::<Vec<Ratio>>())
    }
}

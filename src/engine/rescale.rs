//! Changing one given. If it is a share of a whole, the other shares make room for it.

use super::{Chance, CountRatio, Event, Given, GivenValue, Givens, IndexSet, Quantity};
use crate::number::{Ratio, places_for, power_of_ten, round_to_places, show, sum};

/// Rescaled shares are rounded to this many digits, so that fractions do not grow without end.
const DIGITS: isize = 6;

/// One share of a whole, and the position of its given if it has one.
struct Share {
    values: IndexSet,
    size: Ratio,
    given: Option<usize>,
}

impl Givens {
    /// The givens with one quantity at a new value, or `None` if it is neither a given nor the rest
    /// of a whole whose other shares are.
    pub fn changed(&self, quantity: &Quantity, number: GivenValue) -> Option<Vec<Given>> {
        let mut list = self.list.clone();
        let shares =
            quantity.chance().and_then(|chance| Some((chance, self.shares_beside(chance)?)));
        let Some((chance, (variable, own, others))) = shares else {
            let is_it = |given: &Given| given.number().is_some_and(|(own, _)| own == quantity);
            let at = list.iter().position(is_it)?;
            list[at] = Given::new(quantity.clone(), number);
            return Some(list);
        };
        if own.size == number.value {
            return Some(list);
        }
        let sizes =
            rescaled(&others, &(Ratio::ONE - &number.value), number.out_of.filter(|it| it.counted));
        for (share, number) in others.into_iter().zip(sizes).chain([(own, number)]) {
            match share.given.map(|at| &mut list[at]) {
                Some(Given::Number(_, old)) => *old = number,
                // Shares that were zero only because nothing was left for them now have to be stated.
                _ if share.size.is_zero() && share.values.len() == 1 && share.values.size() > 2 => {
                    let event = Event::from(super::EventTerm::Is(variable, share.values));
                    list.push(Given::new(event.among(&chance.given), number));
                }
                _ => {}
            }
        }
        Some(list)
    }

    /// The value of a given, or of the rest of a whole whose other shares are given.
    pub fn setting(&self, quantity: &Quantity) -> Option<GivenValue> {
        self.number(quantity)
            .cloned()
            .or_else(|| Some(self.share_of_whole(quantity.chance()?)?.into()))
    }

    /// The size of a share, if the others of its whole make room when it changes.
    pub(super) fn share_of_whole(&self, chance: &Chance) -> Option<Ratio> {
        Some(self.shares_beside(chance)?.1.size)
    }

    /// Whether a given is one of several shares of a whole.
    pub fn is_a_share(&self, chance: &Chance) -> bool {
        self.shares_beside(chance)
            .is_some_and(|(.., others)| others.iter().any(|it| it.given.is_some()))
    }

    /// The variable of a chance, its own share, and the others that make up the whole with it.
    fn shares_beside(&self, chance: &Chance) -> Option<(usize, Share, Vec<Share>)> {
        let (variable, wanted) = chance.event.as_values()?;
        let (mut shares, mut rest) = (Vec::new(), IndexSet::all(wanted.size()));
        for (at, (other, number)) in
            self.list.iter().enumerate().filter_map(|(at, it)| Some((at, it.chance()?)))
        {
            if let Some((_, values)) = other
                .event
                .as_values()
                .filter(|(own, _)| *own == variable && other.given == chance.given)
            {
                if !values.is_within(&rest) {
                    return None;
                }
                rest = rest.and(&values.others());
                shares.push(Share {
                    values: values.clone(),
                    size: number.value.clone(),
                    given: Some(at),
                });
            }
        }
        if shares.is_empty() {
            return None;
        }
        let left = Ratio::ONE - sum(shares.iter().map(|it| &it.size));
        let unstated = |values: IndexSet| Share { values, size: left.clone(), given: None };
        if left.is_zero() {
            shares.extend(rest.iter().map(|value| unstated(IndexSet::only(value, rest.size()))));
        } else if !rest.is_empty() {
            shares.push(unstated(rest));
        }
        shares.sort_by_cached_key(|share| share.values.iter().next().unwrap_or(0));
        let own = shares.remove(shares.iter().position(|share| share.values == *wanted)?);
        (!shares.is_empty()).then_some((variable, own, shares))
    }
}

/// A share that is squeezed again and again stops here, so that it can still be saved and read back.
const MAX_PLACES: isize = 28;

/// Sizes for `shares` that total `whole`, in their old proportions or else equal. They are rounded,
/// to whole things if they are counts, and the largest takes the remainder.
fn rescaled(shares: &[Share], whole: &Ratio, counted: Option<CountRatio>) -> Vec<GivenValue> {
    let before = sum(shares.iter().map(|share| &share.size));
    let is_a_fraction = !show::decimal(whole, MAX_PLACES).is_exact();
    let round = |share: &Share| {
        let exact = if before.is_zero() {
            whole / Ratio::from(shares.len())
        } else {
            &share.size / &before * whole
        };
        match counted {
            Some(it) => {
                Ratio::from((exact * Ratio::from(it.whole)).floor()) / Ratio::from(it.whole)
            }
            None if exact.is_zero() => exact,
            // Beside a fraction such as 5/13, one as short is kept.
            None if is_a_fraction && show::handy_fraction(&exact).is_some() => {
                exact.canonicalize().relax()
            }
            None => round_to_places(&exact, places_for(&exact, DIGITS).min(MAX_PLACES))
                .max(power_of_ten(-MAX_PLACES)),
        }
    };
    let mut sizes: Vec<Ratio> = shares.iter().map(round).collect();
    if let Some(largest) = (0..shares.len()).max_by_key(|at| &shares[*at].size) {
        sizes[largest] = Ratio::ZERO;
        sizes[largest] = whole - sum(&sizes);
    }
    let number = |size: Ratio| {
        let part = |it: CountRatio| {
            Some(CountRatio {
                part: (&size * Ratio::from(it.whole)).round().try_into().ok()?,
                ..it
            })
        };
        GivenValue { out_of: counted.and_then(part), ..size.into() }
    };
    sizes.into_iter().map(number).collect()
}

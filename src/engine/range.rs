//! The least and the most that an open quantity can be.

use super::{Chance, Event, Model, Quantity, RoundedCount, SummaryStatistic, Value};
use crate::number::{Probability, Ratio, divide, sum};

impl Model {
    /// The range that the givens allow, where they are linear. Either end may be only approached.
    pub fn range(&self, quantity: &Quantity) -> Option<[Value; 2]> {
        let ends = |top: &[Ratio], bottom: &[Ratio], value: &dyn Fn(Ratio) -> Value| {
            Some(self.extremes(top, bottom)?.map(|end| end.map_or(Value::Infinite, value)))
        };
        match quantity {
            Quantity::Probability(chance) => {
                ends(&self.linear(&chance.counted())?, &self.linear(&chance.given)?, &|it| {
                    Probability::new(it).into()
                })
            }
            Quantity::Odds(chance) => {
                Some(self.range(&chance.clone().into())?.map(Value::into_odds))
            }
            Quantity::Count(event) => {
                let (top, count) =
                    (self.linear(event)?, |it: Ratio| Value::Count(RoundedCount::nearest(&it)));
                match self.count(&Event::EVERYONE)? {
                    Ok(size) => {
                        ends(&top, &self.linear(&Event::EVERYONE)?, &|it| count(it * &size))
                    }
                    Err(_) => {
                        let one_case =
                            (1..=top.len()).map(|at| Ratio::from(u8::from(at == top.len())));
                        ends(&top, &one_case.collect::<Vec<_>>(), &count)
                    }
                }
            }
            Quantity::LikelihoodRatio(chance) => self.range_of_ratio(chance),
            Quantity::Summary(SummaryStatistic::Mean, formula, given) => {
                let bottom = self.linear(given)?;
                let mut top = vec![Ratio::ZERO; bottom.len()];
                for (value, event) in formula.levels() {
                    let parts = self.linear(&event.and(given))?;
                    top.iter_mut().zip(parts).for_each(|(top, part)| *top += part * &value);
                }
                ends(&top, &bottom, &|it| formula.typed(it))
            }
            _ => None,
        }
    }

    /// With the prior known, a likelihood ratio is one weight over another. With one likelihood
    /// known, it follows the range of the other.
    fn range_of_ratio(&self, with: &Chance) -> Option<[Value; 2]> {
        let without = with.otherwise();
        let over = |top: &Ratio, bottom: &Ratio| {
            if bottom.is_zero() { Value::Infinite } else { Value::Number(top / bottom) }
        };
        let bounds = |chance: &Chance| {
            let [least, most] = self.range(&chance.clone().into())?;
            Some([least.to_ratio()?, most.to_ratio()?])
        };
        let Some(odds) =
            self.probability(&with.given.overall()).probability().and_then(Probability::odds)
        else {
            let ([least, most], [low, high]) = (bounds(with)?, bounds(&without)?);
            return (least == most || low == high)
                .then(|| [over(&least, &high), over(&most, &low)]);
        };
        let ends =
            self.extremes(&self.linear(&with.counted())?, &self.linear(&without.counted())?)?;
        Some(ends.map(|end| end.map_or(Value::Infinite, |end| over(&end, &odds))))
    }

    /// An event's weight as a coefficient for each unknown of the polytope. There is none if it has
    /// draws whose rates are themselves open.
    fn linear(&self, event: &Event) -> Option<Vec<Ratio>> {
        self.solution.polytope.as_ref()?;
        let cells = self.solution.joints[0].grid.combinations();
        let coefficients = |joint: usize| {
            let mut linear = vec![Ratio::ZERO; cells + 1];
            for part in self.parts(joint, event).ok()? {
                for cell in part.cells.iter() {
                    let entries = part.factors.iter().map(|it| (it, self.entry(it, cell)));
                    let shares = entries
                        .filter_map(|(it, at)| divide(it.tops[at].clone(), it.bottom.clone()));
                    let share =
                        shares.fold(Ratio::from(part.times), |product, share| product * share);
                    linear[cell % cells] = sum([&linear[cell % cells], &share]);
                }
            }
            Some(linear)
        };
        coefficients(0).filter(|first| coefficients(1).as_ref() == Some(first))
    }

    /// The least and the most of one sum over another, by Dinkelbach's method. `None` is no bound.
    fn extremes(&self, top: &[Ratio], bottom: &[Ratio]) -> Option<[Option<Ratio>; 2]> {
        let mut polytope = self.solution.polytope.clone()?;
        let at = |linear: &[Ratio], point: &[Ratio]| {
            sum(&linear.iter().zip(point).map(|(times, weight)| times * weight).collect::<Vec<_>>())
        };
        let start = polytope.best(bottom);
        let whole = Some(at(bottom, &start)).filter(|whole| !whole.is_zero())?;
        Some([-Ratio::ONE, Ratio::ONE].map(|way| {
            let mut best = (at(top, &start) / &whole).canonicalize().relax();
            loop {
                let gains: Vec<Ratio> = top
                    .iter()
                    .zip(bottom)
                    .map(|(top, bottom)| (top - bottom * &best) * &way)
                    .collect();
                let point = polytope.best(&gains);
                if at(&gains, &point) <= Ratio::ZERO {
                    return Some(best);
                }
                let whole = Some(at(bottom, &point)).filter(|whole| !whole.is_zero())?;
                best = (at(top, &point) / whole).canonicalize().relax();
            }
        }))
    }

    /// A value that an open probability could have, and that makes nothing else degenerate.
    pub fn example(&self, chance: &Chance) -> Option<Probability> {
        self.probability_in(0, chance)
    }
}

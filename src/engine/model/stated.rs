//! Rates for a condition that cannot happen, which only the givens themselves can tell.

use super::Model;
use crate::engine::solve::{DistributionRow, GivenEquations};
use crate::engine::{Chance, Event, EventTerm, IndexSet, VariableGrid};
use crate::number::{Probability, divide};

impl Model {
    /// What the givens state about one variable among some cases, whether or not there are any.
    pub(in crate::engine) fn stated_row(
        &self,
        variable: usize,
        given: &Event,
    ) -> Option<DistributionRow> {
        let size = self.givens.sizes[variable];
        let mut row = DistributionRow::new(size);
        let conditions =
            VariableGrid::new(self.conditions(variable).iter().copied(), &self.givens.sizes);
        let table = self.solution.joints[0].tables.get(variable).filter(|_| !self.is_open());
        if let Some((table, index)) = table.zip(conditions.position(given)) {
            let shares = table.tops[index * size..][..size].iter();
            row.shares = shares.map(|top| divide(top.clone(), table.bottom.clone())).collect();
            return Some(row);
        }
        for equation in GivenEquations::new(&self.givens)
            .ok()?
            .chances
            .iter()
            .filter(|it| it.about.given == *given)
        {
            if let Some((_, values)) =
                equation.about.event.as_values().filter(|(own, _)| *own == variable)
            {
                row.add(values, &equation.value, equation.source).ok()?;
            }
        }
        row.complete().ok().map(|()| row)
    }

    /// A rate for a condition that cannot happen, as far as the givens state it.
    pub(super) fn stated(&self, chance: &Chance) -> Option<Probability> {
        let event = chance.event.beyond(&chance.given);
        let of = |variable: usize, values: &IndexSet| {
            self.stated_row(variable, &chance.given)?.share(values)
        };
        let share = match (event.terms(), event.as_values()) {
            (_, Some((variable, values))) if variable < self.givens.untallied() => {
                of(variable, values)
            }
            ([EventTerm::Run(variable, values)], _) if !self.givens.is_without_replacement() => {
                let row = self.stated_row(*variable, &chance.given)?;
                let times = |value| values.iter().filter(|it| **it == value).count() as isize;
                let drawn = row.shares.iter().enumerate().filter(|(value, _)| times(*value) > 0);
                drawn
                    .map(|(value, share)| Some(share.as_ref()?.pow(times(value))))
                    .reduce(|a, b| Some(a? * b?))?
            }
            ([EventTerm::Not(event)], _) => {
                return Some(self.stated(&event.among(&chance.given))?.complement());
            }
            _ => None,
        };
        Probability::new(
            share.or_else(|| Some(self.givens.number(&chance.clone().into())?.value.clone()))?,
        )
    }
}

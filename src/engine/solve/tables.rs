//! Givens sorted into a table for each variable, with a row for each combination of its conditions.

use std::collections::BTreeMap;

use super::{DistributionRow, GivenEquation, GivenEquations};
use crate::engine::space::SampleSpace;
use crate::engine::{Chance, Error, Givens, IndexSet, VariableGrid};

pub(super) struct ConditionalTable {
    /// The variables after the bar.
    pub conditions: VariableGrid,
    /// The variable itself, and then those.
    pub grid: VariableGrid,
    pub rows: Vec<DistributionRow>,
}

pub(super) struct ConditionalTables {
    pub each: Vec<ConditionalTable>,
    /// The positions of the chances that are not entries of any table.
    pub others: Vec<usize>,
    /// For each given, whether any part of it was news.
    pub news: BTreeMap<usize, bool>,
}

/// The variable and the values that a chance is about, if it is an entry of that variable's table.
/// An overall rate is not one, once the variable has conditions.
fn entry<'a>(chance: &'a Chance, parents: &[Vec<usize>]) -> Option<(usize, &'a IndexSet)> {
    let (variable, values) = chance.event.as_values()?;
    let fits = chance.given.is_everyone() == parents[variable].is_empty()
        && !chance.given.mentions(variable);
    fits.then_some((variable, values))
}

impl ConditionalTables {
    pub fn new(
        givens: &Givens,
        space: &SampleSpace,
        parents: &[Vec<usize>],
        equations: &GivenEquations,
    ) -> Result<Self, Error> {
        if let Some(circle) = circle(parents) {
            return Err(Error::Circle(circle));
        }
        let table = |(variable, parents): (usize, &Vec<usize>)| {
            let conditions = VariableGrid::new(parents.iter().copied(), &givens.sizes);
            let grid = VariableGrid::new(
                [variable].into_iter().chain(parents.iter().copied()),
                &givens.sizes,
            );
            ConditionalTable {
                rows: vec![DistributionRow::new(givens.sizes[variable]); conditions.combinations()],
                conditions,
                grid,
            }
        };
        let each = parents.iter().enumerate().map(table).collect();
        let mut tables = Self { each, others: Vec::new(), news: BTreeMap::new() };
        for (index, GivenEquation { about, value, source }) in equations.chances.iter().enumerate()
        {
            let Some((variable, values)) = entry(about, parents) else {
                tables.others.push(index);
                continue;
            };
            let table = &mut tables.each[variable];
            for row in table.rows_within(about, space) {
                *tables.news.entry(*source).or_default() |=
                    table.rows[row].add(values, value, *source)?;
            }
        }
        tables
            .each
            .iter_mut()
            .flat_map(|table| &mut table.rows)
            .try_for_each(DistributionRow::complete)?;
        Ok(tables)
    }

    pub fn is_complete(&self) -> bool {
        self.each
            .iter()
            .flat_map(|table| &table.rows)
            .all(|row| row.shares.iter().all(Option::is_some))
    }
}

impl ConditionalTable {
    /// The rows that the condition of a chance covers.
    pub fn rows_within(&self, chance: &Chance, space: &SampleSpace) -> Vec<usize> {
        if let Some(row) = self.conditions.position(&chance.given) {
            return vec![row];
        }
        let cells = space.region(&chance.given).cells;
        let covered =
            |row: &usize| cells.contains(space.grid.index(|it| self.conditions.value(*row, it)));
        (0..self.rows.len()).filter(covered).collect()
    }
}

/// The givens whose condition covers several rows of a table.
pub(in crate::engine) fn spanning(
    givens: &Givens,
    parents: &[Vec<usize>],
    equations: &GivenEquations,
) -> Vec<usize> {
    let conditions: Vec<VariableGrid> =
        parents.iter().map(|it| VariableGrid::new(it.iter().copied(), &givens.sizes)).collect();
    let spans = |equation: &&GivenEquation<Chance>| {
        entry(&equation.about, parents).is_some_and(|(variable, _)| {
            conditions[variable].position(&equation.about.given).is_none()
        })
    };
    let mut sources: Vec<usize> =
        equations.chances.iter().filter(spans).map(|it| it.source).collect();
    sources.dedup();
    sources
}

pub(super) fn links_every_pair(parents: &[Vec<usize>]) -> bool {
    let linked =
        |one: usize, two: usize| parents[one].contains(&two) || parents[two].contains(&one);
    (0..parents.len()).all(|one| (0..one).all(|two| linked(one, two)))
}

/// Whether the givens are all single entries of tables that the chain rule multiplies.
pub(super) fn is_chain(
    givens: &Givens,
    parents: &[Vec<usize>],
    equations: &GivenEquations,
) -> bool {
    equations.counts.is_empty()
        && equations.ratios.is_empty()
        && links_every_pair(parents)
        && circle(parents).is_none()
        && equations.chances.iter().all(|it| entry(&it.about, parents).is_some())
        && spanning(givens, parents, equations).is_empty()
}

/// Variables that are each given in terms of the next, if there are any.
fn circle(parents: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut left: Vec<usize> = (0..parents.len()).collect();
    while let Some(at) =
        left.iter().position(|it| parents[*it].iter().all(|parent| !left.contains(parent)))
    {
        left.remove(at);
    }
    // Each variable that is left has a condition that is left too, so following them comes round.
    let mut path = vec![*left.first()?];
    loop {
        let next = *parents[*path.last()?].iter().find(|parent| left.contains(parent))?;
        match path.iter().position(|variable| *variable == next) {
            Some(start) => return Some(path.split_off(start)),
            None => path.push(next),
        }
    }
}

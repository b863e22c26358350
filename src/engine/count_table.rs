//! A model seen as whole cases, in a table of groups.

use dashu_int::UBig;

use super::joint::Weight;
use super::rounding::{self, RoundedTable};
use super::{Event, EventTerm, IndexSet, Model, RoundedCount, VariableGrid};
use crate::number::{Probability, factors_to_match};

/// Whole counts for some rows and columns, rounded so that every total holds.
#[derive(Clone, Debug)]
pub struct CountTable {
    weights: Vec<Vec<UBig>>,
    /// The sum of each column, and of them all.
    columns: Vec<UBig>,
    total: UBig,
    crowd: u64,
    table: RoundedTable,
}

impl CountTable {
    /// The table whose rows split the cases one way and whose columns split them another, unless
    /// the givens leave a cell open. `crowd` says how many cases to share out, once it has seen the weights.
    pub fn new(
        model: &Model,
        rows: &[Event],
        columns: &[Event],
        is_one_against_rest: bool,
        crowd: impl FnOnce(&Self) -> u64,
    ) -> Option<Self> {
        let weights = weights(model, rows, columns)?;
        let columns: Vec<UBig> =
            (0..columns.len()).map(|at| total(weights.iter().map(|row| &row[at]))).collect();
        let mut counts = Self {
            total: total(columns.iter()),
            weights,
            columns,
            crowd: 0,
            table: RoundedTable::default(),
        };
        let round =
            if is_one_against_rest { rounding::round_first_and_rest } else { rounding::round };
        counts.crowd = crowd(&counts);
        counts.table = round(&counts.weights, &counts.total.clone().max(UBig::ONE), counts.crowd);
        Some(counts)
    }

    /// Whether, among `crowd` cases, each row has a member in each of these groups of columns, if
    /// it can have one at all.
    pub fn has_members(&self, groups: &[IndexSet], crowd: u64) -> bool {
        let least = (&self.total + crowd.max(1) - 1u8) / crowd.max(1);
        let is_met = |row: &Vec<UBig>, group: &IndexSet| match group.single() {
            Some(column) => row[column].is_zero() || row[column] >= least,
            None => Some(group.iter().map(|column| &row[column]).sum::<UBig>())
                .is_some_and(|it| it.is_zero() || it >= least),
        };
        self.weights.iter().all(|row| groups.iter().all(|group| is_met(row, group)))
    }

    /// The weight of some rows and columns, from whichever side has fewer rows to add.
    fn weight(&self, [rows, columns]: [&IndexSet; 2]) -> UBig {
        let of = |rows: &IndexSet| {
            total(rows.iter().flat_map(|r| columns.iter().map(move |c| &self.weights[r][c])))
        };
        if rows.len() * 2 > rows.size() {
            total(columns.iter().map(|it| &self.columns[it])) - of(&rows.others())
        } else {
            of(rows)
        }
    }

    /// The share that some rows and columns are of some others, before any rounding.
    pub fn share(&self, part: [&IndexSet; 2], whole: [&IndexSet; 2]) -> Option<Probability> {
        Probability::of(self.weight(part), self.weight(whole))
    }

    /// The cases in some rows and columns. Parts that were each rounded can still add up to the exact count.
    pub fn count(&self, rows: &IndexSet, columns: &IndexSet) -> RoundedCount {
        let within = || rows.iter().flat_map(|r| columns.iter().map(move |c| self.table[r][c]));
        let number: u64 = within().map(|cell| cell.0).sum();
        let exact = within().all(|cell| cell.1)
            || self.weight([rows, columns]) * self.crowd == &self.total * number;
        RoundedCount { number, exact }
    }
}

/// A sum that grows in place, since the terms can be long.
fn total<'a>(weights: impl Iterator<Item = &'a UBig>) -> UBig {
    let mut total = UBig::ZERO;
    weights.for_each(|weight| total += weight);
    total
}

/// The weight of each cell, over one denominator.
fn weights(model: &Model, rows: &[Event], columns: &[Event]) -> Option<Vec<Vec<UBig>>> {
    let joint = &model.solution.joints[0];
    let is_a_variable = |groups: &[Event]| {
        let grid = VariableGrid::new([groups.first()?.as_values()?.0], &model.givens().sizes);
        let in_order =
            groups.iter().enumerate().all(|(at, group)| grid.position(group) == Some(at));
        grid.variables().next().filter(|it| in_order && *it < model.givens().untallied())
    };
    // The values of two variables are found in one pass.
    if let (Some(down), Some(across), false) =
        (is_a_variable(rows), is_a_variable(columns), model.is_open())
        && down != across
    {
        let grid = VariableGrid::new([across, down], &model.givens().sizes);
        let mut weights = vec![vec![UBig::ZERO; columns.len()]; rows.len()];
        for (at, weight) in joint.grid.project(&grid).into_iter().zip(joint.weights()) {
            weights[at / columns.len()][at % columns.len()] += weight;
        }
        return Some(weights);
    }
    let weight = |cell: Event| {
        let is_open = model.is_open() && model.probability(&cell.overall()) == super::Value::Open;
        model.weight(0, &cell).ok().filter(|_| !is_open)
    };
    // The place of a `next` can depend on the row. Any other column is worked out once for all of them.
    let is_apart = !model.is_open()
        && !columns.iter().any(|it| it.any_term(&|it| matches!(it, EventTerm::Next(..))));
    let plain =
        |row: &Event| model.space.cells(row).filter(|_| is_apart && !model.givens().is_drawn(row));
    let plain_rows: Option<Vec<IndexSet>> = rows.iter().map(plain).collect();
    let column = |column: &Event| match &plain_rows {
        Some(rows) => model.weights_within(column, rows),
        None => rows.iter().map(|row| weight(row.and(column))).collect(),
    };
    let cells = columns.iter().map(column).collect::<Option<Vec<_>>>()?.into_iter().flatten();
    let cells: Vec<Weight> = cells.collect();
    let mut bottoms: Vec<&UBig> = Vec::new();
    for cell in &cells {
        if !bottoms.contains(&&cell.bottom) {
            bottoms.push(&cell.bottom);
        }
    }
    let whole =
        bottoms.iter().fold(UBig::ONE, |whole, it| &factors_to_match(&whole, it)[0] * whole);
    let others: Vec<UBig> = bottoms.iter().map(|own| &whole / *own).collect();
    let mut weights = vec![Vec::new(); rows.len()];
    for (at, cell) in cells.iter().enumerate() {
        let times = &others[bottoms.iter().position(|it| **it == cell.bottom)?];
        weights[at % rows.len()].push(&cell.top * times);
    }
    Some(weights)
}

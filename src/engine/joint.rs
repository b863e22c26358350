//! One joint distribution, as whole weights over one denominator. Nothing in it is ever reduced,
//! because reducing costs more than everything else that the engine does.

use std::cell::OnceCell;

use dashu_int::UBig;

use super::factor::{JointFactor, digits};
use super::{Error, IndexSet, VariableGrid, limits};
use crate::number::{Probability, Ratio, factors_to_match};

/// A weight for each combination of the variables that are not tallies.
#[derive(Debug)]
pub(super) struct Joint {
    pub grid: VariableGrid,
    /// The table of each variable, if the joint is their product.
    pub tables: Vec<JointFactor>,
    /// These are multiplied out only when they are first wanted.
    weights: OnceCell<Vec<UBig>>,
    /// The sum of the weights. It is zero for a table of counts with nobody in it.
    pub total: UBig,
    /// The number of cases, if the givens say anything about it.
    pub size: Option<Ratio>,
}

/// The weight of an event in a joint. The bottom is 1 unless there are draws or tallies in it.
#[derive(Clone, Debug)]
pub(super) struct Weight {
    pub top: UBig,
    pub bottom: UBig,
}

impl Joint {
    pub fn new(grid: &VariableGrid, cells: &[Ratio], size: Option<Ratio>) -> Result<Self, Error> {
        let JointFactor { grid, tops, .. } = JointFactor::new(grid.clone(), cells)?;
        Ok(Self { grid, tables: Vec::new(), total: tops.iter().sum(), weights: tops.into(), size })
    }

    pub fn product(
        grid: &VariableGrid,
        tables: Vec<JointFactor>,
        size: Option<Ratio>,
    ) -> Result<Self, Error> {
        check_digits(tables.iter().map(|table| digits(&table.bottom)).sum(), grid.combinations())?;
        let total = tables.iter().map(|table| &table.bottom).product();
        Ok(Self { grid: grid.clone(), tables, weights: OnceCell::new(), total, size })
    }

    /// They grow a variable at a time. Each table is multiplied in as soon as its variables are there,
    /// while the weights are still few.
    pub fn weights(&self) -> &[UBig] {
        self.weights.get_or_init(|| {
            let (mut weights, mut waiting) =
                (vec![UBig::ONE], self.tables.iter().collect::<Vec<_>>());
            for grid in self.grid.beginnings() {
                weights = weights.iter().cycle().take(grid.combinations()).cloned().collect();
                for table in waiting.extract_if(.., |table| table.grid.is_within(&grid)) {
                    for (weight, entry) in weights.iter_mut().zip(grid.project(&table.grid)) {
                        *weight *= &table.tops[entry];
                    }
                }
            }
            weights
        })
    }

    /// The weight of some cells, from whichever side has fewer to add. Any beyond the joint's own
    /// are passed over.
    pub fn weight(&self, cells: &IndexSet) -> UBig {
        let weights = self.weights();
        let sum = |cells: &IndexSet| cells.iter().map_while(|cell| weights.get(cell)).sum::<UBig>();
        if cells.len() * 2 > cells.size() { &self.total - sum(&cells.others()) } else { sum(cells) }
    }
}

/// Refuses weights of this many digits, for this many combinations, if they pass a limit.
pub(super) fn check_digits(digits: f64, combinations: usize) -> Result<(), Error> {
    let fits = digits <= limits::WEIGHT_DIGITS as f64
        && digits * combinations as f64 <= limits::TOTAL_DIGITS as f64;
    if fits { Ok(()) } else { Err(Error::TooManyDigits) }
}

impl Weight {
    /// The share that this is of `whole`, unless that is nothing.
    pub fn share_of(self, whole: &Self) -> Option<Probability> {
        let [own, wholes] = factors_to_match(&self.bottom, &whole.bottom);
        Probability::of(self.top * own, &whole.top * wholes)
    }
}

impl From<UBig> for Weight {
    fn from(top: UBig) -> Self {
        Self { top, bottom: UBig::ONE }
    }
}

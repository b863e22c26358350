//! Tables with an entry for each combination of some variables' values.

use dashu_int::UBig;
use dashu_int::ops::{Gcd, UnsignedAbs};

use super::{Error, Event, IndexSet, limits};
use crate::number::{Ratio, log10};

/// Some variables, each with its number of values. Their combinations are numbered with the first
/// variable changing fastest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VariableGrid(Vec<(usize, usize)>);

impl VariableGrid {
    /// The grid of these variables, given the size of every variable.
    pub fn new(variables: impl IntoIterator<Item = usize>, sizes: &[usize]) -> Self {
        Self(variables.into_iter().map(|variable| (variable, sizes[variable])).collect())
    }

    /// The same, with each variable once and the least first.
    pub fn in_order(variables: impl IntoIterator<Item = usize>, sizes: &[usize]) -> Self {
        Self::new(IndexSet::of(variables, sizes.len()).iter(), sizes)
    }

    /// Its variables.
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|(variable, _)| *variable)
    }

    /// How many combinations there are. It stops growing short of overflow.
    pub fn combinations(&self) -> usize {
        self.0.iter().fold(1, |count, (_, size)| count.saturating_mul(*size))
    }

    /// The number of the combination in which each variable has the value that `value` gives.
    pub fn index(&self, value: impl Fn(usize) -> usize) -> usize {
        self.0.iter().rev().fold(0, |index, (variable, size)| index * size + value(*variable))
    }

    /// The value of one variable in a combination, or 0 if it is not in the grid.
    pub fn value(&self, index: usize, variable: usize) -> usize {
        let mut rest = index;
        for (own, size) in &self.0 {
            if *own == variable {
                return rest % size;
            }
            rest /= size;
        }
        0
    }

    /// One combination, as an event.
    pub fn event(&self, index: usize) -> Event {
        let value = |(variable, size): &(usize, usize)| {
            Event::value(*variable, self.value(index, *variable), *size)
        };
        self.0.iter().map(value).collect()
    }

    /// The combination that an event is, if it gives each variable one value and says no more.
    pub fn position(&self, event: &Event) -> Option<usize> {
        if event.terms().len() != self.0.len() || event.has_draws() {
            return None;
        }
        self.0
            .iter()
            .rev()
            .try_fold(0, |index, (variable, size)| Some(index * size + event.value_of(*variable)?))
    }

    /// The grid of its first variable, then of its first two, and so on.
    pub(super) fn beginnings(&self) -> impl Iterator<Item = Self> {
        (1..=self.0.len()).map(|count| Self(self.0[..count].to_vec()))
    }

    /// Whether all its variables are in `other` too.
    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().all(|it| other.0.contains(it))
    }

    /// For each combination of this grid, the combination of `part` that it falls in.
    pub(super) fn project(&self, part: &Self) -> Vec<usize> {
        let mut indices = vec![0];
        for (variable, size) in &self.0 {
            let stride = part.index(|other| usize::from(other == *variable));
            let earlier = indices.len();
            for at in earlier..earlier * size {
                indices.push(indices[at - earlier] + stride);
            }
        }
        indices
    }
}

/// A probability for each combination of a grid, as whole weights over one denominator.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct JointFactor {
    pub grid: VariableGrid,
    pub tops: Vec<UBig>,
    pub bottom: UBig,
}

impl JointFactor {
    pub fn new(grid: VariableGrid, fractions: &[Ratio]) -> Result<Self, Error> {
        // A few neighbours at a time share a short denominator first, which saves most of the
        // divisions of the long one.
        let groups = || fractions.chunks(16);
        let shorts = groups().map(|group| common_multiple(group.iter().map(Ratio::denominator)));
        let shorts: Vec<UBig> = shorts.collect::<Result<_, _>>()?;
        let bottom = common_multiple(shorts.iter())?;
        let tops = groups().zip(&shorts).flat_map(|(group, short)| {
            let factor = &bottom / short;
            group
                .iter()
                .map(move |it| it.numerator().unsigned_abs() * (short / it.denominator()) * &factor)
        });
        Ok(Self { grid, tops: tops.collect(), bottom })
    }
}

/// The least common multiple, unless it grows past the limit.
pub(super) fn common_multiple<'a>(
    mut numbers: impl Iterator<Item = &'a UBig>,
) -> Result<UBig, Error> {
    numbers.try_fold(UBig::ONE, |multiple, number| {
        let rest = &multiple % number;
        if rest.is_zero() {
            return Ok(multiple);
        }
        let multiple = multiple * (number / rest.gcd(number));
        if digits(&multiple) > limits::WEIGHT_DIGITS as f64 {
            Err(Error::TooManyDigits)
        } else {
            Ok(multiple)
        }
    })
}

pub(super) fn digits(number: &UBig) -> f64 {
    log10(&Ratio::from(number.clone())).max(0.0)
}

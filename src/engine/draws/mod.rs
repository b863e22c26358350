//! Further draws and tallies: how likely each is, given the cell that holds the first draw.

mod check;
mod counts;
mod effort;
mod memory;

use std::rc::Rc;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::factor::{JointFactor, digits};
use super::joint::{Joint, check_digits};
use super::region::FurtherDraws;
use super::{DrawTally, Error, Event, Given, IndexSet, Model, VariableGrid, WhichDraws};
use crate::number::{Ratio, divide};
use counts::TalliedVariable;
pub(super) use memory::Memory;

/// The digits from which a denominator is too long to multiply draw by draw.
const LONG_DENOMINATOR: f64 = 200.0;

/// A factor that a model works out from one of its joints.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum DrawFactor {
    /// One draw of a variable, for each combination of what is held fixed.
    Once(usize),
    /// The named draws after the first, as how many show each value. Their order makes no difference.
    Further { variable: usize, times: Vec<usize> },
    /// Some tallies of one variable, once those draws are known.
    Counts(TalliedVariable),
}

impl DrawFactor {
    /// The variable that is drawn.
    fn variable(&self) -> usize {
        let (Self::Once(variable)
        | Self::Further { variable, .. }
        | Self::Counts(TalliedVariable { variable, .. })) = self;
        *variable
    }

    /// The factors for some further draws, and for the tallies beside them.
    pub fn needed(
        further: &FurtherDraws,
        tallies: &[(usize, &DrawTally)],
        sizes: &[usize],
    ) -> Vec<Self> {
        let times = |variable: usize, places: usize| {
            let mut times = vec![0; sizes[variable]];
            let named = further.get(&variable).into_iter().flat_map(|run| run.iter().take(places));
            named.flatten().for_each(|value| times[*value] += 1);
            times
        };
        let counts = |variable: usize| {
            let own = || tallies.iter().filter(|(_, it)| it.variable == variable);
            let first = own().find(|(_, it)| it.stretch == WhichDraws::First);
            Self::Counts(TalliedVariable {
                variable,
                tallies: own().map(|(position, _)| *position).collect(),
                named: times(variable, usize::MAX),
                within: times(variable, first.map_or(0, |(_, it)| it.draws - 1)),
            })
        };
        let counted = IndexSet::of(tallies.iter().map(|(_, it)| it.variable), sizes.len());
        let named =
            further.keys().map(|it| Self::Further { variable: *it, times: times(*it, usize::MAX) });
        named.chain(counted.iter().map(counts)).collect()
    }
}

impl Model {
    pub(super) fn factor(&self, joint: usize, drawn: DrawFactor) -> Result<Rc<JointFactor>, Error> {
        if let Some(factor) = self.memory.factor(joint, &drawn) {
            return Ok(factor);
        }
        // Draws that are put back depend only on the rates of one draw, which most sliders leave alone.
        let inherited = match drawn {
            DrawFactor::Once(_) => None,
            _ if self.givens().is_without_replacement() => None,
            _ => self.memory.inherited(
                joint,
                &drawn,
                &*self.factor(joint, DrawFactor::Once(drawn.variable()))?,
            ),
        };
        let factor = inherited.map_or_else(|| self.new_factor(joint, &drawn).map(Rc::new), Ok)?;
        self.memory.keep(joint, drawn, factor.clone());
        Ok(factor)
    }

    fn new_factor(&self, joint: usize, drawn: &DrawFactor) -> Result<JointFactor, Error> {
        Ok(match drawn {
            DrawFactor::Once(variable) => self.once(&self.solution.joints[joint], *variable)?,
            DrawFactor::Further { variable, times } if self.givens().is_without_replacement() => {
                self.further_from_urns(*variable, times)?
            }
            DrawFactor::Further { variable, times } => {
                let once = self.factor(joint, DrawFactor::Once(*variable))?;
                let (draws, length) = (times.iter().sum(), digits(&once.bottom));
                check_digits(length * draws as f64, 1)?;
                let bottom =
                    self.memory.product_of_powers(std::slice::from_ref(&once.bottom), &[draws]);
                let top = |row| {
                    if length > LONG_DENOMINATOR {
                        product_in_own_terms(row, &once.bottom, times, &bottom)
                    } else {
                        self.memory.product_of_powers(row, times)
                    }
                };
                let tops = once.tops.chunks(times.len()).map(top).collect();
                JointFactor {
                    grid: VariableGrid::new(self.held(*variable)?, &self.givens().sizes),
                    tops,
                    bottom,
                }
            }
            DrawFactor::Counts(counted) => self.counts_factor(joint, counted)?,
        })
    }

    /// A variable, and then what is held fixed for it, and then `more`.
    fn grid_of(&self, variable: usize, more: &[usize]) -> Result<VariableGrid, Error> {
        Ok(VariableGrid::new(
            [variable].into_iter().chain(self.held(variable)?).chain(more.iter().copied()),
            &self.givens().sizes,
        ))
    }

    fn once(&self, joint: &Joint, variable: usize) -> Result<JointFactor, Error> {
        let (grid, size) = (self.grid_of(variable, &[])?, self.givens().sizes[variable]);
        if let Some(table) = joint.tables.get(variable).filter(|table| table.grid == grid) {
            return Ok(table.clone());
        }
        let mut weights = vec![UBig::ZERO; grid.combinations()];
        joint
            .grid
            .project(&grid)
            .into_iter()
            .zip(joint.weights())
            .for_each(|(at, weight)| weights[at] += weight);
        let held = VariableGrid::new(self.held(variable)?, &self.givens().sizes);
        let mut shares = Vec::new();
        for (index, row) in weights.chunks(size).enumerate() {
            let total: UBig = row.iter().sum();
            let stated = |value| {
                self.stated_row(variable, &held.event(index))?.share(&IndexSet::only(value, size))
            };
            let share =
                |value: usize| divide(row[value].clone(), total.clone()).or_else(|| stated(value));
            shares.extend(
                (0..size).map(|value| share(value).unwrap_or_default().canonicalize().relax()),
            );
        }
        JointFactor::new(grid, &shares)
    }

    /// For each combination of what is held fixed, how many things have each value.
    pub(super) fn urns(&self, variable: usize) -> Result<Vec<Vec<u64>>, Error> {
        let (held, size) = (
            VariableGrid::new(self.held(variable)?, &self.givens().sizes),
            self.givens().sizes[variable],
        );
        let urn = |index| {
            let given = held.event(index);
            let own = self.givens().list.iter().filter_map(Given::chance).filter(|(chance, _)| {
                chance.event.variables() == [variable] && self.is_within(&given, &chance.given)
            });
            let wholes: Vec<_> = own
                .map(|(_, number)| number.out_of.filter(|it| it.counted).map(|it| it.whole))
                .collect();
            let whole: Ratio = match wholes.first() {
                Some(first) => first.filter(|_| wholes.iter().all(|it| it == first))?.into(),
                None => self.count(&given)?.ok()?,
            };
            let count = |value| {
                let share = self.probability(&Event::value(variable, value, size).among(&given));
                let (count, rest) = (share.to_ratio()? * &whole).split_at_point();
                count.try_into().ok().filter(|_| rest.is_zero())
            };
            (0..size).map(count).collect()
        };
        (0..held.combinations()).map(urn).collect::<Option<_>>().ok_or(Error::NotCounted(variable))
    }

    fn further_from_urns(&self, variable: usize, times: &[usize]) -> Result<JointFactor, Error> {
        let (grid, urns) = (self.grid_of(variable, &[])?, self.urns(variable)?);
        let share = |index: usize| {
            let mut urn = urns[index / times.len()].clone();
            let first = &mut urn[index % times.len()];
            *first = first.saturating_sub(1);
            let ways: UBig =
                urn.iter().zip(times).map(|(things, times)| falling(*things, *times)).product();
            divide(ways, falling(urn.iter().sum(), times.iter().sum())).unwrap_or_default()
        };
        let shares: Vec<Ratio> = (0..grid.combinations()).map(share).collect();
        JointFactor::new(grid, &shares)
    }
}

/// The weight of some draws from one row, out of `whole`, which is `bottom` to the power of their number.
///
/// Rows with unrelated totals have a long common `bottom`, but each is short in its own lowest terms.
/// So the draws are multiplied in those, and lengthened once.
fn product_in_own_terms(row: &[UBig], bottom: &UBig, times: &[usize], whole: &UBig) -> UBig {
    let drawn = || row.iter().zip(times).filter(|(_, times)| **times > 0);
    let shared = drawn().fold(bottom.clone(), |shared, (top, _)| shared.gcd(top));
    let product: UBig = drawn().map(|(top, times)| (top / &shared).pow(*times)).product();
    whole / (bottom / shared).pow(times.iter().sum()) * product
}

/// The ways to take `times` of `things` in order.
fn falling(things: u64, times: usize) -> UBig {
    (0..times as u64).map(|taken| UBig::from(things.saturating_sub(taken))).product()
}

//! A probability or a mean as one rate in a table moves, in floats and without solving again.
//!
//! The other shares of the rate's row keep their proportions. So wherever a case draws from that row,
//! its weight has a factor of `x` or of `1 − x`, and any weight is a sum of terms `c·xᵃ(1 − x)ᵇ`.
//!
//! A cell in a table of counts moves its rate in the same way, and its whole row grows by `1 / (1 − x)`.

use std::rc::Rc;

use super::model::WeightPart;
use super::region::FurtherDraws;
use super::{Chance, Event, Given, GivenValue, IndexSet, Model, Quantity};
use crate::number::{Ratio, log10};

/// One share against one rate.
#[derive(Clone, Debug)]
pub struct RateCurve {
    /// The weight of those who count, and of the rest.
    sides: [Vec<PowerTerm>; 2],
    /// The logarithms of the rate as it stands, and of its complement.
    here: [f64; 2],
}

#[derive(Clone, Debug)]
struct PowerTerm {
    /// The logarithm of its weight with the rate as it stands.
    log: f64,
    /// The powers of `x` and of `1 − x`.
    powers: [isize; 2],
}

/// What a curve follows: groups that share no case, each with how far it counts, from 0 to 1.
#[derive(Clone, Debug)]
pub struct CurveSubject(pub Vec<(Event, Ratio)>);

impl From<&Chance> for CurveSubject {
    fn from(chance: &Chance) -> Self {
        Self(vec![(chance.counted(), Ratio::ONE), (chance.rest(), Ratio::ZERO)])
    }
}

impl RateCurve {
    /// A curve for each of `subjects`, if `rate` is an entry of a table and their weights can be had
    /// without subtracting. `moved` gives the model with the rate at another value.
    pub fn each(
        model: &Model,
        rate: &Chance,
        subjects: &[CurveSubject],
        moved: &dyn Fn(&GivenValue) -> Option<Rc<Model>>,
    ) -> Option<Vec<Self>> {
        if !model.is_tabulated() || !model.spanning().is_empty() {
            return None;
        }
        let mut share = model.givens().share_of_whole(rate)?;
        // At either end some terms are zero, and their size is lost.
        let halfway;
        let model = if share.is_zero() || share.is_one() {
            share = Ratio::ONE / Ratio::from(2u8);
            halfway = moved(&share.clone().into()).filter(|it| it.is_tabulated())?;
            &halfway
        } else {
            model
        };
        Self::through(model, (rate, &share), subjects)
    }

    /// The same for one cell in a full table of counts, with the count of the rest of its row.
    pub fn each_for_a_count(
        model: &Model,
        cell: &Event,
        subjects: &[CurveSubject],
        moved: &dyn Fn(&GivenValue) -> Option<Rc<Model>>,
    ) -> Option<(Vec<Self>, f64)> {
        let (givens, grid) = (model.givens(), &model.space.grid);
        let is_a_cell = |given: &Given| matches!(given.number(), Some((Quantity::Count(it), _)) if grid.position(it).is_some());
        if givens.sizes.len() != 2 || model.is_open() || !givens.list.iter().all(is_a_cell) {
            return None;
        }
        let hypotheses = givens.hypotheses?;
        let [row, outcome] = [true, false].map(|is_row| {
            cell.keeping(|term| Event::from(term.clone()).mentions(hypotheses) == is_row)
        });
        let rest = model.count(&row.and(&outcome.opposite()))?.ok().filter(|it| !it.is_zero())?;
        let (rate, count) = (outcome.among(&row), model.count(cell)?.ok()?);
        // With the count at zero some terms are too, so the curve is then taken from halfway.
        let curves = if count.is_zero() {
            Self::through(
                &*moved(&rest.clone().into())?,
                (&rate, &(Ratio::ONE / Ratio::from(2u8))),
                subjects,
            )
        } else {
            Self::through(model, (&rate, &(&count / (&count + &rest))), subjects)
        };
        Some((curves?, rest.to_f64().value()))
    }

    /// The curves through a model in which `rate` has a share short of either end.
    fn through(
        model: &Model,
        (rate, share): (&Chance, &Ratio),
        subjects: &[CurveSubject],
    ) -> Option<Vec<Self>> {
        let here = [log10(share), log10(&(Ratio::ONE - share))];
        let curve = |CurveSubject(groups): &CurveSubject| {
            let mut sides = [Vec::new(), Vec::new()];
            for (group, counts) in groups {
                let terms = model.terms(group, rate)?;
                let parts = sides.iter_mut().zip([counts.clone(), Ratio::ONE - counts]);
                for (side, part) in parts.filter(|it| !it.1.is_zero()) {
                    let log = log10(&part);
                    side.extend(terms.iter().map(|it| PowerTerm { log: it.log + log, ..*it }));
                }
            }
            Some(Self { sides: sides.map(gathered), here })
        };
        subjects.iter().map(curve).collect()
    }

    /// The logarithm of the odds, given those of the rate and its complement. It is `None` where the
    /// condition is impossible.
    pub fn log_odds(&self, rate: [f64; 2]) -> Option<f64> {
        let moved = |term: &PowerTerm| {
            let raised = (0..2).filter(|side| term.powers[*side] != 0);
            term.log
                + raised
                    .map(|side| term.powers[side] as f64 * (rate[side] - self.here[side]))
                    .sum::<f64>()
        };
        let [counted, rest] =
            self.sides.each_ref().map(|terms| log_of_sum(terms.iter().map(moved)));
        Some(counted - rest).filter(|it| !it.is_nan())
    }
}

/// The same sum, with one term for each pair of powers.
fn gathered(terms: Vec<PowerTerm>) -> Vec<PowerTerm> {
    let mut unlike: Vec<PowerTerm> = Vec::new();
    for term in terms {
        match unlike.iter_mut().find(|it| it.powers == term.powers) {
            Some(alike) => alike.log = log_of_sum([alike.log, term.log].into_iter()),
            None => unlike.push(term),
        }
    }
    unlike
}

/// The logarithm of a sum, from those of its terms, however small they are.
pub(super) fn log_of_sum(logs: impl Iterator<Item = f64>) -> f64 {
    logs.filter(|log| log.is_finite()).fold(f64::NEG_INFINITY, |sum, log| {
        let (larger, smaller) = (sum.max(log), sum.min(log));
        // Many terms are too small for a float to add.
        if smaller > larger - 17.0 {
            larger + libm::log10(1.0 + libm::exp10(smaller - larger))
        } else {
            larger
        }
    })
}

/// The probability whose odds have this logarithm.
pub fn from_log_odds(log: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-log))
}

impl Model {
    /// Whether the givens are just the entries of tables, and all of those.
    pub(super) fn is_tabulated(&self) -> bool {
        let is_an_entry = |given: &Given| match given.number() {
            Some((quantity, _)) => {
                quantity.chance().and_then(|it| Some((it.event.as_values()?.0, it))).is_some_and(
                    |(variable, it)| it.given.is_everyone() == self.conditions(variable).is_empty(),
                )
            }
            None => !matches!(given, Given::Multiple(..)),
        };
        self.solution.is_network && !self.is_open() && self.givens().list.iter().all(is_an_entry)
    }

    fn terms(&self, event: &Event, rate: &Chance) -> Option<Vec<PowerTerm>> {
        let (variable, values) = rate.event.as_values()?;
        let (row, own) = (self.space.cells(&rate.given)?, self.space.cells(&rate.event)?);
        let (region, none) = (self.space.region_to_weigh(event), FurtherDraws::new());
        let (is_a_count, by_row) = (!self.solution.is_network, rate.given.variables());
        let is_from_its_table = |drawn: &usize| {
            let conditions = if is_a_count { &by_row } else { self.conditions(*drawn) };
            !self.givens().is_without_replacement()
                && self.held(*drawn).is_ok_and(|it| it == conditions)
        };
        let is_plain =
            region.pieces.iter().all(|it| it.times > 0 && it.further.keys().all(is_from_its_table));
        if !is_plain || !self.givens().tallies_in(event).is_empty() {
            return None;
        }
        let mut terms = Vec::new();
        let further = region.pieces.iter().map(|it| &it.further).chain([&none]);
        for (part, further) in self.parts(0, event).ok()?.into_iter().zip(further) {
            let later = further.get(&variable).into_iter().flat_map(|run| run.iter().flatten());
            let (hits, draws) =
                (later.clone().filter(|it| values.contains(**it)).count(), later.count());
            let (hits, misses) = (hits as isize, (draws - hits) as isize - isize::from(is_a_count));
            let groups: [(IndexSet, _); 3] = [
                (row.and(&own), [hits + 1, misses]),
                (row.and(&own.others()), [hits, misses + 1]),
                (row.others(), [0, 0]),
            ];
            for (cells, powers) in groups {
                let within = WeightPart { cells: part.cells.and(&cells), ..part.clone() };
                let weight = self.weight_of_parts(0, &[within]);
                if !weight.top.is_zero() {
                    terms.push(PowerTerm {
                        log: log10(&Ratio::from_parts(weight.top.into(), weight.bottom)),
                        powers,
                    });
                }
            }
        }
        Some(terms)
    }
}

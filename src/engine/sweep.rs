//! Probabilities against one given, in floats, for drawing.

use std::rc::Rc;

use super::rate_curve::{from_log_odds, log_of_sum};
use super::{Chance, CurveSubject, Event, GivenValue, Model, Quantity, RateCurve};
use crate::number::{
    Exactness, Figure, Probability, Ratio, ShownNumber, log10, places_for, power_of_ten,
    round_to_places, show,
};

/// How many exact points a curve has when no formula for it is known. A large model gets fewer,
/// and no curve if they would be too few to show its shape.
const SAMPLES: usize = 33;
const FEWEST_SAMPLES: usize = 6;
const SAMPLED_CELLS: usize = 8192;
/// A value that is tried has no more decimal places than a slider can hold.
const MAX_PLACES: isize = 24;

/// Why there is no sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyNoSweep {
    /// The other givens hold this one still.
    CannotMove,
    /// It would take too long to solve the model often enough.
    TooLarge,
}

/// Some probabilities as one given moves.
#[derive(Clone, Debug)]
pub struct Sweep(SweepMethod);

#[derive(Clone, Debug)]
enum SweepMethod {
    /// A formula for each probability.
    Curves(Vec<RateCurve>),
    /// The same for a count, through its share of its row. The rest of that row numbers this many.
    CountCurves(Vec<RateCurve>, f64),
    /// Exact points, in order of the given's value, between which the weights are straight lines.
    Straight(Vec<ExactKnot>),
    /// Exact points, with lines between them that are only near the truth.
    Sampled(Vec<ExactKnot>),
}

/// One exact point.
#[derive(Clone, Debug)]
struct ExactKnot {
    value: f64,
    /// For each probability, the logarithms of the weight of those who count and of the rest. They are
    /// missing where the givens clash.
    weights: Option<Vec<[f64; 2]>>,
}

impl Sweep {
    /// The sweep of `given` along an axis. `value_at` gives its value at a place from 0 to 1, `ticks`
    /// are places whose results are wanted exactly, and `moved` gives the model at another value.
    ///
    /// A rate or a count in a table usually has a [`RateCurve`]. Otherwise weights are straight lines in
    /// one that is drawn once, so the two ends give the whole curve. Anything else is sampled.
    pub fn new(
        model: &Model,
        given: &Quantity,
        chances: &[Chance],
        (value_at, ticks): (&dyn Fn(f64) -> f64, &[f64]),
        moved: &dyn Fn(&GivenValue) -> Option<Rc<Model>>,
    ) -> Result<Self, WhyNoSweep> {
        let subjects: Vec<CurveSubject> = chances.iter().map(CurveSubject::from).collect();
        let curves = given.chance().and_then(|rate| RateCurve::each(model, rate, &subjects, moved));
        if let Some(curves) = curves {
            return Ok(Self(SweepMethod::Curves(curves)));
        }
        let knot = |value: f64| {
            let exact = Ratio::try_from(value).unwrap_or_default();
            let gap =
                if value < 1.0 { exact.clone().min(Ratio::ONE - &exact) } else { exact.clone() };
            let exact = round_to_places(&exact, places_for(&gap, 6).min(MAX_PLACES));
            ExactKnot {
                value,
                weights: moved(&exact.into()).and_then(|model| weights(&model, chances)),
            }
        };
        let (samples, is_straight) = (samples_for(model), is_straight(model, given, chances));
        if let Quantity::Count(cell) = given
            && !is_straight
            && let Some((curves, rest)) = RateCurve::each_for_a_count(model, cell, &subjects, moved)
        {
            return Ok(Self(SweepMethod::CountCurves(curves, rest)));
        } else if !is_straight && samples.is_none() {
            return Err(WhyNoSweep::TooLarge);
        }
        let mut knots = vec![knot(0.0), knot(value_at(1.0))];
        if is_straight && knots.iter().all(|it| it.weights.is_some()) {
            return Ok(Self(SweepMethod::Straight(knots)));
        }
        let samples = samples.ok_or(WhyNoSweep::TooLarge)?;
        let spread = (1..samples - 1).map(|at| Self::crowded(at as f64 / (samples - 1) as f64));
        let ticks = ticks.iter().copied().filter(|_| samples > ticks.len());
        let value = model.givens().setting(given).ok_or(WhyNoSweep::CannotMove)?;
        let value = value.value.to_f64().value();
        if knots.iter().all(|it| it.value != value) {
            knots.push(ExactKnot { value, weights: weights(model, chances) });
        }
        // Ticks fall on the ends, and several places can round to one count.
        for value in spread.chain(ticks).map(value_at) {
            if knots.iter().all(|it| it.value != value) {
                knots.push(knot(value));
            }
        }
        knots.sort_unstable_by(|one, two| one.value.total_cmp(&two.value));
        let can_move =
            knots.array_windows().any(|[from, to]| from.weights.is_some() && to.weights.is_some());
        if can_move { Ok(Self(SweepMethod::Sampled(knots))) } else { Err(WhyNoSweep::CannotMove) }
    }

    /// Moves even steps from 0 to 1 towards the ends, where curves bend most.
    pub fn crowded(along: f64) -> f64 {
        along * along * (3.0 - 2.0 * along)
    }

    /// One of the probabilities with the given at `value`. It is `None` where its condition is
    /// impossible or the givens would clash.
    pub fn at(&self, chance: usize, value: f64) -> Option<f64> {
        self.log_odds(chance, value).map(from_log_odds)
    }

    /// The same as a figure, where it is known as well as floats allow. Only a certainty is exact.
    pub fn figure(&self, chance: usize, value: f64) -> Option<Figure> {
        if matches!(&self.0, SweepMethod::Sampled(knots) if knots.iter().all(|it| it.value != value))
        {
            return None;
        }
        let log = self.log_odds(chance, value)?;
        if log.is_infinite() {
            let certainty = if log > 0.0 { Probability::ONE } else { Probability::ZERO };
            return Some(Figure::Known(show::percent(&certainty)));
        }
        let digits = Ratio::try_from(libm::exp10(log - log.floor())).ok()?;
        let shown =
            show::percent(&Probability::from_odds(&(digits * power_of_ten(log.floor() as isize)))?);
        let relation = if shown.is_exact() { Exactness::Rounded } else { shown.relation };
        Some(Figure::Known(ShownNumber { relation, ..shown }))
    }

    fn log_odds(&self, chance: usize, value: f64) -> Option<f64> {
        let knots = match &self.0 {
            SweepMethod::Curves(curves) => {
                return curves[chance].log_odds([value, 1.0 - value].map(libm::log10));
            }
            SweepMethod::CountCurves(curves, rest) => {
                return curves[chance]
                    .log_odds([value, *rest].map(|it| libm::log10(it / (value + rest))));
            }
            SweepMethod::Straight(knots) | SweepMethod::Sampled(knots) => knots,
        };
        let next = knots.partition_point(|it| it.value < value).clamp(1, knots.len() - 1);
        let (from, to) = (&knots[next - 1], &knots[next]);
        let along = ((value - from.value) / (to.value - from.value)).clamp(0.0, 1.0);
        let [counted, rest] = [0, 1].map(|side| {
            let ends =
                [(from, 1.0 - along), (to, along)].into_iter().filter(|(_, share)| *share > 0.0);
            let logs = ends.map(|(knot, share)| {
                Some(knot.weights.as_ref()?[chance][side] + libm::log10(share))
            });
            Some(log_of_sum(logs.collect::<Option<Vec<_>>>()?.into_iter()))
        });
        Some(counted? - rest?).filter(|it| !it.is_nan())
    }
}

/// How many times a model can be solved within a frame, if that is enough.
fn samples_for(model: &Model) -> Option<usize> {
    // Counts are read off, where other givens each take a pass over the cells.
    let passes = if model.is_counted() { 3 } else { model.givens().list.len().div_ceil(8) };
    let cost =
        (model.space.grid.combinations() * passes).max(if model.is_open() { 1024 } else { 1 });
    Some((SAMPLED_CELLS / cost).min(SAMPLES)).filter(|it| *it >= FEWEST_SAMPLES)
}

/// Whether the weights of `chances` are straight lines in a given.
fn is_straight(model: &Model, given: &Quantity, chances: &[Chance]) -> bool {
    let own = given.groups().event.variables();
    let is_redrawn = chances.iter().map(Chance::counted).any(|event| {
        let is_tallied = |it: &usize| {
            model.givens().tally(*it).is_some_and(|tally| own.contains(&tally.variable))
        };
        let drawn = event.keeping(|term| Event::from(term.clone()).has_draws()).variables();
        drawn.iter().any(|it| own.contains(it)) || event.variables().iter().any(is_tallied)
    });
    !is_redrawn && !model.is_open() && (model.is_tabulated() || matches!(given, Quantity::Count(_)))
}

fn weights(model: &Model, chances: &[Chance]) -> Option<Vec<[f64; 2]>> {
    let size = model.count(&Event::EVERYONE).and_then(Result::ok).map_or(0.0, |size| log10(&size));
    let both = |chance: &Chance| {
        let (share, whole) =
            (model.probability_in(0, chance), model.probability_in(0, &chance.given.overall()));
        let whole = whole.map_or(f64::NEG_INFINITY, |it| log10(it.ratio())) + size;
        share.map_or([f64::NEG_INFINITY; 2], |it| {
            [it.clone(), it.complement()].map(|side| log10(side.ratio()) + whole)
        })
    };
    Some(chances.iter().map(both).collect())
}

//! An aim in a large problem, where every exact trial would be slow. The search runs along the
//! question's curve in floats, and only a value that may hit exactly is solved.

use super::{KEPT_DIGITS, SliderSolution, rounded, simplest_near};
use crate::engine::{
    CurveSubject, GivenValue, Quantity, RateCurve, SummaryStatistic, from_log_odds,
};
use crate::number::{Count, Probability, Ratio, log10};
use crate::scenario::Scenario;

/// The search is along the logarithm of the slider's odds, in so many steps either side of even.
const STEPS: i32 = 360;
/// It goes to within so many powers of ten of either end.
const DECADES: f64 = 18.0;
/// Enough to close in as far as floats can.
const ROUNDS: usize = 64;
/// Floats put an exact hit within this much of the target, in the logarithm of its odds.
const FLOAT_ERROR: f64 = 1e-9;

/// Two results that differ by a smaller part than this are the same, as far as floats can tell.
const FLOAT_NOISE: f64 = 1e-13;

/// One aim. A place on its curve is the logarithm of the odds of the slider's rate.
struct CurveSearch<'a> {
    scenario: &'a Scenario,
    slider: usize,
    target: &'a Ratio,
    curve: RateCurve,
    /// The logarithm of the target's odds.
    wanted: f64,
}

impl Scenario {
    /// It is `None` unless the question has a curve, and the target is short of either end of that.
    pub(super) fn aim_along_curve(&self, slider: usize, target: &Ratio) -> Option<SliderSolution> {
        let (subject, share) = self.as_a_share(target)?;
        let share = Probability::new(share).filter(|it| !it.is_zero() && !it.is_one())?;
        let (model, asked, wanted) = (self.model(), [subject], log_odds(&share));
        let moved = |number: &_| Some(self.moved(slider, number)?.into_model());
        let along = |curve| CurveSearch { scenario: self, slider, target, curve, wanted };
        match &*self.sliders()[slider].quantity {
            Quantity::Count(cell) => {
                let (mut curves, rest) = RateCurve::each_for_a_count(model, cell, &asked, &moved)?;
                along(curves.pop()?).for_a_count(rest)
            }
            rate => {
                along(RateCurve::each(model, rate.chance()?, &asked, &moved)?.pop()?).for_a_rate()
            }
        }
    }

    /// The question and a target for it, both from 0 to 1. A mean is put as how far it is from the
    /// least value to the most.
    fn as_a_share(&self, target: &Ratio) -> Option<(CurveSubject, Ratio)> {
        match self.resolved(self.question()) {
            Quantity::Probability(chance) | Quantity::Odds(chance) => {
                Some((CurveSubject::from(&chance), target.clone()))
            }
            Quantity::Summary(SummaryStatistic::Mean, formula, given) => {
                let levels = formula.levels();
                let [(least, _), .., (most, _)] = &levels[..] else { return None };
                let along = |value: &Ratio| (value - least) / (most - least);
                let groups = levels.iter().map(|(value, event)| (event.and(&given), along(value)));
                Some((CurveSubject(groups.collect()), along(target)))
            }
            _ => None,
        }
    }
}

impl CurveSearch<'_> {
    /// How far the answer is above the target at a place, in the logarithm of its odds.
    fn above(&self, place: f64) -> Option<f64> {
        Some(self.curve.log_odds(logs_at(place))? - self.wanted)
    }

    /// The places where the curve crosses the target, and the point at which it comes nearest.
    fn survey(&self) -> Option<(Vec<f64>, [f64; 2])> {
        let above = |place| self.above(place);
        let places = (-STEPS..=STEPS).map(|step| f64::from(step) / f64::from(STEPS) * DECADES);
        let mut points: Vec<[f64; 2]> = places.filter_map(|it| Some([it, above(it)?])).collect();
        let nearest = closest(&points, &above)?;
        points.insert(points.partition_point(|it| it[0] < nearest[0]), nearest);
        let crossings = points
            .array_windows()
            .filter(|[[_, one], [_, two]]| (*one > 0.0) != (*two > 0.0))
            .map(|&[low, high]| root(low, high, &above));
        Some((crossings.collect(), nearest))
    }

    /// Whether a value of the slider, which is at `place`, gives just the target.
    fn hits(&self, number: &GivenValue, place: f64) -> bool {
        let exact = || self.scenario.moved(self.slider, number)?.result();
        self.above(place).is_some_and(|gap| gap.abs() < FLOAT_ERROR)
            && exact().as_ref() == Some(self.target)
    }

    fn for_a_rate(&self) -> Option<SliderSolution> {
        let (track, setting) =
            (self.scenario.track(self.slider, 0), self.scenario.setting(self.slider).value);
        let here = log_odds(&Probability::new(setting.clone())?).clamp(-DECADES, DECADES);
        let (crossings, [nearest, gap]) = self.survey()?;
        let crossing = crossings
            .into_iter()
            .min_by(|one, two| (one - here).abs().total_cmp(&(two - here).abs()));
        let is_past = |end| self.above(end).is_some_and(|own| (own > 0.0) != (gap > 0.0));
        let is_as_near =
            |place| self.above(place).is_some_and(|own| own.abs() <= gap.abs() + FLOAT_ERROR);
        let value = match crossing {
            Some(place) => value_at(place)?,
            None if is_past(f64::NEG_INFINITY) || is_past(f64::INFINITY) => {
                return Some(SliderSolution::TooExtreme);
            }
            None if is_as_near(here) => setting,
            None if is_as_near(-DECADES) => Ratio::ZERO,
            None if is_as_near(DECADES) => Ratio::ONE,
            None => value_at(nearest)?,
        };
        let simplest = track.nearest(&simplest_near(&value, KEPT_DIGITS + 1));
        let is_a_hit = Probability::new(simplest.value.clone())
            .is_some_and(|it| self.hits(&simplest, log_odds(&it)));
        let kept = track.nearest(&rounded(&track, &value, KEPT_DIGITS));
        Some(match crossing {
            _ if is_a_hit => SliderSolution::Exact(simplest),
            Some(_) => SliderSolution::Rounded(kept),
            None => SliderSolution::OutOfReach(kept),
        })
    }

    /// The odds of a count's rate are that count to the `rest` of its row.
    fn for_a_count(&self, rest: f64) -> Option<SliderSolution> {
        let place_of = |count: u64| libm::log10(count as f64 / rest);
        let either_side = |place: f64| {
            let count = rest * libm::exp10(place);
            [count.floor(), count.ceil()].map(|it| (it as u64).min(Count::MAX.get()))
        };
        let (crossings, [nearest, _]) = self.survey()?;
        let is_above = |count: u64| self.above(place_of(count)).map(|gap| gap > 0.0);
        let mut pairs: Vec<[u64; 2]> = crossings.into_iter().map(either_side).collect();
        // The curve may cross and come back between two whole counts, and then no count passes the target.
        let is_reached = pairs
            .iter()
            .any(|pair| matches!(pair.map(is_above), [Some(one), Some(two)] if one != two));
        pairs.extend([[0, Count::MAX.get()], either_side(nearest)]);
        let here = self.scenario.setting(self.slider).value.floor().try_into().ok()?;
        // Floats can tell chances apart only near 0, so one near 1 is taken as its complement.
        let chance = |log: f64| from_log_odds(if self.wanted > 0.0 { -log } else { log });
        let miss = |count: u64| {
            let gap = self.above(place_of(count))?;
            // Beside a target that is far off, only the logarithms tell two tiny chances apart.
            let miss =
                if is_reached { chance(gap + self.wanted) - chance(self.wanted) } else { gap };
            Some((miss.abs(), count))
        };
        let tried = [here].into_iter().chain(pairs.into_iter().flatten()).filter_map(miss);
        let (_, count) =
            tried.reduce(|best, it| if it.0 < best.0 * (1.0 - FLOAT_NOISE) { it } else { best })?;
        let number = GivenValue::from(Ratio::from(count));
        Some(if self.hits(&number, place_of(count)) {
            SliderSolution::Exact(number)
        } else if is_reached {
            SliderSolution::Rounded(number)
        } else {
            SliderSolution::OutOfReach(number)
        })
    }
}

fn log_odds(share: &Probability) -> f64 {
    log10(share.ratio()) - log10(share.complement().ratio())
}

/// The logarithms of a share and of its complement, from that of its odds.
fn logs_at(place: f64) -> [f64; 2] {
    [-place, place].map(|it| -libm::log10(1.0 + libm::exp10(it)))
}

fn value_at(place: f64) -> Option<Ratio> {
    Some(Probability::from_odds(&Ratio::try_from(libm::exp10(place)).ok()?)?.ratio().clone())
}

/// The place between two points at which the gap changes sign.
fn root(
    [mut low, gap]: [f64; 2],
    [mut high, _]: [f64; 2],
    above: &dyn Fn(f64) -> Option<f64>,
) -> f64 {
    for _ in 0..ROUNDS {
        let middle = low.midpoint(high);
        if above(middle).is_some_and(|it| (it > 0.0) == (gap > 0.0)) {
            low = middle
        } else {
            high = middle
        }
    }
    low
}

/// The point that comes nearest to the target. A narrow peak can lie between two of `points`.
fn closest(points: &[[f64; 2]], above: &dyn Fn(f64) -> Option<f64>) -> Option<[f64; 2]> {
    let best = (0..points.len())
        .min_by(|one, two| points[*one][1].abs().total_cmp(&points[*two][1].abs()))?;
    let [mut low, mut high] =
        [best.saturating_sub(1), (best + 1).min(points.len() - 1)].map(|at| points[at][0]);
    // Going on past the target shows a peak that crosses it.
    let short_by =
        |place: f64| above(place).map_or(f64::INFINITY, |gap| gap * points[best][1].signum());
    for _ in 0..ROUNDS {
        let third = (high - low) / 3.0;
        if short_by(low + third) < short_by(high - third) { high -= third } else { low += third }
    }
    Some([low, above(low)?])
}

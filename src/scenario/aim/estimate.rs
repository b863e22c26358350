//! An aim in a large problem, where every exact trial would be slow. The search runs along the
//! question's curve in floats, and only a value that may hit exactly is solved.

use super::{KEPT_DIGITS, SliderSolution, rounded, simplest_near};
use crate::engine::{Quantity, RateCurve};
use crate::number::{Probability, Ratio, log10};
use crate::scenario::Scenario;

/// The search is along the logarithm of the slider's odds, in so many steps either side of even.
const STEPS: i32 = 360;
/// It goes to within so many powers of ten of either end.
const DECADES: f64 = 18.0;
/// Enough to close in as far as floats can.
const ROUNDS: usize = 64;
/// Floats put an exact hit within this much of the target, in the logarithm of its odds.
const FLOAT_ERROR: f64 = 1e-9;

impl Scenario {
    /// It is `None` unless the question is a probability with a curve. The target is short of either end.
    pub(super) fn aim_along_curve(&self, slider: usize, target: &Ratio) -> Option<SliderSolution> {
        let (Quantity::Probability(_) | Quantity::Odds(_)) = self.question() else { return None };
        let (rate, track) = (self.sliders()[slider].quantity.chance()?, self.track(slider, 0));
        let moved = |number: &_| Some(self.moved(slider, number)?.into_model());
        let curve = RateCurve::each(self.model(), rate, &[self.focus()], &moved)?.pop()?;
        let wanted = log_odds(&Probability::new(target.clone())?);
        let above = |place: f64| Some(curve.log_odds(logs_at(place))? - wanted);
        let setting = self.setting(slider).value;
        let here = log_odds(&Probability::new(setting.clone())?).clamp(-DECADES, DECADES);

        let places = (-STEPS..=STEPS).map(|step| f64::from(step) / f64::from(STEPS) * DECADES);
        let mut points: Vec<[f64; 2]> = places.filter_map(|it| Some([it, above(it)?])).collect();
        let nearest = closest(&points, &above)?;
        points.insert(points.partition_point(|it| it[0] < nearest[0]), nearest);
        let crossings =
            points.array_windows().filter(|[[_, one], [_, two]]| (*one > 0.0) != (*two > 0.0));
        let crossing = crossings
            .min_by(|one, two| (one[0][0] - here).abs().total_cmp(&(two[0][0] - here).abs()));

        let is_past = |end: f64| above(end).is_some_and(|gap| (gap > 0.0) != (nearest[1] > 0.0));
        if crossing.is_none() && [f64::NEG_INFINITY, f64::INFINITY].into_iter().any(is_past) {
            return Some(SliderSolution::TooExtreme);
        }
        let is_as_near =
            |place| above(place).is_some_and(|gap| gap.abs() <= nearest[1].abs() + FLOAT_ERROR);
        let value = match crossing {
            Some(&[low, high]) => value_at(root(low, high, &above))?,
            None if is_as_near(here) => setting,
            None if is_as_near(-DECADES) => Ratio::ZERO,
            None if is_as_near(DECADES) => Ratio::ONE,
            None => value_at(nearest[0])?,
        };
        let simplest = track.nearest(&simplest_near(&value));
        let is_a_hit = Probability::new(simplest.value.clone())
            .and_then(|it| above(log_odds(&it)))
            .is_some_and(|gap| gap.abs() < FLOAT_ERROR)
            && self.moved(slider, &simplest).and_then(|it| it.result()).as_ref() == Some(target);
        let kept = track.nearest(&rounded(&track, &value, KEPT_DIGITS));
        Some(match crossing {
            _ if is_a_hit => SliderSolution::Exact(simplest),
            Some(_) => SliderSolution::Rounded(kept),
            None => SliderSolution::OutOfReach(kept),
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

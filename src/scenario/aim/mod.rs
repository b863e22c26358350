//! Finds the value of one slider at which a scenario's question has a wanted answer.
//!
//! An answer is nearly always one straight line over another in any one given. Three exact points fix
//! such a curve, and so give its root exactly. Anything else is closed in on, from a change of sign.

mod estimate;

use dashu_int::ops::Abs;

use super::{Scenario, SliderStops, SliderValueKind};
use crate::engine::{GivenValue, Quantity};
use crate::number::{Count, Ratio, places_for, power_of_ten, round_to_places, shortened, show};

/// More rounds than any search needs to reach the digits that are kept.
const MAX_ROUNDS: usize = 48;
/// With more sliders than this, a target is first looked for on a curve in floats.
const FEW_SLIDERS: usize = 12;
/// The most peaks that are climbed at once.
const MAX_PEAKS: usize = 4;
/// The significant digits of a value that is tried, and of one that has to be rounded.
const TRIED_DIGITS: isize = 12;
const KEPT_DIGITS: isize = 6;
/// A fraction with a larger denominator than this many digits is no use to anyone.
const FRACTION_DIGITS: isize = 12;

/// Where a slider should go.
#[derive(Clone, Debug, PartialEq)]
pub enum SliderSolution {
    /// To this value, which gives just what is wanted.
    Exact(GivenValue),
    /// To this one, which is as near as its digits or a whole count allow.
    Rounded(GivenValue),
    /// No value gives it, and this one comes nearest.
    OutOfReach(GivenValue),
    /// A value gives it, but one too near to an end of the track for a slider to hold.
    TooExtreme,
}

/// A value of the slider, and how far the answer is above the target there, if there is an answer.
type Point = (Ratio, Option<Ratio>);

struct SliderSearch<'a> {
    scenario: &'a Scenario,
    slider: usize,
    track: SliderStops,
    target: &'a Ratio,
    /// In order along the track.
    points: Vec<Point>,
}

impl Scenario {
    /// The question's answer as a bare number, with a count not yet rounded.
    pub fn result(&self) -> Option<Ratio> {
        match self.question() {
            Quantity::Count(event) => self.unrounded_count(event).ok(),
            question => self.value(question).to_ratio(),
        }
    }

    /// How far the answer is above `target`. It may have thousands of digits, and only the first matter.
    fn above(&self, target: &Ratio) -> Option<Ratio> {
        let result = self.result()?;
        Some(if result == *target { Ratio::ZERO } else { shortened(result) - target })
    }

    /// Where a slider gives `target`. It is `None` if the question has no answer anywhere on the track.
    pub fn aim(&self, slider: usize, target: &Ratio) -> Option<SliderSolution> {
        if self.result().as_ref() == Some(target) {
            return Some(SliderSolution::Exact(self.setting(slider)));
        }
        // Shares that make room are rounded, and among many of them that makes false peaks to climb.
        let is_enough =
            |it: &SliderSolution| self.is_large() || matches!(it, SliderSolution::OutOfReach(_));
        if (self.is_large() || self.sliders().len() > FEW_SLIDERS)
            && let Some(solution) = self.aim_along_curve(slider, target).filter(is_enough)
        {
            return Some(solution);
        }
        let (track, here) = (self.track(slider, 0), self.setting(slider).value);
        let points = vec![(here.clone(), self.above(target))];
        let mut search = SliderSearch { scenario: self, slider, track, target, points };
        let [ends, between] = landmarks(track.scale);
        ends.into_iter().for_each(|it| _ = search.probe(it));
        // With two ends on one side, the curve may still dip across in between.
        if search.crossing(&here).is_none() && !search.is_one_curve() {
            between.into_iter().for_each(|it| _ = search.probe(it));
        }
        for _ in 0..MAX_ROUNDS {
            let before = search.points.len();
            match search.crossing(&here) {
                _ if search.nearest(&here)?.1.as_ref().is_some_and(Ratio::is_zero) => break,
                Some(at) => search.close_in(at),
                None => search.look_around(),
            }
            if search.points.len() == before {
                break;
            }
        }
        // A root that is a short fraction is the simplest one near where the search has ended. Shares
        // that make room for the slider are rounded, and that can end it a little way off.
        let found = search.nearest(&here)?.0.clone();
        for simplest in
            [KEPT_DIGITS - 1, KEPT_DIGITS + 1].map(|digits| simplest_near(&found, digits))
        {
            if search.probe(simplest.clone()).is_some_and(|gap| gap.is_zero()) {
                return Some(SliderSolution::Exact(track.nearest(&simplest)));
            }
        }
        let (value, gap) = search.nearest(&here)?;
        let (gap, kept) = (gap.clone()?.abs(), track.nearest(&rounded(&track, value, KEPT_DIGITS)));
        // An answer can leap past the target within less than any value's digits can tell apart.
        let is_near = |at: usize| {
            track.scale == SliderValueKind::Count
                || &gap * power_of_ten(3) <= target.clone().abs()
                || !search.are_apart(&search.points[at].0, &search.points[at + 1].0)
        };
        Some(if gap.is_zero() {
            SliderSolution::Exact(track.nearest(value))
        } else if search.crossing(&here).is_some_and(is_near) {
            SliderSolution::Rounded(kept)
        } else if search.crossing(&here).is_some() {
            SliderSolution::TooExtreme
        } else {
            SliderSolution::OutOfReach(kept)
        })
    }
}

/// The ends of a track with a place between them, and then other places worth trying.
fn landmarks(scale: SliderValueKind) -> [Vec<Ratio>; 2] {
    let powers =
        |range: std::ops::RangeInclusive<isize>| range.map(power_of_ten).collect::<Vec<_>>();
    match scale {
        SliderValueKind::Share => {
            let tenths = (1..10u8).map(|it| Ratio::from(it) * power_of_ten(-1));
            let near_ends = [-9, -4, -2]
                .into_iter()
                .flat_map(|it| [power_of_ten(it), Ratio::ONE - power_of_ten(it)]);
            [
                vec![Ratio::ZERO, Ratio::ONE, Ratio::from(3u8) * power_of_ten(-1)],
                tenths.chain(near_ends).collect(),
            ]
        }
        SliderValueKind::Count => {
            [vec![Ratio::ZERO, Ratio::ONE, Count::MAX.get().into()], powers(1..=9)]
        }
        SliderValueKind::Ratio => [vec![Ratio::ZERO, Ratio::ONE, power_of_ten(9)], powers(-6..=6)],
    }
}

impl SliderSearch<'_> {
    /// Adds the point for a value, and returns how far the answer is above the target there.
    fn probe(&mut self, value: Ratio) -> Option<Ratio> {
        let number = self.track.nearest(&value);
        let at = match self.points.binary_search_by(|it| it.0.cmp(&number.value)) {
            Ok(tried) => return self.points[tried].1.clone(),
            Err(at) => at,
        };
        let moved = self.scenario.moved(self.slider, &number);
        let gap = moved.as_ref().and_then(|it| it.above(self.target));
        // Between two values that have answers, one that is refused has only passed the limit on digits.
        let is_answered = |at: usize| self.points.get(at).is_some_and(|it| it.1.is_some());
        if moved.is_some() || at == 0 || !is_answered(at - 1) || !is_answered(at) {
            self.points.insert(at, (number.value, gap.clone()));
        }
        gap
    }

    /// The point that comes nearest to the target, and of several, the one nearest to `here`.
    fn nearest(&self, here: &Ratio) -> Option<&Point> {
        let answered = self.points.iter().filter(|it| it.1.is_some());
        answered.min_by_key(|(value, gap)| (gap.clone().map(Abs::abs), (value - here).abs()))
    }

    /// The first of two neighbouring points with the target between them, as near to `here` as can be.
    fn crossing(&self, here: &Ratio) -> Option<usize> {
        let side = |at: usize| Some(*self.points[at].1.as_ref()? > Ratio::ZERO);
        let crosses = |at: &usize| side(*at).zip(side(at + 1)).is_some_and(|(one, two)| one != two);
        let distance =
            |at: &usize| (&self.points[*at].0 + &self.points[at + 1].0 - here - here).abs();
        // Between two whole counts there is nothing more to try, so any other crossing comes first.
        let is_spent = |at: &usize| {
            self.track.scale == SliderValueKind::Count
                && &self.points[at + 1].0 - &self.points[*at].0 <= Ratio::ONE
        };
        (0..self.points.len() - 1).filter(crosses).min_by_key(|at| (is_spent(at), distance(at)))
    }

    /// Whether the four points so far lie on one curve of the usual kind, which never turns back.
    fn is_one_curve(&self) -> bool {
        let roots = self
            .points
            .array_windows()
            .map(|it| Some(show::significant(&root(it)?, TRIED_DIGITS).value));
        let roots = roots.collect::<Option<Vec<_>>>();
        let gaps = || self.points.iter().map(|it| &it.1);
        let never_turns = gaps().is_sorted() || gaps().rev().is_sorted();
        never_turns && roots.is_some_and(|it| it.len() > 1 && it.iter().all(|root| *root == it[0]))
    }

    /// Tries the root of the curve through a crossing. If that all but hits, it tries just past it,
    /// and otherwise the middle.
    fn close_in(&mut self, at: usize) {
        let [low, high] = [at, at + 1].map(|it| self.points[it].0.clone());
        let three = self.points.array_windows().skip(at.saturating_sub(1)).take(2);
        let guess = three.filter_map(root).find(|it| low < *it && *it < high);
        if let Some(guess) = guess.filter(|_| self.are_apart(&low, &high)) {
            let (exact, close) =
                (guess.clone().canonicalize(), rounded(&self.track, &guess, TRIED_DIGITS));
            let is_short = Ratio::from(exact.denominator().clone()) < power_of_ten(FRACTION_DIGITS);
            let is_rising = self.points[at].1 < self.points[at + 1].1;
            let gap = self.probe(if is_short { exact.relax() } else { close });
            let hair = power_of_ten(2 - TRIED_DIGITS);
            match gap {
                Some(gap) if gap.is_zero() => return,
                Some(gap) if gap.clone().abs() < (self.target * &hair).abs() => {
                    let is_short_of_it = (gap < Ratio::ZERO) == is_rising;
                    let past = &guess + &guess * if is_short_of_it { hair } else { -hair };
                    if self
                        .probe(rounded(&self.track, &past, TRIED_DIGITS))
                        .is_some_and(|it| (it < Ratio::ZERO) != (gap < Ratio::ZERO))
                    {
                        return;
                    }
                }
                _ => {}
            }
        }
        self.probe_between(&low, &high);
    }

    /// Whether the stretch between two values is long enough to matter.
    fn are_apart(&self, low: &Ratio, high: &Ratio) -> bool {
        rounded(&self.track, low, KEPT_DIGITS + 2) != rounded(&self.track, high, KEPT_DIGITS + 2)
    }

    /// Tries either side of the few best peaks, and each edge of what the givens allow.
    fn look_around(&mut self) {
        let distance = |at: usize| self.points[at].1.clone().map(Abs::abs);
        // A count is climbed to the very top, since one more or less is a different answer.
        let digits =
            if self.track.scale == SliderValueKind::Count { 2 * TRIED_DIGITS } else { KEPT_DIGITS };
        let is_a_peak = |at: &usize| {
            let sides = [at - 1, at + 1].map(distance);
            self.points[*at].1.as_ref().is_some_and(|gap| {
                // One that hardly stands out has been climbed, or comes of cutting a long result short.
                let (own, result) = (gap.clone().abs(), (gap + self.target).abs());
                let foot = &own + own.clone().min(result) * power_of_ten(-digits);
                sides.iter().flatten().all(|it| own <= *it)
                    && sides.iter().flatten().any(|it| foot < *it)
            })
        };
        let mut peaks: Vec<usize> = (1..self.points.len() - 1).filter(is_a_peak).collect();
        peaks.sort_by_cached_key(|at| distance(*at));
        let edges = (0..self.points.len() - 1)
            .filter(|at| self.points[*at].1.is_some() != self.points[at + 1].1.is_some());
        let starts =
            peaks.into_iter().take(MAX_PEAKS).flat_map(|at| [at - 1, at]).chain(edges.take(2));
        let stretches: Vec<_> =
            starts.map(|at| [at, at + 1].map(|it| self.points[it].0.clone())).collect();
        stretches.iter().for_each(|[low, high]| self.probe_between(low, high));
    }

    /// Tries the simplest fraction in the middle third of a stretch that is long enough to matter.
    fn probe_between(&mut self, low: &Ratio, high: &Ratio) {
        let third = (high - low) / Ratio::from(3u8);
        if self.are_apart(low, high) {
            // Over many powers of ten, the middle one is the better guess.
            let decades = [low, high].map(|it| places_for(&it.clone().max(Ratio::ONE), 1));
            let is_wide = decades[0] - decades[1] > 1;
            self.probe(if is_wide {
                power_of_ten(-(decades[0] + decades[1]) / 2)
            } else {
                simplest_between(low + &third, high - &third)
            });
        }
    }
}

/// A value to so many digits, counted for a share from whichever end it is nearer to.
fn rounded(track: &SliderStops, value: &Ratio, digits: isize) -> Ratio {
    let size = if track.scale == SliderValueKind::Share {
        value.clone().min(Ratio::ONE - value)
    } else {
        value.clone()
    };
    if size.is_zero() {
        value.clone()
    } else {
        round_to_places(value, places_for(&size, digits).min(24))
    }
}

/// The simplest fraction that is the same as a value to so many digits.
fn simplest_near(value: &Ratio, digits: isize) -> Ratio {
    if value.is_zero() || value.is_one() {
        return value.clone();
    }
    let margin = value * power_of_ten(-digits);
    simplest_between(value - &margin, value + &margin)
}

fn simplest_between(low: Ratio, high: Ratio) -> Ratio {
    dashu_ratio::RBig::simplest_in(low.canonicalize(), high.canonicalize()).relax()
}

/// Where the curve `(a + bx) / (c + dx)` through three points is zero. Such a curve keeps cross-ratios.
fn root(points: &[Point; 3]) -> Option<Ratio> {
    let [(x0, Some(y0)), (x1, Some(y1)), (x2, Some(y2))] = points else { return None };
    let (one, two) = (y2 * (y1 - y0) * (x1 - x2), y0 * (y1 - y2) * (x1 - x0));
    let divisor = Some(&one - &two).filter(|it| !it.is_zero())?;
    Some((one * x0 - two * x2) / divisor)
}

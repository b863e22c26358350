//! Each action's expected cost against the probability, with the thresholds at which the best one changes.

use super::DiagramSource;
use crate::chart::{Axis, Chart, ChartForm, Plot, Role, Series, UprightAxis};
use crate::engine::Event;
use crate::number::{Figure, Probability, Ratio, show, sum};
use crate::scenario::{Action, Scenario};
use crate::text::clip;

/// A label keeps clear of a line by its points, so each has this many.
const POINTS: u8 = 48;

/// What an action is worth if the hypothesis is false, and if it is true. In between it is a straight line.
struct PayoffLine<'a> {
    action: &'a Action,
    ends: [Ratio; 2],
}

impl PayoffLine<'_> {
    fn at(&self, chance: &Ratio) -> Ratio {
        &self.ends[0] + self.slope() * chance
    }

    fn slope(&self) -> Ratio {
        &self.ends[1] - &self.ends[0]
    }
}

pub(super) fn chart(source: &DiagramSource) -> Chart {
    plot(source).unwrap_or_else(|| {
        let reason = "The choice appears once its chance and its costs are known.";
        Chart::new("Decision", ChartForm::Note(reason.to_owned()))
    })
}

fn plot(source: &DiagramSource) -> Option<Chart> {
    let (scenario, focus) = (source.scenario, source.focus());
    let line = |action| {
        let worth = |side| {
            Action::worth(action, &focus.given.and(side), scenario.model())
                .or_else(|| Action::worth(action, side, scenario.model()))
                .or_else(|| settled(action, side, scenario))
        };
        Some(PayoffLine { action, ends: [worth(&focus.event.opposite())?, worth(&focus.event)?] })
    };
    let lines: Vec<PayoffLine> = scenario.actions().iter().map(line).collect::<Option<_>>()?;
    let now = source.value(&focus.clone().into()).filter(|_| !source.marking.predicting);
    let chance = now.as_ref().and_then(|it| it.to_ratio());
    let best = |chance: &Ratio| {
        (0..lines.len()).rev().max_by_key(|at| (lines[*at].at(chance), lines[*at].slope()))
    };
    let chosen = chance.as_ref().and_then(best);

    // Where nothing pays, the picture is of costs, and the lowest line is the best.
    let is_costly = lines.iter().flat_map(|line| &line.ends).all(|it| *it <= Ratio::ZERO);
    let crossings = thresholds(&lines, best);
    let reach = reach(crossings.iter().map(|it| it.0.ratio()).chain(&chance).max());
    let ends: Vec<Ratio> =
        lines.iter().flat_map(|it| [it.at(&Ratio::ZERO), it.at(&reach)]).collect();
    let (amounts, along) = (|| ends.iter(), |chance: &Ratio| (chance / &reach).to_f64().value());
    let signed = |amount: &Ratio| if is_costly { -amount } else { amount.clone() };
    let least = amounts().map(signed).min()?.min(Ratio::ZERO);
    let span = Some(amounts().map(signed).max()? - &least)
        .filter(|it| !it.is_zero())
        .unwrap_or(Ratio::ONE);
    let height = |amount: &Ratio| ((signed(amount) - &least) / &span).to_f64().value();

    let series = |(at, line): (usize, &PayoffLine)| Series {
        name: line.action.name.clone(),
        role: match chosen {
            Some(chosen) if chosen == at => Role::Counted,
            _ if at == usize::from(chosen == Some(0)) => Role::Rest,
            _ => Role::Outside,
        },
        points: (0..=POINTS)
            .map(|it| &reach * Ratio::from(it) / Ratio::from(POINTS))
            .map(|it| [along(&it), height(&line.at(&it))])
            .collect(),
    };
    let threshold = |(chance, at): (Probability, usize)| {
        (
            along(chance.ratio()),
            format!("{} above {}", clip(&lines[at].action.name, 16), show::percent(&chance)),
        )
    };
    let quarters = [0u8, 1, 2, 3, 4].map(|quarter| Ratio::from(quarter) / Ratio::from(4u8));
    let labels = quarters.each_ref().map(|it| show::number(&(&least + &span * it)).text);
    let plot = Plot {
        axis: Axis {
            title: format!("chance of {}", scenario.vocabulary().write_event(&focus.event)),
            ticks: quarters
                .map(|it| (it.to_f64().value(), show::percent_to(&(it * &reach), 3).text))
                .into(),
        },
        upright: UprightAxis::Amount(labels),
        series: lines.iter().enumerate().map(series).collect(),
        thresholds: crossings.iter().cloned().map(threshold).collect(),
        here: now.zip(chosen).and_then(|(now, at)| {
            Some(([along(chance.as_ref()?), height(&lines[at].at(chance.as_ref()?))], now.into()))
        }),
        samples: lines
            .iter()
            .filter_map(|it| {
                Some((
                    it.action.name.clone(),
                    Figure::Known(show::number(&signed(&it.at(chance.as_ref()?)))),
                ))
            })
            .collect(),
    };
    let caption = chosen.map_or_default(|at| format!("best now: {}", lines[at].action.name));
    Some(
        Chart::new(
            if is_costly { "Expected cost" } else { "Expected gain" },
            ChartForm::Plot(plot),
        )
        .captioned(caption),
    )
}

/// What an action pays on a side that has no chance at all, if that side decides every payment.
fn settled(action: &Action, side: &Event, scenario: &Scenario) -> Option<Ratio> {
    let payment = |(event, amount): &(Event, Ratio)| match scenario.model().is_within(side, event) {
        true => Some(amount.clone()),
        false => scenario.model().is_empty(&side.and(event)).then_some(Ratio::ZERO),
    };
    Some(sum(&action.pays.iter().map(payment).collect::<Option<Vec<_>>>()?))
}

/// Where the axis ends. Lines that cross at a small chance would be too close to tell apart on a whole one.
fn reach(furthest: Option<&Ratio>) -> Ratio {
    let mut ends =
        [4u8, 20, 40].into_iter().map(|percent| Ratio::from(percent) / Ratio::from(100u8));
    let has_room =
        |end: &Ratio| furthest.is_some_and(|it| it * Ratio::from(5u8) <= end * Ratio::from(4u8));
    ends.find(has_room).unwrap_or(Ratio::ONE)
}

/// Each chance at which another action becomes the best, with that action's position.
fn thresholds(
    lines: &[PayoffLine],
    best: impl Fn(&Ratio) -> Option<usize>,
) -> Vec<(Probability, usize)> {
    let crossing = |(one, two): (&PayoffLine, &PayoffLine)| {
        let closing = Some(two.slope() - one.slope()).filter(|it| *it > Ratio::ZERO)?;
        let chance = Probability::new((&one.ends[0] - &two.ends[0]) / closing)
            .filter(|it| !it.is_zero() && !it.is_one())?;
        let at = best(chance.ratio())
            .filter(|at| lines[*at].at(chance.ratio()) == one.at(chance.ratio()))?;
        Some((chance, at))
    };
    let mut found: Vec<_> = lines
        .iter()
        .flat_map(|one| lines.iter().map(move |two| (one, two)))
        .filter_map(crossing)
        .collect();
    found.sort_unstable();
    found.dedup();
    found
}

//! The answer against the selected slider, with a mark for where it stands.

use super::DiagramSource;
use super::axis_scale::AxisScale;
use super::source::length;
use crate::chart::{Axis, Chart, ChartForm, Plot, Role, Series};
use crate::engine::{Chance, Event, GivenValue, Sweep, Value, WhyNoSweep};
use crate::number::Ratio;
use crate::scenario::{Scenario, SliderValueKind};

const POINTS: u32 = 96;

pub(super) fn chart(source: &DiagramSource) -> Chart {
    let (subject, scenario) = (&source.scenario.split().subject, source.scenario);
    let form =
        plot(source).map_or_else(|reason| ChartForm::Note(reason.to_owned()), ChartForm::Plot);
    let name = if source.focus().event.is_everyone() {
        subject.name.clone()
    } else {
        scenario.vocabulary().write_event(&curves(source)[0].1.event)
    };
    Chart::new("Curve", form).captioned(name)
}

/// The question itself, and if it is a posterior, the same after the other outcome.
fn curves(source: &DiagramSource) -> Vec<(String, Chance)> {
    let (focus, subject) = (source.focus(), &source.scenario.split().subject);
    let [seen, unseen] = source.seen_and_unseen();
    let is_posterior = focus.event == subject.event || focus.event.is_everyone();
    if seen.event.is_everyone()
        || !is_posterior
        || (focus.given.is_everyone() && source.scenario.table_size().is_none())
    {
        return vec![(
            String::new(),
            if focus.event.is_everyone() {
                subject.event.among(&focus.given)
            } else {
                focus.clone()
            },
        )];
    }
    let after = |name: &str, known: &Event| (format!("given {name}"), subject.event.among(known));
    let other = (!seen.event.has_draws() && source.scenario.split().levels.is_empty())
        .then(|| after(&unseen.name, &unseen.event));
    [after(&seen.name, &seen.event)].into_iter().chain(other).collect()
}

fn plot(source: &DiagramSource) -> Result<Plot, &'static str> {
    let (scenario, mut curves) = (source.scenario, curves(source));
    if source.marking.predicting
        || curves.iter().any(|(_, chance)| source.hides(&chance.clone().into()))
    {
        return Err("The curve appears once you have answered.");
    }
    let now = scenario.value(&curves[0].1.clone().into());
    if now == Value::Open {
        return Err("An open answer has no curve.");
    }
    curves.retain(|(_, chance)| scenario.value(&chance.clone().into()) != Value::Open);
    let (slider, span) = source.slider.unwrap_or((0, scenario.crowd().max(10)));
    let stuck = "There is no slider that can move, so there is no curve.";
    let quantity = &scenario.sliders().get(slider).ok_or(stuck)?.quantity;
    let at = scenario.setting(slider).value.to_f64().value();
    let other = source.beside.and_then(|it| it.model().givens().setting(quantity));
    let both = [at, other.map_or(at, |it| it.value.to_f64().value())];
    let scale = AxisScale::new(SliderValueKind::of(quantity), both, span);
    let axis = Axis { title: title(scenario, slider, &scale), ticks: scale.ticks() };
    let ticks: Vec<f64> = axis.ticks.iter().map(|(along, _)| *along).collect();
    let chances: Vec<Chance> = curves.iter().map(|it| it.1.clone()).collect();
    // Only whole things can be drawn, so exact points are at values that the slider can hold.
    let track = scenario.track(slider, span);
    let held = |along| {
        track
            .nearest(&Ratio::try_from(scale.value_at(along)).unwrap_or_default())
            .value
            .to_f64()
            .value()
    };
    let moved = |number: &GivenValue| {
        Some(scenario.moved(slider, &track.nearest(&number.value))?.into_model())
    };
    let sweep = Sweep::new(scenario.model(), quantity, &chances, (&held, &ticks), &moved).map_err(
        |why| match why {
            WhyNoSweep::CannotMove => stuck,
            WhyNoSweep::TooLarge => "This problem is too large to solve at every point of a curve.",
        },
    )?;
    let series = |(index, (name, _)): (usize, (String, Chance))| {
        let along = (0..=POINTS).map(|step| Sweep::crowded(f64::from(step) / f64::from(POINTS)));
        let points = along
            .filter_map(|along| Some([along, sweep.at(index, scale.value_at(along))?]))
            .collect();
        Series { name, role: if index == 0 { Role::Counted } else { Role::Outside }, points }
    };
    let sample = |(along, label): &(f64, String)| {
        Some((label.clone(), sweep.figure(0, scale.value_at(*along))?))
    };
    Ok(Plot {
        samples: axis.ticks.iter().filter_map(sample).collect(),
        here: length(&now).map(|height| ([scale.along(at), height], now.into())),
        series: curves.into_iter().enumerate().map(series).collect(),
        axis,
        ..Plot::default()
    })
}

fn title(scenario: &Scenario, slider: usize, scale: &AxisScale) -> String {
    let label = scenario.label(slider);
    if matches!(scale, AxisScale::Decades(..) | AxisScale::Nines(_)) {
        format!("{label}, log scale")
    } else {
        label
    }
}

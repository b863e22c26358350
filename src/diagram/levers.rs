//! The givens, ranked by how far each can move the answer.

use super::DiagramSource;
use crate::chart::{Bar, Chart, ChartForm, Mark, Role, Table, TableRow};
use crate::number::{Figure, Ratio};
use crate::scenario::{Scenario, SliderValueKind};

/// The most givens that are ranked, and the work that all their trials may take together.
const MAX_ROWS: usize = 12;
const MAX_WORK: usize = 4000;
/// The same limit for a problem of few givens but many cells, or long draws.
const MAX_EFFORT: usize = 8 * 4096;
const RULE: &str = "The answer with each given halved, then doubled.";

pub(super) fn chart(source: &DiagramSource) -> Chart {
    let (scenario, title) = (source.scenario, "What matters most");
    let note = |words: &str| Chart::new(title, ChartForm::Note(words.to_owned()));
    if source.marking.predicting || source.hides(scenario.question()) {
        return note("The ranking appears once you have answered.");
    }
    let Some(now) = scenario.result() else {
        return note("Only an answer that is one number can be moved.");
    };
    let (all, selected) = (scenario.sliders().len(), source.slider.map_or(0, |it| it.0));
    let tried = all.min(MAX_ROWS).min(MAX_WORK / (all * scenario.observed().len().max(1)).max(1));
    let asked = scenario.resolved(scenario.question()).groups().counted();
    let charts = 1 + usize::from(source.beside.is_some());
    let tried = tried.min(MAX_EFFORT / charts / scenario.model().effort(&asked));
    let first = selected.saturating_sub(tried / 2).min(all - tried);
    let mut levers: Vec<LeverSwing> =
        (first..first + tried).map(|it| LeverSwing::pulled(it, scenario, &now)).collect();
    if levers.is_empty() {
        return note(if all == 0 {
            "There is no given to move."
        } else {
            "This problem is too large to try each given."
        });
    }
    // A swing is never negative, so its bits are in its own order.
    levers.sort_by_cached_key(|it| std::cmp::Reverse(it.swing().to_bits()));

    let least_top = if source.beside.is_some() && scenario.question().chance().is_some() {
        1.0
    } else {
        f64::MIN_POSITIVE
    };
    let top = levers.iter().map(|it| it.reach[1]).fold(least_top, f64::max);
    let along = |value: f64| (value / top).clamp(0.0, 1.0);
    let row = |lever: &LeverSwing| TableRow {
        name: lever.name.clone(),
        cells: lever.results.clone().map(|it| Some(it.into())).to_vec(),
        bar: Some(Bar {
            name: lever.name.clone(),
            mark: Mark { role: Role::Counted, ..Figure::Open.into() },
            span: Some(lever.reach.map(along)),
            around: Some(along(now.to_f64().value())),
        }),
        remark: String::new(),
    };
    let rule = match levers.iter().find_map(|it| Some((&it.name, it.tried_at.as_ref()?))) {
        Some((name, [low, high])) => format!(
            "The answer with each given's odds halved, then doubled: “{name}” is tried at {low} and {high}."
        ),
        None => RULE.to_owned(),
    };
    let version = |shown: usize| {
        let headings = ["halved", "doubled"].map(str::to_owned).to_vec();
        let table =
            Table { headings, rows: levers[..shown].iter().map(row).collect(), ..Table::default() };
        let caption = if tried < all {
            format!("{tried} of {all} givens tried")
        } else if shown < all {
            format!("the top {shown} of {all}")
        } else {
            String::new()
        };
        Chart::new(
            title,
            ChartForm::Stack(vec![ChartForm::Table(table), ChartForm::Note(rule.clone())]),
        )
        .captioned(caption)
    };
    let fewer = [6, 3].into_iter().filter(|it| *it < tried).map(version);
    version(tried).or_simpler(fewer)
}

/// One given, and the answers with it halved and doubled.
struct LeverSwing {
    name: String,
    /// Its two values, if it is a rate, for which halving needs explaining.
    tried_at: Option<[Figure; 2]>,
    results: [Figure; 2],
    /// The least and the most of those and the present answer.
    reach: [f64; 2],
}

impl LeverSwing {
    fn pulled(slider: usize, scenario: &Scenario, now: &Ratio) -> Self {
        let (track, value) = (scenario.track(slider, 0), scenario.setting(slider).value);
        let scaled = |times: Ratio| {
            let part = &value * times;
            // Odds treat a rate and its opposite alike, and never take either past 100%.
            if track.scale == SliderValueKind::Share {
                &part / (&part + Ratio::ONE - &value)
            } else {
                part
            }
        };
        let two = Ratio::from(2u8);
        let values = [Ratio::ONE / &two, two].map(|it| track.nearest(&scaled(it)));
        let moved = values.each_ref().map(|it| scenario.moved(slider, it));
        let results = moved
            .iter()
            .flatten()
            .filter_map(Scenario::result)
            .chain([now.clone()])
            .map(|it| it.to_f64().value());
        Self {
            name: scenario.label(slider),
            tried_at: (track.scale == SliderValueKind::Share)
                .then(|| values.each_ref().map(|it| scenario.setting_figure(slider, it))),
            reach: results
                .fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)]),
            results: moved
                .map(|it| it.map_or(Figure::Undefined, |it| it.value(it.question()).into())),
        }
    }

    fn swing(&self) -> f64 {
        self.reach[1] - self.reach[0]
    }
}

//! What a chart must say for itself where no story stands beside it.

use super::{DiagramSource, answer};
use crate::chart::{Chart, Role, StandaloneChart};
use crate::engine::Event;
use crate::lesson::DiagramName;
use crate::scenario::Scenario;
use crate::text::{capitalized, clip};

/// A lesson's story says whether a second test is a fresh one. Anywhere else the chart must.
pub fn chart_with_assumptions(name: DiagramName, source: &DiagramSource) -> Chart {
    let (scenario, chart) = (source.scenario, super::chart(name, source));
    let has_repeats = !scenario.redrawn(std::slice::from_ref(scenario.question())).is_empty();
    if has_repeats && !scenario.model().givens().is_without_replacement() {
        chart.remarked("if repeats are independent")
    } else {
        chart
    }
}

/// A chart with the question, a key and the result of the source that it was made from.
pub fn standalone(name: DiagramName, chart: Chart, source: &DiagramSource) -> StandaloneChart {
    let (scenario, focus) = (source.scenario, source.focus());
    let key = [(Role::Counted, focus.counted()), (Role::Rest, focus.rest())]
        .into_iter()
        .filter(|_| !focus.event.is_everyone())
        .map(|(role, group)| (role, scenario.vocabulary().write_event(&group)));
    StandaloneChart {
        chart,
        question: question(scenario),
        key: key.collect(),
        result: match name {
            DiagramName::GridExpected => format!(
                "The grid shows what independence would give, but the answer uses the real numbers. {}",
                result(source)
            ),
            _ => result(source),
        },
    }
}

fn question(scenario: &Scenario) -> String {
    let (focus, write) =
        (scenario.focus(), |event: &Event| clip(&scenario.vocabulary().write_event(event), 40));
    match (scenario.question().chance(), focus.given.is_everyone()) {
        (None, _) => capitalized(&scenario.write(scenario.question())),
        (_, true) => format!("How likely is “{}”?", write(&focus.event)),
        (_, false) => {
            format!("How likely is “{}”, given “{}”?", write(&focus.event), write(&focus.given))
        }
    }
}

fn result(source: &DiagramSource) -> String {
    let (scenario, focus) = (source.scenario, source.focus());
    let answer = answer(source, scenario);
    let Some([part, whole]) = answer.counts else {
        let ending = answer.figure.equation_within(answer.range.as_ref());
        return answer.why_undefined.unwrap_or_else(|| format!("{} {ending}.", answer.question));
    };
    let among = if focus.given.is_everyone() {
        scenario.vocabulary().unit.many.clone()
    } else {
        scenario.those(&focus.given)
    };
    format!(
        "Of the {} {among}, those {} number {}: {}.",
        whole.figure,
        scenario.phrase(&focus.event),
        part.figure,
        answer.figure
    )
}

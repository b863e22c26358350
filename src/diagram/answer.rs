//! The answer: one group out of another, and bars that set it beside something.

use unicode_width::UnicodeWidthStr;

use super::source::length;
use super::{DiagramSource, Marking};
use crate::chart::{Answer, Bar, Mark, Role};
use crate::engine::{Event, Quantity, RoundedCount, Value};
use crate::number::{Figure, Probability};
use crate::scenario::{NamedGroup, Scenario};
use crate::text::clip;

/// A longer one would be cut short beside its bar.
const LONGEST_CLUE: usize = 14;

/// The answer to the source's question. `start` is the scenario before the learner touched it.
pub fn answer(source: &DiagramSource, start: &Scenario) -> Answer {
    let scenario = source.scenario;
    let (asked, value) = (scenario.question(), source.value(scenario.question()));
    let drawn = drawn(source);
    let counts = drawn
        .filter(|[_, whole]| whole.number > 0)
        .or_else(|| helpful_counts(source).filter(|_| value.is_some()));
    let share =
        |[part, whole]: [RoundedCount; 2]| Value::from(Probability::of(part.number, whole.number));
    let shown = drawn.filter(|[_, whole]| whole.number > 0).map(share).or(value.clone());
    let figure = shown.map_or(Figure::Hidden, Figure::from);
    let range = (figure == Figure::Open)
        .then(|| scenario.range(asked))
        .flatten()
        .map(|ends| ends.map(Figure::from));
    let marks = counts.map(|[part, whole]| {
        let role = if source.marking.unmarked { Role::Outside } else { Role::Counted };
        [(part, role), (whole, Role::Among)]
            .map(|(count, role)| Mark { role, ..Figure::from(Value::Count(count)).into() })
    });
    let bars = bars(source, drawn.map(share));
    let began = Some(start.value(asked)).filter(|it| {
        drawn.is_none() && value.as_ref().is_some_and(|now| now != it) && start.is_like(scenario)
    });
    let is_drawn = drawn.is_some_and(|[_, whole]| whole.number > 0);
    let question = format!(
        "{}{}",
        if is_drawn { "Drawn for " } else { "" },
        clip(&scenario.write(asked), 200)
    );
    Answer {
        why_undefined: (figure == Figure::Undefined).then(|| scenario.why_undefined(asked)),
        counts: marks,
        figure,
        range,
        began: began.as_ref().and_then(length),
        question,
        bars,
        is_compared: false,
    }
}

/// An answer with an earlier figure in the place of its first bar, and a new name for its own.
pub fn compared(mut answer: Answer, earlier: Bar, name: &str) -> Answer {
    let Some(last) = answer.bars.pop() else { return answer };
    let bars = vec![earlier, Bar { name: name.to_owned(), ..last }];
    Answer { bars, is_compared: true, began: None, ..answer }
}

/// A bar for a value that no scenario gives, such as a hunch.
pub fn bar_for(name: &str, value: &Value) -> Bar {
    let span = length(value).map(|it| [it; 2]);
    Bar { name: name.to_owned(), mark: Figure::from(value).into(), span, around: None }
}

/// A bar for the answer to another scenario's question, which may be a range.
pub fn bar_of(name: &str, scenario: &Scenario) -> Bar {
    let marking = Marking::default();
    let source = DiagramSource::new(scenario, &marking);
    source.bar(name, source.focus(), Role::Outside)
}

/// The random draws that count, and those that are in play.
fn drawn(source: &DiagramSource) -> Option<[RoundedCount; 2]> {
    let (sample, split, model) = (source.sample?, source.scenario.split(), source.scenario.model());
    let within = |group: Event| {
        let cell = |(hypothesis, row): (&NamedGroup, &Vec<u64>)| {
            split
                .outcomes
                .iter()
                .zip(row)
                .filter(|(it, _)| model.is_within(&hypothesis.event.and(&it.event), &group))
                .map(|it| it.1)
                .sum::<u64>()
        };
        RoundedCount { number: split.hypotheses.iter().zip(sample).map(cell).sum(), exact: true }
    };
    Some([within(source.focus().counted()), within(source.focus().given.clone())])
}

/// Rounded counts help only if they are the ones in the story, and more than a handful.
fn helpful_counts(source: &DiagramSource) -> Option<[RoundedCount; 2]> {
    let (scenario, focus) = (source.scenario, source.focus());
    let count = |event: Event| match source.value(&Quantity::Count(event))? {
        Value::Count(count) => Some(count),
        _ => None,
    };
    let Quantity::Probability(_) = scenario.question() else { return None };
    let (part, whole) = (count(focus.counted())?, count(focus.given.clone())?);
    let as_told =
        scenario.split().scale == 1 && !focus.given.has_draws() && scenario.just_one().is_none();
    (if part.exact && whole.exact { whole.number > 0 } else { as_told && whole.number >= 20 })
        .then_some([part, whole])
}

fn bars(source: &DiagramSource, drawn: Option<Value>) -> Vec<Bar> {
    let focus = source.focus();
    if source.scenario.question().chance().is_none() {
        return Vec::new();
    }
    let own = |name: &str, role| source.bar(name, focus, role);
    match drawn {
        Some(drawn) => {
            let mark = Mark { role: Role::Counted, ..Figure::from(&drawn).into() };
            vec![own("exact", Role::Outside), Bar { mark, ..bar_for("drawn", &drawn) }]
        }
        None if focus.given.is_everyone() => vec![own("chance", Role::Counted)],
        None => {
            let written = Some(&focus.given)
                .filter(|it| !it.has_draws())
                .map(|it| source.scenario.vocabulary().write_event(it));
            let known =
                written.filter(|it| it.width() <= LONGEST_CLUE).unwrap_or("all that".to_owned());
            vec![
                source.bar("overall", &focus.event.overall(), Role::Outside),
                own(&format!("given {known}"), Role::Counted),
            ]
        }
    }
}

//! Chooses the two ways in which a question divides the cases.

use super::MAX_ROWS;
use crate::engine::{Chance, Event, EventTerm};
use crate::scenario::Scenario;

/// What is asked about and what is known, with causes on the first side whichever way round the
/// question runs. Where it names only one, the other is the variable that it is linked to.
pub(super) fn sides(scenario: &Scenario) -> [Event; 2] {
    let (vocabulary, model, Chance { event, given }) =
        (scenario.vocabulary(), scenario.model(), scenario.focus());
    let variables = 0..model.givens().untallied();
    if scenario.table_size().is_some()
        && ![&event, &given].iter().any(|it| {
            it.any_term(&|term| {
                matches!(
                    term,
                    EventTerm::Any(_)
                        | EventTerm::Nth(..)
                        | EventTerm::Across(..)
                        | EventTerm::Next(..)
                )
            })
        })
    {
        let about = |variable: usize| {
            let own =
                |it: &Event| it.keeping(|term| Event::from(term.clone()).variables() == [variable]);
            [own(&event), own(&given)].into_iter().find(|it| !it.is_everyone())
        };
        let observed = Some(scenario.evidence().clone()).filter(|it| !it.is_everyone());
        let known =
            about(1).filter(|it| it.has_draws() || scenario.observed().len() < 2).or(observed);
        let known =
            known.map(|it| if let [EventTerm::Not(run)] = it.terms() { run.clone() } else { it });
        return [
            about(0).unwrap_or(vocabulary.event(0, 0)),
            known.unwrap_or(vocabulary.event(1, 0)),
        ];
    }
    let causes = |effect: &Event| -> Vec<usize> {
        let own = |it: usize| match model.givens().tally(it) {
            Some(tally) => model.held(tally.variable).unwrap_or_default(),
            None => model.conditions(it).to_vec(),
        };
        effect.variables().into_iter().flat_map(own).collect()
    };
    let event = match scenario.question() {
        crate::engine::Quantity::Summary(_, formula, _) => {
            formula.grid.variables().next().map_or_default(|it| vocabulary.event(it, 0))
        }
        _ => event,
    };
    let [one, other] = match (event.terms(), event.halves()) {
        _ if !given.is_everyone() => [event.clone(), given],
        ([EventTerm::Any(options)], _) => [
            options[0].clone(),
            options[1..].iter().cloned().reduce(|a, b| a.or(&b)).unwrap_or_default(),
        ],
        (_, Some(halves)) => halves,
        _ => {
            let own = event.variables();
            let effect = variables
                .clone()
                .find(|it| model.conditions(*it).iter().any(|cause| own.contains(cause)));
            let linked = causes(&event).first().copied().or(effect).or(variables
                .clone()
                .find(|it| !own.contains(it))
                .filter(|_| own.len() < 2 && variables.len() == 2));
            [event.clone(), linked.map_or_default(|it| vocabulary.event(it, 0))]
        }
    };
    let is_effect = causes(&one).iter().any(|it| other.variables().contains(it))
        && !causes(&other).iter().any(|it| one.variables().contains(it));
    match (one.is_everyone(), is_effect) {
        (true, _) if other.is_everyone() => [vocabulary.event(0, 0), other],
        (true, _) | (_, true) => [other, one],
        _ => [one, other],
    }
}

/// Each value of an event's variable if it has few enough, or else the event and its opposite.
pub(super) fn parts(event: &Event, most: usize, scenario: &Scenario) -> Vec<Event> {
    match event.as_values() {
        _ if event.is_everyone() => vec![Event::EVERYONE],
        Some((variable, values))
            if values.size() <= most
                && (matches!(event.terms(), [EventTerm::Is(..)]) || most == MAX_ROWS) =>
        {
            (0..values.size()).map(|value| scenario.vocabulary().event(variable, value)).collect()
        }
        _ => vec![event.clone(), event.opposite()],
    }
}

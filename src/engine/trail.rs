//! A belief after each draw of a run, in floats, for drawing.

use super::rate_curve::{from_log_odds, log_of_sum};
use super::{Chance, Event, IndexSet, Model};
use crate::number::log10;

impl Model {
    /// The belief in some values of the variable that `hypothesis` is about, before any of `draws`
    /// and after each, thinned to at most `points` values. Each has the number of draws seen. There is
    /// a trail only if the draws are independent once that variable is settled.
    pub fn trail(
        &self,
        hypothesis: &Event,
        values: &IndexSet,
        draws: &[Event],
        points: usize,
    ) -> Option<Vec<(usize, f64)>> {
        let (variable, _) =
            hypothesis.as_values().filter(|(_, own)| own.size() == values.size())?;
        let mut tables = std::collections::BTreeMap::new();
        let each = |event: &dyn Fn(Event) -> Chance| -> Option<Vec<f64>> {
            (0..values.size())
                .map(|at| {
                    Some(log10(
                        self.probability_in(0, &event(Event::value(variable, at, values.size())))?
                            .ratio(),
                    ))
                })
                .collect()
        };
        let (mut logs, mut beliefs) = (each(&|it| it.overall())?, Vec::new());
        for seen in 0..=draws.len() {
            if seen.is_multiple_of(draws.len().div_ceil(points)) || seen == draws.len() {
                let side = |values: &IndexSet| log_of_sum(values.iter().map(|at| logs[at]));
                let belief = from_log_odds(side(values) - side(&values.others()));
                if !belief.is_nan() {
                    beliefs.push((seen, belief));
                }
            }
            let Some((drawn, value)) = draws.get(seen).and_then(Event::as_values) else { break };
            if let std::collections::btree_map::Entry::Vacant(entry) = tables.entry(drawn) {
                let is_held =
                    self.held(drawn).ok()? == [variable] && !self.givens().is_without_replacement();
                let table = self
                    .factor(0, super::draws::DrawFactor::Once(drawn))
                    .ok()
                    .filter(|_| is_held)?;
                entry.insert(
                    table.tops.iter().map(|top| log10(&top.clone().into())).collect::<Vec<_>>(),
                );
            }
            let (table, value) = (tables.get(&drawn)?, (value.single()?, value.size()));
            logs.iter_mut().enumerate().for_each(|(at, log)| *log += table[at * value.1 + value.0]);
        }
        Some(beliefs)
    }
}

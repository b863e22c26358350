//! Changes the givens of a scenario that is like another.

use super::Builder;
use crate::engine::{Given, Quantity};
use crate::scenario::{Refusal, Slider, Statement, StatementKind};

impl Builder {
    /// Reads more statements, as [`Builder::read`] does, but a given takes the place of any like it.
    pub fn amend(&mut self, lines: &[Statement]) -> Result<Vec<Quantity>, Vec<(usize, Refusal)>> {
        let kinds: Vec<_> = lines.iter().map(Statement::kind).collect();
        let is_given = |at: &usize| kinds[*at] == StatementKind::Given;
        let is_question = |at: &usize| kinds[*at].is_a_question();
        let read = |builder: &mut Self, places: Vec<usize>| {
            let own: Vec<Statement> = places.iter().map(|at| lines[*at].clone()).collect();
            builder.read(&own).map_err(|refusals| {
                refusals.into_iter().map(|(at, it)| (places[at], it)).collect::<Vec<_>>()
            })
        };
        read(self, (0..lines.len()).filter(|at| !is_given(at) && !is_question(at)).collect())?;
        let (mut changes, mut refusals) = (Vec::new(), Vec::new());
        for at in (0..lines.len()).filter(is_given) {
            match self.givens_in(&lines[at]) {
                Ok(givens) => {
                    changes.extend(givens.into_iter().map(|it| (it, lines[at].label.clone())))
                }
                Err(refusal) => refusals.push((at, refusal)),
            }
        }
        if !refusals.is_empty() {
            return Err(refusals);
        }
        self.change(changes);
        read(self, (0..lines.len()).filter(is_question).collect())
    }

    /// One share of a whole rescales the others, as a slider does. Several replace them.
    fn change(&mut self, changes: Vec<(Given, String)>) {
        let whole = |given: &Given| {
            given.chance().and_then(|(it, _)| Some((it.event.as_values()?.0, it.given.clone())))
        };
        let wholes: Vec<_> = changes.iter().map(|(given, _)| whole(given)).collect();
        let is_replaced =
            |own: &Option<_>| own.is_some() && wholes.iter().filter(|it| *it == own).count() > 1;
        self.givens.list.retain(|given| !is_replaced(&whole(given)));
        for (given, label) in changes {
            let moved = given.number().filter(|_| !is_replaced(&whole(&given)));
            match moved.and_then(|(quantity, number)| self.givens.changed(quantity, number.clone()))
            {
                Some(list) => self.givens.list = list,
                None => self.givens.list.push(given.clone()),
            }
            let Given::Number(quantity, _) = given else { continue };
            match self.sliders.iter_mut().find(|slider| slider.quantity == quantity) {
                Some(slider) if !label.is_empty() => slider.label = label,
                Some(_) => {}
                None => self.sliders.push(Slider { quantity, label }),
            }
        }
    }
}

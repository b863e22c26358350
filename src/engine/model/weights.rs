//! Adds up the weight of an event in a joint, with any further draws and tallies in it.

use std::collections::BTreeMap;
use std::rc::Rc;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::Model;
use crate::engine::draws::DrawFactor;
use crate::engine::factor::JointFactor;
use crate::engine::joint::Weight;
use crate::engine::region::FurtherDraws;
use crate::engine::{Error, Event, IndexSet, limits};
use crate::number::factors_to_match;

/// Part of an event's weight: some cells, times some factors, taken some number of times.
#[derive(Clone)]
pub(in crate::engine) struct WeightPart {
    pub cells: IndexSet,
    pub factors: Vec<Rc<JointFactor>>,
    pub times: i64,
}

impl Model {
    /// The cells of an event, if adding them up is all it takes, and quicker than remembering the sum.
    pub(super) fn few_cells(&self, event: &Event) -> Option<IndexSet> {
        let is_small = self.solution.joints[0].grid.combinations() <= limits::FREE_COMBINATIONS;
        (is_small && self.givens.tallies_in(event).is_empty()).then(|| self.space.cells(event))?
    }

    pub(in crate::engine) fn weight(&self, joint: usize, event: &Event) -> Result<Weight, Error> {
        let own = &self.solution.joints[joint];
        if event.is_everyone() {
            return Ok(own.total.clone().into());
        } else if let Some(cells) = self.few_cells(event) {
            return Ok(own.weight(&cells).into());
        }
        self.weights.get(&(joint, event.clone()), || {
            Ok(if self.givens.is_drawn(event) {
                self.weight_of_parts(joint, &self.parts(joint, event)?)
            } else {
                own.weight(&self.space.region(event).cells).into()
            })
        })
    }

    /// A tally that the event does not mention is left out, by keeping only the cells where it is 0.
    pub(in crate::engine) fn parts(
        &self,
        joint: usize,
        event: &Event,
    ) -> Result<Vec<WeightPart>, Error> {
        let (region, tallies) = (self.space.region(event), self.givens.tallies_in(event));
        let others = (self.givens.untallied()..self.givens.sizes.len())
            .filter(|other| tallies.iter().all(|(at, _)| at != other));
        let kept = others
            .fold(self.space.all(), |cells, tally| cells.and(self.space.cells_with(tally, 0)));
        let part = |cells: &IndexSet, further: &FurtherDraws, times| {
            let drawn = DrawFactor::needed(further, &tallies, &self.givens.sizes);
            let factors = drawn.into_iter().map(|it| self.factor(joint, it));
            Ok(WeightPart {
                cells: cells.and(&kept),
                factors: factors.collect::<Result<_, _>>()?,
                times,
            })
        };
        let pieces =
            region.pieces.iter().map(|piece| part(&piece.cells, &piece.further, piece.times));
        pieces.chain([part(&region.cells, &FurtherDraws::new(), 1)]).collect()
    }

    /// The weight of an event within each of some sets of cells, in the first joint.
    pub(in crate::engine) fn weights_within(
        &self,
        event: &Event,
        groups: &[IndexSet],
    ) -> Option<Vec<Weight>> {
        let parts = self.parts(0, event).ok()?;
        let within = |group: &IndexSet| {
            let part = |it: &WeightPart| WeightPart { cells: it.cells.and(group), ..it.clone() };
            self.weight_of_parts(0, &parts.iter().map(part).collect::<Vec<_>>())
        };
        Some(groups.iter().map(within).collect())
    }

    pub(in crate::engine) fn weight_of_parts(&self, joint: usize, parts: &[WeightPart]) -> Weight {
        let weights = self.solution.joints[joint].weights();
        let (mut top, mut bottom) = (IBig::ZERO, UBig::ONE);
        for part in parts.iter().filter(|part| !part.cells.is_empty()) {
            // Cells with the same factors are added first, so that each long factor multiplies once.
            let mut alike: BTreeMap<Vec<usize>, UBig> = BTreeMap::new();
            for cell in part.cells.iter() {
                *alike.entry(self.entries(part, cell)).or_default() +=
                    &weights[cell % weights.len()];
            }
            let product = |(entries, weight): (Vec<usize>, UBig)| {
                part.factors
                    .iter()
                    .zip(entries)
                    .fold(weight, |product, (factor, at)| product * &factor.tops[at])
            };
            let own_top = IBig::from(alike.into_iter().map(product).sum::<UBig>()) * part.times;
            let own_bottom: UBig = part.factors.iter().map(|factor| &factor.bottom).product();
            let [times, own_times] = factors_to_match(&bottom, &own_bottom);
            (top, bottom) = (top * &times + own_top * own_times, bottom * times);
        }
        Weight { top: top.unsigned_abs(), bottom }
    }

    /// Where a cell falls in each of a part's factors.
    pub(in crate::engine) fn entries(&self, part: &WeightPart, cell: usize) -> Vec<usize> {
        part.factors
            .iter()
            .map(|it| it.grid.index(|variable| self.space.grid.value(cell, variable)))
            .collect()
    }
}

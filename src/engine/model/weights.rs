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
        let (region, tallies) = (self.space.region_to_weigh(event), self.givens.tallies_in(event));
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
        let (mut top, mut bottom) = (IBig::ZERO, UBig::ONE);
        for part in parts.iter().filter(|part| !part.cells.is_empty()) {
            let own_top = IBig::from(self.top_of(joint, part)) * part.times;
            let own_bottom: UBig = part.factors.iter().map(|factor| &factor.bottom).product();
            let [times, own_times] = factors_to_match(&bottom, &own_bottom);
            (top, bottom) = (top * &times + own_top * own_times, bottom * times);
        }
        Weight { top: top.unsigned_abs(), bottom }
    }

    /// The sum over a part's cells of each one's weight times its factors. Whatever shares a long
    /// number is added first, so that each of those multiplies once.
    fn top_of(&self, joint: usize, part: &WeightPart) -> UBig {
        let (joint, mut alike) =
            (&self.solution.joints[joint], BTreeMap::<Vec<usize>, UBig>::new());
        let (draws, tallies): (Vec<&JointFactor>, Vec<&JointFactor>) =
            part.factors.iter().map(Rc::as_ref).partition(|it| it.grid.is_within(&joint.grid));
        let weights = joint.weights();
        let mut add = |cell: usize, weight: &UBig| {
            *alike.entry(draws.iter().map(|it| self.entry(it, cell)).collect()).or_default() +=
                weight;
        };
        if let Some((first, others)) = tallies.split_first() {
            let (entries, mut sums) =
                (self.space.grid.project(&first.grid), vec![UBig::ZERO; weights.len()]);
            for cell in part.cells.iter() {
                let (sum, top) = (&mut sums[cell % weights.len()], &first.tops[entries[cell]]);
                if others.is_empty() {
                    *sum += top;
                } else {
                    *sum +=
                        others.iter().map(|it| &it.tops[self.entry(it, cell)]).product::<UBig>()
                            * top;
                }
            }
            sums.into_iter().enumerate().for_each(|(cell, sum)| add(cell, &(sum * &weights[cell])));
        } else {
            part.cells.iter().for_each(|cell| add(cell, &weights[cell % weights.len()]));
        }
        let product = |(entries, weight): (Vec<usize>, UBig)| {
            draws
                .iter()
                .zip(entries)
                .fold(weight, |product, (factor, at)| product * &factor.tops[at])
        };
        alike.into_iter().map(product).sum()
    }

    /// Where a cell falls in a factor.
    pub(in crate::engine) fn entry(&self, factor: &JointFactor, cell: usize) -> usize {
        factor.grid.index(|variable| self.space.grid.value(cell, variable))
    }
}

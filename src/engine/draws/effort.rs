//! How dear a model is to solve, for a diagram that would solve it many times.

use super::DrawFactor;
use crate::engine::factor::digits;
use crate::engine::{DrawTally, Event, Model};

/// How many plain cells take as long as one with a tally, or as one piece of a region. And how many
/// digits in a weight add the work of another.
const TALLY_EFFORT: usize = 3;
const PIECE_EFFORT: usize = 64;
const DIGITS_TO_A_CELL: usize = 300;

impl Model {
    /// Roughly what it takes to solve the model again for an event, as a number of plain cells.
    pub fn effort(&self, event: &Event) -> usize {
        let per_cell = |(_, tally): (usize, &DrawTally)| {
            let once = self.factor(0, DrawFactor::Once(tally.variable));
            TALLY_EFFORT
                + once.map_or(0, |it| tally.draws * digits(&it.bottom) as usize / DIGITS_TO_A_CELL)
        };
        let per_cell: usize = self.givens().tallies_in(event).into_iter().map(per_cell).sum();
        self.space.grid.combinations() * per_cell.max(1)
            + self.space.region_to_weigh(event).pieces.len() * PIECE_EFFORT
    }
}

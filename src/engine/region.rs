//! An event as cells of the joint table.
//!
//! The table holds the first draw of each variable. An event about further draws adds or takes away
//! pieces, each being some cells in which those draws go one way. Sums like that are closed under
//! `and`, `or` and `not`, and their probability is the same sum of the pieces' probabilities.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::IndexSet;

/// For each variable that is drawn again, the values of its draws after the first. A draw that may
/// show anything is `None`.
pub(super) type FurtherDraws = BTreeMap<usize, Rc<[Option<usize>]>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region {
    pub cells: IndexSet,
    pub pieces: Vec<RegionPiece>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RegionPiece {
    pub further: FurtherDraws,
    pub cells: IndexSet,
    /// How many times it is added, or if negative, taken away.
    pub times: i64,
}

impl From<IndexSet> for Region {
    fn from(cells: IndexSet) -> Self {
        Self { cells, pieces: Vec::new() }
    }
}

impl Region {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.pieces.is_empty()
    }

    pub fn opposite(self) -> Self {
        let negated = |piece: RegionPiece| RegionPiece { times: -piece.times, ..piece };
        Self { cells: self.cells.others(), pieces: self.pieces.into_iter().map(negated).collect() }
    }

    pub fn and(&self, other: &Self) -> Self {
        if self.pieces.is_empty() && other.pieces.is_empty() {
            return self.cells.and(&other.cells).into();
        }
        let within = |piece: &RegionPiece, cells: &IndexSet| RegionPiece {
            cells: piece.cells.and(cells),
            ..piece.clone()
        };
        let pieces: Vec<RegionPiece> = (self
            .pieces
            .iter()
            .map(|piece| within(piece, &other.cells)))
        .chain(other.pieces.iter().map(|piece| within(piece, &self.cells)))
        .chain(
            self.pieces.iter().flat_map(|one| other.pieces.iter().filter_map(|two| one.and(two))),
        )
        .collect();
        Self { cells: self.cells.and(&other.cells), pieces: merged(pieces) }
    }
}

/// The same sum in its one shortest form: for each way that the further draws go, a piece for each
/// number of times that a cell is added.
pub(super) fn merged(mut pieces: Vec<RegionPiece>) -> Vec<RegionPiece> {
    pieces.retain(|piece| !piece.cells.is_empty());
    if pieces.len() < 2 {
        return pieces;
    }
    pieces.sort_unstable();
    let merge = |alike: &[RegionPiece]| {
        let mut levels = vec![(0, IndexSet::all(alike[0].cells.size()))];
        for RegionPiece { cells, times, .. } in alike {
            let halves = |(level, own): (i64, IndexSet)| {
                [(level + times, own.and(cells)), (level, own.and(&cells.others()))]
            };
            for (level, part) in std::mem::take(&mut levels).into_iter().flat_map(halves) {
                match levels.binary_search_by_key(&level, |it| it.0) {
                    _ if part.is_empty() => {}
                    Ok(at) => levels[at].1 = levels[at].1.or(&part),
                    Err(at) => levels.insert(at, (level, part)),
                }
            }
        }
        let further = alike[0].further.clone();
        let piece = move |(times, cells)| RegionPiece { further: further.clone(), cells, times };
        levels.into_iter().filter(|it| it.0 != 0).map(piece)
    };
    pieces.chunk_by(|one, two| one.further == two.further).flat_map(merge).collect()
}

impl RegionPiece {
    /// Both at once, unless they have some draw go two ways. Nearly every pair does.
    fn and(&self, other: &Self) -> Option<Self> {
        let clashes = |(variable, run): (&usize, &Rc<[Option<usize>]>)| {
            let own = self.further.get(variable).map_or(&[][..], |it| it);
            own.iter().zip(run.iter()).any(|it| matches!(it, (Some(one), Some(two)) if one != two))
        };
        if other.further.iter().any(clashes) {
            return None;
        }
        let mut further = self.further.clone();
        for (variable, run) in &other.further {
            let own = further.entry(*variable).or_insert_with(|| run.clone());
            if own != run {
                let either =
                    |place: usize| [&*own, run].into_iter().find_map(|it| *it.get(place)?);
                *own = (0..own.len().max(run.len())).map(either).collect();
            }
        }
        Some(Self { further, cells: self.cells.and(&other.cells), times: self.times * other.times })
    }
}

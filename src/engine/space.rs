//! Every combination of the variables' values, and the region of them that an event is.

use std::rc::Rc;

use super::memo::Memo;
use super::region::{Region, RegionPiece, merged};
use super::{Event, EventTerm, Givens, IndexSet, VariableComparison, VariableGrid, WhichDraws};

/// More than a frame asks for, though questions can be asked without end.
const REMEMBERED_REGIONS: usize = 64;

/// The cells of every combination of the variables' values.
#[derive(Debug)]
pub(super) struct SampleSpace {
    pub grid: VariableGrid,
    all: IndexSet,
    /// For each variable and each of its values, the cells that have it.
    cells_with: Vec<Vec<IndexSet>>,
    /// For each tally of first draws: its position, that of the variable it counts, and how many.
    tallies: Vec<[usize; 3]>,
    /// Finding the cells of a comparison takes a pass over them all, and a frame asks hundreds of times.
    comparisons: Memo<Rc<VariableComparison>, IndexSet, REMEMBERED_REGIONS>,
    /// The events that can have many pieces. No slider changes them.
    regions: Memo<Event, Region, REMEMBERED_REGIONS>,
    regions_to_weigh: Memo<Event, Region, REMEMBERED_REGIONS>,
}

impl SampleSpace {
    pub fn new(givens: &Givens) -> Self {
        let grid = VariableGrid::new(0..givens.sizes.len(), &givens.sizes);
        let cells = grid.combinations();
        let mut stride = 1;
        let by_value = |size: &usize| {
            let (run, period) = (stride, stride * size);
            stride = period;
            let with =
                |value| (value * run..cells).step_by(period).flat_map(move |at| at..at + run);
            (0..*size).map(|value| IndexSet::of(with(value), cells)).collect()
        };
        let cells_with = givens.sizes.iter().map(by_value).collect();
        let tallies = (givens.untallied()..).zip(&givens.tallies);
        let of_first = tallies.filter(|(_, tally)| tally.stretch == WhichDraws::First);
        let tallies = of_first.map(|(at, tally)| [at, tally.variable, tally.draws]).collect();
        Self {
            grid,
            all: IndexSet::all(cells),
            cells_with,
            tallies,
            comparisons: Memo::default(),
            regions: Memo::default(),
            regions_to_weigh: Memo::default(),
        }
    }

    pub fn all(&self) -> IndexSet {
        self.all.clone()
    }

    pub fn cells_with(&self, variable: usize, value: usize) -> &IndexSet {
        &self.cells_with[variable][value]
    }

    fn cells_with_any(&self, variable: usize, values: &IndexSet) -> IndexSet {
        if let Some(value) = values.single() {
            return self.cells_with(variable, value).clone();
        } else if values.len() * 2 > values.size() {
            return self.cells_with_any(variable, &values.others()).others();
        }
        let none = IndexSet::of([], self.grid.combinations());
        values.iter().fold(none, |cells, value| cells.or(self.cells_with(variable, value)))
    }

    fn cells_where(&self, comparison: &Rc<VariableComparison>) -> IndexSet {
        self.comparisons.get(comparison, || {
            let cells = self.grid.project(&comparison.grid).into_iter().enumerate();
            let holding = cells.filter(|(_, index)| comparison.holds.contains(*index));
            IndexSet::of(holding.map(|(cell, _)| cell), self.grid.combinations())
        })
    }

    pub fn region(&self, event: &Event) -> Region {
        let find = || {
            let regions = event.terms().iter().map(|term| self.region_of(term, event));
            regions.reduce(|all, region| all.and(&region)).unwrap_or_else(|| self.all().into())
        };
        if can_have_many_pieces(event) { self.regions.get(event, find) } else { find() }
    }

    /// A region of the same weight as an event's, with fewer pieces. The order of the further draws
    /// makes no difference to their chance, unless a tally counts only some of them.
    pub fn region_to_weigh(&self, event: &Event) -> Region {
        if !can_have_many_pieces(event) || self.tallies.iter().any(|[at, ..]| event.mentions(*at)) {
            return self.region(event);
        }
        self.regions_to_weigh.get(event, || {
            let Region { cells, mut pieces } = self.region(event);
            for run in pieces.iter_mut().flat_map(|piece| piece.further.values_mut()) {
                let mut values: Vec<usize> = run.iter().flatten().copied().collect();
                values.sort_unstable();
                *run = values.into_iter().map(Some).collect();
            }
            Region { cells, pieces: merged(pieces) }
        })
    }

    /// The cells of an event that speaks only of the first draw of each variable.
    pub fn cells(&self, event: &Event) -> Option<IndexSet> {
        event.terms().iter().try_fold(self.all(), |cells, term| match term {
            EventTerm::Is(variable, values) => {
                Some(cells.and(&self.cells_with_any(*variable, values)))
            }
            _ if event.has_draws() => None,
            _ => Some(cells.and(&self.region_of(term, event).cells)),
        })
    }

    fn region_of(&self, term: &EventTerm, event: &Event) -> Region {
        match term {
            EventTerm::Is(variable, values) => self.cells_with_any(*variable, values).into(),
            EventTerm::Run(variable, values) => {
                let further = values[1..].iter().copied().map(Some).collect();
                self.drawing(self.cells_with(*variable, values[0]), *variable, [further])
            }
            EventTerm::Nth(variable, place, values) => self.draw_at(*variable, *place, values),
            EventTerm::Next(variable, values) => {
                self.draw_at(*variable, self.draws_so_far(*variable, event), values)
            }
            EventTerm::Holds(comparison) => self.cells_where(comparison).into(),
            EventTerm::Across(variable, comparison) => self.across(*variable, comparison),
            EventTerm::Not(event) => self.region(event).opposite(),
            EventTerm::Any(options) => {
                let none = options.iter().map(|option| self.region(option).opposite());
                none.fold(Region::from(self.all()), |all, region| all.and(&region)).opposite()
            }
            EventTerm::Observed => self.all().into(),
        }
    }

    /// A piece for each list of draws that passes a comparison. Its grid has a side for each place.
    fn across(
        &self,
        variable: usize,
        VariableComparison { grid, holds, .. }: &VariableComparison,
    ) -> Region {
        let last = grid.variables().max().unwrap_or(0);
        let piece = |index| {
            let drawn =
                |place| grid.variables().any(|it| it == place).then(|| grid.value(index, place));
            RegionPiece {
                further: [(variable, (1..=last).map(drawn).collect())].into(),
                cells: drawn(0).map_or(&self.all, |value| self.cells_with(variable, value)).clone(),
                times: 1,
            }
        };
        Region { cells: self.all().others(), pieces: merged(holds.iter().map(piece).collect()) }
    }

    fn draw_at(&self, variable: usize, place: usize, values: &IndexSet) -> Region {
        let Some(skipped) = place.checked_sub(1) else {
            return self.cells_with_any(variable, values).into();
        };
        let run = |value| std::iter::repeat_n(None, skipped).chain([Some(value)]).collect();
        self.drawing(&self.all(), variable, values.iter().map(run))
    }

    /// How many draws of a variable an event has named or counted, before its `next`.
    pub fn draws_so_far(&self, variable: usize, event: &Event) -> usize {
        let mentioned = event.variables();
        let counted =
            self.tallies.iter().filter(|[at, of, _]| *of == variable && mentioned.contains(at));
        counted.map(|[.., draws]| *draws).fold(event.draws_named(variable), usize::max)
    }

    fn drawing(
        &self,
        cells: &IndexSet,
        variable: usize,
        runs: impl IntoIterator<Item = Rc<[Option<usize>]>>,
    ) -> Region {
        let piece =
            |run| RegionPiece { further: [(variable, run)].into(), cells: cells.clone(), times: 1 };
        Region { cells: self.all().others(), pieces: runs.into_iter().map(piece).collect() }
    }
}

fn can_have_many_pieces(event: &Event) -> bool {
    event.any_term(&|it| {
        matches!(it, EventTerm::Nth(..) | EventTerm::Next(..) | EventTerm::Across(..))
    })
}

//! The chart to fall back on where another has no room.

use std::cell::LazyCell;
use std::rc::Rc;

use super::Chart;

/// A chart that is made when it is first wanted, since most windows have room for the fuller one.
#[derive(Clone, Debug)]
pub struct SimplerChart(Rc<LazyCell<Chart, ChartMaker>>);

type ChartMaker = Box<dyn FnOnce() -> Chart>;

impl SimplerChart {
    /// The chart that `make` will give.
    pub fn new(make: impl FnOnce() -> Chart + 'static) -> Self {
        Self(Rc::new(LazyCell::new(Box::new(make))))
    }

    pub(super) fn get(&self) -> &Chart {
        &self.0
    }

    pub(super) fn map(self, change: impl FnOnce(Chart) -> Chart + 'static) -> Self {
        Self::new(move || change(self.get().clone()))
    }
}

impl From<Chart> for SimplerChart {
    fn from(chart: Chart) -> Self {
        Self::new(|| chart)
    }
}

impl PartialEq for SimplerChart {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

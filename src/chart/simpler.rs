//! The chart to fall back on where another has no room.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use super::Chart;

/// A chart that is made when it is first wanted, since most windows have room for the fuller one.
#[derive(Clone)]
pub struct SimplerChart {
    make: Rc<dyn Fn() -> Chart>,
    made: OnceCell<Rc<Chart>>,
}

impl SimplerChart {
    /// The chart that `make` will give.
    pub fn new(make: impl Fn() -> Chart + 'static) -> Self {
        Self { make: Rc::new(make), made: OnceCell::new() }
    }

    pub(super) fn get(&self) -> &Chart {
        self.made.get_or_init(|| (self.make)().into())
    }

    pub(super) fn map(self, change: impl Fn(Chart) -> Chart + 'static) -> Self {
        Self::new(move || change((self.make)()))
    }
}

impl From<Chart> for SimplerChart {
    fn from(chart: Chart) -> Self {
        Self::new(move || chart.clone())
    }
}

impl fmt::Debug for SimplerChart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl PartialEq for SimplerChart {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

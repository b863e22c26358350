//! An activity with all that is drawn from it, now or after a command that has yet to be given.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::mem;
use std::rc::Rc;

use crate::chart::Chart;
use crate::tui::screens::Context;
use crate::tui::widgets::{ChartLayout, ChartRoom};
use crate::tutor::{Activity, Command, Reply, StepView};

/// The most charts that any window shows.
const CHARTS: usize = 4;
/// The most commands that are tried ahead. Each takes some 50 kB.
const MOST_AHEAD: usize = 4;

pub(super) struct Shown {
    pub activity: Box<dyn Activity>,
    pub view: StepView,
    /// Each is made when there first is room for it.
    charts: [OnceCell<Option<Chart>>; CHARTS],
    /// How they were last laid out.
    layout: RefCell<Option<(ChartRoom, Rc<ChartLayout>)>>,
    /// What some commands would lead to, for those that do nothing but change what is shown.
    ahead: Vec<(Command, Option<Self>)>,
    /// What was worked out before the last command. Freeing it can wait until the frame is out.
    outdated: Option<Box<dyn Any>>,
}

impl Shown {
    pub fn new(activity: Box<dyn Activity>) -> Self {
        Self {
            view: activity.view(),
            activity,
            charts: Default::default(),
            layout: RefCell::default(),
            ahead: Vec::new(),
            outdated: None,
        }
    }

    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        let chart =
            |index: usize| self.charts[index].get_or_init(|| self.activity.chart(index)).as_ref();
        (0..CHARTS).map_while(chart)
    }

    /// The charts, laid out. That is done again only for another room.
    pub fn chart_layout(&self, room: &ChartRoom) -> Rc<ChartLayout> {
        let mut last = self.layout.borrow_mut();
        last.take_if(|(own, _)| own != room);
        let lay_out = || (room.clone(), ChartLayout::new(self.charts(), &self.view, room).into());
        Rc::clone(&last.get_or_insert_with(lay_out).1)
    }

    /// Takes the view again after the activity has changed, and returns the old one.
    pub fn refresh(&mut self) -> StepView {
        let (charts, ahead) = (mem::take(&mut self.charts), mem::take(&mut self.ahead));
        self.outdated = Some(Box::new((charts, self.layout.take(), ahead)));
        mem::replace(&mut self.view, self.activity.view())
    }

    /// Gives a command. Returns the reply, and the view as it was before.
    pub fn run(&mut self, command: Command, context: &Context) -> (Reply, StepView) {
        let ready =
            self.ahead.iter_mut().find(|(own, _)| *own == command).and_then(|it| it.1.take());
        match ready {
            Some(ready) => {
                let Self { activity, view, charts, layout, ahead, .. } = mem::replace(self, ready);
                self.outdated = Some(Box::new((activity, charts, layout, ahead)));
                (Reply::Done, view)
            }
            None => (context.give(command, &mut *self.activity), self.refresh()),
        }
    }

    /// Tries commands on copies, so that if one is given, there is nothing left to do but draw.
    /// `room` says where a copy's charts would go.
    pub fn look_ahead(
        &mut self,
        likely: Vec<Command>,
        context: &Context,
        room: impl Fn(&Command, &Self) -> ChartRoom,
    ) {
        self.outdated = None;
        // A key that only types is quick in any problem, so a quick frame does not rule this out.
        if self.activity.scenario().is_large() {
            return;
        }
        self.ahead.retain(|(own, _)| likely.contains(own));
        for command in likely {
            if self.ahead.len() == MOST_AHEAD || self.ahead.iter().any(|(own, _)| *own == command) {
                continue;
            }
            let mut copy = self.activity.copy();
            let after = match context.give(command.clone(), &mut *copy) {
                Reply::Done => Some(Self::new(copy)),
                _ => None,
            };
            if let Some(after) = &after {
                after.chart_layout(&room(&command, after));
            }
            self.ahead.push((command, after));
        }
    }
}

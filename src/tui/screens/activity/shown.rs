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
    charts: MadeCharts,
    /// What some commands would lead to, for those that do nothing but change what is shown.
    ahead: Vec<(Command, Option<Self>)>,
    /// What was worked out before the last command. Freeing it can wait until the frame is out.
    outdated: Option<Box<dyn Any>>,
}

#[derive(Clone, Default)]
struct MadeCharts {
    /// Each is made when there first is room for it.
    each: [OnceCell<Option<Rc<Chart>>>; CHARTS],
    /// How they were last laid out.
    layout: RefCell<Option<(ChartRoom, Rc<ChartLayout>)>>,
}

impl Shown {
    pub fn new(activity: Box<dyn Activity>) -> Self {
        let (view, charts) = (activity.view(), MadeCharts::default());
        Self { activity, view, charts, ahead: Vec::new(), outdated: None }
    }

    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        let make = |index| self.activity.chart(index).map(Rc::new);
        (0..CHARTS).map_while(move |it| self.charts.each[it].get_or_init(|| make(it)).as_deref())
    }

    /// The charts, laid out. That is done again only for another room.
    pub fn chart_layout(&self, room: &ChartRoom) -> Rc<ChartLayout> {
        let mut last = self.charts.layout.borrow_mut();
        last.take_if(|(own, _)| own != room);
        let lay_out = || (room.clone(), ChartLayout::new(self.charts(), &self.view, room).into());
        Rc::clone(&last.get_or_insert_with(lay_out).1)
    }

    /// The charts that a command has left as they were, given the view after it: all of them, or none.
    fn charts_after(&self, command: &Command, after: &StepView) -> MadeCharts {
        let mut made = self.charts.each.iter().filter_map(|it| it.get()?.as_ref());
        let are_kept = match command {
            _ if self.view.is_moving => false,
            Command::Select(_) => !made.any(|chart| chart.follows_the_selection),
            Command::Cancel => true,
            // A dialog changes nothing until it closes.
            Command::Edit
            | Command::Aim
            | Command::Save
            | Command::Choose(_)
            | Command::Submit(_) => after.dialog.is_some(),
            _ => false,
        };
        if are_kept { self.charts.clone() } else { MadeCharts::default() }
    }

    /// Takes the view again after the activity has changed, and returns the old one.
    pub fn refresh(&mut self) -> StepView {
        self.show(self.activity.view(), MadeCharts::default())
    }

    fn show(&mut self, view: StepView, charts: MadeCharts) -> StepView {
        self.outdated =
            Some(Box::new((mem::replace(&mut self.charts, charts), mem::take(&mut self.ahead))));
        mem::replace(&mut self.view, view)
    }

    /// Gives a command. Returns the reply, and the view as it was before.
    pub fn run(&mut self, command: Command, context: &Context) -> (Reply, StepView) {
        let ready =
            self.ahead.iter_mut().find(|(own, _)| *own == command).and_then(|it| it.1.take());
        if let Some(ready) = ready {
            let Self { activity, view, charts, ahead, .. } = mem::replace(self, ready);
            self.outdated = Some(Box::new((activity, charts, ahead)));
            return (Reply::Done, view);
        }
        let reply = context.give(command.clone(), &mut *self.activity);
        let view = self.activity.view();
        let charts = self.charts_after(&command, &view);
        (reply, self.show(view, charts))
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
                Reply::Done => {
                    let after = Self::new(copy);
                    Some(Self { charts: self.charts_after(&command, &after.view), ..after })
                }
                _ => None,
            };
            if let Some(after) = &after {
                after.chart_layout(&room(&command, after));
            }
            self.ahead.push((command, after));
        }
    }
}

//! The course menu: what its keys do. `layout` draws it.

mod layout;

use std::cell::Cell;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{ActivityScreen, Context, Screen, TextScreen, Transition};
use crate::lesson::Diagnostics;
use crate::scenario::UpOrDown;
use crate::tui::ClickRegions;
use crate::tui::keys::{self, Binding, UiAction};
use crate::tutor::{Destination, Menu, TutorContext};

#[derive(Default)]
pub struct MenuScreen {
    /// Until the learner moves it, the selection follows the lesson to continue.
    moved_to: Option<usize>,
    /// The selected lesson and its position, opened while the learner reads.
    ahead: Option<(usize, ActivityScreen)>,
    /// Where it was last drawn, which is where a lesson would be.
    area: Cell<Rect>,
}

impl MenuScreen {
    fn open(
        &mut self,
        index: usize,
        menu: &Menu,
        tutor_context: &TutorContext,
    ) -> anyhow::Result<Transition> {
        if let Some((_, screen)) = self.ahead.take().filter(|it| it.0 == index) {
            self.moved_to = None;
            return Ok(Transition::Open(Box::new(screen)));
        }
        self.moved_to = Some(index);
        Ok(Transition::Open(match menu.items[index].destination.open(tutor_context) {
            Ok(activity) => {
                self.moved_to.take_if(|_| activity.lesson_key().is_some());
                Box::new(ActivityScreen::new(activity))
            }
            Err(error) => Box::new(TextScreen::new(
                "This lesson cannot be opened",
                error.downcast::<Diagnostics>()?.lines().map(Into::into).collect(),
            )),
        }))
    }
}

impl Screen for MenuScreen {
    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::SELECT,
            keys::MOVE.called("across").meaning("Go across to the other half of the list"),
            keys::ENTER.called("open"),
            keys::PAGES,
            keys::ENDS,
        ]
    }

    fn update(
        &mut self,
        action: UiAction,
        _: &ClickRegions,
        context: &mut Context,
    ) -> anyhow::Result<Transition> {
        context.autosave.lend(&context.course, |tutor_context| {
            let menu = Menu::new(tutor_context);
            let (selected, last) = (self.moved_to.unwrap_or(menu.suggested), menu.items.len() - 1);
            self.moved_to = match action {
                UiAction::Confirm => return self.open(selected, &menu, tutor_context),
                UiAction::Choose(index) => return self.open(index.min(last), &menu, tutor_context),
                UiAction::Focus(by) => Some(selected.saturating_add_signed(by).min(last)),
                UiAction::Nudge(way, _) => Some(layout::across(&menu, selected, way)),
                UiAction::Extreme(way) => Some(if way == UpOrDown::Up { last } else { 0 }),
                _ => self.moved_to,
            };
            Ok(Transition::Stay)
        })
    }

    fn draw(&self, frame: &mut Frame, area: Rect, context: &Context, regions: &mut ClickRegions) {
        self.area.set(area);
        context.autosave.lend(&context.course, |tutor_context| {
            let menu = Menu::new(tutor_context);
            let selected = self.moved_to.unwrap_or(menu.suggested);
            layout::draw(&menu, selected, tutor_context, frame, area, regions);
        });
    }

    /// A lesson in a file is left alone, since it may be long, and may change before it is wanted.
    fn look_ahead(&mut self, context: &Context) {
        context.autosave.lend(&context.course, |tutor_context| {
            let menu = Menu::new(tutor_context);
            let selected = self.moved_to.unwrap_or(menu.suggested);
            let destination = menu.items[selected].destination;
            self.ahead.take_if(|it| it.0 != selected);
            if self.ahead.is_none()
                && matches!(destination, Destination::Lesson(entry) if entry.file().is_none())
                && let Ok(screen) = destination.open(tutor_context).map(ActivityScreen::new)
            {
                screen.get_ready(self.area.get());
                self.ahead = Some((selected, screen));
            }
        });
    }

    /// It reads every title, and the covers of the lesson in hand and of the one after it.
    fn wait_behind(&self, context: &Context) {
        let Context { course, autosave, .. } = context;
        course.entries.iter().for_each(|entry| _ = entry.header());
        if let Some(at) = autosave.progress().lesson_to_continue(course) {
            course.entries[at..].iter().take(2).for_each(|entry| _ = entry.cover());
        }
    }
}

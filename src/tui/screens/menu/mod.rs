//! The course menu: what its keys do. `layout` draws it.

mod layout;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{ActivityScreen, Context, Screen, TextScreen, Transition};
use crate::lesson::Diagnostics;
use crate::scenario::UpOrDown;
use crate::tui::ClickRegions;
use crate::tui::keys::{self, Binding, UiAction};
use crate::tutor::{Menu, TutorContext};

#[derive(Default)]
pub struct MenuScreen {
    /// Until the learner moves it, the selection follows the lesson to continue.
    moved_to: Option<usize>,
}

impl MenuScreen {
    fn open(
        &mut self,
        index: usize,
        menu: &Menu,
        tutor_context: &TutorContext,
    ) -> anyhow::Result<Transition> {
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
        context.autosave.lend(&context.course, |tutor_context| {
            let menu = Menu::new(tutor_context);
            let selected = self.moved_to.unwrap_or(menu.suggested);
            layout::draw(&menu, selected, tutor_context, frame, area, regions);
        });
    }
}

//! A lesson, practice, the final test or the lab: what its keys do. `layout` draws it.

mod bindings;
mod controls;
mod layout;
mod recent;
mod shown;

use std::cell::Cell;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{Context, Screen, TextScreen, Transition};
use crate::export;
use crate::lesson::{Course, Diagnostics};
use crate::tui::ClickRegions;
use crate::tui::field::Field;
use crate::tui::focus::{Focus, FocusRow, rows_above};
use crate::tui::keys::{Binding, UiAction};
use crate::tutor::{Activity, Command, Dialog, Reply, ScenarioChange, StepView};
use recent::RecentCommands;
use shown::Shown;

/// How long any motion lasts.
const MOTION: Duration = Duration::from_millis(850);

pub struct ActivityScreen {
    shown: Shown,
    focus: Focus,
    /// The item picked in a dialog's menu, and the text in its prompt.
    dialog: (usize, Field),
    /// Lines of story scrolled past.
    scroll: usize,
    /// What is wrong with the lesson's file, while the last good version stays open.
    broken: Option<String>,
    /// How long the view's motion has been under way, until it rests.
    moving_for: Option<Duration>,
    recent: RecentCommands,
    /// Where it was last drawn, which is where it is likely to be drawn next.
    area: Cell<Rect>,
}

impl ActivityScreen {
    pub fn new(activity: Box<dyn Activity>) -> Self {
        let shown = Shown::new(activity);
        Self {
            focus: Focus::new(&shown.view),
            shown,
            dialog: Default::default(),
            scroll: 0,
            broken: None,
            moving_for: None,
            recent: RecentCommands::default(),
            area: Cell::default(),
        }
    }

    /// Lays out its charts, before it is first drawn in `area`.
    pub(super) fn get_ready(&self, area: Rect) {
        self.shown.chart_layout(&layout::lay_out(&self.shown, &self.focus, None, area).charts);
    }

    fn run(&mut self, command: Command, context: &mut Context) -> anyhow::Result<Transition> {
        let (was_typed, is_a_move) = (
            matches!(command, Command::Submit(_) | Command::Estimate(_)),
            matches!(command, Command::Adjust(_) | Command::Type(..)),
        );
        let wants_slider = command == Command::Hint;
        self.recent.note(&command);
        let (reply, mut before) = self.shown.run(command, context);
        self.moving_for = None;
        let next = match reply {
            Reply::Refused(reason) => {
                context.notice = reason;
                return Ok(Transition::Stay);
            }
            Reply::Done => Transition::Stay,
            Reply::Notice(notice) => {
                context.notice = Some(notice);
                Transition::Stay
            }
            Reply::Finished(words) => {
                context.notice = Some(words);
                Transition::Close
            }
            Reply::Report(title, lines) => {
                Transition::Replace(Box::new(TextScreen::new(title, lines)))
            }
            Reply::Open(activity) => Transition::Open(Box::new(Self::new(activity))),
            Reply::Save(export) => {
                context.notice = export::save(
                    &export,
                    &mut *self.shown.activity,
                    &context.autosave,
                    &context.course,
                )?;
                before = self.shown.refresh();
                Transition::Stay
            }
        };
        self.focus.value = None;
        if was_typed {
            self.focus.answer = Field::default();
        }
        self.follow(&before, is_a_move);
        if self.shown.view.is_moving && context.shows_motion {
            self.moving_for = Some(Duration::ZERO);
            self.advance(Duration::ZERO, context);
        }
        // A hint about a slider is followed by a move, so the focus goes back there. And among
        // sliders, it is always on the one that is selected.
        let view = &self.shown.view;
        if !view.movable.is_empty()
            && (wants_slider || matches!(self.focus.row(view), Some(FocusRow::Slider(_))))
        {
            let selected = view.movable.iter().position(|it| Some(*it) == view.selected);
            self.focus.position = rows_above(view) + selected.unwrap_or(0);
        }
        Ok(next)
    }

    /// Follows a change of view. The rows change with the step or the question, but a slider in use keeps
    /// the focus.
    fn follow(&mut self, old: &StepView, is_a_move: bool) {
        let is_new_step = (old.place, old.step) != (self.shown.view.place, self.shown.view.step);
        let shape = |view: &StepView| {
            (
                view.input().map(std::mem::discriminant),
                view.movable.len(),
                view.offers(&Command::TakeOffer),
                view.questions_left,
                view.scores.as_ref().map(|_| {
                    view.task_buttons().iter().map(|it| it.command.clone()).collect::<Vec<_>>()
                }),
            )
        };
        if is_new_step || (shape(old) != shape(&self.shown.view) && !is_a_move) {
            self.focus = Focus::new(&self.shown.view);
        }
        self.scroll = if is_new_step { 0 } else { self.scroll };
        if old.dialog != self.shown.view.dialog {
            self.dialog = (
                0,
                Field::new(if let Some(Dialog::Prompt(_, text)) = &self.shown.view.dialog {
                    text
                } else {
                    ""
                }),
            );
        }
    }

    fn in_dialog(&mut self, action: UiAction) -> Result<Option<Command>, String> {
        let (picked, field) = &mut self.dialog;
        Ok(match (&self.shown.view.dialog, action) {
            (_, UiAction::Cancel) => Some(Command::Cancel),
            (Some(Dialog::Menu(..)), UiAction::Confirm) => Some(Command::Choose(*picked)),
            (Some(Dialog::Menu(..)), UiAction::Choose(index)) => Some(Command::Choose(index)),
            (Some(Dialog::Menu(_, items)), UiAction::Focus(by)) => {
                *picked = picked.saturating_add_signed(by).min(items.len().saturating_sub(1));
                None
            }
            (Some(Dialog::Prompt(..)), UiAction::Confirm) => {
                Some(Command::Submit(field.text().to_owned()))
            }
            (_, edit) => {
                field.edit(&edit)?;
                None
            }
        })
    }
}

impl Screen for ActivityScreen {
    fn bindings(&self) -> Vec<Binding> {
        bindings::bindings(&self.shown.view, &self.focus)
    }

    fn update(
        &mut self,
        action: UiAction,
        regions: &ClickRegions,
        context: &mut Context,
    ) -> anyhow::Result<Transition> {
        let action = match action {
            _ if self.shown.view.dialog.is_some() => {
                self.in_dialog(action).map(|it| it.map(UiAction::Do))
            }
            // Some terminals cannot send Shift with an arrow, so an arrow with nowhere to go scrolls too.
            UiAction::Focus(by) if self.focus.is_at_end(by, &self.shown.view) => {
                Ok(Some(UiAction::Scroll(by)))
            }
            action => self.focus.update(action, &self.shown.view),
        };
        let action = action.unwrap_or_else(|reason| {
            context.notice = Some(reason);
            None
        });
        let command = match action {
            Some(UiAction::Do(Command::OpenLab)) if self.shown.view.is_the_lab() => {
                return Ok(Transition::Close);
            }
            Some(UiAction::Do(command)) => Some(command),
            Some(UiAction::Cancel) => return Ok(Transition::Close),
            Some(UiAction::Confirm) if self.shown.view.input().is_some() => {
                let words = "Not there yet. Move the slider with ←→, or skip with PgDn.";
                context.notice = Some(words.to_owned());
                None
            }
            Some(UiAction::Confirm) => Some(Command::Next),
            Some(UiAction::Observe(at)) => self
                .shown
                .view
                .offered()
                .filter(|it| matches!(it, Command::Adjust(ScenarioChange::Observe(_))))
                .nth(at)
                .cloned(),
            Some(UiAction::Scroll(by)) => {
                self.scroll = self.scroll.saturating_add_signed(by).min(regions.hidden_lines);
                None
            }
            _ => None,
        };
        command.map_or(Ok(Transition::Stay), |command| self.run(command, context))
    }

    fn draw(&self, frame: &mut Frame, area: Rect, _: &Context, regions: &mut ClickRegions) {
        self.area.set(area);
        layout::draw(self, frame, area, regions);
    }

    fn is_moving(&self) -> bool {
        self.moving_for.is_some()
    }

    fn advance(&mut self, time: Duration, context: &Context) {
        let Some(elapsed) = self.moving_for.map(|it| it + time) else { return };
        self.shown.run(Command::Moment(elapsed.div_duration_f64(MOTION)), context);
        self.moving_for = Some(elapsed).filter(|it| *it < MOTION);
    }

    fn look_ahead(&mut self, context: &Context) {
        let is_waiting = !self.is_moving() && self.shown.view.dialog.is_none();
        let likely =
            if is_waiting { self.recent.likely(&self.shown.view, &self.focus) } else { Vec::new() };
        self.shown.look_ahead(likely, context, |command, after| {
            let starts_afresh = matches!(command, Command::Next | Command::Submit(_));
            let focus = if starts_afresh { Focus::new(&after.view) } else { self.focus.clone() };
            layout::lay_out(after, &focus, self.broken.as_deref(), self.area.get()).charts
        });
    }

    fn is_typing(&self) -> bool {
        match &self.shown.view.dialog {
            Some(dialog) => matches!(dialog, Dialog::Prompt(..)),
            None => self.focus.is_typing(&self.shown.view),
        }
    }

    fn activity(&self) -> Option<&dyn Activity> {
        Some(&*self.shown.activity)
    }

    fn activity_mut(&mut self) -> Option<&mut dyn Activity> {
        Some(&mut *self.shown.activity)
    }

    fn reload(&mut self, course: &Course) -> bool {
        let entry = self.shown.activity.lesson_key().and_then(|key| course.entry(key));
        let Some(lesson) = entry.and_then(|it| it.reopen()) else { return false };
        match lesson {
            Ok(lesson) => {
                self.shown.activity.reload(lesson);
                self.shown.refresh();
                (self.focus, self.broken) = (Focus::new(&self.shown.view), None);
            }
            Err(error) => self.broken = Some(Diagnostics::in_brief(&error)),
        }
        true
    }
}

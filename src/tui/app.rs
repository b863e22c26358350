//! The stack of screens, and the frame that they are drawn in.

use std::path::Path;
use std::time::Duration;

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::Color;
use ratatui::widgets::Paragraph;

use super::keys::{self, Binding, UiAction};
use super::regions::{ClickRegions, Target};
use super::screens::{
    ActivityScreen, Context, Glossary, MenuScreen, Screen, TextScreen, Transition,
};
use super::widgets::{Footer, rows};
use crate::lesson::Course;
use crate::progress::Autosave;
use crate::render::ascii_cells;
use crate::render::cells::wrap;
use crate::scenario::Scenario;
use crate::text::{capitalized, printable};
use crate::tutor::Activity;

const SMALLEST: (u16, u16) = (40, 12);
/// A line much longer than this is hard to follow from end to end.
const WIDEST: u16 = 200;

/// What the terminal can do, and what its user wants.
#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    /// Whether colours are used.
    pub colour: bool,
    /// Whether only ASCII is drawn.
    pub ascii: bool,
    /// Whether the app takes the mouse.
    pub mouse: bool,
    /// Whether things are seen to move.
    pub motion: bool,
}

/// The first screen.
pub enum Start {
    /// The course menu.
    Menu,
    /// An activity, with the menu behind it.
    OverMenu(Box<dyn Activity>),
    /// An activity alone.
    Alone(Box<dyn Activity>),
}

/// The whole app but for the terminal: events go in, and frames come out.
pub struct App {
    context: Context,
    /// The screen on top is the one in use. With none left, the app is over.
    screens: Vec<Box<dyn Screen>>,
    /// Screens that have closed. Freeing them can wait until the frame is out.
    closed: Vec<Box<dyn Screen>>,
    preferences: Preferences,
    /// The slider's track that the mouse is dragging along.
    dragged: Option<Target>,
}

impl App {
    /// An app on its first screen.
    pub fn new(course: Course, autosave: Autosave, start: Start, preferences: Preferences) -> Self {
        let menu = || Box::new(MenuScreen::default());
        let screens: Vec<Box<dyn Screen>> = match start {
            Start::Menu => vec![menu()],
            Start::OverMenu(activity) => {
                vec![menu(), Box::new(ActivityScreen::new(activity))]
            }
            Start::Alone(activity) => vec![Box::new(ActivityScreen::new(activity))],
        };
        Self {
            context: Context { course, autosave, shows_motion: preferences.motion, notice: None },
            screens,
            closed: Vec::new(),
            preferences,
            dragged: None,
        }
    }

    /// Whether the learner is still here.
    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Whether something on screen is under way, and so needs frames with no key to ask for them.
    pub fn is_moving(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_moving())
    }

    /// Lets time pass for whatever is under way.
    pub fn advance(&mut self, time: Duration) {
        if let Some(screen) = self.screens.last_mut() {
            screen.advance(time, &self.context);
        }
    }

    /// The numbers on screen, if there are any.
    pub fn scenario(&self) -> Option<&Scenario> {
        Some(self.screens.last()?.activity()?.scenario())
    }

    /// Shows a line until the next key.
    pub fn notify(&mut self, text: String) {
        self.context.notice = Some(text);
    }

    /// The file of the open lesson, unless it is built in.
    pub fn open_file(&self) -> Option<&Path> {
        self.screens
            .iter()
            .find_map(|screen| self.context.course.entry(screen.activity()?.lesson_key()?)?.file())
    }

    /// Reads the open lesson again. Returns whether the screen may have changed.
    pub fn reload(&mut self) -> bool {
        self.screens.iter_mut().any(|screen| screen.reload(&self.context.course))
    }

    /// Saves, and gets ready for the likeliest keys. Saving comes first, or the copies that it tries
    /// would hold the same changes again.
    pub fn look_ahead(&mut self) {
        self.save();
        self.closed.clear();
        if let [behind @ .., screen] = &mut self.screens[..] {
            screen.look_ahead(&self.context);
            behind.last().inspect(|it| it.wait_behind(&self.context));
        }
    }

    /// Hands whatever has changed to the thread that saves it.
    pub fn save(&mut self) {
        let activities = self.screens.iter_mut().filter_map(|screen| screen.activity_mut());
        self.context
            .autosave
            .record(activities.flat_map(|activity| activity.take_changes()).collect());
    }

    /// Handles one event, given what the last frame offered. Returns whether the screen may have changed.
    pub fn handle(&mut self, event: &Event, regions: &mut ClickRegions) -> bool {
        let Some(screen) = self.screens.last() else { return false };
        let action = match event {
            Event::Key(key) => keys::action_for(*key, &self.bindings(), screen.is_typing()),
            Event::Mouse(mouse) => self.action_for_mouse(*mouse, regions),
            Event::Paste(text) => Some(UiAction::Paste(text.clone())),
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
        };
        let Some(action) = action else { return false };
        self.update(action, regions);
        true
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.screens.last().map_or_default(|screen| screen.bindings());
        bindings.extend([keys::GLOSSARY, keys::QUIT, keys::HELP]);
        bindings
    }

    fn action_for_mouse(&mut self, mouse: MouseEvent, regions: &ClickRegions) -> Option<UiAction> {
        // The wheel scrolls text that does not fit, and otherwise moves the focus.
        let wheel = if regions.hidden_lines > 0 { UiAction::Scroll } else { UiAction::Focus };
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let target = regions.at(Position::new(mouse.column, mouse.row));
                self.dragged = target.filter(|target| target.is_track()).cloned();
                target.map(|target| target.action_at(mouse.column))
            }
            MouseEventKind::Drag(MouseButton::Left) => {
                Some(self.dragged.as_ref()?.action_at(mouse.column))
            }
            MouseEventKind::ScrollUp => Some(wheel(-1)),
            MouseEventKind::ScrollDown => Some(wheel(1)),
            _ => {
                self.dragged = None;
                None
            }
        }
    }

    fn update(&mut self, action: UiAction, regions: &mut ClickRegions) {
        self.context.notice = None;
        let (bindings, depth) =
            ((action == UiAction::Help).then(|| self.bindings()), self.screens.len());
        let Some(screen) = self.screens.last_mut() else { return };
        let next = match action {
            UiAction::Quit => return self.pop_to(0),
            _ if screen.is_closed_by(&action) => Ok(Transition::Close),
            UiAction::Help => {
                Ok(Transition::Open(Box::new(TextScreen::help(&bindings.unwrap_or_default()))))
            }
            UiAction::Glossary => {
                Glossary::new(screen.activity()).map(|it| Transition::Open(Box::new(it)))
            }
            action => screen.update(action, regions, &mut self.context),
        };
        match next {
            Ok(Transition::Stay) => return,
            Ok(Transition::Open(screen)) => self.screens.push(screen),
            Ok(Transition::Close) => self.pop_to(depth - 1),
            Ok(Transition::Replace(screen)) => {
                self.pop_to(depth - 1);
                self.screens.push(screen);
            }
            Err(error) => self.notify(capitalized(&format!("{error:#}"))),
        }
        // A click that arrives before the next frame must not act on the old screen's targets.
        (*regions, self.dragged) = Default::default();
    }

    /// Every screen that closes goes through here, so that what it has to save is taken first.
    fn pop_to(&mut self, depth: usize) {
        self.save();
        self.closed = self.screens.split_off(depth);
    }

    /// Draws a frame, and returns what it offers to the mouse. It changes nothing that can be seen,
    /// though a chart is made when it is first drawn.
    pub fn draw(&self, frame: &mut Frame) -> ClickRegions {
        let (whole, mut regions) = (frame.buffer_mut().area, ClickRegions::default());
        if whole.is_empty() {
            return regions;
        }
        match self.screens.last() {
            Some(screen) if whole.width >= SMALLEST.0 && whole.height >= SMALLEST.1 => {
                let width = (whole.width - if whole.width >= 100 { 6 } else { 2 }).min(WIDEST);
                let area = Rect { x: (whole.width - width) / 2, width, ..whole };
                let notice = self
                    .context
                    .notice
                    .as_deref()
                    .map_or_default(|text| wrap(&printable(text).into(), width.into()));
                let notice_rows = notice.len().min(5);
                let [body, notice_area, footer] =
                    rows(area, [usize::from(area.height) - notice_rows - 1, notice_rows, 1]);
                screen.draw(frame, body, &self.context, &mut regions);
                frame.render_widget(Paragraph::new(notice), notice_area);
                frame.render_widget(
                    Footer { bindings: &self.bindings(), is_typing: screen.is_typing() },
                    footer,
                );
            }
            _ => frame.render_widget(
                "Please enlarge the window.",
                whole.centered_vertically(Constraint::Length(1)),
            ),
        }
        self.preferences.apply(frame.buffer_mut());
        regions
    }
}

impl Drop for App {
    /// However the program ends, even with its terminal gone, the last change is saved.
    fn drop(&mut self) {
        self.save();
    }
}

impl Preferences {
    /// Screens draw in colour and Unicode, and this takes out whichever is not wanted.
    fn apply(self, buffer: &mut Buffer) {
        if !self.colour {
            buffer.set_style(buffer.area, (Color::Reset, Color::Reset));
        }
        if self.ascii {
            ascii_cells(buffer);
        }
    }
}

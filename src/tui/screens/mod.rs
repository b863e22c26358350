//! The screens, one to a file, and what they have in common.

mod activity;
mod glossary;
mod menu;
mod page;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

pub use activity::ActivityScreen;
pub use glossary::Glossary;
pub use menu::MenuScreen;
pub use page::TextScreen;

use super::ClickRegions;
use super::keys::{Binding, UiAction};
use crate::lesson::Course;
use crate::progress::Autosave;
use crate::tutor::{Activity, Command, Reply};

/// What every screen shares.
pub struct Context {
    pub course: Course,
    pub autosave: Autosave,
    /// Whether things are seen to move, and do not go straight to their ends.
    pub shows_motion: bool,
    /// A line above the footer, until the next key.
    pub notice: Option<String>,
}

impl Context {
    /// Gives an activity a command, and lends it all that it can read.
    fn give(&self, command: Command, activity: &mut dyn Activity) -> Reply {
        self.autosave.lend(&self.course, |tutor_context| activity.update(command, tutor_context))
    }
}

/// Where an action leaves the app.
pub enum Transition {
    Stay,
    /// On another screen, with this one behind it.
    Open(Box<dyn Screen>),
    /// On another screen, in place of this one.
    Replace(Box<dyn Screen>),
    Close,
}

/// One screenful of the app.
pub trait Screen {
    /// The keys that work now, the most useful first.
    fn bindings(&self) -> Vec<Binding>;

    /// Acts, given what the last frame offered. An error is shown as a notice, and the screen stays.
    fn update(
        &mut self,
        action: UiAction,
        regions: &ClickRegions,
        context: &mut Context,
    ) -> anyhow::Result<Transition>;

    /// Draws everything above the notice and the footer.
    fn draw(&self, frame: &mut Frame, area: Rect, context: &Context, regions: &mut ClickRegions);

    /// Whether something on it is under way.
    fn is_moving(&self) -> bool {
        false
    }

    /// Lets time pass for whatever is under way.
    fn advance(&mut self, _time: Duration, _context: &Context) {}

    /// Uses the time while the learner reads to get ready for the likeliest keys.
    fn look_ahead(&mut self, _context: &Context) {}

    /// The same while another screen is over it, for the key that closes that.
    fn wait_behind(&self, _context: &Context) {}

    /// Whether printable keys are text just now.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether `action` is the one that opened this screen, and so closes it again.
    fn is_closed_by(&self, _action: &UiAction) -> bool {
        false
    }

    /// What the learner is working through here.
    fn activity(&self) -> Option<&dyn Activity> {
        None
    }

    /// The same, to take its changes from.
    fn activity_mut(&mut self) -> Option<&mut dyn Activity> {
        None
    }

    /// Reads its lesson again after a file was saved. Returns whether anything changed.
    fn reload(&mut self, _course: &Course) -> bool {
        false
    }
}

//! Guesses the next command from the last ones.

use crate::scenario::UpOrDown;
use crate::tui::focus::Focus;
use crate::tui::keys::UiAction;
use crate::tutor::{Command, ScenarioChange, StepView};

/// People hold a key down, or go to and fro between two. These are the last two, the latest first.
#[derive(Default)]
pub(super) struct RecentCommands([Option<Command>; 2]);

impl RecentCommands {
    pub fn note(&mut self, command: &Command) {
        let may_come_again = matches!(
            command,
            Command::Adjust(
                ScenarioChange::Slide(..) | ScenarioChange::Observe(_) | ScenarioChange::TakeBack
            ) | Command::Select(_)
                | Command::Turn(_)
                | Command::NextForm
                | Command::Pin
                | Command::Undo
                | Command::Redo
        );
        if !may_come_again {
            self.0 = Default::default();
        } else if self.0[0].as_ref() != Some(command) {
            self.0 = [Some(command.clone()), self.0[0].take()];
        }
    }

    /// Those, the next step, and whatever Enter or an arrow would do. The likeliest come first.
    pub fn likely(&self, view: &StepView, focus: &Focus) -> Vec<Command> {
        let mut likely: Vec<Command> = match self.0[0] {
            Some(Command::Select(slider)) => {
                let at = view.movable.iter().position(|it| *it == slider).unwrap_or(0);
                let neighbours = [at.wrapping_sub(1), at + 1].map(|at| view.movable.get(at));
                neighbours.into_iter().flatten().copied().map(Command::Select).collect()
            }
            _ => self.0.iter().flatten().filter(|it| is_on_offer(it, view)).cloned().collect(),
        };
        if view.offers(&Command::Next) {
            likely.push(Command::Next);
        }
        let nudges = [UpOrDown::Up, UpOrDown::Down].map(|way| UiAction::Nudge(way, 1));
        for action in [UiAction::Confirm].into_iter().chain(nudges) {
            if let Ok(Some(UiAction::Do(command))) = focus.clone().update(action, view) {
                likely.push(command);
            }
        }
        likely
    }
}

/// An undo can bring back a problem that lacks the slider or the outcome of an earlier command.
fn is_on_offer(command: &Command, view: &StepView) -> bool {
    match command {
        Command::Adjust(ScenarioChange::Slide(slider, _)) | Command::Select(slider) => {
            view.movable.contains(slider)
        }
        Command::Turn(_) => view.offers(&Command::Turn(1)),
        other => view.offers(other),
    }
}

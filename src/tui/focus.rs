//! The one focus, and the fields, choices, sliders and buttons that it moves over.

use super::field::Field;
use super::keys::{self, Binding, UiAction};
use crate::scenario::UpOrDown;
use crate::tutor::{Command, Input, Pickable, ScenarioChange, SliderMove, StepView};

/// Something that the focus can rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FocusRow {
    /// The field for a typed answer.
    Answer,
    /// One of the answers to pick from.
    Choice(usize),
    /// The slider at this position in the scenario.
    Slider(usize),
    /// A row of buttons.
    Buttons(usize),
}

/// Where the focus is, and what is being typed.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// Its position among the view's rows.
    pub position: usize,
    /// Its position within a row of buttons.
    pub button: usize,
    /// The answer being typed.
    pub answer: Field,
    /// The percentage that an estimate's track has been set to.
    pub estimate: Option<u8>,
    /// The value being typed into a slider.
    pub value: Option<Field>,
}

/// How many rows stand above the sliders.
pub fn rows_above(view: &StepView) -> usize {
    match view.input() {
        Some(Input::Number(_) | Input::Estimate(_)) => 1,
        Some(Input::Choice(answers)) => answers.len(),
        _ => view.pickables().len(),
    }
}

fn row_count(view: &StepView) -> usize {
    rows_above(view) + view.movable.len() + view.buttons.len()
}

impl Focus {
    /// An open question takes the focus first, then a step's tools, and then the first slider.
    pub fn new(view: &StepView) -> Self {
        let has_tools = !view.is_the_lab()
            && view.buttons.iter().flatten().any(|it| matches!(it.command, Command::Adjust(_)));
        Self { position: if has_tools { view.movable.len() } else { 0 }, ..Self::default() }
    }

    /// What has the focus.
    pub fn row(&self, view: &StepView) -> Option<FocusRow> {
        let at = self.position.min(row_count(view).checked_sub(1)?);
        Some(match (at.checked_sub(rows_above(view)), view.input()) {
            (None, Some(Input::Number(_) | Input::Estimate(_))) => FocusRow::Answer,
            (None, _) => FocusRow::Choice(at),
            (Some(at), _) => view.movable.get(at).map_or_else(
                || FocusRow::Buttons(at - view.movable.len()),
                |it| FocusRow::Slider(*it),
            ),
        })
    }

    /// Whether the focus can go no further in the direction of `by`.
    pub fn is_at_end(&self, by: isize, view: &StepView) -> bool {
        if by < 0 { self.position == 0 } else { self.position + 1 >= row_count(view) }
    }

    /// Whether printable keys are text. On a track they are not, until a number is begun.
    pub fn is_typing(&self, view: &StepView) -> bool {
        let is_on_track =
            matches!(view.input(), Some(Input::Estimate(_))) && self.answer.text().is_empty();
        self.value.is_some() || (self.row(view) == Some(FocusRow::Answer) && !is_on_track)
    }

    /// The part of the diagram that has the focus.
    pub fn pointed<'a>(&self, view: &'a StepView) -> Option<&'a Pickable> {
        if let FocusRow::Choice(index) = self.row(view)? {
            view.pickables().get(index)
        } else {
            None
        }
    }

    /// The keys that work on what has the focus.
    pub fn bindings(&self, view: &StepView) -> Vec<Binding> {
        let own = match self.row(view) {
            _ if self.value.is_some() => {
                return vec![keys::ENTER.called("set"), keys::ESCAPE.called("cancel")];
            }
            Some(FocusRow::Slider(_)) => vec![keys::MOVE, keys::TYPE, keys::ENDS],
            Some(FocusRow::Buttons(_)) => {
                let done = matches!(view.input(), Some(Input::Pick(_))).then_some(keys::DONE);
                [keys::ENTER.called("press"), keys::MOVE.called("choose"), keys::ENDS]
                    .into_iter()
                    .chain(done)
                    .collect()
            }
            Some(FocusRow::Choice(_)) if matches!(view.input(), Some(Input::Pick(_))) => {
                vec![
                    keys::SELECT.called("move"),
                    keys::TOGGLE,
                    keys::DONE,
                    keys::ENTER.called(""),
                    keys::MOVE.called(""),
                ]
            }
            Some(FocusRow::Choice(_)) if !view.pickables().is_empty() => vec![
                keys::SELECT.called("move"),
                keys::ENTER.called("place"),
                keys::MOVE.called(""),
            ],
            Some(FocusRow::Choice(_)) => vec![keys::ENTER.called("answer"), keys::NUMBERS],
            Some(FocusRow::Answer) if !self.is_typing(view) => {
                vec![keys::MOVE, keys::TYPE, keys::ENTER.called("answer"), keys::ENDS]
            }
            Some(FocusRow::Answer) => vec![keys::ENTER.called("answer")],
            None => Vec::new(),
        };
        [own, vec![if row_count(view) > 1 { keys::SELECT } else { keys::SELECT.called("") }]]
            .concat()
    }

    /// Moves the focus or edits a field. Anything else comes back for the screen to do, with a key on a
    /// field, a slider or a button turned into the command that it stands for. A key that is refused
    /// gives the reason.
    pub fn update(
        &mut self,
        action: UiAction,
        view: &StepView,
    ) -> Result<Option<UiAction>, String> {
        let last = row_count(view).saturating_sub(1);
        let slide = |slider, movement| Command::Adjust(ScenarioChange::Slide(slider, movement));
        let command = match (self.row(view), action) {
            (_, UiAction::Focus(by)) => {
                self.go_to(self.position.min(last).saturating_add_signed(by).min(last), view)
            }
            (_, UiAction::Point(position, along)) => match (self.go_to(position, view), along) {
                (Some(Command::Select(slider)), Some(along)) => {
                    Some(slide(slider, SliderMove::Along(along)))
                }
                (None, Some(along)) => self.set_estimate((along.min(1.0) * 100.0).round() as u8),
                (select, _) => select,
            },
            (Some(FocusRow::Slider(_)), edit @ (UiAction::Edit(_) | UiAction::Paste(_))) => {
                self.value.get_or_insert_default().edit(&edit)?;
                None
            }
            (_, edit @ (UiAction::Edit(_) | UiAction::Paste(_))) if view.typed().is_some() => {
                self.answer.edit(&edit)?;
                self.go_to(0, view)
            }
            (Some(FocusRow::Slider(slider)), UiAction::Confirm)
                if let Some(field) = &self.value =>
            {
                Some(Command::Type(slider, field.text().to_owned()))
            }
            (_, UiAction::Cancel) if self.value.is_some() || !self.answer.text().is_empty() => {
                (self.value, self.answer) = Default::default();
                None
            }
            (Some(FocusRow::Slider(slider)), UiAction::Nudge(direction, stops)) => {
                Some(slide(slider, SliderMove::By(direction, stops)))
            }
            (Some(FocusRow::Slider(slider)), UiAction::Extreme(direction)) => {
                Some(slide(slider, SliderMove::Along(f64::from(direction == UpOrDown::Up))))
            }
            (Some(FocusRow::Answer), UiAction::Nudge(way, stops)) => self.set_estimate(
                (0..stops).fold(self.estimate.unwrap_or(50), |at, _| next_estimate(at, way)),
            ),
            (Some(FocusRow::Answer), UiAction::Extreme(way)) => {
                self.set_estimate(if way == UpOrDown::Up { 100 } else { 0 })
            }
            (Some(FocusRow::Answer), UiAction::Confirm) if self.is_typing(view) => {
                Some(Command::Submit(self.answer.text().to_owned()))
            }
            (Some(FocusRow::Answer), UiAction::Confirm) => {
                let percent = self.estimate.ok_or("Set the track with ←→, or type a number.")?;
                Some(Command::Estimate(percent))
            }
            (_, UiAction::Done) => {
                view.offered().find(|it| matches!(it, Command::Pick(_))).cloned()
            }
            (Some(FocusRow::Choice(index)), UiAction::Nudge(way, _)) => {
                self.go_to(beside(index, way, view.pickables()), view)
            }
            (Some(FocusRow::Choice(index)), UiAction::Confirm) | (_, UiAction::Choose(index)) => {
                self.position = index.min(rows_above(view).saturating_sub(1));
                Some(Command::Choose(index))
            }
            (
                Some(FocusRow::Buttons(row)),
                action @ (UiAction::Confirm | UiAction::Nudge(..) | UiAction::Extreme(_)),
            ) => {
                let (buttons, at) =
                    (&view.buttons[row], self.button.min(view.buttons[row].len() - 1));
                self.button = match action {
                    UiAction::Nudge(UpOrDown::Up, by) => (at + by).min(buttons.len() - 1),
                    UiAction::Nudge(UpOrDown::Down, by) => at.saturating_sub(by),
                    UiAction::Extreme(UpOrDown::Up) => buttons.len() - 1,
                    UiAction::Extreme(UpOrDown::Down) => 0,
                    _ => return Ok(Some(UiAction::Do(buttons[at].command.clone()))),
                };
                None
            }
            (_, other) => return Ok(Some(other)),
        };
        Ok(command.map(UiAction::Do))
    }

    fn set_estimate(&mut self, percent: u8) -> Option<Command> {
        (self.estimate, self.answer) = (Some(percent), Field::default());
        None
    }

    fn go_to(&mut self, position: usize, view: &StepView) -> Option<Command> {
        (self.position, self.button, self.value) = (position, 0, None);
        if let Some(FocusRow::Slider(slider)) = self.row(view) {
            Some(Command::Select(slider))
        } else {
            None
        }
    }
}

/// An estimate moves in fives, and in ones within a tenth of either end.
fn next_estimate(percent: u8, way: UpOrDown) -> u8 {
    let mut stops = (0..=100).filter(|it| it % 5 == 0 || !(10..90).contains(it));
    let next = match way {
        UpOrDown::Up => stops.find(|it| *it > percent),
        UpOrDown::Down => stops.rfind(|it| *it < percent),
    };
    next.unwrap_or(percent)
}

/// The part with the same outcome and the next hypothesis, which in a grid stands beside this one.
fn beside(index: usize, way: UpOrDown, parts: &[Pickable]) -> usize {
    let is_level =
        |at: &usize| parts.get(index).is_some_and(|own| own.id.columns == parts[*at].id.columns);
    let next = match way {
        UpOrDown::Up => (index + 1..parts.len()).find(is_level),
        UpOrDown::Down => (0..index.min(parts.len())).rfind(is_level),
    };
    next.unwrap_or(index)
}

//! One line of text being typed.

use ratatui::text::Span;
use tui_input::{Input, InputRequest};
use unicode_truncate::UnicodeTruncateStr;

use super::keys::UiAction;
use crate::render::palette::{PICKED, STRONG};

/// Longer than any number, name, file name or set of statements that is of use.
const MAX_CHARACTERS: usize = 1000;

/// A text field.
#[derive(Clone, Debug, Default)]
pub struct Field(Input);

impl Field {
    /// A field that starts with `text`.
    pub fn new(text: &str) -> Self {
        Self(Input::new(text.to_owned()))
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Takes an edit or a paste. A paste that is too long is refused whole, never cut.
    pub fn edit(&mut self, action: &UiAction) -> Result<(), String> {
        let before = self.0.clone();
        match action {
            UiAction::Edit(InputRequest::InsertChar(character)) if character.is_control() => {}
            UiAction::Edit(request) => drop(self.0.handle(*request)),
            UiAction::Paste(text) => {
                for character in text.trim().chars().take(MAX_CHARACTERS + 1) {
                    self.0.handle(InputRequest::InsertChar(if character.is_control() {
                        ' '
                    } else {
                        character
                    }));
                }
            }
            _ => {}
        }
        if self.text().chars().count() > MAX_CHARACTERS {
            self.0 = before;
            return Err(format!("That is too long: a field holds {MAX_CHARACTERS} characters."));
        }
        Ok(())
    }

    /// The text around the cursor, within `width` columns.
    pub fn spans(&self, width: usize, focused: bool) -> Vec<Span<'static>> {
        let at =
            self.text().char_indices().nth(self.0.cursor()).map_or(self.text().len(), |(at, _)| at);
        let (before, rest) = self.text().split_at(at);
        let (before, used) = before.unicode_truncate_start(width.saturating_sub(2));
        let mut after = rest.unicode_truncate(width.saturating_sub(used)).0.chars();
        let cursor = match after.next() {
            Some(character) if focused => Span::styled(character.to_string(), PICKED),
            Some(character) => Span::styled(character.to_string(), STRONG),
            None => Span::raw(if focused { "▏" } else { "" }),
        };
        vec![
            Span::styled(before.to_owned(), STRONG),
            cursor,
            Span::styled(after.collect::<String>(), STRONG),
        ]
    }
}

//! The terminal's current style, so that only what differs from it is written.

use std::io::{self, Write};
use std::mem;

use crossterm::QueueableCommand;
use crossterm::style::{Attribute, SetAttribute, SetBackgroundColor, SetForegroundColor};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use ratatui_crossterm::IntoCrossterm;

/// The only modifiers in the palette.
const ATTRIBUTES: [(Modifier, Attribute); 2] =
    [(Modifier::BOLD, Attribute::Bold), (Modifier::REVERSED, Attribute::Reverse)];

/// A style that text is written in. The default is the terminal's own.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    pub fn of(cell: &Cell) -> Self {
        Self { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
    }

    /// Whether a space in this style can be seen.
    #[inline(always)]
    pub fn fills_a_space(self) -> bool {
        !matches!(self.bg, Color::Reset) || self.modifier.bits() & Modifier::REVERSED.bits() != 0
    }

    /// Has the terminal take up another style.
    pub fn change_to(&mut self, wanted: Self, out: &mut impl Write) -> io::Result<()> {
        let mut own = mem::replace(self, wanted);
        if own != wanted && (wanted == Self::default() || !wanted.modifier.contains(own.modifier)) {
            out.queue(SetAttribute(Attribute::Reset))?;
            own = Self::default();
        }
        for (modifier, attribute) in ATTRIBUTES {
            if (wanted.modifier - own.modifier).contains(modifier) {
                out.queue(SetAttribute(attribute))?;
            }
        }
        if wanted.fg != own.fg {
            out.queue(SetForegroundColor(wanted.fg.into_crossterm()))?;
        }
        if wanted.bg != own.bg {
            out.queue(SetBackgroundColor(wanted.bg.into_crossterm()))?;
        }
        Ok(())
    }
}

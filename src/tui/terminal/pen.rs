//! The terminal's current style, so that only what differs from it is written.

use std::io::{self, Write};
use std::mem;

use crossterm::QueueableCommand;
use crossterm::style::{self, Attribute, SetAttribute, SetBackgroundColor, SetForegroundColor};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// The only modifiers in the palette.
const ATTRIBUTES: [(Modifier, Attribute); 2] =
    [(Modifier::BOLD, Attribute::Bold), (Modifier::REVERSED, Attribute::Reverse)];

/// A colour is 0 for the terminal's own, or else one more than its number in the table of 256.
const COLOUR_BITS: u32 = 9;
/// Where each part of a style starts.
const FOREGROUND: u32 = 0;
const BACKGROUND: u32 = COLOUR_BITS;
const MODIFIERS: u32 = 2 * COLOUR_BITS;

/// A style, packed into one number. The default is the terminal's own.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pen(pub u32);

impl Pen {
    #[inline(always)]
    pub fn of(cell: &Cell) -> Self {
        let colour = |colour| {
            debug_assert!(matches!(colour, Color::Reset | Color::Indexed(_)), "not in the palette");
            if let Color::Indexed(number) = colour { u32::from(number) + 1 } else { 0 }
        };
        debug_assert!(cell.modifier.iter().all(|own| ATTRIBUTES.iter().any(|it| it.0 == own)));
        let modifiers = u32::from(cell.modifier.bits());
        Self(colour(cell.fg) << FOREGROUND | colour(cell.bg) << BACKGROUND | modifiers << MODIFIERS)
    }

    #[inline(always)]
    fn colour(self, start: u32) -> Option<u8> {
        ((self.0 >> start) % (1 << COLOUR_BITS)).checked_sub(1).map(|number| number as u8)
    }

    #[inline(always)]
    fn has(self, modifier: Modifier) -> bool {
        self.0 >> MODIFIERS & u32::from(modifier.bits()) != 0
    }

    /// Whether a space in this style can be seen.
    #[inline(always)]
    pub fn fills_a_space(self) -> bool {
        self.colour(BACKGROUND).is_some() || self.has(Modifier::REVERSED)
    }

    /// Has the terminal take up another style, if it is another.
    pub fn change_to(&mut self, wanted: Self, out: &mut impl Write) -> io::Result<()> {
        let mut own = mem::replace(self, wanted);
        if own == wanted {
            return Ok(());
        }
        let loses_one = ATTRIBUTES.iter().any(|it| own.has(it.0) && !wanted.has(it.0));
        if loses_one || wanted == Self::default() {
            out.queue(SetAttribute(Attribute::Reset))?;
            own = Self::default();
        }
        for (_, attribute) in ATTRIBUTES.iter().filter(|it| wanted.has(it.0) && !own.has(it.0)) {
            out.queue(SetAttribute(*attribute))?;
        }
        let colour =
            |start| wanted.colour(start).map_or(style::Color::Reset, style::Color::AnsiValue);
        if wanted.colour(FOREGROUND) != own.colour(FOREGROUND) {
            out.queue(SetForegroundColor(colour(FOREGROUND)))?;
        }
        if wanted.colour(BACKGROUND) != own.colour(BACKGROUND) {
            out.queue(SetBackgroundColor(colour(BACKGROUND)))?;
        }
        Ok(())
    }
}

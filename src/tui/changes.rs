//! Writes what has changed between two frames, in as few bytes as is simple.
//!
//! ratatui finds the cells. Its backend would name both colours at every change and jump over every
//! space, which is over half of its output, and a frame's time grows with its bytes.

use std::cell::LazyCell;
use std::io::{self, Write};
use std::mem;
use std::ops::Range;

use crossterm::QueueableCommand;
use crossterm::cursor::{MoveTo, MoveToColumn};
use crossterm::style::{Attribute, SetAttribute, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{Clear, ClearType};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};
use ratatui_crossterm::IntoCrossterm;

/// The only modifiers in the palette.
const ATTRIBUTES: [(Modifier, Attribute); 2] =
    [(Modifier::BOLD, Attribute::Bold), (Modifier::REVERSED, Attribute::Reverse)];
/// The most spaces that are no longer than a jump over them.
const SHORT_GAP: &[u8] = b"     ";

/// Turns a terminal that shows `old` into one that shows `new`. It starts and ends in the plain style.
pub(super) fn write_changes(out: &mut impl Write, old: &Buffer, new: &Buffer) -> io::Result<()> {
    let (mut pen, mut changes) = (Pen { out, style: PenStyle::PLAIN }, old.diff_iter(new));
    let mut next = changes.next();
    while let Some((first, y, _)) = next {
        let row = &new.content[new.index_of(0, y)..][..new.area.width.into()];
        // One more cell is left alone, since it may be the second half of a wide character.
        let blank_from = LazyCell::new(|| row.iter().rposition(is_inked).map_or(0, |it| it + 2));
        pen.out.queue(MoveTo(first, y))?;
        let mut column = usize::from(first);
        while let Some((x, _, cell)) = next.filter(|it| it.1 == y) {
            let x = usize::from(x);
            pen.pass(row, column..x)?;
            pen.take_style(cell)?;
            if !is_inked(cell) && x >= *blank_from {
                pen.out.queue(Clear(ClearType::UntilNewLine))?;
                next = changes.find(|it| it.1 != y);
            } else {
                pen.out.write_all(cell.symbol().as_bytes())?;
                (next, column) = (changes.next(), x + 1);
            }
        }
    }
    pen.change_style(PenStyle::PLAIN)
}

/// The terminal, and the style that it writes in.
struct Pen<'a, Out> {
    out: &'a mut Out,
    style: PenStyle,
}

#[derive(Clone, Copy, PartialEq)]
struct PenStyle {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl PenStyle {
    const PLAIN: Self = Self { fg: Color::Reset, bg: Color::Reset, modifier: Modifier::empty() };

    fn of(cell: &Cell) -> Self {
        Self { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
    }

    /// Whether a space in this style can be seen.
    fn fills_a_space(self) -> bool {
        !matches!(self.bg, Color::Reset) || self.modifier.contains(Modifier::REVERSED)
    }
}

fn is_inked(cell: &Cell) -> bool {
    !matches!(cell.symbol().as_bytes(), b" ") || PenStyle::of(cell).fills_a_space()
}

impl<Out: Write> Pen<'_, Out> {
    /// Goes past some cells that have not changed, from just after one that has.
    fn pass(&mut self, row: &[Cell], gap: Range<usize>) -> io::Result<()> {
        if gap.start == gap.end {
            Ok(())
        } else if let Some(spaces) = SHORT_GAP.get(..gap.len())
            && !self.style.fills_a_space()
            && !row[gap.clone()].iter().any(is_inked)
            && row[gap.start - 1].cell_width() == 1
        {
            self.out.write_all(spaces)
        } else {
            self.out.queue(MoveToColumn(gap.end as u16)).map(drop)
        }
    }

    fn take_style(&mut self, cell: &Cell) -> io::Result<()> {
        let wanted = PenStyle::of(cell);
        if wanted == self.style || !(is_inked(cell) || self.style.fills_a_space()) {
            return Ok(());
        }
        self.change_style(wanted)
    }

    fn change_style(&mut self, wanted: PenStyle) -> io::Result<()> {
        let mut own = mem::replace(&mut self.style, wanted);
        if own != wanted && (wanted == PenStyle::PLAIN || !wanted.modifier.contains(own.modifier)) {
            self.out.queue(SetAttribute(Attribute::Reset))?;
            own = PenStyle::PLAIN;
        }
        for (modifier, attribute) in ATTRIBUTES {
            if (wanted.modifier - own.modifier).contains(modifier) {
                self.out.queue(SetAttribute(attribute))?;
            }
        }
        if wanted.fg != own.fg {
            self.out.queue(SetForegroundColor(wanted.fg.into_crossterm()))?;
        }
        if wanted.bg != own.bg {
            self.out.queue(SetBackgroundColor(wanted.bg.into_crossterm()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use ratatui::layout::{Position, Rect};
    use ratatui::style::Style;

    use super::*;
    use crate::render::palette::{ACCENT, FAINT, PICKED, PLAIN, STRONG};

    const AREA: Rect = Rect::new(0, 0, 24, 4);

    const NARROW: [&str; 6] = ["a", "two words", "● ● ●", "é─", " ", "            "];

    /// Some of an earlier frame, with random words over it.
    fn next_frame(old: &Buffer, words: &[&str], styles: &[Style], rng: &mut Rng) -> Buffer {
        let mut new = if rng.bool() { old.clone() } else { Buffer::empty(AREA) };
        for _ in 0..rng.u8(..12) {
            let [word, style] = [words.len(), styles.len()].map(|it| rng.u64(..it as u64) as usize);
            let (x, y) = (rng.u16(..AREA.width), rng.u16(..AREA.height));
            new.set_string(x, y, words[word], Style::reset().patch(styles[style]));
        }
        // Nothing is drawn over half of a wide character.
        for at in 1..new.content.len() {
            if new.content[at - 1].cell_width() == 2 {
                new.content[at].reset();
            }
        }
        new
    }

    fn colour(colour: Color) -> vt100::Color {
        if let Color::Indexed(it) = colour { vt100::Color::Idx(it) } else { vt100::Color::Default }
    }

    /// Writes random frames to a terminal, and compares what it shows with each.
    fn assert_each_frame_is_shown(words: &[&str], styles: &[Style]) {
        let mut rng = Rng::with_seed(1);
        let mut terminal =
            vt100::Parser::new(AREA.height.try_into().unwrap(), AREA.width.try_into().unwrap(), 0);
        let mut old = Buffer::empty(AREA);
        for _ in 0..1500 {
            let (new, mut bytes) = (next_frame(&old, words, styles, &mut rng), Vec::new());
            write_changes(&mut bytes, &old, &new).unwrap();
            terminal.process(&bytes);
            for Position { x, y } in AREA.positions() {
                let (wanted, seen) = (&new[(x, y)], terminal.screen().cell(y, x).unwrap());
                let context = || format!("({x}, {y}) from {old:?} to {new:?}");
                assert_eq!(seen.contents().trim(), wanted.symbol().trim(), "{}", context());
                if seen.is_wide_continuation() {
                    continue;
                }
                let back = (colour(wanted.bg), wanted.modifier.contains(Modifier::REVERSED));
                assert_eq!((seen.bgcolor(), seen.inverse()), back, "{}", context());
                if is_inked(wanted) {
                    let front = (colour(wanted.fg), wanted.modifier.contains(Modifier::BOLD));
                    assert_eq!((seen.fgcolor(), seen.bold()), front, "{}", context());
                }
            }
            old = new;
        }
    }

    #[test]
    fn a_terminal_shows_every_style() {
        let pixels = FAINT.bg(Color::Indexed(32));
        assert_each_frame_is_shown(&NARROW, &[PLAIN, STRONG, FAINT, ACCENT, PICKED, pixels]);
    }

    /// Terminals differ in whether a fill over half of a wide character reaches the other, so none is used.
    #[test]
    fn a_terminal_shows_wide_characters_in_their_places() {
        assert_each_frame_is_shown(&[&NARROW[..], &["確率", "率 a"]].concat(), &[PLAIN, ACCENT]);
    }

    #[test]
    fn spaces_cost_a_byte_each_and_an_emptied_row_costs_three() {
        let written = |old: &str, new: &str| {
            let [old, new] = [old, new].map(|it| Buffer::with_lines([format!("{it:20}")]));
            let mut bytes = Vec::new();
            write_changes(&mut bytes, &old, &new).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        assert_eq!(written("", "a b c        d"), "\x1b[1;1Ha b c\x1b[14Gd");
        assert_eq!(written("a whole row of words", ""), "\x1b[1;1H\x1b[K");
    }
}

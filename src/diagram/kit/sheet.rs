//! Text placed freely and measured before it is drawn.

use std::borrow::Cow;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::palette::FAINT;

/// The space on offer, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// Columns.
    pub width: usize,
    /// Rows.
    pub height: usize,
}

impl From<Rect> for Room {
    fn from(area: Rect) -> Self {
        Self { width: area.width.into(), height: area.height.into() }
    }
}

/// A drawing that knows its own size. Later marks cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    marks: Vec<Mark>,
    /// The columns that it reaches.
    pub width: usize,
    /// The rows that it reaches.
    pub height: usize,
    /// The column after the last thing written.
    pub cursor: usize,
    /// A heading for its panel, if the diagram's usual title does not suit this form.
    pub title: Option<String>,
    /// A few words for the other end of the heading.
    pub caption: String,
}

#[derive(Clone, Debug)]
struct Mark {
    x: usize,
    y: usize,
    ink: Ink,
    style: Style,
}

#[derive(Clone, Debug)]
enum Ink {
    Text(Cow<'static, str>),
    /// One narrow glyph, several times over. This skips the work of segmenting text.
    Run(&'static str, usize),
}

impl Sheet {
    /// Writes text from column `x`, and returns the column after it.
    pub fn put(&mut self, x: usize, y: usize, text: impl Into<Span<'static>>) -> usize {
        let Span { content, style } = text.into();
        let width = content.width();
        self.add(Mark { x, y, style, ink: Ink::Text(content) }, width)
    }

    /// Writes several pieces of text one after another.
    pub fn put_all(
        &mut self,
        x: usize,
        y: usize,
        spans: impl IntoIterator<Item = Span<'static>>,
    ) -> usize {
        spans.into_iter().fold(x, |x, span| self.put(x, y, span))
    }

    /// Writes text so that it ends just before column `end`.
    pub fn put_right(&mut self, end: usize, y: usize, text: impl Into<Span<'static>>) {
        let span = text.into();
        self.put(end.saturating_sub(span.width()), y, span);
    }

    /// Writes text in the middle of the `width` columns from `x`.
    pub fn put_centred(
        &mut self,
        x: usize,
        width: usize,
        y: usize,
        text: impl Into<Span<'static>>,
    ) {
        let span = text.into();
        self.put(x + width.saturating_sub(span.width()) / 2, y, span);
    }

    /// Repeats a narrow glyph, and returns the column after it.
    pub fn run(
        &mut self,
        x: usize,
        y: usize,
        glyph: &'static str,
        length: usize,
        style: Style,
    ) -> usize {
        if length == 0 {
            x
        } else {
            self.add(Mark { x, y, ink: Ink::Run(glyph, length), style }, length)
        }
    }

    /// Draws a line from column `x` up to `end`.
    pub fn rule(&mut self, x: usize, end: usize, y: usize) {
        self.run(x, y, "─", end.saturating_sub(x), FAINT);
    }

    /// Draws an upright line in column `x` that joins the rows in `left` to those in `right`.
    pub fn fork(&mut self, x: usize, left: &[usize], right: &[usize]) {
        // Indexed by which of up, down, left and right the line leaves by.
        const JOINTS: [&str; 16] =
            [" ", "─", "─", "─", "│", "┌", "┐", "┬", "│", "└", "┘", "┴", "│", "├", "┤", "┼"];
        let rows = || left.iter().chain(right).copied();
        let (top, bottom) = (rows().min().unwrap_or(0), rows().max().unwrap_or(0));
        for y in top..=bottom {
            let ways = [y > top, y < bottom, left.contains(&y), right.contains(&y)];
            self.run(
                x,
                y,
                JOINTS[ways.iter().fold(0, |bits, way| bits * 2 + usize::from(*way))],
                1,
                FAINT,
            );
        }
    }

    /// Adds all of another sheet, with its corner at `x` and `y`.
    pub fn paste(&mut self, x: usize, y: usize, other: Self) {
        self.cursor = x + other.cursor;
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.marks.extend(other.marks.into_iter().map(|mark| Mark {
            x: mark.x + x,
            y: mark.y + y,
            ..mark
        }));
    }

    /// Only the `rows` rows from `first`.
    pub fn window(mut self, first: usize, rows: usize) -> Self {
        self.marks.retain(|mark| (first..first + rows).contains(&mark.y));
        self.marks.iter_mut().for_each(|mark| mark.y -= first);
        Self { height: self.height.saturating_sub(first).min(rows), ..self }
    }

    /// This sheet, if it fits.
    pub fn within(self, room: Room) -> Option<Self> {
        (self.width <= room.width && self.height <= room.height).then_some(self)
    }

    fn add(&mut self, mark: Mark, width: usize) -> usize {
        let end = mark.x + width;
        (self.width, self.height) = (self.width.max(end), self.height.max(mark.y + 1));
        self.marks.push(mark);
        self.cursor = end;
        end
    }
}

impl Widget for &Sheet {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let room = Room::from(area);
        for mark in self.marks.iter().filter(|mark| mark.x < room.width && mark.y < room.height) {
            let (x, y, space) =
                (area.x + mark.x as u16, area.y + mark.y as u16, room.width - mark.x);
            let start = buffer.index_of(x, y);
            let cells = &mut buffer.content[start..start + space];
            // Starting from a reset style stops a covered mark from showing through.
            let style = Style::reset().patch(mark.style);
            match &mark.ink {
                Ink::Run(glyph, length) => {
                    let mut cell = Cell::new(glyph);
                    cell.set_style(style);
                    cells[..space.min(*length)].fill(cell);
                }
                // Most text is a cell to a byte, and need not be cut into graphemes to find that out.
                Ink::Text(text) if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => {
                    for (at, cell) in cells.iter_mut().take(text.len()).enumerate() {
                        cell.set_symbol(&text[at..=at]).set_style(style);
                    }
                }
                Ink::Text(text) => _ = buffer.set_stringn(x, y, text, space, style),
            }
        }
    }
}

//! Text placed freely and measured before it is drawn.

use std::borrow::Cow;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use unicode_width::UnicodeWidthStr;

use super::Space;
use crate::chart::MarkId;
use crate::render::palette::FAINT;
use crate::text::is_plain_ascii;

const FEW_STROKES: usize = 4;

/// A drawing that knows its own size. Later strokes cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct CellSketch {
    strokes: Vec<Stroke>,
    /// The columns that it reaches.
    pub width: usize,
    /// The rows that it reaches.
    pub height: usize,
    /// Where each group's figure stands.
    pub(super) places: Vec<(MarkId, Rect)>,
    /// A few words for the other end of the heading.
    pub(super) caption: String,
}

#[derive(Clone, Debug)]
struct Stroke {
    x: usize,
    y: usize,
    ink: StrokeKind,
    style: Style,
}

#[derive(Clone, Debug)]
enum StrokeKind {
    Text(Cow<'static, str>),
    Run(GlyphRun),
    /// A line through some points, in so many columns and rows.
    Curve(Vec<[f64; 2]>, (usize, usize)),
}

/// One narrow glyph, so many times and so many columns apart. This skips the work of segmenting text.
#[derive(Clone, Copy, Debug)]
struct GlyphRun {
    glyph: &'static str,
    times: usize,
    pitch: usize,
}

impl GlyphRun {
    /// This and a run that starts so many columns further on, if together they are one run.
    fn followed_by(self, next: Self, offset: usize) -> Option<Self> {
        let pitch = if self.times == 1 { offset.max(1) } else { self.pitch };
        let is_in_step = offset == self.times * pitch && (next.times == 1 || next.pitch == pitch);
        let longer = Self { times: self.times + next.times, pitch, ..self };
        (is_in_step && next.glyph == self.glyph).then_some(longer)
    }
}

impl CellSketch {
    /// Some lines, one under another.
    pub fn of(lines: Vec<Line<'static>>) -> Self {
        let mut sketch = Self::default();
        lines.into_iter().enumerate().for_each(|(y, line)| _ = sketch.put_all(0, y, line.spans));
        sketch
    }

    /// Writes a group's figure so that it ends just before column `end`, and notes where it stands.
    pub(super) fn put_mark(&mut self, end: usize, y: usize, id: MarkId, figure: Span<'static>) {
        let width = columns(&figure.content);
        if id != MarkId::default() {
            self.places
                .push((id, Rect::new(end.saturating_sub(width) as u16, y as u16, width as u16, 1)));
        }
        self.put_right(end, y, figure);
    }

    /// Draws a curve in braille from the top row. Its points run from 0 to 1 across and up.
    pub(super) fn curve(
        &mut self,
        x: usize,
        size: (usize, usize),
        points: &[[f64; 2]],
        colour: Color,
    ) {
        self.add(
            Stroke {
                x,
                y: 0,
                ink: StrokeKind::Curve(points.to_vec(), size),
                style: Style::new().fg(colour),
            },
            size.0,
        );
    }

    /// Writes text from column `x`, and returns the column after it.
    pub fn put(&mut self, x: usize, y: usize, text: impl Into<Span<'static>>) -> usize {
        let Span { content, style } = text.into();
        let width = columns(&content);
        self.add(Stroke { x, y, style, ink: StrokeKind::Text(content) }, width)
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
        self.put(end.saturating_sub(columns(&span.content)), y, span);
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
        self.spaced(x, y, glyph, (length, 1), style)
    }

    /// Repeats a narrow glyph so many times and so many columns apart.
    pub(super) fn spaced(
        &mut self,
        x: usize,
        y: usize,
        glyph: &'static str,
        (times, pitch): (usize, usize),
        style: Style,
    ) -> usize {
        if times == 0 {
            return x;
        }
        let (run, width) = (GlyphRun { glyph, times, pitch }, (times - 1) * pitch + 1);
        // Crowds and pictures come a cell at a time, and most cells are like the one before.
        if let Some(last) = self.strokes.last_mut().filter(|it| it.y == y && it.style == style)
            && let StrokeKind::Run(earlier) = &mut last.ink
            && let Some(longer) = earlier.followed_by(run, x.saturating_sub(last.x))
        {
            *earlier = longer;
            self.width = self.width.max(x + width);
            return x + width;
        }
        self.add(Stroke { x, y, ink: StrokeKind::Run(run), style }, width)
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

    /// Adds all of another sketch, with its corner at `x` and `y`.
    pub fn paste(&mut self, x: usize, y: usize, other: Self) {
        self.places.extend(
            other
                .places
                .into_iter()
                .map(|(id, it)| (id, Rect { x: it.x + x as u16, y: it.y + y as u16, ..it })),
        );
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.strokes.extend(other.strokes.into_iter().map(|stroke| Stroke {
            x: stroke.x + x,
            y: stroke.y + y,
            ..stroke
        }));
    }

    /// This sketch, if it fits.
    pub fn within(self, space: Space) -> Option<Self> {
        (self.width <= space.width && self.height <= space.height).then_some(self)
    }

    /// Gives back the memory that was set aside for more strokes.
    pub(super) fn finish(&mut self) {
        self.strokes.shrink_to_fit();
    }

    fn add(&mut self, stroke: Stroke, width: usize) -> usize {
        let end = stroke.x + width;
        (self.width, self.height) = (self.width.max(end), self.height.max(stroke.y + 1));
        // A sketch has a few strokes or a great many, so it grows in one leap and not in several.
        if self.strokes.len() == FEW_STROKES {
            self.strokes.reserve(32 * FEW_STROKES);
        }
        self.strokes.push(stroke);
        end
    }
}

impl Widget for &CellSketch {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let room =
            Space { width: area.width.into(), height: area.height.into(), ..Space::default() };
        for stroke in
            self.strokes.iter().filter(|stroke| stroke.x < room.width && stroke.y < room.height)
        {
            let (x, y, space) =
                (area.x + stroke.x as u16, area.y + stroke.y as u16, room.width - stroke.x);
            let start = buffer.index_of(x, y);
            let cells = &mut buffer.content[start..start + space];
            // Starting from a reset style stops a covered stroke from showing through.
            let style = Style::reset().patch(stroke.style);
            let (fg, bg) = (style.fg.unwrap_or_default(), style.bg.unwrap_or_default());
            let ink =
                |cell: &mut Cell| (cell.fg, cell.bg, cell.modifier) = (fg, bg, style.add_modifier);
            match &stroke.ink {
                StrokeKind::Run(GlyphRun { glyph, times, pitch }) => {
                    let mut own = Cell::new(glyph);
                    ink(&mut own);
                    for at in (0..*times).map(|it| it * pitch).take_while(|it| *it < space) {
                        cells[at] = own.clone();
                    }
                }
                StrokeKind::Curve(points, (width, rows)) => {
                    let place = Rect::new(x, y, *width as u16, *rows as u16).intersection(area);
                    super::braille::line(points, style, place, buffer);
                }
                StrokeKind::Text(text) if is_plain_ascii(text) => {
                    for (at, cell) in cells.iter_mut().take(text.len()).enumerate() {
                        ink(cell.set_symbol(&text[at..at + 1]));
                    }
                }
                StrokeKind::Text(text) => _ = buffer.set_stringn(x, y, text, space, style),
            }
        }
    }
}

fn columns(text: &str) -> usize {
    if is_plain_ascii(text) { text.len() } else { text.width() }
}

//! A frame in the making, with the places in it that answer to the mouse.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::diagram::Sheet;
use crate::diagram::kit::palette::ACCENT;
use crate::tui::keys::Action;

/// A place that answers to a click.
#[derive(Clone, Debug)]
pub struct Target {
    pub area: Rect,
    action: Action,
}

impl Target {
    /// Whether it is a slider's track, which can be dragged along.
    pub fn is_track(&self) -> bool {
        matches!(self.action, Action::Point(_, Some(_)))
    }

    /// What the mouse asks for in this column.
    pub fn action_at(&self, column: u16) -> Action {
        let along =
            f64::from(column.saturating_sub(self.area.x)) / f64::from(self.area.width.max(2) - 1);
        match self.action {
            Action::Point(row, Some(_)) => Action::Point(row, Some(along)),
            _ => self.action.clone(),
        }
    }
}

/// A drawing that has been measured, and what a click on each stretch of it does.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub sheet: Sheet,
    clicks: Vec<(Range<usize>, usize, Action)>,
}

impl Part {
    /// Makes some columns of row `y` answer to a click.
    pub fn on_click(&mut self, columns: Range<usize>, y: usize, action: Action) {
        self.clicks.push((columns, y, action));
    }

    /// Adds another part with its corner at `x` and `y`.
    pub fn paste(&mut self, x: usize, y: usize, other: Self) {
        let shift = |(columns, row, action): (Range<usize>, usize, _)| {
            (columns.start + x..columns.end + x, row + y, action)
        };
        self.clicks.extend(other.clicks.into_iter().map(shift));
        self.sheet.paste(x, y, other.sheet);
    }

    /// Adds another part underneath, after `gap` empty rows if both have something in them.
    pub fn stack(&mut self, gap: usize, other: impl Into<Self>) {
        let other = other.into();
        if other.height() > 0 {
            self.paste(0, self.height() + gap * self.height().min(1), other);
        }
    }

    /// Only the `rows` rows from `first`.
    pub fn window(mut self, first: usize, rows: usize) -> Self {
        self.clicks.retain(|(_, y, _)| (first..first + rows).contains(y));
        self.clicks.iter_mut().for_each(|(_, y, _)| *y -= first);
        Self { sheet: self.sheet.window(first, rows), ..self }
    }

    pub fn height(&self) -> usize {
        self.sheet.height
    }
}

impl From<Sheet> for Part {
    fn from(sheet: Sheet) -> Self {
        Self { sheet, clicks: Vec::new() }
    }
}

/// The buffer being drawn on, and the targets in it so far.
pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub targets: Vec<Target>,
    /// How far the text that scrolls can go.
    pub scroll_limit: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer) -> Self {
        Self { buffer, targets: Vec::new(), scroll_limit: 0 }
    }

    /// Draws a part from line `first`. If it does not fit, the last row says which `keys` scroll it.
    pub fn draw_scrolled(&mut self, mut part: Part, first: usize, area: Rect, keys: &str) {
        let rows = usize::from(area.height);
        if let Some(shown) = rows.checked_sub(1).filter(|_| part.height() > rows) {
            self.scroll_limit = part.height() - shown;
            part = part.window(first.min(self.scroll_limit), shown);
            let arrow = if first >= self.scroll_limit { "▴" } else { "▾" };
            part.sheet.put(0, shown, Span::styled(format!("{arrow} more: {keys}"), ACCENT));
        }
        self.draw(part, area);
    }

    /// Draws a part, and takes on its clicks.
    pub fn draw(&mut self, part: impl Into<Part>, area: Rect) {
        let Part { sheet, clicks } = part.into();
        sheet.render(area, self.buffer);
        let cell = |origin: u16, offset: usize| {
            origin.saturating_add(offset.try_into().unwrap_or(u16::MAX))
        };
        self.targets.extend(clicks.into_iter().map(|(columns, y, action)| {
            let place =
                Rect::new(cell(area.x, columns.start), cell(area.y, y), cell(0, columns.len()), 1);
            Target { area: place.intersection(area), action }
        }));
    }
}

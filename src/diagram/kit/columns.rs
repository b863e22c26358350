//! Rows of text, lined up in columns.

use ratatui::text::Span;

use super::Sheet;

/// A table whose first column is set to the left and whose others are set to the right.
#[derive(Clone, Debug)]
pub struct Columns {
    rows: Vec<Vec<Span<'static>>>,
    widths: Vec<usize>,
}

impl Columns {
    /// Measures the rows.
    pub fn new(rows: Vec<Vec<Span<'static>>>) -> Self {
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(Span::width).max();
        Self { widths: (0..count).filter_map(widest).collect(), rows }
    }

    /// The column after the end of the first `count` columns, with `gap` between them.
    pub fn end(&self, count: usize, gap: usize) -> usize {
        self.widths.iter().take(count).map(|width| width + gap).sum::<usize>().saturating_sub(gap)
    }

    /// The whole width, with `gap` between columns.
    pub fn width(&self, gap: usize) -> usize {
        self.end(self.widths.len(), gap)
    }

    /// The widest gap up to `most` at which the table fits in `width`.
    pub fn gap_within(&self, width: usize, most: usize) -> Option<usize> {
        (1..=most).rev().find(|gap| self.width(*gap) <= width)
    }

    /// Draws the table, with each row on the line that `line` gives for it.
    pub fn sheet(mut self, gap: usize, line: impl Fn(usize) -> usize) -> Sheet {
        let mut sheet = Sheet::default();
        for (index, row) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            for (column, span) in row.into_iter().enumerate() {
                match column {
                    0 => _ = sheet.put(0, line(index), span),
                    _ => sheet.put_right(self.end(column + 1, gap), line(index), span),
                }
            }
        }
        sheet
    }
}

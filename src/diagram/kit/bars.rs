//! Bars that are accurate to an eighth of a cell.

use ratatui::style::Style;

use super::Sheet;

const ACROSS: [&str; 8] = [" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const UP: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];

/// `share` of `cells`, in eighths. Something never looks like nothing, nor part like the whole.
fn eighths(share: f64, cells: usize) -> usize {
    match cells * 8 {
        all if share >= 1.0 || all == 0 => all,
        all if share > 0.0 => ((share * all as f64).round() as usize).clamp(1, all - 1),
        _ => 0,
    }
}

impl Sheet {
    /// Draws a bar that fills `share` of `width` cells, and returns the column after it.
    pub fn bar(&mut self, x: usize, y: usize, share: f64, width: usize, style: Style) -> usize {
        let length = eighths(share, width);
        let end = self.run(x, y, "█", length / 8, style);
        self.run(end, y, ACROSS[length % 8], (length % 8).min(1), style)
    }

    /// Draws a bar `width` wide that rises through `share` of the `rows`, and returns the number
    /// of rows that it touches.
    pub fn pillar(
        &mut self,
        x: usize,
        width: usize,
        rows: std::ops::Range<usize>,
        share: f64,
        style: Style,
    ) -> usize {
        let length = eighths(share, rows.len());
        for (level, y) in rows.rev().take(length.div_ceil(8)).enumerate() {
            self.run(x, y, if level < length / 8 { "█" } else { UP[length % 8] }, width, style);
        }
        length.div_ceil(8)
    }
}

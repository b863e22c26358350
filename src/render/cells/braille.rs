//! A line in braille dots. ratatui's `Canvas` draws the same, but fills and copies a grid of its whole
//! area for each line, which shows in the time of a key.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

const BLANK: u32 = 0x2800;
/// The bit of each dot in a cell, by column and then by row.
const DOTS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

/// Joins `points`, which run from 0 to 1 across and up. A cell has one colour, so where another line
/// is in the way, the two take cells in turn.
pub(super) fn line(points: &[[f64; 2]], style: Style, area: Rect, buffer: &mut Buffer) {
    if area.is_empty() {
        return;
    }
    let (width, height) = (f64::from(area.width) * 2.0 - 1.0, f64::from(area.height) * 4.0 - 1.0);
    let in_dots = |[along, up]: [f64; 2]| {
        [along.clamp(0.0, 1.0) * width, (1.0 - up.clamp(0.0, 1.0)) * height]
    };
    for &[from, to] in points.array_windows() {
        let ([x, y], [to_x, to_y]) = (in_dots(from), in_dots(to));
        let steps = (to_x - x).abs().max((to_y - y).abs()) as u16 + 1;
        for along in (0..=steps).map(|step| f64::from(step) / f64::from(steps)) {
            let [x, y] =
                [x + (to_x - x) * along, y + (to_y - y) * along].map(|it| (it + 0.5) as u16);
            let (column, row) = (x / 2, y / 4);
            let cell = &mut buffer[(area.x + column, area.y + row)];
            let found =
                cell.symbol().chars().next().map(u32::from).filter(|it| it & !0xff == BLANK);
            let own = found.filter(|_| Some(cell.fg) == style.fg);
            let dots = own.unwrap_or(BLANK) | DOTS[usize::from(x % 2)][usize::from(y % 4)];
            let is_left_to_the_other = own != found && (column + row) % 2 == 1;
            if own != Some(dots) && !is_left_to_the_other {
                cell.set_char(char::from_u32(dots).unwrap_or(' ')).set_style(style);
            }
        }
    }
}

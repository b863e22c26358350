//! The parts that screens are put together from.

mod buttons;
mod chart_layout;
mod clickable;
mod edges;
mod lists;
mod meters;
mod question;
mod track;

use ratatui::layout::Rect;
use ratatui::text::Span;

pub use buttons::buttons;
pub use chart_layout::{ChartLayout, ChartRoom};
pub use clickable::Clickable;
pub use edges::{Footer, Header};
pub use lists::{dialog, list, scrolled, tabs};
pub use meters::SliderPanel;
pub use question::{givens, question};

use crate::render::palette::ACCENT;

/// The widest that prose is set.
pub const PROSE_WIDTH: usize = 84;

/// The mark that stands before whatever has the focus.
pub fn pointer(is_focused: bool) -> Span<'static> {
    Span::styled(if is_focused { "▸ " } else { "  " }, ACCENT)
}

/// `area` cut from the top into bands of these heights, as far as it goes.
///
/// `Layout` is for sharing space out. Given only lengths it comes to the same answer, but its solver
/// takes longer over a new set of them than the rest of the frame does.
pub fn rows<const N: usize>(area: Rect, heights: [usize; N]) -> [Rect; N] {
    let mut y = area.y;
    heights.map(|height| {
        let height = height.min(usize::from(area.bottom() - y)) as u16;
        y += height;
        Rect { y: y - height, height, ..area }
    })
}

/// `area` cut from the left in the same way.
pub fn columns<const N: usize>(area: Rect, widths: [usize; N]) -> [Rect; N] {
    let turned = |it: Rect| Rect::new(it.y, it.x, it.height, it.width);
    rows(turned(area), widths).map(turned)
}

/// `area` cut into columns in proportion to some weights, with a gap between them. `Layout` would
/// take a tenth of the program's start over this.
fn shared_out(area: Rect, weights: &[u16], gap: u16) -> Vec<Rect> {
    let gaps = gap * (weights.len() as u16 - 1);
    let (room, total) =
        (f32::from(area.width.saturating_sub(gaps)), f32::from(weights.iter().sum::<u16>().max(1)));
    let edge =
        |at: usize| (room * f32::from(weights[..at].iter().sum::<u16>()) / total + 0.5) as u16;
    let column = |at: usize| Rect {
        x: area.x + edge(at) + gap * at as u16,
        width: edge(at + 1) - edge(at),
        ..area
    };
    (0..weights.len()).map(|at| column(at).intersection(area)).collect()
}

/// The middle of `area`, at most `width` wide.
pub fn narrowed(area: Rect, width: usize) -> Rect {
    let width = usize::from(area.width).min(width) as u16;
    Rect { x: area.x + (area.width - width) / 2, width, ..area }
}

/// Some columns of one row of `area`, as far as they are inside it.
fn stretch(area: Rect, columns: std::ops::Range<usize>, row: usize) -> Rect {
    let cell =
        |origin: u16, offset: usize| origin.saturating_add(offset.try_into().unwrap_or(u16::MAX));
    Rect::new(cell(area.x, columns.start), cell(area.y, row), cell(0, columns.len()), 1)
        .intersection(area)
}

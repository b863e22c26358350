//! Dividing an area when every height is already known.

use ratatui::layout::Rect;

/// `area` cut from the top into bands of these heights, as far as it goes.
///
/// `Layout` is for sharing space out. Given only lengths it comes to the same answer, but its
/// solver takes longer over a new set of them than the rest of the frame does.
pub fn bands<const N: usize>(area: Rect, heights: [usize; N]) -> [Rect; N] {
    let mut y = area.y;
    heights.map(|height| {
        let height = height.min(usize::from(area.bottom() - y)) as u16;
        y += height;
        Rect { y: y - height, height, ..area }
    })
}

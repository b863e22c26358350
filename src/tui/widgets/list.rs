//! Lists that may be longer than their room.

use ratatui::text::Span;

use super::Part;
use crate::diagram::Room;
use crate::diagram::kit::clip;
use crate::diagram::kit::palette::{ACCENT, PLAIN};
use crate::tui::keys::Action;

/// The mark that stands before whatever has the focus.
pub fn pointer(focused: bool) -> Span<'static> {
    Span::styled(if focused { "▸ " } else { "  " }, ACCENT)
}

/// Items to choose from, scrolled so that the selected one is in view.
pub fn list<'a>(
    items: impl ExactSizeIterator<Item = &'a str>,
    selected: usize,
    room: Room,
) -> Part {
    let first = first_in_view(selected, items.len(), room.height);
    let mut part = Part::default();
    for (y, (index, item)) in items.enumerate().skip(first).take(room.height).enumerate() {
        let text = Span::styled(
            clip(item, room.width.saturating_sub(2)),
            if index == selected { ACCENT } else { PLAIN },
        );
        part.sheet.put_all(0, y, [pointer(index == selected), text]);
        part.on_click(0..room.width, y, Action::Choose(index));
    }
    part
}

/// The first of `count` lines to show in `rows`, so that the selected one is near the middle.
pub fn first_in_view(selected: usize, count: usize, rows: usize) -> usize {
    selected.saturating_sub(rows / 2).min(count.saturating_sub(rows))
}

//! Lists and text that may be longer than their room.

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
    let first =
        selected.saturating_sub(room.height / 2).min(items.len().saturating_sub(room.height));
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

/// As much of `part` as fits in `rows`, from line `first`. If that is not all, the last row says
/// which `keys` show more.
pub fn scrolled(part: Part, first: usize, rows: usize, keys: &str) -> Part {
    let Some(shown) = rows.checked_sub(1).filter(|_| part.height() > rows) else {
        return part.window(0, rows);
    };
    let last_first = part.height() - shown;
    let mut part = part.window(first.min(last_first), shown);
    let arrow = if first >= last_first { "▴" } else { "▾" };
    part.sheet.put(0, shown, Span::styled(format!("{arrow} more: {keys}"), ACCENT));
    part
}

//! The bottom line: the keys that work now, as many as fit.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::diagram::Sheet;
use crate::diagram::kit::palette::ACCENT;
use crate::tui::keys::Binding;

#[derive(Debug)]
pub struct Footer<'a> {
    /// The most useful come first, but the last is the help, which is always shown.
    pub bindings: &'a [Binding],
    pub typing: bool,
}

impl Widget for Footer<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some((help, others)) = self.bindings.split_last() else { return };
        let width =
            |binding: &Binding| binding.key(self.typing).width() + 1 + binding.brief.width();
        let mut sheet = Sheet::default();
        let mut put = |x, binding: &Binding| {
            let x = sheet.put(x, 0, Span::styled(binding.key(self.typing), ACCENT));
            sheet.put(x + 1, 0, binding.brief) + 2
        };
        let (mut x, end) = (0, usize::from(area.width).saturating_sub(width(help)));
        for (index, binding) in others.iter().enumerate() {
            // Where a key is bound twice, the first binding is the one that acts.
            let shadowed = others[..index].iter().any(|earlier| earlier.label == binding.label);
            if !binding.brief.is_empty() && !shadowed && x + width(binding) + 2 <= end {
                x = put(x, binding);
            }
        }
        put(end, help);
        sheet.render(area, buffer);
    }
}

//! The top line: a title, and where the learner is.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::diagram::Sheet;
use crate::diagram::kit::clip;
use crate::diagram::kit::palette::{ACCENT, FAINT};

const MAX_DOTS: usize = 16;

#[derive(Debug, Default)]
pub struct Header<'a> {
    pub title: &'a str,
    /// Words for the right-hand end.
    pub aside: &'a str,
    /// How many steps have been reached, out of how many.
    pub dots: Option<(usize, usize)>,
}

impl Widget for Header<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (width, mut sheet) = (usize::from(area.width), Sheet::default());
        let aside =
            Some(self.aside).filter(|aside| aside.width() + 12 <= width).unwrap_or_default();
        let end = width.saturating_sub(aside.width() + 2);
        let x = sheet.put(0, 0, Span::styled(clip(self.title, end), ACCENT));
        if let Some((reached, all)) =
            self.dots.filter(|(_, all)| *all <= MAX_DOTS && x + all + 2 <= end)
        {
            let x = sheet.run(end - all, 0, "●", reached, ACCENT);
            sheet.run(x, 0, "○", all - reached, FAINT);
        }
        sheet.put_right(width, 0, aside.to_owned());
        sheet.render(area, buffer);
    }
}

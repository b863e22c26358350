//! Fitting words into columns.

use ratatui::text::Span;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::Sheet;
use super::palette::{ACCENT, STRONG};
use crate::lesson::{Emphasis, Prose};

/// A name, cut to `width` columns with an ellipsis if it is longer. Never use it on a number.
pub fn clip(name: &str, width: usize) -> String {
    match name.width() <= width {
        true => name.to_owned(),
        false => format!("{}…", name.unicode_truncate(width.saturating_sub(1)).0),
    }
}

/// A figure without the spaces that line it up in a column.
pub fn trimmed(figure: Span<'static>) -> Span<'static> {
    Span::styled(figure.content.trim().to_owned(), figure.style)
}

/// Prose wrapped to `width` columns, keeping its emphasis.
pub fn wrap(prose: &Prose, width: usize) -> Sheet {
    let options =
        textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let (mut sheet, mut at, mut marks) = (Sheet::default(), 0, prose.marks.iter().peekable());
    for (y, line) in textwrap::wrap(&prose.text, options).iter().enumerate() {
        // Wrapping only drops white space, so each line is the next stretch of the text.
        at += prose.text[at..].find(line.as_ref()).unwrap_or(0);
        let (mut x, end) = (0, at + line.len());
        while at < end {
            while marks.next_if(|(range, _)| range.end <= at).is_some() {}
            let (until, style) = match marks.peek() {
                Some((range, Emphasis::Term)) if range.start <= at => (range.end, ACCENT),
                Some((range, Emphasis::Figure)) if range.start <= at => (range.end, STRONG),
                next => (next.map_or(end, |(range, _)| range.start), Default::default()),
            };
            x = sheet.put(x, y, Span::styled(prose.text[at..until.min(end)].to_owned(), style));
            at = until.min(end);
        }
    }
    sheet
}

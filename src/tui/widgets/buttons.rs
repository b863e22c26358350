//! Rows of buttons.

use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Part, pointer};
use crate::diagram::kit::clip;
use crate::diagram::kit::palette::{ACCENT, FAINT, PICKED, PLAIN};
use crate::tui::controls::{Controls, Offer, Row};

const LONGEST_LABEL: usize = 24;

/// The offer's buttons. Two short rows share a line, and a long one scrolls to follow the focus.
pub fn buttons(offer: &Offer, controls: &Controls, width: usize) -> Part {
    let (mut part, mut x, mut y) = (Part::default(), 0, 0);
    for (index, row) in offer.buttons.iter().enumerate() {
        let focused = (controls.row(offer) == Some(Row::Buttons(index)))
            .then(|| controls.button.min(row.len() - 1));
        let labels: Vec<String> = row.iter().map(|(label, _)| clip(label, LONGEST_LABEL)).collect();
        let reach =
            |labels: &[String]| 2 + labels.iter().map(|label| label.width() + 3).sum::<usize>();
        if x > 0 && x + reach(&labels) > width + 1 {
            (x, y) = (0, y + 1);
        }
        let last = focused.unwrap_or(0);
        let first =
            (0..last).find(|first| x + reach(&labels[*first..=last]) <= width).unwrap_or(last);
        x = part.sheet.put(x, y, pointer(focused.is_some()));
        for (at, label) in labels.into_iter().enumerate().skip(first) {
            if x + label.width() + 2 > width {
                x = part.sheet.put(x - 1, y, "…");
                break;
            }
            let (edge, face) = if focused == Some(at) {
                (ACCENT.patch(PICKED), ACCENT.patch(PICKED))
            } else {
                (FAINT, PLAIN)
            };
            let end = part.sheet.put_all(
                x,
                y,
                [Span::styled("[", edge), Span::styled(label, face), Span::styled("]", edge)],
            );
            part.on_click(x..end, y, row[at].1.clone());
            x = end + 1;
        }
    }
    part
}

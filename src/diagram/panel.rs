//! A diagram under its heading: the widget that screens and exports draw.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::kit::palette::STRONG;
use super::kit::{Room, Sheet, clip};
use super::{Stage, named};
use crate::lesson::View;
use crate::number::show;

/// Diagrams grow no larger than this, however large the terminal.
const LARGEST: Room = Room { width: 140, height: 40 };

/// A diagram that has been fitted to some room.
#[derive(Clone, Debug)]
pub struct Panel {
    title: String,
    sheet: Sheet,
    /// Whether there is room for an empty row under the heading.
    airy: bool,
}

impl Panel {
    /// The diagram of `view` in its best form for `room`, or `None` if it does not fit. `subject`
    /// names the scenario, where there is more than one on screen.
    pub fn new(view: View, stage: &Stage, subject: Option<&str>, room: Room) -> Option<Self> {
        let diagram = named(view.name);
        let scene = stage.scene_for(view);
        let roomy = room.height > 11;
        let height = room.height.checked_sub(1 + usize::from(roomy))?.min(LARGEST.height);
        let inner = Room { width: room.width.min(LARGEST.width), height };
        let mut sheet = diagram.sketch(&scene, inner)?.within(inner)?;

        let (situation, drawn) = (scene.situation, stage.is_drawn(view));
        let scale = if diagram.shows_counts() { situation.scale() } else { 1 };
        if !drawn && situation.is_impossible() {
            sheet.caption = "impossible evidence".to_owned();
        } else if sheet.caption.is_empty() && drawn {
            sheet.caption = "as drawn".to_owned();
        } else if sheet.caption.is_empty() && scale > 1 {
            sheet.caption = format!("crowd ×{}", show::whole(scale));
        }
        let title = subject.or(sheet.title.as_deref()).unwrap_or(diagram.title()).to_owned();
        Some(Self { title, airy: roomy || sheet.height < inner.height, sheet })
    }

    /// The room that it takes up.
    pub fn size(&self) -> Room {
        let heading = self.title.width() + self.sheet.caption.width() + 4;
        Room {
            width: self.sheet.width.max(heading),
            height: self.sheet.height + 1 + usize::from(self.airy),
        }
    }
}

impl Widget for &Panel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (width, mut heading) = (usize::from(area.width), Sheet::default());
        // A caption may hold a number, so it is shown whole or not at all.
        let caption = Some(self.sheet.caption.clone())
            .filter(|it| it.width() + 6 <= width)
            .unwrap_or_default();
        let end = width - caption.width() - usize::from(!caption.is_empty());
        let x = heading.put(0, 0, Span::styled(clip(&self.title, end), STRONG));
        heading.rule(x + 1, end, 0);
        heading.put_right(width, 0, caption);
        heading.render(area, buffer);

        let top = (1 + u16::from(self.airy)).min(area.height);
        let indent = (width.saturating_sub(self.sheet.width) / 2).min(2) as u16;
        let body = Rect::new(area.x + indent, area.y + top, area.width - indent, area.height - top);
        self.sheet.render(body, buffer);
    }
}

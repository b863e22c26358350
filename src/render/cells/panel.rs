//! A chart under its heading: the widget that screens and `solve` draw.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::{CellSketch, Space};
use crate::chart::{Chart, ChartForm, CrowdStage, MarkId, Sprite};
use crate::render::palette::STRONG;
use crate::text::clip;

/// A chart that has been fitted to some space.
#[derive(Clone, Debug)]
pub struct Panel {
    title: String,
    /// Remarks on the chart, the most needed last.
    captions: Vec<String>,
    sketch: CellSketch,
    /// The rows above the drawing: its heading, and perhaps an empty one.
    top: usize,
}

impl Panel {
    /// The fullest version of a chart that fits, or `None` if none does.
    pub fn new(chart: &Chart, space: Space) -> Option<Self> {
        let is_roomy = space.height > 11 && !matches!(chart.form, ChartForm::Crowd(_));
        let heading = usize::from(!chart.title.is_empty());
        let inner = Space {
            height: space.height.checked_sub(heading * (1 + usize::from(is_roomy)))?,
            ..space
        };
        let (chart, mut sketch) =
            chart.versions().find_map(|it| Some((it, super::sketch(&it.form, inner)?)))?;
        sketch.finish();
        let captions =
            [chart.caption.clone(), std::mem::take(&mut sketch.caption), chart.remark.to_owned()];
        let captions = captions.into_iter().filter(|it| !it.is_empty()).collect();
        Some(Self {
            title: chart.title.clone(),
            captions,
            top: heading * (1 + usize::from(is_roomy || sketch.height < inner.height)),
            sketch,
        })
    }

    /// A chart drawn on its own, in a page's width if it fits there and wider if it must be.
    pub fn buffer(chart: &Chart) -> Option<Buffer> {
        let spaces = [(78, 16), (78, 30), (140, 60)].map(|(width, height)| Space {
            width,
            height,
            ..Space::default()
        });
        let whole = Chart { simpler: None, ..chart.clone() };
        let panel = [&whole, chart]
            .into_iter()
            .find_map(|chart| spaces.into_iter().find_map(|space| Self::new(chart, space)))?;
        let size = panel.size();
        let heading = (panel.title.width() + panel.captions.join(" · ").width() + 8) as u16;
        let mut buffer = Buffer::empty(Rect::new(0, 0, size.width.max(heading), size.height));
        panel.render(buffer.area, &mut buffer);
        Some(buffer)
    }

    /// The cells that the chart and its heading need.
    pub fn size(&self) -> Size {
        Size::new(self.sketch.width as u16, (self.sketch.height + self.top) as u16)
    }

    fn body(&self, area: Rect) -> Rect {
        let [across, down] = [(area.width, self.sketch.width), (area.height, self.sketch.height)]
            .map(|(room, own)| room.saturating_sub(own as u16) / 2);
        let (indent, top) = if self.top == 0 {
            (across, down)
        } else {
            (across.min(2), (self.top as u16).min(area.height))
        };
        Rect::new(area.x + indent, area.y + top, area.width - indent, area.height - top)
    }

    /// Where each group's figure stands, if the panel is drawn in `area`.
    pub fn places(&self, area: Rect) -> impl Iterator<Item = (MarkId, Rect)> {
        let body = self.body(area);
        self.sketch.places.iter().map(move |(id, place)| {
            (*id, Rect { x: body.x + place.x, y: body.y + place.y, ..*place }.intersection(body))
        })
    }
}

impl Widget for &Panel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (width, mut heading) = (usize::from(area.width), CellSketch::default());
        // A remark may hold a number, so it is shown whole or not at all.
        let mut choices = (0..self.captions.len()).map(|first| self.captions[first..].join(" · "));
        let caption = choices
            .find(|it| it.width() + 2 + self.title.width().min(14) <= width)
            .unwrap_or_default();
        let end = width - caption.width() - usize::from(!caption.is_empty());
        let x = heading.put(0, 0, Span::styled(clip(&self.title, end), STRONG));
        heading.rule(x + 1, end, 0);
        heading.put_right(width, 0, caption);
        if self.top > 0 {
            heading.render(area, buffer);
        }
        self.sketch.render(self.body(area), buffer);
    }
}

/// The size that a chart is comfortable in. Rows are shared out by this, so it depends on the chart's
/// shape and not on figures that a slider changes.
pub fn natural_size(chart: &Chart) -> Size {
    let (width, height) = match &chart.form {
        ChartForm::Tree(tree) if tree.rejoined.is_some() => (70, 8),
        ChartForm::Tree(tree) => (6 + 19 * tree.root.depth(), 8),
        ChartForm::Table(table) if table.has_totals => (10 + 9 * table.headings.len(), 8),
        ChartForm::Table(table) if table.rows.iter().any(|row| !row.remark.is_empty()) => (74, 8),
        ChartForm::Table(table) => {
            (if table.headings.len() > 3 && table.rows.len() > 3 { 56 } else { 38 }, 8)
        }
        ChartForm::Crowd(_) => (40, 15),
        ChartForm::Plot(_) => (38, 11),
        ChartForm::MovingCrowd(crowd) => (
            78,
            if crowd.arrival < 1.0 || !matches!(crowd.stage, CrowdStage::Gathered(_)) {
                15
            } else {
                8
            },
        ),
        ChartForm::Picture(picture) => {
            let most =
                |rows: fn(&Sprite) -> usize| picture.sprites.iter().map(rows).max().unwrap_or(0);
            (
                picture.sprites.iter().map(|it| it.frame[0] + 2).sum(),
                (most(|it| it.frame[1].div_ceil(2)) + most(|it| it.caption.len())) as u16,
            )
        }
        _ => (38, 8),
    };
    Size::new(width.min(200) as u16, height)
}

//! As many charts as there is room for, in one or two rows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::rows;
use crate::chart::{Chart, ChartForm, MarkId};
use crate::render::cells::{Panel, Space, natural_size};
use crate::render::palette::ACCENT;
use crate::tui::ClickRegions;
use crate::tui::focus::Focus;
use crate::tui::keys::UiAction;
use crate::tutor::{Input, Pickable, StepView};

/// The height from which charts stand in two rows, and the width from which three share one.
const TWO_ROWS: u16 = 22;
const WIDE: u16 = 120;

/// All that a layout depends on, apart from the view and its charts.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartRoom {
    pub area: Rect,
    typed: String,
    pointed: Option<MarkId>,
}

impl ChartRoom {
    pub fn new(area: Rect, view: &StepView, focus: &Focus) -> Self {
        let typed = match view.input() {
            Some(Input::Place(number, _)) => number,
            _ => focus.answer.text(),
        };
        Self { area, typed: typed.to_owned(), pointed: focus.pointed(view).map(|it| it.id) }
    }
}

/// Charts that have each been given a place.
#[derive(Debug, Default)]
pub struct ChartLayout {
    panels: Vec<(Rect, Option<Panel>)>,
    /// How many of the step's own charts have no place.
    left_out: usize,
    /// Whether Tab would bring those to the front.
    can_turn: bool,
}

impl ChartLayout {
    /// Places the first of a view's charts, and as many after it as fit. A step's companions come only
    /// in a large window.
    pub fn new<'a>(
        charts: impl Iterator<Item = &'a Chart>,
        view: &StepView,
        room: &ChartRoom,
    ) -> Self {
        let area = room.area;
        let cursor = Space { typed: &room.typed, pointed: room.pointed, ..Space::default() };
        let (is_large, is_tall) =
            (area.height >= TWO_ROWS || area.width >= WIDE, area.height >= TWO_ROWS);
        let most = if is_large || view.is_the_lab() {
            3 + usize::from(view.is_comparing)
        } else {
            view.own_charts
        };
        let (mut charts, mut chart_layout) =
            (charts.take(if area.is_empty() { 0 } else { most }).peekable(), Self::default());
        // In the lab, a chart and its pinned twin share a row however tight that is.
        let is_paired = view.is_comparing && view.is_the_lab();
        let mut lines: Vec<Vec<&Chart>> = Vec::new();
        for _ in 0..=u8::from(is_tall) {
            let (mut line, mut used) = (Vec::new(), 0);
            // A crowd at the front of the lab has its row to itself, so that each case can have a mark.
            let is_full = |line: &[&Chart], used: u16| {
                let is_crowd = view.is_the_lab()
                    && !is_paired
                    && matches!(line, [Chart { form: ChartForm::Crowd(_), .. }]);
                is_crowd
                    || line.len() == 3 - usize::from(is_tall || is_paired)
                    || (!line.is_empty() && (used + 28) * 10 > area.width * 11 && !is_paired)
            };
            while !is_full(&line, used)
                && let Some(chart) = charts.next_if(|it| {
                    used == 0
                        || is_paired
                        || (used + natural_size(it).width) * 10 <= area.width * 11
                })
            {
                used += natural_size(chart).width;
                line.push(chart);
            }
            lines.extend(Some(line).filter(|it| !it.is_empty()));
        }
        let [upper, _, lower] =
            rows(area, [usize::from(area.height) / lines.len().max(1), 1, usize::MAX]);
        lines
            .iter()
            .zip([upper, lower])
            .for_each(|(line, area)| chart_layout.place(line, cursor, area));
        chart_layout.can_turn = !view.is_the_lab();
        chart_layout.left_out = view.own_charts.saturating_sub(chart_layout.panels.len());
        chart_layout
    }

    /// A chart that cannot share its row has it to itself.
    fn place(&mut self, charts: &[&Chart], cursor: Space, area: Rect) {
        let gap = if area.width >= 100 { 4 } else { 2 };
        for count in (1..=charts.len()).rev() {
            let mut widths: Vec<u16> =
                charts[..count].iter().map(|it| natural_size(it).width).collect();
            // The widest has the most layouts to fall back on, so it takes any squeeze.
            let excess =
                (widths.iter().sum::<u16>() + (count as u16 - 1) * gap).saturating_sub(area.width);
            if let [first, second] = &mut widths[..]
                && first != second
            {
                let widest = first.max(second);
                *widest = widest.saturating_sub(excess).max(1);
            }
            let places = super::shared_out(area, &widths, gap);
            let panel = |(place, chart): (&Rect, &&Chart)| {
                (
                    *place,
                    Panel::new(
                        chart,
                        Space { width: place.width.into(), height: place.height.into(), ..cursor },
                    ),
                )
            };
            let panels: Vec<_> = places.iter().zip(charts).map(panel).collect();
            if count == 1 || panels.iter().all(|(_, panel)| panel.is_some()) {
                return self.panels.extend(panels);
            }
        }
    }

    /// Makes each part that can be picked answer to a click, wherever it is drawn.
    pub fn offer(&self, parts: &[Pickable], regions: &mut ClickRegions) {
        let panels = self.panels.iter().filter(|_| !parts.is_empty());
        for (id, place) in
            panels.filter_map(|(area, panel)| Some(panel.as_ref()?.places(*area))).flatten()
        {
            let index = parts.iter().position(|part| part.id == id);
            index.into_iter().for_each(|index| {
                regions.add(place.outer(Margin::new(1, 0)), UiAction::Choose(index))
            });
        }
    }

    /// How many charts have a place.
    pub fn len(&self) -> usize {
        self.panels.len()
    }
}

impl Widget for &ChartLayout {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (place, panel) in &self.panels {
            match panel {
                Some(panel) => panel.render(*place, buffer),
                None => "(This diagram needs a larger window.)".render(*place, buffer),
            }
        }
        if self.left_out > 0 && !area.is_empty() {
            let hint = if self.can_turn {
                vec![
                    " ".into(),
                    Span::styled("Tab", ACCENT),
                    format!(": {} more", self.left_out).into(),
                ]
            } else {
                vec![" no room for the pinned one".into()]
            };
            Line::from(hint).right_aligned().render(Rect { height: 1, ..area }, buffer);
        }
    }
}

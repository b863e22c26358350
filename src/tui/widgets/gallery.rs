//! As many diagrams as there is room for, in one or two rows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::bands;
use crate::diagram::{Panel, Stage, named};
use crate::lesson::View;

/// More diagrams than this are more than anyone follows while a slider moves. Two
/// scenarios may have a pair each.
const MOST: usize = 3;
/// The height from which diagrams stand in two rows.
const TWO_ROWS: u16 = 22;

/// Diagrams that have each been given a place.
#[derive(Debug)]
pub struct Gallery(Vec<(Rect, Option<Panel>)>);

impl Gallery {
    /// Whether an area has room for more than a pair of diagrams.
    pub fn is_large(area: Rect) -> bool {
        area.height >= TWO_ROWS || area.width >= 120
    }

    /// Places the first of `views`, and as many after it as fit. `titles` name the situations,
    /// and head the diagrams if more than one situation is shown.
    pub fn new(stage: &Stage, views: &[View], titles: &[String], area: Rect) -> Self {
        let titled = views.iter().any(|view| view.situation > 0);
        let panel = |view: &View, place: Rect| {
            Panel::new(
                *view,
                stage,
                titles.get(view.situation).filter(|_| titled).map(String::as_str),
                place.into(),
            )
        };
        let wanted = |view: &View| {
            named(view.name).width(stage.bench.situations()[view.situation].scenario())
        };
        let gap: u16 = if area.width >= 100 { 4 } else { 2 };
        let tall =
            area.height >= TWO_ROWS && views.len() > row_length(views, &wanted, area.width, 2);
        let [upper, _, lower] =
            bands(area, [usize::from(area.height) / if tall { 2 } else { 1 }, 1, usize::MAX]);

        let (mut placed, mut rest) = (Vec::new(), views);
        for row in [upper, lower].iter().take(1 + usize::from(tall)) {
            // A diagram that cannot share its row has it to itself.
            for count in (1..=row_length(
                rest,
                &wanted,
                area.width,
                (MOST + usize::from(titled) - placed.len()).min(if tall { 2 } else { MOST }),
            ))
                .rev()
            {
                let mut widths: Vec<usize> = rest[..count].iter().map(wanted).collect();
                // The widest has the most forms to fall back on, so it takes any squeeze.
                let excess = (widths.iter().sum::<usize>() + (count - 1) * usize::from(gap))
                    .saturating_sub(area.width.into());
                if let [first, second] = &mut widths[..]
                    && first != second
                {
                    let widest = first.max(second);
                    *widest = widest.saturating_sub(excess).max(1);
                }
                let shares = widths.into_iter().map(|width| Constraint::Fill(width as u16));
                let places = if count == 1 {
                    [*row].into()
                } else {
                    Layout::horizontal(shares).spacing(gap).split(*row)
                };
                let panels: Vec<_> = places
                    .iter()
                    .zip(rest)
                    .map(|(place, view)| (*place, panel(view, *place)))
                    .collect();
                if count == 1 || panels.iter().all(|(_, panel)| panel.is_some()) {
                    placed.extend(panels);
                    rest = &rest[count..];
                    break;
                }
            }
        }
        Self(placed)
    }

    /// How many diagrams have a place.
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// How many of `views`, up to `most`, can stand side by side with a little squeezing.
fn row_length(views: &[View], wanted: &dyn Fn(&View) -> usize, width: u16, most: usize) -> usize {
    let needs = views.iter().take(most).scan(0, |total, view| {
        *total += wanted(view);
        Some(*total)
    });
    needs.filter(|need| *need * 10 <= usize::from(width) * 11).count().max(views.len().min(1))
}

impl Widget for &Gallery {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (place, panel) in &self.0 {
            match panel {
                Some(panel) => panel.render(place.intersection(area), buffer),
                None => Line::raw("(This diagram needs a larger window.)")
                    .render(place.intersection(area), buffer),
            }
        }
    }
}

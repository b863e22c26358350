//! A chart as terminal cells.
//!
//! Each form is laid out on a [`CellSketch`], roomiest way first, and measured before it is drawn. If even
//! the tightest way does not fit, the chart's simpler version is tried. So no number is ever cut short,
//! and a chart too small to read is not shown. A [`Panel`] is the finished widget.

mod bars;
mod braille;
mod crowd;
mod formula;
mod mosaic;
mod moving_crowd;
mod panel;
mod picture;
mod plot;
mod sets;
mod sketch;
mod table;
mod text;
mod tree;

pub use panel::{Panel, natural_size};
pub use picture::drawn;
pub use sketch::CellSketch;
pub use text::{as_ansi, as_text, wrap};

use ratatui::style::Style;
use ratatui::text::Span;

use super::palette::{self, PICKED};
use crate::chart::{ChartForm, Mark, MarkId, Role};
use crate::text::{between, clip};

/// The lengths that names are clipped to, one after another, until a form fits.
const NAME_WIDTHS: [usize; 3] = [24, 12, 8];

/// The space on offer, in cells, and what has been typed into the blank that is being filled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Space<'a> {
    /// Columns.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// The text for the blank, or the number that is being placed.
    pub typed: &'a str,
    /// The mark that the learner is pointing at.
    pub pointed: Option<MarkId>,
}

impl Space<'_> {
    /// A mark with room for brackets on each side, so that digits line up whether it has them or not.
    fn padded(&self, mark: &Mark) -> Span<'static> {
        let span = self.figure(mark);
        let is_bare =
            !mark.asked && !mark.mistaken && matches!(mark.role, Role::Among | Role::Outside);
        if is_bare && !span.content.is_empty() {
            Span::styled(between(" ", &span.content, " "), span.style)
        } else {
            span
        }
    }

    fn lit(&self, mark: &Mark, style: Style) -> Style {
        if mark.role == Role::Outside && !mark.mistaken { PICKED } else { style.reversed() }
    }

    /// A mark in its style.
    pub fn figure(&self, mark: &Mark) -> Span<'static> {
        if mark.asked {
            return Span::styled(
                format!(" {:>2} ", clip(if self.typed.is_empty() { "?" } else { self.typed }, 7)),
                PICKED,
            );
        }
        let style = palette::figure(mark.role);
        Span::styled(
            mark.bracketed(),
            if mark.mistaken || self.pointed == Some(mark.id) {
                self.lit(mark, style)
            } else {
                style
            },
        )
    }
}

/// The best layout of a form that fits, if any does.
fn sketch(form: &ChartForm, space: Space) -> Option<CellSketch> {
    let sketch = match form {
        ChartForm::Tree(tree) => tree::sketch(tree, space),
        ChartForm::Table(table) => table::sketch(table, space),
        ChartForm::Bars(bars, top) => bars::sketch(bars, *top, space),
        ChartForm::Plot(plot) => plot::sketch(plot, space),
        ChartForm::Mosaic(mosaic) => mosaic::sketch(mosaic, space),
        ChartForm::Crowd(crowd) => crowd::sketch(crowd, space),
        ChartForm::MovingCrowd(crowd) => moving_crowd::sketch(crowd, space),
        ChartForm::Picture(picture) => picture::sketch(picture, space),
        ChartForm::Sets(sets) => sets::sketch(sets, space),
        ChartForm::Formula(equations) => formula::sketch(equations, space),
        ChartForm::Note(note) => (space.width >= 20)
            .then(|| CellSketch::of(wrap(&note.as_str().into(), space.width.min(60)))),
        ChartForm::Stack(forms) => {
            let (first, others) = forms.split_first()?;
            let mut stack =
                (1..=space.height).find_map(|height| sketch(first, Space { height, ..space }))?;
            for form in others {
                let top = stack.height + usize::from(space.height > 9);
                if let Some(more) =
                    sketch(form, Space { height: space.height.saturating_sub(top), ..space })
                {
                    stack.paste(0, top, more);
                }
            }
            Some(stack)
        }
    };
    sketch?.within(space)
}

//! The answer's bars and the sliders, which share one axis from 0 to 100%.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::track::Track;
use super::{Clickable, pointer};
use crate::chart::Answer;
use crate::number::Figure;
use crate::render::cells::{CellSketch, Space, wrap};
use crate::render::palette::{ACCENT, FAINT, PLAIN, STRONG};
use crate::scenario::SliderValueKind;
use crate::text::clip;
use crate::tui::focus::{Focus, FocusRow, rows_above};
use crate::tui::keys::UiAction;
use crate::tutor::{SliderView, StepView};

/// Room for any round value, so that the axis keeps its length while a slider is dragged.
const VALUE_WIDTH: usize = 14;
const SHORTEST_AXIS: usize = 24;

pub struct SliderPanel<'a> {
    view: &'a StepView,
    focus: &'a Focus,
    width: usize,
    /// The columns for labels and, where there is room, for their notation.
    labels: usize,
    has_notation: bool,
    track: Track,
}

impl<'a> SliderPanel<'a> {
    pub fn new(view: &'a StepView, focus: &'a Focus, width: usize) -> Self {
        let bars = || view.answer.iter().flat_map(|answer| &answer.bars);
        let figures = bars().map(|it| it.mark.figure.sign().width());
        let values = view
            .sliders
            .iter()
            .map(|it| it.value.sign().width())
            .chain(figures)
            .fold(VALUE_WIDTH.min(width / 5), usize::max);
        let free = width.saturating_sub(4 + values + 1 + SHORTEST_AXIS).max(8);
        let labels = view
            .sliders
            .iter()
            .map(|it| it.label.width())
            .chain(bars().map(|it| it.name.width().min(20)))
            .max()
            .unwrap_or(0)
            .min(free);
        let notation = view
            .sliders
            .iter()
            .filter_map(|it| it.notation.as_ref())
            .map(|it| it.width() + 2)
            .max()
            .filter(|it| labels + it + SHORTEST_AXIS <= free);
        let start = 2 + labels + 2 + notation.unwrap_or(0);
        Self {
            view,
            focus,
            width,
            labels,
            has_notation: notation.is_some(),
            track: Track { start, length: width.saturating_sub(start + 1 + values).max(2) },
        }
    }

    /// The rows that the answer takes with at most so many bars.
    pub fn answer_height(&self, bars: usize) -> usize {
        self.view.answer.as_ref().map_or(0, |answer| {
            let bars = if answer.is_compared { 2 } else { answer.bars.len().min(bars) };
            1 + bars.max(usize::from(answer.why_undefined.is_some()))
        })
    }

    /// The rows that at most so many sliders take, with so many for the axis and the magnified track.
    pub fn sliders_height(&self, sliders: usize, scales: usize) -> usize {
        let has_shares = self.view.sliders.iter().any(|it| it.scale == SliderValueKind::Share);
        let has_bars = self.view.answer.iter().any(|it| !it.bars.is_empty());
        self.view.sliders.len().min(sliders)
            + if has_shares { scales } else { scales.min(has_bars.into()) }
    }

    /// The answer, and as many of its bars as fit in so many rows.
    pub fn answer(&self, rows: usize) -> CellSketch {
        let Some(answer) = self.view.answer.as_ref().filter(|_| rows > 0) else {
            return CellSketch::default();
        };
        if let Some(reason) = &answer.why_undefined {
            return CellSketch::of(wrap(&reason.as_str().into(), self.width));
        }
        let mut sketch = CellSketch::of(vec![self.equation(answer)]);
        let bars = &answer.bars[answer.bars.len().saturating_sub(rows - 1)..];
        for (y, bar) in (1..).zip(bars) {
            sketch.put(2, y, clip(&bar.name, self.track.start - 3));
            sketch.bar(self.track.start, y, self.track.length, bar);
            sketch.put_right(
                self.width,
                y,
                Span::styled(bar.mark.figure.sign(), if y == bars.len() { STRONG } else { PLAIN }),
            );
        }
        if let Some(began) = answer.began.filter(|_| !bars.is_empty()) {
            sketch.run(self.track.column(began), bars.len(), "┃", 1, STRONG);
        }
        sketch
    }

    /// `P(a | b) = [8] out of 107 ≈ 7.5%`, or as much of it as fits.
    fn equation(&self, answer: &Answer) -> Line<'static> {
        let value = Span::styled(
            format!(" {}", answer.figure.equation_within(answer.range.as_ref())),
            STRONG,
        );
        let counts = answer.counts.as_ref().map(|counts| {
            let [part, whole] = counts.each_ref().map(|it| Space::default().figure(it));
            vec![" = ".into(), part, " out of ".into(), whole]
        });
        let fits = |counts: &Vec<Span>| {
            answer.question.width() + counts.iter().map(Span::width).sum::<usize>() + value.width()
                <= self.width
        };
        let question = Span::raw(clip(&answer.question, self.width.saturating_sub(value.width())));
        [vec![question], counts.filter(fits).unwrap_or_default(), vec![value]].concat().into()
    }

    /// The axis, the sliders around the selected one, and its magnified track if it is near an end.
    pub fn sliders(&self, rows: usize, scales: usize) -> Clickable {
        let (view, mut drawn, mut sketch) =
            (self.view, Clickable::default(), CellSketch::default());
        let scales = self.sliders_height(0, scales).min(rows);
        let selected =
            view.sliders.iter().position(|it| Some(it.index) == view.selected).unwrap_or(0);
        let magnified =
            view.sliders.get(selected).and_then(|it| it.magnified.as_ref()).filter(|_| scales > 0);
        let (count, top) = (rows - scales, usize::from(scales > usize::from(magnified.is_some())));
        if top > 0 {
            self.track.label(&mut sketch, 0);
        }
        let first =
            selected.saturating_sub(count / 2).min(view.sliders.len().saturating_sub(count));
        let shown = &view.sliders[first..view.sliders.len().min(first + count)];
        for (y, slider) in (top..).zip(shown) {
            let position = view.movable.iter().position(|it| *it == slider.index).unwrap_or(0);
            let more = [
                (y == top && position > 0, "▴"),
                (y + 1 == top + shown.len() && position + 1 < view.movable.len(), "▾"),
            ];
            self.slider(&mut sketch, y, slider, more.into_iter().find(|it| it.0).map(|it| it.1));
            drawn.on_click(0..self.width, y, UiAction::Point(rows_above(view) + position, None));
            drawn.on_click(
                self.track.start..self.track.start + self.track.length,
                y,
                UiAction::Point(rows_above(view) + position, Some(0.0)),
            );
        }
        if let Some((ends, along)) = magnified {
            let ([least, most], y) = (ends.each_ref().map(Figure::sign), top + shown.len());
            sketch.put(
                2,
                y,
                Span::styled(
                    clip("zoom", self.track.start.saturating_sub(least.width() + 4)),
                    FAINT,
                ),
            );
            sketch.put_right(self.track.start - 1, y, Span::styled(least, FAINT));
            sketch.run(self.track.start, y, "·", self.track.length, FAINT);
            sketch.run(self.track.column(*along), y, "○", 1, ACCENT);
            sketch.put(self.track.start + self.track.length + 1, y, Span::styled(most, FAINT));
        }
        drawn.sketch = sketch;
        drawn
    }

    fn slider(
        &self,
        sketch: &mut CellSketch,
        y: usize,
        slider: &SliderView,
        more: Option<&'static str>,
    ) {
        let is_focused = self.focus.row(self.view) == Some(FocusRow::Slider(slider.index));
        let style = if is_focused { ACCENT } else { PLAIN };
        sketch.put(0, y, more.filter(|_| !is_focused).map_or(pointer(is_focused), Span::raw));
        sketch.put(2, y, Span::styled(clip(&slider.label, self.labels), style));
        if let Some(notation) = slider.notation.clone().filter(|_| self.has_notation) {
            sketch.put(self.labels + 4, y, notation);
        }
        if let Some(field) = self.focus.value.as_ref().filter(|_| is_focused) {
            let preview = slider.kind.preview(field.text());
            let spans =
                field.spans(self.width.saturating_sub(self.track.start + preview.width()), true);
            sketch.put_all(self.track.start, y, spans.into_iter().chain([preview.into()]));
            return;
        }
        // A count or a ratio has a scale of its own, so its track does not look like the shared one.
        self.track.draw(sketch, y, slider.position, slider.scale == SliderValueKind::Share, style);
        sketch.put_right(
            self.width,
            y,
            Span::styled(slider.value.sign(), if is_focused { ACCENT } else { STRONG }),
        );
    }
}

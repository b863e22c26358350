//! The task: its question, the place to answer it, and what the tutor last said.

use ratatui::text::{Line, Span};

use unicode_width::UnicodeWidthStr;

use super::track::Track;
use super::{Clickable, pointer};
use crate::number::Figure;
use crate::render::cells::wrap;
use crate::render::palette::{ACCENT, FAINT, PLAIN, RIGHT, STRONG, WRONG};
use crate::text::{Prose, clip};
use crate::tui::focus::{Focus, FocusRow};
use crate::tui::keys::UiAction;
use crate::tutor::{Input, NumberKind, StepView, Tone};

/// The least room that an answer gets beside its question.
const FIELD_WIDTH: usize = 12;

/// A task and a note, as they are being laid out.
struct TaskLayout {
    drawn: Clickable,
    width: usize,
}

/// A view's task and note.
pub fn question(view: &StepView, focus: &Focus, width: usize) -> Clickable {
    let (mut question, row) = (TaskLayout { drawn: Clickable::default(), width }, focus.row(view));
    let mut end = 0;
    if let Some(task) = &view.task {
        let lead = match task.input {
            Input::Goal => Span::styled("Goal: ", ACCENT),
            Input::Move => Span::styled("→ ", ACCENT),
            Input::Number(_) => pointer(row == Some(FocusRow::Answer)),
            _ => pointer(false),
        };
        end = question.paragraph(lead, &task.prompt);
    }
    match view.input() {
        Some(Input::Number(kind)) => {
            question.field(*kind, focus, row == Some(FocusRow::Answer), end)
        }
        Some(Input::Estimate(label)) => question.track(label, focus, row == Some(FocusRow::Answer)),
        Some(Input::Pick(_) | Input::Place(..)) => {
            let pointed = focus.pointed(view);
            let remark = if pointed.is_some_and(|it| it.is_picked) { " (picked)" } else { "" };
            let name = pointed.map_or_default(|it| {
                clip(&it.name, width.saturating_sub(2 + remark.len())) + remark
            });
            question.drawn.sketch.put_all(
                0,
                question.height(),
                [pointer(pointed.is_some()), Span::styled(name, ACCENT)],
            );
        }
        Some(Input::Choice(answers)) => {
            for (index, answer) in answers.iter().enumerate() {
                let is_focused = row == Some(FocusRow::Choice(index));
                let lead = format!("{}{}) ", pointer(is_focused).content, index + 1);
                question.drawn.on_click(0..width, question.height(), UiAction::Choose(index));
                question
                    .paragraph(Span::styled(lead, if is_focused { ACCENT } else { PLAIN }), answer);
            }
        }
        _ => {}
    }
    if let Some(note) = &view.note {
        let lead = match note.tone {
            Tone::Right => Span::styled("✓ ", RIGHT),
            Tone::Wrong => Span::styled("✗ ", WRONG),
            Tone::Neutral => Span::styled("→ ", ACCENT),
        };
        question.paragraph(lead, &note.prose);
    }
    question.drawn
}

impl TaskLayout {
    /// Adds prose that hangs from `lead`, and returns the column where it ends.
    fn paragraph(&mut self, lead: Span<'static>, prose: &Prose) -> usize {
        let (top, indent, mut end) = (self.height(), lead.width(), 0);
        for (y, line) in (top..).zip(wrap(prose, self.width.saturating_sub(indent))) {
            end = self.drawn.sketch.put_all(indent, y, line.spans);
            self.drawn.sketch.put(0, top, lead.clone());
        }
        end
    }

    /// Adds the field, beside a question that ends at column `end` if there is room.
    fn field(&mut self, kind: NumberKind, focus: &Focus, is_focused: bool, end: usize) {
        let preview = kind.preview(focus.answer.text());
        let needed = FIELD_WIDTH.max(focus.answer.text().width() + preview.width() + 1);
        let is_beside = end > 0 && end + 2 + needed <= self.width;
        let (x, y) = if is_beside { (end + 2, self.height() - 1) } else { (2, self.height()) };
        let spans =
            focus.answer.spans(self.width.saturating_sub(x + preview.width() + 1), is_focused);
        self.drawn.sketch.put_all(x, y, spans.into_iter().chain([preview.into()]));
        self.drawn.on_click(0..self.width, y, UiAction::Point(0, None));
    }

    /// Adds the track for an estimate. What is typed stands in the place of its labels.
    fn track(&mut self, label: &'static str, focus: &Focus, is_focused: bool) {
        let (y, style) = (self.height(), if is_focused { ACCENT } else { PLAIN });
        let start =
            2 + self.drawn.sketch.put_all(0, y, [pointer(is_focused), Span::styled(label, style)]);
        let track = Track { start, length: self.width.saturating_sub(start + 6).max(2) };
        let (typed, set) = (!focus.answer.text().is_empty(), focus.estimate);
        match set.filter(|_| !typed) {
            Some(percent) => {
                track.draw(&mut self.drawn.sketch, y, f64::from(percent) / 100.0, true, style);
                self.drawn.sketch.put_right(
                    self.width,
                    y,
                    Span::styled(format!("{percent}%"), style),
                );
            }
            None => {
                self.drawn.sketch.rule(start, start + track.length, y);
                self.drawn.sketch.put(track.column(0.5) - 2, y, Span::styled("← ? →", style));
            }
        }
        if typed {
            self.field(NumberKind::Probability, focus, is_focused, 0);
        } else {
            track.label(&mut self.drawn.sketch, y + 1);
        }
        self.drawn.on_click(start..start + track.length, y, UiAction::Point(0, Some(0.0)));
    }

    fn height(&self) -> usize {
        self.drawn.height()
    }
}

/// Givens that cannot be moved, on one line or two, or on none if there are too many for that.
pub fn givens(givens: &[(String, Figure)], width: usize) -> Vec<Line<'static>> {
    let arranged = |(separator, most): (&'static str, usize)| {
        let mut lines: Vec<Line> = Vec::new();
        for (label, figure) in givens {
            let value = figure.sign();
            let spans = [Span::raw(format!("{label} ")), Span::styled(value.clone(), STRONG)];
            match lines.last_mut().filter(|line| {
                line.width() + separator.width() + label.width() + 1 + value.width() <= width
            }) {
                Some(line) => {
                    line.spans.extend([Span::styled(separator, FAINT)].into_iter().chain(spans))
                }
                None => lines.push(spans.to_vec().into()),
            }
        }
        Some(lines)
            .filter(|lines| lines.len() <= most && lines.iter().all(|line| line.width() <= width))
    };
    [("   ·   ", 1), (" · ", 2)].into_iter().find_map(arranged).unwrap_or_default()
}

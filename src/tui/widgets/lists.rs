//! Things that may be longer than their room: text, lists, tabs and dialogs.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, BorderType, Clear, List, ListState, Padding, Paragraph, Scrollbar, ScrollbarOrientation,
    ScrollbarState, Tabs,
};

use super::{pointer, rows, stretch};
use crate::render::palette::{ACCENT, FAINT, PICKED, PLAIN, STRONG};
use crate::text::clip;
use crate::tui::ClickRegions;
use crate::tui::field::Field;
use crate::tui::keys::UiAction;
use crate::tutor::{Command, Dialog, StepView};

/// Draws lines from the one at `first`, and returns how far they can scroll. If they do not fit, the
/// last row says so.
pub fn scrolled(frame: &mut Frame, area: Rect, lines: Vec<Line>, first: usize) -> usize {
    let shown = usize::from(area.height).saturating_sub(1);
    if lines.len() <= usize::from(area.height) {
        let [text] = rows(area, [lines.len()]);
        frame.render_widget(Paragraph::new(lines), text);
        return 0;
    }
    let (hidden, [text, hint]) = (lines.len() - shown, rows(area, [shown, 1]));
    let first = first.min(hidden);
    frame.render_widget(Paragraph::new(lines[first..first + shown].to_vec()), text);
    frame.render_widget(
        Span::styled(if first == hidden { "▴ more: ↑↓" } else { "▾ more: ↑↓" }, ACCENT),
        hint,
    );
    let margin = Rect { width: area.width + 1, ..text }.intersection(frame.buffer_mut().area);
    if !margin.is_empty() {
        let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .begin_symbol(None)
            .end_symbol(None)
            .style(FAINT);
        frame.render_stateful_widget(
            bar,
            margin,
            &mut ScrollbarState::new(hidden + 1).position(first),
        );
    }
    hidden
}

/// Items to choose from, scrolled so that the selected one is in view.
pub fn list<'a>(
    frame: &mut Frame,
    area: Rect,
    items: impl Iterator<Item = &'a str>,
    selected: usize,
    regions: &mut ClickRegions,
) {
    let list = List::new(items.map(|item| clip(item, usize::from(area.width).saturating_sub(2))));
    let (count, mut state) = (list.len(), ListState::default().with_selected(Some(selected)));
    frame.render_stateful_widget(
        list.highlight_symbol(pointer(true)).highlight_style(ACCENT).scroll_padding(3),
        area,
        &mut state,
    );
    area.rows()
        .zip(state.offset()..count)
        .for_each(|(row, index)| regions.add(row, UiAction::Choose(index)));
}

/// The names of a view's diagrams, with the first `shown` from the selected one picked out.
pub fn tabs(
    frame: &mut Frame,
    area: Rect,
    view: &StepView,
    shown: usize,
    regions: &mut ClickRegions,
) {
    let Some((names, selected)) = &view.tabs else { return };
    let gap = if area.width > 100 { "  " } else { " " };
    let fits = names.iter().map(|it| it.family().as_str().len() + gap.len()).sum::<usize>()
        <= usize::from(area.width) + gap.len();
    let (start, mut x) = (if fits { 0 } else { *selected }, 0);
    let title = |at: usize| {
        let (name, turns) = (
            names[(start + at) % names.len()],
            (start + at + names.len() - selected) % names.len(),
        );
        let label = name.family().as_str();
        regions.add(stretch(area, x..x + label.len(), 0), UiAction::Do(Command::Show(name)));
        x += label.len() + gap.len();
        Span::styled(label, if turns < shown { ACCENT } else { PLAIN })
    };
    let tabs = Tabs::new((0..names.len()).map(title)).select(selected - start);
    frame.render_widget(tabs.highlight_style(PICKED).divider(gap).padding("", ""), area);
}

/// A dialog over the middle of `area`, with the item that is picked or the text that is typed.
pub fn dialog(
    frame: &mut Frame,
    area: Rect,
    dialog: &Dialog,
    (picked, field): &(usize, Field),
    regions: &mut ClickRegions,
) {
    let (title, lines) = match dialog {
        Dialog::Menu(title, items) => (title, items.len().clamp(1, 40) as u16),
        Dialog::Prompt(title, _) => (title, 1),
    };
    let area = area.centered(Constraint::Max(68), Constraint::Max(lines + 2));
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FAINT)
        .padding(Padding::horizontal(1));
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(
        block.title(Span::styled(format!(" {title} "), STRONG.fg(ratatui::style::Color::Reset))),
        area,
    );
    regions.clear();
    match dialog {
        Dialog::Menu(_, items) if items.is_empty() => {
            frame.render_widget("There are none yet.", inside)
        }
        Dialog::Menu(_, items) => {
            list(frame, inside, items.iter().map(String::as_str), *picked, regions)
        }
        Dialog::Prompt(..) => {
            frame.render_widget(Line::from(field.spans(inside.width.into(), true)), inside)
        }
    }
}

//! Draws the menu: a banner for the selected item, over two columns of parts.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState, Paragraph};
use strum::IntoEnumIterator;
use unicode_width::UnicodeWidthStr;

use crate::chart::Sprite;
use crate::lesson::Skill;
use crate::render::cells::{CellSketch, drawn, wrap};
use crate::render::palette::{ACCENT, FAINT, PLAIN, RIGHT, STRONG};
use crate::scenario::UpOrDown;
use crate::text::{capitalized, clip};
use crate::tui::ClickRegions;
use crate::tui::keys::UiAction;
use crate::tui::widgets::{Header, columns, narrowed, pointer, rows};
use crate::tutor::{Destination, Menu, MenuItem, TutorContext};

/// The cells across and down that are kept for a cover at its own size.
const COVER: [usize; 2] = [28, 8];
/// The most that the whole menu takes.
const LARGEST: [usize; 2] = [112, 37];
const SKILL_COLUMNS: usize = 3;
const PATH_MARK: &str = "◆ ";

pub(super) fn draw(
    menu: &Menu,
    selected: usize,
    tutor_context: &TutorContext,
    frame: &mut Frame,
    area: Rect,
    regions: &mut ClickRegions,
) {
    let margin = usize::from(area.height).saturating_sub(LARGEST[1]).div_ceil(2);
    let [_, area] = rows(narrowed(area, LARGEST[0]), [margin, LARGEST[1]]);
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    if width < 72 || height < 20 {
        let [header, _, body, summary] = rows(area, [1, 1, height.saturating_sub(4), 2]);
        draw_header(menu, frame, header);
        let words = wrap(&menu.items[selected].summary.into(), width);
        frame.render_widget(Paragraph::new(words), summary);
        return draw_items(menu, 0..menu.items.len(), selected, frame, body, regions);
    }
    let scale = if width >= 100 && height >= 35 { 2 } else { 1 };
    let gap = usize::from(height >= 28);
    let [banner, _, body] = rows(area, [COVER[1] * scale, gap, usize::MAX]);
    draw_banner(menu, &menu.items[selected], scale, tutor_context, frame, banner);

    let [left, _, right] = columns(body, [width / 2 - 2, 4, usize::MAX]);
    let split = second_column(menu);
    if let Some(takes) = menu.short_path {
        let key = format!("the short path: {takes}");
        let [list, legend] = rows(left, [usize::from(left.height) - 1, 1]);
        let line = Line::from(vec![
            "  ".into(),
            Span::styled(PATH_MARK, ACCENT),
            Span::styled(key, FAINT),
        ]);
        frame.render_widget(line, legend);
        draw_items(menu, 0..split, selected, frame, list, regions);
    } else {
        draw_items(menu, 0..split, selected, frame, left, regions);
    }
    draw_items(menu, split..menu.items.len(), selected, frame, right, regions);
}

/// The row of an item in a column that starts at `first`, counting a heading for each part.
fn row_of(menu: &Menu, first: usize, index: usize) -> usize {
    index - first + menu.items[first..=index].chunk_by(|one, two| one.part == two.part).count()
}

/// The first item of the second column: the start of the part that makes the two most even.
fn second_column(menu: &Menu) -> usize {
    let last = menu.items.len() - 1;
    let starts = (1..=last).filter(|at| menu.items[at - 1].part != menu.items[*at].part);
    starts
        .min_by_key(|at| row_of(menu, 0, at - 1).max(row_of(menu, *at, last)))
        .unwrap_or(menu.lessons)
}

/// The item in the left or the right column that is most nearly level with the selected one.
pub(super) fn across(menu: &Menu, selected: usize, way: UpOrDown) -> usize {
    let split = second_column(menu);
    let row = |index: usize| row_of(menu, if index < split { 0 } else { split }, index);
    let column = if way == UpOrDown::Up { split..menu.items.len() } else { 0..split };
    column.min_by_key(|index| row(*index).abs_diff(row(selected))).unwrap_or(selected)
}

fn draw_header(menu: &Menu, frame: &mut Frame, area: Rect) {
    let done = menu.items.iter().filter(|item| item.standing.is_done()).count();
    let aside = format!("{done} of {} done", menu.lessons);
    frame.render_widget(
        Header { title: menu.title, aside: &aside, dots: Some((done, menu.lessons)) },
        area,
    );
}

/// The course's title, and what there is to say and to show of one item.
fn draw_banner(
    menu: &Menu,
    item: &MenuItem,
    scale: usize,
    tutor_context: &TutorContext,
    frame: &mut Frame,
    area: Rect,
) {
    let cover = match item.destination {
        Destination::Lesson(entry) => entry.cover(),
        Destination::Lab => tutor_context.course.lab_lesson().ok().and_then(|it| it.cover()),
        Destination::Practice | Destination::FinalTest => {
            let [header, summary, skills_area] = rows(area, [1, scale, usize::MAX]);
            draw_header(menu, frame, header);
            let key = Span::styled(" ● is a review passed, and ! is one due.", FAINT);
            frame.render_widget(Line::from(vec![item.summary.into(), key]), summary);
            return frame.render_widget(&skills(tutor_context, area.width.into()), skills_area);
        }
    };
    let [across, down] = COVER.map(|it| it * scale);
    let picture = cover.map(|art| drawn(&Sprite { art, ..Sprite::default() }, scale));
    let picture = picture.filter(|it| it.width <= across && it.height <= down);
    let [picture_area, text] =
        columns(area, [picture.as_ref().map_or(0, |_| across + 2), usize::MAX]);
    if let Some(picture) = picture {
        let [_, place] = columns(picture_area, [(across - picture.width) / 2, usize::MAX]);
        frame.render_widget(&picture, rows(place, [(down - picture.height) / 2, usize::MAX])[1]);
    }
    let [header, _, words] = rows(text, [1, 4 * scale - 3, usize::MAX]);
    draw_header(menu, frame, header);
    let mut lines = vec![Line::styled(item.title.to_owned(), ACCENT)];
    lines.extend(wrap(&item.summary.into(), words.width.into()));
    lines.push(Line::styled(capitalized(&item.standing.to_string()), FAINT));
    frame.render_widget(Paragraph::new(lines), words);
}

/// Each skill's level, in columns. One that is due stands out.
fn skills(tutor_context: &TutorContext, width: usize) -> CellSketch {
    let (progress, due) =
        (tutor_context.progress, tutor_context.progress.due((tutor_context.clock)()));
    let per_column = Skill::iter().len().div_ceil(SKILL_COLUMNS);
    let mut sketch = CellSketch::default();
    for (at, skill) in Skill::iter().enumerate() {
        let (x, y) = (at / per_column * (width / SKILL_COLUMNS), at % per_column);
        let dots = Span::styled(
            progress.mastery(skill),
            if progress.skill(skill).is_some() { ACCENT } else { FAINT },
        );
        let (gap, style) = if due.contains(&skill) { ("!", STRONG) } else { (" ", PLAIN) };
        let title = clip(skill.title(), (width / SKILL_COLUMNS).saturating_sub(dots.width() + 2));
        sketch.put_all(x, y, [dots, Span::styled(format!("{gap}{title}"), style)]);
    }
    sketch
}

fn heading(text: &str, width: usize) -> Line<'static> {
    let text = clip(text, width);
    let rule = "─".repeat(width.saturating_sub(text.width() + 1));
    Line::from(vec![Span::styled(text, STRONG), " ".into(), Span::styled(rule, FAINT)])
}

fn line(menu: &Menu, index: usize, is_selected: bool, width: usize) -> Line<'static> {
    let item = &menu.items[index];
    let status = match item.destination {
        Destination::Practice if menu.due > 0 => format!("{} due", menu.due),
        _ => item.standing.in_brief(),
    };
    let number = if index < menu.lessons { format!("{:>2} ", index + 1) } else { "   ".to_owned() };
    let room = width.saturating_sub(4 + number.len() + status.width());
    let title = clip(item.title, room.saturating_sub(1));
    Line::from(vec![
        pointer(is_selected),
        Span::styled(if item.is_on_short_path { PATH_MARK } else { "  " }, ACCENT),
        Span::styled(number, FAINT),
        Span::styled(title.clone(), if is_selected { ACCENT } else { PLAIN }),
        " ".repeat(if status.is_empty() { 0 } else { room.saturating_sub(title.width()) }).into(),
        Span::styled(status, if item.standing.is_done() { RIGHT } else { STRONG }),
    ])
}

/// Some of the items under their headings, scrolled so that the selected one is in view.
fn draw_items(
    menu: &Menu,
    range: Range<usize>,
    selected: usize,
    frame: &mut Frame,
    area: Rect,
    regions: &mut ClickRegions,
) {
    let (width, mut lines) = (usize::from(area.width), Vec::new());
    let is_roomy = area.height >= 17;
    for index in range.clone() {
        let part = menu.items[index].part;
        if index == range.start || menu.items[index - 1].part != part {
            lines.extend((is_roomy && !lines.is_empty()).then(|| (None, Line::default())));
            lines.extend((!part.is_empty()).then(|| (None, heading(part, width))));
        }
        lines.push((Some(index), line(menu, index, index == selected, width)));
    }
    let (indices, lines): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
    let mut state =
        ListState::default().with_selected(indices.iter().position(|it| *it == Some(selected)));
    frame.render_stateful_widget(List::new(lines).scroll_padding(2), area, &mut state);
    for (row, index) in area.rows().zip(&indices[state.offset()..]) {
        if let Some(index) = index {
            regions.add(row, UiAction::Choose(*index));
        }
    }
}

//! Fits a view's story, charts, answer, task and sliders to the window.
//!
//! The controls stay at the bottom, so that they keep still while the text above them changes length.
//! When rows run short the spacing goes first, then the second bar and some sliders, then the charts,
//! and last of all the story scrolls.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::ActivityScreen;
use super::controls::{CHART_ROWS, Controls, ControlsFit, NOTE_ROWS};
use super::shown::Shown;
use crate::chart::ChartForm;
use crate::render::cells::{natural_size, wrap};
use crate::render::palette::WRONG;
use crate::text::printable;
use crate::tui::ClickRegions;
use crate::tui::focus::Focus;
use crate::tui::widgets::{self, ChartRoom, Header, PROSE_WIDTH, rows};
use crate::tutor::{Input, StepView};

/// The fewest rows in which a chart is of any use.
const FEWEST_CHART_ROWS: usize = 5;

/// Where everything goes, before any of it is drawn.
pub(super) struct StepLayout<'a> {
    header: Rect,
    tabs: Rect,
    story: Vec<Line<'static>>,
    story_area: Rect,
    pub charts: ChartRoom,
    controls: Controls<'a>,
    fit: ControlsFit,
    controls_area: Rect,
}

pub(super) fn draw(
    screen: &ActivityScreen,
    frame: &mut Frame,
    area: Rect,
    regions: &mut ClickRegions,
) {
    let view = &screen.shown.view;
    let layout = lay_out(&screen.shown, &screen.focus, screen.broken.as_deref(), area);
    let aside = view.place.map_or(view.aside.clone(), |place| place.to_string());
    frame.render_widget(
        Header { title: &view.title, aside: &aside, dots: view.place.map(|it| (it.number, it.of)) },
        layout.header,
    );
    regions.hidden_lines = widgets::scrolled(frame, layout.story_area, layout.story, screen.scroll);
    let charts = screen.shown.chart_layout(&layout.charts);
    charts.offer(view.pickables(), regions);
    frame.render_widget(&*charts, layout.charts.area);
    widgets::tabs(frame, layout.tabs, view, charts.len().div_ceil(view.own_charts.max(1)), regions);
    layout.controls.draw(layout.fit, frame, layout.controls_area, regions);
    if let Some(dialog) = &view.dialog {
        widgets::dialog(frame, area, dialog, &screen.dialog, regions);
    }
}

/// `broken` is what is wrong with the lesson's file, if anything is.
pub(super) fn lay_out<'a>(
    shown: &'a Shown,
    focus: &'a Focus,
    broken: Option<&str>,
    area: Rect,
) -> StepLayout<'a> {
    let (view, first) = (&shown.view, shown.charts().next());
    let [header, tabs, body] = rows(area, [1, usize::from(view.is_the_lab()), usize::MAX]);

    // With no diagram, a step is a column of text, and sits like a title page.
    let is_a_page = first.is_none_or(|it| it.is_a_picture() && view.own_charts == 1);
    let (whole, body) = (body, if is_a_page { widgets::narrowed(body, PROSE_WIDTH) } else { body });
    let (width, height) = (usize::from(body.width), usize::from(body.height));
    let story = story(view, broken, width);
    let controls = Controls::new(view, focus, width);
    // A picture, a plot, or a chart that has the lab to itself, may ask for more than the usual rows.
    let wanted = first.map_or(0, |it| {
        if view.is_the_lab() || it.is_a_picture() || matches!(it.form, ChartForm::Plot(_)) {
            natural_size(it).height.into()
        } else {
            CHART_ROWS
        }
    });
    let fit = controls.fit(height.saturating_sub(story.len()), wanted);

    let controls_rows = controls.height(fit).min(height.saturating_sub(2));
    let story_rows = story.len().min(height - controls_rows);
    let left = height - controls_rows - story_rows;
    let chart_rows = if left >= FEWEST_CHART_ROWS { wanted.min(left) } else { 0 };
    let mut spare = left - chart_rows;
    let mut take = |rows: usize| {
        let taken = rows.min(spare);
        spare -= taken;
        taken
    };
    let [under_story, under_charts, under_header] =
        [story_rows.min(1), chart_rows.min(1), 1].map(&mut take);
    let at_foot = take(
        if view.is_locked()
            && view.note.is_none()
            && view.input() != Some(&Input::Press)
            && view.scores.is_none()
        {
            NOTE_ROWS
        } else {
            usize::from(fit.gap > 0 || view.sliders.is_empty())
        },
    );
    let (lead, grown) = if chart_rows == 0 {
        (height.saturating_sub(story_rows + 14).min(spare) / 2, 0)
    } else {
        (0, spare)
    };
    let [_, story_area, _, charts_area, _, controls_area] = rows(
        body,
        [
            under_header + lead,
            story_rows,
            under_story,
            chart_rows + grown,
            under_charts,
            controls_rows + at_foot,
        ],
    );

    let charts =
        ChartRoom::new(Rect { x: whole.x, width: whole.width, ..charts_area }, view, focus);
    StepLayout { header, tabs, story, story_area, charts, controls, fit, controls_area }
}

fn story(view: &StepView, broken: Option<&str>, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(problem) = broken {
        lines.push(Line::styled("✗ Not reloaded; this is the last good version.", WRONG));
        lines.extend(wrap(&printable(problem).into(), width));
        lines.push(Line::default());
    }
    lines.extend(wrap(&view.story, width.min(PROSE_WIDTH)));
    lines
}

//! The glossary, with each term applied to the numbers that were on screen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{Context, Screen, Transition};
use crate::lesson::{GlossaryEntry, glossary};
use crate::render::cells::wrap;
use crate::render::palette::STRONG;
use crate::text::Prose;
use crate::tui::ClickRegions;
use crate::tui::keys::{self, Binding, UiAction};
use crate::tui::widgets::{self, Header, rows};
use crate::tutor::Activity;

pub struct Glossary {
    terms: Vec<GlossaryEntry>,
    /// A copy of what the learner was working through.
    activity: Option<Box<dyn Activity>>,
    selected: usize,
    /// The selected term's. In a large problem, working out all of them would keep a key waiting.
    example: Option<Prose>,
}

impl Glossary {
    pub fn new(activity: Option<&dyn Activity>) -> anyhow::Result<Self> {
        let activity = activity.map(Activity::copy);
        let mut screen = Self { terms: glossary()?, activity, selected: 0, example: None };
        screen.select(0);
        Ok(screen)
    }

    fn select(&mut self, wanted: usize) {
        self.selected = wanted.min(self.terms.len().saturating_sub(1));
        let term = self.terms.get(self.selected);
        self.example = self.activity.as_ref().and_then(|it| it.example(term?));
    }
}

impl Screen for Glossary {
    fn bindings(&self) -> Vec<Binding> {
        vec![keys::SELECT, keys::PAGES, keys::ESCAPE]
    }

    fn update(
        &mut self,
        action: UiAction,
        _: &ClickRegions,
        _: &mut Context,
    ) -> anyhow::Result<Transition> {
        match action {
            UiAction::Focus(by) => self.select(self.selected.saturating_add_signed(by)),
            UiAction::Choose(index) => self.select(index),
            UiAction::Cancel => return Ok(Transition::Close),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn draw(&self, frame: &mut Frame, area: Rect, _: &Context, regions: &mut ClickRegions) {
        let [header, _, body] = rows(widgets::narrowed(area, 100), [1, 1, usize::MAX]);
        let [names, entry] =
            Layout::horizontal([Constraint::Length((body.width / 3).min(26)), Constraint::Fill(1)])
                .spacing(2)
                .areas(body);
        frame.render_widget(Header { title: "Glossary", ..Header::default() }, header);
        widgets::list(
            frame,
            names,
            self.terms.iter().map(|term| term.name.as_str()),
            self.selected,
            regions,
        );
        let Some(term) = self.terms.get(self.selected) else { return };
        let wrapped = |text: &str| wrap(&text.into(), entry.width.into());
        let mut lines = [
            vec![Line::styled(term.name.clone(), STRONG)],
            wrapped(&term.other_names()),
            vec![Line::default()],
            wrapped(&term.meaning),
        ]
        .concat();
        if let Some(example) = &self.example {
            lines.extend(
                [Line::default(), Line::styled("With your numbers", STRONG)]
                    .into_iter()
                    .chain(wrap(example, entry.width.into())),
            );
        }
        let [entry] = rows(entry, [lines.len()]);
        frame.render_widget(Paragraph::new(lines), entry);
    }

    fn is_closed_by(&self, action: &UiAction) -> bool {
        *action == UiAction::Glossary
    }
}

//! The glossary, with each term applied to the numbers that were on screen.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::{Context, Next, Screen};
use crate::diagram::kit::palette::STRONG;
use crate::diagram::kit::wrap;
use crate::diagram::{Sheet, Stage};
use crate::lesson::{Prose, Term, glossary};
use crate::tui::keys::{self, Action, Binding};
use crate::tui::widgets::{Canvas, Header, Part, list};

pub struct Glossary {
    terms: Vec<(Term, Option<Prose>)>,
    selected: usize,
}

impl Glossary {
    pub fn new(stage: Option<Stage>) -> anyhow::Result<Self> {
        let terms = glossary()?;
        let examples = stage.map(|stage| stage.examples(&terms)).unwrap_or_default();
        let examples = examples.into_iter().chain(std::iter::repeat(None));
        Ok(Self { terms: terms.into_iter().zip(examples).collect(), selected: 0 })
    }
}

impl Screen for Glossary {
    fn bindings(&self) -> Vec<Binding> {
        vec![keys::SELECT, keys::PAGES, keys::ESCAPE]
    }

    fn update(&mut self, action: Action, _: &mut Context) -> anyhow::Result<Next> {
        let wanted = match action {
            Action::Focus(by) => self.selected.saturating_add_signed(by),
            Action::Choose(index) => index,
            Action::Cancel => return Ok(Next::Close),
            _ => self.selected,
        };
        self.selected = wanted.min(self.terms.len().saturating_sub(1));
        Ok(Next::Stay)
    }

    fn draw(&self, _: &Context, area: Rect, canvas: &mut Canvas) {
        let area = area.centered_horizontally(Constraint::Max(100));
        let [header, body] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
        let columns = [Constraint::Length((area.width / 3).min(26)), Constraint::Fill(1)];
        let [names, entry] = Layout::horizontal(columns).spacing(2).areas(body);
        Header { title: "Glossary", ..Header::default() }.render(header, canvas.buffer);
        canvas.draw(
            list(
                self.terms.iter().map(|(term, _)| term.name.as_str()),
                self.selected,
                names.into(),
            ),
            names,
        );

        let Some((term, example)) = self.terms.get(self.selected) else { return };
        let heading = |text: String| {
            let mut sheet = Sheet::default();
            sheet.put(0, 0, Span::styled(text, STRONG));
            sheet
        };
        let (width, mut text) = (entry.width.into(), Part::from(heading(term.name.clone())));
        text.stack(0, wrap(&term.other_names().into(), width));
        text.stack(1, wrap(&term.meaning.as_str().into(), width));
        if let Some(example) = example {
            text.stack(1, heading("With your numbers".to_owned()));
            text.stack(0, wrap(example, width));
        }
        canvas.draw(text, entry);
    }

    fn is_closed_by(&self, action: &Action) -> bool {
        *action == Action::Glossary
    }
}

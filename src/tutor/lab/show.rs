//! The lab's view: its diagrams in turn, and beside each the same one for the numbers that are pinned.

use super::Lab;
use super::dialog::OpenDialog;
use crate::chart::{Chart, StandaloneChart};
use crate::diagram::{self, DiagramSource, Marking};
use crate::engine::EventTerm;
use crate::lesson::{DiagramName, Tools};
use crate::scenario::Scenario;
use crate::text::{Emphasis, Prose, clip};
use crate::tutor::{Activity, Command, ScenarioChange, StepView};

impl Lab {
    /// The diagrams that have a meaning here, each with its position in `forms`.
    fn diagrams(&self) -> Vec<(usize, DiagramName)> {
        let suits = |name: &DiagramName| name.suits(self.scenario());
        let usable = |(index, form): (usize, &DiagramName)| {
            Some((index, [*form, form.family()].into_iter().find(suits)?))
        };
        self.forms.iter().enumerate().filter_map(usable).collect()
    }

    /// The diagram that stands `turns` after the first.
    pub(super) fn diagram(&self, turns: isize) -> (usize, DiagramName) {
        let diagrams = self.diagrams();
        let first = diagrams.partition_point(|(index, _)| *index < self.first) as isize;
        diagrams[(first + turns).rem_euclid(diagrams.len() as isize) as usize]
    }

    pub(super) fn tools(&self) -> Tools {
        let is_asked_about = self
            .scenario()
            .question()
            .groups()
            .counted()
            .any_term(&|term| *term == EventTerm::Observed);
        Tools { observe: is_asked_about && !self.scenario().observable().is_empty(), draw: true }
    }

    pub(super) fn show_chart(&self, index: usize) -> Option<Chart> {
        Some(self.chart_and_source(index, &Marking::default())?.0)
    }

    /// The first diagram as it is saved, with its pinned twin if it has one.
    pub(super) fn first_diagram_alone(&self) -> Vec<StandaloneChart> {
        let marking = Marking::default();
        (0..=self.pinned().iter().len())
            .filter_map(|index| self.chart_and_source(index, &marking))
            .map(|(chart, source)| diagram::standalone(self.diagram(0).1, chart, &source))
            .collect()
    }

    fn chart_and_source<'a>(
        &'a self,
        index: usize,
        marking: &'a Marking,
    ) -> Option<(Chart, DiagramSource<'a>)> {
        let mut source = self.sandbox().source(0, marking);
        let Some(pinned) = self.pinned() else {
            let name = self.diagram(index as isize).1;
            return Some((diagram::chart_with_assumptions(name, &source), source));
        };
        let name = self.diagram(index as isize / 2).1;
        let is_pinned = index % 2 == 1;
        if is_pinned {
            if !name.suits(pinned) {
                return None;
            }
            let slider = source.slider.filter(|it| it.0 < pinned.sliders().len());
            source = DiagramSource::new(pinned, marking);
            source.slider = slider;
        }
        source.beside = Some(if is_pinned { self.scenario() } else { pinned });
        let chart = diagram::chart_with_assumptions(name, &source);
        let title = format!("{}: {}", if is_pinned { "Pinned" } else { "Now" }, chart.title);
        Some((chart.titled(title), source))
    }

    pub(super) fn show(&self) -> StepView {
        let (sandbox, marking, diagrams) = (self.sandbox(), Marking::default(), self.diagrams());
        let first = diagrams.partition_point(|(index, _)| *index < self.first) % diagrams.len();
        let answer = diagram::answer(&sandbox.source(0, &marking), sandbox.start());
        let mut view = StepView {
            title: format!("Lab  {}", self.history.now.name).trim_end().to_owned(),
            story: further_answers(self.scenario()),
            own_charts: 1 + self.pinned().iter().len(),
            is_comparing: self.pinned().is_some(),
            is_moving: sandbox.moment().is_some(),
            tabs: Some((diagrams.iter().map(|(_, name)| *name).collect(), first)),
            answer: Some(match self.pinned() {
                Some(pinned) => diagram::compared(
                    answer,
                    diagram::bar_of(&pin_name(pinned, self.scenario()), pinned),
                    "now",
                ),
                None => answer,
            }),
            dialog: self.dialog.as_ref().map(OpenDialog::view),
            commands: vec![
                Command::Turn(1),
                Command::Undo,
                Command::Redo,
                Command::NextForm,
                Command::Adjust(ScenarioChange::Reset),
                Command::Save,
                Command::Pin,
                Command::Aim,
            ],
            ..StepView::default()
        };
        sandbox.show_sliders((0..self.scenario().sliders().len()).collect(), &mut view);
        sandbox.show_tools(self.tools(), &mut view);
        view.add_button("Edit", Command::Edit);
        view
    }
}

fn further_answers(scenario: &Scenario) -> Prose {
    let answer = |[question, answer]: [String; 2]| {
        let mut prose = Prose::from(question + " ");
        prose.push(&answer, Some(Emphasis::Figure));
        prose.push(".", None);
        prose
    };
    scenario.further_answers().into_iter().map(answer).fold(Prose::default(), Prose::then)
}

/// Where just one slider has moved since the pin, its name says where that stood. Where the question
/// has changed, it says what that was.
fn pin_name(pinned: &Scenario, now: &Scenario) -> String {
    if pinned.focus() != now.focus() {
        return format!("pinned {}", clip(&pinned.write(pinned.question()), 40));
    }
    let quantities =
        |it: &Scenario| it.sliders().iter().map(|it| it.quantity.clone()).collect::<Vec<_>>();
    let is_alike = pinned.sliders().len() < 100 && quantities(pinned) == quantities(now);
    let moved = (0..pinned.sliders().len())
        .filter(|it| is_alike && pinned.setting(*it).value != now.setting(*it).value);
    match moved.collect::<Vec<_>>()[..] {
        [only] => format!("pinned, at {}", pinned.setting_figure(only, &pinned.setting(only))),
        _ => "pinned".to_owned(),
    }
}

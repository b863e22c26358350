//! The view of a lesson's step.

use super::LessonRun;
use crate::chart::{Bar, Chart, CrowdStage};
use crate::diagram::{self, Marking};
use crate::engine::Value;
use crate::lesson::{DiagramChoice, DiagramName, Sliders, Step, Task};
use crate::tutor::game::Playing;
use crate::tutor::{Command, Guess, Reply, ScenarioChange, StepCounter, StepView};

/// More givens than this would not fit on the line that lists them.
const MAX_LISTED_GIVENS: usize = 8;

impl LessonRun {
    pub(super) fn show_chart(&self, index: usize) -> Option<Chart> {
        let (step, diagrams) = (self.step(), self.with_companions(self.diagrams()));
        let is_after_picture = self.pictures() > 0 && index > self.picture_place();
        if self.pictures() > 0 && index == self.picture_place() {
            return self.picture();
        }
        let index = index - usize::from(is_after_picture);
        let (choice, unmasked) =
            (diagrams.get(index)?, Marking { unmarked: !step.marked, ..Marking::default() });
        let is_alike = self.sandbox.scenarios()[choice.scenario].is_like(self.sandbox.scenario());
        let chart = diagram::chart(
            choice.name,
            &self
                .sandbox
                .source(choice.scenario, if is_alike { &self.attempt.marking } else { &unmasked }),
        );
        Some(if diagrams.iter().any(|it| it.scenario > 0) {
            chart.titled(step.titles[choice.scenario].clone())
        } else {
            chart
        })
    }

    /// How many charts the step has apart from its diagrams: a crowd or a picture, or neither.
    fn pictures(&self) -> usize {
        usize::from(self.step().picture.is_some() || matches!(self.step().task, Task::Crowd(_)))
    }

    fn picture(&self) -> Option<Chart> {
        let (step, sandbox, marking) = (self.step(), &self.sandbox, &self.attempt.marking);
        Some(match self.attempt.presses(step).map(CrowdStage::after) {
            Some(stage) => diagram::moving_crowd(
                &sandbox.source(0, marking),
                stage,
                sandbox.moment().unwrap_or(1.0),
            ),
            None => diagram::picture(
                step.picture.as_ref()?,
                sandbox.scenarios(),
                &self.attempt.game().map_or_else(|| sandbox.known(), Playing::known),
                marking,
            ),
        })
    }

    pub(super) fn show(&self) -> StepView {
        let (step, attempt, scenario) = (self.step(), &self.attempt, self.sandbox.scenario());
        let own = self.diagrams();
        let mut view = StepView {
            title: self.lesson.header().title.clone(),
            place: Some(StepCounter {
                noun: "step",
                number: self.index + 1,
                of: self.lesson.ids().len(),
            }),
            story: attempt.story(step, &self.sandbox),
            own_charts: own.len() + self.pictures(),
            is_moving: self.sandbox.moment().is_some(),
            is_comparing: own.iter().any(|it| it.scenario > 0),
            step: self.index,
            is_open: attempt.is_open(),
            questions_left: attempt.questions_left(),
            scores: attempt.game().map(|it| it.scores(self.sandbox.moment().unwrap_or(1.0))),
            task: attempt.view(step, &self.sandbox),
            note: attempt.note.clone().filter(|note| !note.prose.text.is_empty()),
            ..StepView::default()
        };
        let earlier = self.earlier_answer();
        if (step.result || earlier.is_some() || self.is_a_range()) && !self.is_locked() {
            let answer =
                diagram::answer(&self.sandbox.source(0, &attempt.marking), self.sandbox.start());
            view.answer = Some(match earlier {
                Some((bar, name)) => diagram::compared(answer, bar, name),
                None => answer,
            });
        }
        if self.can_slide() {
            self.sandbox.show_sliders(step.movable.clone(), &mut view);
        } else if step.sliders != Sliders::Hidden
            && self.attempt.presses(step).is_none()
            && scenario.sliders().len() <= MAX_LISTED_GIVENS
        {
            view.givens = (0..scenario.sliders().len())
                .map(|it| (scenario.label(it), scenario.setting_figure(it, &scenario.setting(it))))
                .collect();
        }
        self.show_commands(&mut view);
        view
    }

    /// Whether the step's question cannot be told, so that its answer is a range.
    fn is_a_range(&self) -> bool {
        self.step().answered().is_some_and(|it| self.step().scenario().value(it) == Value::Open)
    }

    /// What an earlier step had for the question that this one has answered, and a name for the new
    /// answer beside it: the learner's hunch, or the range that a story with a gap allowed.
    fn earlier_answer(&self) -> Option<(Bar, &'static str)> {
        if let Some(hunch) = self.earlier_guess().and_then(Guess::probability) {
            return Some((
                diagram::bar_for("your hunch", &Value::Probability(hunch)),
                "by counting",
            ));
        }
        let written = |step: &Step| Some(step.scenario().write(step.answered()?));
        let asked =
            written(self.step()).filter(|_| !self.attempt.is_open() && !self.is_a_range())?;
        let before = (0..self.index)
            .filter_map(|at| self.lesson.step(at).ok())
            .rfind(|it| written(it).as_ref() == Some(&asked))?;
        let was_open = before.scenario().value(before.answered()?) == Value::Open;
        was_open.then(|| (diagram::bar_of("as first told", before.scenario()), "now"))
    }

    fn show_commands(&self, view: &mut StepView) {
        let (step, attempt) = (self.step(), &self.attempt);
        if !attempt.is_locked() {
            self.sandbox.show_tools(step.tools, view);
        }
        let has_tools = !view.buttons.is_empty();
        view.buttons.extend(Some(attempt.buttons(step)).filter(|it| !it.is_empty()));
        let optional = [
            (true, Command::Next),
            (self.index > 0, Command::Back),
            (view.own_charts > 1, Command::Turn(1)),
            (self.can_slide() || has_tools, Command::Adjust(ScenarioChange::Reset)),
            (!attempt.is_locked() && step.tools.observe, Command::Undo),
            (!attempt.is_strict(), Command::OpenLab),
        ];
        view.commands =
            optional.into_iter().filter_map(|(works, command)| works.then_some(command)).collect();
        if let Some(help) = attempt.help_label(step) {
            view.add_button(help, Command::Hint);
        }
        if let Some(offer) = attempt.offer_label(step) {
            view.add_button(offer, Command::TakeOffer);
        }
        if !attempt.is_open() && matches!(step.task, Task::Crowd(_)) {
            view.add_button("Next", Command::Next);
            view.add_button("Watch again", Command::Advance);
        } else if attempt.is_open() || !view.buttons.is_empty() {
            view.add_button(if attempt.is_open() { "Skip" } else { "Next" }, Command::Next);
        }
    }

    /// A picture comes first, unless the learner has turned to a diagram or is working in one.
    fn picture_place(&self) -> usize {
        let (own, count) = (self.step().diagrams.len(), self.diagrams().len());
        if count > own || self.requested.is_some() || matches!(self.step().task, Task::Select(_)) {
            count
        } else {
            (-self.turns).rem_euclid(count as isize + 1) as usize
        }
    }

    /// The step's diagrams as they now stand, from the one that has been turned to the front.
    fn diagrams(&self) -> Vec<DiagramChoice> {
        let (step, attempt) = (self.step(), &self.attempt);
        let offered = step.offered.iter().filter(|_| attempt.shows_offer() || !attempt.is_open());
        let mut diagrams: Vec<DiagramChoice> =
            step.diagrams.iter().chain(offered).copied().collect();
        if attempt.is_setting_up() {
            diagrams.retain(|it| it.name != DiagramName::Tree || it.scenario > 0);
            diagrams.insert(0, DiagramName::Tree.into());
        }
        let pictures = self.pictures();
        let first =
            self.turns.checked_rem_euclid((diagrams.len() + pictures) as isize).unwrap_or(0);
        diagrams.rotate_left((first as usize).saturating_sub(pictures));
        if let Some(requested) = self.requested.map(DiagramChoice::from) {
            diagrams.retain(|it| *it != requested);
            diagrams.insert(0, requested);
        }
        diagrams
    }

    /// Brings any diagram to the front. One that the step does not show counts as help.
    pub(super) fn request(&mut self, name: DiagramName) -> Reply {
        if let Err(reason) = name.check(self.sandbox.scenario()) {
            return Reply::refusing(reason);
        } else if self.attempt.is_locked() && !self.diagrams().contains(&name.into()) {
            self.attempt.note_help();
        }
        self.requested = Some(name);
        Reply::Done
    }

    /// A large window has room for more diagrams than most steps name, so theirs get company.
    fn with_companions(&self, mut diagrams: Vec<DiagramChoice>) -> Vec<DiagramChoice> {
        use DiagramName::{Grid, Icons, Odds, Table, TableChart, Tree};
        let (step, scenario) = (self.step(), self.sandbox.scenario());
        let companions: &[DiagramName] = match diagrams[..] {
            [] => &[],
            _ if self.pictures() > 0
                || (self.attempt.is_setting_up() && self.attempt.is_open()) =>
            {
                &[]
            }
            [one @ DiagramChoice { name: Grid, .. }, other] if other.scenario > 0 => {
                return vec![
                    one,
                    other,
                    DiagramChoice { name: Icons, ..one },
                    DiagramChoice { name: Icons, ..other },
                ];
            }
            _ if diagrams.iter().any(|it| it.scenario > 0 || it.name == TableChart) => &[],
            // Beside a question that is to be worked with odds, any counts would do the work.
            [DiagramChoice { name: Odds, .. }]
                if matches!(step.task, Task::Ask(_)) && self.attempt.is_open() =>
            {
                &[]
            }
            _ if scenario.split().hypotheses.len() > 5 => &[Table],
            _ if step.tools.observe || scenario.observed().len() > 2 => &[Odds, Table],
            _ if !step.hidden.is_empty() || matches!(step.task, Task::Fill(_)) => &[Grid, Tree],
            // The crowd goes last, where it has the whole width.
            [only] if only.name.family() == Grid => &[Tree, Icons],
            [_] => &[Grid, Icons, Tree],
            _ => &[Icons, Grid, Tree],
        };
        for name in companions {
            if diagrams.len() < 3 && !diagrams.iter().any(|it| it.name.family() == *name) {
                diagrams.push((*name).into());
            }
        }
        diagrams
    }
}

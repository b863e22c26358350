//! The lab: every diagram, on the learner's own numbers. Its work is kept, and can be undone.

mod aim;
mod dialog;
mod edit;
mod history;
mod show;

use std::path::Path;

use strum::IntoEnumIterator;

pub use edit::Edit;

use super::{
    Activity, Command, Export, ExportContent, ProgressChange, Reply, SavedProblem, ScenarioChange,
    ScenarioSandbox, SliderMove, StepView, TutorContext,
};
use crate::chart::Chart;
use crate::lesson::{Diagnostics, DiagramName, GlossaryEntry, ProblemFile, write_problem};
use crate::scenario::Scenario;
use crate::text::Prose;
use dialog::{LabRequest, OpenDialog};
use history::{History, LabState};

/// The lab.
#[derive(Clone)]
pub struct Lab {
    history: History,
    /// The problem as it was opened.
    opened: LabState,
    /// The form that each diagram is in, and the position among them of the one shown first.
    forms: Vec<DiagramName>,
    first: usize,
    dialog: Option<OpenDialog>,
    /// The name of the file that was last asked for.
    saving: String,
}

impl Lab {
    /// The lab on a problem. Nothing is saved until something is changed.
    pub fn new(scenario: &Scenario) -> Self {
        Self::named(scenario.clone().into(), "")
    }

    /// The same, for a problem that has a name.
    pub fn named(problem: ProblemFile, name: &str) -> Self {
        Self::starting(problem, name, None)
    }

    /// The lab as it was last left, or else on the course's own problem.
    pub fn resume(context: &TutorContext) -> anyhow::Result<Self> {
        let latest = (context.kept)(1).into_iter().find_map(|kept| Some((kept.read().ok()?, kept)));
        Ok(match latest {
            Some((problem, kept)) => Self::starting(problem, "", Some(kept)),
            None => Self::new(&context.course.lab_scenario()?),
        })
    }

    fn starting(problem: ProblemFile, name: &str, source: Option<SavedProblem>) -> Self {
        let history = History::new(LabState::opening(problem, name), source);
        let forms = DiagramName::iter().filter(|name| name.family() == *name).collect();
        Self {
            opened: history.now.clone(),
            history,

            forms,
            first: 0,
            dialog: None,
            saving: String::new(),
        }
    }

    fn sandbox(&self) -> &ScenarioSandbox {
        &self.history.now.sandbox
    }

    fn adjust(&mut self, adjustment: &ScenarioChange) -> Reply {
        if matches!(adjustment, ScenarioChange::Observe(_) | ScenarioChange::TakeBack)
            && !self.tools().observe
        {
            return Reply::refusing(
                "this question has no observations; choose Edit to ask another",
            );
        }
        let mut state = self.history.now.clone();
        let said = state.sandbox.adjust(adjustment);
        let (before, after) = (self.sandbox(), &state.sandbox);
        let is_same =
            is_unchanged(before.scenario(), after.scenario()) && before.sample() == after.sample();
        match adjustment {
            _ if is_same => self.history.now = state,
            ScenarioChange::Slide(slider, SliderMove::By(..) | SliderMove::Along(_)) => {
                self.history.change_to(state, Some(*slider))
            }
            _ => self.history.change_to(state, None),
        }
        said.map_or_else(Reply::refusing, |said| said.map_or(Reply::Done, Reply::Notice))
    }

    /// With nothing else to undo, it takes back the observation that the problem came with.
    fn undo(&mut self) -> Reply {
        if self.history.undo(None) {
            return Reply::Done;
        }
        let mut unobserved = self.history.now.clone();
        let can_take_back = self.tools().observe
            && !self.scenario().observed().is_empty()
            && unobserved.sandbox.adjust(&ScenarioChange::TakeBack).is_ok();
        if can_take_back && self.history.undo(Some(unobserved)) {
            Reply::Notice(
                "There was no change to undo, so the last observation is taken back.".to_owned(),
            )
        } else {
            Reply::refusing("there is nothing to undo")
        }
    }

    fn pinned(&self) -> Option<&Scenario> {
        self.history.now.pinned.as_ref()
    }

    fn pin(&mut self) {
        let is_pinned = self.pinned().is_some_and(|it| is_unchanged(it, self.scenario()));
        self.history.set_pin((!is_pinned).then(|| self.scenario().clone()));
    }

    fn next_form(&mut self) {
        let (index, form) = self.diagram(0);
        let mut later = DiagramName::iter().skip_while(|name| *name != form).skip(1);
        let suits = |it: &DiagramName| it.family() == form.family() && it.suits(self.scenario());
        self.forms[index] = later.find(suits).unwrap_or(form.family());
    }

    /// Does what a dialog was for.
    fn grant(&mut self, request: LabRequest, text: &str) -> Reply {
        let state = match request {
            LabRequest::Edit(edit) => match edit.apply(text, self.scenario()) {
                Ok(scenario) if edit == Edit::StartAfresh => LabState::new(&scenario, ""),
                Ok(scenario) => self.history.now.restated(&scenario),
                Err(refusal) => return Reply::Refused(Some(refusal.as_a_sentence())),
            },
            LabRequest::Load(problem, name) => LabState::opening(*problem, &name),
            LabRequest::Reset => self.opened.clone(),
            LabRequest::Aim(slider) => return self.aim(slider, text),
            LabRequest::Save if text.trim().is_empty() => return Reply::refusing("type a name"),
            LabRequest::Save => {
                self.saving = text.trim().to_owned();
                return self.export(false);
            }
            LabRequest::Replace => return self.export(true),
        };
        self.dialog = None;
        self.history.change_to(state, None);
        Reply::Done
    }

    fn is_saving_a_picture(&self) -> bool {
        Export::is_a_picture(Path::new(&self.saving))
    }

    fn export(&self, replaces: bool) -> Reply {
        let content = if self.is_saving_a_picture() {
            ExportContent::Picture(self.first_diagram_alone())
        } else {
            ExportContent::Problem(write_problem(self.scenario(), self.pinned()))
        };
        Reply::Save(Export { name: self.saving.clone(), content, replaces })
    }
}

fn is_unchanged(before: &Scenario, after: &Scenario) -> bool {
    let is_same_model = std::ptr::eq(before.model(), after.model())
        || before.model().givens() == after.model().givens();
    is_same_model
        && before.observed() == after.observed()
        && before.question() == after.question()
        && before.also_asked() == after.also_asked()
}

impl Activity for Lab {
    fn update(&mut self, command: Command, context: &TutorContext) -> Reply {
        self.history.now.sandbox.set_moment(command.moment());
        match command {
            Command::Submit(_) | Command::Choose(_) => {
                let scenario = self.history.now.sandbox.scenario();
                let Some(dialog) = &mut self.dialog else { return Reply::Done };
                return match dialog.answer(command, scenario, context) {
                    Ok(Some((request, text))) => self.grant(request, &text),
                    Ok(None) => Reply::Done,
                    Err(error) => Reply::Refused(Some(Diagnostics::in_brief(&error))),
                };
            }
            Command::Adjust(adjustment) => return self.adjust(&adjustment),
            Command::Type(slider, text) => {
                return self
                    .sandbox()
                    .typing(slider, &text)
                    .map_or_else(Reply::refusing, |it| self.adjust(&it));
            }
            Command::Select(slider) => self.history.now.sandbox.selected = Some(slider),
            Command::Turn(by) => self.first = self.diagram(by).0,
            Command::Show(name) => {
                if let Err(reason) = name.check(self.scenario()) {
                    return Reply::refusing(reason);
                }
                self.first =
                    self.forms.iter().position(|form| form.family() == name.family()).unwrap_or(0);
                self.forms[self.first] = name;
            }
            Command::NextForm => self.next_form(),
            Command::Undo => return self.undo(),
            Command::Redo => {
                if !self.history.redo() {
                    return Reply::refusing("there is nothing to redo");
                }
            }
            Command::Pin => self.pin(),
            Command::Aim if self.scenario().sliders().is_empty() => {
                return Reply::refusing("there is no slider to aim with");
            }
            Command::Aim => {
                self.dialog =
                    Some(OpenDialog::aim(self.sandbox().selected.unwrap_or(0), self.scenario()))
            }
            Command::Edit => self.dialog = Some(OpenDialog::edits(self.scenario())),
            Command::Save => self.dialog = Some(OpenDialog::save(&self.history.now.name)),
            Command::Saved(false) => self.dialog = Some(OpenDialog::taken(&self.saving)),
            Command::Saved(true) => {
                if !self.is_saving_a_picture() {
                    self.history.now.name = self.saving.clone();
                }
                self.dialog = None;
            }
            Command::Cancel => self.dialog = None,
            Command::Moment(_) | Command::OpenLab => {}
            Command::Pick(_)
            | Command::Estimate(_)
            | Command::SetAside
            | Command::CannotTell
            | Command::Hint
            | Command::TakeOffer
            | Command::Play(_)
            | Command::Advance
            | Command::Next
            | Command::Back => return Reply::refusing("that is for a lesson"),
        }
        Reply::Done
    }

    fn chart(&self, index: usize) -> Option<Chart> {
        self.show_chart(index)
    }

    fn view(&self) -> StepView {
        self.show()
    }

    fn scenario(&self) -> &Scenario {
        self.sandbox().scenario()
    }

    fn example(&self, term: &GlossaryEntry) -> Option<Prose> {
        term.example(self.scenario(), &|_| true)
    }

    fn copy(&self) -> Box<dyn Activity> {
        Box::new(self.clone())
    }

    fn take_changes(&mut self) -> Vec<ProgressChange> {
        self.history.take_changes()
    }
}

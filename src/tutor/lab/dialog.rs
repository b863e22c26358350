//! The lab's menus and prompts, for all that a slider cannot change.

use super::Edit;
use crate::lesson::{Lesson, NamedScenario, ProblemFile, preview_problem};
use crate::scenario::{Scenario, VariableKind};
use crate::text::{clip, printable};
use crate::tutor::SavedProblem;
use crate::tutor::{Command, Dialog, TutorContext};

/// The most earlier problems that are offered.
const EARLIER: usize = 30;

const SAVE_AS: &str = "Save as a name, or NAME.svg for this diagram";

/// What a dialog asks the lab to do.
#[derive(Clone)]
pub(super) enum LabRequest {
    Edit(Edit),
    /// Opens a problem that has this name.
    Load(Box<ProblemFile>, String),
    /// Moves this slider to where it gives a result.
    Aim(usize),
    Save,
    /// Saves after all, over the file that is there.
    Replace,
    Reset,
}

/// Where picking an item leads.
#[derive(Clone)]
pub(super) enum ItemAction {
    Done(LabRequest),
    /// To a prompt with this title, and some text to start from.
    Prompt(&'static str, String, LabRequest),
    /// To a menu that is made only if it is wanted.
    Menu(&'static str, fn(&Scenario, &TutorContext) -> Items),
    /// To the scenarios of the lesson at this position in the course.
    Lesson(usize),
    /// To a problem that is solved only if it is wanted, and the name to give it.
    Problem(SavedProblem, String),
}

type Items = Vec<(String, ItemAction)>;

/// The dialog that is open.
#[derive(Clone)]
pub(super) enum OpenDialog {
    Menu(String, Items),
    Prompt(String, String, LabRequest),
}

fn prompt(title: &'static str, text: impl Into<String>, edit: Edit) -> ItemAction {
    ItemAction::Prompt(title, text.into(), LabRequest::Edit(edit))
}

fn done(edit: Edit) -> ItemAction {
    ItemAction::Done(LabRequest::Edit(edit))
}

impl OpenDialog {
    /// The menu of all changes.
    pub fn edits(scenario: &Scenario) -> Self {
        let (table, question) = (scenario.table_size(), scenario.write(scenario.question()));
        let form = if scenario.model().is_counted() {
            ("Enter rates instead of counts", Edit::UseRates)
        } else {
            ("Enter counts instead of rates", Edit::UseCounts)
        };
        let items = [
            (true, "Ask another question…", prompt("Question", question, Edit::Ask)),
            (
                true,
                "Add a statement…",
                prompt("Statement, as in P(a | b) = 20%", "", Edit::AddStatement),
            ),
            (
                true,
                "Change a statement…",
                ItemAction::Menu("Change", |it, _| {
                    statements(it, |at, text| prompt("Statement", text, Edit::ChangeStatement(at)))
                }),
            ),
            (
                true,
                "Remove a statement…",
                ItemAction::Menu("Remove", |it, _| {
                    statements(it, |at, _| done(Edit::RemoveStatement(at)))
                }),
            ),
            (true, "Rename…", ItemAction::Menu("Rename", |it, _| names(it))),
            (
                table.is_some(),
                "Add a hypothesis…",
                prompt("Name of the new hypothesis", "", Edit::AddValue(0)),
            ),
            (
                table.is_some(),
                "Add an outcome…",
                prompt("Name of the new outcome", "", Edit::AddValue(1)),
            ),
            (
                table.is_some_and(|it| it != (2, 2)),
                "Remove a hypothesis or an outcome…",
                ItemAction::Menu("Remove", |it, _| removable(it)),
            ),
            (table.is_some(), form.0, done(form.1)),
            (
                table.is_some() || !scenario.model().is_counted(),
                "Set the population…",
                prompt("Population", "", Edit::Population),
            ),
            (
                true,
                "Start a new problem…",
                prompt("Statements, with ; between them", "", Edit::StartAfresh),
            ),
            (
                true,
                "Start from a lesson's scenario…",
                ItemAction::Menu("Start from", |_, context| lessons(context)),
            ),
            (
                true,
                "Open a saved problem…",
                ItemAction::Menu("Saved problems", |_, context| named(context)),
            ),
            (
                true,
                "Open an earlier problem…",
                ItemAction::Menu("Earlier problems", |_, context| earlier(context)),
            ),
            (true, "Reset everything", ItemAction::Done(LabRequest::Reset)),
        ];
        Self::Menu(
            "Edit".to_owned(),
            items
                .into_iter()
                .filter(|it| it.0)
                .map(|(_, label, lead)| (label.to_owned(), lead))
                .collect(),
        )
    }

    /// The prompt for a name to save under.
    pub fn save(name: &str) -> Self {
        Self::Prompt(SAVE_AS.to_owned(), name.to_owned(), LabRequest::Save)
    }

    /// The question of whether to replace a file. The safe answer comes first.
    pub fn taken(name: &str) -> Self {
        let items = vec![
            (
                "Keep it, and choose another name".to_owned(),
                ItemAction::Prompt(SAVE_AS, name.to_owned(), LabRequest::Save),
            ),
            ("Replace it".to_owned(), ItemAction::Done(LabRequest::Replace)),
        ];
        Self::Menu(format!("“{}” is there already", clip(name, 40)), items)
    }

    /// The prompt for a result to aim for.
    pub fn aim(slider: usize, scenario: &Scenario) -> Self {
        let [label, question] =
            [scenario.label(slider), scenario.write(scenario.question())].map(|it| clip(&it, 26));
        Self::Prompt(
            format!("Move “{label}” until {question} is"),
            String::new(),
            LabRequest::Aim(slider),
        )
    }

    pub fn view(&self) -> Dialog {
        match self {
            Self::Menu(title, items) => {
                Dialog::Menu(title.clone(), items.iter().map(|it| it.0.clone()).collect())
            }
            Self::Prompt(title, text, _) => Dialog::Prompt(title.clone(), text.clone()),
        }
    }

    /// Takes a pick or some text, and returns the request and its text once there is one.
    pub fn answer(
        &mut self,
        command: Command,
        scenario: &Scenario,
        context: &TutorContext,
    ) -> anyhow::Result<Option<(LabRequest, String)>> {
        let picked = match (&*self, command) {
            (Self::Prompt(.., request), Command::Submit(text)) => {
                return Ok(Some((request.clone(), text)));
            }
            (Self::Menu(_, items), Command::Choose(index)) if index < items.len() => {
                items[index].1.clone()
            }
            _ => return Ok(None),
        };
        let done = |request| Ok(Some((request, String::new())));
        *self = match picked {
            ItemAction::Done(request) => return done(request),
            ItemAction::Problem(saved, name) => {
                return done(LabRequest::Load(saved.read()?.into(), name));
            }
            ItemAction::Prompt(title, text, request) => {
                Self::Prompt(title.to_owned(), text, request)
            }
            ItemAction::Menu(title, items) => {
                Self::Menu(title.to_owned(), items(scenario, context))
            }
            ItemAction::Lesson(at) => {
                let lesson = context.course.entries[at].load()?;
                Self::Menu(lesson.header().title.clone(), scenarios(&lesson))
            }
        };
        Ok(None)
    }
}

fn statements(scenario: &Scenario, lead: fn(usize, String) -> ItemAction) -> Items {
    scenario
        .statements()
        .into_iter()
        .enumerate()
        .map(|(at, line)| (line.text.clone(), lead(at, line.text)))
        .collect()
}

fn names(scenario: &Scenario) -> Items {
    let vocabulary = scenario.vocabulary();
    let own = vocabulary.named_values().filter(|(_, variable, value)| {
        vocabulary.variables()[*variable].kind != VariableKind::YesOrNo || *value == 0
    });
    let values = own.map(|(name, variable, value)| {
        (name.text.clone(), prompt("New name", "", Edit::Rename(variable, value)))
    });
    values
        .chain([(
            vocabulary.unit.many.clone(),
            prompt("What is counted, as in person/people", "", Edit::RenameUnit),
        )])
        .collect()
}

fn removable(scenario: &Scenario) -> Items {
    let values = scenario
        .vocabulary()
        .named_values()
        .filter(|(_, variable, _)| scenario.vocabulary().sizes()[*variable] > 2);
    values
        .map(|(name, variable, value)| {
            (name.text.clone(), done(Edit::RemoveValue(variable, value)))
        })
        .collect()
}

fn lessons(context: &TutorContext) -> Items {
    let entries = context.course.entries.iter().enumerate();
    entries.map(|(at, entry)| (entry.header().title.clone(), ItemAction::Lesson(at))).collect()
}

fn scenarios(lesson: &Lesson) -> Items {
    let item = |named: &NamedScenario| {
        let problem = ProblemFile::from(lesson.problem(Some(&named.key)).ok()?);
        Some((
            named.title.clone(),
            ItemAction::Done(LabRequest::Load(problem.into(), String::new())),
        ))
    };
    lesson.scenarios().iter().filter_map(item).collect()
}

fn named(context: &TutorContext) -> Items {
    let item = |saved: SavedProblem| {
        let name = saved.title().to_owned();
        (
            format!("{}: {}", printable(&name), preview_problem(&saved.text)),
            ItemAction::Problem(saved, name),
        )
    };
    (context.named)().into_iter().map(item).collect()
}

fn earlier(context: &TutorContext) -> Items {
    let item = |saved: SavedProblem| {
        (preview_problem(&saved.text), ItemAction::Problem(saved, String::new()))
    };
    (context.kept)(EARLIER).into_iter().map(item).collect()
}

//! Lessons as data: the validated form, the loader that builds it from TOML, live text, and
//! courses.

mod condition;
mod course;
mod diagram_name;
mod expression;
mod game;
mod glossary;
mod lazy;
mod load;
mod lookup;
mod picture;
mod problem_file;
mod setup;
mod skill;
mod source;
mod step;
mod template;

pub use condition::Goal;
pub use course::{Course, CourseEntry};
pub use diagram_name::DiagramName;
pub use expression::{Expression, Scope};
pub use game::{Game, PaidClue, PlayerChoice};
pub use glossary::{GlossaryEntry, glossary};
pub use lazy::LazyLesson;
pub use load::Diagnostics;
pub use lookup::ScenarioLookup;
pub use picture::{GlyphMix, Picture, PicturePart};
pub use problem_file::{ProblemFile, preview_problem, read_problem, write_problem};
pub use setup::StoryNumber;
pub use skill::Skill;
pub use source::SourceFile;
pub use step::{Choice, CrowdCaption, DiagramChoice, Prediction, Sliders, Step, Task, Tools};
pub use template::Template;

use crate::scenario::Scenario;

/// What a menu needs to know about a lesson.
#[derive(Clone, Debug, Default)]
pub struct LessonHeader {
    /// The name that progress is saved under.
    pub id: String,
    /// The title.
    pub title: String,
    /// One sentence on what it teaches.
    pub summary: String,
    /// The skills to come back to it for.
    pub teaches: Vec<Skill>,
    /// How many times it has been rewritten, from 1. Someone who finished an earlier edition is told of the new one.
    pub edition: u64,
}

/// A scenario as a lesson declares it.
#[derive(Clone, Debug)]
pub struct NamedScenario {
    /// The name that steps use for it.
    pub key: String,
    /// The name that the learner sees.
    pub title: String,
    /// Its names and numbers.
    pub scenario: Scenario,
}

/// A lesson that has passed every check. It has at least one scenario and one step.
#[derive(Clone, Debug)]
pub struct Lesson {
    header: LessonHeader,
    scenarios: Vec<NamedScenario>,
    steps: Vec<Step>,
}

impl Lesson {
    /// Reads and checks a lesson, reporting every problem it can find.
    pub fn load(source: &SourceFile) -> Result<Self, Diagnostics> {
        load::lesson(source, load::CheckDepth::FormAndPlay)
    }

    /// A lesson made by a program, on the scenario of its last step.
    pub fn generated(title: &str, lead_in: Option<Step>, last: Step) -> Self {
        let scenario = last.scenario().clone();
        Self {
            header: LessonHeader { title: title.to_owned(), ..LessonHeader::default() },
            scenarios: vec![NamedScenario {
                key: String::new(),
                title: title.to_owned(),
                scenario,
            }],
            steps: lead_in.into_iter().chain([last]).collect(),
        }
    }

    /// Its id, title and summary.
    pub fn header(&self) -> &LessonHeader {
        &self.header
    }

    /// Its scenarios, in the order of the file.
    pub fn scenarios(&self) -> &[NamedScenario] {
        &self.scenarios
    }

    /// Its steps.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// One of its scenarios, or else the first, with the question of the first step that uses it as it stands.
    pub fn problem(&self, name: Option<&str>) -> anyhow::Result<Scenario> {
        let named = name
            .map_or(Ok(&self.scenarios[0]), |it| self.scenarios.find(it))
            .map_err(anyhow::Error::msg)?;
        let is_about_it = |step: &&Step| {
            step.titles[0] == named.title
                && step.scenario().model().givens() == named.scenario.model().givens()
        };
        Ok(match self.steps.iter().find(is_about_it) {
            Some(step) => step.scenario().clone(),
            None => named.scenario.after_first_outcome()?,
        })
    }

    /// Where the step with this id stands.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }
}

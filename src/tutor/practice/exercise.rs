//! One generated problem, and the steps that pose it with more help or less.

use crate::engine::{Quantity, Value};
use crate::lesson::{Choice, DiagramName, Lesson, Skill, Step, Task, Template};
use crate::number::{places_for, round_to_places};
use crate::scenario::Scenario;
use crate::text::capitalized;
use crate::tutor::advice::advice;
use crate::tutor::mistakes;
use crate::tutor::task::why_open;
use crate::tutor::working::working_in_words;

/// A problem whose counts are whole and whose recognised answers all differ.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The name of its story.
    pub title: String,
    /// What it practises.
    pub skill: Skill,
    pub(super) text: Template,
    /// The question.
    pub question: String,
    /// What is wanted.
    pub wanted: WantedAnswer,
    /// Its numbers.
    pub scenario: Scenario,
}

/// What a problem is answered with.
#[derive(Clone, Debug)]
pub enum WantedAnswer {
    /// A number, and what it is in the question's own words: `the chance that it is cracked`.
    Number(Quantity, String),
    /// One of some sentences.
    Choice(Vec<Choice>),
}

/// How much is done for the learner, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tutor) enum Support {
    /// The tree is drawn, and they fill it.
    Fill,
    /// They choose the groups in it.
    Select,
    /// They place the story's numbers.
    Setup,
    /// They have a story and an empty field, and can ask for help.
    Alone,
    /// They cannot.
    Test,
}

impl Exercise {
    /// The facts.
    pub fn story(&self) -> String {
        self.text.render(std::slice::from_ref(&self.scenario)).text.trim_end().to_owned()
    }

    /// The sentences to choose from, if it has any.
    pub fn options(&self) -> Vec<String> {
        let WantedAnswer::Choice(choices) = &self.wanted else { return Vec::new() };
        choices.iter().map(|it| it.text.render(&[]).text).collect()
    }

    /// The answer in a sentence, and how it is found.
    pub fn solution(&self) -> [String; 2] {
        match &self.wanted {
            WantedAnswer::Number(asked, _) if self.scenario.value(asked) == Value::Open => {
                ["It can't be told.".to_owned(), why_open(asked, &self.scenario)]
            }
            WantedAnswer::Number(asked, words) => {
                let verb = if matches!(asked, Quantity::Odds(_)) { "are" } else { "is" };
                let answer =
                    format!("{} {verb} {}.", capitalized(words), self.scenario.in_brief(asked));
                [answer, working_in_words(asked, &self.scenario).lines.join(" ")]
            }
            WantedAnswer::Choice(choices) => {
                let right = choices.iter().find(|it| it.correct);
                right.map_or_default(|it| {
                    [format!("{}.", it.text.render(&[])), it.why.render(&[]).text]
                })
            }
        }
    }

    /// Whether the answer and the recognised mistakes can be told apart at two digits.
    pub(super) fn is_fair(&self) -> bool {
        let WantedAnswer::Number(asked, _) = &self.wanted else { return true };
        let wrong = mistakes(asked, &self.scenario).into_iter().map(|mistake| mistake.value);
        let answers = wrong.chain(self.scenario.value(asked).to_ratio());
        let rounded: Vec<_> = answers.map(|it| round_to_places(&it, places_for(&it, 2))).collect();
        (1..rounded.len()).all(|at| !rounded[..at].contains(&rounded[at]))
    }

    /// The problem as steps, with as much of that support as suits it.
    pub(in crate::tutor) fn posed(&self, support: Support) -> Lesson {
        let bare = Step {
            prompt: Template::plain(&self.question),
            skill: Some(self.skill),
            ..Step::new("solve", self.text.clone(), self.scenario.clone())
        };
        let asked = match &self.wanted {
            WantedAnswer::Choice(choices) => {
                return Lesson::generated(
                    &self.title,
                    None,
                    Step { task: Task::Choose(choices.clone()), ..bare },
                );
            }
            WantedAnswer::Number(asked, _) => asked.clone(),
        };
        let is_open = self.scenario.value(&asked) == Value::Open;
        let step = Step {
            marked: asked.chance().is_some(),
            hints: if is_open {
                Vec::new()
            } else {
                vec![Template::plain(advice(&asked, &self.scenario))]
            },
            ends_with_working: support < Support::Test,
            task: Task::Ask(asked.clone()),
            ..bare
        };
        let (tree, has_tree) = (vec![DiagramName::Tree.into()], step.story_numbers().is_ok());
        let is_a_chance = matches!(asked, Quantity::Probability(_));
        let (lead_in, last) = match support {
            _ if !has_tree || support == Support::Test => (None, step),
            Support::Fill if !is_open => (Some(self.filling()), Step { diagrams: tree, ..step }),
            Support::Select if !is_open && is_a_chance => {
                (None, Step { diagrams: tree, task: Task::Select(asked), ..step })
            }
            Support::Setup if is_a_chance => (None, Step { task: Task::Setup(asked), ..step }),
            _ => (None, Step { offered: tree, ..step }),
        };
        Lesson::generated(&self.title, lead_in, last)
    }

    /// A tree to fill, as far as the question needs it.
    fn filling(&self) -> Step {
        let scenario = &self.scenario;
        let first = scenario.branches().into_iter().take(1);
        let counts =
            first.chain(scenario.leaves_to_count()).map(|branch| Quantity::Count(branch.event));
        Step {
            diagrams: vec![DiagramName::Tree.into()],
            marked: false,
            task: Task::Fill(counts.collect()),
            ..Step::new(
                "fill",
                Template::plain(format!("{} {}", self.story(), self.question)),
                scenario.clone(),
            )
        }
    }
}

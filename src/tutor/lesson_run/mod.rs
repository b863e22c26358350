//! A learner's way through one lesson, or through one generated problem.

mod show;
mod travel;

use std::collections::BTreeMap;
use std::rc::Rc;

use super::task::{Attempt, Help};
use super::{
    Activity, Command, Guess, Lab, LessonRecord, Progress, ProgressChange, Reply, ScenarioChange,
    ScenarioSandbox, StepCompletion, StepRecord, StepView, Tone, TutorContext,
};
use crate::chart::Chart;
use crate::lesson::{
    CourseEntry, DiagramName, GlossaryEntry, LazyLesson, Lesson, Sliders, Step, Task,
};
use crate::scenario::Scenario;
use crate::text::Prose;

/// An open lesson.
#[derive(Clone, Debug)]
pub struct LessonRun {
    lesson: Rc<LazyLesson>,
    /// The name that progress is saved under. Generated problems have none.
    key: Option<String>,
    index: usize,
    step: Rc<Step>,
    sandbox: ScenarioSandbox,
    attempt: Attempt,
    /// How many times the diagrams have been turned, and one that was asked for by name.
    turns: isize,
    requested: Option<DiagramName>,
    /// Tasks already begun, which are as they were left when the learner looks back.
    begun: BTreeMap<usize, Rc<(Attempt, Option<ScenarioSandbox>)>>,
    /// The step that was left last.
    left: Option<Rc<Step>>,
    /// What was done on earlier days, and since.
    record: LessonRecord,
    changes: Vec<ProgressChange>,
}

impl LessonRun {
    /// Opens a lesson at step `number`, counted from 1, or else where the learner stopped.
    pub fn open(
        entry: &CourseEntry,
        number: Option<usize>,
        progress: &Progress,
    ) -> anyhow::Result<Self> {
        let (lesson, record) =
            (entry.open()?, progress.lessons.get(&entry.key).cloned().unwrap_or_default());
        let (ids, length) = (lesson.ids(), lesson.ids().len());
        let was_skipped = |id: &String| {
            record.steps.get(id).is_some_and(|it| it.completion == StepCompletion::Skipped)
        };
        let index = match (number, &record.at) {
            (Some(number @ 1..), _) if number <= length => number - 1,
            (Some(number), _) => {
                anyhow::bail!("there is no step {number}; choose from 1 to {length}")
            }
            // If the step has been renamed or removed, its number is the best guide.
            (None, Some(id)) => {
                ids.iter().position(|it| it == id).unwrap_or(record.number.clamp(1, length) - 1)
            }
            (None, None) => ids.iter().position(was_skipped).unwrap_or(0),
        };
        let step = lesson.step(index)?;
        let mut run =
            Self { key: Some(entry.key.clone()), record, ..Self::at(lesson, index, step.clone()) };
        run.arrive(index, step, false);
        Ok(run)
    }

    /// Opens a lesson whose progress is not saved, at a position from 0.
    pub fn new(lesson: Lesson, index: usize) -> Self {
        let step = lesson.steps()[index].clone();
        Self::at(lesson.into(), index, step.into())
    }

    fn at(lesson: LazyLesson, index: usize, step: Rc<Step>) -> Self {
        let mut sandbox = sandbox_for(&step);
        let attempt = Attempt::new(&step, &mut sandbox);
        Self {
            lesson: lesson.into(),
            key: None,
            index,
            step,
            sandbox,
            attempt,
            turns: 0,
            requested: None,
            begun: BTreeMap::new(),
            left: None,
            record: LessonRecord::default(),
            changes: Vec::new(),
        }
    }

    /// The same run with one try at its question, and no help.
    pub(super) fn strict(mut self) -> Self {
        self.attempt.help = Help::Withheld;
        self
    }

    /// The current step.
    pub fn step(&self) -> &Step {
        &self.step
    }

    /// Whether its task was done right first time.
    pub(super) fn is_right(&self) -> bool {
        self.attempt.completion().is_some_and(|(completion, _)| completion == StepCompletion::Right)
    }

    fn can_slide(&self) -> bool {
        self.step().sliders == Sliders::Live && !self.is_locked()
    }

    /// Whether the numbers must keep still, for a question or for a crowd that has yet to come to rest.
    fn is_locked(&self) -> bool {
        let is_walking = matches!(self.step().task, Task::Crowd(_))
            && self.sandbox.moment().is_some_and(|it| it < 1.0);
        self.attempt.is_locked() || is_walking
    }

    fn adjust(&mut self, adjustment: &ScenarioChange) -> Reply {
        let (step, is_free) = (self.step(), !self.attempt.is_locked());
        let is_allowed = match adjustment {
            ScenarioChange::Slide(slider, _) => self.can_slide() && step.movable.contains(slider),
            ScenarioChange::Observe(_) | ScenarioChange::TakeBack => is_free && step.tools.observe,
            ScenarioChange::Draw(_) => is_free && step.tools.draw,
            ScenarioChange::Reset => is_free,
        };
        if !is_allowed {
            return Reply::refusing("that cannot be changed just now");
        }
        self.attend(|attempt, step, sandbox| {
            let said = sandbox.adjust(adjustment);
            attempt.review(step, sandbox);
            said.map_or_else(Reply::refusing, |said| said.map_or(Reply::Done, Reply::Notice))
        })
    }

    /// Lets the attempt act, and records the task if that ends it.
    fn attend<T>(&mut self, act: impl FnOnce(&mut Attempt, &Step, &mut ScenarioSandbox) -> T) -> T {
        let (was_open, had_failed) = (self.attempt.is_open(), self.attempt.has_failed);
        let result = act(&mut self.attempt, &self.step, &mut self.sandbox);
        self.changes.extend(
            self.attempt
                .slips
                .drain(..)
                .map(|(slip, was_made)| ProgressChange::Slip { slip, was_made }),
        );
        // A miss counts at once, in case the learner leaves. A right answer with help, or a skip, says
        // little either way.
        let right = was_open && self.is_right();
        if right || (self.attempt.has_failed && !had_failed) {
            self.changes
                .extend(self.step().skill.map(|skill| ProgressChange::Skill { skill, right }));
        }
        if let Some((completion, guess)) = self.attempt.completion().filter(|_| was_open) {
            self.note(StepRecord { completion, guess: guess.cloned() });
            // Someone who has come back for what they skipped need not go to the end again.
            if self.record.undone > 0 {
                self.record_the_end();
            }
            if let Some(guess) = self
                .earlier_guess()
                .filter(|it| it.billionths.is_none())
                .map(|it| format!("Your hunch was {}.", it.said))
            {
                let (tone, prose) = self
                    .attempt
                    .note
                    .take()
                    .map_or((Tone::Neutral, Prose::default()), |it| (it.tone, it.prose));
                self.attempt.say(tone, prose.then(guess.into()));
            }
        }
        result
    }

    fn guess_at(&self, id: &str) -> Option<&Guess> {
        self.record.steps.get(id)?.guess.as_ref()
    }

    /// The first guess at the question that this step has answered, on the numbers now on show.
    fn earlier_guess(&self) -> Option<&Guess> {
        let (asked, now) =
            (self.step().answered().filter(|_| !self.attempt.is_open())?, self.sandbox.scenario());
        let asks_the_same = |step: Rc<Step>| {
            matches!(&step.task, Task::Guess(guessed) if step.scenario().resolved(guessed) == now.resolved(asked))
                && step.scenario().model().givens() == now.model().givens()
        };
        let mut guesses =
            (0..self.index).filter_map(|at| Some((at, self.guess_at(&self.lesson.ids()[at])?)));
        guesses
            .find(|(at, _)| self.lesson.step(*at).is_ok_and(asks_the_same))
            .map(|(_, guess)| guess)
    }

    fn note(&mut self, record: StepRecord) {
        let step = self.step().id.clone();
        self.record.note(&step, record.clone());
        self.changes.extend(self.key.clone().map(|lesson| ProgressChange::Step {
            lesson,
            step,
            record,
        }));
    }

    fn done(&self, id: &str) -> Option<StepCompletion> {
        self.record.steps.get(id).map(|it| it.completion).filter(|it| *it > StepCompletion::Skipped)
    }
}

fn sandbox_for(step: &Step) -> ScenarioSandbox {
    let mut sandbox = ScenarioSandbox::new(step.scenarios.clone(), step.tools.draw);
    sandbox.selected = step.movable.first().copied();
    sandbox
}

impl Activity for LessonRun {
    fn update(&mut self, command: Command, context: &TutorContext) -> Reply {
        self.sandbox.set_moment(command.moment());
        match command {
            Command::Advance => self.attend(Attempt::move_crowd),
            Command::Play(made) => {
                self.attend(|attempt, step, sandbox| attempt.play(made, step, sandbox))
            }
            Command::Submit(text) => {
                let was_read =
                    self.attend(|attempt, step, sandbox| attempt.answer(&text, step, sandbox));
                return if was_read { Reply::Done } else { Reply::Refused(None) };
            }
            Command::Estimate(percent) => {
                self.attend(|attempt, step, sandbox| attempt.estimate(percent, step, sandbox))
            }
            Command::Choose(index) => {
                self.attend(|attempt, step, sandbox| attempt.choose(index, step, sandbox))
            }
            Command::Hint if self.attempt.help_label(self.step()).is_none() => {
                return Reply::refusing("there is no hint here");
            }
            Command::Hint => self.attend(Attempt::hint),
            Command::TakeOffer | Command::Show(_) | Command::OpenLab
                if self.attempt.is_strict() =>
            {
                return Reply::refusing("there is no help in the test");
            }
            Command::TakeOffer => self.attend(|attempt, step, _| attempt.take_offer(step)),
            Command::Pick(picks) => {
                self.attend(|attempt, step, sandbox| attempt.pick(&picks, step, sandbox))
            }
            Command::SetAside => {
                self.attend(|attempt, step, sandbox| attempt.place(None, step, sandbox))
            }
            Command::CannotTell => self.attend(Attempt::cannot_tell),
            Command::Show(name) => return self.request(name),
            Command::OpenLab => {
                if self.attempt.is_locked() {
                    self.attempt.note_help();
                }
                return Reply::Open(Box::new(Lab::new(self.sandbox.scenario())));
            }
            Command::Next => return self.next(context.course),
            Command::Back if self.index > 0 => return self.leave_for(self.index - 1, true),
            Command::Adjust(adjustment) => return self.adjust(&adjustment),
            Command::Undo => return self.adjust(&ScenarioChange::TakeBack),
            Command::Type(slider, text) => {
                return self
                    .sandbox
                    .typing(slider, &text)
                    .map_or_else(Reply::refusing, |it| self.adjust(&it));
            }
            Command::Select(slider) => self.sandbox.selected = Some(slider),
            Command::Turn(by) => (self.turns, self.requested) = (self.turns + by, None),
            Command::Back | Command::Cancel | Command::Moment(_) => {}
            Command::NextForm
            | Command::Redo
            | Command::Edit
            | Command::Save
            | Command::Saved(_)
            | Command::Pin
            | Command::Aim => {
                return Reply::refusing("that is for the lab");
            }
        }
        Reply::Done
    }

    fn view(&self) -> StepView {
        self.show()
    }

    fn chart(&self, index: usize) -> Option<Chart> {
        self.show_chart(index)
    }

    fn scenario(&self) -> &Scenario {
        self.sandbox.scenario()
    }

    /// While a question is open, an example can only repeat what the learner has been told.
    fn example(&self, term: &GlossaryEntry) -> Option<Prose> {
        let (scenario, mask) = (self.sandbox.scenario(), &self.attempt.marking.mask);
        let is_secret = self.attempt.is_locked() || !mask.is_empty();
        term.example(scenario, &|quantity| !is_secret || mask.is_told(quantity, scenario))
    }

    fn copy(&self) -> Box<dyn Activity> {
        Box::new(self.clone())
    }

    fn take_changes(&mut self) -> Vec<ProgressChange> {
        std::mem::take(&mut self.changes)
    }

    fn lesson_key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// It stays on the step with the same id.
    fn reload(&mut self, lesson: Lesson) {
        let index =
            lesson.position(&self.step.id).unwrap_or(self.index.min(lesson.steps().len() - 1));
        let step = lesson.steps()[index].clone();
        self.lesson = Rc::new(lesson.into());
        self.begun.clear();
        self.arrive(index, step.into(), false);
    }
}

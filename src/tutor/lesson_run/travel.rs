//! Going from one step to another, and reaching the end.

use std::rc::Rc;

use super::{LessonRun, sandbox_for};
use crate::lesson::{Course, Step, Task};
use crate::scenario::Scenario;
use crate::tutor::task::Attempt;
use crate::tutor::{ProgressChange, Reply, StepCompletion, StepRecord};

impl LessonRun {
    /// Goes on a step, skipping any open task.
    pub(super) fn next(&mut self, course: &Course) -> Reply {
        if self.attempt.completion().is_none() {
            self.note(StepRecord {
                completion: if self.attempt.is_open() {
                    StepCompletion::Skipped
                } else {
                    StepCompletion::Seen
                },
                guess: None,
            });
        }
        if self.index + 1 < self.lesson.ids().len() {
            // Somebody who has finished a lesson and opens it again wants to do it again, or else to see what is new.
            let recall = !self.record.finished || self.record.is_outdated(self.lesson.header());
            // The steps of a generated problem are one problem, so help with any is help with it.
            let had_help = self.key.is_none()
                && self.attempt.completion().is_some_and(|it| it.0 != StepCompletion::Right)
                && matches!(self.step().task, Task::Fill(_));
            let reply = self.leave_for(self.index + 1, recall);
            if had_help {
                self.attempt.note_help();
            }
            return reply;
        }
        let left = self.record_the_end();
        let words = match (&self.lesson.header().title, left) {
            (title, 0) => format!("You have finished “{title}”."),
            (title, 1) => format!("That is the end of “{title}”. One step is left to do."),
            (title, left) => format!("That is the end of “{title}”. {left} steps are left to do."),
        };
        Reply::Finished(words + &self.way_on(course))
    }

    /// Records that the end has been reached, and returns how many steps are left to do.
    pub(super) fn record_the_end(&mut self) -> usize {
        let has_a_task =
            |at| self.lesson.step(at).is_ok_and(|step| !matches!(step.task, Task::Read));
        let ids = self.lesson.ids().iter().enumerate();
        let undone: Vec<String> = ids
            .filter(|(at, id)| self.done(id).is_none() && has_a_task(*at))
            .map(|(_, id)| id.clone())
            .collect();
        let (left, edition) = (undone.len(), self.lesson.header().edition);
        self.changes.extend(self.key.clone().map(|lesson| ProgressChange::Ended {
            lesson,
            edition,
            undone,
        }));
        left
    }

    /// Where the short path leads, for a lesson that is on it.
    fn way_on(&self, course: &Course) -> String {
        let path = (1..).zip(&course.entries).filter(|(_, it)| it.is_on_short_path);
        let mut rest = path.skip_while(|(_, it)| Some(&it.key) != self.key.as_ref());
        match (rest.next(), rest.next()) {
            (None, _) => String::new(),
            (Some(_), Some((number, next))) => {
                format!(" For the short path, go to lesson {number}, “{}”.", next.header().title)
            }
            (Some(_), None) => " That ends the short path.".to_owned(),
        }
    }

    pub(super) fn leave_for(&mut self, index: usize, recall: bool) -> Reply {
        let step = match self.lesson.step(index) {
            Ok(step) => step,
            Err(problems) => return Reply::refusing(problems),
        };
        if !matches!(self.step().task, Task::Read) {
            // A goal is met only by the numbers as they were left, and a set-up has the learner's own crowd.
            let sandbox = (!self.step().task.is_question() || self.attempt.is_setting_up())
                .then(|| self.sandbox.clone());
            self.begun.insert(self.index, Rc::new((self.attempt.clone(), sandbox)));
        }
        self.free_an_earlier_step();
        self.arrive(index, step, recall);
        Reply::Done
    }

    /// Frees what was worked out for the step before this one. This step's own work has to stay, since
    /// the run may be only a copy that is trying the way ahead.
    fn free_an_earlier_step(&mut self) {
        let Some(earlier) = self.left.replace(self.step.clone()) else { return };
        for model in earlier.scenarios.iter().map(Scenario::model) {
            if !self.step.scenarios.iter().any(|it| std::ptr::eq(it.model(), model)) {
                model.forget();
            }
        }
    }

    /// Opens a step. With `recall`, one that was done on an earlier day is shown as done.
    pub(super) fn arrive(&mut self, index: usize, step: Rc<Step>, recall: bool) {
        let length = self.lesson.ids().len();
        (self.index, self.step, self.turns, self.requested) = (index, step, 0, None);
        let (begun, step) = (self.begun.remove(&self.index), self.step());
        let (attempt, sandbox) = begun.map(Rc::unwrap_or_clone).unzip();
        let mut sandbox = sandbox.flatten().unwrap_or_else(|| sandbox_for(step));
        let attempt = attempt.unwrap_or_else(|| {
            match (Attempt::new(step, &mut sandbox), self.done(&step.id).filter(|_| recall)) {
                (attempt, Some(completion)) => {
                    attempt.done_earlier(step, completion, self.guess_at(&step.id))
                }
                (attempt, None) => attempt,
            }
        });
        (self.sandbox, self.attempt) = (sandbox, attempt);
        let (step, number) = (self.step().id.clone(), self.index + 1);
        self.changes.extend(self.key.clone().map(|lesson| ProgressChange::Arrived {
            lesson,
            step,
            number,
            length,
        }));
    }
}

//! One go at one step's task: what is asked now, and what the tutor says back.

use std::cmp::Ordering;

use super::{Bench, Guess, Mistake, Move, Outcome, Route, Verdict, advice, grade, worked};
use crate::engine::{Event, Mask, Quantity, Value};
use crate::lesson::{Expression, Prediction, Prose, Step, Task, Template, capitalized};
use crate::number::{Bare, read_probability, show};

/// The three things that a number can do, as a prediction offers them.
const MOVEMENTS: [(Ordering, &str, &str); 3] = [
    (Ordering::Greater, "It goes up", "rose"),
    (Ordering::Less, "It goes down", "fell"),
    (Ordering::Equal, "It stays the same", "stayed"),
];

/// The spirit in which something is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// The task is done, and done right.
    Right,
    /// That was not it.
    Wrong,
    /// Help or information.
    Neutral,
}

/// Something that the tutor says.
#[derive(Clone, Debug)]
pub struct Note {
    /// Its spirit.
    pub tone: Tone,
    /// Its words.
    pub prose: Prose,
}

/// What the learner is being asked for.
#[derive(Clone, Debug)]
pub enum Question<'a> {
    /// A value for this quantity.
    Number(&'a Quantity),
    /// One of these answers.
    Pick(Vec<Prose>),
    /// A change to the sliders or the observations.
    Move,
}

/// The state of one task.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    /// How it ended, once it has.
    pub outcome: Option<Outcome>,
    /// The last thing that the tutor said.
    pub note: Option<Note>,
    /// The groups that the last wrong answer was about.
    pub contrast: Vec<Event>,
    /// Whether the diagrams on offer are now shown.
    pub shows_offer: bool,
    /// Whether one wrong answer ends it, and there is no help.
    pub strict: bool,
    /// The choice or the prediction last picked.
    pub picked: Option<usize>,
    /// The first guess, if this is one.
    pub guess: Option<Guess>,
    missed: bool,
    pub(super) helped: bool,
    shown: bool,
    blanks_done: usize,
    hints_used: usize,
}

impl Attempt {
    /// What is being asked now, or `None` when there is nothing left to do.
    pub fn question<'a>(&self, step: &'a Step) -> Option<Question<'a>> {
        match &step.task {
            _ if self.outcome.is_some() => None,
            Task::Read => None,
            Task::Choose(choices) => Some(Question::Pick(
                choices.iter().map(|it| it.text.render(&step.situations)).collect(),
            )),
            Task::Predict(_) if self.picked.is_none() => {
                Some(Question::Pick(MOVEMENTS.map(|(_, answer, _)| answer.into()).to_vec()))
            }
            Task::Predict(_) | Task::Goal(_) => Some(Question::Move),
            task => task.asked().get(self.blanks_done).map(Question::Number),
        }
    }

    /// The question or the goal in words. The tutor words it if the author did not.
    pub fn prompt(&self, step: &Step, bench: &Bench) -> Prose {
        let (situation, own) = (step.situation(), step.prompt.render(bench.situations()));
        let label = |given| situation.scenario().label(given);
        match (&step.task, self.question(step)) {
            (Task::Fill(_), Some(Question::Number(Quantity::Count(event)))) => {
                let those = situation.those(event);
                own.then(format!("Count the {}:", those.trim_start_matches("all ")).into())
            }
            (Task::Predict(Prediction { slider, to, .. }), Some(Question::Move)) => {
                format!("Now move “{}” to {to} and see.", label(*slider)).into()
            }
            _ if !step.prompt.is_empty() => own,
            (Task::Predict(Prediction { watch, slider, to }), _) => format!(
                "If “{}” goes to {to}, what happens to {}?",
                label(*slider),
                watch.write(&step.situations)
            )
            .into(),
            (Task::Goal(goal), _) => format!("Make {}.", goal.write(&step.situations)).into(),
            (Task::Guess(asked) | Task::Ask(asked), _) => {
                format!("What is {}?", situation.write(asked)).into()
            }
            _ => own,
        }
    }

    /// What the screen must not show. A guess stays hidden, because the lesson has yet to answer it.
    pub fn mask(&self, step: &Step) -> Mask {
        let done = if matches!(step.task, Task::Guess(_)) { 0 } else { self.blanks_done };
        let (found, open) = step.task.asked().split_at(done);
        let told = step
            .text
            .shown()
            .filter(|(situation, _)| *situation == 0)
            .map(|(_, quantity)| quantity);
        Mask::new([&step.hidden[..], open].concat(), found.iter().chain(told).cloned().collect())
    }

    /// What asking for help would bring next, if there is any help.
    pub fn help(&self, step: &Step) -> Option<&'static str> {
        match (&step.task, self.question(step)?) {
            (Task::Guess(_), _) | (Task::Predict(_), Question::Pick(_)) => None,
            _ if self.strict => None,
            _ if self.hints_used < step.hints.len() => Some("Show a hint"),
            _ => Some("Show the answer"),
        }
    }

    /// Whether there has been a wrong answer, or the tutor has had to give the right one.
    pub(super) fn has_failed(&self) -> bool {
        self.missed || self.shown
    }

    pub(super) fn say(&mut self, tone: Tone, prose: impl Into<Prose>) {
        self.note = Some(Note { tone, prose: prose.into() });
    }

    /// Ends the task with some words of the tutor's, and then the author's.
    fn finish(&mut self, step: &Step, bench: &Bench, tone: Tone, words: impl Into<Prose>) {
        self.outcome = Some(match step.task {
            Task::Guess(_) => Outcome::Seen,
            _ if self.shown => Outcome::Shown,
            _ if self.missed || self.helped => Outcome::Helped,
            _ => Outcome::Right,
        });
        // A generated problem's closing words are its worked answer, which may just have been given.
        let (words, after) = (words.into(), step.after.render(bench.situations()));
        self.say(tone, if words.text == after.text { words } else { words.then(after) });
    }

    /// Takes a typed answer. Returns whether it could be read; text that cannot costs nothing.
    pub(super) fn answer(&mut self, text: &str, step: &Step, bench: &Bench) -> bool {
        let Some(Question::Number(asked)) = self.question(step) else { return false };
        let situation = step.situation();
        let trap = |(answer, why): &(Expression, Template)| {
            let value = answer.value(&step.situations).to_ratio()?;
            Some(Mistake {
                value,
                explanation: why.render(&step.situations).text,
                groups: Vec::new(),
            })
        };
        let verdict =
            match grade(text, asked, situation, step.traps.iter().filter_map(trap).collect()) {
                Ok(verdict) => verdict,
                Err(reason) => {
                    let example = if matches!(asked, Quantity::Probability(_)) {
                        " Try 25%, 1/4 or 1 in 4."
                    } else {
                        ""
                    };
                    self.say(Tone::Neutral, format!("{}.{example}", capitalized(&reason)));
                    return false;
                }
            };
        let truth = situation.value(asked);
        self.contrast.clear();
        match verdict {
            _ if matches!(step.task, Task::Guess(_)) => {
                let said = match (&truth, read_probability(text, Bare::Percent)) {
                    (Value::Probability(_), Ok(reading)) => show::percent(&reading.value),
                    _ => text.trim().to_owned(),
                };
                self.finish(step, bench, Tone::Neutral, format!("Your guess: {said}."));
                let near = matches!(verdict, Verdict::Right | Verdict::Close);
                self.guess = Some(Guess { said, truth: truth.to_string(), near });
            }
            Verdict::Right => {
                let words = match (asked, &step.task) {
                    (Quantity::Count(event), Task::Fill(_)) => {
                        format!("Yes. {}: {truth}.", capitalized(&situation.those(event)))
                    }
                    _ => format!("Yes, {}.", situation.in_full(asked)),
                };
                self.next_blank(step, bench, Tone::Right, words);
            }
            Verdict::Close => {
                self.say(Tone::Neutral, "Close. Give one more digit, or the exact fraction.")
            }
            _ if self.strict => self.give_answer(step, bench, asked, Tone::Wrong),
            Verdict::Mistaken(mistake) => {
                self.contrast = mistake.groups;
                self.miss(mistake.explanation);
            }
            Verdict::Wrong => self.miss(format!("Not yet. {}", advice(asked, situation))),
        }
        true
    }

    /// A miss sends the learner to the counts, so it brings up any diagram on offer.
    fn miss(&mut self, words: impl Into<Prose>) {
        (self.missed, self.shows_offer) = (true, true);
        self.say(Tone::Wrong, words);
    }

    fn next_blank(&mut self, step: &Step, bench: &Bench, tone: Tone, words: String) {
        self.blanks_done += 1;
        match self.question(step) {
            Some(_) => self.say(tone, words),
            None => self.finish(step, bench, tone, words),
        }
    }

    fn give_answer(&mut self, step: &Step, bench: &Bench, asked: &Quantity, tone: Tone) {
        self.shown = true;
        let lead = if tone == Tone::Wrong { "Not this time. " } else { "" };
        self.next_blank(
            step,
            bench,
            tone,
            format!("{lead}{}", worked(asked, step.situation()).join(" ")),
        );
    }

    /// Takes a choice or a prediction.
    pub(super) fn pick(&mut self, index: usize, step: &Step, bench: &Bench) {
        if !matches!(self.question(step), Some(Question::Pick(answers)) if index < answers.len()) {
            return;
        }
        (self.picked, self.note) = (Some(index), None);
        if let Task::Choose(choices) = &step.task {
            let why = choices[index].why.render(&step.situations);
            match (choices[index].correct, self.shown) {
                (true, true) => self.finish(step, bench, Tone::Neutral, why),
                (true, false) => {
                    self.finish(step, bench, Tone::Right, Prose::from("Yes.").then(why))
                }
                (false, _) => self.miss(Prose::from("Not that one.").then(why)),
            }
        }
    }

    /// Gives the next hint, or when there are none left, the worked answer.
    pub(super) fn hint(&mut self, step: &Step, bench: &mut Bench) {
        if self.help(step).is_none() {
            return;
        }
        self.helped = true;
        self.contrast.clear();
        if let Some(hint) = step.hints.get(self.hints_used) {
            self.hints_used += 1;
            return self.say(Tone::Neutral, hint.render(bench.situations()));
        }
        match (&step.task, self.question(step)) {
            (_, Some(Question::Number(asked))) => {
                self.give_answer(step, bench, asked, Tone::Neutral)
            }
            (Task::Choose(choices), _) => {
                self.shown = true;
                self.pick(
                    choices.iter().position(|choice| choice.correct).unwrap_or(0),
                    step,
                    bench,
                );
            }
            (Task::Predict(Prediction { slider, to, .. }), _) => {
                bench.slide(*slider, &Move::To(to.clone())).ok();
                self.review(step, bench);
            }
            (Task::Goal(goal), _) => match Route::find(step, goal) {
                Some(route) => {
                    let how = route.in_words().unwrap_or_default();
                    (*bench, self.shown) = (route.bench, true);
                    self.finish(step, bench, Tone::Neutral, how);
                }
                None => self
                    .say(Tone::Neutral, "This goal takes more than one slider. You can skip it."),
            },
            _ => {}
        }
    }

    /// Looks at the bench after a change, and ends a goal or a prediction that is now met.
    pub(super) fn review(&mut self, step: &Step, bench: &Bench) -> Option<()> {
        match (&step.task, self.question(step)) {
            (Task::Goal(goal), _) if goal.holds(bench.situations()) => {
                self.finish(step, bench, Tone::Right, "Goal reached.");
            }
            // The credit stays, but the words would no longer be true.
            (Task::Goal(_), None) => self.note = None,
            (Task::Predict(Prediction { watch, slider, to }), Some(Question::Move)) => {
                let (from, now) =
                    (bench.start().scenario().givens().get(*slider)?, bench.setting(*slider)?);
                (now.cmp(to) != from.cmp(to)).then_some(())?;
                // The verdict is for the move that was asked about, even if the slider overshot.
                let mut asked = Bench::for_step(step);
                asked.slide(*slider, &Move::To(to.clone())).ok()?;
                let (before, after) =
                    (watch.value(&step.situations), watch.value(asked.situations()));
                let movement = after.compare(&before)?;
                let happened = MOVEMENTS.iter().position(|(ordering, ..)| *ordering == movement)?;
                self.missed = self.picked != Some(happened);
                let (tone, lead) = if self.missed {
                    (Tone::Neutral, "A surprise")
                } else {
                    (Tone::Right, "As you said")
                };
                let values = if movement.is_eq() {
                    format!("at {after}")
                } else {
                    format!("from {before} to {after}")
                };
                self.finish(
                    step,
                    &asked,
                    tone,
                    format!("{lead}: at {to}, it {} {values}.", MOVEMENTS[happened].2),
                );
            }
            _ => {}
        }
        Some(())
    }
}

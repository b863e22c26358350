//! What the tutor says back to an answer, a request for help or a moved slider.

use super::{Attempt, MOVEMENTS, Note, Question, Tone};
use crate::engine::{Quantity, Value};
use crate::lesson::{Expression, Prediction, Prose, Step, Task, Template, capitalized};
use crate::number::{Bare, read_probability, show};
use crate::tutor::{Bench, Guess, Mistake, Move, Outcome, Route, Verdict, advice, grade, worked};

impl Attempt {
    pub(in crate::tutor) fn say(&mut self, tone: Tone, prose: impl Into<Prose>) {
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
    pub(in crate::tutor) fn answer(&mut self, text: &str, step: &Step, bench: &Bench) -> bool {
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
    pub(in crate::tutor) fn pick(&mut self, index: usize, step: &Step, bench: &Bench) {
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
    pub(in crate::tutor) fn hint(&mut self, step: &Step, bench: &mut Bench) {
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
    pub(in crate::tutor) fn review(&mut self, step: &Step, bench: &Bench) -> Option<()> {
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

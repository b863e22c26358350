//! `--plain`: the same views as lines of text and prompts.

mod command;
mod menu;
mod narrate;
pub mod output;

use crate::export;
use crate::lesson::Course;
use crate::progress::Autosave;
use crate::render::words;
use crate::text::sentence;
use crate::tutor::{Activity, Command, Reply, StepView};
use command::TypedLine;
use output::Output;

const PROMPT: &str = "> ";

/// A learner at a prompt.
pub struct PlainFrontEnd<'a> {
    /// The lessons.
    pub course: &'a Course,
    /// Their record.
    pub autosave: Autosave,
    /// Where lines go, and come from.
    pub output: &'a mut Output,
}

/// How an activity was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftBy {
    /// For whatever stands behind it.
    Back,
    /// For good.
    Quit,
}

impl PlainFrontEnd<'_> {
    fn say(&mut self, lines: impl IntoIterator<Item = String>) -> std::io::Result<()> {
        lines
            .into_iter()
            .filter(|line| !line.is_empty())
            .try_for_each(|line| self.output.line(line))
    }

    /// Works through an activity until it ends or is left.
    pub fn work_through(&mut self, mut activity: Box<dyn Activity>) -> anyhow::Result<LeftBy> {
        let mut view = activity.view();
        self.say(
            ["Type help for the commands.".to_owned()]
                .into_iter()
                .chain(narrate::step(&*activity, &view)),
        )?;
        loop {
            self.autosave.record(activity.take_changes());
            let Some(line) = self.output.ask(PROMPT)? else { return Ok(LeftBy::Quit) };
            let (preparation, command) = match TypedLine::parse(&line, &view, activity.scenario()) {
                Ok(TypedLine::Quit) => return Ok(LeftBy::Quit),
                Ok(TypedLine::Menu) => return Ok(LeftBy::Back),
                Ok(TypedLine::Commands(preparation, command)) => (preparation, command),
                other => {
                    self.say(match other {
                        Ok(TypedLine::Help) => narrate::help(&view),
                        Ok(TypedLine::Glossary(term)) => {
                            narrate::glossary(&term, Some(&*activity))?
                        }
                        Ok(TypedLine::Charts) => narrate::charts(&*activity, 0..view.own_charts),
                        Ok(_) => narrate::step(&*activity, &view),
                        Err(reason) => vec![reason],
                    })?;
                    continue;
                }
            };
            let was_prepared = !preparation.is_empty();
            let reply = self.autosave.lend(self.course, |context| {
                preparation.into_iter().for_each(|it| drop(activity.update(it, context)));
                activity.update(command.clone(), context)
            });
            let mut was_refused = matches!(reply, Reply::Refused(_));
            self.autosave.record(activity.take_changes());
            match reply {
                Reply::Done | Reply::Refused(None) => {}
                Reply::Notice(notice) => self.say([notice])?,
                Reply::Refused(Some(reason)) => self.say([reason])?,
                Reply::Finished(words) => {
                    return Ok(self.say([words + "\n"]).map(|()| LeftBy::Back)?);
                }
                Reply::Report(_, lines) => {
                    return Ok(lines
                        .iter()
                        .try_for_each(|it| self.output.line(&it.text))
                        .map(|()| LeftBy::Back)?);
                }
                Reply::Open(other) => {
                    if self.work_through(other)? == LeftBy::Quit {
                        return Ok(LeftBy::Quit);
                    }
                }
                Reply::Save(export) => {
                    let saved = export::save(&export, &mut *activity, &self.autosave, self.course);
                    was_refused = saved.is_err();
                    self.say(saved.unwrap_or_else(|error| Some(sentence(&format!("{error:#}")))))?;
                }
            }
            // One line asked for all of it, so a prompt that it opened does not outlast it.
            if was_prepared && was_refused {
                self.autosave
                    .lend(self.course, |context| activity.update(Command::Cancel, context));
            }
            let before = std::mem::replace(&mut view, activity.view());
            self.say(news(&command, was_prepared, &before, &view, &*activity))?;
        }
    }
}

/// What a command has changed.
fn news(
    command: &Command,
    was_prepared: bool,
    before: &StepView,
    view: &StepView,
    activity: &dyn Activity,
) -> Vec<String> {
    let is_elsewhere = (before.place, before.step) != (view.place, view.step);
    let new_story =
        || if view.story == before.story { Vec::new() } else { vec![view.story.text.clone()] };
    match command {
        _ if view.dialog.is_some() => narrate::task(view),
        _ if is_elsewhere || before.dialog.is_some() || was_prepared => {
            narrate::step(activity, view)
        }
        Command::OpenLab | Command::Back => narrate::step(activity, view),
        _ if view.scores.is_some() => {
            let scores = view
                .scores
                .iter()
                .filter(|it| Some(&it.form) != before.scores.as_ref().map(|it| &it.form));
            scores.map(words::chart).chain(narrate::task(view)).collect()
        }
        Command::Advance => {
            [new_story(), narrate::state(activity, view), narrate::task(view)].concat()
        }
        Command::Show(_) | Command::NextForm | Command::Turn(_) => {
            narrate::charts(activity, 0..if view.is_the_lab() { view.own_charts } else { 1 })
        }
        Command::Adjust(_) | Command::Type(..) | Command::Undo | Command::Redo | Command::Pin => {
            let task = if before.input().is_some() { narrate::task(view) } else { Vec::new() };
            let answers = if view.is_the_lab() { new_story() } else { Vec::new() };
            [answers, narrate::state(activity, view), task].concat()
        }
        _ => {
            let brought = if view.is_locked() {
                // A tree that is being built is told again at each new question, since it has grown.
                let has_grown =
                    before.questions_left != view.questions_left && view.typed().is_some();
                narrate::charts(
                    activity,
                    if has_grown { 0 } else { before.own_charts }..view.own_charts,
                )
            } else {
                narrate::controls(view)
            };
            let mut lines = narrate::task(view);
            lines.splice(view.note.iter().len()..view.note.iter().len(), brought);
            lines
        }
    }
}

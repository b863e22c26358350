//! The course menu, as lines and a prompt.

use strum::IntoEnumIterator;

use super::command::{first_word, is_quit};
use super::{LeftBy, PROMPT, PlainFrontEnd, narrate};
use crate::lesson::Skill;
use crate::text::{is_same_name, listed};
use crate::tutor::{LessonStatus, Menu, SkillRecord, TutorContext};

const HELP: [&str; 6] = [
    "A number or a name: open a lesson, practice, the lab or the test.",
    "about NUMBER: hear what one of them is about.",
    "skills: hear how far each skill has got.",
    "glossary, or glossary TERM: list the terms, or look one up.",
    "look: hear the menu again.",
    "quit: stop.",
];

impl PlainFrontEnd<'_> {
    /// Offers the menu until the learner quits or the input ends.
    pub fn menu(&mut self) -> anyhow::Result<()> {
        self.say(self.autosave.lend(self.course, listing))?;
        while let Some(line) = self.output.ask(PROMPT)?.filter(|it| !is_quit(it)) {
            let (word, rest) = first_word(&line);
            let lines = match (word.as_str(), rest) {
                ("help" | "?", "") => Ok(HELP.map(str::to_owned).to_vec()),
                ("glossary", term) => narrate::glossary(term, None),
                ("look", "") => Ok(self.autosave.lend(self.course, listing)),
                ("skills", "") => Ok(self.autosave.lend(self.course, skills)),
                ("about", name) => self.autosave.lend(self.course, |context| {
                    let menu = Menu::new(context);
                    let item = &menu.items[position(name, &menu, context)?];
                    Ok(vec![format!("{}. {}", item.title, item.summary)])
                }),
                _ => {
                    let opened = self.autosave.lend(self.course, |context| {
                        let menu = Menu::new(context);
                        menu.items[position(&line, &menu, context)?].destination.open(context)
                    });
                    match opened {
                        Ok(activity) => match self.work_through(activity)? {
                            LeftBy::Quit => break,
                            LeftBy::Back => Ok(self.autosave.lend(self.course, listing)),
                        },
                        Err(error) => Err(error),
                    }
                }
            };
            self.say(lines.unwrap_or_else(|error| vec![format!("{error:#}")]))?;
        }
        Ok(())
    }
}

/// The item that is typed by its number or its name, or else with nothing typed, the one to go on with.
fn position(typed: &str, menu: &Menu, context: &TutorContext) -> anyhow::Result<usize> {
    let is_named = menu.items.iter().rposition(|it| is_same_name(it.name, typed));
    match typed.parse::<usize>() {
        _ if typed.is_empty() => Ok(menu.suggested),
        Ok(number @ 1..) if number <= menu.items.len() => Ok(number - 1),
        _ => is_named.map_or_else(|| context.course.find(typed), Ok),
    }
}

fn listing(context: &TutorContext) -> Vec<String> {
    let menu = Menu::new(context);
    let (mut lines, mut part) = (vec![menu.title.to_owned()], "");
    for (number, item) in (1..).zip(&menu.items) {
        if std::mem::replace(&mut part, item.part) != item.part {
            lines.push(format!("{part}:"));
        }
        lines.push(match item.standing {
            LessonStatus::Unopened => format!("{number}. {}", item.title),
            standing => format!("{number}. {} ({standing})", item.title),
        });
    }
    let on_path = (1..).zip(&menu.items).filter(|(_, item)| item.is_on_short_path);
    let numbers: Vec<String> = on_path.map(|(number, _): (usize, _)| number.to_string()).collect();
    lines.extend(menu.short_path.map(|takes| {
        format!("The short path takes {takes}: lessons {}.", listed(&numbers, "and"))
    }));
    let due: Vec<&str> =
        context.progress.due((context.clock)()).iter().map(|skill| skill.title()).collect();
    lines.extend((!due.is_empty()).then(|| format!("Due for practice: {}.", due.join(", "))));
    let default = if menu.suggested < menu.lessons {
        format!("lesson {}", menu.suggested + 1)
    } else {
        "practice".to_owned()
    };
    lines.push(format!("Type a number, practice, lab, test, help or quit. Enter opens {default}."));
    lines
}

fn skills(context: &TutorContext) -> Vec<String> {
    let line = |skill: Skill| match context.progress.skill(skill) {
        Some(record) => {
            format!("{}: level {} of {}.", skill.title(), record.level, SkillRecord::TOP_LEVEL)
        }
        None => format!("{}: not met yet.", skill.title()),
    };
    Skill::iter().map(line).collect()
}

//! A view in sentences.

use super::command::COMMANDS;
use crate::lesson::{self, GlossaryEntry};
use crate::render::words;
use crate::text::{is_same_name, listed, suggestion};
use crate::tutor::{Activity, Command, Dialog, Input, NumberKind, ScenarioChange, StepView};

/// The commands that work in this view.
pub(super) fn help(view: &StepView) -> Vec<String> {
    COMMANDS
        .iter()
        .filter(|(.., works)| works(view))
        .map(|(command, purpose, _)| format!("{command}: {purpose}."))
        .collect()
}

/// A whole view.
pub(super) fn step(activity: &dyn Activity, view: &StepView) -> Vec<String> {
    let heading = view
        .place
        .map_or(format!("\n{}", view.title), |place| format!("\n{}, {place}", view.title));
    [vec![heading, view.story.text.clone()], state(activity, view), task(view)].concat()
}

/// The charts, the answer and the givens, as they stand.
pub(super) fn state(activity: &dyn Activity, view: &StepView) -> Vec<String> {
    let givens: Vec<String> =
        view.givens.iter().map(|(label, value)| format!("{label} {value}")).collect();
    let givens = (!givens.is_empty()).then(|| format!("Given: {}.", givens.join("; ")));
    [
        charts(activity, 0..view.own_charts),
        view.answer
            .iter()
            .map(words::answer)
            .chain(view.scores.iter().map(words::chart))
            .chain(givens)
            .collect(),
        controls(view),
    ]
    .concat()
}

pub(super) fn charts(activity: &dyn Activity, positions: std::ops::Range<usize>) -> Vec<String> {
    positions.map_while(|at| activity.chart(at)).map(|chart| words::chart(&chart)).collect()
}

/// The sliders and the tools.
pub(super) fn controls(view: &StepView) -> Vec<String> {
    let number = |index: usize| view.movable.iter().position(|it| *it == index).unwrap_or(0) + 1;
    let sliders: Vec<String> = view
        .sliders
        .iter()
        .map(|it| format!("{}, {} {}", number(it.index), it.label, it.value))
        .collect();
    let more = view.movable.len() - sliders.len();
    let more = if more > 0 {
        format!("; and {more} more, which select and a number brings up")
    } else {
        String::new()
    };
    let observing = view
        .buttons
        .iter()
        .flatten()
        .filter(|it| matches!(it.command, Command::Adjust(ScenarioChange::Observe(_))));
    let outcomes: Vec<&str> = observing.map(|button| button.label.as_str()).collect();
    let lines = [
        (!sliders.is_empty()).then(|| {
            format!("Sliders: {}{more}. Type set, its number and a value.", sliders.join("; "))
        }),
        (!outcomes.is_empty()).then(|| {
            format!(
                "So far, {}. Type take back, or observe and one of: {}.",
                view.aside,
                outcomes.join(", ")
            )
        }),
        (!view.is_the_lab() && view.offers(&Command::Adjust(ScenarioChange::Draw(1))))
            .then(|| "Type draw 1, draw 10 or draw 1000.".to_owned()),
    ];
    lines.into_iter().flatten().collect()
}

/// What the tutor last said, and what it asks now.
pub(super) fn task(view: &StepView) -> Vec<String> {
    let numbered = |items: Vec<String>| {
        (1..).zip(items).map(|(number, item)| format!("{number}. {item}")).collect::<Vec<_>>()
    };
    let prompt = view.task.as_ref().map_or_default(|task| task.prompt.text.clone());
    let buttons =
        view.task_buttons().into_iter().filter(|it| !matches!(it.command, Command::Pick(_)));
    let labels: Vec<String> = buttons.map(|it| it.label.clone()).collect();
    let parts = view.pickables().iter().map(|it| it.name.clone()).collect();
    let asking = match (&view.dialog, view.input()) {
        (Some(Dialog::Menu(title, items)), _) => {
            [vec![format!("{title}. Type a number, or cancel.")], numbered(items.clone())].concat()
        }
        (Some(Dialog::Prompt(title, text)), _) if text.is_empty() => {
            vec![format!("{title}? Type it, or cancel.")]
        }
        (Some(Dialog::Prompt(title, text)), _) => {
            vec![format!("{title}? Type it, press Enter for {text}, or cancel.")]
        }
        (None, None) => view
            .offers(&Command::Next)
            .then(|| "Press Enter to go on.".to_owned())
            .into_iter()
            .collect(),
        (None, Some(Input::Number(NumberKind::Probability) | Input::Estimate(_))) => {
            vec![format!("{prompt} (A percentage or a fraction.)")]
        }
        (None, Some(Input::Goal)) => vec![format!("Goal: {prompt}")],
        (None, Some(Input::Choice(answers))) => {
            [vec![prompt], numbered(answers.iter().map(|it| it.text.clone()).collect())].concat()
        }
        (None, Some(Input::Pick(_))) => {
            [vec![format!("{prompt} Type their numbers.")], numbered(parts)].concat()
        }
        (None, Some(Input::Place(..))) => [vec![prompt], numbered(parts)].concat(),
        (None, Some(Input::Press)) => match &*labels {
            [only] => vec![prompt, format!("Press Enter for “{only}”.")],
            _ => [vec![prompt], numbered(labels.clone())].concat(),
        },
        (None, Some(_)) => vec![prompt],
    };
    let offer = view.buttons.iter().flatten().find(|it| it.command == Command::TakeOffer);
    let offer = offer.map(|it| format!("Type show to {}.", it.label.to_lowercase()));
    let onward =
        (!view.is_open && view.input().is_some()).then(|| "Or press Enter to go on.".to_owned());
    let others = (!labels.is_empty() && view.input() != Some(&Input::Press)).then(|| {
        let quoted: Vec<String> =
            labels.iter().map(|it| format!("“{}”", it.to_lowercase())).collect();
        format!("You can also type {}.", listed(&quoted, "or"))
    });
    view.note
        .iter()
        .map(|note| note.prose.text.clone())
        .chain(asking)
        .chain(others)
        .chain(onward)
        .chain(offer)
        .collect()
}

pub(super) fn glossary(
    wanted: &str,
    activity: Option<&dyn Activity>,
) -> anyhow::Result<Vec<String>> {
    let terms = lesson::glossary()?;
    let names = || terms.iter().map(|term| term.name.as_str());
    let is_wanted = |term: &&GlossaryEntry| {
        [&term.name].into_iter().chain(&term.also).any(|name| is_same_name(name, wanted))
    };
    Ok(match terms.iter().find(is_wanted) {
        None if wanted.is_empty() => {
            vec![format!("Type glossary and one of: {}.", names().collect::<Vec<_>>().join(", "))]
        }
        None => vec![format!("That is not in the glossary; {}", suggestion(wanted, names()))],
        Some(term) => {
            let entry = format!("{}. {} {}", term.name, term.meaning, term.other_names());
            [entry]
                .into_iter()
                .chain(activity.and_then(|it| it.example(term)).map(|example| example.text))
                .collect()
        }
    })
}

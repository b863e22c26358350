//! The checks that a step's task can be done with its numbers, and that nothing gives it away.

use super::game;
use super::node::TomlNode;
use super::task::kind;
use crate::chart::CrowdStage;
use crate::engine::{Event, Quantity, Value};
use crate::lesson::{
    CrowdCaption, DiagramChoice, DiagramName, Prediction, Sliders, Step, Task, Template,
};
use crate::number::show;
use crate::scenario::{AnswerMask, Scenario, literal, remedies};

/// Checks a task against the step's own numbers.
pub(super) fn check(step_node: TomlNode, step: &Step) {
    let Some((_, node)) = kind(step_node).next() else { return };
    // A copy is played, so that what it works out is not kept.
    let step = &step.clone();
    for (quantity, node) in step.task.asked().iter().zip(node.items()) {
        if !step.task.may_be_open() || step.scenario().value(quantity) != Value::Open {
            node.check(can_be_asked(quantity, step.scenario()));
        }
    }
    check_secrets(step_node, step);
    node.check(can_be_played(step));
}

fn can_be_asked(quantity: &Quantity, scenario: &Scenario) -> Result<(), String> {
    let asked = || scenario.write(quantity);
    match (scenario.value(quantity), quantity) {
        (Value::Count(count), Quantity::Count(event)) if !count.exact => {
            Err(not_whole(event, scenario))
        }
        (Value::Open, _) => {
            let remedy = remedies(scenario, quantity).first().map_or_default(ToString::to_string);
            Err(format!("the givens do not settle {}. {remedy}", asked()))
        }
        (Value::Undefined | Value::Infinite | Value::PValue(_) | Value::Interval(_), _) => {
            Err(format!("{} has no value that a learner could work out here", asked()))
        }
        _ => Ok(()),
    }
}

fn can_be_played(step: &Step) -> Result<(), String> {
    match &step.task {
        Task::Goal(_) | Task::Predict(_)
            if step.sliders != Sliders::Live && !step.tools.observe =>
        {
            Err("the learner has nothing to move; remove `sliders = false`".to_owned())
        }
        Task::Select(asked) | Task::Setup(asked) if asked != step.scenario().question() => {
            Err("this step pictures its own probability; remove `focus`, or ask for a probability"
                .to_owned())
        }
        Task::Select(_) => can_be_picked(step),
        Task::Setup(_) if !step.diagrams.is_empty() => {
            Err("the learner builds the tree here; remove `show`".to_owned())
        }
        Task::Setup(_) => {
            step.story_numbers()?;
            step.scenario()
                .least_whole_crowd()
                .map(drop)
                .ok_or_else(|| "no crowd has these rates in whole counts".to_owned())
        }
        Task::Play(game) => game::can_be_played(game, step),
        Task::Crowd(cues) => can_be_watched(cues, step.scenario()),
        Task::Goal(goal) if goal.holds(&step.scenarios) => {
            Err("this goal is met before the learner does anything; change it or use `set`"
                .to_owned())
        }
        Task::Predict(Prediction { watch, slider, to }) => {
            let scenario = step.scenario();
            if scenario.setting(*slider).value == to.value {
                let to = literal(&scenario.sliders()[*slider].quantity, to);
                return Err(format!("the slider already stands at {to}; change `to`"));
            }
            let moved = scenario.setting_to(*slider, to).map_err(|refusal| refusal.reason)?;
            let after = watch.value(&[&[moved], &step.scenarios[1..]].concat());
            let movement = after.compare(&watch.value(&step.scenarios));
            movement
                .map(drop)
                .ok_or_else(|| "`watch` has no value at one end of this move".to_owned())
        }
        _ => Ok(()),
    }
}

/// Why a count cannot be asked for, with a population that would do.
fn not_whole(event: &Event, scenario: &Scenario) -> String {
    let share =
        scenario.value(&event.overall().into()).to_ratio().unwrap_or_default().canonicalize();
    format!(
        "{} is {}, not a whole number; make the population a multiple of {}",
        scenario.write(&Quantity::Count(event.clone())),
        show::significant(&scenario.unrounded_count(event).unwrap_or_default(), 15),
        show::whole(share.denominator())
    )
}

/// Refuses live text that shows what its own step asks for.
fn check_secrets(node: TomlNode, step: &Step) {
    let mask = AnswerMask::new(step.task.asked(), &[], step.scenario());
    let check = |node: Option<TomlNode>, text: &Template| {
        let told = |(at, quantity): &&(usize, Quantity)| {
            *at == 0 && mask.is_asked(quantity, step.scenario())
        };
        if let (Some(node), Some((_, quantity))) = (node, text.shown().find(told)) {
            let shown = step.scenario().vocabulary().write(quantity);
            let message = format!("{shown} gives away this step's answer; move it to `after`");
            node.refuse_part(&shown, &message);
        }
    };
    check(node.get("text"), &step.text);
    check(node.get("prompt"), &step.prompt);
    if let Some(picture) = &step.picture {
        let captions = picture.places.iter().flatten().flat_map(|part| &part.caption);
        captions.chain([&picture.alt]).for_each(|text| check(node.get("picture"), text));
    }
    for (node, hint) in
        node.get("hints").map_or_default(TomlNode::items).into_iter().zip(&step.hints)
    {
        check(Some(node), hint);
    }
}

/// A crowd shows a chance among those who fit a few clues, with every group's size known.
fn can_be_watched(cues: &[CrowdCaption], scenario: &Scenario) -> Result<(), String> {
    let (split, focus, clues) = (scenario.split(), scenario.focus(), scenario.clues().len());
    let is_pictured = scenario.model().is_same(&focus.event, &split.subject.event)
        && scenario.model().is_same(&focus.given, &split.outcomes[split.seen].event);
    let [everyone, any] = split.totals();
    if !is_pictured || clues == 0 || clues > split.levels.len().max(1) {
        Err("a crowd needs a `focus` on a cause, given one to three clues, such as P(sick | positive)".to_owned())
    } else if split.count(&everyone.members, &any.members).is_none() {
        Err("a crowd needs givens that fix the size of every group".to_owned())
    } else if !cues.is_empty() && cues.len() != CrowdStage::PER_CLUE * clues {
        Err(format!(
            "list {} stages, or write `crowd = true`: for each clue they are tested, some leave, and the rest gather",
            CrowdStage::PER_CLUE * clues
        ))
    } else {
        Ok(())
    }
}

fn can_be_picked(step: &Step) -> Result<(), String> {
    let has_leaves = |it: &DiagramChoice| {
        it.scenario == 0
            && (it.name == DiagramName::Tree
                || (it.name == DiagramName::Grid && step.scenario().split().levels.is_empty()))
    };
    if !step.scenario().suits_its_tree() {
        Err("this needs a probability that can be read from a tree of up to four hypotheses and twelve leaves".to_owned())
    } else if !step.diagrams.first().is_some_and(has_leaves) {
        Err("the groups are picked in the first diagram; show `tree`, or with one clue `grid`"
            .to_owned())
    } else {
        Ok(())
    }
}

//! A `[[step]]` table: its scenario, its text and its panels.

use super::live_text::template;
use super::node::TomlNode;
use super::picture::Gallery;
use super::{scenario, task};
use crate::engine::Quantity;
use crate::lesson::expression::{implied_observations, read_quantity};
use crate::lesson::{
    DiagramChoice, DiagramName, Expression, ScenarioLookup, Scope, Skill, Sliders, Step, Task,
    Tools,
};
use crate::scenario::{Observation, Scenario};
use crate::text::suggestion;

pub(super) const KEYS: [&str; 28] = [
    "id", "scenario", "text", "picture", "set", "observe", "show", "offer", "focus", "hide",
    "sliders", "result", "tools", "guess", "ask", "select", "setup", "fill", "choices", "predict",
    "goal", "crowd", "game", "prompt", "hints", "traps", "after", "skill",
];

/// Reads a step. The numbers of a `broken` scenario are stand-ins, and nothing is checked against
/// them.
pub(super) fn read(
    id: &str,
    node: TomlNode,
    scenarios: &dyn ScenarioLookup,
    broken: &[String],
    gallery: &Gallery,
) -> Option<Step> {
    let own = match node.get("scenario") {
        Some(key) => match scenarios.find(key.text()?) {
            Err(_) if broken.iter().any(|broken| key.text() == Some(broken)) => return None,
            found => key.check(found)?,
        },
        None => scenarios.at(0)?,
    };
    let scope = &mut Scope::new(own, scenarios);
    let quantity = |node: TomlNode| node.parse(|text| read_quantity(text, &own.scenario));
    let text = template(node.need("text", "`text = \"…\"`"), scope);
    let (prompt, after) = (template(node.get("prompt"), scope), template(node.get("after"), scope));
    let hints = list(node, "hints", |hint| Some(template(Some(hint), scope)));
    let traps = list(node, "traps", |trap| {
        let answer = trap.table(&["answer", "why"])?.need("answer", "`answer = \"P(a | b)\"`");
        let why = template(trap.need("why", "`why = \"…\"`"), scope);
        Some((answer?.parse(|text| Expression::parse(text, scope))?, why))
    });
    let picture = node.get("picture").and_then(|name| gallery.picture(name, scope));
    let mut diagrams = list(node, "show", |name| diagram(name, scope));
    let offered = list(node, "offer", |name| diagram(name, scope));
    let hidden = list(node, "hide", quantity);
    let skill = node.get("skill").and_then(|skill| skill.parse(Skill::parse));
    let tools = tools(node);
    let task = task::read(node, scope);
    let focus = node.get("focus").filter(|focus| focus.as_flag().is_none()).and_then(quantity);
    if scope.used().iter().any(|used| broken.contains(&used.key)) {
        return None;
    }
    let mut task = task?;
    if diagrams.is_empty() && matches!(task, Task::Select(_)) {
        diagrams.push(DiagramName::Tree.into());
    }

    let is_pictured = |it: &&Quantity| it.chance().is_some() || matches!(it, Quantity::Summary(..));
    let focus = focus.or_else(|| task.subject().filter(is_pictured).cloned());
    let waits = tools.observe || matches!(task, Task::Play(_));
    let observed = match node.get("observe") {
        None if waits => Vec::new(),
        listed => observations(listed, focus.as_ref(), &own.scenario)?,
    };
    let mut scenario = node
        .get("set")
        .map_or(Some(own.scenario.clone()), |set| scenario::set(set, &own.scenario))?;
    let movable = match (node.get("sliders").filter(|it| it.as_flag().is_none()), &mut task) {
        (_, Task::Predict(prediction)) => {
            prediction.slider = task::slider(node.get("predict")?.get("slider")?, &mut scenario)?;
            Some(vec![prediction.slider])
        }
        (listed, _) => {
            listed.and_then(|listed| listed.each(|name| task::slider(name, &mut scenario)))
        }
    };
    let scenario = scenario
        .observing(&observed)
        .and_then(|it| focus.map_or(Ok(it.clone()), |focus| it.asking(focus)));
    let scenario = node.check(scenario)?;
    let others = scope.used()[1..].iter().map(|other| {
        other.scenario.following(&scenario).unwrap_or_else(|| other.scenario.after_first_outcome())
    });
    let scenarios = node
        .check([Ok(scenario.clone())].into_iter().chain(others).collect::<Result<Vec<_>, _>>())?;

    let usual = Step::new(id, text, scenario);
    let flag = |key| node.get(key).map(|value: TomlNode| value.as_flag().unwrap_or(true));
    let plays = matches!(task, Task::Predict(_) | Task::Goal(_) | Task::Crowd(_));
    let shows = !diagrams.is_empty() || plays;
    Some(Step {
        titles: scope.used().iter().map(|used| used.title.clone()).collect(),
        movable: movable.unwrap_or_else(|| usual.movable.clone()),
        marked: flag("focus").unwrap_or(!matches!(task, Task::Fill(_))),
        sliders: match flag("sliders") {
            Some(true) => Sliders::Live,
            None if shows && task.is_question() => Sliders::Locked,
            None if shows => Sliders::Live,
            _ => Sliders::Hidden,
        },
        result: node.get("result").and_then(TomlNode::flag).unwrap_or(shows && !task.is_question()),
        scenarios,
        picture,
        diagrams,
        offered,
        hidden,
        tools,
        task,
        prompt,
        hints,
        traps,
        after,
        skill,
        ..usual
    })
}

/// The sound items of an optional list.
fn list<T>(node: TomlNode, key: &str, read: impl FnMut(TomlNode) -> Option<T>) -> Vec<T> {
    node.get(key).map_or_default(TomlNode::items).into_iter().filter_map(read).collect()
}

fn diagram(node: TomlNode, scope: &mut Scope) -> Option<DiagramChoice> {
    let (scenario, name) = node.check(scope.split(node.text()?))?;
    let name = node.check(DiagramName::parse(name))?;
    node.check(name.check(&scope.used()[scenario].scenario.clone()))?;
    Some(DiagramChoice { name, scenario })
}

fn tools(node: TomlNode) -> Tools {
    const KNOWN: [&str; 2] = ["observe", "draw"];
    let named = list(node, "tools", |tool| {
        let text = tool.text()?;
        let known = KNOWN.into_iter().find(|known| text.eq_ignore_ascii_case(known));
        known
            .or_else(|| tool.refuse(format!("`{text}` is not a tool; {}", suggestion(text, KNOWN))))
    });
    Tools { observe: named.contains(&"observe"), draw: named.contains(&"draw") }
}

/// The observations that are listed, or else those that a question implies.
pub(super) fn observations(
    listed: Option<TomlNode>,
    question: Option<&Quantity>,
    scenario: &Scenario,
) -> Option<Vec<Observation>> {
    match listed {
        Some(listed) => listed.check(
            scenario.vocabulary().read_observations(&listed.each(TomlNode::text)?.join(",")),
        ),
        None => Some(implied_observations(question, scenario)),
    }
}

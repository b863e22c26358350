//! A problem as a short file, which opens as exactly the same problem.

use std::fmt::Write;

use dashu_int::ops::Abs;

use super::expression::implied_observations;
use super::{Lesson, SourceFile, load};
use crate::engine::Event;
use crate::number::{Ratio, show};
use crate::scenario::{Action, Scenario, Statement, Unit, VariableKind};

/// In bytes. Even parsing thirty longer files would keep a key waiting.
const LONGEST_PREVIEWED: usize = 8192;

/// What a problem file holds.
#[derive(Clone, Debug)]
pub struct ProblemFile {
    /// The problem.
    pub scenario: Scenario,
    /// The numbers that the lab compares it with.
    pub pinned: Option<Scenario>,
}

impl From<Scenario> for ProblemFile {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, pinned: None }
    }
}

/// The problem in a problem file, or one of the scenarios in a lesson file.
pub fn read_problem(source: &SourceFile, scenario: Option<&str>) -> anyhow::Result<ProblemFile> {
    let Some(problem) = load::problem(source)? else {
        return Ok(Lesson::load(source)?.problem(scenario)?.into());
    };
    anyhow::ensure!(
        scenario.is_none(),
        "{} holds one problem, so it has no scenarios to choose from",
        source.name
    );
    Ok(problem)
}

/// A problem's question and first values, or else its size. It is not solved, so that a list of many is quick.
pub fn preview_problem(text: &str) -> String {
    if text.len() > LONGEST_PREVIEWED {
        format!("a file of {} kB", show::whole(text.len().div_ceil(1000)))
    } else {
        load::problem_preview(text).unwrap_or_else(|| "cannot be read".to_owned())
    }
}

impl SourceFile {
    /// Whether it is a sound problem file. It is an error if it is meant as one and is not.
    pub fn is_a_problem(&self) -> Result<bool, load::Diagnostics> {
        Ok(load::problem(self)?.is_some())
    }
}

/// The text of a file for a scenario, and for any numbers that are pinned beside it.
pub fn write_problem(scenario: &Scenario, pinned: Option<&Scenario>) -> String {
    let pin = pinned.map_or_default(|it| format!("\n[pinned]\n{}", keys(it)));
    format!("format = 1\n{}{pin}", keys(scenario))
}

/// A scenario, with its questions and observations.
fn keys(scenario: &Scenario) -> String {
    let (vocabulary, mut text) = (scenario.vocabulary(), String::new());
    let mut key = |key: &str, value: String| _ = writeln!(text, "{key} = {value}");
    key("population", scenario.population().get().to_string());
    if let Some(group) = scenario.just_one() {
        key("just_one", quoted(&vocabulary.write_event(group)));
    }
    if vocabulary.unit != Unit::default() {
        key("unit", quoted(&format!("{}/{}", vocabulary.unit.one, vocabulary.unit.many)));
    }
    for (name, kind) in
        [("hypotheses", VariableKind::Hypotheses), ("outcomes", VariableKind::Outcomes)]
    {
        if let Some(at) = vocabulary.position(&kind) {
            let values: Vec<String> =
                vocabulary.variables()[at].values.iter().map(|it| quoted(&it.text)).collect();
            key(name, format!("[{}]", values.join(", ")));
        }
    }
    let values = vocabulary.variables().iter().flat_map(|variable| &variable.values);
    let phrases: Vec<String> = values
        .filter_map(|it| {
            Some(format!("{} = {}", quoted(&it.text), quoted(&it.phrase.as_ref()?.words)))
        })
        .collect();
    if !phrases.is_empty() {
        key("phrases", format!("{{ {} }}", phrases.join(", ")));
    }
    key("given", format!("[\n{}]", scenario.statements().iter().map(given).collect::<String>()));

    if !scenario.actions().is_empty() {
        let line = |action: &Action| {
            let payment = |(event, amount): &(Event, Ratio)| {
                let sign = if *amount < Ratio::ZERO { "-" } else { "" };
                format!(
                    "{} = \"{sign}{}\"",
                    quoted(&vocabulary.spelt(event)),
                    show::literal_number(&amount.clone().abs())
                )
            };
            format!(
                "  {{ name = {}, pays = {{ {} }} }},\n",
                quoted(&action.name),
                action.pays.iter().map(payment).collect::<Vec<_>>().join(", ")
            )
        };
        key("actions", format!("[\n{}]", scenario.actions().iter().map(line).collect::<String>()));
    }
    let stretch =
        |run: &[(usize, usize)]| match (vocabulary.write_value(run[0].0, run[0].1), run.len()) {
            (name, 1) => name,
            (name, times) => format!("{name}*{times}"),
        };
    let observed: Vec<String> = scenario.observed().chunk_by(PartialEq::eq).map(stretch).collect();
    // Observations need no line of their own where the question itself can say them.
    let resolved = scenario.resolved(scenario.question());
    let is_implied = implied_observations(Some(&resolved), scenario) == scenario.observed();
    let says_all =
        is_implied && (resolved == *scenario.question() || !resolved.groups().given.is_everyone());
    if !says_all {
        key("observe", quoted(&observed.join(", ")));
    }
    key(
        "question",
        quoted(&vocabulary.write(if says_all { &resolved } else { scenario.question() })),
    );
    if !scenario.also_asked().is_empty() {
        let questions: Vec<String> = scenario.also_asked().iter().map(|it| quoted(it)).collect();
        key("also", format!("[{}]", questions.join(", ")));
    }
    text
}

fn given(Statement { text, label, halves, .. }: &Statement) -> String {
    match halves {
        Some([quantity, value]) if !label.is_empty() => {
            format!(
                "  {{ quantity = {}, value = {}, label = {} }},\n",
                quoted(quantity),
                quoted(value),
                quoted(label)
            )
        }
        _ => format!("  {},\n", quoted(text)),
    }
}

/// A JSON string is also a TOML string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

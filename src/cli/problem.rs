//! From statements and flags to a problem.

use anyhow::{Context, anyhow};

use super::problem_args::ProblemArgs;
use crate::engine::{EventTerm, Quantity};
use crate::scenario::{
    Builder, CompoundQuestion, Refusal, Scenario, Statement, Unit, renamings_to_try,
};
use crate::tutor::Edit;

/// What the command line asks.
pub(super) struct Problem {
    /// It pictures the first question.
    pub scenario: Scenario,
    /// The numbers that its file compares it with.
    pub pinned: Option<Scenario>,
    pub questions: Vec<Quantity>,
    pub compound_questions: Vec<CompoundQuestion>,
    /// Whether its numbers came from the flags for a test.
    pub is_a_test: bool,
    /// Whether its outcomes were named, and did not just get the usual names.
    pub is_named: bool,
    /// Whether several `--likelihood` flags were taken as the outcomes of one test.
    pub has_several_likelihoods: bool,
    /// Whether a population was asked for.
    is_resized: bool,
}

impl ProblemArgs {
    /// The problem that the arguments state.
    pub fn read(&self) -> anyhow::Result<Problem> {
        let (source, pinned) = self.source()?.map(|it| (it.scenario, it.pinned)).unzip();
        let mut lines: Vec<Statement> = self
            .statements
            .iter()
            .skip(source.iter().len())
            .flat_map(|it| Statement::all_in(it))
            .collect();
        let is_unasked = Statement::questions(&lines).is_empty();
        if let Some(source) = source.as_ref().filter(|_| is_unasked) {
            lines.extend(source.also_asked().iter().map(Statement::from));
        }
        let mut builder = match &source {
            Some(source) => Builder::from(source),
            None if lines.is_empty() || self.has_flags() => self.builder()?,
            None => Builder::default(),
        };
        if let Some(unit) = &self.unit {
            builder.vocabulary.unit = Unit::new(unit).context("--unit")?;
        }
        if let Some(population) = &self.population {
            builder.population = Some(super::flags::count("--population", population)?);
        }
        let outline = builder.clone();
        let read = if source.is_some() { builder.amend(&lines) } else { builder.read(&lines) };
        let mut questions = read.map_err(|refusals| {
            anyhow!(
                refusals
                    .iter()
                    .take(5)
                    .map(|it| it.1.in_full())
                    .collect::<Vec<_>>()
                    .join("\nerror: ")
            )
        })?;
        // Names that were meant as one variable's values are the usual cause of a puzzling refusal.
        let explain = |refusal: Refusal| {
            let remedies = renamings_to_try(&outline, &lines);
            anyhow!(remedies.iter().fold(refusal.to_string(), |text, it| format!("{text}\n{it}")))
        };
        let compound_questions = builder.compound_questions.clone();
        let mut scenario = builder.build().map_err(explain)?;
        if let Some(source) = &source {
            let just_one = source.just_one().filter(|_| self.population.is_none());
            scenario = scenario.with_just_one(just_one.cloned()).with_actions(source.actions());
            if is_unasked && self.observe.is_empty() {
                questions.retain(|it| !source.pictures(it));
                questions.insert(0, source.question().clone());
            }
        }
        scenario = match (self.observe.as_slice(), &source) {
            ([], Some(source)) => scenario.observing(source.observed())?,
            ([], None) => scenario.after_first_outcome()?,
            (listed, _) => scenario
                .vocabulary()
                .read_observations(&listed.join(","))
                .and_then(|it| scenario.observing(&it))
                .context("--observe")?,
        };
        if questions.is_empty() && is_unasked {
            let natural = source
                .as_ref()
                .unwrap_or(&scenario)
                .question()
                .groups()
                .event
                .among(&EventTerm::Observed.into())
                .into();
            questions.push(if self.observe.is_empty() {
                scenario.question().clone()
            } else {
                natural
            });
        }
        for asked in &compound_questions {
            let needed = asked.quantities(&scenario)?;
            // A given needs no working.
            for quantity in needed {
                if scenario.model().givens().number(&quantity).is_none()
                    && !questions.contains(&quantity)
                {
                    questions.push(quantity);
                }
            }
        }
        questions.iter().try_for_each(|question| scenario.check(question))?;
        // The lab's edits can leave an `independent` with nothing to add, and what it saves must open.
        if !source.as_ref().is_some_and(|it| it.model().givens().independent) {
            scenario.check_independence(&questions).map_err(explain)?;
        }
        let pictured = questions
            .first()
            .cloned()
            .or(compound_questions.first().map(CompoundQuestion::pictured));
        scenario = scenario
            .asking(pictured.unwrap_or_else(|| scenario.question().clone()))?
            .also_asking(&Statement::questions(&lines))?;
        if self.population.is_none() && !self.has_flags() && source.is_none() {
            scenario = scenario.in_a_whole_crowd();
        }
        if lines.is_empty() && source.is_none() {
            self.check_settled(&scenario)?;
        }
        let (is_a_test, has_several_likelihoods) =
            (self.has_test_flags(), self.tables.likelihood.len() > 1);
        Ok(Problem {
            scenario,
            pinned: pinned.flatten(),
            questions,
            compound_questions,
            is_a_test,
            is_named: !self.outcomes.is_empty(),
            has_several_likelihoods,
            is_resized: self.population.is_some(),
        })
    }
}

impl Problem {
    /// The scenario for a diagram to draw. Counts are pictured as they are, so another population means
    /// their rates.
    pub fn pictured(&self) -> anyhow::Result<Scenario> {
        let scenario = &self.scenario;
        let is_other = scenario.population().get() != scenario.crowd() / scenario.split().scale;
        if self.is_resized && is_other && scenario.table_size().is_some() {
            return Ok(Edit::resized(scenario, scenario.population())?);
        }
        Ok(scenario.clone())
    }
}

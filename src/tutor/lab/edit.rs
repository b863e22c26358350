//! Changes to the statements, the shape and the wording of a scenario.

use foldhash::HashMap;

use crate::engine::{Event, GivenValue};
use crate::number::{Count, Ratio, least_multiple, least_whole, read_count, show, sum};
use crate::scenario::{Action, Builder, Name, Observation, Refusal, Scenario, Statement, Unit};

/// One change. Those that need words or a number take them as text in [`Edit::apply`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Chooses the question.
    Ask,
    /// Adds statements, with semicolons between them.
    AddStatement,
    /// Replaces the statement at this position.
    ChangeStatement(usize),
    /// Removes the statement at this position.
    RemoveStatement(usize),
    /// Starts another problem from statements.
    StartAfresh,
    /// Renames one value of a variable.
    Rename(usize, usize),
    /// Renames what is counted.
    RenameUnit,
    /// Adds a hypothesis, which is variable 0, or an outcome, which is 1.
    AddValue(usize),
    /// Removes a hypothesis or an outcome, and any observations of it.
    RemoveValue(usize, usize),
    /// Sets the population, which turns counts into rates.
    Population,
    /// States the same problem in whole counts.
    UseCounts,
    /// States the same problem in priors and likelihoods.
    UseRates,
}

/// The numbers of hypotheses by outcomes.
enum GivenTable {
    Counts(Vec<Vec<u64>>),
    Rates(Vec<Ratio>, Vec<Vec<Ratio>>),
}

const UNKNOWN_RATES: &str = "this needs every prior and likelihood, and some are not known";

impl Edit {
    /// The scenario after this change.
    pub fn apply(self, text: &str, scenario: &Scenario) -> Result<Scenario, Refusal> {
        let typed = || Statement::all_in(text).into_iter();
        let replacing = |range: Option<std::ops::Range<usize>>| {
            let mut lines = scenario.statements();
            let range = range.unwrap_or(lines.len()..lines.len());
            let label = lines
                .get(range.start)
                .filter(|_| !range.is_empty())
                .map_or_default(|it| it.label.clone());
            let quantity = |text: &str| text.rsplit_once('=').map(|it| it.0.trim().to_owned());
            let kept = lines.get(range.start).and_then(|it| it.halves.clone()).map(|[it, _]| it);
            lines.splice(
                range,
                typed().map(|it| Statement {
                    label: if quantity(&it.text) == kept { label.clone() } else { it.label },
                    ..it
                }),
            );
            restated(scenario.outline(), &lines, Some(scenario))
        };
        let count = || read_count(text).map_err(|error| Refusal::from(error.to_string()));
        match self {
            Self::Ask => scenario.posing(&typed().map(|it| it.text).collect::<Vec<_>>()),
            Self::AddStatement => replacing(None),
            Self::ChangeStatement(at) | Self::RemoveStatement(at) => replacing(Some(at..at + 1)),
            Self::StartAfresh => {
                Ok(restated(Builder::default(), &typed().collect::<Vec<_>>(), None)?
                    .in_a_whole_crowd())
            }
            Self::Rename(variable, value) => scenario.renaming((variable, value), Name::new(text)?),
            Self::RenameUnit => {
                let mut vocabulary = scenario.vocabulary().clone();
                vocabulary.unit = Unit::new(text)?;
                Ok(scenario.with_vocabulary(vocabulary))
            }
            Self::Population => Self::resized(scenario, count()?),
            Self::UseRates => self
                .reshape(text, scenario)?
                .with_population(Count::capped(scenario.crowd().max(1))),
            Self::AddValue(_) | Self::RemoveValue(..) | Self::UseCounts => {
                self.reshape(text, scenario)
            }
        }
    }

    /// The scenario in another crowd. Counts are pictured as they are, so they become their rates.
    pub fn resized(scenario: &Scenario, population: Count) -> Result<Scenario, Refusal> {
        if scenario.model().is_counted() {
            Self::UseRates.reshape("", scenario)?.with_population(population)
        } else {
            scenario.with_just_one(None).with_population(population)
        }
    }

    fn reshape(self, text: &str, scenario: &Scenario) -> Result<Scenario, Refusal> {
        scenario.table_size().ok_or("that is for a problem of hypotheses and outcomes")?;
        let mut names = [0, 1].map(|at| scenario.vocabulary().variables()[at].values.clone());
        let rates = || {
            scenario
                .rates()
                .map(|(priors, likelihoods)| GivenTable::Rates(priors, likelihoods))
                .ok_or(UNKNOWN_RATES)
        };
        let mut table = match self {
            Self::UseCounts => GivenTable::Counts(whole_counts(scenario)?),
            Self::UseRates => rates()?,
            _ => scenario
                .model()
                .counts()
                .map_or_else(rates, |counts| Ok(GivenTable::Counts(counts)))?,
        };
        let mut observed = scenario.observed().to_vec();
        match self {
            Self::AddValue(variable) => {
                names[variable].push(Name::new(text)?);
                table.add(variable, names[1].len());
            }
            Self::RemoveValue(variable, value) => {
                names[variable].remove(value);
                table.remove(variable, value);
                observed.retain(|seen| *seen != (variable, value));
                observed
                    .iter_mut()
                    .for_each(|seen| seen.1 -= usize::from(seen.0 == variable && seen.1 > value));
            }
            _ => {}
        }
        let [hypotheses, outcomes] = names;
        let mut builder = Builder::of(hypotheses, outcomes)?;
        (builder.vocabulary.unit, builder.population) =
            (scenario.vocabulary().unit.clone(), Some(scenario.population()));
        let numbers = |shares: Vec<Ratio>| shares.into_iter().map(GivenValue::from).collect();
        match table {
            GivenTable::Counts(rows) => builder.give_counts(&rows),
            GivenTable::Rates(priors, likelihoods) => {
                builder.give_rates(numbers(priors), likelihoods.into_iter().map(numbers).collect())
            }
        }
        Ok(asking_as(builder.build()?.observing(&observed)?, scenario))
    }
}

/// Statements on an outline, with the phrases, observations and question of `before` where they still fit.
fn restated(
    mut builder: Builder,
    lines: &[Statement],
    before: Option<&Scenario>,
) -> Result<Scenario, Refusal> {
    builder.read(lines).map_err(|mut refusals| refusals.swap_remove(0).1)?;
    for name in before.iter().flat_map(|it| it.vocabulary().variables()).flat_map(|it| &it.values) {
        name.phrase.clone().map(|phrase| builder.vocabulary.set_phrase(&name.text, phrase.words));
    }
    let mut scenario = builder.build()?;
    if let Some(before) = before {
        scenario.model().learn_from(before.model());
        let observed = observations_of(before, &scenario);
        scenario = asking_as(scenario.observing(&observed)?, before);
    }
    match Statement::questions(lines) {
        questions if questions.is_empty() => Ok(scenario),
        questions => scenario.posing(&questions),
    }
}

/// Those observations of `before` that still have a meaning. A long run has few names, so each is read once.
fn observations_of(before: &Scenario, scenario: &Scenario) -> Vec<Observation> {
    let (mut read, mut observed) = (HashMap::default(), Vec::new());
    for seen in before.observed() {
        observed.extend_from_slice(read.entry(seen).or_insert_with(|| {
            let name = before.vocabulary().write_value(seen.0, seen.1);
            scenario.vocabulary().read_observations(&name).unwrap_or_default()
        }));
    }
    observed
}

/// A scenario with the questions and the actions of `before`, where those still have a meaning. An edit
/// can move any variable or value, so they are carried over by name.
fn asking_as(scenario: Scenario, before: &Scenario) -> Scenario {
    let carried = |action: &Action| {
        let payment = |(event, amount): &(Event, Ratio)| {
            Some((
                scenario.vocabulary().parse_event(&before.vocabulary().spelt(event)).ok()?,
                amount.clone(),
            ))
        };
        Some(Action {
            name: action.name.clone(),
            pays: action.pays.iter().map(payment).collect::<Option<_>>()?,
        })
    };
    let actions: Vec<Action> =
        before.actions().iter().map(carried).collect::<Option<_>>().unwrap_or_default();
    let question = scenario.vocabulary().parse(&before.vocabulary().write(before.question()));
    let scenario = question
        .and_then(|it| scenario.asking(it))
        .unwrap_or(scenario.clone())
        .with_actions(&actions);
    let has_a_meaning = |it: &&String| scenario.also_asking(std::slice::from_ref(*it)).is_ok();
    let others: Vec<String> = before.also_asked().iter().filter(has_a_meaning).cloned().collect();
    scenario.also_asking(&others).unwrap_or(scenario)
}

/// The least multiple of the crowd in which every cell is whole, so that no rate changes.
fn whole_counts(scenario: &Scenario) -> Result<Vec<Vec<u64>>, Refusal> {
    let (priors, likelihoods) = scenario.rates().ok_or(UNKNOWN_RATES)?;
    if let Some(empty) = priors.iter().position(Ratio::is_zero) {
        let name = scenario.vocabulary().write_event(&Event::value(0, empty, priors.len()));
        return Err(
            format!("counts would lose the rates for `{name}`, which has a prior of 0").into()
        );
    }
    let cells: Vec<Vec<Ratio>> = priors
        .iter()
        .zip(likelihoods)
        .map(|(prior, row)| row.iter().map(|it| (prior * it).canonicalize().relax()).collect())
        .collect();
    let least = least_whole(cells.iter().flatten().cloned());
    let crowds = [scenario.population().get(), 1].map(|start| least_multiple(least?, start));
    let crowd = crowds.into_iter().flatten().find(|crowd| *crowd <= Count::MAX.get());
    let crowd = crowd.ok_or_else(|| {
        format!(
            "no crowd of up to {} has these rates in whole counts",
            show::whole(Count::MAX.get())
        )
    })?;
    Ok(cells
        .iter()
        .map(|row| {
            row.iter().map(|it| (it * Ratio::from(crowd)).floor().try_into().unwrap_or(0)).collect()
        })
        .collect())
}

impl GivenTable {
    /// A new hypothesis or outcome has nobody in it, or takes a tenth from the others in proportion.
    fn add(&mut self, variable: usize, outcomes: usize) {
        let make_room = |shares: &mut Vec<Ratio>| {
            let tenth = Ratio::ONE / Ratio::from(10u8);
            shares.iter_mut().for_each(|share| *share *= Ratio::ONE - &tenth);
            shares.push(tenth);
        };
        match (self, variable) {
            (Self::Counts(rows), 0) => rows.push(vec![0; outcomes]),
            (Self::Counts(rows), _) => rows.iter_mut().for_each(|row| row.push(0)),
            (Self::Rates(priors, rows), 0) => {
                make_room(priors);
                rows.push(vec![Ratio::ONE / Ratio::from(outcomes); outcomes]);
            }
            (Self::Rates(_, rows), _) => rows.iter_mut().for_each(make_room),
        }
    }

    /// Its share goes to the others in proportion, or equally if they have none.
    fn remove(&mut self, variable: usize, value: usize) {
        let share_out = |shares: &mut Vec<Ratio>| {
            shares.remove(value);
            let (rest, equal) = (sum(shares.iter()), Ratio::ONE / Ratio::from(shares.len()));
            shares.iter_mut().for_each(|share| {
                *share = if rest.is_zero() { equal.clone() } else { &*share / &rest }
            });
        };
        match (self, variable) {
            (Self::Counts(rows), 0) => _ = rows.remove(value),
            (Self::Counts(rows), _) => rows.iter_mut().for_each(|row| _ = row.remove(value)),
            (Self::Rates(priors, rows), 0) => {
                share_out(priors);
                rows.remove(value);
            }
            (Self::Rates(_, rows), _) => rows.iter_mut().for_each(share_out),
        }
    }
}

//! Puts statements and givens together into a scenario.

mod amend;
mod relate;

use std::rc::Rc;

use super::notation::{declare, read_value};
use super::{
    CompoundQuestion, Refusal, Scenario, Slider, Statement, StatementKind, Variable, VariableKind,
    Vocabulary,
};
use crate::engine::{Given, GivenValue, Givens, Model, Quantity, Value};
use crate::number::{BareNumberAs, Count, Ratio, ReadError};
use crate::text::fold_case;

/// A scenario in the making.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    /// Its names so far.
    pub vocabulary: Vocabulary,
    /// How many cases to picture.
    pub population: Option<Count>,
    /// The questions that have been read which are answered from several quantities.
    pub compound_questions: Vec<CompoundQuestion>,
    pub(super) givens: Givens,
    /// The givens that have been stated, and so may have sliders.
    pub(super) sliders: Vec<Slider>,
    /// Each list of variables that are said to be independent of each other.
    pub(super) said_independent: Vec<Vec<usize>>,
}

impl Builder {
    /// Reads a value of the kind that a given of `quantity` takes.
    pub fn read_value(
        quantity: &Quantity,
        text: &str,
        bare: BareNumberAs,
    ) -> Result<GivenValue, ReadError> {
        read_value(quantity, text, bare)
    }

    /// Reads statements in any order. It returns the questions among them, or else each refusal with
    /// the position of its statement.
    pub fn read(&mut self, lines: &[Statement]) -> Result<Vec<Quantity>, Vec<(usize, Refusal)>> {
        let kinds: Vec<StatementKind> = lines.iter().map(Statement::kind).collect();
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_cached_key(|at| match kinds[*at] {
            StatementKind::Declaration => 0usize,
            StatementKind::NamedEvent => 1,
            StatementKind::Relation(_) => 3,
            StatementKind::DrawTally => 4,
            kind if kind.is_a_question() => 5,
            _ => 2,
        });
        let (mut questions, mut refusals) = (Vec::new(), Vec::<(usize, Refusal)>::new());
        let declares =
            |at: usize| matches!(kinds[at], StatementKind::Declaration | StatementKind::DrawTally);
        for at in order {
            let Statement { text, label, .. } = &lines[at];
            // Whatever names a variable that was refused would only be refused for that.
            if refusals.iter().any(|it| declares(it.0) && kinds[it.0] != kinds[at]) {
                return Err(refusals);
            }
            let done = match kinds[at] {
                StatementKind::Declaration
                | StatementKind::DrawTally
                | StatementKind::NamedEvent => declare(text, &mut self.vocabulary),
                StatementKind::Independent => {
                    self.givens.independent = true;
                    continue;
                }
                StatementKind::Replacement(replacement) => {
                    self.givens.replacement = Some(replacement);
                    continue;
                }
                StatementKind::Relation(relation) => self.relate(text, relation),
                StatementKind::Given => self.givens_in(&lines[at]).map(|givens| {
                    givens.into_iter().for_each(|given| self.give(given, label));
                }),
                StatementKind::Question
                | StatementKind::RelationQuestion(_)
                | StatementKind::Arithmetic => match self.vocabulary.parse_compound(text) {
                    Some(asked) => asked.map(|asked| self.compound_questions.push(asked)),
                    None => {
                        self.vocabulary.parse_question(text).map(|asked| questions.extend(asked))
                    }
                },
            };
            refusals.extend(done.err().map(|refusal| (at, refusal)));
        }
        // An event may use names that only the givens bring in, so it is checked last.
        for at in (0..lines.len()).filter(|at| kinds[*at] == StatementKind::NamedEvent) {
            let event = lines[at].text.split_once(':').map_or("", |it| it.1);
            if let Err(mut refusal) = self.vocabulary.parse_event(event) {
                refusal.reason += "; for a variable, list two values or more";
                return Err(vec![(at, refusal)]);
            }
        }
        if let Some((name, refusal)) = self.vocabulary.lookalike() {
            let first = lines.iter().position(|it| fold_case(&it.text).contains(&name.key));
            refusals.extend(first.map(|at| (at, refusal)));
        }
        if refusals.is_empty() { Ok(questions) } else { Err(refusals) }
    }

    /// Only a scenario without `hypotheses` takes a name that it has not declared.
    fn givens_in(&mut self, line: &Statement) -> Result<Vec<Given>, Refusal> {
        match &line.given {
            Some(given) => Ok(vec![given.clone()]),
            None => self.vocabulary.parse_given(&line.text, self.takes_new_names()),
        }
    }

    fn takes_new_names(&self) -> bool {
        self.vocabulary.position(&VariableKind::Hypotheses).is_none()
    }

    /// Adds a given, with a slider if it is a number.
    pub fn give(&mut self, given: Given, label: &str) {
        if let Given::Number(quantity, _) = &given {
            self.sliders.push(Slider { quantity: quantity.clone(), label: label.to_owned() });
        }
        self.givens.list.push(given);
    }

    /// Drops all but the first `count` sliders.
    pub fn keep_sliders(&mut self, count: usize) {
        self.sliders.truncate(count);
    }

    /// The givens so far.
    pub fn givens(&self) -> &[Given] {
        &self.givens.list
    }

    /// Solves the givens. The scenario asks its most natural question, with nothing observed.
    pub fn build(mut self) -> Result<Scenario, Refusal> {
        if self.vocabulary.variables().is_empty() {
            return Err("there is nothing to work from; add a given, such as P(rain) = 20%".into());
        }
        if !self.vocabulary.variables().iter().map(|it| it.draw_count().is_some()).is_sorted() {
            return Err(
                "a scenario that is like one with a tally cannot add variables; state it afresh"
                    .into(),
            );
        }
        self.givens.sizes = self.vocabulary.sizes();
        self.givens.tallies =
            self.vocabulary.variables().iter().filter_map(Variable::draw_count).cloned().collect();
        self.givens.hypotheses = self.vocabulary.position(&VariableKind::Hypotheses);
        let independent = self.settle_independence()?;
        let model = Model::new(self.givens.clone())
            .map_err(|error| Refusal::of(&error, &self.givens, &self.vocabulary))?;
        let is_fixed = |at: &usize| {
            model.givens().list[*at]
                .chance()
                .is_none_or(|(chance, _)| !model.givens().is_a_share(chance))
        };
        let fixed: Vec<usize> = model.implied().iter().copied().filter(is_fixed).collect();
        for given in fixed.iter().rev().filter_map(|at| model.givens().list[*at].number()) {
            let last = self.sliders.iter().rposition(|slider| *slider.quantity == *given.0);
            last.map(|at| self.sliders.remove(at));
        }
        let population = self.population.unwrap_or(Count::capped(Scenario::USUAL_POPULATION));
        let mut scenario =
            Scenario::new(Rc::new(self.vocabulary), model, self.sliders, fixed, population)?;
        scenario.said_independent = independent;
        Ok(scenario)
    }
}

impl From<&Scenario> for Builder {
    fn from(scenario: &Scenario) -> Self {
        let (givens, named) = (scenario.model().givens(), scenario.said_independent.clone());
        let independent = givens.independent && named.is_empty();
        Self {
            said_independent: Vec::from_iter(Some(named).filter(|it| !it.is_empty())),
            vocabulary: scenario.vocabulary().clone(),
            population: Some(scenario.population()),
            givens: Givens { list: scenario.free_givens(), independent, ..givens.clone() },
            sliders: scenario.sliders().to_vec(),
            compound_questions: Vec::new(),
        }
    }
}

impl Scenario {
    /// The same problem with the condition of a probability made certain, if the chance of that is open
    /// and the answer stays as it is.
    pub fn taking_as_certain(&self, quantity: &Quantity) -> Option<Self> {
        let condition = quantity.chance()?.given.overall();
        if self.model().probability(&condition) != Value::Open {
            return None;
        }
        let mut builder = Builder::from(self);
        builder.give(Given::new(condition, Ratio::ONE), "");
        builder
            .build()
            .ok()
            .filter(|it| it.check(quantity).is_ok() && it.value(quantity) == self.value(quantity))
    }

    /// Refuses an `independent` that adds nothing, since whoever wrote it meant something else.
    pub fn check_independence(&self, questions: &[Quantity]) -> Result<(), Refusal> {
        let model = self.model();
        if model.givens().independent
            && !model.assumes_independence()
            && self.redrawn(questions).is_empty()
        {
            return Err("`independent` adds nothing here: it lets each variable depend on what stands after \
                        the bar in its givens, and these link every pair. If you mean that a condition makes \
                        no difference, give that rate without its bar"
                .into());
        }
        Ok(())
    }
}

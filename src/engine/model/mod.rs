//! Solved givens: the one place where probabilities get their values.

mod stated;
mod weights;

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

pub(super) use weights::WeightPart;

use super::draws::Memory;
use super::joint::Weight;
use super::memo::Memo;
use super::solve::{self, GivenEquations, Solution};
use super::space::SampleSpace;
use super::{Chance, Error, Event, Given, Givens, Quantity, Value, VariableGrid, limits};
use crate::number::{Probability, Ratio};

/// Enough for every total that a frame shows, and few enough that long weights take little room.
const REMEMBERED_WEIGHTS: usize = 512;

/// Givens that agree with each other, ready to answer any question.
#[derive(Debug)]
pub struct Model {
    givens: Givens,
    pub(super) space: Rc<SampleSpace>,
    /// For each variable, those after the bar in its givens.
    pub(super) parents: Vec<Vec<usize>>,
    pub(super) solution: Solution,
    pub(super) memory: Memory,
    /// The weights of events that are dear to add up, each in the joint at some position.
    weights: Memo<(usize, Event), Result<Weight, Error>, REMEMBERED_WEIGHTS>,
    /// Masking asks for the same few of these for every figure in every diagram.
    pub(super) derivations: RefCell<HashMap<Event, Rc<super::Derivation>>>,
}

impl Model {
    /// Solves the givens. A clash names all of them, and [`Givens::narrow`] finds the few at fault.
    pub fn new(givens: Givens) -> Result<Self, Error> {
        if VariableGrid::new(0..givens.sizes.len(), &givens.sizes).combinations()
            > limits::COMBINATIONS
        {
            return Err(Error::TooManyCombinations);
        }
        Self::in_space(
            SampleSpace::new(&givens).into(),
            Memory::default(),
            givens.parents(),
            givens,
        )
    }

    /// The model of other givens about the same variables.
    pub fn with(&self, list: Vec<Given>) -> Result<Self, Error> {
        let Givens { sizes, tallies, .. } = &self.givens;
        let givens = Givens { list, sizes: sizes.clone(), tallies: tallies.clone(), ..self.givens };
        let is_alike = |(one, two): (&Given, &Given)| match (one, two) {
            (Given::Number(one, _), Given::Number(two, _)) => Rc::ptr_eq(one, two),
            _ => one == two,
        };
        // A slider changes only numbers, and then each variable has the conditions that it had.
        let is_same_shape = givens.list.len() == self.givens.list.len()
            && givens.list.iter().zip(&self.givens.list).all(is_alike);
        let parents = if is_same_shape { self.parents.clone() } else { givens.parents() };
        Self::in_space(self.space.clone(), self.memory.handed_on(), parents, givens)
    }

    fn in_space(
        space: Rc<SampleSpace>,
        memory: Memory,
        parents: Vec<Vec<usize>>,
        givens: Givens,
    ) -> Result<Self, Error> {
        let solution = solve::solve(&givens, &space, &parents, &GivenEquations::new(&givens)?)?;
        let model = Self {
            derivations: RefCell::default(),
            givens,
            space,
            parents,
            solution,
            memory,
            weights: Default::default(),
        };
        for tally in model.givens.untallied()..model.givens.sizes.len() {
            model.check(&Event::value(tally, 0, model.givens.sizes[tally]))?;
        }
        Ok(model)
    }

    /// What it was made from.
    pub fn givens(&self) -> &Givens {
        &self.givens
    }

    /// The variables after the bar in a variable's givens.
    pub fn conditions(&self, variable: usize) -> &[usize] {
        self.parents.get(variable).map_or(&[], Vec::as_slice)
    }

    /// Whether the givens leave anything open.
    pub fn is_open(&self) -> bool {
        self.solution.joints.len() > 1
    }

    /// The positions of the givens that follow from those before them.
    pub fn implied(&self) -> &[usize] {
        &self.solution.implied
    }

    /// Whether `independent` says anything that the givens do not.
    pub fn assumes_independence(&self) -> bool {
        let equations = GivenEquations::new(&self.givens).ok().filter(|_| self.givens.independent);
        equations
            .is_some_and(|equations| solve::is_assumed(&self.givens, &self.parents, &equations))
    }

    /// The positions of the givens that, under `independent`, set several rows of a table.
    pub fn spanning(&self) -> Vec<usize> {
        let equations = GivenEquations::new(&self.givens).ok().filter(|_| self.givens.independent);
        equations.map_or_default(|it| solve::spanning(&self.givens, &self.parents, &it))
    }

    /// Whether every case of `event` is a case of `other`, whatever the numbers.
    pub fn is_within(&self, event: &Event, other: &Event) -> bool {
        match (self.space.cells(event), self.space.cells(other)) {
            (Some(these), Some(those)) => these.is_within(&those),
            _ if other.terms().iter().all(|it| event.terms().contains(it)) => true,
            _ => self.space.region(&event.and(other)) == self.space.region(event),
        }
    }

    /// Whether two events are the same cases, however they are written.
    pub fn is_same(&self, one: &Event, other: &Event) -> bool {
        one == other
            || match self.space.cells(one).zip(self.space.cells(other)) {
                Some((these, those)) => these == those,
                None => self.space.region(one) == self.space.region(other),
            }
    }

    /// Whether an event has no cases, whatever the numbers.
    pub fn is_empty(&self, event: &Event) -> bool {
        self.space.region(event).is_empty()
    }

    /// A value, if every joint gives the same one.
    pub(super) fn agreed(&self, value: impl Fn(usize) -> Value) -> Value {
        let first = value(0);
        if (1..self.solution.joints.len()).all(|joint| value(joint) == first) {
            first
        } else {
            Value::Open
        }
    }

    /// A probability. Where what is given cannot happen, it has a value only if one was stated.
    pub fn probability(&self, chance: &Chance) -> Value {
        self.agreed(|joint| self.probability_in(joint, chance).into())
    }

    pub(super) fn probability_in(&self, joint: usize, chance: &Chance) -> Option<Probability> {
        let cells = |event| self.few_cells(event);
        if let Some((event, given)) = cells(&chance.event).zip(cells(&chance.given)) {
            let own = &self.solution.joints[joint];
            return Probability::of(own.weight(&event.and(&given)), own.weight(&given))
                .or_else(|| self.stated(chance));
        }
        let whole = self.weight(joint, &chance.given).ok()?;
        if whole.top.is_zero() {
            return self.stated(chance);
        }
        self.weight(joint, &chance.counted()).ok()?.share_of(&whole)
    }

    /// How many times likelier an event is among some cases than among the others.
    pub fn likelihood_ratio(&self, chance: &Chance) -> Value {
        if let Some(given) = self.givens.number(&Quantity::LikelihoodRatio(chance.clone())) {
            return Value::Number(given.value.clone());
        }
        let without = chance.otherwise();
        self.agreed(|joint| {
            match (self.probability_in(joint, chance), self.probability_in(joint, &without)) {
                (Some(with), Some(without)) if !without.is_zero() => {
                    Value::Number(with.ratio() / without.ratio())
                }
                (Some(with), Some(_)) if !with.is_zero() => Value::Infinite,
                _ => Value::Undefined,
            }
        })
    }

    /// Whether the givens count cases, and do not only give shares of them.
    pub fn is_counted(&self) -> bool {
        self.solution.joints[0].size.is_some()
    }

    /// The number of cases in an event, if the givens count cases. It is an error if that is open.
    pub fn count(&self, event: &Event) -> Option<Result<Ratio, Value>> {
        let count = |joint: usize| {
            let share = self.probability_in(joint, &event.overall()).unwrap_or(Probability::ZERO);
            self.solution.joints[joint]
                .size
                .as_ref()
                .map_or(Value::Undefined, |it| Value::Number(it * share.ratio()))
        };
        self.is_counted().then(|| self.agreed(count)).map(|value| value.to_ratio().ok_or(value))
    }

    /// Takes over whatever another model has worked out that may serve this one.
    pub fn learn_from(&self, other: &Self) {
        self.memory.learn_from(&other.memory);
    }

    /// Frees what has been worked out and remembered.
    pub fn forget(&self) {
        self.memory.clear();
        self.weights.clear();
        self.derivations.take();
    }
}

impl Givens {
    /// As few of some clashing givens as still clash.
    pub fn narrow(&self, clashing: &[usize]) -> Vec<usize> {
        let mut needed = clashing.to_vec();
        for candidate in clashing.iter().take(limits::FREE_COMBINATIONS) {
            let fewer: Vec<usize> = needed.iter().copied().filter(|it| it != candidate).collect();
            if matches!(Model::new(self.only(&fewer)), Err(Error::Clash(_) | Error::Total(..))) {
                needed = fewer;
            }
        }
        needed
    }

    /// The same problem with only the givens at these positions, and the number of cases.
    pub fn only(&self, positions: &[usize]) -> Self {
        let is_size = |given: &Given| {
            given.number().is_some_and(|(it, _)| *it == Quantity::Count(Event::EVERYONE))
        };
        let kept = self
            .list
            .iter()
            .enumerate()
            .filter(|(at, given)| positions.contains(at) || is_size(given));
        Self { list: kept.map(|(_, given)| given.clone()).collect(), ..self.clone() }
    }
}

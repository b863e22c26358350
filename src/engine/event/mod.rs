//! Groups of cases: what a probability or a count is about.

mod term;

use std::rc::Rc;

use super::{IndexSet, VariableGrid};
pub use term::{EventTerm, VariableComparison};

/// The cases for which every one of some terms holds. With no terms, it is everyone.
///
/// Terms about one variable are merged and kept in the variables' order, so events that only list
/// values are equal exactly when they mean the same. Copies share their terms. `None` stands
/// for no terms, so that [`Event::EVERYONE`] can be a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Event(Option<Rc<[EventTerm]>>);

impl Event {
    /// Every case.
    pub const EVERYONE: Self = Self(None);

    /// The cases in which a variable of `size` values has this one.
    pub fn value(variable: usize, value: usize, size: usize) -> Self {
        EventTerm::Is(variable, IndexSet::only(value, size)).into()
    }

    /// The cases in which draws of a variable show these values in turn.
    pub fn run(variable: usize, values: &[usize], size: usize) -> Self {
        match values {
            [] => Self::EVERYONE,
            [only] => Self::value(variable, *only, size),
            _ => EventTerm::Run(variable, values.into()).into(),
        }
    }

    /// What it requires.
    pub fn terms(&self) -> &[EventTerm] {
        match &self.0 {
            Some(terms) => terms,
            None => &[],
        }
    }

    /// Whether it requires nothing.
    pub fn is_everyone(&self) -> bool {
        self.0.is_none()
    }

    /// The cases in both events.
    pub fn and(&self, other: &Self) -> Self {
        match (self.terms(), other.terms()) {
            (_, []) => self.clone(),
            ([], _) => other.clone(),
            (own, others) => {
                let mut terms = Vec::with_capacity(own.len() + others.len());
                terms.extend_from_slice(own);
                others.iter().for_each(|term| require(&mut terms, term));
                Self::of(terms)
            }
        }
    }

    /// The event with these terms, which are already merged and in order.
    fn of(terms: Vec<EventTerm>) -> Self {
        Self((!terms.is_empty()).then(|| terms.into()))
    }

    /// The cases in either event.
    pub fn or(&self, other: &Self) -> Self {
        let options = |event: &Self| match event.terms() {
            [EventTerm::Any(options)] => options.to_vec(),
            _ => vec![event.clone()],
        };
        match (self.terms(), other.terms()) {
            ([], _) | (_, []) => Self::EVERYONE,
            ([EventTerm::Is(one, these)], [EventTerm::Is(two, those)]) if one == two => {
                EventTerm::Is(*one, these.or(those)).into()
            }
            _ => EventTerm::Any([options(self), options(other)].concat().into()).into(),
        }
    }

    /// The cases outside this event.
    pub fn opposite(&self) -> Self {
        match self.terms() {
            [EventTerm::Is(variable, values)] => EventTerm::Is(*variable, values.others()).into(),
            [EventTerm::Next(variable, values)] => {
                EventTerm::Next(*variable, values.others()).into()
            }
            [EventTerm::Nth(variable, place, values)] => {
                EventTerm::Nth(*variable, *place, values.others()).into()
            }
            [EventTerm::Not(event)] => event.clone(),
            [EventTerm::Any(options)] => options.iter().map(Self::opposite).collect(),
            _ => EventTerm::Not(self.clone()).into(),
        }
    }

    /// The same event with `observed` in the place of [`EventTerm::Observed`].
    pub fn observing(&self, observed: &Self) -> Self {
        let replace = |term: &EventTerm| match term {
            EventTerm::Observed => observed.clone(),
            EventTerm::Not(event) => event.observing(observed).opposite(),
            EventTerm::Any(options) => {
                let options = options.iter().map(|option| option.observing(observed));
                options.reduce(|any, option| any.or(&option)).unwrap_or_default()
            }
            other => other.clone().into(),
        };
        if self.any_term(&|term| *term == EventTerm::Observed) {
            self.terms().iter().map(replace).collect()
        } else {
            self.clone()
        }
    }

    /// Whether any term, at any depth, passes a test.
    pub fn any_term(&self, test: &dyn Fn(&EventTerm) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |term| found |= test(term));
        found
    }

    /// Shows `visitor` every term, at any depth.
    pub fn visit(&self, visitor: &mut dyn FnMut(&EventTerm)) {
        for term in self.terms() {
            visitor(term);
            match term {
                EventTerm::Not(event) => event.visit(visitor),
                EventTerm::Any(options) => options.iter().for_each(|option| option.visit(visitor)),
                _ => {}
            }
        }
    }

    /// The variables that it mentions, in order.
    pub fn variables(&self) -> Vec<usize> {
        let mut variables = Vec::new();
        self.each_variable(&mut |variable| variables.push(variable));
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// Whether it mentions a variable.
    pub fn mentions(&self, variable: usize) -> bool {
        let mut found = false;
        self.each_variable(&mut |own| found |= own == variable);
        found
    }

    fn each_variable(&self, visitor: &mut dyn FnMut(usize)) {
        self.visit(&mut |term| match term {
            EventTerm::Is(it, _)
            | EventTerm::Run(it, _)
            | EventTerm::Nth(it, ..)
            | EventTerm::Next(it, _)
            | EventTerm::Across(it, _) => visitor(*it),
            EventTerm::Holds(comparison) => comparison.grid.variables().for_each(&mut *visitor),
            EventTerm::Not(_) | EventTerm::Any(_) | EventTerm::Observed => {}
        });
    }

    /// The variable and its values, if this is about one draw of one variable.
    pub fn as_values(&self) -> Option<(usize, &IndexSet)> {
        match self.terms() {
            [EventTerm::Is(variable, values)] => Some((*variable, values)),
            [EventTerm::Holds(comparison)] => {
                match *comparison.grid.variables().collect::<Vec<_>>() {
                    [variable] => Some((variable, &comparison.holds)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The one value that it gives to the first draw of a variable, if it does.
    pub fn value_of(&self, variable: usize) -> Option<usize> {
        self.terms().iter().find_map(|term| match term {
            EventTerm::Is(own, values) if *own == variable => values.single(),
            EventTerm::Run(own, values) if *own == variable => values.first().copied(),
            _ => None,
        })
    }

    /// Whether it speaks of more than one draw of any variable.
    pub fn has_draws(&self) -> bool {
        self.any_term(&|term| term.drawn().is_some())
    }

    /// How many draws of a variable it lists or numbers. Any mention is of the first, at least.
    pub fn draws_named(&self, variable: usize) -> usize {
        let mut named = 0;
        self.visit(&mut |term| {
            named = named.max(match term {
                EventTerm::Is(own, _) if *own == variable => 1,
                EventTerm::Holds(it) => it.grid.variables().any(|own| own == variable).into(),
                EventTerm::Run(own, values) if *own == variable => values.len(),
                EventTerm::Nth(own, place, _) if *own == variable => place + 1,
                EventTerm::Across(own, it) if *own == variable => {
                    it.grid.variables().max().map_or(0, |it| it + 1)
                }
                _ => 0,
            });
        });
        named
    }

    /// Whether it holds in each combination of a grid, unless those do not settle it.
    pub fn holds_over(&self, grid: &VariableGrid) -> Option<Vec<bool>> {
        (0..grid.combinations()).map(|index| self.holds(&|it| grid.value(index, it))).collect()
    }

    /// Whether it holds when each variable has the value that `value` gives. That does not settle
    /// an event about several draws, or about what is observed.
    pub fn holds(&self, value: &dyn Fn(usize) -> usize) -> Option<bool> {
        let holds = |term: &EventTerm| match term {
            EventTerm::Is(variable, values) => Some(values.contains(value(*variable))),
            EventTerm::Holds(comparison) => {
                Some(comparison.holds.contains(comparison.grid.index(value)))
            }
            EventTerm::Not(event) => Some(!event.holds(value)?),
            EventTerm::Any(options) => {
                options.iter().try_fold(false, |any, it| Some(any | it.holds(value)?))
            }
            EventTerm::Run(..)
            | EventTerm::Nth(..)
            | EventTerm::Across(..)
            | EventTerm::Next(..)
            | EventTerm::Observed => None,
        };
        self.terms().iter().try_fold(true, |all, term| Some(all & holds(term)?))
    }

    /// Only the terms that `given` does not have too.
    pub fn beyond(&self, given: &Self) -> Self {
        self.keeping(|term| !given.terms().contains(term))
    }

    /// Only the terms that pass a test.
    pub fn keeping(&self, test: impl Fn(&EventTerm) -> bool) -> Self {
        Self::of(self.terms().iter().filter(|term| test(term)).cloned().collect())
    }
}

/// Adds a term of some event to others that are merged and in order.
fn require(terms: &mut Vec<EventTerm>, term: &EventTerm) {
    match terms.iter().enumerate().find_map(|(at, own)| Some((at, own.with(term)?))) {
        Some((at, merged)) => terms[at] = merged,
        None => terms.insert(terms.partition_point(|own| own.rank() <= term.rank()), term.clone()),
    }
}

impl From<EventTerm> for Event {
    fn from(term: EventTerm) -> Self {
        match term {
            EventTerm::Is(_, values) if values.is_all() => Self::EVERYONE,
            term => Self(Some(Rc::new([term]))),
        }
    }
}

/// The cases in all of some events.
impl FromIterator<Self> for Event {
    fn from_iter<Events: IntoIterator<Item = Self>>(events: Events) -> Self {
        let mut terms = Vec::new();
        for event in events {
            event.terms().iter().for_each(|term| require(&mut terms, term));
        }
        Self::of(terms)
    }
}

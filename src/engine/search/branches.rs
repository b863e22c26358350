//! The way to a group where the givens are tables: along each branch, and then a sum.

use super::{DerivationSearch, MAX_BRANCHES, derivation, part};
use crate::engine::{
    BranchRate, Chance, Derivation, Event, EventTerm, Given, IndexSet, Rule, SumReason,
    VariableGrid, WhichDraws, limits,
};

/// With no more values than this, a variable can be the first split of a sum that is too long.
const MAX_FIRST_SPLIT: usize = 4;

impl DerivationSearch<'_> {
    /// The rates from the group that is given to the one that counts, if that is along one branch.
    pub(in crate::engine) fn along_branch(&self, chance: &Chance) -> Option<Vec<BranchRate>> {
        if let Some(rates) = self.along_draws(chance) {
            return Some(rates);
        }
        let (counted, given) = (chance.counted(), chance.given.variables());
        let is_closed =
            given.iter().all(|it| self.conditions(*it).iter().all(|parent| given.contains(parent)));
        let is_new = |variable: &usize| !given.contains(variable);
        if !self.model.solution.is_network
            || !is_closed
            || !chance.event.variables().iter().all(is_new)
        {
            return None;
        }
        if !self.unfixed(&counted)?.is_empty() {
            return None;
        }
        let terms =
            self.in_order(&counted).into_iter().filter(|term| !chance.given.terms().contains(term));
        Some(terms.map(|term| self.rates(&term, &counted)).collect::<Option<Vec<_>>>()?.concat())
    }

    /// What a variable's rates depend on. For a tally, that is what its draws hold fixed.
    pub(super) fn conditions(&self, variable: usize) -> Vec<usize> {
        match self.model.givens().tally(variable) {
            Some(tally) => self.model.held(tally.variable).unwrap_or_default(),
            None => self.model.conditions(variable).to_vec(),
        }
    }

    /// The variables that an event must be split by, for each part to be one branch.
    pub(super) fn unfixed(&self, event: &Event) -> Option<Vec<usize>> {
        let mut needed = Vec::new();
        for term in event.terms() {
            match term {
                EventTerm::Run(variable, _)
                | EventTerm::Nth(variable, ..)
                | EventTerm::Next(variable, _) => needed.extend(self.model.held(*variable).ok()?),
                EventTerm::Is(variable, values)
                    if values.single().is_some()
                        || self.model.givens().tally(*variable).is_none() => {}
                EventTerm::Not(_) | EventTerm::Any(_) | EventTerm::Across(..)
                    if Event::from(term.clone()).has_draws() =>
                {
                    return None;
                }
                other => needed.extend(Event::from(other.clone()).variables()),
            }
        }
        let mut variables = event.variables();
        while let Some(variable) = variables.pop() {
            let parents = self.conditions(variable);
            variables.extend(parents.iter().filter(|it| !needed.contains(*it)));
            needed.extend(parents);
        }
        needed.sort_unstable();
        needed.dedup();
        needed.retain(|variable| event.value_of(*variable).is_none());
        Some(needed)
    }

    /// The values and the runs of a branch, each after those that its rate depends on.
    pub(super) fn in_order(&self, branch: &Event) -> Vec<EventTerm> {
        fn depth(search: &DerivationSearch, variable: usize) -> usize {
            search
                .conditions(variable)
                .into_iter()
                .map(|it| 1 + depth(search, it))
                .max()
                .unwrap_or(0)
        }
        // No variable is as deep, and no draw as late, as the number of draws that there can be.
        let (stage, is_network) = (limits::DRAWS + 1, self.model.solution.is_network);
        let rank = |term: &EventTerm| match term {
            EventTerm::Is(variable, _) => match self.model.givens().tally(*variable) {
                None if is_network => depth(self, *variable),
                None => 0,
                Some(tally) => 3 * stage + usize::from(tally.stretch == WhichDraws::Next),
            },
            EventTerm::Run(..) => stage,
            EventTerm::Nth(_, place, _) => 2 * stage + place,
            _ => 4 * stage,
        };
        let mut terms: Vec<EventTerm> =
            branch.terms().iter().filter(|it| is_plain(it)).cloned().collect();
        terms.sort_by_cached_key(rank);
        terms
    }

    pub(super) fn by_tables(&self, event: &Event) -> Option<Derivation> {
        let is_tabled = self.model.solution.is_network && !self.model.is_open();
        let is_given = |it: &Chance| {
            it.event.variables().len() == 1
                && (!it.given.is_everyone() || self.conditions(it.event.variables()[0]).is_empty())
        };
        if event.is_everyone() {
            Some(derivation(event, Rule::Everyone))
        } else if let Some(rule) = self.equally_likely(event) {
            Some(derivation(event, rule))
        } else if self.model.givens().is_drawn(event) {
            self.by_draws(event)
        } else if event.terms().iter().all(is_plain) && is_tabled && self.chances().all(is_given) {
            self.by_branches(event)
        } else {
            None
        }
    }

    /// Dice and the like: variables that are each equally likely, and independent of each other.
    fn equally_likely(&self, event: &Event) -> Option<Rule> {
        let (givens, variables) = (self.model.givens(), event.variables());
        let is_even = |it: &usize| {
            givens.list.contains(&Given::Equal(*it, Event::EVERYONE))
                && self.conditions(*it).is_empty()
        };
        let is_one_value = variables.len() == 1 && event.value_of(variables[0]).is_some();
        if event.has_draws()
            || is_one_value
            || !variables.iter().all(is_even)
            || !(self.model.solution.is_network || variables.len() == 1)
        {
            return None;
        }
        let all = VariableGrid::new(variables, &givens.sizes).combinations();
        Some(Rule::EquallyLikely(
            self.model.space.region(event).cells.len() * all / self.model.space.grid.combinations(),
            all,
        ))
    }

    /// The branches that an event is made of, unless there are too many even to sift.
    pub(super) fn branches(&self, event: &Event) -> Option<Result<Vec<Event>, usize>> {
        let (model, space) = (self.model, &self.model.space);
        let grid = VariableGrid::new(self.unfixed(event)?, &model.givens().sizes);
        let cells = space.region(&event.keeping(|it| it.drawn().is_none())).cells;
        let indices = space.grid.project(&grid);
        let possible = IndexSet::of(cells.iter().map(|cell| indices[cell]), grid.combinations());
        if possible.len() > MAX_BRANCHES.pow(2) {
            return Some(Err(possible.len()));
        }
        // A few empty branches are worth seeing, as they are in a tree. Counts make many, by asking for too many draws.
        let keeps_empty =
            possible.len() <= MAX_FIRST_SPLIT && model.givens().tallies_in(event).is_empty();
        let can_be = |it: &Event| keeps_empty || !self.is_impossible(it);
        let branches = possible.iter().map(|index| event.and(&grid.event(index)).keeping(is_plain));
        Some(Ok(branches.filter(can_be).collect()))
    }

    pub(super) fn by_branches(&self, event: &Event) -> Option<Derivation> {
        let branches = match self.branches(event)? {
            Ok(branches) if branches.len() <= MAX_BRANCHES => branches,
            Ok(branches) => {
                return self
                    .in_stages(event)
                    .or(Some(derivation(event, Rule::Total(Some(branches.len())))));
            }
            Err(count) => return Some(derivation(event, Rule::Total(Some(count)))),
        };
        let mut plus: Vec<Derivation> =
            branches.iter().map(|it| self.branch(it)).collect::<Option<_>>()?;
        if plus.len() == 1 {
            plus.pop()
        } else {
            Some(derivation(event, Rule::Sum { route: SumReason::Apart, plus, minus: Vec::new() }))
        }
    }

    /// A long sum over the counts of some draws, as one short sum for each value of what they depend on.
    fn in_stages(&self, event: &Event) -> Option<Derivation> {
        let givens = self.model.givens();
        let [cause, count] = *self.unfixed(event)? else { return None };
        let size = givens.sizes[cause];
        if size > MAX_FIRST_SPLIT || givens.tally(cause).is_some() || givens.tally(count).is_none()
        {
            return None;
        }
        let parts: Vec<Event> =
            (0..size).map(|value| event.and(&Event::value(cause, value, size))).collect();
        self.exact_sum(event, SumReason::Apart, &parts, &[])
    }

    /// The first split of a branch is one step, and all the rest are another.
    pub(super) fn branch(&self, event: &Event) -> Option<Derivation> {
        let (terms, is_network) = (self.in_order(event), self.model.solution.is_network);
        let is_drawn = |term: &EventTerm| match term {
            EventTerm::Is(variable, _) => self.model.givens().tally(*variable).is_some(),
            _ => true,
        };
        let plain = terms.iter().take_while(|term| !is_drawn(term)).count();
        let (first, rest) = terms.split_at(if is_network { plain.min(1) } else { plain });
        let start: Event = first.iter().cloned().map(Event::from).collect();
        let start = match first {
            [] => derivation(&start, Rule::Everyone),
            [only] if is_network && self.is_in_a_table(&start) => {
                part(&start, self.rates(only, event)?, self.derive(&Event::EVERYONE))
            }
            _ if rest.is_empty() || self.under_way.borrow().contains(&start) => return None,
            _ => self.derive(&start),
        };
        let rates =
            rest.iter().map(|term| self.rates(term, event)).collect::<Option<Vec<_>>>()?.concat();
        // Two terms may speak of the same draw, and then their rates do not multiply.
        let is_sound = !terms.iter().any(|it| matches!(it, EventTerm::Nth(..)))
            && terms.iter().filter(|it| is_drawn(it)).count() < 2
            || self.share(&start.event).map(|it| it * BranchRate::product(&rates))
                == self.share(event);
        is_sound.then(|| if rates.is_empty() { start } else { part(event, rates, start) })
    }

    /// Whether any given speaks of this event's variable alone, so that it need not be solved for.
    pub(super) fn is_in_a_table(&self, event: &Event) -> bool {
        let variables = event.variables();
        self.model.givens().list.iter().any(|given| match given {
            Given::Equal(variable, _) | Given::Distribution(variable, ..) => {
                variables == [*variable]
            }
            Given::Number(quantity, _) => Some(quantity.groups())
                .is_some_and(|it| it.event.variables() == variables && it.given.is_everyone()),
            Given::Varying(..) | Given::Multiple(..) => false,
        })
    }

    /// The rates of one term of a branch.
    pub(super) fn rates(&self, term: &EventTerm, branch: &Event) -> Option<Vec<BranchRate>> {
        match term {
            EventTerm::Is(variable, _) if self.model.givens().tally(*variable).is_none() => {
                let given = self.fixed(self.conditions(*variable), branch)?;
                Some(vec![self.rate(&Event::from(term.clone()).among(&given))?])
            }
            _ => self.rates_of_draws(term, branch),
        }
    }

    /// The values that a branch gives to some variables, if it gives each just one.
    pub(super) fn fixed(&self, variables: Vec<usize>, branch: &Event) -> Option<Event> {
        let value =
            |it: usize| Some(Event::value(it, branch.value_of(it)?, self.model.givens().sizes[it]));
        variables.into_iter().map(value).collect()
    }
}

/// Whether a term can stand on a branch as it is.
pub(super) fn is_plain(term: &EventTerm) -> bool {
    matches!(
        term,
        EventTerm::Is(..) | EventTerm::Run(..) | EventTerm::Nth(..) | EventTerm::Next(..)
    )
}

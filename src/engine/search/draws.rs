//! The way to a group that speaks of several draws, and the rate of each draw on a branch.

use dashu_int::UBig;

use super::branches::is_plain;
use super::{DerivationSearch, MAX_BRANCHES, derivation};
use crate::engine::{
    BranchRate, Chance, Derivation, Event, EventTerm, IndexSet, Rule, SumReason, VariableGrid,
    WhichDraws,
};
use crate::number::divide;

/// With more unseen draws than this before a numbered one, they are not gone through.
const MAX_UNSEEN: usize = 1;

/// The most parts of a sum, each of which is a sum too.
const MAX_NESTED: usize = 4;

/// The draws that one term of a branch stands for.
struct BranchDraws {
    variable: usize,
    /// The place of the first, if they have places and are not only counted.
    from: Option<usize>,
    /// What each may show.
    shown: Vec<IndexSet>,
    /// How many orders they can come in.
    orders: UBig,
}

impl DerivationSearch<'_> {
    pub(super) fn by_draws(&self, event: &Event) -> Option<Derivation> {
        if self.model.is_empty(event) {
            return self.exact_sum(event, SumReason::Apart, &[], &[]);
        }
        (self.by_clauses(event).or_else(|| self.by_unseen(event)))
            .or_else(|| self.by_other_counts(event))
            .or_else(|| self.by_branches(event))
    }

    /// Takes apart a `not`, an `or` or a comparison that has draws in it.
    fn by_clauses(&self, event: &Event) -> Option<Derivation> {
        let givens = self.model.givens();
        let is_a_clause = |term: &&EventTerm| {
            let own = Event::from((*term).clone());
            !is_plain(term)
                && (own.has_draws() || matches!(term, EventTerm::Any(_)) && givens.is_drawn(&own))
        };
        let clause = event.terms().iter().find(is_a_clause)?;
        let (rest, own) = (event.keeping(|it| it != clause), Event::from(clause.clone()));
        let mut parts: Vec<Event> = match clause {
            EventTerm::Any(options) => options.iter().map(|it| rest.and(it)).collect(),
            EventTerm::Across(_, it) if it.holds.len() > MAX_BRANCHES.pow(2) => {
                let count = rest.is_everyone().then(|| it.holds.len());
                return Some(derivation(event, Rule::Total(count)));
            }
            EventTerm::Across(variable, it) => {
                it.draws(*variable, givens.sizes[*variable]).map(|it| rest.and(&it)).collect()
            }
            _ => Vec::new(),
        };
        parts.retain(|it| !self.is_impossible(it));
        let is_nested = rest.terms().iter().any(|it| is_a_clause(&it));
        if parts.len() > if is_nested { MAX_NESTED } else { MAX_BRANCHES } {
            return Some(derivation(event, Rule::Total((!is_nested).then_some(parts.len()))));
        }
        let all_but = || {
            self.exact_sum(
                event,
                SumReason::Rest,
                std::slice::from_ref(&rest),
                &[rest.and(&own.opposite())],
            )
        };
        self.exact_sum(event, SumReason::Apart, &parts, &[])
            .or_else(|| own.has_draws().then(all_but)?)
    }

    pub(super) fn is_impossible(&self, event: &Event) -> bool {
        self.share(event).is_some_and(|it| it.is_zero())
    }

    /// The rates of some later draws, if the earlier ones and all that is held are given.
    pub(super) fn along_draws(&self, chance: &Chance) -> Option<Vec<BranchRate>> {
        let (counted, asked) = (chance.counted(), chance.event.terms());
        let is_later = |it: &EventTerm| matches!(it, EventTerm::Nth(..) | EventTerm::Next(..));
        if !asked.iter().all(is_later)
            || !counted.terms().iter().all(is_plain)
            || self.model.is_empty(&counted)
            || !self.unfixed(&counted)?.is_empty()
        {
            return None;
        }
        let rates =
            asked.iter().map(|it| self.rates(it, &counted)).collect::<Option<Vec<_>>>()?.concat();
        (self.model.probability(chance).to_ratio()? == BranchRate::product(&rates)).then_some(rates)
    }

    /// What stays out changes the later draws, so a numbered draw is split by one before it.
    fn by_unseen(&self, event: &Event) -> Option<Derivation> {
        let (variable, place, values) = event.terms().iter().rev().find_map(|term| match term {
            EventTerm::Nth(variable, place, values) => Some((*variable, *place, values)),
            _ => None,
        })?;
        let named = event
            .terms()
            .iter()
            .filter_map(|it| self.listed(it))
            .filter(|it| it.variable == variable);
        let seen: Vec<usize> =
            named.filter_map(|it| Some(it.from?..it.from? + it.shown.len())).flatten().collect();
        let unseen: Vec<usize> = (0..place).filter(|it| !seen.contains(it)).collect();
        let givens = self.model.givens();
        if !givens.is_without_replacement()
            || unseen.len() > MAX_UNSEEN
            || !givens.tallies_in(event).is_empty()
        {
            return None;
        }
        let draw = Event::from(EventTerm::Nth(variable, *unseen.first()?, values.clone()));
        let parts = [draw.and(event), draw.opposite().and(event)];
        (!parts.iter().any(|it| self.is_impossible(it)))
            .then(|| self.exact_sum(event, SumReason::Apart, &parts, &[]))?
    }

    /// “At least one” is quicker to reach as all but “none”.
    fn by_other_counts(&self, event: &Event) -> Option<Derivation> {
        let counts = |term: &&EventTerm| {
            let own = Event::from((*term).clone());
            self.model.givens().tallies_in(&own).iter().any(|(at, _)| own.value_of(*at).is_none())
        };
        let term = event.terms().iter().find(counts)?;
        let rest = event.keeping(|it| it != term);
        let others = rest.and(&Event::from(term.clone()).opposite());
        let length =
            |event: &Event| Some(self.branches(event)?.map_or_else(|count| count, |it| it.len()));
        (length(&others)? * 2 < length(event)?)
            .then(|| self.exact_sum(event, SumReason::Rest, &[rest], &[others]))?
    }

    /// The rates of a run, a numbered draw or a count, after the terms that come before it.
    pub(super) fn rates_of_draws(
        &self,
        term: &EventTerm,
        branch: &Event,
    ) -> Option<Vec<BranchRate>> {
        let mut all: Vec<BranchDraws> = Vec::new();
        for earlier in self.in_order(branch) {
            all.push(self.listed(&earlier).or_else(|| self.counted(&earlier, branch, &all))?);
            if earlier == *term {
                break;
            }
        }
        let BranchDraws { variable, shown, orders, .. } = all.pop()?;
        let before: Vec<IndexSet> =
            all.into_iter().filter(|it| it.variable == variable).flat_map(|it| it.shown).collect();
        let held = self.fixed(self.model.held(variable).ok()?, branch)?;
        let rates = if !self.model.givens().is_without_replacement() {
            self.put_back(variable, &shown, &held)
        } else if let EventTerm::Next(..) = term {
            let rate =
                || self.rate(&Event::from(term.clone()).among(&branch.keeping(|it| it != term)));
            self.kept_out(variable, &before, &shown, &held).or_else(|| Some(vec![rate()?]))
        } else {
            self.kept_out(variable, &before, &shown, &held)
        };
        let orders = (!orders.is_one()).then(|| BranchRate {
            chance: None,
            value: orders.into(),
            out_of: None,
            times: 1,
        });
        Some(orders.into_iter().chain(rates?).collect())
    }

    /// The draws of a term that is not a count.
    fn listed(&self, term: &EventTerm) -> Option<BranchDraws> {
        let givens = self.model.givens();
        let (variable, from, shown) = match term {
            EventTerm::Is(variable, values) if givens.tally(*variable).is_none() => {
                (*variable, Some(0), vec![values.clone()])
            }
            EventTerm::Run(variable, values) => (
                *variable,
                Some(0),
                values.iter().map(|it| IndexSet::only(*it, givens.sizes[*variable])).collect(),
            ),
            EventTerm::Nth(variable, place, values) => {
                (*variable, Some(*place), vec![values.clone()])
            }
            EventTerm::Next(variable, values) => (*variable, None, vec![values.clone()]),
            _ => return None,
        };
        Some(BranchDraws { variable, from, shown, orders: UBig::ONE })
    }

    /// The first count of a stretch stands for all of its draws that have not been named, as long as
    /// any two counts are apart or one is within the other. Any other count of that stretch stands for none.
    fn counted(
        &self,
        term: &EventTerm,
        branch: &Event,
        earlier: &[BranchDraws],
    ) -> Option<BranchDraws> {
        let (givens, EventTerm::Is(position, _)) = (self.model.givens(), term) else { return None };
        let own = givens.tally(*position)?;
        let mut tallies = givens.tallies_in(branch);
        tallies.retain(|(_, it)| (it.variable, it.stretch) == (own.variable, own.stretch));
        let mut draws = BranchDraws {
            variable: own.variable,
            from: None,
            shown: Vec::new(),
            orders: UBig::ONE,
        };
        if tallies[0].0 != *position {
            return Some(draws);
        }
        let (mut kinds, mut others, mut left) =
            (Vec::<(IndexSet, usize)>::new(), IndexSet::all(own.values.size()), own.draws);
        tallies.sort_by_cached_key(|(_, it)| it.values.len());
        for (at, tally) in tallies {
            let (mut hits, fresh) = (branch.value_of(at)?, tally.values.and(&others));
            for (kind, within) in
                kinds.iter().filter(|(kind, _)| !tally.values.and(kind).is_empty())
            {
                hits = hits.checked_sub(*within).filter(|_| kind.is_within(&tally.values))?;
            }
            (others, left) = (others.and(&fresh.others()), left.checked_sub(hits)?);
            kinds.push((fresh, hits));
        }
        kinds.push((others, left));
        let is_within = |it: &&BranchDraws| {
            it.variable == own.variable
                && own.stretch == WhichDraws::First
                && it.from.is_some_and(|it| it < own.draws)
        };
        for named in earlier.iter().filter(is_within).flat_map(|it| &it.shown) {
            let (_, hits) = kinds.iter_mut().find(|(kind, _)| named.is_within(kind))?;
            *hits = hits.checked_sub(1)?;
        }
        for (kind, hits) in kinds {
            for alike in 1..=hits {
                draws.shown.push(kind.clone());
                draws.orders = draws.orders * draws.shown.len() / alike;
            }
        }
        Some(draws)
    }

    fn put_back(
        &self,
        variable: usize,
        shown: &[IndexSet],
        held: &Event,
    ) -> Option<Vec<BranchRate>> {
        let mut kinds: Vec<&IndexSet> = Vec::new();
        for kind in shown {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let rate = |kind: &IndexSet| {
            let once =
                self.rate(&Event::from(EventTerm::Is(variable, kind.clone())).among(held))?;
            Some(BranchRate { times: shown.iter().filter(|it| *it == kind).count(), ..once })
        };
        kinds.into_iter().map(rate).collect()
    }

    /// Each rate is what is left of a kind, out of all that is left. That is known only if each draw
    /// before it was surely of that kind, or surely not.
    fn kept_out(
        &self,
        variable: usize,
        before: &[IndexSet],
        shown: &[IndexSet],
        held: &Event,
    ) -> Option<Vec<BranchRate>> {
        let row = VariableGrid::new(held.variables(), &self.model.givens().sizes).position(held)?;
        let urn = self.model.urns(variable).ok()?.swap_remove(row);
        let mut taken: Vec<(&IndexSet, u64)> = Vec::new();
        let mut rates = Vec::new();
        for (place, kind) in before.iter().chain(shown).enumerate() {
            if place >= before.len() {
                let mut left: u64 = kind.iter().map(|value| urn[value]).sum();
                for (earlier, times) in taken.iter().filter(|(it, _)| !it.and(kind).is_empty()) {
                    left = earlier.is_within(kind).then(|| left.saturating_sub(*times))?;
                }
                let all = urn.iter().sum::<u64>().checked_sub(place as u64)?;
                let chance = Some(Event::from(EventTerm::Is(variable, kind.clone())).among(held));
                rates.push(BranchRate {
                    chance,
                    value: divide(left, all)?,
                    out_of: Some((left, all)),
                    times: 1,
                });
            }
            match taken.iter_mut().find(|(it, _)| *it == kind) {
                Some((_, times)) => *times += 1,
                None => taken.push((kind, 1)),
            }
        }
        Some(rates)
    }

    /// A sum of groups, if it does come to the event. The place of a `next` depends on what stands
    /// beside it, so taking an event apart can change its meaning.
    pub(super) fn exact_sum(
        &self,
        event: &Event,
        route: SumReason,
        plus: &[Event],
        minus: &[Event],
    ) -> Option<Derivation> {
        let total = |events: &[Event]| {
            Some(crate::number::sum(
                &events.iter().map(|it| self.share(it)).collect::<Option<Vec<_>>>()?,
            ))
        };
        let is_circular = plus.iter().chain(minus).any(|it| self.under_way.borrow().contains(it));
        if is_circular || total(plus)? - total(minus)? != self.share(event)? {
            return None;
        }
        if let ([only], []) = (plus, minus) {
            return Some(self.derive(only));
        }
        let [plus, minus] =
            [plus, minus].map(|events| events.iter().map(|it| self.derive(it)).collect());
        Some(derivation(event, Rule::Sum { route, plus, minus }))
    }
}

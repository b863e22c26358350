//! The joint as a product of tables, some of whose entries may have to be solved for.
//!
//! A given that is not an entry is a polynomial in the entries. It is linear once no term has two
//! unknowns, so what is known is put in, what is linear is solved, and that is repeated.

use super::tables::ConditionalTables;
use super::{GivenEquation, GivenEquations, Polytope, Solution};
use crate::engine::factor::JointFactor;
use crate::engine::joint::Joint;
use crate::engine::space::SampleSpace;
use crate::engine::{Chance, Error, Event, IndexSet, VariableGrid, limits};
use crate::number::Ratio;

/// An entry of a table.
#[derive(Clone)]
enum Entry {
    Known(Ratio),
    /// Its position among the unknowns.
    Unknown(usize),
}

/// A coefficient for each unknown, and then a constant.
type Linear = Vec<Ratio>;

/// An equation that is not yet linear.
#[derive(Clone, Copy)]
enum Pending<'a> {
    Chance(&'a GivenEquation<'a, Chance>),
    Ratio(&'a GivenEquation<'a, [Chance; 2]>),
}

impl Pending<'_> {
    fn source(&self) -> usize {
        match self {
            Self::Chance(equation) => equation.source,
            Self::Ratio(equation) => equation.source,
        }
    }
}

struct Network<'a> {
    tables: &'a ConditionalTables,
    space: &'a SampleSpace,
    /// Each table's entries, row after row.
    entries: Vec<Vec<Entry>>,
    unknowns: usize,
}

pub(super) fn solve(
    mut tables: ConditionalTables,
    space: &SampleSpace,
    equations: &GivenEquations,
) -> Result<Solution, Error> {
    let mut news = std::mem::take(&mut tables.news);
    let mut network = Network::new(&tables, space);
    if let Some(count) = equations.counts.first() {
        return Err(Error::NotLinear(count.source));
    } else if network.unknowns > limits::UNKNOWN_ENTRIES
        || tables.others.len() + equations.ratios.len() > limits::EQUATIONS
    {
        return Err(Error::TooManyUnknowns);
    }
    let mut polytope = Polytope::new(network.unknowns);
    let mut add = |polytope: &mut Polytope, linear: Linear, source: Option<usize>| {
        let is_news = polytope.add(&linear).ok_or_else(|| equations.clash())?;
        source.inspect(|source| *news.entry(*source).or_default() |= is_news);
        Ok(())
    };
    for (linear, source) in network.row_totals() {
        add(&mut polytope, linear, source)?;
    }
    let chances = tables.others.iter().map(|index| Pending::Chance(&equations.chances[*index]));
    let mut pending: Vec<_> = chances.chain(equations.ratios.iter().map(Pending::Ratio)).collect();
    while let Some(source) = pending.first().map(Pending::source) {
        network.learn(&polytope);
        let mut later = Vec::new();
        for equation in &pending {
            let linear = match equation {
                Pending::Chance(equation) => network.chance(equation),
                Pending::Ratio(equation) => network.ratio(equation),
            };
            match linear {
                Some(linear) => add(&mut polytope, linear, Some(equation.source()))?,
                None => later.push(*equation),
            }
        }
        if later.len() == pending.len() {
            return Err(Error::NotLinear(source));
        }
        pending = later;
    }
    let points = polytope.general_points().ok_or_else(|| equations.clash())?;
    let joints =
        points.iter().map(|point| network.joint(point, equations)).collect::<Result<_, _>>()?;
    let implied =
        news.into_iter().filter(|(_, is_news)| !is_news).map(|(source, _)| source).collect();
    Ok(Solution { joints, polytope: None, implied, is_network: true })
}

impl<'a> Network<'a> {
    fn new(tables: &'a ConditionalTables, space: &'a SampleSpace) -> Self {
        let mut unknowns = 0;
        let mut entry = |share: &Option<Ratio>| match share {
            Some(share) => Entry::Known(share.clone()),
            None => {
                unknowns += 1;
                Entry::Unknown(unknowns - 1)
            }
        };
        let entries = (tables.each.iter())
            .map(|table| table.rows.iter().flat_map(|row| &row.shares).map(&mut entry).collect())
            .collect();
        Self { tables, space, entries, unknowns }
    }

    fn constant(&self, value: Ratio) -> Linear {
        let mut linear = vec![Ratio::ZERO; self.unknowns];
        linear.push(value);
        linear
    }

    /// Adds `times` the share of some values in one row of a variable's table.
    fn add_share(
        &self,
        linear: &mut Linear,
        (variable, row): (usize, usize),
        values: &IndexSet,
        times: &Ratio,
    ) {
        for value in values.iter() {
            match &self.entries[variable][row * values.size() + value] {
                Entry::Known(share) => linear[self.unknowns] += share * times,
                Entry::Unknown(at) => linear[*at] += times,
            }
        }
    }

    /// That each unfinished row totals 1, and that any several of its values have their given total.
    fn row_totals(&self) -> Vec<(Linear, Option<usize>)> {
        let mut totals = Vec::new();
        for (variable, table) in self.tables.each.iter().enumerate() {
            for (index, row) in table.rows.iter().enumerate() {
                let whole = row
                    .shares
                    .contains(&None)
                    .then(|| (IndexSet::all(row.shares.len()), Ratio::ONE, None));
                let given = row
                    .totals
                    .iter()
                    .map(|(values, total, source)| (values.clone(), total.clone(), Some(*source)));
                for (values, total, source) in whole.into_iter().chain(given) {
                    let mut linear = self.constant(-total);
                    self.add_share(&mut linear, (variable, index), &values, &Ratio::ONE);
                    totals.push((linear, source));
                }
            }
        }
        totals
    }

    fn learn(&mut self, polytope: &Polytope) {
        for entry in self.entries.iter_mut().flatten() {
            if let Entry::Unknown(at) = entry
                && let Some(value) = polytope.fixed(*at)
            {
                *entry = Entry::Known(value);
            }
        }
    }

    /// P(event), if it is linear in the unknowns. Only the variables that it depends on are multiplied.
    fn probability(&self, event: &Event) -> Option<Linear> {
        let mut variables = event.variables();
        for at in 0.. {
            let Some(variable) = variables.get(at) else { break };
            let parents = self.tables.each[*variable].conditions.variables();
            variables.extend(parents.filter(|it| !variables.contains(it)).collect::<Vec<_>>());
        }
        let sizes: Vec<usize> = self.tables.each.iter().map(|it| it.rows[0].shares.len()).collect();
        let (grid, cells) =
            (VariableGrid::new(variables.iter().copied(), &sizes), self.space.region(event).cells);
        let mut linear = self.constant(Ratio::ZERO);
        for index in 0..grid.combinations() {
            let value = |variable| grid.value(index, variable);
            if !cells.contains(self.space.grid.index(value)) {
                continue;
            }
            let (mut product, mut unknowns) = (Ratio::ONE, Vec::new());
            for variable in &variables {
                match &self.entries[*variable][self.tables.each[*variable].grid.index(value)] {
                    Entry::Known(share) => product *= share,
                    Entry::Unknown(at) => unknowns.push(*at),
                }
            }
            let at = match *unknowns {
                [at] => at,
                _ if unknowns.is_empty() || product.is_zero() => self.unknowns,
                _ => return None,
            };
            linear[at] = (&linear[at] + product).canonicalize().relax();
        }
        Some(linear)
    }

    fn chance(&self, equation: &GivenEquation<Chance>) -> Option<Linear> {
        let part = self.probability(&equation.about.counted())?;
        Some(difference(
            part,
            &Ratio::ONE,
            self.probability(&equation.about.given)?,
            &equation.value,
        ))
    }

    /// That one chance is a multiple of another.
    fn ratio(&self, equation: &GivenEquation<[Chance; 2]>) -> Option<Linear> {
        let [with, without] = &*equation.about;
        // With a prior of 0 or 1, a ratio that is not in a table says nothing.
        let is_idle = |it: &Chance| {
            self.entry(it).is_none()
                && self.probability(&it.given).is_some_and(|it| it.iter().all(Ratio::is_zero))
        };
        if is_idle(with) || is_idle(without) {
            return Some(self.constant(Ratio::ZERO));
        }
        let (top, bottom) = if with.given == without.given && self.entry(with).is_none() {
            (self.probability(&with.counted())?, self.probability(&without.counted())?)
        } else {
            (self.conditional(with)?, self.conditional(without)?)
        };
        Some(difference(top, &Ratio::ONE, bottom, &equation.value))
    }

    /// A chance, if it is in one row of a table.
    fn entry(&self, chance: &Chance) -> Option<Linear> {
        let (variable, values) = chance.event.as_values()?;
        let table = &self.tables.each[variable];
        let is_within = chance
            .given
            .variables()
            .iter()
            .all(|it| table.conditions.variables().any(|own| own == *it));
        let [row] = *table.rows_within(chance, self.space) else { return None };
        let mut linear = self.constant(Ratio::ZERO);
        self.add_share(&mut linear, (variable, row), values, &Ratio::ONE);
        is_within.then_some(linear)
    }

    /// A chance, if it is in a table or the chance of its condition is known.
    fn conditional(&self, chance: &Chance) -> Option<Linear> {
        self.entry(chance).or_else(|| {
            let mut given = self.probability(&chance.given)?;
            let whole =
                given.pop().filter(|it| !it.is_zero() && given.iter().all(Ratio::is_zero))?;
            Some(self.probability(&chance.counted())?.into_iter().map(|it| it / &whole).collect())
        })
    }

    fn joint(&self, point: &[Ratio], equations: &GivenEquations) -> Result<Joint, Error> {
        let value = |entry: &Entry| match entry {
            Entry::Known(share) => share.clone(),
            Entry::Unknown(at) => point[*at].clone(),
        };
        let factors = self.tables.each.iter().zip(&self.entries).map(|(table, entries)| {
            JointFactor::new(table.grid.clone(), &entries.iter().map(value).collect::<Vec<_>>())
        });
        Joint::product(&equations.grid, factors.collect::<Result<_, _>>()?, equations.size.clone())
    }
}

fn difference(one: Linear, times: &Ratio, other: Linear, other_times: &Ratio) -> Linear {
    one.into_iter().zip(other).map(|(one, other)| one * times - other * other_times).collect()
}

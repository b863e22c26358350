//! The joint from equations in its own cells, with nothing assumed.

use std::collections::BTreeMap;

use super::{DistributionRow, GivenEquation, GivenEquations, Polytope, Solution};
use crate::engine::joint::Joint;
use crate::engine::space::SampleSpace;
use crate::engine::{Chance, Error, Event, IndexSet, limits};
use crate::number::{Ratio, sum};

/// The joint, if the givens are simply its cells.
pub(super) fn tabulated(equations: &GivenEquations) -> Result<Option<Solution>, Error> {
    let (grid, cells) = (&equations.grid, equations.grid.combinations());
    let given = equations.counts.len() + equations.chances.len();
    if !equations.ratios.is_empty() || (equations.chances.is_empty() == equations.counts.is_empty())
    {
        return Ok(None);
    }
    let chances = equations.chances.iter().map(|it| {
        let cell = grid.position(&it.about.event).filter(|_| it.about.given.is_everyone());
        (cell, &it.value, it.source)
    });
    let counts = equations.counts.iter().map(|it| (grid.position(&it.about), &it.value, it.source));
    let mut row = DistributionRow::new(cells);
    for (cell, value, source) in chances.chain(counts) {
        match cell {
            Some(cell)
                if given <= cells && row.add(&IndexSet::only(cell, cells), value, source)? => {}
            _ => return Ok(None),
        }
    }
    if equations.counts.is_empty() {
        row.complete()?;
    }
    let Some(shares) = row.shares.into_iter().collect::<Option<Vec<Ratio>>>() else {
        return Ok(None);
    };
    let size =
        if equations.counts.is_empty() { equations.size.clone() } else { Some(sum(&shares)) };
    let joints = vec![Joint::new(grid, &shares, size)?];
    Ok(Some(Solution { joints, polytope: None, implied: Vec::new(), is_network: false }))
}

/// The unknowns are a weight for each cell and then the weight of one case, and they total 1. Every
/// given is then an equation with no constant, except a likelihood ratio until something else is known.
pub(super) fn solve(space: &SampleSpace, equations: &GivenEquations) -> Result<Solution, Error> {
    if equations.chances.len() + equations.counts.len() + equations.ratios.len() > limits::EQUATIONS
    {
        return Err(Error::TooManyUnknowns);
    }
    let system = System { space, equations, cells: equations.grid.combinations() };
    let FeasibleJoints { polytope, points, implied } = system.fit(&|_| true)?;
    system.check_conditions(&points[0])?;
    let joint = |point: &Vec<Ratio>| {
        let (cells, case) = (&point[..system.cells], &point[system.cells]);
        let size = if case.is_zero() { equations.size.clone() } else { Some(sum(cells) / case) };
        Joint::new(&equations.grid, cells, size)
    };
    let joints: Vec<Joint> = points.iter().map(joint).collect::<Result<_, _>>()?;
    Ok(Solution {
        polytope: (joints.len() > 1).then_some(polytope),
        joints,
        implied,
        is_network: false,
    })
}

struct System<'a> {
    space: &'a SampleSpace,
    equations: &'a GivenEquations<'a>,
    cells: usize,
}

struct FeasibleJoints {
    polytope: Polytope,
    points: Vec<Vec<Ratio>>,
    implied: Vec<usize>,
}

impl System<'_> {
    fn cells_of(&self, event: &Event) -> Vec<usize> {
        self.space.region(event).cells.iter().take_while(|cell| *cell < self.cells).collect()
    }

    /// The equation that one event's weight is `times` another's.
    fn proportion(&self, one: &Event, times: &Ratio, other: &Event) -> Vec<Ratio> {
        let mut linear = vec![Ratio::ZERO; self.cells + 2];
        self.cells_of(other).into_iter().for_each(|cell| linear[cell] = -times);
        self.cells_of(one).into_iter().for_each(|cell| linear[cell] += Ratio::ONE);
        linear
    }

    fn chance(&self, chance: &Chance, value: &Ratio) -> Vec<Ratio> {
        self.proportion(&chance.counted(), value, &chance.given)
    }

    /// Solves the givens whose condition is `wanted`.
    fn fit(&self, wanted: &dyn Fn(&Event) -> bool) -> Result<FeasibleJoints, Error> {
        let (equations, case) = (self.equations, self.cells);
        let (mut polytope, mut news) = (Polytope::new(case + 1), BTreeMap::<usize, bool>::new());
        let mut add = |polytope: &mut Polytope, linear: Vec<Ratio>, source: Option<usize>| {
            let is_news = polytope.add(&linear).ok_or_else(|| equations.clash())?;
            source.inspect(|source| *news.entry(*source).or_default() |= is_news);
            Ok(())
        };
        for GivenEquation { about, value, source } in
            equations.chances.iter().filter(|it| wanted(&it.about.given))
        {
            add(&mut polytope, self.chance(about, value), Some(*source))?;
        }
        for GivenEquation { about, value, source } in &equations.counts {
            let mut linear = self.proportion(about, &Ratio::ZERO, about);
            linear[case] = -&**value;
            add(&mut polytope, linear, Some(*source))?;
        }
        if equations.counts.is_empty() {
            let no_case = (0..case + 2).map(|at| Ratio::from(u8::from(at == case)));
            add(&mut polytope, no_case.collect(), None)?;
        }
        add(&mut polytope, [vec![Ratio::ONE; case + 1], vec![-Ratio::ONE]].concat(), None)?;
        let mut pending: Vec<_> = equations.ratios.iter().collect();
        let points = loop {
            let points = polytope.general_points().ok_or_else(|| equations.clash())?;
            let Some(first) = pending.first().map(|it| it.source) else { break points };
            let linear = |(at, it): (usize, &&GivenEquation<[Chance; 2]>)| {
                Some((at, self.ratio(it, &points)?))
            };
            let (at, linear) =
                pending.iter().enumerate().find_map(linear).ok_or(Error::NotLinear(first))?;
            let source = pending.remove(at).source;
            // With a prior of 0 or 1 a ratio says nothing, but it will again when the prior moves.
            let counts = linear.iter().any(|it| !it.is_zero());
            add(&mut polytope, linear, counts.then_some(source))?;
        };
        if !equations.counts.is_empty() && points[0][case].is_zero() {
            return Err(equations.clash());
        }
        let implied = news.into_iter().filter(|(_, is_news)| !is_news).map(|(source, _)| source);
        Ok(FeasibleJoints { polytope, points, implied: implied.collect() })
    }

    /// That one chance is a multiple of another, as a linear equation. It is one once either chance is
    /// known, or how their conditions compare in size, or for a likelihood ratio the posterior.
    fn ratio(
        &self,
        equation: &GivenEquation<[Chance; 2]>,
        points: &[Vec<Ratio>],
    ) -> Option<Vec<Ratio>> {
        let ([with, without], ratio) = (&*equation.about, &*equation.value);
        let quotient = |top: &Event, bottom: &Event| {
            let at = |point: &Vec<Ratio>| {
                let whole = self.weight(bottom, point);
                (!whole.is_zero()).then(|| self.weight(top, point) / whole)
            };
            at(&points[0])
                .filter(|first| points[1..].iter().all(|it| at(it).as_ref() == Some(first)))
        };
        let known = |chance: &Chance| quotient(&chance.counted(), &chance.given);
        if [with, without].iter().any(|it| self.weight(&it.given, &points[0]).is_zero()) {
            Some(vec![Ratio::ZERO; self.cells + 2])
        } else if let Some(odds) = quotient(&with.given, &without.given) {
            Some(self.proportion(&with.counted(), &(odds * ratio), &without.counted()))
        } else if let Some(otherwise) = known(without) {
            Some(self.chance(with, &(otherwise * ratio)))
        } else if ratio.is_zero() {
            Some(self.chance(with, ratio))
        } else if let Some(likelihood) = known(with) {
            Some(self.chance(without, &(likelihood / ratio)))
        } else {
            let after = quotient(&with.counted(), &without.counted())?;
            Some(self.proportion(&with.given, &(after / ratio), &without.given))
        }
    }

    fn weight(&self, event: &Event, point: &[Ratio]) -> Ratio {
        sum(self.cells_of(event).into_iter().map(|cell| &point[cell]))
    }

    /// Any rate holds among nobody, so a clash can hide by emptying a condition. A condition may be
    /// impossible only if it is so without the rates that are given within it.
    fn check_conditions(&self, point: &[Ratio]) -> Result<(), Error> {
        let mut checked = Vec::new();
        for condition in self.equations.chances.iter().map(|it| &it.about.given) {
            let cells = self.space.region(condition).cells;
            if checked.contains(&cells)
                || self.cells_of(condition).iter().any(|it| !point[*it].is_zero())
            {
                continue;
            }
            let without = self.fit(&|other| !self.space.region(other).cells.is_within(&cells));
            if without.is_ok_and(|fit| !self.weight(condition, &fit.points[0]).is_zero()) {
                return Err(self.equations.clash());
            }
            checked.push(cells);
        }
        Ok(())
    }
}

//! From givens to joint distributions.
//!
//! Givens that fix the joint give one. Any others give two, taken in general position from all those
//! that fit, and a quantity is settled if it has the same value in both. A quantity is a ratio of
//! polynomials, so one that varies at all differs between two such points, but for a chance of about
//! one in 2^40 for each degree.

mod cells;
mod equation;
mod network;
mod polytope;
mod row;
mod tables;

pub(super) use equation::{GivenEquation, GivenEquations};
pub(super) use polytope::Polytope;
pub(super) use row::DistributionRow;

use super::joint::Joint;
use super::space::SampleSpace;
use super::{Error, Givens, limits};

/// All the joints that fit some givens.
#[derive(Debug)]
pub(super) struct Solution {
    /// One joint, or two if the givens leave anything open.
    pub joints: Vec<Joint>,
    /// Every joint that fits, if they are open and bounded by linear equations. After the cells
    /// comes the weight of one case.
    pub polytope: Option<Polytope>,
    /// The givens that follow from those before them.
    pub implied: Vec<usize>,
    /// Whether the joints are products of a table for each variable.
    pub is_network: bool,
}

pub(super) fn solve(
    givens: &Givens,
    space: &SampleSpace,
    parents: &[Vec<usize>],
    equations: &GivenEquations,
) -> Result<Solution, Error> {
    let is_small = equations.grid.combinations() <= limits::FREE_COMBINATIONS;
    if givens.independent {
        return network::solve(
            tables::ConditionalTables::new(givens, space, parents, equations)?,
            space,
            equations,
        );
    } else if let Some(solution) = cells::tabulated(equations)? {
        return Ok(solution);
    }
    // Tables assume nothing if each variable's conditions are all the variables before it.
    if tables::is_chain(givens, parents, equations) {
        let tables = tables::ConditionalTables::new(givens, space, parents, equations)?;
        if tables.is_complete() || !is_small {
            return network::solve(tables, space, equations);
        }
    }
    if is_small { cells::solve(space, equations) } else { Err(Error::NotTables) }
}

/// Whether `independent` says anything that the givens do not.
pub(super) fn is_assumed(
    givens: &Givens,
    parents: &[Vec<usize>],
    equations: &GivenEquations,
) -> bool {
    !tables::links_every_pair(parents) || !tables::spanning(givens, parents, equations).is_empty()
}

pub(super) use tables::spanning;

//! What a model remembers about draws, because long runs are dear to work out.

use std::cell::RefCell;
use std::rc::Rc;

use dashu_int::UBig;
use foldhash::HashMap;

use super::DrawFactor;
use crate::engine::factor::JointFactor;

/// A frame asks for the same few runs over and over.
const FACTORS: usize = 24;
/// Room for a few runs under the most hypotheses, in about two megabytes.
const PRODUCTS: usize = 512;
/// A shorter run is quicker to multiply out than to look up.
const LONG_RUN: usize = 32;

/// A run that differs from another by up to this many draws is worked out from it.
const FEW_DRAWS: usize = 8;

/// Some factors, each with the position of its joint.
type Factors = Vec<(usize, DrawFactor, Rc<JointFactor>)>;

/// The power of each of some bases, and the product of them all.
type Product = (Vec<usize>, UBig);

#[derive(Debug, Default)]
pub(in crate::engine) struct Memory {
    /// The factors that were wanted last.
    factors: RefCell<Factors>,
    /// Those of the model that this one was made from.
    inherited: RefCell<Factors>,
    /// A slider changes one row of rates at most, so these serve the next model too.
    products: Rc<RefCell<HashMap<Vec<UBig>, Vec<Product>>>>,
}

impl Memory {
    /// The memory for a model of other givens.
    pub fn handed_on(&self) -> Self {
        Self {
            factors: RefCell::default(),
            inherited: self.factors.clone(),
            products: self.products.clone(),
        }
    }

    /// Takes over the long products of another, which hold in any model.
    pub fn learn_from(&self, other: &Self) {
        self.products.replace(other.products.take());
    }

    pub fn clear(&self) {
        self.factors.take();
        self.inherited.take();
        self.products.take();
    }

    pub(super) fn factor(&self, joint: usize, drawn: &DrawFactor) -> Option<Rc<JointFactor>> {
        find(&self.factors.borrow(), joint, drawn)
    }

    /// A factor of the model that this one was made from, if `once` is what it was worked out from.
    pub(super) fn inherited(
        &self,
        joint: usize,
        drawn: &DrawFactor,
        once: &JointFactor,
    ) -> Option<Rc<JointFactor>> {
        let factors = self.inherited.borrow();
        find(&factors, joint, &DrawFactor::Once(drawn.variable())).filter(|it| **it == *once)?;
        find(&factors, joint, drawn)
    }

    pub(super) fn keep(&self, joint: usize, drawn: DrawFactor, factor: Rc<JointFactor>) {
        let mut factors = self.factors.borrow_mut();
        factors.insert(0, (joint, drawn, factor));
        factors.truncate(FACTORS);
    }

    pub(super) fn product_of_powers(&self, bases: &[UBig], powers: &[usize]) -> UBig {
        if powers.iter().sum::<usize>() < LONG_RUN {
            return product_of_powers(bases, powers);
        }
        let mut products = self.products.borrow_mut();
        let mut known = products.get_mut(bases).into_iter().flatten();
        if let Some(product) = known.find_map(|it| from_a_neighbour(it, bases, powers)) {
            return product;
        }
        if products.values().map(Vec::len).sum::<usize>() >= PRODUCTS {
            products.clear();
        }
        let product = product_of_powers(bases, powers);
        products.entry(bases.to_vec()).or_default().push((powers.to_vec(), product.clone()));
        product
    }
}

fn find(factors: &Factors, joint: usize, drawn: &DrawFactor) -> Option<Rc<JointFactor>> {
    factors.iter().find(|(own, what, _)| *own == joint && what == drawn).map(|it| it.2.clone())
}

/// A product of powers, from one of the same bases that has a few factors more or fewer. That one
/// keeps only what the two share, so that the next is likely to need no division.
fn from_a_neighbour(
    (own, product): &mut Product,
    bases: &[UBig],
    powers: &[usize],
) -> Option<UBig> {
    if own.iter().zip(powers).map(|(own, wanted)| own.abs_diff(*wanted)).sum::<usize>() > FEW_DRAWS
    {
        return None;
    }
    let excess = |more: &[usize], fewer: &[usize]| {
        let times = more.iter().zip(fewer).map(|(more, fewer)| more.saturating_sub(*fewer));
        product_of_powers(bases, &times.collect::<Vec<_>>())
    };
    let (gained, lost) = (excess(powers, own), excess(own, powers));
    if lost.is_zero() {
        // A factor of zero cannot be taken out again.
        return None;
    } else if !lost.is_one() {
        *product /= lost;
    }
    own.iter_mut().zip(powers).for_each(|(own, wanted)| *own = (*own).min(*wanted));
    Some(&*product * gained)
}

/// Raises all the bases together, bit by bit, so that there is one chain of long squarings
/// instead of one for each base.
fn product_of_powers(bases: &[UBig], powers: &[usize]) -> UBig {
    let bits = powers.iter().max().and_then(|most| most.checked_ilog2()).map_or(0, |top| top + 1);
    (0..bits).rev().fold(UBig::ONE, |product, bit| {
        let set = bases.iter().zip(powers).filter(|(_, power)| *power >> bit & 1 == 1);
        product.sqr() * set.map(|(base, _)| base).product::<UBig>()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_is_the_same_whatever_was_asked_for_before() {
        let (mut rng, memory) = (fastrand::Rng::with_seed(1), Memory::default());
        for _ in 0..2000 {
            let bases = [0u8, 5, 7].map(|least| UBig::from(least + rng.u8(..2)));
            let powers = [0, 20, 20].map(|least| least + usize::from(rng.u8(..8)));
            let wanted: UBig =
                bases.iter().zip(powers).map(|(base, power)| base.pow(power)).product();
            assert_eq!(memory.product_of_powers(&bases, &powers), wanted);
        }
    }
}

//! Exact numbers: the one reader behind every field, flag and file, and the one formatter behind
//! every view.

mod arithmetic;
mod count;
mod figure;
mod numeral;
mod probability;
mod read;
pub mod show;
mod token;

pub use count::Count;
pub use figure::Figure;
pub use numeral::MAX_DIGITS;
pub use probability::Probability;
pub use read::{
    BareNumberAs, ReadError, TypedProbability, WrittenAs, read_count, read_number,
    read_probability, read_signed_number,
};
pub use show::{Exactness, ShownNumber};

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{Sign, UBig};

/// An exact fraction. It is not kept in lowest terms, because reducing costs far more than
/// anything else the engine does.
pub type Ratio = dashu_ratio::Relaxed;

/// A number of more bits than this is worth some trouble not to multiply.
const LONG_BITS: usize = 2048;

/// `top / bottom`, or `None` when `bottom` is zero.
pub fn divide(top: impl Into<UBig>, bottom: impl Into<UBig>) -> Option<Ratio> {
    let bottom = bottom.into();
    (!bottom.is_zero()).then(|| Ratio::from_parts(top.into().into(), bottom))
}

/// The sum of some fractions, in lowest terms.
pub fn sum<'a>(terms: impl IntoIterator<Item = &'a Ratio>) -> Ratio {
    unreduced_sum(terms).canonicalize().relax()
}

/// The same over the least common denominator. That is quick to find even where they are long, since
/// long denominators in one problem differ only by short factors.
pub fn unreduced_sum<'a>(terms: impl IntoIterator<Item = &'a Ratio>) -> Ratio {
    let add = |sum: Ratio, term: &Ratio| {
        let [own, others] = factors_to_match(sum.denominator(), term.denominator());
        Ratio::from_parts(
            sum.numerator() * &own + term.numerator() * others,
            sum.denominator() * own,
        )
    };
    terms.into_iter().filter(|it| !it.is_zero()).fold(Ratio::ZERO, add)
}

/// What to multiply each of two denominators by, to make their least common multiple.
pub fn factors_to_match(one: &UBig, other: &UBig) -> [UBig; 2] {
    if one == other {
        return [UBig::ONE; 2];
    }
    let shared = one.gcd(other);
    [other, one].map(|it| it / &shared)
}

/// Whether two fractions are equal, with no product of two long numbers if that can be helped.
fn are_equal(one: &Ratio, other: &Ratio) -> bool {
    const PRIME: u64 = (1 << 61) - 1;
    if [one, other].iter().any(|it| it.denominator().bit_len() <= LONG_BITS) {
        return one == other;
    }
    // Remainders tell unequal ones apart however close they are, and then finding what their
    // denominators share would be slow.
    let crossed = |top: &Ratio, bottom: &Ratio| {
        u128::from(top.numerator().unsigned_abs() % PRIME)
            * u128::from(bottom.denominator() % PRIME)
            % u128::from(PRIME)
    };
    crossed(one, other) == crossed(other, one) && {
        let [own, others] = factors_to_match(one.denominator(), other.denominator());
        one.numerator() * own == other.numerator() * others
    }
}

/// The least common multiple of two numbers above zero, if it fits.
pub fn least_multiple(one: u64, other: u64) -> Option<u64> {
    (one / one.gcd(other)).checked_mul(other)
}

/// The least whole number of which each of some shares is whole too, if it fits.
pub fn least_whole(shares: impl IntoIterator<Item = Ratio>) -> Option<u64> {
    shares
        .into_iter()
        .try_fold(1, |least, share| least_multiple(least, show::small_terms(&share)?.1))
}

/// Ten to any whole power.
pub fn power_of_ten(exponent: isize) -> Ratio {
    let power = ten_to(exponent.unsigned_abs());
    if exponent < 0 { Ratio::from_parts(1.into(), power) } else { power.into() }
}

fn ten_to(exponent: usize) -> UBig {
    let short = u32::try_from(exponent).ok().and_then(|it| 10u64.checked_pow(it));
    short.map_or_else(|| UBig::from(10u8).pow(exponent), UBig::from)
}

/// `value` to `places` decimal places, with halves going up as they do on paper.
pub fn round_to_places(value: &Ratio, places: isize) -> Ratio {
    Ratio::from((value * power_of_ten(places)).round()) * power_of_ten(-places)
}

/// The decimal places that show `digits` significant digits of `value`.
pub fn places_for(value: &Ratio, digits: isize) -> isize {
    if value.is_zero() {
        return 0;
    }
    // The logarithm can be one off beside a power of ten, so there an exact comparison decides.
    let log = log10(value);
    let nearest = log.round();
    let is_below = if (log - nearest).abs() < 1e-6 {
        dashu_int::ops::Abs::abs(value.clone()) < power_of_ten(nearest as isize)
    } else {
        log < nearest
    };
    digits - 1 - nearest as isize + isize::from(is_below)
}

/// Two much shorter fractions close on either side of a value, if it is long and above zero.
fn bracket(value: &Ratio) -> Option<[Ratio; 2]> {
    let (top, bottom) = (value.numerator().as_ubig()?, value.denominator());
    let dropped = top.bit_len().min(bottom.bit_len()).checked_sub(LONG_BITS)? + LONG_BITS - 128;
    let (top, bottom) = (top >> dropped, bottom >> dropped);
    Some([divide(top.clone(), &bottom + 1u8)?, divide(top + 1u8, bottom)?])
}

/// A long fraction cut down to some 38 significant digits, or a short one as it is.
pub fn shortened(value: Ratio) -> Ratio {
    match value.sign() {
        Sign::Negative => -shortened(-value),
        Sign::Positive => bracket(&value).map_or(value, |[below, _]| below),
    }
}

/// Puts things in a random order, which for one seed is the same on every machine.
pub fn shuffle<T>(things: &mut [T], rng: &mut fastrand::Rng) {
    things.sort_by_cached_key(|_| rng.u32(..) as usize);
}

/// The base-ten logarithm, also of fractions far outside the range of a float.
pub fn log10(value: &Ratio) -> f64 {
    let of_integer = |integer: &UBig| {
        let dropped = integer.bit_len().saturating_sub(64);
        libm::log10((integer >> dropped).to_f64().value())
            + dropped as f64 * std::f64::consts::LOG10_2
    };
    of_integer(&value.numerator().unsigned_abs()) - of_integer(value.denominator())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_fractions_compare_and_add_as_they_do_in_lowest_terms() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut long = || UBig::from(rng.u64(1..)).pow(rng.u64(..60) as usize);
            let (top, bottom, shared) = (long(), long(), long());
            let [one, other] = [long(), shared]
                .map(|times| divide(&top * &times + rng.u8(..2), &bottom * times).unwrap());
            let [own, others] = [&one, &other].map(|it| it.clone().canonicalize());
            assert_eq!(are_equal(&one, &other), own == others);
            assert_eq!(unreduced_sum([&one, &other]).canonicalize(), own + others);
        }
    }
}

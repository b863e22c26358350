//! A number that is always within 0..=1.

use dashu_int::{Sign, UBig};

use super::{Ratio, are_equal, bracket, divide};

/// An exact probability. No value outside 0..=1 can be built.
#[derive(Clone, Debug, Eq, PartialOrd, Ord)]
pub struct Probability(Ratio);

impl PartialEq for Probability {
    fn eq(&self, other: &Self) -> bool {
        are_equal(&self.0, &other.0)
    }
}

impl Probability {
    /// Impossible.
    pub const ZERO: Self = Self(Ratio::ZERO);
    /// Certain.
    pub const ONE: Self = Self(Ratio::ONE);

    /// `value` as a probability, if it is one.
    pub fn new(value: Ratio) -> Option<Self> {
        (value.sign() == Sign::Positive && value <= Ratio::ONE).then_some(Self(value))
    }

    /// The share that `part` is of `whole`; `None` if `whole` is zero or smaller than `part`.
    pub fn of(part: impl Into<UBig>, whole: impl Into<UBig>) -> Option<Self> {
        divide(part, whole).and_then(Self::new)
    }

    /// The probability with these odds in favour, which must not be negative.
    pub fn from_odds(odds: &Ratio) -> Option<Self> {
        Self::new(odds / (Ratio::ONE + odds))
    }

    /// The probability of the opposite.
    pub fn complement(&self) -> Self {
        Self(Ratio::ONE - &self.0)
    }

    /// The probability of this and an independent `other` together.
    pub fn and(&self, other: &Self) -> Self {
        Self(&self.0 * &other.0)
    }

    /// The odds in favour as one number, or `None` for a certainty.
    pub fn odds(&self) -> Option<Ratio> {
        let (part, whole) = self.parts();
        let rest = whole - &part;
        divide(part, rest)
    }

    /// The same value in lowest terms.
    pub fn reduced(&self) -> Self {
        Self(self.0.clone().canonicalize().relax())
    }

    /// Numerator and denominator, not necessarily in lowest terms.
    pub fn parts(&self) -> (UBig, &UBig) {
        (self.0.numerator().clone().into_parts().1, self.0.denominator())
    }

    /// The exact value.
    pub fn ratio(&self) -> &Ratio {
        &self.0
    }

    /// The nearest float, for drawing.
    pub fn to_f64(&self) -> f64 {
        // Floats hold whole numbers up to this exactly, and their quotient is then the nearest there is.
        const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
        match (u64::try_from(self.0.numerator()), u64::try_from(self.0.denominator())) {
            (Ok(top), Ok(bottom @ ..=EXACT)) => top as f64 / bottom as f64,
            _ => bracket(&self.0).as_ref().map_or(&self.0, |[below, _]| below).to_f64().value(),
        }
    }

    /// Whether this is impossible.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether this is certain.
    pub fn is_one(&self) -> bool {
        self.0.is_one()
    }
}

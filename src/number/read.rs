//! Numbers as people type them: what stands around the arithmetic, and what kind of number is wanted.
//!
//! ```text
//! typed = [label "="] number {("=" | "≈") number}
//! ```
//!
//! `arithmetic.rs` has the grammar of `number`. The first is the value, and any others must be
//! roundings of it.

use std::fmt;

use dashu_int::Sign;
use dashu_int::ops::{Abs, UnsignedAbs};

use super::arithmetic::{ArithmeticTerm, evaluate};
use super::numeral::{MAX_DIGITS, Numeral, Size};
use super::token::{Token, tokens};
use super::{Count, Probability, Ratio, power_of_ten};

/// What a number with no unit means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BareNumberAs {
    /// In a flag or a file, `0.8` is 80%.
    Decimal,
    /// In a field that shows a `%` after it, `0.8` is 0.8%.
    Percent,
}

/// How a probability was written, which says how precisely it was meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenAs {
    /// A decimal or a percentage.
    Digits {
        /// The decimal places of the probability that the digits reach: 3 for `7.5%`.
        places: isize,
        /// The significant digits written.
        significant: usize,
        /// Whether it came without a unit.
        bare: bool,
    },
    /// One number out of another.
    Fraction {
        /// The top, as written.
        part: Ratio,
        /// The bottom, as written.
        whole: Ratio,
        /// Whether it was `1 in 4`, and not `1/4`.
        in_words: bool,
    },
    /// Anything that had to be worked out.
    Arithmetic {
        /// Whether it is a percentage without its sign, as `8/107*100` and `100 - 5` are.
        out_of_hundred: bool,
    },
    /// Odds, for against.
    Odds,
}

/// A probability and the way it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedProbability {
    /// The exact value, in lowest terms.
    pub value: Probability,
    /// How it was written.
    pub form: WrittenAs,
}

/// Why text is not the number that was wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// Nothing was typed.
    Empty,
    /// It is not a number in any known form.
    NotANumber,
    /// It is below zero.
    Negative,
    /// It is above 100%.
    AboveOne,
    /// It is a bare number above 1 that would make sense as a percentage.
    MissingPercent(String),
    /// It divides by zero.
    OverZero,
    /// A separator could be a decimal mark or could stand between thousands.
    Ambiguous {
        /// The numeral.
        typed: String,
        /// A sure way to write each of the two numbers that it could be.
        readings: [String; 2],
    },
    /// A bracket has no partner.
    Brackets,
    /// A power is not whole, so the result would not be exact.
    Root,
    /// Two sides of an equals sign differ.
    Unequal,
    /// It has too many digits.
    TooLong,
    /// A count was wanted, and it is not whole.
    NotWhole,
    /// A count was wanted, and it is beyond the limit.
    TooLarge,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "there is no number here"),
            Self::NotANumber => write!(f, "this is not a number"),
            Self::Negative => write!(f, "it cannot be negative"),
            Self::AboveOne => write!(f, "a probability cannot be more than 100%"),
            Self::MissingPercent(text) => {
                write!(f, "a probability without a unit is at most 1; did you mean {text}%?")
            }
            Self::OverZero => write!(f, "nothing can be divided by zero"),
            Self::Ambiguous { typed, readings: [whole, decimal] } => {
                write!(f, "{typed} is ambiguous: write {whole} or {decimal}, whichever you mean")
            }
            Self::Brackets => write!(f, "a bracket has no partner"),
            Self::Root => write!(f, "a power must be a whole number"),
            Self::Unequal => write!(f, "the two sides are not equal; give just one of them"),
            Self::TooLong => {
                write!(f, "this is too long; a number can have at most {MAX_DIGITS} digits")
            }
            Self::NotWhole => write!(f, "a count is a whole number, such as 120"),
            Self::TooLarge => write!(f, "a count can be at most 1,000,000,000,000"),
        }
    }
}

impl std::error::Error for ReadError {}

/// Reads a probability in any of its forms.
pub fn read_probability(text: &str, bare: BareNumberAs) -> Result<TypedProbability, ReadError> {
    let ArithmeticTerm { value, form } = read(text, Size::Small)?;
    let (value, form) = match (form, bare) {
        (WrittenAs::Digits { places, significant, bare: true }, BareNumberAs::Percent) => (
            value * power_of_ten(-2),
            WrittenAs::Digits { places: places + 2, significant, bare: true },
        ),
        (form @ WrittenAs::Arithmetic { out_of_hundred: true }, BareNumberAs::Percent) => {
            (value * power_of_ten(-2), form)
        }
        (WrittenAs::Digits { bare: true, .. }, _)
            if value > Ratio::ONE && value <= power_of_ten(2) =>
        {
            return Err(ReadError::MissingPercent(text.trim().to_owned()));
        }
        (form, _) => (value, form),
    };
    Ok(TypedProbability {
        value: Probability::new(value).ok_or(ReadError::AboveOne)?.reduced(),
        form,
    })
}

/// Reads a whole count.
pub fn read_count(text: &str) -> Result<Count, ReadError> {
    let ArithmeticTerm { value, form } = read(text, Size::Large)?;
    let is_a_share = matches!(
        form,
        WrittenAs::Odds
            | WrittenAs::Digits { bare: false, .. }
            | WrittenAs::Fraction { in_words: true, .. }
    );
    let (whole, rest) = value.split_at_point();
    if is_a_share || !rest.is_zero() {
        return Err(ReadError::NotWhole);
    }
    u64::try_from(whole).ok().and_then(Count::new).ok_or(ReadError::TooLarge)
}

/// Reads a number of any size, such as a likelihood ratio. Odds are one side over the other.
pub fn read_number(text: &str) -> Result<Ratio, ReadError> {
    match read(text, Size::Any)? {
        ArithmeticTerm { value, form: WrittenAs::Odds } => {
            Probability::new(value).and_then(|it| it.odds()).ok_or(ReadError::OverZero)
        }
        ArithmeticTerm { value, .. } => Ok(value),
    }
}

/// The same, for a number that may be below zero if it starts with a minus. So `1-3` is still refused,
/// since it is more likely a range.
pub fn read_signed_number(text: &str) -> Result<Ratio, ReadError> {
    if text.trim_start().starts_with(['-', '−']) {
        Ok(read_any_sign(text, Size::Any)?.value)
    } else {
        read_number(text)
    }
}

fn read(text: &str, size: Size) -> Result<ArithmeticTerm, ReadError> {
    let term = read_any_sign(text, size)?;
    if term.value.sign() == Sign::Negative { Err(ReadError::Negative) } else { Ok(term) }
}

fn read_any_sign(text: &str, size: Size) -> Result<ArithmeticTerm, ReadError> {
    // A lesson can hold hundreds of these, and the grammar would take twenty times as long over each.
    if text.len() <= MAX_DIGITS
        && let Ok(whole) = text.parse::<u64>()
    {
        return Ok(Numeral::from(whole).into());
    }
    let is_a_label = |(label, _): &(&str, &str)| {
        let name = label.split('(').next().unwrap_or(label).trim();
        !name.is_empty() && name.chars().all(char::is_alphabetic) && read(label, size).is_err()
    };
    let text = text.split_once(['=', '≈']).filter(is_a_label).map_or(text, |(_, number)| number);
    let tokens = tokens(text)?;
    let mut sides = tokens.split(|token| *token == Token::Sign('=')).filter(|it| !it.is_empty());
    let term = evaluate(sides.next().ok_or(ReadError::Empty)?, size)?;
    for side in sides {
        if !restates(&evaluate(side, size)?, &term.value) {
            return Err(ReadError::Unequal);
        }
    }
    // A fraction of two numerals can have twice the digits of one.
    let longest = term.value.numerator().unsigned_abs().max(term.value.denominator().clone());
    if longest > u64::MAX.into() && Ratio::from(longest) >= power_of_ten(2 * MAX_DIGITS as isize) {
        Err(ReadError::TooLong)
    } else {
        Ok(term)
    }
}

/// Whether `side` is `value` again: rounded, cut short, or as a percentage without its sign.
fn restates(side: &ArithmeticTerm, value: &Ratio) -> bool {
    let is_near = |value: &Ratio| {
        let gap = (&side.value - value).abs();
        match side.form {
            WrittenAs::Digits { places, .. } => gap < power_of_ten(-places),
            _ => gap * power_of_ten(1) <= *value,
        }
    };
    is_near(value)
        || (matches!(side.form, WrittenAs::Digits { bare: true, .. })
            && is_near(&(value * power_of_ten(2))))
}

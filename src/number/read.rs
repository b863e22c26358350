//! Numbers as people type them.
//!
//! ```text
//! probability = ["~" | "≈"] (share | odds | numeral [unit])
//! share       = numeral ("/" | "in" | "out of" | "of") numeral
//! odds        = numeral (":" | "to") numeral
//! unit        = "%" | "percent" | "per cent" | "‰"
//! numeral     = digits with any usual grouping and decimal mark, then ["e" power | "million"…]
//! ```

use std::fmt;

use super::numeral::{self, MAX_DIGITS, Numeral, Size};
use super::{Count, Probability, Ratio, power_of_ten};

/// No number within the limits is longer than this, however it is spaced.
const MAX_BYTES: usize = 256;
const UNITS: [(&str, isize); 4] = [("%", 2), ("percent", 2), ("per cent", 2), ("‰", 3)];

/// What a number with no unit means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bare {
    /// In a flag or a file, `0.8` is 80%.
    Decimal,
    /// In a field that shows a `%` after it, `0.8` is 0.8%.
    Percent,
}

/// How a probability was written, which says how precisely it was meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// A decimal or a percentage.
    Digits {
        /// The decimal places of the probability that the digits reach: 3 for `7.5%`.
        places: isize,
        /// The significant digits written.
        significant: usize,
        /// Whether it came without a unit.
        bare: bool,
    },
    /// `1 in N` or `1/N`.
    OneIn(Ratio),
    /// Any other fraction.
    Fraction,
    /// Odds, for against.
    Odds,
}

/// A probability and the way it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The exact value, in lowest terms.
    pub value: Probability,
    /// How it was written.
    pub form: Form,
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
    /// Its point could be a decimal mark or a thousands separator.
    Ambiguous(String),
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
            Self::Ambiguous(text) => {
                let decimal = text.trim_end_matches('0').trim_end_matches('.');
                let decimal = if decimal == text { &format!("{text}0") } else { decimal };
                let whole = text.replace('.', "");
                write!(f, "{text} is ambiguous: write {whole} or {decimal}, whichever you mean")
            }
            Self::TooLong => write!(f, "a number can have at most {MAX_DIGITS} digits"),
            Self::NotWhole => write!(f, "a count is a whole number, such as 120"),
            Self::TooLarge => write!(f, "a count can be at most 1,000,000,000,000"),
        }
    }
}

impl std::error::Error for ReadError {}

/// Reads a probability in any of its forms.
pub fn read_probability(text: &str, bare: Bare) -> Result<Reading, ReadError> {
    let text = tidy(text)?;
    let (value, form) = if let Some((top, bottom)) = pair(&text, &["/", "out of", " in", " of"])? {
        let form = if top.is_one() { Form::OneIn(bottom.clone()) } else { Form::Fraction };
        (over(top, bottom)?, form)
    } else if let Some((pro, con)) = pair(&text, &[":", " to"])? {
        (over(pro.clone(), pro + con)?, Form::Odds)
    } else {
        digits(&text, bare)?
    };
    let value = Probability::new(value).ok_or(ReadError::AboveOne)?.reduced();
    Ok(Reading { value, form })
}

/// Reads a whole count.
pub fn read_count(text: &str) -> Result<Count, ReadError> {
    let text = tidy(text)?;
    if text.contains(['/', ':']) || UNITS.iter().any(|(unit, _)| text.ends_with(unit)) {
        return Err(ReadError::NotWhole);
    }
    let (whole, rest) = numeral::read(&text, Size::Large)?.value.split_at_point();
    if !rest.is_zero() {
        return Err(ReadError::NotWhole);
    }
    u64::try_from(whole).ok().and_then(Count::new).ok_or(ReadError::TooLarge)
}

/// Reads a plain number or a fraction, such as a likelihood ratio. Its likely `size` decides
/// whether `2,667` has a decimal comma.
pub fn read_number(text: &str, size: Size) -> Result<Ratio, ReadError> {
    let text = tidy(text)?;
    match pair(&text, &["/", ":"])? {
        Some((top, bottom)) => over(top, bottom),
        None => Ok(numeral::read(&text, size)?.value),
    }
}

/// Lower case, single ordinary spaces, ASCII look-alikes, and no leading "about".
fn tidy(text: &str) -> Result<String, ReadError> {
    let text = text.trim().trim_start_matches(['~', '≈']);
    if text.len() > MAX_BYTES {
        return Err(ReadError::TooLong);
    }
    let plain = |c: char| match c {
        '−' | '–' => '-',
        '⁄' | '÷' => '/',
        // Full-width forms, as East Asian keyboards type them.
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        _ => c.to_ascii_lowercase(),
    };
    let words: Vec<String> =
        text.split_whitespace().map(|word| word.chars().map(plain).collect()).collect();
    if words.is_empty() { Err(ReadError::Empty) } else { Ok(words.join(" ")) }
}

fn pair(text: &str, joiners: &[&str]) -> Result<Option<(Ratio, Ratio)>, ReadError> {
    let Some((left, right)) = joiners.iter().find_map(|joiner| text.split_once(joiner)) else {
        return Ok(None);
    };
    let side = |text| numeral::read(text, Size::Large).map(|numeral| numeral.value);
    Ok(Some((side(left)?, side(right)?)))
}

fn over(top: Ratio, bottom: Ratio) -> Result<Ratio, ReadError> {
    if bottom.is_zero() { Err(ReadError::OverZero) } else { Ok(top / bottom) }
}

fn digits(text: &str, meaning: Bare) -> Result<(Ratio, Form), ReadError> {
    let unit = UNITS.iter().find_map(|(unit, shift)| Some((text.strip_suffix(unit)?, *shift)));
    let bare = unit.is_none();
    let (number, shift) = unit.unwrap_or((text, if meaning == Bare::Percent { 2 } else { 0 }));
    let Numeral { value, places, significant } = numeral::read(number, Size::Small)?;
    if shift == 0 && value > Ratio::ONE && value <= power_of_ten(2) {
        return Err(ReadError::MissingPercent(text.to_owned()));
    }
    Ok((value * power_of_ten(-shift), Form::Digits { places: places + shift, significant, bare }))
}

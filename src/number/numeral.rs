//! One unsigned numeral, with whichever separators its writer grew up with.

use dashu_int::UBig;

use super::{Ratio, ReadError, power_of_ten};

/// The most digits a number may have, written out in full.
pub const MAX_DIGITS: usize = 30;

const MULTIPLIERS: [(&str, isize); 4] =
    [("hundred", 2), ("thousand", 3), ("million", 6), ("billion", 9)];

/// The likely size of a numeral, which decides what a lone separator before three digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A decimal or a percentage: `12,345` has a decimal comma.
    Small,
    /// A count or part of a fraction: `12,345` has a thousands comma, and `12.345` is ambiguous.
    Large,
}

/// A numeral's value and the precision it was written with.
pub(super) struct Numeral {
    pub value: Ratio,
    /// Decimal places written.
    pub places: isize,
    /// Digits written, from the first that is not zero.
    pub significant: usize,
}

pub(super) fn read(text: &str, size: Size) -> Result<Numeral, ReadError> {
    let text = text.trim();
    if text.starts_with('-') {
        return Err(ReadError::Negative);
    }
    let (mantissa, exponent) = split_exponent(text.trim_start_matches('+'))?;
    let (whole, decimals) = split_decimals(mantissa, size)?;
    let digits = ungroup(whole).ok_or(ReadError::NotANumber)? + decimals;
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ReadError::NotANumber);
    }
    let places = (decimals.len() as isize).saturating_sub(exponent);
    let significant = digits.trim_start_matches('0').len();
    if significant.saturating_add(places.min(0).unsigned_abs()) > MAX_DIGITS
        || places > MAX_DIGITS as isize
    {
        return Err(ReadError::TooLong);
    }
    let integer: UBig = digits.parse().map_err(|_| ReadError::NotANumber)?;
    Ok(Numeral { value: Ratio::from(integer) * power_of_ten(-places), places, significant })
}

/// Splits off `e-3` or `million`.
fn split_exponent(text: &str) -> Result<(&str, isize), ReadError> {
    for (word, exponent) in MULTIPLIERS {
        if let Some(mantissa) = text.strip_suffix(word).map(str::trim) {
            return Ok((if matches!(mantissa, "a" | "one") { "1" } else { mantissa }, exponent));
        }
    }
    let Some((mantissa, exponent)) = text.split_once('e') else { return Ok((text, 0)) };
    match exponent.parse::<isize>().map_err(|error| *error.kind()) {
        Ok(exponent) => Ok((mantissa, exponent)),
        Err(std::num::IntErrorKind::PosOverflow | std::num::IntErrorKind::NegOverflow) => {
            Err(ReadError::TooLong)
        }
        Err(_) => Err(ReadError::NotANumber),
    }
}

/// Splits at the decimal mark, if the last `.` or `,` is one.
fn split_decimals(text: &str, size: Size) -> Result<(&str, &str), ReadError> {
    let Some(at) = text.rfind(['.', ',']) else { return Ok((text, "")) };
    let (whole, mark, tail) = (&text[..at], &text[at..=at], &text[at + 1..]);
    if whole.contains(mark) {
        return Ok((text, ""));
    }
    let could_be_thousands =
        size == Size::Large && !whole.contains(['.', ',']) && ungroup(text).is_some();
    match mark {
        "," if could_be_thousands => Ok((text, "")),
        "." if could_be_thousands => Err(ReadError::Ambiguous(text.to_owned())),
        _ => Ok((whole, tail)),
    }
}

/// The digits of a whole number, provided any separators stand where separators belong.
fn ungroup(text: &str) -> Option<String> {
    let groups: Vec<&str> = text.split([',', '.', ' ', '_', '\'', '’']).collect();
    let well_grouped = match groups.as_slice() {
        // Inner groups of two are the Indian way: 1,00,000.
        [first, inner @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && inner.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        _ => true,
    };
    let digits = groups.concat();
    (well_grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

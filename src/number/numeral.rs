//! One unsigned numeral, with whichever separators its writer grew up with.

use dashu_int::UBig;

use super::{Ratio, ReadError, power_of_ten};

/// The most digits a number may have, written out in full.
pub const MAX_DIGITS: usize = 30;

/// The likely size of a numeral, which decides what a lone separator before three digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    /// A decimal or a percentage: `12,345` has a decimal comma.
    Small,
    /// A count or part of a fraction: `12,345` has a thousands comma, and `12.345` is ambiguous.
    Large,
    /// A ratio: `12.345` has a decimal point, and `12,345` is ambiguous unless it ends in `00`.
    Any,
    /// Whatever its size, its writer uses a decimal point.
    Pointed,
}

impl Size {
    /// The size of the numerals of one calculation. One that can only be a decimal shows which
    /// mark their writer uses.
    pub(super) fn beside<'a>(mut numerals: impl Iterator<Item = &'a str>) -> Self {
        let has_a_point = |text: &str| {
            split_decimals(text, Self::Large)
                .is_ok_and(|(whole, _)| text[whole.len()..].starts_with('.'))
        };
        if numerals.any(has_a_point) { Self::Pointed } else { Self::Large }
    }
}

/// A numeral's value and the precision it was written with.
pub(super) struct Numeral {
    pub value: Ratio,
    /// Decimal places written.
    pub places: isize,
    /// Digits written, from the first that is not zero.
    pub significant: usize,
}

impl From<u64> for Numeral {
    fn from(number: u64) -> Self {
        let significant = number.checked_ilog10().map_or(0, |log| log as usize + 1);
        Self { value: number.into(), places: 0, significant }
    }
}

pub(super) fn read(text: &str, size: Size) -> Result<Numeral, ReadError> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent: isize = exponent.parse().map_err(|_| ReadError::TooLong)?;
    let (whole, decimals) = split_decimals(mantissa, size)?;
    let digits = ungroup(whole).ok_or(ReadError::NotANumber)? + decimals;
    if digits.is_empty() || !is_digits(&digits) {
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

/// Splits at the decimal mark, if the last `.` or `,` is one.
fn split_decimals(text: &str, size: Size) -> Result<(&str, &str), ReadError> {
    let Some(at) = text.rfind(['.', ',']) else { return Ok((text, "")) };
    let (whole, mark, tail) = (&text[..at], &text[at..=at], &text[at + 1..]);
    if whole.contains(mark) {
        return Ok((text, ""));
    }
    let could_be_thousands = !whole.contains(['.', ',']) && ungroup(text).is_some();
    match (size, mark) {
        _ if !could_be_thousands => Ok((whole, tail)),
        (Size::Small, _) | (Size::Any | Size::Pointed, ".") => Ok((whole, tail)),
        (Size::Large | Size::Pointed, ",") => Ok((text, "")),
        (Size::Any, _) if tail.ends_with("00") => Ok((text, "")),
        _ => {
            // Three decimal places would be ambiguous again, so the decimal has fewer or more.
            let decimal = match tail.trim_end_matches('0') {
                "" => whole.to_owned(),
                short if short != tail => format!("{whole}{mark}{short}"),
                _ => format!("{text}0"),
            };
            let readings = [format!("{whole}{tail}"), decimal];
            Err(ReadError::Ambiguous { typed: text.to_owned(), readings })
        }
    }
}

/// The digits of a whole number, provided any separators stand where separators belong.
fn ungroup(text: &str) -> Option<String> {
    if is_digits(text) {
        return Some(text.to_owned());
    }
    let groups: Vec<&str> = text.split([',', '.', ' ', '_', '\'']).collect();
    let well_grouped = match groups.as_slice() {
        // Inner groups of two are the Indian way: 1,00,000.
        [first, inner @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && inner.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        _ => false,
    };
    let digits = groups.concat();
    (well_grouped && is_digits(&digits)).then_some(digits)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

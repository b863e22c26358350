//! Numbers as the learner sees them. A rounded figure carries `≈`, what is not 0 never shows as
//! 0%, and what is not 1 never as 100%.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{Count, MAX_DIGITS, Probability, Ratio, places_for, power_of_ten, round_to_places};

/// A whole number with thousands separators: `1,000`.
pub fn whole(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut grouped = String::with_capacity(digits.len() * 4 / 3);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `text`, marked as rounded unless it is `exact`.
pub fn marked(text: String, exact: bool) -> String {
    if exact { text } else { format!("≈{text}") }
}

/// The end of an equation: `= 80%`, or `≈ 7.5%` for a rounded figure.
pub fn equals(figure: &str) -> String {
    match figure.chars().next() {
        Some(sign @ ('≈' | '>' | '<')) => {
            format!("{sign} {}", figure[sign.len_utf8()..].trim_start())
        }
        _ => format!("= {figure}"),
    }
}

/// `value` to at most `places` decimal places, without trailing zeros.
pub fn decimal(value: &Ratio, places: isize) -> String {
    let (units, exact) = units(value, places);
    marked(point(&units, places), exact)
}

/// A probability: `80%`, `≈7.5%`, or `1 in 40,000` for something rare.
pub fn percent(probability: &Probability) -> String {
    let share = probability.to_f64();
    if probability.is_zero() {
        return "0%".to_owned();
    } else if share < 0.001 {
        return rare(probability);
    }
    let hundredths = probability.ratio() * UBig::from(100u8);
    let places = match share {
        ..0.01 => 2,
        ..0.99 => 1,
        _ => places_for(probability.complement().ratio(), 2) - 2,
    };
    if places > 6 {
        return ">99.9999%".to_owned();
    }
    // One more place is worth showing when it makes the figure exact, as in 12.25%.
    let (finer, exact) = units(&hundredths, (places + 1).max(0));
    let text =
        if exact { point(&finer, (places + 1).max(0)) } else { decimal(&hundredths, places) };
    text + "%"
}

fn rare(probability: &Probability) -> String {
    match small_terms(probability.ratio()) {
        Some((part, of))
            if of <= Count::MAX.get()
                && (part == 1 || part < 10 && (of < 10_000 || of % 1000 == 0)) =>
        {
            format!("{part} in {}", whole(of))
        }
        _ => {
            let of = significant(&(Ratio::ONE / probability.ratio()), 3);
            format!("≈1 in {}", of.trim_start_matches('≈'))
        }
    }
}

/// A plain number, such as a likelihood ratio: `8`, `≈0.222`, `1,500`.
pub fn number(value: &Ratio) -> String {
    let digits = if *value < power_of_ten(13) { (3 - places_for(value, 3)).max(3) } else { 3 };
    significant(value, digits)
}

/// `value` to `digits` significant digits, with a power of ten where it would be unreadably long.
pub fn significant(value: &Ratio, digits: isize) -> String {
    let places = places_for(value, digits);
    let rounded = round_to_places(value, places);
    let magnitude = -places_for(&rounded, 1);
    if (-6..=12).contains(&magnitude) {
        return decimal(value, places);
    }
    let mantissa = decimal(&(&rounded * power_of_ten(-magnitude)), digits);
    marked(format!("{mantissa}×10^{magnitude}"), rounded == *value)
}

/// Odds, for against: `3:17`.
pub fn odds(probability: &Probability) -> String {
    let Some(odds) = probability.odds() else { return "1:0".to_owned() };
    if let Some((pro, con)) = small_terms(&odds)
        && pro.min(con) < 1000
        && pro.max(con) <= Count::MAX.get()
    {
        return format!("{}:{}", whole(pro), whole(con));
    }
    let side = |value: &Ratio| significant(value, 3).replace('≈', "");
    if odds >= Ratio::ONE {
        format!("≈{}:1", side(&odds))
    } else {
        format!("≈1:{}", side(&(Ratio::ONE / odds)))
    }
}

/// A fraction in lowest terms, if it is short enough to be worth reading.
pub fn short_fraction(probability: &Probability) -> Option<String> {
    match small_terms(probability.ratio())? {
        (part, 1) => Some(part.to_string()),
        (part, of) => (of < 100_000_000).then(|| format!("{}/{}", whole(part), whole(of))),
    }
}

/// The fraction in lowest terms, however long, for other programs to read.
pub fn exact(value: &Ratio) -> String {
    value.clone().canonicalize().to_string()
}

/// Text that the reader turns back into exactly this probability.
pub fn literal(probability: &Probability) -> String {
    let hundredths = probability.ratio() * UBig::from(100u8);
    match units(&hundredths, MAX_DIGITS as isize) {
        (units, true) => point(&units, MAX_DIGITS as isize) + "%",
        _ => exact(probability.ratio()),
    }
}

/// A p-value to five significant digits.
pub fn p_value(p: f64) -> String {
    match Ratio::try_from(p) {
        Ok(p) if p >= power_of_ten(-300) => significant(&p, 5),
        _ => "<10^-300".to_owned(),
    }
}

/// `value` in units of the last place, rounded, and whether nothing was lost.
fn units(value: &Ratio, places: isize) -> (UBig, bool) {
    let (floor, rest) = (value * power_of_ten(places)).split_at_point();
    ((floor + rest.round()).unsigned_abs(), rest.is_zero())
}

/// Puts the decimal point into a number of `units`.
fn point(units: &UBig, places: isize) -> String {
    let Ok(places) = usize::try_from(places) else {
        return whole(units * UBig::from(10u8).pow(places.unsigned_abs()));
    };
    let digits = format!("{:0>1$}", units.to_string(), places + 1);
    let (integer, decimals) = digits.split_at(digits.len() - places);
    match decimals.trim_end_matches('0') {
        "" => whole(integer),
        decimals => format!("{}.{decimals}", whole(integer)),
    }
}

/// Lowest terms, where finding them is cheap and they fit a machine word.
fn small_terms(value: &Ratio) -> Option<(u64, u64)> {
    if value.denominator().bit_len() > 512 {
        return None;
    }
    let (top, bottom) = value.clone().canonicalize().into_parts();
    Some((top.try_into().ok()?, bottom.try_into().ok()?))
}

//! Decides whether a typed answer is right, close, a recognised mistake or just wrong.

use dashu_int::ops::Abs;

use super::{Mistake, mistakes};
use crate::engine::{Quantity, Situation, Value};
use crate::number::{
    Bare, Form, Probability, Ratio, Reading, Size, places_for, power_of_ten, read_count,
    read_number, read_probability, round_to_places,
};

/// What an answer is worth.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Right.
    Right,
    /// Nearly right. Another try costs nothing.
    Close,
    /// The right answer to another question.
    Mistaken(Mistake),
    /// Wrong, in no way that is recognised.
    Wrong,
}

/// Grades `text` as the value of `quantity`, or says why it cannot be read. An author's `traps` are
/// tried before the usual mistakes.
pub fn grade(
    text: &str,
    quantity: &Quantity,
    situation: &Situation,
    traps: Vec<Mistake>,
) -> Result<Verdict, String> {
    let wrong = [traps, mistakes(quantity, situation)].concat();
    let unreadable = |error: crate::number::ReadError| error.to_string();
    let exactly = |typed: &Ratio| {
        let mistake = wrong.iter().find(|mistake| mistake.value == *typed);
        mistake.cloned().map_or(Verdict::Wrong, Verdict::Mistaken)
    };
    let value = situation.value(quantity);
    match &value {
        Value::Count(truth) => Ok(match read_count(text).map_err(unreadable)?.get() {
            typed if typed == truth.number => Verdict::Right,
            typed => exactly(&typed.into()),
        }),
        Value::Probability(truth) | Value::Odds(truth) => {
            let reading = read_probability(text, Bare::Percent);
            if matches!(value, Value::Odds(_))
                && !reading.as_ref().is_ok_and(|it| it.form == Form::Odds)
            {
                return Err("odds are two numbers with a colon, such as 2:3".to_owned());
            }
            let reading = reading.map_err(unreadable)?;
            let bare = matches!(reading.form, Form::Digits { bare: true, .. });
            let as_decimal = read_probability(text, Bare::Decimal).ok().filter(|_| bare);
            Ok(match as_decimal.map(|decimal| judge(&decimal, truth, &wrong)) {
                Some(Verdict::Right) => Verdict::Right,
                _ => judge(&reading, truth, &wrong),
            })
        }
        _ => {
            let truth = value.to_ratio().ok_or("this question has no answer")?;
            let size = if truth < power_of_ten(3) { Size::Small } else { Size::Large };
            let typed = read_number(text, size).map_err(unreadable)?;
            let rounded = round_to_places(&truth, places_for(&truth, 2));
            let off_by = (&typed - &truth).abs();
            Ok(match exactly(&typed) {
                _ if typed == truth || typed == rounded => Verdict::Right,
                Verdict::Wrong if is_within(&off_by, &truth, 2) => Verdict::Right,
                Verdict::Wrong if is_within(&off_by, &truth, 10) => Verdict::Close,
                other => other,
            })
        }
    }
}

/// The rule for probabilities. The first test that fits decides.
fn judge(reading: &Reading, truth: &Probability, wrong: &[Mistake]) -> Verdict {
    let (typed, exact) = (reading.value.ratio(), truth.ratio());
    let extreme = reading.value.is_zero() || reading.value.is_one();
    let scale = truth.clone().min(truth.complement());
    let near = |percent| is_within(&(typed - exact).abs(), scale.ratio(), percent);
    let find = |fits: &dyn Fn(&Ratio) -> bool| wrong.iter().find(|it| fits(&it.value)).cloned();

    if typed == exact || (!extreme && is_well_rounded(reading, exact)) {
        Verdict::Right
    } else if let Some(mut mistake) = find(&|value| value == typed) {
        if is_too_short(reading, exact) {
            mistake.explanation += " If you only rounded, give one more digit.";
        }
        Verdict::Mistaken(mistake)
    } else if near(2) {
        Verdict::Right
    } else if let Some(mistake) = find(&|value| !extreme && is_well_rounded(reading, value)) {
        Verdict::Mistaken(mistake)
    } else if (near(10) && reading.form != Form::Odds) || is_too_short(reading, exact) {
        Verdict::Close
    } else {
        Verdict::Wrong
    }
}

fn is_within(distance: &Ratio, scale: &Ratio, percent: u8) -> bool {
    distance * power_of_ten(2) <= scale * Ratio::from(percent)
}

/// Whether the reading is `value` rounded to two significant digits or more.
fn is_well_rounded(reading: &Reading, value: &Ratio) -> bool {
    match &reading.form {
        Form::Digits { places, significant, .. } => {
            *significant >= 2 && round_to_places(value, *places) == *reading.value.ratio()
        }
        Form::OneIn(of) if !value.is_zero() && *of >= power_of_ten(1) => {
            let exact = Ratio::ONE / value;
            (places_for(&exact, 2).min(0)..=0).any(|places| round_to_places(&exact, places) == *of)
        }
        _ => false,
    }
}

/// Whether the reading is `value` rounded or cut off, at any precision.
fn is_too_short(reading: &Reading, value: &Ratio) -> bool {
    let (typed, value, places) = match &reading.form {
        Form::Digits { places, .. } => (reading.value.ratio(), value.clone(), *places),
        Form::OneIn(of) if !value.is_zero() => (of, Ratio::ONE / value, 0),
        _ => return false,
    };
    let cut = Ratio::from((&value * power_of_ten(places)).floor()) * power_of_ten(-places);
    [cut, round_to_places(&value, places), round_to_places(&value, places_for(&value, 1))]
        .contains(typed)
}

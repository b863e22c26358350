//! Reads the declaration of a variable, or of a name for an event.
//!
//! ```text
//! declaration = name ":" (value {"," value} | number "to" number ["by" number] | event "in" ["next"] count | event)
//! ```

use super::Cursor;
use crate::engine::{DrawTally, Error, WhichDraws, limits};
use crate::number::{Ratio, read_count, read_signed_number, show};
use crate::scenario::{Name, Refusal, Variable, VariableKind, Vocabulary};

const NEXT: &str = "next ";

/// Whether a declaration, in lower case, counts draws.
pub(super) fn is_a_tally(text: &str) -> bool {
    let Some((counted, draws)) = text.rsplit_once(" in ") else { return false };
    (!counted.contains(',') || counted.contains('{'))
        && !draws.contains(',')
        && draws.trim_start_matches(NEXT).starts_with(|first: char| first.is_ascii_digit())
}

/// Whether a declaration, in lower case, names an event: it has no list and no range.
pub(super) fn names_an_event(text: &str) -> bool {
    let body = text.split_once(':').map_or("", |it| it.1).trim();
    let range = body.split_once(" to ").or_else(|| body.split_once(".."));
    // `<30` may be a value in a list, but `x < 30` is an event.
    let is_compared =
        body.split(',').next().and_then(|it| it.find(['=', '<', '>'])).is_some_and(|at| at > 0);
    let has_a_list =
        body.starts_with('{') || (super::outside_brackets(body).contains(',') && !is_compared);
    let is_a_count = body.contains(" in ") && !body.contains('{');
    !(body.is_empty() || has_a_list || is_a_count || range.is_some_and(|it| signed(it.0).is_ok()))
}

/// Adds the variable that `text` declares. A tally may add the yes-or-no variable that it counts.
pub(in crate::scenario) fn declare(text: &str, vocabulary: &mut Vocabulary) -> Result<(), Refusal> {
    let mut cursor = Cursor::new(text)?;
    let colon = cursor.rest().find(':').unwrap_or(0);
    let name = Name::new(&cursor.text[..colon]).map_err(|it| cursor.refuse(0..colon, it.reason))?;
    let (is_a_tally, names_an_event) = (is_a_tally(cursor.rest()), names_an_event(cursor.rest()));
    cursor.advance(colon + 1);
    if names_an_event {
        return vocabulary
            .name_event(name, cursor.rest_as_typed())
            .map_err(|it| cursor.refuse(0..colon, it.reason));
    }
    let (typed, lower) = (cursor.rest_as_typed(), cursor.rest());
    let variable = match lower.split_once(" to ").or_else(|| lower.split_once("..")) {
        _ if is_a_tally => tally(name, typed, lower, vocabulary),
        Some((least, rest)) if signed(least).is_ok() => {
            range(VariableKind::Range(name, typed.to_owned()), least, rest, vocabulary)
        }
        _ if lower.contains(" in ") && !lower.contains(',') => {
            Err("the number of draws must be a number, as in `k: heads in 10`".into())
        }
        _ => list(name, typed, vocabulary),
    };
    variable.and_then(|it| vocabulary.add(it)).map(drop).map_err(|it| cursor.refuse_rest(it.reason))
}

fn signed(text: &str) -> Result<Ratio, Refusal> {
    Ok(read_signed_number(text).map_err(|error| format!("in `{}`: {error}", text.trim()))?)
}

fn numbered(kind: VariableKind, numbers: Vec<Ratio>, is_a_rate: bool) -> Variable {
    let name = |number: &Ratio| {
        let written = if is_a_rate {
            show::ungrouped(&(number * Ratio::from(100u8)), 12).map(|it| it + "%")
        } else {
            show::ungrouped(number, 12)
        };
        Name::unchecked(written.unwrap_or_else(|| show::exact(number)))
    };
    Variable { kind, values: numbers.iter().map(name).collect(), numbers: Some(numbers), is_a_rate }
}

/// The items of a list. Where they are spaced out, the comma of `10,000` is part of its number.
fn items(text: &str) -> Vec<&str> {
    let is_grouping = |at: usize| {
        let digits = text[at + 1..].chars().take_while(char::is_ascii_digit).count();
        text.contains(", ") && digits == 3 && text[..at].ends_with(|it: char| it.is_ascii_digit())
    };
    let ends = text.match_indices(',').map(|it| it.0).filter(|at| !is_grouping(*at));
    let item = |start: &mut usize, end| Some(text[std::mem::replace(start, end + 1)..end].trim());
    let mut items: Vec<&str> = ends.chain([text.len()]).scan(0, item).collect();
    if let [_, _, .., last] = &mut items[..] {
        *last = last.strip_prefix("and ").or(last.strip_prefix("or ")).unwrap_or(last);
    }
    items
}

fn list(name: Name, text: &str, vocabulary: &Vocabulary) -> Result<Variable, Refusal> {
    let items = items(text.trim_matches(['{', '}']));
    if items.iter().any(|it| it.contains('…') || it.starts_with("..") || *it == "etc") {
        return Err("list every value, or give a range, as in `1 to 6` or `0 to 100 by 10`".into());
    }
    vocabulary.make_room(items.len())?;
    let is_digits =
        |item: &&str| item.chars().all(|it| it.is_ascii_digit() || "-−./%,".contains(it));
    match items
        .iter()
        .map(|item| Some(item).filter(|it| is_digits(it)).and_then(|it| signed(it).ok()))
        .collect()
    {
        Some(numbers) => Ok(numbered(VariableKind::Listed(name), numbers, text.contains('%'))),
        None => Ok(Variable::new(
            VariableKind::Listed(name),
            items.into_iter().map(Name::new).collect::<Result<_, _>>()?,
        )),
    }
}

fn range(
    kind: VariableKind,
    least: &str,
    rest: &str,
    vocabulary: &Vocabulary,
) -> Result<Variable, Refusal> {
    let is_a_rate = rest.contains('%');
    let (most, step) =
        rest.split_once(" by ").unwrap_or((rest, if is_a_rate { "1%" } else { "1" }));
    let (least, most, step) = (signed(least)?, signed(most)?, signed(step)?);
    if step <= Ratio::ZERO || most <= least {
        return Err("a range goes up, in steps above zero, as in `0% to 100% by 10%`".into());
    }
    let (steps, left_over) = ((most - &least) / &step).split_at_point();
    if !left_over.is_zero() {
        return Err(
            "the steps do not reach the end exactly; add or change `by`, as in `0 to 1 by 0.1`"
                .into(),
        );
    }
    let count = usize::try_from(steps + 1u8).unwrap_or(usize::MAX);
    vocabulary.make_room(count)?;
    let numbers = (0..count).map(|at| (&least + &step * Ratio::from(at)).canonicalize().relax());
    Ok(numbered(kind, numbers.collect(), is_a_rate))
}

fn tally(
    name: Name,
    typed: &str,
    lower: &str,
    vocabulary: &Vocabulary,
) -> Result<Variable, Refusal> {
    let at = lower.rfind(" in ").unwrap_or(0);
    let after = lower[at..].replacen(" in ", "", 1);
    let (stretch, draws) = after
        .strip_prefix(NEXT)
        .map_or((WhichDraws::First, after.as_str()), |it| (WhichDraws::Next, it));
    let draws = read_count(draws).map_err(|error| error.to_string())?.get();
    let draws = match usize::try_from(draws) {
        Ok(0) => return Err("there must be at least one draw".into()),
        Ok(draws @ ..=limits::DRAWS) => draws,
        _ => return Err(Refusal::of_limit(&Error::TooManyDraws, vocabulary)),
    };
    // Counts are numbered from 0 too, and would make the `6` of `k: 6 in 10` unclear.
    let counted = vocabulary.without_counts().parse_event(&typed[..at])?;
    let (variable, values) = counted
        .as_values()
        .ok_or("a count is of values of one variable, as in `k: heads in 10` or `k: x > 4 in 3`")?;
    let mut others = vocabulary.variables().iter().filter_map(Variable::draw_count);
    if others.any(|it| it.variable == variable && it.stretch == stretch && it.draws != draws) {
        return Err(format!(
            "two counts of one variable are of the same draws, so they need the same number; for draws \
             that come after the others, write `in next {draws}`"
        ).into());
    }
    vocabulary.make_room(draws + 1)?;
    Ok(numbered(
        VariableKind::DrawTally(
            name,
            DrawTally { variable, values: values.clone(), draws, stretch },
        ),
        (0..=draws).map(Ratio::from).collect(),
        false,
    ))
}

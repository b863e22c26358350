//! Reads and writes draws that are picked out by their places: `second red`, `12th (x > 3)`, or
//! `first sock = second sock`.

use super::Parser;
use super::cursor::starts_with_word;
use crate::engine::{Error, Event, EventTerm, IndexSet, VariableComparison, VariableGrid, limits};
use crate::scenario::Refusal;

const WORDS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// The word for a place that is counted from 0.
pub(in crate::scenario) fn ordinal(place: usize) -> String {
    WORDS.get(place).map_or_else(|| in_figures(place + 1), |word| (*word).to_owned())
}

fn in_figures(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}

fn place_of(word: &str) -> Option<usize> {
    if !matches!(word.as_bytes().last_chunk(), Some(b"st" | b"nd" | b"rd" | b"th")) {
        return None;
    }
    WORDS.iter().position(|it| *it == word).or_else(|| {
        let number: u16 = word.trim_end_matches(char::is_alphabetic).parse().ok()?;
        usize::from(number).checked_sub(1).filter(|_| in_figures(number.into()) == word)
    })
}

/// Whether some text begins with the word for a place.
pub(super) fn is_numbered(text: &str) -> bool {
    text.split(' ').next().and_then(|it| place_of(&it.to_lowercase())).is_some()
}

impl Parser<'_> {
    /// The variable and the place of a draw such as `second x` that starts `text`, and its length.
    pub fn draw_of_variable(&self, text: &str) -> Option<(usize, usize, usize)> {
        let (word, rest) = text.split_once(' ').filter(|_| !self.may_add)?;
        let place = place_of(word)?;
        let variables = self.vocabulary.variables().iter().enumerate();
        let names = variables.filter_map(|(at, it)| Some((at, &it.name()?.key)));
        let (variable, key) =
            names.filter(|it| starts_with_word(rest, it.1)).max_by_key(|it| it.1.len())?;
        Some((variable, place, word.len() + 1 + key.len()))
    }

    /// Takes a comparison of two or more numbered draws, if one stands here. Values that are names
    /// can only be the same or different.
    pub fn compared_draws(&mut self) -> Option<Result<Event, Refusal>> {
        let rest = self.cursor.rest();
        let (variable, place, length) = self.draw_of_variable(rest)?;
        if self.vocabulary.variables()[variable].numbers.is_some() {
            return self.comparison();
        }
        let after = rest[length..].trim_start();
        let (sign, is_same) = [("!=", false), ("≠", false), ("=", true)]
            .into_iter()
            .find(|it| after.starts_with(it.0))?;
        let after = after[sign.len()..].trim_start();
        let (_, other, more) =
            self.draw_of_variable(after).filter(|it| it.0 == variable && it.1 != place)?;
        let (start, size) = (self.cursor.at, self.vocabulary.sizes()[variable]);
        self.cursor.advance(rest.len() - after.len() + more);

        Some(self.draw_grid(variable, &[place, other], start).map(|grid| {
            let holds =
                (0..grid.combinations()).filter(|index| (index % size == index / size) == is_same);
            let (text, holds) =
                (self.cursor.since(start).to_owned(), IndexSet::of(holds, grid.combinations()));
            EventTerm::Across(variable, VariableComparison { text, grid, holds }.into()).into()
        }))
    }

    /// A grid with a side for each of some draws of a variable, named by its place.
    pub fn draw_grid(
        &self,
        variable: usize,
        places: &[usize],
        start: usize,
    ) -> Result<VariableGrid, Refusal> {
        let size = self.vocabulary.sizes()[variable];
        let grid = VariableGrid::in_order(
            places.iter().copied(),
            &vec![size; places.iter().max().map_or(0, |it| it + 1)],
        );
        if grid.combinations() > limits::PIECES {
            let reason = Refusal::of_limit(&Error::TooManyArrangements, &self.vocabulary).reason;
            return Err(self.cursor.refuse(start..self.cursor.at, reason));
        }
        Ok(grid)
    }

    /// Takes a numbered draw, if one stands here. In a given, `first born` is a name like any other,
    /// and so is `first` wherever a variable is called that.
    pub fn numbered_draw(&mut self) -> Option<Event> {
        let word = self.cursor.rest().split([' ', '(']).next()?;
        let is_taken =
            self.vocabulary.variables().iter().filter_map(|it| it.name()).any(|it| it.key == word);
        let place = place_of(word).filter(|_| !self.may_add && !is_taken)?;
        let (start, unvalued) = (self.cursor.at, self.whole.len());
        self.cursor.advance(word.len());
        self.cursor.eat_word("is");
        let drawn = self.count_term().and_then(|()| self.nested(Self::signed)).unwrap_or_default();
        let Some((variable, values)) = drawn.as_values() else {
            self.cursor.at = start;
            self.whole.truncate(unvalued);
            return None;
        };
        Some(EventTerm::Nth(variable, place, values.clone()).into())
    }
}

#[cfg(test)]
mod tests {
    use super::{ordinal, place_of};

    #[test]
    fn every_place_is_read_as_it_is_written() {
        assert_eq!([1, 10, 20, 21, 112].map(ordinal), ["second", "11th", "21st", "22nd", "113th"]);
        assert!((0..1000).all(|place| place_of(&ordinal(place)) == Some(place)));
        assert_eq!(["2nd", "2th", "0th", "2"].map(place_of), [Some(1), None, None, None]);
    }
}

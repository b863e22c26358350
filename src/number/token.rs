//! Cuts typed text into numerals, signs and words, whichever keyboard it came from.

use std::iter::once;

use unicode_normalization::UnicodeNormalization;

use super::{Ratio, ReadError};

/// No number within the limits is longer than this, however it is spaced.
const MAX_BYTES: usize = 256;

const SMALL_NUMBERS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const MULTIPLES: [(&str, u64); 9] = [
    ("dozen", 12),
    ("hundred", 100),
    ("thousand", 1_000),
    ("k", 1_000),
    ("million", 1_000_000),
    ("m", 1_000_000),
    ("billion", 1_000_000_000),
    ("bn", 1_000_000_000),
    ("trillion", 1_000_000_000_000),
];
const PARTS: [(&str, u64); 13] = [
    ("half", 2),
    ("halve", 2),
    ("third", 3),
    ("quarter", 4),
    ("fourth", 4),
    ("fifth", 5),
    ("sixth", 6),
    ("seventh", 7),
    ("eighth", 8),
    ("ninth", 9),
    ("tenth", 10),
    ("hundredth", 100),
    ("thousandth", 1000),
];

/// Longer phrases stand before any that they begin with.
const PHRASES: [(&str, Token); 32] = [
    ("out of every", Token::OutOf),
    ("out of", Token::OutOf),
    ("outof", Token::OutOf),
    ("of every", Token::OutOf),
    ("in every", Token::OutOf),
    ("in favour", Token::Noun),
    ("on", Token::Noun),
    ("in favor", Token::Noun),
    ("in", Token::OutOf),
    ("per cent", Token::Percent(2)),
    ("per mille", Token::Percent(3)),
    ("per", Token::OutOf),
    ("percentage", Token::Percent(2)),
    ("percents", Token::Percent(2)),
    ("percent", Token::Percent(2)),
    ("pct", Token::Percent(2)),
    ("of the time", Token::Noun),
    ("of them", Token::Noun),
    ("of the", Token::Of),
    ("of", Token::Of),
    ("to", Token::Sign(':')),
    ("against", Token::Against),
    ("times more likely", Token::Noun),
    ("times", Token::Sign('*')),
    ("x", Token::Sign('*')),
    ("divided by", Token::Sign('÷')),
    ("over", Token::Sign('/')),
    ("plus", Token::Sign('+')),
    ("minus", Token::Sign('-')),
    ("and", Token::And),
    ("an", Token::Article),
    ("a", Token::Article),
];

/// Words that say only that a number is rough.
const HEDGES: [&str; 7] = ["about", "around", "roughly", "approx", "approximately", "ca", "ish"];

/// Words that would change the number beside them, and so are never passed over as nouns.
const QUALIFIERS: [&str; 14] = [
    "less", "more", "fewer", "higher", "lower", "not", "or", "under", "above", "below", "squared",
    "cubed", "point", "points",
];

/// One piece of a number.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// Digits with their separators and any exponent, not yet interpreted.
    Digits(String),
    /// A number in words: `five`.
    Word(u64),
    /// A fraction in one character: `⅔`.
    Fraction(Ratio),
    /// `million`.
    Multiple(u64),
    /// `thirds`.
    Part(u64),
    /// `%`, with the places that it moves the point.
    Percent(isize),
    /// One of `+ - * / ^ : = ( )`.
    Sign(char),
    OutOf,
    Of,
    Against,
    And,
    Article,
    /// A word that names what is counted: `people`.
    Noun,
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, ReadError> {
    let text = text.trim();
    if text.len() > MAX_BYTES {
        return Err(ReadError::TooLong);
    }
    let text = normalized(text);
    let (mut rest, mut tokens) = (text.trim_end_matches(['.', '?', '!', ',', ';']).trim(), vec![]);
    while let Some(first) = rest.chars().next() {
        let starts_numeral = |text: &str| text.starts_with(|it: char| it.is_ascii_digit());
        let length = if starts_numeral(rest.trim_prefix(['.', ','])) {
            let length = numeral_length(rest);
            tokens.push(Token::Digits(rest[..length].to_owned()));
            length
        } else if first.is_alphabetic() {
            let (token, length) = word(rest)?;
            tokens.extend(token);
            length
        } else {
            tokens.push(sign(first)?);
            first.len_utf8()
        };
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// Lower case, single spaces, and one spelling for each sign.
fn normalized(text: &str) -> String {
    if text.bytes().all(|it| matches!(it, b'0'..=b'9' | b'.' | b'%' | b'/')) {
        return text.to_owned();
    }
    let (mut plain, mut raised) = (String::new(), false);
    for character in text.chars() {
        let was_raised = std::mem::replace(&mut raised, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".contains(character));
        if raised && !was_raised {
            plain.push('^');
        }
        if vulgar_fraction(character).is_some() {
            plain.push(character);
            continue;
        }
        plain.extend(once(character).nfkc().flat_map(char::to_lowercase).map(|it| match it {
            '−' | '–' | '—' => '-',
            '⁄' | '∕' => '/',
            '×' | '·' | '⋅' | '∗' => '*',
            '≈' | '~' | '≃' => '=',
            '∶' => ':',
            '[' => '(',
            ']' => ')',
            '’' => '\'',
            '"' | '“' | '”' => ' ',
            other => other,
        }));
    }
    without_hyphens(&plain).replace("**", "^").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The hyphens of `twenty-five` and `1-in-4` are not minus signs.
fn without_hyphens(text: &str) -> String {
    let text = text.replace("-in-", " in ");
    let is_letter = |at: Option<char>| at.is_some_and(|it| it.is_ascii_alphabetic());
    let spaced = |(at, character): (usize, char)| {
        let joins = || {
            is_letter(text[..at].chars().next_back()) && is_letter(text[at + 1..].chars().next())
        };
        if character == '-' && joins() { ' ' } else { character }
    };
    text.char_indices().map(spaced).collect()
}

fn vulgar_fraction(character: char) -> Option<Ratio> {
    if character.is_ascii() {
        return None;
    }
    let spelt: String = once(character).nfkc().collect();
    let (top, bottom) = spelt.split_once('⁄')?;
    super::divide(top.parse::<u8>().ok()?, bottom.parse::<u8>().ok()?)
}

fn sign(character: char) -> Result<Token, ReadError> {
    match character {
        '%' => Ok(Token::Percent(2)),
        '‰' => Ok(Token::Percent(3)),
        '+' | '-' | '*' | '/' | '÷' | '^' | ':' | '=' | '(' | ')' => Ok(Token::Sign(character)),
        _ => vulgar_fraction(character).map(Token::Fraction).ok_or(ReadError::NotANumber),
    }
}

/// A space belongs to a numeral only before a group of exactly three digits.
fn numeral_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    loop {
        let gap = match text.as_bytes()[end..] {
            [b'.' | b',' | b'_' | b'\'', b'0'..=b'9', ..] => 1,
            [b' ', ..] if digits(end + 1) == 3 => 1,
            [b'e', b'0'..=b'9', ..] => return end + 1 + digits(end + 1),
            [b'e', b'+' | b'-', b'0'..=b'9', ..] => return end + 2 + digits(end + 2),
            [b'.', b'%' | b' ' | b'/' | b':', ..] => return end + 1,
            _ => return end,
        };
        end += gap + digits(end + gap);
    }
}

/// The token for the word or phrase that `text` starts with, if it means anything, and its length.
fn word(text: &str) -> Result<(Option<Token>, usize), ReadError> {
    let is_next = |phrase: &str| {
        text.strip_prefix(phrase).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    if let Some((phrase, token)) = PHRASES.iter().find(|(phrase, _)| is_next(phrase)) {
        return Ok((Some(token.clone()), phrase.len()));
    }
    let word = text.split(|it: char| !it.is_alphabetic()).next().unwrap_or(text);
    // The stop of `approx.` belongs to the word.
    let has_a_stop = text[word.len()..].starts_with(". ");
    let listed = |list: &[(&str, u64)]| {
        let singular = word.trim_suffix('s');
        list.iter().find(|(name, _)| *name == singular).map(|(_, size)| *size)
    };
    let place = |list: &[&str]| list.iter().position(|name| *name == word).map(|at| at as u64);
    let number = place(&SMALL_NUMBERS).or(place(&TENS).map(|at| 20 + 10 * at));
    let token = if let Some(number) = number.or(place(&["none"])) {
        Some(Token::Word(number))
    } else if let Some(size) = listed(&MULTIPLES) {
        Some(Token::Multiple(size))
    } else if let Some(size) = listed(&PARTS) {
        Some(Token::Part(size))
    } else if HEDGES.contains(&word) {
        None
    } else if could_change_the_number(word) {
        return Err(ReadError::NotANumber);
    } else {
        Some(Token::Noun)
    };
    Ok((token, word.len() + usize::from(has_a_stop)))
}

/// Whether a word is a qualifier, a stray letter, or a slip for a word such as `million`.
fn could_change_the_number(word: &str) -> bool {
    let sizes = MULTIPLES.iter().chain(&PARTS).map(|(name, _)| *name).chain(["percent", "against"]);
    let is_a_slip_for = |name: &str| {
        let slips = if name.len() > 6 { 2 } else { 1 };
        let is_near = || {
            word.chars().count().abs_diff(name.len()) <= slips
                && strsim::osa_distance(word, name) <= slips
        };
        name.len() > 4 && (name.starts_with(word) || is_near())
    };
    QUALIFIERS.contains(&word)
        || (word.is_ascii() && word.len() < 3)
        || sizes.into_iter().any(is_a_slip_for)
}

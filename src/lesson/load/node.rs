//! A walk over parsed TOML that notes each problem with its place and carries on.
//!
//! Deriving `Deserialize` would stop at the first problem, and would turn `0.1` into a float.

use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::diagnostics::Report;
use crate::scenario::Refusal;
use crate::text::{is_unprintable, single_spaced, suggestion};

/// A value in the file.
#[derive(Clone, Copy)]
pub(super) struct TomlNode<'a> {
    value: &'a Spanned<DeValue<'a>>,
    text: &'a str,
    report: &'a Report,
}

/// TOML text whose syntax is sound.
pub(super) struct Document<'a> {
    root: Spanned<DeValue<'a>>,
    text: &'a str,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str, report: &Report) -> Option<Self> {
        let (table, mut errors) = DeTable::parse_recoverable(text);
        errors.sort_by_cached_key(|error| error.span().map_or(0, |span| span.start));
        let mut line_end = 0;
        // Whatever follows a syntax error on the same line is usually an echo of it.
        for error in errors.iter().take(100) {
            let span = error.span().unwrap_or(0..0);
            let start = text.floor_char_boundary(span.start);
            if start < line_end {
                continue;
            }
            line_end = text[start..].find('\n').map_or(text.len(), |at| start + at) + 1;
            let line = text[..line_end - 1].rsplit('\n').next().unwrap_or_default();
            report.add(span, &format!("{}{}", error.message(), usual_cause(line)));
        }
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        errors.is_empty().then_some(Self { root, text })
    }

    /// Its top-level table.
    pub fn root<'r>(&'r self, report: &'r Report) -> TomlNode<'r> {
        TomlNode { value: &self.root, text: self.text, report }
    }
}

/// Parses `text`, and hands its top-level table to `read` if the syntax is sound.
pub(super) fn walk<T>(
    text: &str,
    report: &Report,
    read: impl FnOnce(TomlNode) -> Option<T>,
) -> Option<T> {
    read(Document::parse(text, report)?.root(report))
}

/// The fix for a line of bad syntax, where it shows one of the slips that people usually make.
fn usual_cause(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
    if line.trim_end().contains('\r') {
        "; save the file with Unix or Windows line endings"
    } else if line.starts_with("```") {
        "; remove the lines of backticks that were copied with the text"
    } else if line.contains('\u{a0}') {
        "; this line has a non-breaking space, so type its spaces again"
    } else if value.starts_with(['“', '”', '‘', '„', '«']) {
        "; use straight quotes (\") instead of curly ones"
    } else if value.contains(|c: char| c.is_ascii_digit()) && value.contains([',', '%', '/']) {
        "; put a number with a comma, % or / in quotes, as in \"0,8\" or \"80%\""
    } else {
        ""
    }
}

impl<'a> TomlNode<'a> {
    /// Notes a problem here.
    pub fn refuse<T>(self, message: impl Display) -> Option<T> {
        self.note(message);
        None
    }

    /// Notes a problem here that does not stop the reading.
    pub fn note(self, message: impl Display) {
        self.report.add(self.value.span(), &message.to_string());
    }

    /// Notes a problem at `part` of this value's text, or at all of it if that cannot be found.
    pub fn refuse_part(self, part: &str, message: &str) {
        let Range { start, end } = self.value.span();
        let found = self.text.get(start..end).and_then(|text| text.find(part));
        self.report
            .add(found.map_or(start..end, |at| start + at..start + at + part.len()), message);
    }

    /// Notes what is wrong with the statement that stands here, at the place in it.
    pub fn refuse_statement(self, refusal: &Refusal) {
        let part = refusal.place.as_ref().map(|(text, span)| &text[span.clone()]);
        self.refuse_part(part.filter(|it| !it.is_empty()).unwrap_or("\0"), &refusal.reason);
    }

    /// Whether this is a table.
    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// The value of `result`, or a problem here.
    pub fn check<T>(self, result: Result<T, impl Display>) -> Option<T> {
        result.map_or_else(|error| self.refuse(error), Some)
    }

    fn expected<T>(self, what: &str) -> Option<T> {
        self.refuse(format!(
            "expected {what}, but this is a TOML {}",
            self.value.get_ref().type_str()
        ))
    }

    /// Text, or a number exactly as it was written.
    pub fn text(self) -> Option<&'a str> {
        let text = match self.value.get_ref() {
            DeValue::String(text) => text.as_ref(),
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            DeValue::Float(number) => number.as_str(),
            _ => return self.expected("text in quotes"),
        };
        if text.bytes().all(|it| matches!(it, b' '..=b'~' | b'\n')) {
            return Some(text);
        }
        let crlf = |at: usize| text[at..].starts_with("\r\n");
        match text
            .char_indices()
            .find(|(at, c)| is_unprintable(*c) && !matches!(c, '\n' | '\t') && !crlf(*at))
        {
            Some((_, control)) => self.refuse(format!("remove the control character {control:?}")),
            None => Some(text),
        }
    }

    /// Text as one tidy line that is not empty.
    pub fn line(self) -> Option<String> {
        let line = single_spaced(self.text()?);
        if line.is_empty() { self.refuse("this cannot be empty") } else { Some(line) }
    }

    /// Text, read by `parse`.
    pub fn parse<T, E: Display>(self, parse: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        self.check(parse(self.text()?))
    }

    /// `true` or `false`, without complaint if it is something else.
    pub fn as_flag(self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    /// `true` or `false`.
    pub fn flag(self) -> Option<bool> {
        self.as_flag().or_else(|| self.expected("true or false"))
    }

    /// The items of a list. Anything else counts as a list of one.
    pub fn items(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }

    /// This list, if it has from one to `most` items.
    pub fn at_most(self, most: usize) -> Option<Self> {
        if (1..=most).contains(&self.items().len()) {
            Some(self)
        } else {
            self.refuse(format!("list 1 to {most} here"))
        }
    }

    /// Reads every item of a list, and gives them back only if all were sound.
    pub fn each<T>(self, read: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        self.items().into_iter().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    /// The keys and values of a table, in the order of the file.
    pub fn entries(self) -> Option<Vec<(&'a Spanned<DeString<'a>>, Self)>> {
        let table = self.value.get_ref().as_table().or_else(|| self.expected("a table"))?;
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| (key, Self { value, ..self })).collect();
        entries.sort_by_cached_key(|(key, _)| key.span().start);
        Some(entries)
    }

    /// This table, after noting any key in it that is not one of `known`.
    pub fn table(self, known: &[&str]) -> Option<Self> {
        let is_known = |key: &Spanned<DeString>| known.contains(&key.get_ref().as_ref());
        // Putting the keys in order is needed only to report them.
        if self.value.get_ref().as_table().is_some_and(|it| it.keys().all(is_known)) {
            return Some(self);
        }
        for (key, _) in self.entries()?.iter().filter(|(key, _)| !is_known(key)) {
            let help = suggestion(key.get_ref(), known.iter().copied());
            self.report.add(key.span(), &format!("unknown key `{}`; {help}", key.get_ref()));
        }
        Some(self)
    }

    /// The value under `key`, if there is one.
    pub fn get(self, key: &str) -> Option<Self> {
        self.value.get_ref().get(key).map(|value| Self { value, ..self })
    }

    /// Reads the value under `key` if there is one. The outer `None` is for one that is wrong.
    pub fn optional<T>(self, key: &str, read: impl FnOnce(Self) -> Option<T>) -> Option<Option<T>> {
        self.get(key).map_or(Some(None), |node| read(node).map(Some))
    }

    /// The value under `key`, or a problem that shows how to add it.
    pub fn need(self, key: &str, example: &str) -> Option<Self> {
        self.get(key).or_else(|| self.refuse(format!("`{key}` is missing; add {example}")))
    }
}

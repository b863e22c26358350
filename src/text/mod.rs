//! Small things done to text on its way in from people and out to them.

mod prose;

pub use prose::{Emphasis, Prose};

use unicode_normalization::UnicodeNormalization;

/// Whether each byte is a character that can be printed. Most text is like that, and needs no decoding.
pub fn is_plain_ascii(text: &str) -> bool {
    text.bytes().all(|it| matches!(it, b' '..=b'~'))
}

/// `text` with composed accents and single spaces.
pub fn tidied(text: &str) -> String {
    let spaced = single_spaced(text);
    if spaced.is_ascii() { spaced } else { spaced.nfc().collect() }
}

/// `text` on one line, with one space between its words.
pub fn single_spaced(text: &str) -> String {
    if is_plain_ascii(text) && !text.as_bytes().array_windows().any(|pair| pair == b"  ") {
        text.trim_ascii().to_owned()
    } else {
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Tidied text in lower case, with every character still at its old offset.
pub(super) fn lowered(text: &str) -> String {
    let lower = |character: char| {
        let mut lower = character.to_lowercase();
        lower
            .next()
            .filter(|it| it.len_utf8() == character.len_utf8() && lower.next().is_none())
            .unwrap_or(character)
    };
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(lower).collect() }
}

/// The form in which names are compared.
pub fn fold_case(text: &str) -> String {
    lowered(&tidied(text))
}

/// Whether two names are the same but for case, spacing and how their accents are written.
pub fn is_same_name(one: &str, other: &str) -> bool {
    // Where two names first differ in a plain letter, nothing needs folding to tell them apart.
    match one.bytes().zip(other.bytes()).find(|(own, others)| own != others) {
        Some((b'a'..=b'z', b'a'..=b'z')) => false,
        _ => one == other || fold_case(one) == fold_case(other),
    }
}

/// "did you mean" with the nearest of `known`, or a list of them if none is near.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let typed = fold_case(&typed.chars().take(200).collect::<String>());
    let known: Vec<&str> = known.into_iter().collect();
    let scores = known.iter().map(|name| (strsim::jaro_winkler(&typed, &fold_case(name)), name));
    match scores.max_by(|one, two| one.0.total_cmp(&two.0)) {
        Some((score, name)) if score > 0.8 => format!("did you mean `{name}`?"),
        Some(_) if known.len() > LISTED => format!("use one of: {}, …", known[..LISTED].join(", ")),
        Some(_) => format!("use one of: {}", known.join(", ")),
        None => "there are none to choose from".to_owned(),
    }
}

/// Whether a character is a control or a non-character, which no terminal or XML file may be given.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{FDD0}'..='\u{FDEF}')
        || u32::from(character) & 0xFFFE == 0xFFFE
}

/// Whether some text has such a character.
pub fn has_unprintable(text: &str) -> bool {
    !is_plain_ascii(text) && text.contains(is_unprintable)
}

/// `text` with nothing in it that a terminal would obey, line breaks aside.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| is_unprintable(character) && character != '\n', "\u{FFFD}")
}

/// `text` with a capital to start a sentence.
pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// `a`, `a and b`, or `a, b and c`, with any word before the last.
pub fn listed(items: &[String], word: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A name, cut to `width` columns with an ellipsis if it is longer. Never use it on a number.
pub fn clip(name: &str, width: usize) -> String {
    use unicode_truncate::UnicodeTruncateStr;
    use unicode_width::UnicodeWidthStr;
    if name.len() <= width || name.width() <= width {
        name.to_owned()
    } else {
        format!("{}…", name.unicode_truncate(width.saturating_sub(1)).0)
    }
}

/// `text` with something on each side. Every figure in a chart has this, and `format!` is three times slower.
pub fn between(before: &str, text: &str, after: &str) -> String {
    String::with_capacity(before.len() + text.len() + after.len()) + before + text + after
}

/// A clause as a sentence.
pub fn sentence(clause: &str) -> String {
    capitalized(clause) + if clause.ends_with(['.', '?']) { "" } else { "." }
}

//! Names that were most likely meant as something else, and would give a wrong answer if taken as names.

use super::{Name, Variable, VariableKind, Vocabulary};
use crate::scenario::Refusal;

/// Words that leave a value such as `65 or over` open at one end.
const OPEN_ENDS: [&str; 13] = [
    "more", "over", "above", "up", "older", "higher", "better", "less", "fewer", "under", "below",
    "younger", "lower",
];
/// What books put between two events, where this notation has `&`, `or` and `& not`.
const JOINERS: [&str; 8] = ["", "-", "−", "+", "·", "n", "u", "."];

impl Variable {
    /// A value such as `2 to 10`, if it stands among others that are single numbers or letters.
    pub(in crate::scenario) fn range_among_values(&self) -> Option<&Name> {
        let is_a_range = |name: &&Name| {
            let ends = name.key.split_once(" to ").or_else(|| name.key.split_once(['-', '–']));
            ends.is_some_and(|(from, to)| [from, to].iter().all(|it| it.parse::<u32>().is_ok()))
        };
        let has_singles = self.values.iter().any(|it| it.key.chars().count() == 1);
        self.values.iter().find(is_a_range).filter(|_| has_singles)
    }

    /// Refuses `clubs and spades` at the end of a list of single words, or a count there.
    pub(super) fn need_clear_end(&self) -> Result<(), Refusal> {
        let (VariableKind::Listed(_), [others @ .., last]) = (&self.kind, &self.values[..]) else {
            return Ok(());
        };
        match last.key.split(' ').collect::<Vec<_>>()[..] {
            [_, "and" | "or", word]
                if !OPEN_ENDS.contains(&word) && others.iter().all(|it| !it.key.contains(' ')) =>
            {
                Err(format!(
                    "`{}` could be one value or two; put a comma between two, or list one earlier",
                    last.text
                )
                .into())
            }
            [_, .., "in", draws]
                if draws.parse::<u32>().is_ok()
                    && others.iter().all(|it| !it.key.contains(" in ")) =>
            {
                Err("to count several values, put `or` between them, as in `k: red or blue in 2`"
                    .into())
            }
            _ => Ok(()),
        }
    }
}

impl Vocabulary {
    /// An undeclared name that seems to be built from others, as `AB` and `Ā` do, and what to write instead.
    pub(in crate::scenario) fn lookalike(&self) -> Option<(&Name, Refusal)> {
        let loose = self.variables.iter().filter(|it| it.kind == VariableKind::YesOrNo);
        let names: Vec<&Name> = loose.map(|it| &it.values[0]).collect();
        names.iter().find_map(|name| {
            let others = || names.iter().filter(|it| it.key != name.key);
            let advice = others().find_map(|one| {
                let text = &one.text;
                if is_opposite(&name.key, &one.key) {
                    Some(format!("`not {text}`"))
                } else if name.key == format!("{} only", one.key) || name.key == format!("only {}", one.key) {
                    Some(format!("`{text} & not …`"))
                } else {
                    let two = &others().find(|two| is_joined(&name.key, &one.key, &two.key))?.text;
                    Some(format!("`{text} & {two}`, `{text} or {two}` or `{text} & not {two}`"))
                }
            })?;
            let reason = format!(
                "`{}` would be a new event, unrelated to the rest; write {advice}, or list it among the values of a variable",
                name.text
            );
            Some((*name, reason.into()))
        })
    }
}

/// Whether a name is another with a bar over it, or with `non` before it.
fn is_opposite(name: &str, plain: &str) -> bool {
    let composed =
        [("a", "ā"), ("e", "ē"), ("g", "ḡ"), ("i", "ī"), ("o", "ō"), ("u", "ū"), ("y", "ȳ")];
    let after_non = name.strip_prefix("non").map(|it| it.trim_start_matches(['-', ' ']));
    after_non == Some(plain)
        || composed.contains(&(plain, name))
        || name.strip_suffix(['\u{304}', '\u{305}']) == Some(plain)
}

/// Whether a name is two single letters side by side, or with a sign between them.
fn is_joined(name: &str, one: &str, two: &str) -> bool {
    let between = name.strip_circumfix(one, two);
    let is_a_word = |joiner: &str| joiner.starts_with(char::is_alphabetic);
    one != two
        && [one, two].iter().all(|it| it.chars().count() == 1)
        && between.is_some_and(|it| JOINERS.contains(&it.trim()) && !is_a_word(it))
}

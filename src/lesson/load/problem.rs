//! A problem file: the keys of one scenario at the top level, with its question.

use super::node::TomlNode;
use super::{scenario, step};
use crate::lesson::ProblemFile;
use crate::lesson::expression::read_quantity;
use crate::scenario::{Scenario, StatementKind};

/// A line in a list has room for no more values than these.
const PREVIEWED: usize = 12;

/// Whether a file is one, and not a lesson.
pub(super) fn is_one(root: TomlNode) -> bool {
    root.get("scenario").is_none()
        && ["given", "question"].iter().any(|key| root.get(key).is_some())
}

pub(super) fn read(root: TomlNode) -> Option<ProblemFile> {
    let scenario = posed(root, &["format", "pinned"])?;
    Some(ProblemFile { scenario, pinned: root.optional("pinned", |table| posed(table, &[]))? })
}

/// Its question and its first few numbers, as they are written.
pub(super) fn preview(root: TomlNode) -> Option<String> {
    if !is_one(root) {
        return root.get("scenario").map(|_| "a lesson".to_owned());
    }
    let number = |given: TomlNode| {
        if given.is_table() {
            return given.get("value")?.line();
        }
        let line = given.line().filter(|it| StatementKind::of(it) == StatementKind::Given)?;
        Some(line.rsplit_once('=')?.1.trim().to_owned()).filter(|it| it.contains(char::is_numeric))
    };
    let numbers: Vec<String> =
        root.get("given")?.items().into_iter().filter_map(number).take(PREVIEWED).collect();
    let mut words = root.get("question").and_then(TomlNode::line).unwrap_or("a problem".to_owned());
    if let Some(observed) = root.get("observe").and_then(|it| it.each(TomlNode::line)) {
        words = words.replace("observed", &observed.join(", "));
    }
    Some(if numbers.is_empty() { words } else { format!("{words}, from {}", numbers.join(", ")) })
}

/// A scenario with its questions, from a table that may have `other_keys` too.
fn posed(root: TomlNode, other_keys: &[&str]) -> Option<Scenario> {
    let own = scenario::KEYS.into_iter().filter(|it| *it != "like");
    let keys: Vec<&str> =
        own.chain(["question", "also", "observe"]).chain(other_keys.iter().copied()).collect();
    let named = scenario::read_keys("", root.table(&keys)?, &Vec::new()).ok()?;
    let own = &named.scenario;
    let question = root.optional("question", |it| it.parse(|text| read_quantity(text, own)))?;
    let observed = step::observations(root.get("observe"), question.as_ref(), own)?;
    let posed = own
        .observing(&observed)
        .and_then(|it| question.map_or(Ok(it.clone()), |question| it.asking(question)));
    let posed = root.check(posed)?;
    let further = |it: TomlNode| {
        it.parse(|text| posed.also_asking(&[text.to_owned()]).map(|_| text.to_owned()))
    };
    let also = root.optional("also", |it| it.each(further))?.unwrap_or_default();
    root.check(posed.also_asking(&also))
}

//! A `[scenario.NAME]` table.

use super::actions;
use super::node::TomlNode;
use crate::engine::Quantity;
use crate::lesson::{NamedScenario, ScenarioLookup};
use crate::number::read_count;
use crate::scenario::{
    Builder, Name, Refusal, Scenario, Statement, Unit, Variable, VariableKind, Vocabulary,
};
use crate::text::printable;

pub(super) const KEYS: [&str; 10] = [
    "title",
    "like",
    "population",
    "just_one",
    "unit",
    "hypotheses",
    "outcomes",
    "phrases",
    "given",
    "actions",
];

/// A statement, and the parts of the file that it came from.
struct LocatedStatement<'a> {
    line: Statement,
    place: TomlNode<'a>,
    /// The value, if it stands apart from its quantity.
    value: Option<TomlNode<'a>>,
}

/// Reads a scenario. If only its numbers are wrong, the error is a stand-in with the same names, so
/// that the steps can still be checked.
pub(super) fn read(
    key: &str,
    node: TomlNode,
    earlier: &dyn ScenarioLookup,
) -> Result<NamedScenario, Option<Box<NamedScenario>>> {
    read_keys(key, node.table(&KEYS).ok_or(None)?, earlier)
}

/// The same, from a table that may have other keys too.
pub(super) fn read_keys(
    key: &str,
    node: TomlNode,
    earlier: &dyn ScenarioLookup,
) -> Result<NamedScenario, Option<Box<NamedScenario>>> {
    let like = match node.get("like") {
        Some(like) => Some(&like.parse(|key| earlier.find(key)).ok_or(None)?.scenario),
        None => None,
    };
    let title = node.get("title").and_then(TomlNode::line).unwrap_or_else(|| printable(key));
    let named = |scenario| NamedScenario { key: key.to_owned(), title: title.clone(), scenario };
    let vocabulary = lists(node, like.map(Scenario::vocabulary)).ok_or(None)?;
    let example = "`given = [\"P(sick) = 1%\", …]`";
    let listed = if like.is_some() { node.get("given") } else { node.need("given", example) };
    let mut builder = Builder::default();
    builder.vocabulary = vocabulary;
    let inherited = like.filter(|like| like.vocabulary().sizes() == builder.vocabulary.sizes());
    if let Some(like) = inherited {
        builder = Builder::from(&like.with_vocabulary(builder.vocabulary));
    }
    let read: StatementReader = if inherited.is_some() { Builder::amend } else { Builder::read };
    let stated = listed.map_or(Some(Vec::new()), |listed| listed.each(stated));
    let is_sound = stated.is_some_and(|stated| give(&mut builder, read, &stated));
    for (name, phrase) in node.get("phrases").and_then(TomlNode::entries).unwrap_or_default() {
        phrase.check(
            builder.vocabulary.set_phrase(name.get_ref(), phrase.line().unwrap_or_default()),
        );
    }
    let population = node.get("population").and_then(|it| it.parse(read_count));
    builder.population = population.or(like.map(Scenario::population));
    let mut stand_in = Builder::default();
    stand_in.vocabulary = builder.vocabulary.clone();
    let scenario = if is_sound { listed.unwrap_or(node).check(builder.build()) } else { None };
    let finish = |scenario: Scenario| {
        let group = node
            .get("just_one")
            .and_then(|it| it.parse(|text| scenario.vocabulary().parse_event(text)));
        let own = node.get("actions").and_then(|listed| actions::read(listed, &scenario));
        let actions = own.as_deref().or(inherited.map(Scenario::actions)).unwrap_or_default();
        scenario
            .with_just_one(group.or(inherited.and_then(Scenario::just_one).cloned()))
            .with_actions(actions)
    };
    scenario.map(finish).map(named).ok_or_else(|| stand_in.build().ok().map(named).map(Box::new))
}

/// The unit, the hypotheses and the outcomes, with anything that is not given taken from `like`.
fn lists(node: TomlNode, like: Option<&Vocabulary>) -> Option<Vocabulary> {
    let lists = [("hypotheses", VariableKind::Hypotheses), ("outcomes", VariableKind::Outcomes)];
    let is_own = lists.iter().any(|(key, _)| node.get(key).is_some());
    let mut vocabulary = like.filter(|_| !is_own).cloned().unwrap_or_default();
    for (key, kind) in lists.into_iter().filter(|_| is_own) {
        let inherited =
            like.and_then(|like| Some(like.variables()[like.position(&kind)?].values.clone()));
        let names = match (node.get(key), inherited) {
            (Some(names), _) => names.each(|name| name.parse(Name::new))?,
            (None, Some(names)) => names,
            (None, None) if kind == VariableKind::Outcomes => continue,
            (None, None) => {
                return node
                    .refuse("`hypotheses` is missing; add `hypotheses = [\"sick\", \"healthy\"]`");
            }
        };
        node.check(vocabulary.add(Variable::new(kind, names)))?;
    }
    let unit = node.get("unit").and_then(|unit| unit.parse(Unit::new));
    vocabulary.unit = unit.or_else(|| like.map(|like| like.unit.clone())).unwrap_or_default();
    Some(vocabulary)
}

fn stated(given: TomlNode) -> Option<LocatedStatement> {
    if !given.is_table() {
        let line = Statement::from(given.text()?);
        if line.kind().is_a_question() {
            return given.refuse(
                "a given needs a value, as in \"P(sick) = 1%\"; a question has a key of its own",
            );
        }
        return Some(LocatedStatement { line, place: given, value: None });
    }
    let place =
        given.table(&["quantity", "value", "label"])?.need("quantity", "`quantity = \"P(sick)\"`");
    let (value, label) =
        (given.need("value", "`value = \"1%\"`"), given.get("label").and_then(TomlNode::line));
    let text = format!("{} = {}", place?.text()?, value?.text()?);
    Some(LocatedStatement {
        line: Statement { label: label.unwrap_or_default(), ..text.into() },
        place: place?,
        value,
    })
}

impl LocatedStatement<'_> {
    fn refuse(&self, refusal: &Refusal) {
        let quantity = self.value.and_then(|_| self.place.text()).map_or(0, str::len);
        let is_in_value = refusal.place.as_ref().is_some_and(|(_, span)| span.start > quantity);
        self.value.filter(|_| is_in_value).unwrap_or(self.place).refuse_statement(refusal);
    }
}

type StatementReader =
    fn(&mut Builder, &[Statement]) -> Result<Vec<Quantity>, Vec<(usize, Refusal)>>;

/// Reads statements into a builder, and returns whether all were sound.
fn give(builder: &mut Builder, read: StatementReader, stated: &[LocatedStatement]) -> bool {
    let lines: Vec<Statement> = stated.iter().map(|it| it.line.clone()).collect();
    let refusals = read(builder, &lines).err().unwrap_or_default();
    refusals.iter().for_each(|(at, refusal)| stated[*at].refuse(refusal));
    refusals.is_empty()
}

/// The scenario with a step's own values.
pub(super) fn set(node: TomlNode, scenario: &Scenario) -> Option<Scenario> {
    let stated = node.entries()?.into_iter().map(|(key, value)| {
        Some(LocatedStatement {
            line: format!("{} = {}", key.get_ref(), value.text()?).into(),
            place: value,
            value: None,
        })
    });
    let mut builder = Builder::from(scenario);
    if !give(&mut builder, Builder::amend, &stated.collect::<Option<Vec<_>>>()?) {
        return None;
    } else if builder.vocabulary != *scenario.vocabulary() {
        return node.refuse("`set` can use only the names that its scenario has");
    }
    builder.keep_sliders(scenario.sliders().len());
    Some(
        node.check(builder.build())?
            .with_just_one(scenario.just_one().cloned())
            .with_actions(scenario.actions()),
    )
}

//! A step's `game`.

use super::live_text::template;
use super::node::TomlNode;
use crate::engine::{Event, Value};
use crate::lesson::{Game, PaidClue, PlayerChoice, Scope, Step};
use crate::number::{read_count, read_number};
use crate::scenario::{VariableKind, Vocabulary};
use crate::text::is_same_name;

const USUAL_ROUNDS: usize = 10;
const MAX_ROUNDS: u64 = 100;
const MAX_LOOKS: usize = 5;
const MAX_SAYINGS: usize = 32;
/// The most values that a learner can be given buttons for.
const MAX_OPTIONS: usize = 8;
/// The player who follows Bayes' rule thinks through every state that a round can reach.
const MAX_STATES: usize = 1000;

pub(super) fn read(node: TomlNode, scope: &mut Scope) -> Option<Game> {
    node.table(&["choose", "shown", "on_request", "says", "rounds"])?;
    let vocabulary = scope.vocabulary();
    let choose =
        node.optional("choose", |it| it.at_most(MAX_LOOKS)?.each(|it| selection(it, vocabulary)));
    let shown =
        node.optional("shown", |it| it.at_most(2 * MAX_LOOKS)?.each(|it| variable(it, vocabulary)));
    let on_request =
        node.optional("on_request", |it| it.at_most(MAX_LOOKS)?.each(|it| look(it, vocabulary)));
    let says = node.optional("says", |listed| {
        listed.at_most(MAX_SAYINGS)?.each(|it| {
            let when = it.table(&["when", "text"])?.need("when", "the event that it tells of");
            let text = template(it.need("text", "`text = \"…\"`"), scope);
            Some((when?.parse(|text| vocabulary.parse_event(text))?, text))
        })
    });
    let rounds = node.optional("rounds", |it| count(it, MAX_ROUNDS));
    Some(Game {
        choose: choose?.unwrap_or_default(),
        shown: shown?.unwrap_or_default(),
        on_request: on_request?.unwrap_or_default(),
        says: says?.unwrap_or_default(),
        rounds: rounds?.unwrap_or(USUAL_ROUNDS),
    })
}

fn count(node: TomlNode, most: u64) -> Option<usize> {
    let count = node.parse(read_count)?.get();
    if (1..=most).contains(&count) {
        Some(count as usize)
    } else {
        node.refuse(format!("choose from 1 to {most}"))
    }
}

/// The variable with this name, or with a value of this name.
fn variable(node: TomlNode, vocabulary: &Vocabulary) -> Option<usize> {
    let text = node.text()?;
    let is_named = |it: &crate::scenario::Variable| {
        it.name().is_some_and(|name| name.is(text))
            || (it.kind == VariableKind::Outcomes && is_same_name(text, "outcomes"))
    };
    let named = vocabulary.variables().iter().position(is_named);
    let owner = || vocabulary.named_values().find(|(name, ..)| name.is(text)).map(|it| it.1);
    named.or_else(owner).or_else(|| node.refuse(vocabulary.unknown(text)))
}

/// The variable that a table names under `key`, or that stands on its own.
fn subject(node: TomlNode, keys: &[&str], vocabulary: &Vocabulary) -> Option<usize> {
    let name = if node.is_table() {
        node.table(keys)?.need(keys[0], "the name of a variable")?
    } else {
        node
    };
    variable(name, vocabulary)
}

fn selection(node: TomlNode, vocabulary: &Vocabulary) -> Option<PlayerChoice> {
    let variable = subject(node, &["variable", "prompt", "button"], vocabulary)?;
    let own = &vocabulary.variables()[variable];
    if own.values.len() > MAX_OPTIONS {
        return node.refuse(format!("a learner can choose among at most {MAX_OPTIONS} values"));
    }
    Some(PlayerChoice {
        variable,
        prompt: node
            .optional("prompt", TomlNode::line)?
            .unwrap_or_else(|| format!("Choose “{}”.", own.title())),
        button: node.optional("button", TomlNode::line)?.unwrap_or_default(),
    })
}

fn look(node: TomlNode, vocabulary: &Vocabulary) -> Option<PaidClue> {
    let variable = subject(node, &["look", "price", "times", "button"], vocabulary)?;
    Some(PaidClue {
        variable,
        price: node.optional("price", |it| it.parse(read_number))?.unwrap_or_default(),
        times: node.optional("times", |it| count(it, MAX_LOOKS as u64))?.unwrap_or(1),
        button: node
            .optional("button", TomlNode::line)?
            .unwrap_or_else(|| format!("Look at “{}”", vocabulary.variables()[variable].title())),
    })
}

/// Checks that every round can be drawn, and thought through.
pub(super) fn can_be_played(game: &Game, step: &Step) -> Result<(), String> {
    let (scenario, looks) = (step.scenario(), &game.on_request);
    let (model, sizes) = (scenario.model(), scenario.vocabulary().sizes());
    let states = |(variable, size): (usize, &usize)| {
        let draws = game.free_draws(variable)..=game.most_draws(variable);
        draws.map(|it| size.saturating_pow(it as u32)).fold(0, usize::saturating_add)
    };
    let is_free = |it: &PlayerChoice| {
        let is_possible = |value| {
            model
                .probability(&Event::value(it.variable, value, sizes[it.variable]).overall())
                .probability()
                .is_some_and(|it| !it.is_zero())
        };
        model.conditions(it.variable).is_empty()
            && game.most_draws(it.variable) == 1
            && (0..sizes[it.variable]).all(is_possible)
    };
    let longest: Event = (0..sizes.len())
        .map(|it| Event::run(it, &vec![0; game.most_draws(it)], sizes[it]))
        .collect();
    let bet = scenario.focus().event;
    let fault = if !step.diagrams.is_empty() {
        "a diagram would play the game for the learner; remove `show`, or use a `picture`"
            .to_owned()
    } else if looks.iter().map(|it| it.times).sum::<usize>() > MAX_LOOKS {
        format!("a round can offer at most {MAX_LOOKS} looks")
    } else if looks
        .iter()
        .enumerate()
        .any(|(at, it)| looks[..at].iter().any(|other| other.variable == it.variable))
    {
        "list each look once, with `times` for repeats".to_owned()
    } else if sizes.iter().enumerate().map(states).fold(1, usize::saturating_mul) > MAX_STATES {
        format!(
            "a round can turn out in at most {MAX_STATES} ways; show less, or offer fewer looks"
        )
    } else if model.is_open() || model.probability(&Event::EVERYONE.overall()) == Value::Undefined {
        "a truth cannot be drawn until the givens fix every chance; `independent` may be missing"
            .to_owned()
    } else if !game.choose.iter().all(is_free) {
        "a variable in `choose` must depend on nothing, have no impossible value, and be named once"
            .to_owned()
    } else if scenario.actions().is_empty() && (bet.is_everyone() || bet.has_draws()) {
        "with no `actions`, the game needs a `focus` to bet on, such as P(jar 1)".to_owned()
    } else {
        return scenario.check(&longest.overall().into()).map_err(|refusal| refusal.reason);
    };
    Err(fault)
}

//! A scenario's `actions`.

use super::node::TomlNode;
use crate::engine::EventTerm;
use crate::number::read_signed_number;
use crate::scenario::{Action, Scenario};

const MAX_ACTIONS: usize = 4;
const MAX_PAYMENTS: usize = 16;

pub(super) fn read(listed: TomlNode, scenario: &Scenario) -> Option<Vec<Action>> {
    if !(2..=MAX_ACTIONS).contains(&listed.items().len()) {
        return listed.refuse(format!("list 2 to {MAX_ACTIONS} actions"));
    }
    listed.each(|node| {
        let name = node.table(&["name", "pays"])?.need("name", "`name = \"treat\"`");
        let entries = node.optional("pays", TomlNode::entries)?.unwrap_or_default();
        if entries.len() > MAX_PAYMENTS {
            return node.refuse(format!("an action can pay on at most {MAX_PAYMENTS} events"));
        }
        let payment = |(event, value): (&toml::Spanned<toml::de::DeString>, TomlNode)| {
            let event = value.check(scenario.vocabulary().parse_event(event.get_ref()))?;
            if event.has_draws() || event.any_term(&|term| *term == EventTerm::Observed) {
                return value.refuse("an action pays on the truth, and not on a run of draws");
            }
            Some((event, value.parse(read_signed_number)?))
        };
        Some(Action {
            pays: entries.into_iter().map(payment).collect::<Option<_>>()?,
            name: name?.line()?,
        })
    })
}

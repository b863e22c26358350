//! Groups in words, for sentences about them.

use crate::engine::{Event, EventTerm, IndexSet};
use crate::scenario::phrase::Phrase;
use crate::scenario::{Scenario, Vocabulary};

impl Vocabulary {
    /// Whether an author has given its groups words of their own.
    pub fn has_phrases(&self) -> bool {
        self.variables()[0].values[0].phrase.is_some()
    }

    /// Words to follow a plural noun: `who are sick and test positive`.
    pub fn phrase(&self, event: &Event) -> String {
        let authored = |term: &EventTerm| match term {
            EventTerm::Is(variable, values) => self.phrase_values(*variable, values),
            _ => None,
        };
        // Beside any other term, an `or` in words could be read in two ways.
        if let [EventTerm::Any(options)] = event.terms()
            && let [one, two] = &options[..]
            && let ([one], [two]) = (one.terms(), two.terms())
            && let (Some(one), Some(two)) = (authored(one), authored(two))
        {
            return one.or(two).words;
        }
        let mut phrases: Vec<Phrase> = event.terms().iter().filter_map(authored).collect();
        let rest = event.keeping(|term| authored(term).is_none());
        match rest.terms() {
            [] if phrases.is_empty() => return "in all".to_owned(),
            [] => {}
            [EventTerm::Run(..)] => {
                phrases.push(Phrase::with(&format!("the results “{}”", self.write_event(&rest))))
            }
            [EventTerm::Not(run)] if run.has_draws() => {
                phrases.push(Phrase::with("any other results"))
            }
            _ => phrases.push(Phrase::with(&format!("“{}”", self.write_event(&rest)))),
        }
        phrases.into_iter().reduce(Phrase::and).map_or_default(|it| it.words)
    }

    fn phrase_values(&self, variable: usize, values: &IndexSet) -> Option<Phrase> {
        let names = &self.variables()[variable].values;
        let phrases =
            values.iter().map(|it| names[it].phrase.as_ref()).collect::<Option<Vec<_>>>()?;
        let (first, others) = phrases.split_first().filter(|_| phrases.len() <= 3)?;
        Some(Phrase::any_of(first, others))
    }

    /// A group in words: `people who are sick`.
    pub fn those(&self, event: &Event) -> String {
        if event.is_everyone() {
            format!("all {}", self.unit.many)
        } else {
            format!("{} {}", self.unit.many, self.phrase(event))
        }
    }
}

impl Scenario {
    /// Words to follow a plural noun.
    pub fn phrase(&self, event: &Event) -> String {
        self.vocabulary().phrase(&self.resolve(event))
    }

    /// A group in words.
    pub fn those(&self, event: &Event) -> String {
        self.vocabulary().those(&self.resolve(event))
    }
}

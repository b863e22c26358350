//! A scenario back in words: the statements that give it, and what it takes for granted.

use super::notation::split_givens;
use super::{Builder, Scenario, StatementKind, VariableKind};
use crate::engine::{Event, Given, GivenValue, Quantity};
use crate::number::{Figure, Probability, show};
use crate::text::listed;

/// A statement, and the label of its slider.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statement {
    /// The statement.
    pub text: String,
    /// Its name in the story, which may be empty.
    pub label: String,
    /// The quantity and the value on their own, if it is a given.
    pub halves: Option<[String; 2]>,
    /// What it gives, if it comes from a table of hypotheses and outcomes. That stays true on the same
    /// outline, so an edit need not read two thousand statements again.
    pub given: Option<Given>,
}

impl Statement {
    /// The statements in some typed text, which has a line break or `;` between them. Between a given
    /// and another quantity, a comma or `and` does as well.
    pub fn all_in(text: &str) -> Vec<Self> {
        let parts = text.split([';', '\n']).flat_map(split_givens);
        parts.map(str::trim).filter(|it| !it.is_empty()).map(Self::from).collect()
    }

    /// The text of each question among some statements.
    pub fn questions(lines: &[Self]) -> Vec<String> {
        lines.iter().filter(|it| it.kind().is_a_question()).map(|it| it.text.clone()).collect()
    }

    /// What kind of statement it is.
    pub fn kind(&self) -> StatementKind {
        if self.given.is_some() { StatementKind::Given } else { StatementKind::of(&self.text) }
    }
}

impl<Text: Into<String>> From<Text> for Statement {
    fn from(text: Text) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// Text that is read back as exactly this value of a given.
pub fn literal(quantity: &Quantity, number: &GivenValue) -> String {
    let share = Probability::new(number.value.clone());
    match (quantity, number.out_of, share) {
        (_, Some(it), _) => {
            format!("{}{}{}", it.part, if it.counted { " of " } else { "/" }, it.whole)
        }
        (Quantity::Probability(_), _, Some(share)) => show::literal(&share),
        (Quantity::Odds(_), _, Some(share)) => {
            let (part, whole) = share.parts();
            format!(
                "{}:{}",
                show::literal_number(&part.clone().into()),
                show::literal_number(&(whole - part).into())
            )
        }
        _ => show::ungrouped(&number.value, 12)
            .filter(|it| it.len() < 20)
            .unwrap_or_else(|| show::literal_number(&number.value)),
    }
}

impl Scenario {
    /// The statements that give this scenario, apart from its `hypotheses` and `outcomes`.
    pub fn statements(&self) -> Vec<Statement> {
        let (vocabulary, givens) = (self.vocabulary(), self.model().givens());
        let is_stated = |at: &usize| vocabulary.variables()[*at].name().is_some();
        let declarations =
            (0..givens.sizes.len()).filter(is_stated).map(|at| vocabulary.describe(at).into());
        let labels: Vec<_> = self.sliders().iter().filter(|it| !it.label.is_empty()).collect();
        let is_a_table = self.table_size().is_some();
        let given = |given: &Given| {
            let slider = labels
                .iter()
                .find(|it| given.number().is_some_and(|(own, _)| *own == *it.quantity));
            let halves = given
                .number()
                .map(|(quantity, number)| [vocabulary.write(quantity), literal(quantity, number)]);
            Statement {
                text: halves
                    .as_ref()
                    .map_or_else(|| vocabulary.write_given(given), |it| it.join(" = ")),
                label: slider.map_or_default(|it| it.label.clone()),
                given: (is_a_table && halves.is_some()).then(|| given.clone()),
                halves,
            }
        };
        let named: Vec<String> = self
            .said_independent
            .iter()
            .map(|it| vocabulary.variables()[*it].title().to_owned())
            .collect();
        let subject =
            if named.is_empty() { String::new() } else { listed(&named, "and") + " are " };
        let assumed = [
            givens.independent.then(|| subject + "independent"),
            givens.replacement.map(|it| it.to_string()),
        ];
        let assumptions = assumed.into_iter().flatten().map(Statement::from);
        let events = vocabulary
            .named_events()
            .iter()
            .map(|(name, text)| format!("{}: {text}", name.text).into());
        declarations.chain(events).chain(givens.list.iter().map(given)).chain(assumptions).collect()
    }

    /// A quantity and its value: `P(sick | positive) ≈ 7.5%`.
    pub fn equation(&self, quantity: &Quantity) -> String {
        format!("{} {}", self.write(quantity), Figure::from(self.value(quantity)).equation())
    }

    /// A builder with this scenario's hypotheses, outcomes, unit and population, and nothing else.
    pub fn outline(&self) -> Builder {
        let mut builder = Builder { population: Some(self.population()), ..Builder::default() };
        builder.vocabulary.unit = self.vocabulary().unit.clone();
        let lists = self
            .vocabulary()
            .variables()
            .iter()
            .filter(|it| matches!(it.kind, VariableKind::Hypotheses | VariableKind::Outcomes));
        lists.for_each(|variable| _ = builder.vocabulary.add(variable.clone()));
        builder
    }

    /// Each assumption that the answers to `questions` rest on, as a sentence.
    pub fn assumptions(&self, questions: &[Quantity]) -> Vec<String> {
        let (vocabulary, model) = (self.vocabulary(), self.model());
        let name = |variable: usize| match vocabulary.variables()[variable].kind {
            VariableKind::Hypotheses => "the hypothesis".to_owned(),
            VariableKind::Outcomes => "the outcome".to_owned(),
            _ => format!("“{}”", vocabulary.variables()[variable].title()),
        };
        let names = |variables: &[usize]| {
            listed(&variables.iter().copied().map(name).collect::<Vec<_>>(), "and")
        };
        let mut sentences = Vec::new();
        if model.assumes_independence() {
            let mut alike = std::collections::BTreeMap::<&[usize], Vec<usize>>::new();
            (0..model.givens().untallied())
                .for_each(|it| alike.entry(model.conditions(it)).or_default().push(it));
            sentences.extend(alike.into_iter().filter_map(|(conditions, own)| {
                match (conditions, own.len()) {
                    ([], 1) => None,
                    ([], _) => Some(format!("{} are independent of each other.", names(&own))),
                    (_, 1) => {
                        Some(format!("{} depends only on {}.", names(&own), names(conditions)))
                    }
                    _ => Some(format!(
                        "{} are independent of each other, once {} is settled.",
                        names(&own),
                        names(conditions)
                    )),
                }
            }));
            sentences.extend(model.spanning().into_iter().map(|at| {
                format!(
                    "{} holds in each of the cases that its condition covers.",
                    vocabulary.write_given(&model.givens().list[at])
                )
            }));
        }
        sentences.extend(self.redrawn(questions).into_iter().map(|variable| {
            let held = model.held(variable).unwrap_or_default();
            let subject = if vocabulary.variables()[variable].kind == VariableKind::Outcomes {
                "observation".to_owned()
            } else {
                format!("draw of {}", name(variable))
            };
            let same = if held.is_empty() {
                String::new()
            } else {
                format!(", with {} staying the same", names(&held))
            };
            if model.givens().is_without_replacement() {
                format!("Each {subject} stays out for the draws after it{same}.")
            } else if model.givens().replacement.is_some() && !held.is_empty() {
                format!("Each {subject} is independent of the others{same}. If each is a new case instead, list the kinds of case as the values of one variable.")
            } else {
                format!("Each {subject} is independent of the others{same}.")
            }
        }));
        sentences.iter().map(|sentence| crate::text::capitalized(sentence)).collect()
    }

    /// The variables that are drawn more than once, in a tally or in any of `questions`.
    pub fn redrawn(&self, questions: &[Quantity]) -> Vec<usize> {
        let mut variables: Vec<usize> =
            self.model().givens().tallies.iter().map(|it| it.variable).collect();
        let events: Vec<Event> =
            questions.iter().map(|it| self.resolved(it).groups().counted()).collect();
        for event in events {
            event.visit(&mut |term| variables.extend(term.drawn()));
        }
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}

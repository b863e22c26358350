//! Everything that a diagram may know. Diagrams get their figures from here, so that they all mark
//! the same groups in the same way, and none can show what is masked.

mod groups;

use crate::chart::{Bar, Chart, Mark, MarkId, Role, SimplerChart};
use crate::engine::{Chance, Event, IndexSet, Quantity, RoundedCount, Value};
use crate::lesson::DiagramName;
use crate::number::{Figure, Probability};
use crate::scenario::{AnswerMask, NamedGroup, Scenario};

/// How many random draws fell in each outcome, for each hypothesis.
pub type RandomSample = Vec<Vec<u64>>;

/// What a step does to its diagrams.
#[derive(Clone, Debug, Default)]
pub struct Marking {
    /// Whether the two groups of the question go unmarked.
    pub unmarked: bool,
    /// What must not be shown.
    pub mask: AnswerMask,
    /// The groups that the last wrong answer counted.
    pub mistaken: Vec<Event>,
    /// The group whose count is being typed in.
    pub asked: Option<Event>,
    /// Whether a prediction is open, so that what a slider would do is a secret.
    pub predicting: bool,
    /// The groups that the learner has picked as in play and as counting, which are marked in place of the right ones.
    pub picked: Option<[Vec<Event>; 2]>,
    /// The only groups whose rates are shown, in a tree that the learner is building.
    pub placed: Option<Vec<Event>>,
    /// Whether there are no counts, because the learner has yet to choose a crowd.
    pub uncounted: bool,
}

/// One scenario, as a diagram sees it.
#[derive(Clone, Debug)]
pub struct DiagramSource<'a> {
    /// The numbers.
    pub scenario: &'a Scenario,
    /// What is hidden and what stands out.
    pub marking: &'a Marking,
    /// Random draws, which stand in for the exact counts.
    pub sample: Option<&'a RandomSample>,
    /// The slider that is selected, and the count at the far end of a count's track.
    pub slider: Option<(usize, u64)>,
    /// Another scenario that is shown beside it, so that scales must match.
    pub beside: Option<&'a Scenario>,
    focus: Chance,
    counted: Event,
}

/// A hypothesis and an outcome, either of which may be a total.
pub(super) type HypothesisAndOutcome<'a> = (&'a NamedGroup, &'a NamedGroup);

impl<'a> DiagramSource<'a> {
    /// A source with no draws and no slider selected.
    pub fn new(scenario: &'a Scenario, marking: &'a Marking) -> Self {
        let focus = scenario.focus();
        Self {
            scenario,
            marking,
            sample: None,
            slider: None,
            beside: None,
            counted: focus.counted(),
            focus,
        }
    }

    pub(super) fn for_diagram(&self, name: DiagramName) -> Self {
        Self { sample: self.sample.filter(|_| name.shows_counts()), ..self.clone() }
    }

    /// The chart that `make` would give for this source, if it is ever wanted.
    pub(super) fn later(&self, make: impl Fn(&DiagramSource) -> Chart + 'static) -> SimplerChart {
        let (scenario, marking) = (self.scenario.clone(), self.marking.clone());
        let (sample, slider, beside) = (self.sample.cloned(), self.slider, self.beside.cloned());
        SimplerChart::new(move || {
            let (sample, beside) = (sample.as_ref(), beside.as_ref());
            make(&DiagramSource {
                sample,
                slider,
                beside,
                ..DiagramSource::new(&scenario, &marking)
            })
        })
    }

    pub(super) fn focus(&self) -> &Chance {
        &self.focus
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.scenario
            .model()
            .probability(&self.focus.given.overall())
            .probability()
            .is_some_and(Probability::is_zero)
    }

    /// Everything that is known, one clue at a time. It is empty before anything has been observed.
    pub(super) fn clues(&self) -> Vec<Event> {
        self.known().clues(&self.scenario.vocabulary().sizes())
    }

    pub(super) fn known(&self) -> Event {
        let is_waiting = self.focus.given.is_everyone()
            && self.scenario.table_size().is_some()
            && self.scenario.observed().is_empty();
        if is_waiting { Event::EVERYONE } else { self.seen().event.clone() }
    }

    pub(super) fn hides(&self, quantity: &Quantity) -> bool {
        self.marking.mask.hides(quantity, self.scenario)
    }

    fn hides_count(&self, (row, column): HypothesisAndOutcome) -> bool {
        !self.marking.mask.is_empty() && self.hides(&Quantity::Count(row.event.and(&column.event)))
    }

    /// A value, unless it is masked.
    pub(super) fn value(&self, quantity: &Quantity) -> Option<Value> {
        (!self.hides(quantity)).then(|| self.scenario.value(quantity))
    }

    pub(super) fn figure(&self, quantity: &Quantity) -> Figure {
        self.value(quantity).map_or(Figure::Hidden, Figure::from)
    }

    /// The size of a cell, unless it is masked.
    pub(super) fn headcount(&self, (row, column): HypothesisAndOutcome) -> Option<Value> {
        let split = self.scenario.split();
        if let Some(sample) = self.sample {
            let outcomes = || {
                split
                    .outcomes
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.members.is_within(&column.members))
            };
            let number = row
                .members
                .iter()
                .flat_map(|at| outcomes().map(move |(outcome, _)| sample[at][outcome]))
                .sum();
            return Some(Value::Count(RoundedCount { number, exact: true }));
        }
        if self.marking.uncounted {
            return Some(Value::Open);
        } else if self.hides_count((row, column)) {
            return None;
        }
        let in_table = split.count(&row.members, &column.members).map(Value::Count);
        Some(in_table.unwrap_or_else(|| self.scenario.count(&row.event.and(&column.event))))
    }

    pub(super) fn count(&self, cell: HypothesisAndOutcome) -> Mark {
        let mark = self.mark(
            cell,
            match self.headcount(cell).map_or(Figure::Hidden, Figure::from) {
                // A gap would show that the story leaves it open, which is for the learner to find.
                Figure::Open if self.marking.placed.is_some() && !self.marking.uncounted => {
                    Figure::Hidden
                }
                figure => figure,
            },
        );
        let is_asked =
            |asked: &Event| self.scenario.model().is_same(asked, &cell.0.event.and(&cell.1.event));
        Mark { asked: self.marking.asked.as_ref().is_some_and(is_asked), ..mark }
    }

    /// The share that one cell is of a larger one, unless it is masked.
    pub(super) fn share(
        &self,
        part: HypothesisAndOutcome,
        whole: HypothesisAndOutcome,
    ) -> Option<Value> {
        if self.sample.is_some() {
            let [part, whole] = [part, whole]
                .map(|cell| self.headcount(cell).and_then(|it| it.to_ratio()).unwrap_or_default());
            return Some(
                (!whole.is_zero()).then(|| Probability::new(part / whole)).flatten().into(),
            );
        }
        if self.marking.mask.is_empty()
            && let Some(share) = self.scenario.split().share(part, whole)
        {
            return Some(Value::Probability(share));
        }
        let given = whole.0.event.and(&whole.1.event);
        let event = part.0.event.and(&part.1.event).beyond(&given);
        self.value(&event.among(&given).into())
    }

    pub(super) fn rate(&self, part: HypothesisAndOutcome, whole: HypothesisAndOutcome) -> Figure {
        self.share(part, whole).map_or(Figure::Hidden, Figure::from)
    }

    /// The share of everyone that a cell is, for drawing. A picture to scale would give a blank away.
    pub(super) fn size(&self, cell: HypothesisAndOutcome) -> Option<f64> {
        let [rows, columns] = self.scenario.split().totals();
        self.share(cell, (&rows, &columns))
            .filter(|_| !self.marking.uncounted && !self.hides_count(cell))
            .as_ref()
            .and_then(length)
    }

    /// A figure about a cell, with that cell's part in the question.
    pub(super) fn mark(&self, (row, column): HypothesisAndOutcome, figure: Figure) -> Mark {
        let (event, model) = (row.event.and(&column.event), self.scenario.model());
        let is_total =
            row.members.is_all() || (column.members.is_all() && column.members.size() > 1);
        Mark {
            id: mark_id(row, column),
            role: self.role(&event, is_total),
            mistaken: self.marking.mistaken.iter().any(|group| model.is_same(group, &event)),
            ..figure.into()
        }
    }

    /// A total is marked only if it is the whole of its group, or marks would count cases twice.
    pub(super) fn role(&self, event: &Event, is_total: bool) -> Role {
        let (model, given) = (self.scenario.model(), &self.focus.given);
        if let Some([in_play, counted]) = &self.marking.picked {
            let roles = [(counted, Role::Counted), (in_play, Role::Rest)];
            return roles
                .into_iter()
                .find(|(groups, _)| groups.contains(event))
                .map_or(Role::Outside, |it| it.1);
        } else if self.marking.unmarked
            || self.focus.event.is_everyone()
            || !model.is_within(event, given)
        {
            return Role::Outside;
        }
        let is_all_of = |group: &Event| !is_total || model.is_same(event, group);
        if model.is_within(event, &self.counted) && is_all_of(&self.counted) {
            Role::Counted
        } else if model.is_empty(&event.and(&self.counted)) && is_all_of(&self.focus.rest()) {
            Role::Rest
        } else if model.is_same(event, given) {
            Role::Among
        } else {
            Role::Outside
        }
    }

    /// A probability as a bar. One that is open is drawn as its range.
    pub(super) fn bar(&self, name: impl Into<String>, chance: &Chance, role: Role) -> Bar {
        self.bar_at(self.value(&chance.clone().into()), name, chance, role)
    }

    /// The same, for a probability whose value has been found, or is masked.
    pub(super) fn bar_at(
        &self,
        value: Option<Value>,
        name: impl Into<String>,
        chance: &Chance,
        role: Role,
    ) -> Bar {
        let span = match &value {
            Some(Value::Open) => self
                .scenario
                .range(&chance.clone().into())
                .and_then(|[least, most]| Some([length(&least)?, length(&most)?])),
            value => value.as_ref().and_then(length).map(|it| [it; 2]),
        };
        Bar {
            name: name.into(),
            mark: Mark { role, ..value.map_or(Figure::Hidden, Figure::from).into() },
            span,
            around: None,
        }
    }
}

/// The identity of the marks for a hypothesis and an outcome, either of which may be a total.
pub fn mark_id(row: &NamedGroup, column: &NamedGroup) -> MarkId {
    let bits = |members: &IndexSet| members.iter().fold(0u128, |bits, at| bits | 1 << at);
    MarkId { rows: bits(&row.members), columns: bits(&column.members) }
}

/// A probability as a length. However small it is, or however near to 1, it stays short of the end.
pub(super) fn length(value: &Value) -> Option<f64> {
    let share = value.probability()?;
    Some(if share.is_zero() || share.is_one() {
        share.to_f64()
    } else {
        share.to_f64().clamp(1e-300, 1.0 - f64::EPSILON)
    })
}

//! How diagrams divide the cases: one way by what is asked about, and another by what is known.

mod sides;

use super::{Scenario, VariableKind};
use crate::engine::{CountTable, Event, EventTerm, IndexSet, Model, RoundedCount};
use crate::number::{Count, Probability, Ratio, unreduced_sum};
use sides::{parts, sides};

/// More clues than this are pictured as one.
const MAX_LEVELS: usize = 3;
/// A variable with more values than these is pictured as the event and its opposite.
const MAX_ROWS: usize = 128;
const MAX_COLUMNS: usize = 16;
/// Some rows or some columns, with a name.
#[derive(Clone, Debug)]
pub struct NamedGroup {
    /// The cases in it.
    pub event: Event,
    /// What to call it.
    pub name: String,
    /// Its rows, or its columns.
    pub members: IndexSet,
}

/// The groups that every diagram of a scenario is made from, and their counts.
#[derive(Debug)]
pub struct DiagramSplit {
    /// The hypotheses, or whatever plays their part.
    pub hypotheses: Vec<NamedGroup>,
    /// The outcomes. With several clues there are two: all of them, and anything else.
    pub outcomes: Vec<NamedGroup>,
    /// With a few clues, those who fit them all so far and those who have just stopped, for each.
    pub levels: Vec<[NamedGroup; 2]>,
    /// The hypotheses that the question is about.
    pub subject: NamedGroup,
    /// The position among the outcomes of the one that the question is about.
    pub seen: usize,
    /// How many cases are pictured.
    pub crowd: u64,
    /// How many times larger that is than the scenario's own crowd, for every group to have a member.
    pub scale: u64,
    columns: Vec<Event>,
    table: Option<CountTable>,
}

impl DiagramSplit {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let (vocabulary, model) = (scenario.vocabulary(), scenario.model());
        let [subject, known] = sides(scenario);
        let groups = |events: &[Event]| -> Vec<NamedGroup> {
            let group = |(at, event): (usize, &Event)| NamedGroup {
                event: event.clone(),
                name: name(event, scenario),
                members: IndexSet::only(at, events.len()),
            };
            events.iter().enumerate().map(group).collect()
        };
        let rows = parts(&subject, MAX_ROWS, scenario);
        let hypotheses = groups(&rows);
        let members = IndexSet::of(
            (0..rows.len()).filter(|at| model.is_within(&rows[*at], &subject)),
            rows.len(),
        );
        let subject = NamedGroup { name: name(&subject, scenario), event: subject, members };

        let clues = known.clues(&vocabulary.sizes());
        let levels = if (2..=MAX_LEVELS).contains(&clues.len()) {
            levels(&known, &clues, scenario)
        } else {
            Vec::new()
        };
        let (columns, outcomes) = if clues.len() > 1 {
            let stopped: Vec<Event> =
                levels.iter().rev().map(|[_, stopped]| stopped.event.clone()).collect();
            let columns = [
                vec![known.clone()],
                if stopped.is_empty() { vec![known.opposite()] } else { stopped },
            ]
            .concat();
            let all = NamedGroup {
                name: name(&known, scenario),
                event: known.clone(),
                members: IndexSet::only(0, columns.len()),
            };
            let other = NamedGroup {
                event: known.opposite(),
                name: "other".to_owned(),
                members: all.members.others(),
            };
            (columns, vec![all, other])
        } else {
            let columns = parts(&known, MAX_COLUMNS, scenario);
            let outcomes = groups(&columns);
            (columns, outcomes)
        };
        let seen = outcomes.iter().position(|it| model.is_within(&it.event, &known)).unwrap_or(0);

        let (own, mut scale) = (own_crowd(scenario), 1);
        let table =
            CountTable::new(model, &rows, &columns, columns.len() > outcomes.len(), |table| {
                let groups: Vec<IndexSet> = outcomes.iter().map(|it| it.members.clone()).collect();
                while scenario.just_one().is_none()
                    && own > 0
                    && own * scale * 10 <= Count::MAX.get()
                    && !table.has_members(&groups, own * scale)
                {
                    scale *= 10;
                }
                own * scale
            });
        let table = table.filter(|_| model.count(&Event::EVERYONE).is_none_or(|size| size.is_ok()));
        Self {
            hypotheses,
            outcomes,
            levels,
            subject,
            seen,
            crowd: own * scale,
            scale,
            columns,
            table,
        }
    }

    /// The count of some rows and columns, unless the givens leave any cell open.
    pub fn count(&self, rows: &IndexSet, columns: &IndexSet) -> Option<RoundedCount> {
        Some(self.table.as_ref()?.count(rows, columns))
    }

    /// The share that one hypothesis and outcome are of another, unless that has nobody in it or is open.
    pub fn share(
        &self,
        part: (&NamedGroup, &NamedGroup),
        whole: (&NamedGroup, &NamedGroup),
    ) -> Option<Probability> {
        self.table
            .as_ref()?
            .share([&part.0.members, &part.1.members], [&whole.0.members, &whole.1.members])
    }

    /// Everyone, as a group of hypotheses and as a group of outcomes.
    pub fn totals(&self) -> [NamedGroup; 2] {
        [self.hypotheses.len(), self.columns.len()].map(|size| NamedGroup {
            event: Event::EVERYONE,
            name: "total".to_owned(),
            members: IndexSet::all(size),
        })
    }

    /// The count of an event that is made of whole cells, rounded so that the totals hold.
    pub(super) fn locate(&self, event: &Event, model: &Model) -> Option<RoundedCount> {
        if self.table.is_none() {
            return self.locate_among_gaps(event, model);
        }
        let within = |lines: Vec<Event>, part: &Event| {
            let inside = IndexSet::of(
                (0..lines.len()).filter(|at| model.is_within(&lines[*at], part)),
                lines.len(),
            );
            inside.others().iter().all(|at| model.is_empty(&lines[at].and(part))).then_some(inside)
        };
        let (rows, down) =
            (self.hypotheses.iter().map(|it| &it.event), self.hypotheses[0].event.variables());
        // Where the columns speak of the rows' own variable, an event does not come apart into the two.
        if self.columns[0].variables().iter().any(|it| down.contains(it)) {
            let in_row = |row: &NamedGroup| {
                let cells = self.columns.iter().map(|column| row.event.and(column)).collect();
                Some(self.count(&row.members, &within(cells, event)?)?.number)
            };
            return Some(RoundedCount {
                number: self.hypotheses.iter().map(in_row).sum::<Option<_>>()?,
                exact: false,
            });
        }
        let is_down = |term: &EventTerm| {
            Event::from(term.clone()).variables().iter().all(|it| down.contains(it))
        };
        self.count(
            &within(rows.cloned().collect(), &event.keeping(is_down))?,
            &within(self.columns.clone(), &event.keeping(|term| !is_down(term)))?,
        )
    }

    /// While some cells are open there is no table to round as a whole. A row, a column or part of a row is
    /// then the step between two rounded running totals, so those that are known still add up.
    fn locate_among_gaps(&self, event: &Event, model: &Model) -> Option<RoundedCount> {
        let rows: Vec<Event> = self.hypotheses.iter().map(|it| it.event.clone()).collect();
        let parts = match rows.iter().position(|row| model.is_within(event, row)) {
            Some(at) if model.is_same(event, &rows[at]) => rows,
            Some(at) => rows[..at]
                .iter()
                .cloned()
                .chain(self.columns.iter().map(|it| rows[at].and(it)))
                .collect(),
            None => self.columns.clone(),
        };
        let size = |it: &Event| {
            Some(model.probability(&it.overall()).to_ratio()? * Ratio::from(self.crowd))
        };
        let first =
            parts.iter().position(|it| model.is_within(it, event) && !model.is_empty(it))?;
        let before = unreduced_sum(&parts[..first].iter().filter_map(size).collect::<Vec<_>>());
        let [from, to] = [&before, &unreduced_sum([&before, &size(event)?])]
            .map(|it| RoundedCount::nearest(it).number);
        Some(RoundedCount { number: to - from, exact: false })
    }
}

/// The counts that were given, or the crowd with just one of some group, or else the population.
fn own_crowd(scenario: &Scenario) -> u64 {
    let model = scenario.model();
    let share =
        scenario.just_one().and_then(|group| model.probability(&group.overall()).to_ratio());
    let size = model
        .count(&Event::EVERYONE)
        .and_then(Result::ok)
        .or(share.filter(|it| !it.is_zero()).map(|it| Ratio::ONE / it));
    size.map_or(scenario.population().get(), |size| {
        RoundedCount::nearest(&size).number.min(u64::MAX / 10)
    })
}

fn levels(known: &Event, clues: &[Event], scenario: &Scenario) -> Vec<[NamedGroup; 2]> {
    let (sizes, columns) = (scenario.vocabulary().sizes(), clues.len() + 1);
    let mut before = Event::EVERYONE;
    let level = |(at, clue): (usize, &Event)| {
        let so_far = known.first_clues(at + 1, &sizes);
        let stopped =
            before.and(&if so_far.has_draws() { so_far.opposite() } else { clue.opposite() });
        before = so_far.clone();
        let fitting = columns - 1 - at;
        [
            NamedGroup {
                event: so_far,
                name: name(clue, scenario),
                members: IndexSet::of(0..fitting, columns),
            },
            NamedGroup {
                event: stopped,
                name: name(&clue.opposite(), scenario),
                members: IndexSet::only(fitting, columns),
            },
        ]
    };
    clues.iter().enumerate().map(level).collect()
}

fn name(event: &Event, scenario: &Scenario) -> String {
    let vocabulary = scenario.vocabulary();
    match event.terms() {
        [] => "all".to_owned(),
        [EventTerm::Run(variable, values)] if values.iter().all(|it| *it == values[0]) => {
            format!("{}×{}", vocabulary.write_value(*variable, values[0]), values.len())
        }
        [EventTerm::Run(variable, values)]
            if values.len() > MAX_LEVELS
                && vocabulary.variables()[*variable].kind == VariableKind::Outcomes =>
        {
            "this run".to_owned()
        }
        _ => vocabulary.write_event(event),
    }
}

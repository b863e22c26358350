//! The data of each form.

use super::{CrowdStage, Mark, Role};
use crate::number::Figure;

/// Everyone, split by one thing after another.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// Everyone. Its name is the unit.
    pub root: TreeNode,
    /// For a double tree, the groups that its four leaves make from the other side: first the two
    /// inner leaves, and then the two outer ones. In that order no lines cross.
    pub rejoined: Option<Box<[RejoinedNode; 2]>>,
}

/// One group of a tree.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeNode {
    /// What sets it apart from its siblings.
    pub name: String,
    /// Its share of the group that it hangs from.
    pub rate: Figure,
    /// Its size.
    pub count: Mark,
    /// Its share of everyone.
    pub share: Option<f64>,
    /// Its parts.
    pub children: Vec<TreeNode>,
}

/// Two leaves of a double tree, as one group.
#[derive(Clone, Debug, PartialEq)]
pub struct RejoinedNode {
    /// Its name.
    pub name: String,
    /// Its size.
    pub count: Mark,
    /// The share that the upper leaf is of it, and the lower.
    pub rates: [Figure; 2],
}

/// Figures in rows and columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// A heading for each column of figures. With none, there is no row of headings.
    pub headings: Vec<String>,
    /// The rows.
    pub rows: Vec<TableRow>,
    /// Whether the last row and the last column are totals.
    pub has_totals: bool,
    /// Columns that can go if there is no room, the least needed first.
    pub optional: Vec<usize>,
}

/// One row of a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableRow {
    /// What it is about.
    pub name: String,
    /// Its figures. `None` leaves a place empty.
    pub cells: Vec<Option<Mark>>,
    /// A bar beside them.
    pub bar: Option<Bar>,
    /// A few words beside them.
    pub remark: String,
}

/// A length on a scale from 0 to 100%.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// What it is the chance of.
    pub name: String,
    /// Its value, and its colour.
    pub mark: Mark,
    /// The least and the most that it can be. They are the same unless it is open.
    pub span: Option<[f64; 2]>,
    /// Where things stand now, if the span is how far they could move from there.
    pub around: Option<f64>,
}

/// Chances or amounts, against something else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot {
    /// What runs along the bottom.
    pub axis: Axis,
    /// What the upright axis measures.
    pub upright: UprightAxis,
    /// Places along the bottom at which something changes, and what.
    pub thresholds: Vec<(f64, String)>,
    /// The curves. The first is the one that the question is about.
    pub series: Vec<Series>,
    /// Where things stand now, and the value there.
    pub here: Option<([f64; 2], Figure)>,
    /// For someone who cannot see it: the first curve at a few places, or for amounts, each line where things stand.
    pub samples: Vec<(String, Figure)>,
}

/// What the upright axis of a plot measures.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum UprightAxis {
    /// A chance, from 0 to 100%.
    #[default]
    Chance,
    /// What something costs or pays, with a label for each quarter from the bottom.
    Amount([String; 5]),
}

impl UprightAxis {
    /// A label for each quarter, from the bottom.
    pub fn labels(&self) -> [String; 5] {
        match self {
            Self::Chance => quarter_labels(1.0),
            Self::Amount(labels) => labels.clone(),
        }
    }
}

/// Labels for the quarters of an axis from 0 to a share.
pub fn quarter_labels(top: f64) -> [String; 5] {
    [0.0, 1.0, 2.0, 3.0, 4.0]
        .map(|quarter: f64| format!("{}%", (top * 250.0 * quarter).round() / 10.0))
}

/// The bottom of a plot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    /// What it measures.
    pub title: String,
    /// Labels, each at a place from 0 to 1.
    pub ticks: Vec<(f64, String)>,
}

/// One curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// What it is.
    pub name: String,
    /// Its colour.
    pub role: Role,
    /// Its points from left to right, each across and then up.
    pub points: Vec<[f64; 2]>,
}

/// The unit square.
#[derive(Clone, Debug, PartialEq)]
pub struct Mosaic {
    /// What the filled parts have in common.
    pub filled: String,
    /// The strips, from left to right.
    pub strips: Vec<Strip>,
}

/// One hypothesis in the unit square.
#[derive(Clone, Debug, PartialEq)]
pub struct Strip {
    /// Its name.
    pub name: String,
    /// Its prior.
    pub width: (f64, Figure),
    /// Its likelihood.
    pub height: (f64, Figure),
    /// Their product.
    pub area: Mark,
    /// The role of the part that is not filled.
    pub unfilled: Role,
}

/// Cases, with like beside like.
#[derive(Clone, Debug, PartialEq)]
pub struct Crowd {
    /// What one case is called, and several.
    pub unit: [String; 2],
    /// Each outcome's name and groups. The one that was seen comes first.
    pub outcomes: Vec<(String, Vec<CrowdGroup>)>,
}

/// The cases with one hypothesis and one outcome.
#[derive(Clone, Debug, PartialEq)]
pub struct CrowdGroup {
    /// The hypothesis.
    pub name: String,
    /// Its size, as it is written.
    pub count: Mark,
    /// Its size, as it is drawn.
    pub members: u64,
}

/// Cases on their way from everyone to those who fit some clues.
#[derive(Clone, Debug, PartialEq)]
pub struct MovingCrowd {
    /// Everyone, in groups that go the same way.
    pub cohorts: Vec<MovingGroup>,
    /// Where they have got to.
    pub stage: CrowdStage,
    /// How far they have come from the stage before, from 0 to 1.
    pub arrival: f64,
    /// The groups that can be told apart at this stage.
    pub key: Crowd,
    /// How many fit the clues so far, and what those are.
    pub remaining: String,
}

/// The cases with one hypothesis that fit just so many clues.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovingGroup {
    /// The position of the hypothesis.
    pub shape: usize,
    /// Their part in the question, for as long as they are in play.
    pub role: Role,
    /// How many of the clues they fit, from the first on.
    pub fits: usize,
    /// How many they are.
    pub members: u64,
}

/// Two sets.
#[derive(Clone, Debug, PartialEq)]
pub struct Sets {
    /// Their names.
    pub names: [String; 2],
    /// The counts of only the first, both, only the second, and neither.
    pub counts: [Mark; 4],
    /// The first three of those as shares of everyone, unless any is not known.
    pub shares: Option<[f64; 3]>,
}

/// `lead = top ÷ bottom`, and perhaps what that comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Equation {
    /// What stands before the equals sign.
    pub lead: String,
    /// The numerator.
    pub top: Product,
    /// Ways to write the denominator as a sum, from the fullest to the shortest.
    pub bottoms: Vec<Vec<Product>>,
    /// What it comes to, if it is in numbers.
    pub value: Option<Figure>,
}

/// Some factors, which together measure one group.
#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    /// The factors.
    pub factors: Vec<Factor>,
    /// That group's part in the question.
    pub role: Role,
}

/// One thing in a product.
#[derive(Clone, Debug, PartialEq)]
pub enum Factor {
    /// A word or a symbol that stands for a number.
    Name(String),
    /// The number.
    Figure(Figure),
}

impl Equation {
    /// All that follows the fraction.
    pub fn ending(&self) -> String {
        self.value.as_ref().map_or_default(Figure::equation)
    }
}

impl TreeNode {
    /// How many splits there are under it.
    pub fn depth(&self) -> usize {
        self.children.iter().map(|child| 1 + child.depth()).max().unwrap_or(0)
    }
}

impl Axis {
    /// An axis from 0 to 100%.
    pub fn percent(title: String) -> Self {
        Self {
            title,
            ticks: (0..=4u8)
                .map(|quarter| f64::from(quarter) / 4.0)
                .zip(quarter_labels(1.0))
                .collect(),
        }
    }
}

impl Crowd {
    /// The size of each group, in order.
    pub fn sizes(&self) -> impl Iterator<Item = u64> + Clone {
        self.outcomes.iter().flat_map(|(_, groups)| groups).map(|group| group.members)
    }
}

impl Product {
    /// The product, with the signs that carry its role where there is no colour.
    pub fn bracketed(&self) -> String {
        self.role.bracket(self.joined(" × "))
    }

    /// The factors, with a sign or a word between them.
    pub fn joined(&self, times: &str) -> String {
        let written = |factor: &Factor| match factor {
            Factor::Name(name) => name.clone(),
            Factor::Figure(Figure::Open) => Figure::Hidden.sign(),
            Factor::Figure(figure) => figure.sign(),
        };
        self.factors.iter().map(written).collect::<Vec<_>>().join(times)
    }
}

//! The frequency tree: everyone, split by hypothesis and then by each clue, or the other way round.

use super::DiagramSource;
use super::source::HypothesisAndOutcome;
use crate::chart::{Chart, ChartForm, RejoinedNode, Role, Tree, TreeNode};
use crate::lesson::DiagramName;
use crate::number::Figure;
use crate::scenario::NamedGroup;

pub(super) fn by_hypothesis(source: &DiagramSource, most: usize) -> Chart {
    let (split, hypotheses) = (source.scenario.split(), source.hypotheses(most));
    let [everyone, any] = &split.totals();
    let outcomes = source.outcomes((2 * most).div_ceil(hypotheses.len()));
    let branch = |hypothesis: &NamedGroup| {
        let children = if split.levels.is_empty() || most == 2 || source.sample.is_some() {
            let leaf = |it: &NamedGroup| {
                node(source, &it.name, (hypothesis, it), (hypothesis, any), Vec::new())
            };
            outcomes.iter().filter(|it| !it.event.is_everyone()).map(leaf).collect()
        } else {
            clues(source, hypothesis, any, &split.levels)
        };
        node(source, &hypothesis.name, (hypothesis, any), (everyone, any), children)
    };
    Chart::new(
        if source.marking.placed.is_some() { "Your tree" } else { "Tree" },
        rooted(source, hypotheses.iter().map(branch).collect(), None),
    )
}

/// A level for each clue. Only those who fit every clue so far are split again.
fn clues(
    source: &DiagramSource,
    hypothesis: &NamedGroup,
    before: &NamedGroup,
    levels: &[[NamedGroup; 2]],
) -> Vec<TreeNode> {
    let Some(([fitting, stopped], later)) = levels.split_first() else { return Vec::new() };
    let mut fits = node(
        source,
        &fitting.name,
        (hypothesis, fitting),
        (hypothesis, before),
        clues(source, hypothesis, fitting, later),
    );
    if !later.is_empty() {
        fits.count.role = Role::Outside;
    }
    vec![fits, node(source, &stopped.name, (hypothesis, stopped), (hypothesis, before), Vec::new())]
}

pub(super) fn by_outcome(source: &DiagramSource, most: usize) -> Chart {
    let [everyone, any] = &source.scenario.split().totals();
    let outcomes = source.outcomes(most);
    let hypotheses = source.hypotheses((2 * most).div_ceil(outcomes.len()));
    let branch = |outcome: &NamedGroup| {
        let leaf = |it: &NamedGroup| {
            node(source, &it.name, (it, outcome), (everyone, outcome), Vec::new())
        };
        node(
            source,
            &outcome.name,
            (everyone, outcome),
            (everyone, any),
            hypotheses.iter().map(leaf).collect(),
        )
    };
    Chart::new("Tree, evidence first", rooted(source, outcomes.iter().map(branch).collect(), None))
}

/// Both trees at once. They meet at the same leaves, with a likelihood on the left of each and a
/// posterior on its right: the reversal itself.
pub(super) fn double(source: &DiagramSource) -> Chart {
    let [everyone, any] = &source.scenario.split().totals();
    let ([subject, rival], [seen, unseen]) = (&source.sides(), &source.seen_and_unseen());
    let branch = |(hypothesis, outcomes): (&NamedGroup, [&NamedGroup; 2])| {
        let leaves = outcomes
            .map(|it| node(source, &it.name, (hypothesis, it), (hypothesis, any), Vec::new()));
        node(source, &hypothesis.name, (hypothesis, any), (everyone, any), leaves.to_vec())
    };
    let rejoin = |outcome: &NamedGroup| RejoinedNode {
        name: outcome.name.clone(),
        count: source.count((everyone, outcome)),
        rates: [subject, rival]
            .map(|hypothesis| source.rate((hypothesis, outcome), (everyone, outcome))),
    };
    let branches = [(subject, [unseen, seen]), (rival, [seen, unseen])].map(branch);
    let whole = rooted(source, branches.to_vec(), Some([seen, unseen].map(rejoin).into()));
    // Where the figures are too long for both trees, the grid has the same counts and both sets of totals.
    let grid = source.later(|source| {
        super::grid::chart(DiagramName::Grid, source, 2).captioned("too narrow for two trees")
    });
    Chart { simpler: Some(grid), ..Chart::new("Double tree", whole) }
}

fn node(
    source: &DiagramSource,
    name: &str,
    cell: HypothesisAndOutcome,
    parent: HypothesisAndOutcome,
    children: Vec<TreeNode>,
) -> TreeNode {
    let is_shown = source
        .marking
        .placed
        .as_ref()
        .is_none_or(|it| it.contains(&cell.0.event.and(&cell.1.event)));
    let share = children.is_empty().then(|| source.size(cell)).flatten();
    TreeNode {
        name: name.to_owned(),
        rate: if is_shown { source.rate(cell, parent) } else { Figure::Hidden },
        count: source.count(cell),
        share,
        children,
    }
}

fn rooted(
    source: &DiagramSource,
    children: Vec<TreeNode>,
    rejoined: Option<Box<[RejoinedNode; 2]>>,
) -> ChartForm {
    let [everyone, any] = &source.scenario.split().totals();
    let (count, unit) = (source.count((everyone, any)), &source.scenario.vocabulary().unit);
    let name = if count.figure.known().is_some_and(|it| it.value.is_one()) {
        &unit.one
    } else {
        &unit.many
    };
    ChartForm::Tree(Tree {
        root: TreeNode { name: name.clone(), rate: Figure::Open, count, share: None, children },
        rejoined,
    })
}

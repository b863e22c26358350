//! A tree from left to right, with a bar at each leaf where there is room.

use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::bars::eighths;
use super::{CellSketch, NAME_WIDTHS, Space};
use crate::chart::{RejoinedNode, Tree, TreeNode};
use crate::number::Figure;
use crate::render::palette::{self, FAINT, PICKED, PLAIN};
use crate::text::{between, clip};

const SHORTEST_BAR: usize = 8;

/// How loosely a tree is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Spacing {
    /// Cells of line on each side of a rate.
    reach: usize,
    has_rates: bool,
    /// The longest that a name may be.
    names: usize,
}

/// A node with its row and its depth, and the rows of its children.
struct Placed<'a> {
    node: &'a TreeNode,
    depth: usize,
    y: usize,
    children: Vec<usize>,
}

pub(super) fn sketch(tree: &Tree, space: Space) -> Option<CellSketch> {
    let [long, middling, short] = NAME_WIDTHS;
    let spacings = [(3, long), (2, long), (1, long), (1, middling), (0, middling), (0, short)]
        .map(|(reach, names)| Spacing { reach, names, has_rates: true });
    // A double tree has no bars to fill the width, so its branches do.
    let stretched = [9, 7, 5]
        .into_iter()
        .filter(|_| tree.rejoined.is_some())
        .map(|reach| Spacing { reach, names: long, has_rates: true });
    let wanted = if tree.rejoined.is_some() { 0 } else { 2 * SHORTEST_BAR };
    let is_roomy = |spacing: &Spacing| {
        spacing.reach < 2
            || space.width >= 16 + (13 + 3 * spacing.reach) * tree.root.depth() + wanted
    };
    let bare =
        tree.rejoined.is_some().then_some(Spacing { reach: 0, names: short, has_rates: false });
    let rows = [(6, 6), (4, 4), (4, 2), (2, 4), (2, 2), (2, 1), (1, 1)]
        .into_iter()
        .map(|rows| place(&tree.root, rows))
        .find(|it| it.iter().all(|it| it.y < space.height));
    let branching = rows.and_then(|placed| {
        // Each cell of reach adds at most this to the width, so one miss can rule out several more.
        let (growth, mut most_reach) = (3 * tree.root.depth() + 4, usize::MAX);
        let (longest, mut last_tried) = (longest_name(tree, &placed), None);
        stretched.chain(spacings).filter(is_roomy).chain(bare).find_map(|spacing| {
            let spacing = Spacing { names: spacing.names.min(longest), ..spacing };
            if spacing.reach > most_reach || last_tried == Some(spacing) {
                return None;
            }
            last_tried = Some(spacing);
            let sketch = draw(tree, &placed, spacing, space);
            let excess = sketch.width.saturating_sub(space.width);
            most_reach = spacing.reach.saturating_sub(excess.div_ceil(growth)).max(1);
            sketch.within(space)
        })
    });
    branching.or_else(|| {
        [true, false]
            .into_iter()
            .filter(|_| tree.rejoined.is_none())
            .find_map(|rates| outline(&tree.root, rates, space).within(space))
    })
}

/// In bytes, which are never fewer than columns. So clipping names to this changes none of them.
fn longest_name(tree: &Tree, placed: &[Placed]) -> usize {
    let rejoined = tree.rejoined.iter().flat_map(|it| it.iter()).map(|it| it.name.len());
    placed.iter().map(|it| it.node.name.len()).chain(rejoined).max().unwrap_or(0)
}

/// Every node after its children, given the rows from one leaf to the next and from one branch to the next.
fn place(root: &TreeNode, (stride, gap): (usize, usize)) -> Vec<Placed<'_>> {
    fn add<'a>(
        node: &'a TreeNode,
        depth: usize,
        next: &mut usize,
        steps: (usize, usize),
        placed: &mut Vec<Placed<'a>>,
    ) -> usize {
        let children: Vec<usize> =
            node.children.iter().map(|child| add(child, depth + 1, next, steps, placed)).collect();
        let y =
            children.first().zip(children.last()).map_or(*next, |(first, last)| (first + last) / 2);
        *next += if children.is_empty() { steps.0 } else { 0 };
        if depth == 1 && !children.is_empty() {
            *next = *next + steps.1 - steps.0;
        }
        placed.push(Placed { node, depth, y, children });
        y
    }
    let mut placed = Vec::new();
    add(root, 0, &mut 0, (stride, gap), &mut placed);
    placed
}

fn draw(tree: &Tree, placed: &[Placed], spacing: Spacing, space: Space) -> CellSketch {
    let (mut sketch, mut x, air) =
        (CellSketch::default(), 0, if spacing.reach > 1 { " " } else { "" });
    let mut leaves = Vec::new();
    for depth in 0..=tree.root.depth() {
        let level: Vec<&Placed> = placed.iter().filter(|it| it.depth == depth).collect();
        let rates: Vec<String> = level
            .iter()
            .map(|it| if spacing.has_rates { rate(it.node, space) } else { String::new() })
            .collect();
        let counts: Vec<Span> = level
            .iter()
            .map(|it| {
                if depth == 0 { space.figure(&it.node.count) } else { space.padded(&it.node.count) }
            })
            .collect();
        let names: Vec<String> =
            level.iter().map(|it| clip(&it.node.name, spacing.names)).collect();
        let rates_end = if depth == 0 {
            0
        } else {
            x + 2 * spacing.reach + rates.iter().map(|it| it.width()).max().unwrap_or(0)
        };
        // A branch's name hangs under its count, and may reach back under its rate.
        let hanging = level
            .iter()
            .zip(&names)
            .filter(|(it, _)| !it.children.is_empty())
            .map(|(_, name)| name.width() + depth.min(1));
        let end = (rates_end + counts.iter().map(Span::width).max().unwrap_or(0))
            .max(x + hanging.max().unwrap_or(0));
        let fork = end + spacing.reach.saturating_sub(1);
        for (((own, rate), count), name) in level.into_iter().zip(rates).zip(counts).zip(names) {
            if depth > 0 {
                sketch.rule(x, end - count.width(), own.y);
                let (end, text) = (rates_end - spacing.reach + air.len(), between(air, &rate, air));
                if is_bare(own.node) {
                    let style =
                        if space.pointed == Some(own.node.count.id) { PICKED } else { PLAIN };
                    sketch.put_mark(end, own.y, own.node.count.id, Span::styled(text, style));
                } else if !rate.is_empty() {
                    sketch.put_right(end, own.y, text);
                }
            }
            sketch.put_mark(end, own.y, own.node.count.id, count);
            if own.children.is_empty() {
                leaves.push((own, end, name));
            } else {
                sketch.put_right(end - depth.min(1), own.y + 1, name);
                sketch.rule(end, fork, own.y);
                sketch.fork(fork, &[own.y], &own.children);
            }
        }
        x = fork + 1;
    }
    leaves.sort_by_cached_key(|(own, ..)| own.y);
    if let Some(rejoined) = &tree.rejoined {
        let rows: Vec<usize> = leaves.iter().map(|(own, ..)| own.y).collect();
        rejoin(&mut sketch, rejoined, &rows, spacing, space);
        return sketch;
    }
    leaves.iter().for_each(|(own, end, name)| _ = sketch.put(end + 1, own.y, name.clone()));
    let (x, room) = (sketch.width + 1, space.width.saturating_sub(sketch.width + 1));
    for (own, ..) in leaves.iter().filter(|_| room >= SHORTEST_BAR) {
        let style = Style::new().fg(palette::colour(own.node.count.role));
        sketch.across(x, own.y, eighths(own.node.share.unwrap_or(0.0), room), style);
    }
    sketch
}

/// Whether a branch has a rate and no count, as it has in a tree that is being set up.
fn is_bare(node: &TreeNode) -> bool {
    node.count.figure == Figure::Open && node.rate != Figure::Open
}

/// A branch's rate, or the number that is held over its blank. A bare one keeps room for that.
fn rate(node: &TreeNode, space: Space) -> String {
    let is_held =
        is_bare(node) && space.pointed == Some(node.count.id) && node.rate.known().is_none();
    let text = if is_held { space.typed.to_owned() } else { node.rate.sign() };
    if is_bare(node) && space.pointed.is_some() {
        format!("{text:^width$}", width = space.typed.width().max(3))
    } else {
        text
    }
}

/// The inner two leaves meet first, and the outer two meet around them.
fn rejoin(
    sketch: &mut CellSketch,
    groups: &[RejoinedNode; 2],
    rows: &[usize],
    spacing: Spacing,
    space: Space,
) {
    let &[top, upper, lower, bottom] = rows else { return };
    let (start, middle, air) =
        (sketch.width, (upper + lower) / 2, if spacing.reach > 1 { " " } else { "" });
    let rate = |figure: &Figure| match figure.sign() {
        sign if spacing.has_rates && !sign.is_empty() => between(air, &sign, air),
        _ => String::new(),
    };
    let rates = groups.each_ref().map(|it| it.rates.each_ref().map(rate));
    let widest = rates.as_flattened().iter().map(|it| it.width()).max().unwrap_or(0);
    let mut x = start + 2 * spacing.reach + widest;
    for ((group, rates), rows) in groups.iter().zip(rates).zip([[upper, lower], [top, bottom]]) {
        for (y, rate) in rows.into_iter().zip(rates) {
            sketch.rule(start, x, y);
            sketch.put(start + spacing.reach, y, rate);
        }
        sketch.fork(x, &rows, &[middle]);
        let (count, name) = (space.padded(&group.count), clip(&group.name, spacing.names));
        let end = x + 1 + count.width();
        sketch.put_mark(end, middle, group.count.id, count);
        x = sketch.put(x + 2, middle + 1, name).max(end) + spacing.reach;
    }
}

/// One group to a line, indented like a list of files. It has room for the longest counts.
fn outline(root: &TreeNode, has_rates: bool, space: Space) -> CellSketch {
    fn add(
        sketch: &mut CellSketch,
        node: &TreeNode,
        x: usize,
        has_rates: bool,
        space: Space,
    ) -> usize {
        let y = sketch.height;
        let start = if has_rates && x > 0 {
            sketch.put(x, y, format!(" {} → ", node.rate.sign()))
        } else {
            x
        };
        let count = space.figure(&node.count);
        let end = start + count.width();
        sketch.put_mark(end, y, node.count.id, count);
        sketch.put(
            end + 1,
            y,
            clip(
                &node.name,
                space.width.saturating_sub(end + 1).max(if has_rates { 7 } else { 4 }),
            ),
        );
        let rows: Vec<usize> =
            node.children.iter().map(|child| add(sketch, child, x + 2, has_rates, space)).collect();
        for row in y + 1..=rows.last().copied().unwrap_or(y) {
            sketch.run(
                x + 1,
                row,
                if Some(&row) == rows.last() {
                    "└"
                } else if rows.contains(&row) {
                    "├"
                } else {
                    "│"
                },
                1,
                FAINT,
            );
        }
        y
    }
    let mut sketch = CellSketch::default();
    add(&mut sketch, root, 0, has_rates, space);
    sketch
}

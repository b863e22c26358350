//! Figures in rows and columns.

use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{CellSketch, NAME_WIDTHS, Space};
use crate::chart::Table;
use crate::render::palette::FAINT;
use crate::text::clip;

const SHORTEST_BAR: usize = 8;
const SHORTEST_SWING: usize = 5;
const SHORTEST_REMARK: usize = 34;
/// From this height on, bars may be more than a line thick.
const TALL: usize = 15;

pub(super) fn sketch(table: &Table, space: Space) -> Option<CellSketch> {
    let cells: Vec<Vec<Span>> = table
        .rows
        .iter()
        .map(|row| {
            row.cells.iter().map(|it| it.as_ref().map_or_default(|it| space.padded(it))).collect()
        })
        .collect();
    let ways =
        (0..=table.optional.len()).flat_map(|dropped| NAME_WIDTHS.map(|names| (dropped, names)));
    let laid_out = ways.into_iter().find_map(|(dropped, names)| {
        let shown: Vec<usize> = (0..cells.first()?.len())
            .filter(|it| !table.optional[..dropped].contains(it))
            .collect();
        lay_out(
            table,
            &cells,
            &shown,
            if table.headings.is_empty() { names + 8 } else { names },
            space,
        )
    });
    laid_out.or_else(|| list(table, space))
}

fn lay_out(
    table: &Table,
    cells: &[Vec<Span<'static>>],
    shown: &[usize],
    names: usize,
    space: Space,
) -> Option<CellSketch> {
    let heading =
        |column: usize| table.headings.get(column).map_or_default(|it| clip(it, names) + " ");
    let has_figures = |row: &usize| shown.iter().any(|it| table.rows[*row].cells[*it].is_some());
    let mut rows: Vec<usize> = (0..table.rows.len()).filter(has_figures).collect();
    let heads = usize::from(!table.headings.is_empty());
    // A last row that only sums the others up can go.
    if heads + rows.len() == space.height + 1
        && table.rows[0].bar.is_some()
        && table.rows[*rows.last()?].bar.is_none()
    {
        rows.pop();
    }
    let first = rows.iter().map(|it| table.rows[*it].name.width().min(names)).max()?;
    let widths: Vec<usize> = shown
        .iter()
        .map(|column| {
            rows.iter()
                .map(|row| cells[*row][*column].width())
                .fold(heading(*column).width(), usize::max)
        })
        .collect();
    let spare = space.width.checked_sub(first + widths.iter().sum::<usize>())?;
    let has_extras = table.rows.iter().any(|row| row.bar.is_some() || !row.remark.is_empty());
    let gap = (spare / shown.len()).min(if has_extras {
        1 + usize::from(spare > 30)
    } else {
        3 + space.width / 20
    });
    if gap == 0 && table.has_totals {
        return None;
    }
    let ends: Vec<usize> = widths
        .iter()
        .scan(first, |end, width| Some(*end + gap + width).inspect(|next| *end = *next))
        .collect();
    let (width, lines) = (*ends.last()?, heads + rows.len());
    let beside = space.width.saturating_sub(width + 1);
    let may_thicken =
        space.height >= TALL && table.rows[0].bar.as_ref().is_some_and(|it| it.around.is_none());
    // Lines from one row to the next, and the lines that a bar reaches above and below its row.
    let (stride, reach) =
        [(8, 3), (6, 2), (4, 1), (4, 0), (2, 0), (1, 0)].into_iter().find(|&(stride, reach)| {
            let is_wanted = if reach > 0 {
                may_thicken && beside >= reach * SHORTEST_BAR
            } else {
                stride < 4 || table.has_totals
            };
            is_wanted && (lines - 1) * stride < space.height
        })?;
    let is_ruled = table.has_totals && (stride > 1 || lines + 2 <= space.height);
    let line = |at: usize| match stride {
        1 if is_ruled => at + at.min(1) + usize::from(at + 1 == lines),
        _ if heads == 0 => at * stride + reach,
        _ => (at * stride).saturating_sub(reach),
    };

    let mut sketch = CellSketch::default();
    if is_ruled {
        let rules = [stride.div_ceil(2), line(lines - 1) - stride.div_ceil(2)];
        rules.iter().for_each(|y| sketch.rule(0, width, *y));
        let x = ends.iter().rev().nth(1).unwrap_or(&first) + gap / 2;
        (0..=line(lines - 1)).for_each(|y| {
            _ = sketch.run(x, y, if rules.contains(&y) { "┼" } else { "│" }, 1, FAINT)
        });
    }
    shown.iter().zip(&ends).for_each(|(column, end)| sketch.put_right(*end, 0, heading(*column)));
    for (at, index) in rows.into_iter().enumerate() {
        let (row, y) = (&table.rows[index], line(heads + at));
        sketch.put(0, y, clip(&row.name, names));
        for (column, end) in shown.iter().zip(&ends) {
            row.cells[*column]
                .iter()
                .for_each(|mark| sketch.put_mark(*end, y, mark.id, cells[index][*column].clone()));
        }
        // A bar or a remark goes beside the figures if there is room, or else under them.
        let needed = match &row.bar {
            Some(bar) if bar.around.is_some() => SHORTEST_SWING,
            Some(_) => SHORTEST_BAR,
            None => SHORTEST_REMARK,
        };
        let place = if beside >= needed {
            Some((width + 1, y, beside))
        } else {
            (stride > 1 && y + 1 < space.height).then_some((0, y + 1, space.width))
        };
        match (place, &row.bar) {
            (Some((x, y, room)), Some(bar)) => {
                (y - reach..=y + reach).for_each(|y| sketch.bar(x, y, room, bar))
            }
            (Some((x, y, room)), None) if !row.remark.is_empty() => {
                _ = sketch.put(x + 1, y, clip(&row.remark, room - 1))
            }
            _ => {}
        }
    }
    sketch.within(space)
}

/// One cell of a small grid to a line, for figures too long to stand side by side.
fn list(table: &Table, space: Space) -> Option<CellSketch> {
    let (mut sketch, rows) = (
        CellSketch::default(),
        table.rows.get(..2).filter(|_| table.has_totals && table.headings.len() == 3)?,
    );
    for (row, (at, column)) in
        rows.iter().flat_map(|row| [2, 0, 1].into_iter().enumerate().map(move |it| (row, it)))
    {
        let (mark, y) = (row.cells[column].as_ref()?, sketch.height);
        let figure = space.padded(mark);
        let room = space.width.checked_sub(figure.width() + 2).filter(|room| *room >= 6)?;
        sketch.put(
            2 * at.min(1),
            y,
            clip(if at == 0 { &row.name } else { &table.headings[column] }, room),
        );
        sketch.put_mark(space.width, y, mark.id, figure);
    }
    Some(sketch)
}

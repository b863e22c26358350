//! Prior, likelihood, product and posterior for each hypothesis, with bars. Where the hypotheses
//! outnumber the rows, the posteriors stand side by side as a bar chart.

use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::groups::Group;
use super::kit::palette::{COUNTED, FAINT, PLAIN, REST, STRONG};
use super::kit::{Columns, NAME_WIDTHS, clip};
use super::{Diagram, Room, Scene, Sheet};
use crate::engine::{Quantity, Scenario, Value};
use crate::number::Probability;

const HEADINGS: [[&str; 4]; 2] =
    [["prior", "likelihood", "product ", "posterior"], ["prior", "like.", "prod. ", "post."]];

pub(super) struct Table;

struct Row {
    group: Group,
    /// Prior, likelihood, product and posterior.
    figures: [String; 4],
    posterior: Option<f64>,
}

impl Diagram for Table {
    fn title(&self) -> &'static str {
        "Table"
    }

    fn sketch(&self, scene: &Scene, room: Room) -> Option<Sheet> {
        let count = scene.names().hypotheses().len();
        if count >= room.height
            && let Some(chart) = chart(scene, room)
        {
            return Some(chart);
        }
        let rows = rows(scene, room.height.checked_sub(1)?);
        let columns: [&[usize]; 4] = [&[0, 1, 2, 3], &[0, 1, 3], &[0, 3], &[3]];
        let forms = columns
            .into_iter()
            .flat_map(|shown| [(0, 0), (1, 1), (1, 2)].map(|(heads, names)| (shown, heads, names)));
        let mut tables = forms.map(|(shown, heads, names)| {
            table(scene, &rows, shown, HEADINGS[heads], NAME_WIDTHS[names], room)
        });
        let (gap, table) =
            tables.find_map(|table| Some((table.gap_within(room.width, 2)?, table)))?;

        // The bars go beside the figures if there is room, or else under each row.
        let x = table.width(gap) + 2;
        let (beside, tall) = (room.width >= x + 8, room.height >= 2 * rows.len() + 2);
        let stride = if tall { 2 } else { 1 };
        let mut sheet = table.sheet(gap, |row| {
            (row * stride).saturating_sub(usize::from(tall && !beside)).min(room.height - 1)
        });
        let (x, width) = if beside { (x, (room.width - x).min(40)) } else { (0, sheet.width) };
        for (index, row) in rows.iter().enumerate().filter(|_| beside || tall) {
            if let Some(posterior) = row.posterior {
                sheet.run(x, (index + 1) * stride, "·", width, FAINT);
                sheet.bar(x, (index + 1) * stride, posterior, width, bar_style(scene, &row.group));
            }
        }
        Some(sheet)
    }

    fn describe(&self, scene: &Scene) -> String {
        let tell = |row: &Row| {
            let [prior, likelihood, product, posterior] =
                row.figures.each_ref().map(|it| Scene::say(it));
            format!(
                "For {}: prior {prior}, likelihood {likelihood}, product {product}, posterior {posterior}.",
                row.group.name
            )
        };
        rows(scene, usize::MAX).iter().map(tell).collect::<Vec<_>>().join(" ")
    }

    fn width(&self, scenario: &Scenario) -> usize {
        // A chart of many hypotheses is narrower than their rows of figures.
        if (3..=6).contains(&scenario.names().hypotheses().len()) { 56 } else { 38 }
    }
}

fn bar_style(scene: &Scene, group: &Group) -> ratatui::style::Style {
    match scene.stage.marked {
        true if group.event.is_within(&scene.subject()) => COUNTED,
        true => REST,
        false => PLAIN,
    }
}

fn rows(scene: &Scene, most: usize) -> Vec<Row> {
    let (everyone, seen) = (scene.names().everyone(), scene.situation.evidence());
    let row = |group: Group| {
        let (event, posterior) = (&group.event, scene.probability(&group.event, &seen));
        let product =
            event.and(&seen).map(|both| scene.share(&both, &everyone)).unwrap_or_default();
        let belief = posterior
            .as_ref()
            .map_or_else(|| scene.share(event, &seen), crate::number::show::percent);
        let figures = [scene.share(event, &everyone), scene.share(&seen, event), product, belief];
        Row { figures, posterior: posterior.as_ref().map(Probability::to_f64), group }
    };
    scene.hypotheses(most).into_iter().map(row).collect()
}

fn table(
    scene: &Scene,
    rows: &[Row],
    shown: &[usize],
    headings: [&'static str; 4],
    names: usize,
    room: Room,
) -> Columns {
    let line = |name: String, cells: [Span<'static>; 4]| {
        [name.into()].into_iter().chain(shown.iter().map(|it| cells[*it].clone())).collect()
    };
    let seen = scene.situation.evidence();
    let mut lines = vec![line(String::new(), headings.map(Span::raw))];
    lines.extend(rows.iter().map(|Row { group, figures, .. }| {
        let [prior, likelihood, product, posterior] = figures.clone();
        let product = scene.mark(&group.event.and(&seen).unwrap_or(group.event.clone()), &product);
        line(
            clip(&group.name, names),
            [prior.into(), likelihood.into(), product, Span::styled(posterior, STRONG)],
        )
    }));
    if shown.contains(&2) && room.height > lines.len() {
        let total = Span::styled(scene.share(&seen, &scene.names().everyone()) + " ", STRONG);
        lines.push(line("total".to_owned(), ["".into(), "".into(), total, "".into()]));
    }
    Columns::new(lines)
}

fn chart(scene: &Scene, room: Room) -> Option<Sheet> {
    const MARGIN: usize = 5;
    let (groups, seen) = (scene.hypotheses(usize::MAX), scene.situation.evidence());
    let pitch = (room.width.checked_sub(MARGIN)? / groups.len()).min(8);
    let height = room.height.min(17).checked_sub(1).filter(|height| *height >= 3 && pitch > 0)?;
    let secret = |group: &Group| scene.hides(&Quantity::Probability(group.event.among(&seen)));
    let posteriors = scene.situation.posteriors().filter(|_| !groups.iter().any(secret))?;
    let shares: Vec<f64> = posteriors.iter().map(Probability::to_f64).collect();
    let best = (0..shares.len()).rev().max_by(|one, two| shares[*one].total_cmp(&shares[*two]))?;
    // Charts that stand side by side must share a scale.
    let alone = scene.stage.bench.situations().len() == 1;
    let (top, label) = if alone && shares[best] <= 0.5 { (0.5, "50%") } else { (1.0, "100%") };

    let mut sheet = Sheet::default();
    sheet.put_right(MARGIN - 1, 0, label);
    sheet.put_right(MARGIN - 1, height - 1, "0%");
    (0..height).for_each(|y| _ = sheet.run(MARGIN - 1, y, "│", 1, FAINT));
    let mut free = 0;
    for (index, (group, share)) in groups.iter().zip(&shares).enumerate() {
        let (x, name) = (MARGIN + index * pitch, clip(&group.name, pitch.max(6) - 1));
        sheet.pillar(x, (pitch - 1).max(1), 0..height, share / top, bar_style(scene, group));
        let x = x.min(room.width.saturating_sub(name.width()));
        if x >= free {
            free = sheet.put(x, height, name) + 1;
        }
    }
    sheet.title = Some("Distribution".to_owned());
    let tied = posteriors.iter().filter(|it| **it == posteriors[best]).count();
    let peak = Value::Probability(posteriors[best].clone());
    sheet.caption = if tied > 1 {
        format!("{tied} tie at {peak}")
    } else {
        format!("likeliest: {} ({peak})", clip(&groups[best].name, 8))
    };
    Some(sheet)
}

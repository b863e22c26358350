//! A chart in sentences, for someone who cannot see it.

use crate::chart::{
    Answer, Bar, Chart, ChartForm, Crowd, CrowdStage, Product, Table, TableRow, TreeNode,
    UprightAxis,
};
use crate::number::Figure;

/// A chart's title, and all that it shows.
pub fn chart(chart: &Chart) -> String {
    let caption =
        Some(chart.subtitle()).filter(|it| !it.is_empty()).map_or_default(|it| format!(" ({it})"));
    let heading =
        if chart.title.is_empty() { String::new() } else { format!("{}{caption}. ", chart.title) };
    heading + &form(&chart.form)
}

/// The answer, and what it is set beside.
pub fn answer(answer: &Answer) -> String {
    let counts = answer
        .counts
        .as_ref()
        .map(|[part, whole]| format!(" = {} out of {}", part.figure, whole.figure));
    let bars = if answer.bars.len() > 1 {
        format!(" ({})", each(&answer.bars, ", ", bar))
    } else {
        String::new()
    };
    let ending = answer.figure.equation_within(answer.range.as_ref());
    match &answer.why_undefined {
        Some(reason) => reason.clone(),
        None => format!("{}{} {ending}{bars}.", answer.question, counts.unwrap_or_default()),
    }
}

fn each<T>(
    items: impl IntoIterator<Item = T>,
    joiner: &str,
    tell: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(tell).collect::<Vec<_>>().join(joiner)
}

fn bar(bar: &Bar) -> String {
    format!("{}: {}", bar.name, bar.mark.figure)
}

/// What a form shows.
pub fn form(form: &ChartForm) -> String {
    match form {
        ChartForm::Tree(tree) => {
            let rejoined = tree.rejoined.iter().flat_map(|it| &**it).map(|it| {
                let sides =
                    each(tree.root.children.iter().zip(&it.rates), " and ", |(side, rate)| {
                        format!("{rate} {}", side.name)
                    });
                format!(" From the other side, {} {} is {sides}.", it.name, it.count.figure)
            });
            let everyone = match &tree.root.count.figure {
                Figure::Open => String::new(),
                count => format!("{count} {} in all. ", tree.root.name),
            };
            format!(
                "{everyone}{}{}",
                each(&tree.root.children, " ", branch),
                rejoined.collect::<String>()
            )
        }
        ChartForm::Table(table) => each(&table.rows, " ", |row| table_row(table, row)),
        ChartForm::Bars(bars, _) => format!(
            "The posterior of each is {}.",
            each(bars, "; ", |it| format!("{}: {}", it.name, it.mark.figure))
        ),
        ChartForm::Plot(plot) if plot.upright != UprightAxis::Chance => {
            let now = plot.here.as_ref().map(|(_, figure)| {
                format!(
                    " As it stands, it is {figure}, which gives {}.",
                    each(&plot.samples, " and ", |(name, amount)| format!("{amount} for {name}"))
                )
            });
            let changes = if plot.thresholds.is_empty() {
                "one action is always best".to_owned()
            } else {
                each(&plot.thresholds, "; ", |it| it.1.clone())
            };
            format!("By the {}: {changes}.{}", plot.axis.title, now.unwrap_or_default())
        }
        ChartForm::Plot(plot) if plot.samples.is_empty() => String::new(),
        ChartForm::Plot(plot) => {
            let now = plot
                .here
                .as_ref()
                .map_or_default(|(_, figure)| format!(" As it stands, it is {figure}."));
            format!(
                "Against “{}”: {}.{now}",
                plot.axis.title,
                each(&plot.samples, "; ", |(at, figure)| format!("at {at} it is {figure}"))
            )
        }
        ChartForm::Mosaic(mosaic) => {
            let strips = each(&mosaic.strips, "; ", |it| {
                format!(
                    "{} is {} wide and filled {} high, an area of {}",
                    it.name, it.width.1, it.height.1, it.area.figure
                )
            });
            format!("A square in strips: {strips}.")
        }
        ChartForm::Crowd(crowd) => format!("A crowd of {}. {}", crowd.unit[1], groups(crowd)),
        ChartForm::MovingCrowd(crowd) => {
            let lead = match crowd.stage {
                CrowdStage::Mixed => format!("The {} stand in one mixed crowd.", crowd.key.unit[1]),
                CrowdStage::Tested(_) => "Each is checked against the clue.".to_owned(),
                CrowdStage::Thinned(_) => "Those that do not fit walk away.".to_owned(),
                CrowdStage::Gathered(_) => format!("The {} gather in rows.", crowd.remaining),
            };
            format!("{lead} {}", groups(&crowd.key))
        }
        ChartForm::Sets(sets) => {
            let ([first, second], [left, both, right, neither]) =
                (&sets.names, sets.counts.each_ref().map(|it| &it.figure));
            format!(
                "Two sets overlap. Only {first}: {left}. Both: {both}. Only {second}: {right}. Neither: {neither}."
            )
        }
        ChartForm::Formula(equations) => each(equations, " ", |it| {
            let product = |term: &Product| term.joined(" times ");
            let lead = if it.lead.is_empty() {
                "In numbers:".to_owned()
            } else {
                format!("{} is", crate::text::capitalized(&it.lead))
            };
            let bottom = it.bottoms.first().map_or_default(|terms| {
                if terms.len() > 1 {
                    format!("the sum of {}", each(terms, " and ", product))
                } else {
                    each(terms, "", product)
                }
            });
            format!("{lead} {}, divided by {bottom} {}", product(&it.top), it.ending())
                .trim_end()
                .to_owned()
                + "."
        }),
        ChartForm::Picture(picture) => {
            let captions = picture
                .sprites
                .iter()
                .map(|it| each(&it.caption, " ", |line| line.text.clone()).trim().to_owned());
            let captions = each(captions.filter(|it| !it.is_empty()), "; ", |it| it);
            let labels =
                if captions.is_empty() { captions } else { format!(" Its labels: {captions}") };
            format!("Picture: {}{labels}", picture.alt)
        }
        ChartForm::Note(note) => note.clone(),
        ChartForm::Stack(forms) => each(forms, " ", self::form).trim_end().to_owned(),
    }
}

fn groups(crowd: &Crowd) -> String {
    each(&crowd.outcomes, " ", |(name, groups)| {
        let lead = if name.is_empty() { "There are".to_owned() } else { format!("With {name}:") };
        format!("{lead} {}.", each(groups, ", ", |it| format!("{} {}", it.count.figure, it.name)))
    })
}

fn branch(node: &TreeNode) -> String {
    let tell = |node: &TreeNode| match &node.count.figure {
        Figure::Open => format!("{} ({})", node.name, node.rate),
        count => format!("{} {count} ({})", node.name, node.rate),
    };
    if node.children.is_empty() {
        return format!("Branch {}.", tell(node));
    }
    let deeper = node
        .children
        .iter()
        .filter(|child| !child.children.is_empty())
        .map(|child| format!(" {}", branch(child)));
    format!(
        "Branch {} splits into {}.{}",
        tell(node),
        each(&node.children, " and ", tell),
        deeper.collect::<String>()
    )
}

fn table_row(table: &Table, row: &TableRow) -> String {
    let cells = row.cells.iter().enumerate().filter_map(|(at, cell)| {
        Some((
            table.headings.get(at),
            cell.as_ref().filter(|it| it.figure != Figure::Open || !table.headings.is_empty())?,
        ))
    });
    let figures = each(cells, ", ", |(heading, mark)| {
        heading.map_or(mark.figure.to_string(), |it| format!("{it} {}", mark.figure))
    });
    match (table.headings.is_empty(), row.remark.as_str()) {
        _ if figures.is_empty() => String::new(),
        (true, "") => format!("{} is {figures}.", row.name),
        (true, remark) => format!("{} is {figures}: {remark}.", row.name),
        (false, _) => format!("Row {}: {figures}.", row.name),
    }
}

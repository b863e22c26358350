//! The diagrams, one to a file. Each fills a form of [`crate::chart`] from a [`DiagramSource`], and knows
//! nothing of cells, SVG or sentences.

mod answer;
mod area;
mod axis_scale;
mod chi_square;
mod crowd;
mod curve;
mod decision;
mod formula;
mod grid;
mod icons;
mod levers;
mod measures;
mod odds;
mod picture;
mod source;
mod standalone;
mod table;
mod tree;
mod venn;

pub use answer::{answer, bar_for, bar_of, compared};
pub use crowd::moving_crowd;
pub use grid::whole_grid;
pub use picture::picture;
pub use source::{DiagramSource, Marking, RandomSample, mark_id};
pub use standalone::{chart_with_assumptions, standalone};

use crate::chart::{Chart, ChartForm};
use crate::lesson::DiagramName;
use crate::number::show;

/// The most hypotheses that a chart has, and then each of its simpler versions.
const DETAIL: [usize; 5] = [12, 6, 4, 3, 2];

/// A diagram, and the most groups that it may show.
type Version = (DiagramName, usize);

/// The chart with this name, with simpler versions behind it if it has many groups.
pub fn chart(name: DiagramName, source: &DiagramSource) -> Chart {
    let source = &source.for_diagram(name);
    first_of(&versions(name, source), source)
}

/// The ways to draw a diagram, best first. There is at least one, and the last is never bars.
fn versions(name: DiagramName, source: &DiagramSource) -> Vec<Version> {
    use DiagramName as Name;
    let split = source.scenario.split();
    let groups = match name.family() {
        // With too many clues to list, no version of the odds is simpler than another.
        Name::Odds => Some(source.clues().len()).filter(|it| *it <= DETAIL[0]).unwrap_or(0),
        Name::Tree | Name::Grid | Name::Icons | Name::Area | Name::Table => {
            split.hypotheses.len().max(split.outcomes.len()).max(split.levels.len() + 1)
        }
        _ => 0,
    };
    let folding = if name == Name::TableChart { Name::Table } else { name };
    let details = DETAIL.into_iter().filter(|most| *most == DETAIL[0] || *most < groups);
    let mut versions: Vec<Version> = details.map(|most| (folding, most)).collect();
    // A bar for every hypothesis says more than a table with some of them folded together.
    let bars = (Name::TableChart, DETAIL[0]);
    match name {
        Name::TableChart => versions.insert(0, bars),
        Name::Table if split.hypotheses.len() > DETAIL[0] => versions.insert(0, bars),
        Name::Table if groups > DETAIL[2] => versions.insert(1, bars),
        _ => {}
    }
    versions
}

/// The first of some versions, with the rest behind it. Bars are passed over if any is blank.
fn first_of(versions: &[Version], source: &DiagramSource) -> Chart {
    let (chart, rest) = (version(versions[0], source), versions[1..].to_vec());
    match &chart.form {
        _ if rest.is_empty() => chart,
        ChartForm::Bars(bars, _) if bars.iter().any(|it| it.span.is_none()) => {
            first_of(&rest, source)
        }
        _ => Chart { simpler: Some(source.later(move |source| first_of(&rest, source))), ..chart },
    }
}

fn version((name, most): Version, source: &DiagramSource) -> Chart {
    use DiagramName as Name;
    let chart = match name {
        Name::Tree => tree::by_hypothesis(source, most),
        Name::TreeFlipped => tree::by_outcome(source, most),
        Name::DoubleTree => tree::double(source),
        Name::Grid | Name::GridJoint | Name::GridRows | Name::GridColumns | Name::GridExpected => {
            grid::chart(name, source, most)
        }
        Name::Icons => icons::chart(source, most),
        Name::Area => area::chart(source, most),
        Name::Venn => venn::chart(source),
        Name::Curve => curve::chart(source),
        Name::Levers => levers::chart(source),
        Name::Formula => formula::chart(source),
        Name::Odds => odds::chart(source, most),
        Name::Table => table::chart(source, most),
        Name::TableChart => table::distribution(source),
        Name::Measures => measures::chart(source),
        Name::Decision => decision::chart(source),
        Name::ChiSquare => chi_square::chart(source),
    };
    let follows_the_selection = matches!(name, Name::Curve | Name::Levers);
    noted(Chart { follows_the_selection, ..chart }, name, source)
}

/// A chart with a caption that says what is unusual about its numbers.
fn noted(chart: Chart, name: DiagramName, source: &DiagramSource) -> Chart {
    let scale = source.scenario.split().scale;
    if source.sample.is_some() {
        chart.captioned("as drawn")
    } else if source.is_impossible() {
        chart.captioned("impossible evidence")
    } else if name.shows_counts() && scale > 1 {
        chart.captioned(format!("crowd ×{}", show::whole(scale)))
    } else {
        chart
    }
}

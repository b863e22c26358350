//! `solve`: one problem, worked out for a person, a program or a slide.

use anyhow::{Context, ensure};
use unicode_width::UnicodeWidthStr;

use super::args::SolveArgs;
use super::json;
use super::problem::Problem;
use crate::chart::{Chart, Table, TableRow};
use crate::diagram::{self, DiagramSource, Marking};
use crate::engine::{Quantity, Value, WhyNoChiSquare};
use crate::export;
use crate::lesson::DiagramName;
use crate::number::{Figure, show};
use crate::plain::output::{self, Output};
use crate::render::cells::{Panel, as_ansi};
use crate::render::{svg, words};
use crate::scenario::{CompoundQuestion, Remedy, Scenario, VariableKind, remedies};
use crate::tutor::working;

/// More givens than this are counted, and not listed.
const MAX_LISTED: usize = 60;

/// A heading, and its lines.
type Section = (String, Vec<String>);

pub(super) fn run(args: &SolveArgs, in_words: bool, output: &mut Output) -> anyhow::Result<()> {
    let prints_diagram = args.diagram.is_some() && args.svg.is_none();
    ensure!(
        !(args.json && prints_diagram),
        "--json and --diagram both print; drop one, or add --svg FILE"
    );
    let (problem, name) = (args.problem.read()?, args.diagram.unwrap_or(DiagramName::Tree));
    if let Some(path) = &args.svg {
        export::check_picture_name(path)?;
        let (scenario, marking) = (problem.pictured()?, Marking::default());
        let source = DiagramSource::new(&scenario, &marking);
        let document = svg::document(&[diagram::standalone(name, chart(name, &source)?, &source)]);
        export::write(path, &document, true)
            .with_context(|| format!("cannot write {}", path.display()))?;
        output::warn(&format!("Saved {}.", path.display()));
    }
    if args.json {
        output.raw(format!("{:#}\n", json::solution(&problem)).as_bytes())?;
    } else if prints_diagram {
        let chart = chart(name, &DiagramSource::new(&problem.pictured()?, &Marking::default()))?;
        if in_words {
            output.line(words::chart(&chart))?;
        } else {
            output.styled(&as_ansi(&drawn(&chart)?))?;
        }
    } else if args.svg.is_none() {
        for (index, (heading, lines)) in
            sections(&problem)?.into_iter().filter(|it| !it.1.is_empty()).enumerate()
        {
            output.line(format!("{}{heading}", if index == 0 { "" } else { "\n" }))?;
            lines.iter().try_for_each(|line| output.line(format!("  {line}").trim_end()))?;
        }
    }
    Ok(())
}

fn chart(name: DiagramName, source: &DiagramSource) -> anyhow::Result<Chart> {
    name.check(source.scenario).map_err(anyhow::Error::msg)?;
    Ok(diagram::chart_with_assumptions(name, source))
}

fn drawn(chart: &Chart) -> anyhow::Result<ratatui::buffer::Buffer> {
    Panel::buffer(chart).context("this diagram is too large to draw; try `table`")
}

fn sections(problem: &Problem) -> anyhow::Result<Vec<Section>> {
    let scenario = &problem.scenario;
    let statements =
        scenario.model().givens().list.iter().map(|given| scenario.vocabulary().write_given(given));
    let mut givens: Vec<String> = statements.take(MAX_LISTED).collect();
    givens.extend(
        scenario
            .model()
            .givens()
            .list
            .len()
            .checked_sub(MAX_LISTED + 1)
            .map(|more| format!("and {} more", show::whole(more + 1))),
    );
    let mut sections =
        vec![("Understood".to_owned(), understood(problem)), ("Given".to_owned(), givens)];
    sections.extend(problem.questions.iter().flat_map(|question| worked(question, problem)));
    sections.extend(problem.compound_questions.iter().map(|it| (it.asked(), it.reasons(scenario))));
    if scenario.table_size().is_some() {
        sections.push(("Posterior".to_owned(), posteriors(scenario)));
    }
    if let Some(test) = scenario.as_test().filter(|test| {
        scenario.table_size().is_some() && (problem.is_a_test || test.is_named && problem.is_named)
    }) {
        let [condition, positive] =
            [&test.condition, &test.positive].map(|it| scenario.vocabulary().write_event(it));
        let rows = test.measures(scenario).into_iter().map(|it| {
            [it.name.to_owned(), Figure::from(scenario.value(&it.quantity)).to_string(), it.meaning]
        });
        sections.push((
            format!("As a test for “{condition}”, with “{positive}” as its positive"),
            aligned(rows.collect()),
        ));
    }
    if scenario.table_size().is_some()
        && scenario.independence_test().err() != Some(WhyNoChiSquare::NotCounts)
    {
        // The counts are shown back as a grid, so that rows typed as columns are noticed.
        let (counted, marking) =
            (scenario.observing(&[])?.asking(Quantity::ChiSquare)?, Marking::default());
        let grid =
            |name| in_columns(&diagram::whole_grid(name, &DiagramSource::new(&counted, &marking)));
        sections[1].1 = grid(DiagramName::Grid);
        let mut lines = Vec::new();
        if scenario.independence_test().is_ok() {
            lines.extend(
                ["Expected counts, if there were no link:".to_owned()]
                    .into_iter()
                    .chain(grid(DiagramName::GridExpected)),
            );
        }
        lines.extend(wrapped(&words::form(
            &chart(DiagramName::ChiSquare, &DiagramSource::new(&counted, &marking))?.form,
        )));
        sections.push(("Independence".to_owned(), lines));
    }
    Ok(sections)
}

fn wrapped(text: &str) -> Vec<String> {
    textwrap::wrap(text, 76).into_iter().map(String::from).collect()
}

/// The variables, and each assumption.
fn understood(problem: &Problem) -> Vec<String> {
    let (scenario, vocabulary) = (&problem.scenario, problem.scenario.vocabulary());
    let variables = || vocabulary.variables().iter().enumerate();
    let loose: Vec<&str> = variables()
        .filter(|it| it.1.kind == VariableKind::YesOrNo)
        .map(|it| it.1.title())
        .collect();
    let mut lines: Vec<String> = variables()
        .filter(|it| it.1.kind != VariableKind::YesOrNo)
        .map(|(at, _)| vocabulary.describe(at))
        .collect();
    lines.extend((!loose.is_empty()).then(|| {
        format!("{}: {}yes or no", loose.join(", "), if loose.len() > 1 { "each " } else { "" })
    }));
    lines.extend(scenario.assumptions(&problem.questions));
    if problem.has_several_likelihoods {
        lines.push("These are outcomes of one test, and exclude each other. For two different tests, see `solve --help`.".to_owned());
    }
    lines
}

fn worked(question: &Quantity, problem: &Problem) -> Vec<Section> {
    let scenario = &problem.scenario;
    let heading = if problem.questions.len() + problem.compound_questions.len() > 1 {
        format!("Working for {}", scenario.write(question))
    } else if scenario.resolved(question) != *question {
        format!("Working ({})", scenario.observed_in_words())
    } else {
        "Working".to_owned()
    };
    let mut lines = working(question, scenario).lines;
    // Books work in decimals, and a rounded percentage has too few digits to check against theirs.
    if let (Value::Probability(chance), Some(last), None) =
        (scenario.value(question), lines.last_mut(), scenario.table_size())
        && !show::percent(&chance).is_exact()
    {
        let decimal = show::significant(chance.ratio(), 4);
        if !decimal.value.is_one() {
            *last += &format!(" As a decimal, {decimal}.");
        }
    }
    if scenario.value(question) == Value::Open {
        // To assume that things are independent is no way to find out whether they are.
        let asks_a_relation =
            problem.compound_questions.iter().any(|it| matches!(it, CompoundQuestion::Relation(_)));
        let mut remedies = remedies(scenario, question);
        remedies.retain(|it| !asks_a_relation || *it != Remedy::Independent);
        return vec![
            (heading, lines),
            ("What would settle it".to_owned(), remedies.iter().map(ToString::to_string).collect()),
        ];
    }
    vec![(heading, (1..).zip(lines).map(|(number, line)| format!("{number}. {line}")).collect())]
}

fn posteriors(scenario: &Scenario) -> Vec<String> {
    let row = |(name, value): (String, Value)| {
        let share = value.probability()?;
        Some([
            name,
            show::percent(share).to_string(),
            show::short_fraction(share.ratio()).map_or_default(|it| it.text),
        ])
    };
    aligned(json::by_hypothesis(scenario, scenario.evidence()).filter_map(row).collect())
}

/// Rows of a name, a figure and a remark, lined up.
fn aligned(rows: Vec<[String; 3]>) -> Vec<String> {
    let widest =
        rows.iter().map(|[name, figure, _]| name.width() + figure.width()).max().unwrap_or(0);
    let line = |[name, figure, remark]: &[String; 3]| {
        format!(
            "{name}{}{figure}  {remark}",
            " ".repeat(widest + 2 - name.width() - figure.width())
        )
    };
    rows.iter().map(line).collect()
}

/// A table with its names on the left, and each figure under the end of its heading.
fn in_columns(table: &Table) -> Vec<String> {
    let figures = |row: &TableRow| row.cells.iter().flatten().map(|it| it.figure.sign()).collect();
    let body = table.rows.iter().map(|row| (row.name.as_str(), figures(row)));
    let rows: Vec<(&str, Vec<String>)> =
        [("", table.headings.clone())].into_iter().chain(body).collect();
    let names = rows.iter().map(|it| it.0.width()).max().unwrap_or(0);
    let widest = |column: usize| rows.iter().map(|it| it.1[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.headings.len()).map(widest).collect();
    let line = |(name, cells): &(&str, Vec<String>)| {
        let cell = |(text, width): (&String, &usize)| " ".repeat(3 + width - text.width()) + text;
        let cells: String = cells.iter().zip(&widths).map(cell).collect();
        format!("{name}{}{cells}", " ".repeat(names - name.width()))
    };
    rows.iter().map(line).collect()
}

//! A chart as a real drawing, in dark ink on white, for a slide or a handout.
//!
//! Text is anchored at its start, middle or end and is given generous room, so nothing depends on a
//! font's widths.

mod page;
mod pictures;
mod plots;
mod tables;
mod tree;

use crate::chart::{ChartForm, StandaloneChart};
use page::{Align, INK, MARGIN, MUTED, SvgPage, Type, colour};

/// A whole SVG document, with the charts one above another.
pub fn document(charts: &[StandaloneChart]) -> String {
    let mut page = SvgPage::default();
    for (index, chart) in charts.iter().enumerate() {
        page.y += if index == 0 { 0.0 } else { 40.0 };
        section(chart, &mut page);
    }
    let descriptions: Vec<String> =
        charts.iter().map(|it| super::words::chart(&it.chart)).collect();
    page.finish(charts.first().map_or("", title), &descriptions.join(" "))
}

/// A chart that marks no group is not about the question, and speaks for itself.
fn title(whole: &StandaloneChart) -> &str {
    if whole.chart.form.marks_a_group() { &whole.question } else { &whole.chart.title }
}

/// A title, the picture, a key, and the result in a sentence.
fn section(whole: &StandaloneChart, page: &mut SvgPage) {
    let (chart, is_about_the_question) = (&whole.chart, whole.chart.form.marks_a_group());
    page.paragraph(title(whole), Type { size: 26.0, is_bold: true, ..Type::default() });
    let caption = chart.subtitle();
    let subtitle = if caption.is_empty() {
        chart.title.clone()
    } else {
        format!("{} ({caption})", chart.title)
    };
    page.paragraph(
        if is_about_the_question { &subtitle } else { &caption },
        Type { colour: MUTED, ..Type::default() },
    );
    page.y += 24.0;
    draw(&chart.form, page);
    page.y += 30.0;
    let key = whole.key.iter().filter(|_| is_about_the_question && chart.form.needs_a_key());
    for ((role, name), meaning) in key.zip(["count", "are the rest of those in play"]) {
        page.rect([MARGIN, page.y - 7.0, 14.0, 14.0], colour(*role));
        page.text(
            [MARGIN + 24.0, page.y],
            Align::Start,
            &format!("Those with “{name}” {meaning}."),
            Type::default(),
        );
        page.y += 24.0;
    }
    if is_about_the_question {
        page.paragraph(&whole.result, Type { size: 18.0, is_bold: true, colour: INK });
    }
}

fn draw(form: &ChartForm, page: &mut SvgPage) {
    match form {
        ChartForm::Tree(own) => tree::draw(own, page),
        ChartForm::Table(table) => tables::table(table, page),
        ChartForm::Bars(bars, top) => plots::bars(bars, *top, page),
        ChartForm::Plot(plot) => plots::plot(plot, page),
        ChartForm::Mosaic(mosaic) => pictures::mosaic(mosaic, page),
        ChartForm::Crowd(crowd) => pictures::crowd(crowd, page),
        ChartForm::MovingCrowd(crowd) => pictures::crowd(&crowd.key, page),
        ChartForm::Sets(sets) => pictures::sets(sets, page),
        ChartForm::Formula(equations) => tables::formula(equations, page),
        ChartForm::Picture(picture) => page.paragraph(&picture.alt, Type::default()),
        ChartForm::Note(note) => page.paragraph(note, Type::default()),
        ChartForm::Stack(forms) => forms.iter().for_each(|form| {
            draw(form, page);
            page.y += 16.0;
        }),
    }
}

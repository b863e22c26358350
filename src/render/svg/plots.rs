//! The forms with axes: bars and curves.

use super::page::{
    Align, INK, INNER, LINE, MARGIN, PALE, SvgPage, Type, colour, rectangle, visible,
};
use crate::chart::{Bar, Plot, Role, quarter_labels};
use crate::text::clip;

pub(super) const HEIGHT: f64 = 360.0;
pub(super) const LEFT: f64 = MARGIN + 50.0;

/// Lines across at each quarter of `top`, with their labels.
pub(super) fn grid(labels: &[String; 5], width: f64, page: &mut SvgPage) {
    for (quarter, label) in (0..=4).map(f64::from).zip(labels) {
        let y = page.y + HEIGHT * (1.0 - quarter / 4.0);
        page.line(&[[LEFT, y], [LEFT + width, y]], if quarter == 0.0 { LINE } else { PALE }, 1.0);
        page.text([LEFT - 8.0, y], Align::End, label, Type::SMALL);
    }
}

pub(super) fn bars(bars: &[Bar], top: f64, page: &mut SvgPage) {
    let (pitch, base) = ((INNER - 50.0) / bars.len() as f64, page.y + HEIGHT);
    grid(&quarter_labels(top), INNER - 50.0, page);
    for (index, bar) in bars.iter().enumerate() {
        let (x, [least, most]) = (
            LEFT + pitch * (index as f64 + 0.5),
            bar.span.unwrap_or_default().map(|it| visible(it / top, HEIGHT)),
        );
        let upright = |height: f64| [x - pitch * 0.4, base - height, pitch * 0.8, height];
        page.add(
            rectangle(upright(most)).set("fill", colour(bar.mark.role)).set("fill-opacity", 0.3),
        );
        page.rect(upright(least), colour(bar.mark.role));
        if pitch > 44.0 {
            page.text(
                [x, base - most - 11.0],
                Align::Middle,
                &bar.mark.figure.sign(),
                Type::of(bar.mark.role, 14.0).fitting(&bar.mark.figure.sign(), pitch),
            );
        }
        if index % (44.0 / pitch).ceil() as usize == 0 {
            let name = clip(&bar.name, 18);
            page.text(
                [x, base + 16.0],
                Align::Middle,
                &name,
                Type::default().fitting(&name, pitch.max(44.0)),
            );
        }
    }
    page.y = base + 26.0;
}

pub(super) fn plot(plot: &Plot, page: &mut SvgPage) {
    let (width, base) = (INNER - 200.0, page.y + HEIGHT);
    let place = |[along, height]: [f64; 2]| [LEFT + along * width, base - height * HEIGHT];
    grid(&plot.upright.labels(), width, page);
    for (index, (along, label)) in plot.thresholds.iter().enumerate() {
        let [x, top] = place([*along, 1.0]);
        page.line(&[[x, base], [x, top]], INK, 0.75);
        page.text(
            [x + 8.0, top + 14.0 + 20.0 * index as f64],
            Align::Start,
            label,
            Type::default(),
        );
    }
    for (along, label) in &plot.axis.ticks {
        let [x, _] = place([*along, 0.0]);
        page.line(&[[x, base], [x, base + 6.0]], LINE, 1.0);
        page.text([x, base + 18.0], Align::Middle, label, Type::SMALL);
    }
    page.text([LEFT + width / 2.0, base + 42.0], Align::Middle, &plot.axis.title, Type::default());
    for (index, series) in plot.series.iter().enumerate().rev() {
        let (stroke, y) = (
            if series.role == Role::Outside { LINE } else { colour(series.role) },
            page.y + 14.0 + 24.0 * index as f64,
        );
        page.line(
            &series.points.iter().copied().map(place).collect::<Vec<_>>(),
            stroke,
            if series.role == Role::Counted { 3.5 } else { 2.0 },
        );
        let name = clip(&series.name, 26);
        page.text(
            [LEFT + width + 14.0, y],
            Align::Start,
            &name,
            Type { colour: stroke, is_bold: true, size: 14.0 }.fitting(&name, 150.0),
        );
    }
    if let Some((here, figure)) = &plot.here {
        let [x, y] = place(*here);
        page.line(&[[x, base], [x, y], [LEFT, y]], LINE, 0.75);
        page.dot([x, y], 6.0, INK);
        let (x, align) =
            if here[0] < 0.8 { (x + 12.0, Align::Start) } else { (x - 12.0, Align::End) };
        page.text(
            [x, y + if here[1] < 0.05 { -14.0 } else { 8.0 }],
            align,
            &figure.sign(),
            Type::of(Role::Among, 16.0),
        );
    }
    page.y = base + 52.0;
}

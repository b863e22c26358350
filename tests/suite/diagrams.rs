//! Every diagram, in ordinary and awkward cases and at any size.

use bayes_tutor::chart::{Chart, ChartForm};
use bayes_tutor::diagram::{self, DiagramSource, Marking};
use bayes_tutor::lesson::DiagramName;
use bayes_tutor::number::{Probability, Ratio};
use bayes_tutor::render::cells::{Panel, Space};
use bayes_tutor::render::{svg, words};
use bayes_tutor::scenario::Scenario;
use bayes_tutor::tutor::Edit;
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use strum::IntoEnumIterator;
use unicode_width::UnicodeWidthStr;

use crate::problems::{every_problem, posed};
use crate::support::{
    any_scenario, assert_has, counts, course, exact, p, rates, scenario, screen, seeded, table,
};

/// Half of an 80×24 screen, and a quarter of a 140×45 one.
const HALF: (u16, u16) = (38, 8);
const ROOMY: (u16, u16) = (65, 15);

pub fn chart(name: DiagramName, scenario: &Scenario) -> Chart {
    diagram::chart(name, &DiagramSource::new(scenario, &Marking::default()))
}

/// A chart fitted to a size, and checked to be no larger.
pub fn cells(chart: &Chart, (width, height): (u16, u16)) -> Option<Buffer> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let panel = Panel::new(
        chart,
        Space { width: width.into(), height: height.into(), ..Space::default() },
    )?;
    panel.render(Rect::new(0, 0, width, height), &mut buffer);
    assert!(panel.size().width <= width && panel.size().height <= height, "{} spills", chart.title);
    Some(buffer)
}

fn draw(name: DiagramName, scenario: &Scenario, size: (u16, u16)) -> Option<String> {
    Some(screen::text(&cells(&chart(name, scenario), size)?))
}

pub fn drawing(name: DiagramName, scenario: &Scenario) -> String {
    let marking = Marking::default();
    svg::document(&[diagram::standalone(
        name,
        chart(name, scenario),
        &DiagramSource::new(scenario, &marking),
    )])
}

pub fn offered(scenario: &Scenario) -> impl Iterator<Item = DiagramName> {
    DiagramName::iter().filter(|name| name.suits(scenario))
}

#[test]
fn each_diagram_looks_as_it_should() {
    let (disease, smokers) =
        (course().lab_scenario().unwrap(), scenario(counts(&[&[50, 10], &[30, 30]]), 1, &[0]));
    let five = scenario(rates("10% 20% 30% 15%", "90% 50% 10% 30% 2%"), 1000, &[0, 0]);
    for name in DiagramName::iter() {
        let usual = if name.suits(&disease) { &disease } else { &smokers };
        let many = name.check(&five).ok().and_then(|()| draw(name, &five, ROOMY));
        let words = Some(words::chart(&chart(name, usual)));
        let pictures = [draw(name, usual, HALF), draw(name, usual, ROOMY), words, many];
        insta::assert_snapshot!(
            name.as_str(),
            pictures.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
        );
    }
}

#[test]
fn two_clues_have_a_level_and_a_row_each_and_an_open_answer_is_a_range() {
    let two = posed("TWO_TESTS; independent", "P(ill | a & b)");
    let open = posed("P(finance) = 30%; P(suit | finance) = 90%", "P(finance | suit)");
    let pictures = [&two, &open].map(|it| {
        [DiagramName::Tree, DiagramName::Odds].map(|name| draw(name, it, (78, 16)).unwrap())
    });
    insta::assert_snapshot!(pictures.concat().join("\n\n"));
}

#[test]
fn every_kind_of_problem_has_its_diagrams_in_cells_words_and_svg() {
    for scenario in every_problem() {
        for name in offered(&scenario) {
            let chart = chart(name, &scenario);
            assert!(Panel::buffer(&chart).is_some(), "{name} of {:?}", scenario.statements());
            for text in [words::chart(&chart), drawing(name, &scenario)] {
                assert!(
                    !text.is_empty() && !text.contains("NaN") && !text.contains("\"inf"),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn awkward_numbers_still_fit_a_small_screen() {
    let cases = [
        ("1e-6", "80% 10%"),
        ("0", "80% 10%"),
        ("1", "80% 10%"),
        ("1%", "0 0"),
        ("10% 20% 30% 15%", "90% 50% 10% 30% 2%"),
    ];
    for scenario in
        cases.map(|(priors, likelihoods)| scenario(rates(priors, likelihoods), 1000, &[0]))
    {
        for name in offered(&scenario) {
            assert!(
                draw(name, &scenario, (78, 8)).is_some(),
                "{name} of {:?}",
                scenario.statements()
            );
        }
    }
}

#[test]
fn icons_have_a_mark_for_each_of_a_thousand_and_say_when_the_crowd_has_grown() {
    let text = screen::Screen::lab(&course().lab_scenario().unwrap()).press("tab tab tab").text();
    let field: String = text.lines().skip(3).take_while(|it| !it.contains('[')).collect();
    assert_eq!(['●', '○', '▪', '·'].map(|mark| field.matches(mark).count()), [8, 99, 2, 891]);
    let grown = scenario(rates("0.2%", "80% 10%"), 1000, &[0]);
    assert_has(&draw(DiagramName::Icons, &grown, (78, 16)).unwrap(), "crowd ×10");
}

#[test]
fn a_tiny_group_stays_visible_and_a_huge_count_stays_whole() {
    let scenario = scenario(rates("1e-6", "80% 10%"), 1_000_000_000_000, &[0]);
    for name in ["tree", "grid", "icons", "venn", "double-tree"]
        .map(|name| DiagramName::parse(name).unwrap())
    {
        let picture = draw(name, &scenario, (78, 8)).unwrap();
        ["[800,000]", "(99,999,900,000)", "899,999,100,000"]
            .into_iter()
            .for_each(|count| assert_has(&picture, count));
    }
}

#[test]
fn wide_and_long_names_keep_the_columns_in_line() {
    let mut scenario = course().lab_scenario().unwrap();
    let names = [
        (Edit::Rename(0, 0), "病気の人"),
        (Edit::Rename(1, 1), "ne\u{301}gatif"),
        (Edit::Rename(0, 1), &"very ".repeat(30)),
    ];
    for (edit, name) in names {
        scenario = edit.apply(name, &scenario).unwrap();
    }
    let grid = draw(DiagramName::Grid, &scenario, ROOMY).unwrap();
    let uprights: Vec<usize> =
        grid.lines().filter_map(|line| Some(line[..line.find(['│', '┼'])?].width())).collect();
    assert!(uprights.len() > 4 && uprights.iter().all(|x| *x == uprights[0]), "{grid}");
    assert_has(&draw(DiagramName::Tree, &scenario, HALF).unwrap(), "891");
}

#[test]
fn every_diagram_draws_at_the_stated_limits() {
    let share = |part: u64, whole: u64| Probability::of(part, whole).unwrap().ratio().clone();
    let row =
        |h: u64| (0..16).map(|o| if o == h % 16 { share(1, 4) } else { share(1, 20) }).collect();
    let givens = table(&vec![share(1, 128); 128], &(0..128).map(row).collect::<Vec<Vec<Ratio>>>());
    let run: Vec<usize> = (0..1000).map(|index| index % 16).collect();
    for scenario in [scenario(givens.clone(), 1000, &[0]), scenario(givens, 1000, &run)] {
        offered(&scenario)
            .for_each(|name| assert!(draw(name, &scenario, (78, 10)).is_some(), "{name}"));
    }
}

#[test]
fn a_curve_is_true_to_its_very_end_when_other_priors_are_rescaled() {
    let (scenario, marking) =
        (scenario(rates("35% 55%", "1/2 0 1"), 1000, &[0]), Marking::default());
    let mut source = DiagramSource::new(&scenario, &marking);
    source.slider = Some((1, 0));
    let ChartForm::Plot(plot) = diagram::chart(DiagramName::Curve, &source).form else {
        panic!("no plot")
    };
    let heights = || plot.series[0].points.iter().map(|[_, height]| height);
    assert!(heights().count() > 20 && heights().all(|it| (it - 7.0 / 11.0).abs() < 1e-6));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_diagram_panics_or_spills_at_any_size(scenario in any_scenario(), width in 0..150u16, height in 0..30u16) {
        for name in offered(&scenario) {
            let chart = chart(name, &scenario);
            prop_assert!(!words::chart(&chart).contains("NaN"));
            cells(&chart, (width, height));
        }
    }

    #[test]
    fn a_curve_agrees_with_the_exact_engine(prior in 1..100u64, hits in 1..100u64, alarms in 1..100u64, slider in 0..3usize) {
        let (scenario, marking) = (scenario(rates(&format!("{prior}%"), &format!("{hits}% {alarms}%")), 1000, &[0]), Marking::default());
        let mut source = DiagramSource::new(&scenario, &marking);
        source.slider = Some((slider, 0));
        let ChartForm::Plot(plot) = diagram::chart(DiagramName::Curve, &source).form else { panic!("no plot") };
        for [along, height] in plot.series[0].points.iter().step_by(17) {
            let moved = scenario.setting_to(slider, &p(&format!("{along:.9}")).ratio().clone().into()).unwrap();
            prop_assert!((p(&exact(&moved, "P(h0 | o0)")).to_f64() - height).abs() < 1e-4);
        }
    }
}

#[test]
fn a_drawing_of_expected_counts_says_that_its_answer_is_not_from_them() {
    let table = scenario(counts(&[&[50, 10], &[30, 30]]), 1, &[0]);
    let says_so = |name| drawing(name, &table).contains("what independence would give");
    assert!(says_so(DiagramName::GridExpected) && !says_so(DiagramName::Grid));
}

#[test]
fn a_drawing_has_a_key_for_blue_only_if_it_marks_that_group() {
    let scenario = crate::support::course().lab_scenario().unwrap();
    for (name, has_key) in
        [("tree", true), ("table", true), ("curve", false), ("odds", false), ("levers", false)]
    {
        assert_eq!(
            chart(DiagramName::parse(name).unwrap(), &scenario).form.needs_a_key(),
            has_key,
            "{name}"
        );
    }
}

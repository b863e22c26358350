//! Pinning, aiming for a result, and ranking the givens.

use bayes_tutor::engine::{RateCurve, Sweep};
use bayes_tutor::lesson::DiagramName;
use bayes_tutor::number::{Ratio, show};
use bayes_tutor::render::words;
use bayes_tutor::scenario::{Scenario, SliderSolution};
use proptest::prelude::*;

use crate::diagrams::chart;
use crate::problems::posed;
use crate::support::screen::Screen;
use crate::support::{Home, any_scenario, assert_has, counts, course, exact, p, scenario, seeded};

fn screening() -> Scenario {
    course().lab_scenario().unwrap()
}

#[test]
fn a_pin_shows_both_states_until_it_is_taken_out() {
    let mut screen = Screen::lab(&screening());
    let before = screen.text();
    insta::assert_snapshot!("pinned", screen.press("p 5 enter").text());
    assert_has(&screen.press("p").text(), "pinned ");
    assert!(!screen.text().contains("7.5%"));
    assert_eq!(screen.press("p r").text(), before);
}

#[test]
fn every_diagram_that_can_stand_in_a_pair_has_its_pinned_twin() {
    let mut screen = Screen::lab(&screening()).sized(160, 45);
    screen.press("p right");
    for _ in 0..12 {
        let text = screen.press("tab").text();
        assert!(text.contains("Now: ") && text.contains("Pinned: "), "{text}");
    }
}

#[test]
fn aiming_moves_the_selected_slider_and_can_be_undone() {
    let mut screen = Screen::lab(&screening());
    let value = |screen: &Screen, quantity| exact(screen.app.scenario().unwrap(), quantity);
    assert_has(
        &screen.press("= 50 enter").text(),
        "“Base rate” at exactly 1/9 (≈11.1%) gives 50%.",
    );
    assert_eq!(value(&screen, "P(sick)"), "1/9");
    assert_eq!(value(screen.press("u down down = 1/2 enter"), "P(positive | healthy)"), "4/495");
    assert_has(&screen.press("u up = 50 enter").text(), "The nearest is ≈9.2%, at 100%.");
    assert_eq!(value(&screen, "P(positive | sick)"), "4/5");
}

#[test]
fn aiming_copes_with_runs_counts_ratios_peaks_and_edges() {
    let rates = "P(a) = 10%; P(b | a) = 80%; P(b | not a) = 20%";
    let cases = [
        (rates, "P(a | b, b)", 2, "50%", "exact 4/15"),
        (rates, "P(a | b, b)", 2, "60%", "rounded 0.217732"),
        (rates, "P(b*900 | a)", 1, "1%", "rounded 0.99489621"),
        (rates, "P(b, not b)", 1, "16.9%", "exact 1/2"),
        (rates, "P(b, not b)", 1, "30%", "out 1/2"),
        (rates, "P(a | b*100, (not b)*100)", 2, "10%", "exact 1/5"),
        (rates, "P(a | b*100, (not b)*100)", 0, "1/3", "exact 1/3"),
        (rates, "P(a | b*61, (not b)*59)", 0, "50%", "exact 1/17"),
        (rates, "P(b*90, (not b)*30 | a)", 1, "1%", "out 3/4"),
        (rates, "P(b*200 | a)", 0, "1%", "out 1/10"),
        (rates, "P(a | b*100, (not b)*100)", 1, "20%", "rounded 0.797821"),
        (rates, "P(a | b*200)", 2, "1%", "rounded 0.809649"),
        (rates, "P(a | b*200)", 1, "1 - 1/10^20", "rounded 0.254566"),
        (rates, "P(a | b*100, (not b)*100)", 2, "1/10^3", "rounded 0.213147"),
        (rates, "P(a | b*100, (not b)*100)", 2, "1/10^30", "out 1/2"),
        // Only a prior within 10^-54 of certainty would do these.
        (rates, "P(a | (not b)*90)", 0, "50%", "too extreme"),
        (rates, "P(a | (not b)*120)", 0, "50%", "too extreme"),
        (rates, "P(a | b*120)", 0, "50%", "too extreme"),
        (rates, "P(b*200)", 1, "50%", "out 1"),
        ("P(a) = 10%; LR(b | a) = 2", "P(a | b)", 1, "50%", "exact 9"),
        ("P(a) = 50%; k: a in 100", "P(k = 37 or k = 60)", 0, "8.2%", "rounded 0.37481"),
        ("P(a) = 50%; k: a in 1000", "P(k = 130 or k = 500)", 0, "3.5%", "rounded 0.133975"),
        ("N(a) = 4; N() = 10; without replacement; k: a in 3", "P(k = 2)", 1, "0%", "exact 4"),
        ("N(a) = 3; N(not a) = 7", "P(a)", 0, "50%", "exact 7"),
        ("N(a) = 3; N(not a) = 7", "P(a)", 0, "45%", "rounded 6"),
        ("N(a) = 3; N(not a) = 7", "P(a)", 1, "3/400000000003", "exact 400000000000"),
        // Anywhere between the ends, the answer is open.
        ("P(a) = 100%; P(b) = 70%", "P(a & b)", 0, "50%", "out 1"),
        ("P(a) = 40%; P(b) = 50%; P(a & b) = 10%", "P(a | b)", 2, "78%", "exact 39/100"),
        ("P(a) = 40%; P(b) = 50%; P(a & b) = 10%", "P(a | b)", 2, "90%", "out 2/5"),
    ];
    for (statements, question, slider, target, wanted) in cases {
        let found = match posed(statements, question).aim(slider, p(target).ratio()).unwrap() {
            SliderSolution::Exact(number) => format!("exact {}", show::exact(&number.value)),
            SliderSolution::Rounded(number) => {
                format!("rounded {}", show::decimal(&number.value, 12))
            }
            SliderSolution::OutOfReach(number) => format!("out {}", show::exact(&number.value)),
            SliderSolution::TooExtreme => "too extreme".to_owned(),
        };
        assert_eq!(found, wanted, "{question} at {target}");
    }
}

#[test]
fn levers_are_ranked_by_their_swing_and_say_their_rule() {
    let said = words::chart(&chart(DiagramName::Levers, &screening()));
    let wanted = "Row Base rate: halved ≈3.9%, doubled ≈13.9%. Row False alarms: halved ≈13.3%, doubled ≈4.3%. \
        Row Sensitivity: halved ≈6.3%, doubled ≈8.2%. The answer with each given's odds halved";
    assert_has(&said, wanted);
}

#[test]
fn a_curve_in_words_never_rounds_to_a_certainty_or_hides_that_it_rounds() {
    let curve = |question| {
        let rates = "P(a) = 1/20000; P(b | a) = 99%; P(b | not a) = 0.1%";
        words::chart(&chart(DiagramName::Curve, &posed(rates, question)))
    };
    assert_has(&curve("P(a | b*6)"), "at 1 in 1,000,000 it is >99.9999%");
    assert_has(&curve("P(a | b*2)"), "at 1% it is ≈99.99%; at 100% it is 100%");
    assert_has(&curve("P(a | (not b)*3)"), "at 1 in 1,000,000 it is ≈1 in 997,000,000,000");
}

#[test]
fn pinned_curves_share_an_axis_and_a_rate_near_certainty_gets_room() {
    let rates = "P(a) = 1/20000; P(b | a) = 99%; P(not b | not a) = 99.9%";
    let mut screen = Screen::lab(&posed(rates, "P(a | b)")).sized(140, 45);
    let text = screen.press("p 5 enter tab tab tab tab tab tab").text();
    assert_eq!(text.matches("log scale").count(), 2, "{text}");
    assert_has(&screen.press("down down").text(), "99.99%");
}

#[test]
fn the_plain_lab_pins_and_aims_too() {
    let said = Home::new().feed("lab --plain", "pin\naim base rate 50%\n").out;
    ["exactly 1/9", "pinned, at 1%: ≈7.5%, now: 50%", "Pinned: Tree"]
        .into_iter()
        .for_each(|it| assert_has(&said, it));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_curve_passes_through_the_exact_answers(scenario in any_scenario(), slider: prop::sample::Index, run in prop::collection::vec(any::<prop::sample::Index>(), 0..40), percent in 1..100u8) {
        let outcomes = scenario.observable();
        let scenario = scenario.observing(&run.iter().map(|it| *it.get(&outcomes)).collect::<Vec<_>>()).unwrap();
        let slider = slider.index(scenario.sliders().len());
        let Some(rate) = scenario.sliders()[slider].quantity.chance() else { return Ok(()) };
        let model_at = |number: &_| Some(scenario.moved(slider, number)?.into_model());
        let curves = RateCurve::each(scenario.model(), rate, &[(&scenario.focus()).into()], &model_at);
        let exact = scenario.moved(slider, &(Ratio::from(percent) / Ratio::from(100u8)).into()).and_then(|it| it.result());
        prop_assume!(curves.is_some() && exact.is_some());
        let log_odds = curves.unwrap()[0].log_odds([percent, 100 - percent].map(|it| f64::from(it).log10() - 2.0)).unwrap();
        let (drawn, exact) = (1.0 / (1.0 + 10f64.powf(-log_odds)), exact.unwrap().to_f64().value());
        // The other shares of a row are kept to six digits.
        prop_assert!((drawn - exact).abs() <= 1e-3 * exact, "{drawn} for {exact}");
    }

    #[test]
    fn the_curve_of_a_count_agrees_with_the_exact_engine(
        cells in prop::collection::vec(prop::array::uniform3(0..40u64), 2..5),
        observed in prop::collection::vec(0..3usize, 2..6),
        slider: prop::sample::Index,
        count in 0..200u64,
    ) {
        let scenario = scenario(counts(&cells.iter().map(|it| &it[..]).collect::<Vec<_>>()), 1, &observed);
        let slider = slider.index(scenario.sliders().len());
        let model_at = |number: &_| Some(scenario.moved(slider, number)?.into_model());
        let axis = (&(|along| if along > 0.0 { count as f64 } else { 0.0 }) as &dyn Fn(f64) -> f64, &[][..]);
        let sweep = Sweep::new(scenario.model(), &scenario.sliders()[slider].quantity, &[scenario.focus()], axis, &model_at);
        let exact = scenario.moved(slider, &Ratio::from(count).into()).and_then(|it| it.result());
        prop_assume!(exact.is_some() && sweep.is_ok());
        let (sweep, exact) = (sweep.unwrap(), exact.unwrap().to_f64().value());
        let drawn = sweep.at(0, count as f64).unwrap();
        prop_assert!((drawn - exact).abs() <= 1e-9 * exact, "{drawn} for {exact}");
    }

    #[test]
    fn a_count_is_aimed_alike_in_a_small_problem_and_a_large_one(
        cells in prop::array::uniform4(0..60u64),
        run in prop::collection::vec(0..2usize, 1..6),
        slider in 0..4usize,
        percent in 1..100u8,
    ) {
        // Rows with nobody in them change no answer, and make a problem large.
        let [small, large] = [0, 50].map(|empty| {
            let rows = [vec![&cells[..2], &cells[2..]], vec![&[0, 0][..]; empty]].concat();
            scenario(counts(&rows), 1, &run)
        });
        prop_assert!(large.is_large() && !small.is_large());
        let target = Ratio::from(percent) / Ratio::from(100u8);
        let outcome = |scenario: &Scenario| {
            let (is_reached, number) = match scenario.aim(slider, &target)? {
                SliderSolution::Exact(number) | SliderSolution::Rounded(number) => (true, number),
                SliderSolution::OutOfReach(number) => (false, number),
                SliderSolution::TooExtreme => panic!("a count is never too extreme"),
            };
            Some((is_reached, (scenario.moved(slider, &number)?.result()? - &target).to_f64().value().abs()))
        };
        let (Some(small), Some(large)) = (outcome(&small), outcome(&large)) else { return Err(TestCaseError::reject("it has no answer")) };
        prop_assert!(small.0 == large.0 && (small.1 - large.1).abs() < 1e-3, "{small:?} and {large:?}");
    }

    #[test]
    fn a_result_that_some_setting_gives_is_always_reached(scenario in any_scenario(), slider: prop::sample::Index, along in 0.0..1.0f64) {
        let slider = slider.index(scenario.sliders().len());
        let target = scenario.moved(slider, &scenario.track(slider, 50).at(along)).and_then(|it| it.result());
        prop_assume!(target.is_some());
        let (aim, target) = (scenario.aim(slider, target.as_ref().unwrap()).unwrap(), target.unwrap());
        let gap = |number| (scenario.moved(slider, number).unwrap().result().unwrap() - &target).to_f64().value().abs();
        match &aim {
            SliderSolution::Exact(number) => prop_assert_eq!(scenario.moved(slider, number).unwrap().result(), Some(target.clone())),
            SliderSolution::Rounded(number) | SliderSolution::OutOfReach(number) => prop_assert!(gap(number) < 1e-5 && target != Ratio::ZERO, "{aim:?}"),
            SliderSolution::TooExtreme => prop_assert!(false, "a slider's own stop is not extreme"),
        }
    }
}

#[test]
fn undoing_leaves_the_selected_slider_selected() {
    let mut screen = Screen::lab(&screening());
    assert_has(&screen.press("right down down u =").text(), "Move “False alarms”");
    assert_has(&screen.press("esc up U =").text(), "Move “Sensitivity”");
}

#[test]
fn the_lab_says_when_it_takes_repeats_to_be_independent() {
    let mut screen = Screen::lab(&screening());
    assert!(!screen.text().contains("independent"));
    assert_has(&screen.press("+").text(), "if repeats are independent");
}

#[test]
fn a_pin_is_kept_with_its_problem_by_name_and_from_one_day_to_the_next() {
    let home = Home::new();
    home.feed("lab --plain", "pin\nset 1 5%\nsave\nmine\n");
    for command in ["lab --plain", "lab mine --plain"] {
        assert_has(&home.feed(command, "").out, "pinned, at 1%: ≈7.5%, now: ≈29.6%");
    }
    home.feed("lab --plain", "pin\npin\n");
    assert!(!home.feed("lab --plain", "").out.contains("pinned"));
}

#[test]
fn a_pin_stays_with_its_own_problem_through_undo() {
    let mut screen = Screen::lab(&screening());
    screen.press("p right e");
    let at = |screen: &mut Screen, item: &str| {
        let text = screen.text();
        let row = |wanted: &str| text.lines().position(|line| line.contains(wanted)).unwrap();
        "down ".repeat(row(item) - row("│ ▸")) + "enter"
    };
    let keys = at(&mut screen, "lesson");
    assert!(!screen.press(&keys).press("enter enter").text().contains("pinned"));
    assert_has(&screen.press("u").text(), "pinned, at 1%");
    assert!(!screen.press("U").text().contains("pinned"));
    assert_has(&screen.press("u +").text(), "pinned P(sick");
}

#[test]
fn draws_without_replacement_and_a_likelihood_ratio_have_whole_curves() {
    let curve = |statements, question| {
        words::chart(&chart(DiagramName::Curve, &posed(statements, question)))
    };
    assert_has(
        &curve("N(red) = 4; N(not red) = 6; without replacement", "P(red, red)"),
        "at 6 it is ≈22.7%",
    );
    assert_has(
        &curve("P(a) = 10%; LR(b | a) = 6", "P(a | b)"),
        "at 25% it is ≈66.7%; at 50% it is ≈85.7%",
    );
}

#[test]
fn a_bare_number_aims_at_odds_to_one_however_it_is_written() {
    for (typed, result) in
        [("3", "3:1"), ("0.5", "1:2"), ("0,5", "1:2"), ("1,000", "1,000:1"), ("50%", "1:1")]
    {
        let mut screen = Screen::lab(&posed("odds(a) = 1:4; LR(b | a) = 6", "odds(a | b)"));
        assert_has(
            &screen.press(&format!("down = {typed} enter")).text(),
            &format!("gives {result}."),
        );
    }
}

#[test]
fn a_saved_drawing_has_both_sides_of_a_pin_and_says_what_repeats_assume() {
    let home = Home::new();
    assert!(home.feed("lab --plain", "pin\nset 1 5%\nsave\nboth.svg\n").ok);
    let drawing = home.read("both.svg");
    for wanted in ["Now: Tree", "29.6%", "Pinned: Tree", "7.5%"] {
        assert_has(&drawing, wanted);
    }
    assert!(!drawing.contains("if repeats are independent"));
    assert!(home.run("solve disease-test 'P(sick | positive, positive)' --svg twice.svg").ok);
    assert_has(&home.read("twice.svg"), "if repeats are independent");
}

#[test]
fn an_open_answer_cannot_be_aimed() {
    let mut screen = Screen::lab(&posed("P(A) = 0.4; P(B) = 0.5", "P(A & B)"));
    assert_has(&screen.press("= 20 enter").text(), "leave the answer open");
    assert_eq!(exact(screen.app.scenario().unwrap(), "P(A)"), "2/5");
}

#[test]
fn a_curve_is_not_guessed_from_a_handful_of_points() {
    let curve = |draws: usize| {
        let statements = format!("P(a | h) = 60%; P(a | not h) = 50%; P(h) = 30%; k: a in {draws}");
        words::chart(&chart(DiagramName::Curve, &posed(&statements, "P(h | k > 5)")))
    };
    assert_has(&curve(500), "too large");
    assert_has(&curve(10), "at 50% it is ≈30%");
    assert!(!curve(10).contains("too large"));
}

#[test]
fn the_largest_table_of_counts_has_a_curve_after_a_run() {
    let table = counts(&vec![&[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3][..]; 128]);
    let chart = chart(DiagramName::Curve, &scenario(table, 1, &[0, 1, 0]));
    assert!(
        matches!(chart.form, bayes_tutor::chart::ChartForm::Plot(_)),
        "{}",
        words::chart(&chart)
    );
}

#[test]
fn a_count_can_be_aimed_at_a_near_certainty() {
    // The odds are (n + 10)/40 × (4n/(n + 10))^100, which passes 10^20 between n = 6 and n = 7.
    let run = scenario(counts(&[&[30, 10], &[10, 30]]), 1, &[0; 100]);
    let target = p("1 - 1/10^20").ratio().clone();
    assert_eq!(run.aim(0, &target), Some(SliderSolution::Rounded(Ratio::from(7u8).into())));
}

#[test]
fn a_mean_is_aimed_exactly_on_either_side_of_zero() {
    for (values, target, wanted) in [("1 to 3", "2", "5/13"), ("-1 to 1", "-0.5", "9/13")] {
        let mut screen =
            Screen::lab(&posed(&format!("x: {values}; P(x) = 20%, 30%, 50%"), "mean(x)"));
        assert_has(
            &screen.press(&format!("= {target} enter")).text(),
            &format!("at exactly {wanted}"),
        );
    }
}

#[test]
fn a_mean_after_a_long_run_is_aimed_as_exactly_as_any() {
    let givens = "x: -1, 0, 4; flip: heads, tails; P(x) = 20%, 30%, 50%; \
        P(heads | x = -1) = 48%; P(heads | x = 0) = 50%; P(heads | x = 4) = 53%";
    let run: Vec<_> = (0..120).map(|at| (1, at % 2)).collect();
    let large = posed(givens, "mean(x | observed)").observing(&run).unwrap();
    assert!(large.is_large());
    let mean_at = |slider, number: &_| large.moved(slider, number).unwrap().result().unwrap();
    for slider in 0..large.sliders().len() {
        let target = mean_at(slider, &p("4/9").ratio().clone().into());
        match large.aim(slider, &target).unwrap() {
            SliderSolution::Exact(number) => assert_eq!(mean_at(slider, &number), target),
            // A likelihood has a second solution across the peak, which may be the nearer.
            SliderSolution::Rounded(number) if slider >= large.sliders().len() - 3 => {
                assert!((mean_at(slider, &number) - target).to_f64().value().abs() < 1e-4)
            }
            other => panic!("slider {slider}: {other:?}"),
        }
    }
    let beyond = large.aim(0, &(Ratio::from(39u8) / Ratio::from(10u8)));
    assert_eq!(beyond, Some(SliderSolution::OutOfReach(Ratio::ZERO.into())));
}

#[test]
fn a_count_out_of_reach_is_the_very_nearest() {
    let nearest = |rows: &[&[u64]], observed: &[usize], slider, target: &str| match scenario(
        counts(rows),
        1,
        observed,
    )
    .aim(slider, p(target).ratio())
    {
        Some(SliderSolution::OutOfReach(number)) => show::exact(&number.value),
        other => panic!("{other:?}"),
    };
    assert_eq!(nearest(&[&[980, 992], &[923, 862]], &[0, 1, 1], 2, "10%"), "862");
    // Here the result is tiny wherever the slider stands, and is largest with none in that cell.
    let rows = [vec![&[1, 1_000_000, 50][..]], vec![&[30, 1, 1][..]; 40]].concat();
    assert_eq!(nearest(&rows, &[0, 0, 0], 2, "55%"), "0");
}

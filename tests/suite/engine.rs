//! Laws that hold for every model, and the sliders that move one.

use bayes_tutor::engine::{GivenValue, WhyNoChiSquare};
use bayes_tutor::number::{Count, Probability, Ratio, show, sum};
use bayes_tutor::scenario::{Scenario, UpOrDown, round_shares};
use bayes_tutor::tutor::{ScenarioChange, ScenarioSandbox, SliderMove};
use proptest::prelude::*;

use crate::support::{
    any_scenario, assert_counts_add_up, counts, exact, headcount, lesson, observing, p, quantity,
    rates, scenario, seeded, shares, table,
};

fn ratio(scenario: &Scenario, text: &str) -> Option<Ratio> {
    scenario.value(&quantity(scenario, text)).to_ratio()
}

fn posteriors(scenario: &Scenario) -> Option<Vec<Ratio>> {
    let hypotheses = 0..scenario.table_size().unwrap().0;
    hypotheses.map(|index| ratio(scenario, &format!("P(h{index} | observed)"))).collect()
}

fn settings(scenario: &Scenario) -> Vec<Ratio> {
    (0..scenario.sliders().len()).map(|slider| scenario.setting(slider).value).collect()
}

fn sandbox(scenario: &Scenario) -> ScenarioSandbox {
    ScenarioSandbox::new(vec![scenario.clone()], false)
}

fn number(text: &str) -> GivenValue {
    p(text).ratio().clone().into()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn posteriors_total_one_or_the_evidence_is_impossible(scenario in any_scenario()) {
        let is_possible = ratio(&scenario, "P(observed)").is_some_and(|it| it > Ratio::ZERO);
        prop_assert_eq!(posteriors(&scenario).map(|all| sum(&all)), is_possible.then_some(Ratio::ONE));
    }

    #[test]
    fn both_trees_give_the_same_joint(scenario in any_scenario()) {
        let share = |text| ratio(&scenario, text).unwrap_or(Ratio::ZERO);
        prop_assert_eq!(share("P(h1)") * share("P(observed | h1)"), share("P(h1 & observed)"));
        prop_assert_eq!(share("P(observed)") * share("P(h1 | observed)"), share("P(h1 & observed)"));
    }

    #[test]
    fn observations_multiply_in_one_at_a_time_in_any_order(priors in shares(3), rows in prop::collection::vec(shares(3), 3), seen in prop::collection::vec(0..3usize, 0..6)) {
        let update = |priors: Vec<Ratio>, outcome: &usize| posteriors(&scenario(table(&priors, &rows), 1, &[*outcome]));
        let at_once = posteriors(&scenario(table(&priors, &rows), 1, &seen));
        prop_assert_eq!(at_once, seen.iter().rev().try_fold(priors, update));
    }

    #[test]
    fn equal_likelihoods_leave_the_prior_alone(priors in shares(4), row in shares(3), seen in prop::collection::vec(0..3usize, 0..9)) {
        prop_assume!(seen.iter().all(|outcome| row[*outcome] > Ratio::ZERO));
        prop_assert_eq!(posteriors(&scenario(table(&priors, &vec![row; 4]), 100, &seen)), Some(priors));
    }

    #[test]
    fn shown_counts_add_up_and_each_is_within_one_of_the_truth(scenario in any_scenario()) {
        assert_counts_add_up(&scenario);
        let scenario = observing(&scenario, &[0]);
        let split = scenario.split();
        let cells = split.hypotheses.iter().flat_map(|row| split.outcomes.iter().map(|column| row.event.and(&column.event)));
        for group in cells.chain(split.hypotheses.iter().chain(&split.outcomes).map(|it| it.event.clone())) {
            let share = scenario.value(&group.overall().into()).to_ratio().unwrap_or(Ratio::ZERO);
            let (truth, count) = (&share * Ratio::from(scenario.crowd()), headcount(&scenario, &group).unwrap());
            prop_assert!([truth.floor(), truth.ceil()].contains(&count.number.into()), "{:?} for {}", count, truth);
            prop_assert_eq!(count.exact, truth.fract().is_zero());
            prop_assert!(share.is_zero() || count.number > 0 || scenario.crowd() > 100_000_000_000);
        }
    }

    #[test]
    fn right_then_left_returns_to_the_start(scenario in any_scenario(), slider in any::<prop::sample::Index>()) {
        let slider = slider.index(scenario.sliders().len());
        for ways in [[UpOrDown::Up, UpOrDown::Down], [UpOrDown::Down, UpOrDown::Up]] {
            let (mut sandbox, [there, back]) = (sandbox(&scenario), ways.map(|it| ScenarioChange::Slide(slider, SliderMove::By(it, 1))));
            if sandbox.adjust(&there).is_ok() && settings(sandbox.scenario()) != settings(&scenario) {
                sandbox.adjust(&back).unwrap();
            }
            prop_assert_eq!(settings(sandbox.scenario()), settings(&scenario));
        }
    }

    #[test]
    fn rescaled_shares_total_one_and_stay_short(start in shares(5), moves in prop::collection::vec((0..4usize, 0..63usize), 1..40)) {
        let mut scenario = scenario(table(&start, &vec![vec![Ratio::ONE, Ratio::ZERO]; 5]), 1, &[]);
        for (slider, stop) in moves {
            scenario = scenario.setting_to(slider, &round_shares()[stop].clone().into()).unwrap();
            let priors = posteriors(&scenario).unwrap();
            prop_assert_eq!((&priors[slider], sum(&priors)), (&round_shares()[stop], Ratio::ONE));
        }
        prop_assert!(settings(&scenario).iter().all(|share| show::exact(share).len() < 120));
    }

    #[test]
    fn notation_that_is_read_can_be_written_and_read_again(
        text in "(P|N|odds|LR|expected|seen|chi2)\\(((not )?(h0|H1|h2|o0|o1|observed|\\PC) ?[&|,]? ?){0,4}\\)"
    ) {
        let scenario = scenario(rates("20% 30%", "10% 50% 0"), 1000, &[0, 1]);
        if let Ok(read) = scenario.vocabulary().parse(&text) {
            let again = quantity(&scenario, &scenario.vocabulary().write(&read));
            prop_assert_eq!(scenario.value(&again), scenario.value(&read));
        }
    }
}

#[test]
fn impossible_evidence_is_a_value_and_likelihoods_outlive_a_zero_prior() {
    let scenario = scenario(rates("0", "80% 0"), 1000, &[0]);
    assert_eq!(exact(&scenario, "P(h0 | o0)"), "undefined");
    assert_eq!(exact(&scenario, "P(o0 | h0)"), "4/5");
    assert_eq!(exact(&scenario, "LR(o0)"), "infinite");
}

#[test]
fn the_crowd_grows_by_tens_only_as_far_as_it_must() {
    let crowd = |prior| scenario(rates(prior, "80% 10%"), 1000, &[0]).crowd();
    assert_eq!(
        ["1%", "0.5%", "0.2%", "1e-6", "0"].map(crowd),
        [1000, 1000, 10_000, 10_000_000, 1000]
    );
}

#[test]
fn a_typed_value_stays_among_the_stops() {
    let mut sandbox = sandbox(&scenario(rates("1%", "80% 10%"), 1000, &[0]));
    for movement in [
        SliderMove::To(number("1/9")),
        SliderMove::By(UpOrDown::Up, 3),
        SliderMove::By(UpOrDown::Down, 3),
    ] {
        sandbox.adjust(&ScenarioChange::Slide(0, movement)).unwrap();
    }
    assert_eq!(exact(sandbox.scenario(), "P(h0)"), "1/9");
}

#[test]
fn a_slider_stops_before_the_givens_contradict_each_other() {
    let mut sandbox = sandbox(lesson("rain-summer").steps()[0].scenario());
    assert!(sandbox.adjust(&ScenarioChange::Slide(0, SliderMove::Along(1.0))).is_err());
    assert_eq!(exact(sandbox.scenario(), "P(summer)"), "3/5");
}

#[test]
fn the_limits_are_known_before_the_work_is_done() {
    let long = scenario(rates("1%", "0.123456789012345678901234567891 10%"), 1000, &[0]);
    let refusal = |times| long.observing(&vec![(1, 0); times]).err().map(|it| it.reason);
    assert_eq!(refusal(330), None);
    crate::support::assert_has(&refusal(340).unwrap(), "10,000 digits");
    crate::support::assert_has(&refusal(1001).unwrap(), "1,000");
}

#[test]
fn the_test_of_independence_keeps_tiny_p_values_and_knows_its_limits() {
    let test = |rows: &[&[u64]]| scenario(counts(rows), 1, &[0]).independence_test().cloned();
    // With two degrees of freedom, the tail is exactly exp(−χ²/2).
    let strong = test(&[&[500, 0], &[0, 250], &[0, 250]]).unwrap();
    assert_eq!((show::exact(&strong.chi_square).as_str(), strong.df), ("1000", 2));
    assert!((strong.p_value / (-500f64).exp() - 1.0).abs() < 1e-9);
    assert!(strong.reliable && !test(&[&[2, 5], &[4, 3]]).unwrap().reliable);
    assert_eq!(test(&[&[10, 20], &[20, 40]]).unwrap().p_value, 1.0);
    assert_eq!(test(&[&[0, 0], &[4, 3]]).err(), Some(WhyNoChiSquare::EmptyLine));
}

#[test]
fn random_draws_approach_the_exact_answer_and_never_draw_the_impossible() {
    let doors = lesson("three-doors");
    let mut sandbox =
        sandbox(doors.steps()[doors.position("crowd").unwrap()].scenario()).with_seed(5);
    (0..20).for_each(|_| drop(sandbox.adjust(&ScenarioChange::Draw(1000)).unwrap()));
    let (drawn, opened) = (sandbox.sample().unwrap(), sandbox.scenario().split().seen);
    assert_eq!((drawn.iter().flatten().sum::<u64>(), drawn[2][opened]), (20_000, 0));
    let wins = Probability::of(drawn[1][opened], drawn[0][opened] + drawn[1][opened]).unwrap();
    assert!((wins.to_f64() - 2.0 / 3.0).abs() < 0.015);
}

#[test]
fn counts_add_up_where_some_are_open_and_where_the_news_is_an_or() {
    let problems = [
        ("P(a) = 15%; P(b | not a) = 15%", "P(a | b)"),
        ("P(a) = 12.55%; P(b | a) = 50%", "P(a | b)"),
        ("P(a) = 25%; P(b | a) = 10%; P(b | not a) = 10%", "P(a | a or b)"),
    ];
    for (statements, question) in problems {
        for crowd in [100, 101, 1000] {
            let scenario = crate::problems::posed(statements, question);
            crate::support::assert_counts_add_up(
                &scenario.with_population(Count::capped(crowd)).unwrap(),
            );
        }
    }
}

#[test]
fn a_group_that_is_whole_stays_whole_when_its_parts_are_rounded() {
    for population in 1..300 {
        assert_counts_add_up(&scenario(rates("1/18", "25% 1/7"), population * 128, &[0, 0, 0]));
        assert_counts_add_up(&scenario(rates("45%", "1/3 3/5"), population, &[0, 1, 0]));
    }
}

#[test]
fn a_share_that_is_squeezed_again_and_again_can_still_be_read_back() {
    let mut scenario = scenario(rates("25% 25% 25%", "1 1 1 1"), 1, &[]);
    for slider in [0, 1].repeat(10) {
        scenario = scenario.setting_to(slider, &p("99.9999%").ratio().clone().into()).unwrap();
    }
    let last = &settings(&scenario)[2];
    assert!(!last.is_zero() && p(&show::exact(last)).ratio() == last);
}

#[test]
fn a_run_from_rows_with_unrelated_totals_is_exact() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut rows: Vec<[u64; 3]> =
        (0..60).map(|_| [(); 3].map(|()| rng.u64(1..1_000_000))).collect();
    (rows[1], rows[2]) = ([0, 5, 5], [0; 3]);
    let run =
        scenario(counts(&rows.iter().map(|it| &it[..]).collect::<Vec<_>>()), 1, &[0, 2, 0, 0]);
    // A row has its total for a prior, and draws its first count three times and its last once.
    let weight = |row: &[u64; 3]| {
        let ([first, _, last], total) =
            (row.map(Ratio::from), Ratio::from(row.iter().sum::<u64>().max(1)));
        first.pow(3) * last / total.pow(3)
    };
    let weights: Vec<Ratio> = rows.iter().map(weight).collect();
    assert_eq!(run.result(), Some(&weights[0] / bayes_tutor::number::sum(&weights)));
}

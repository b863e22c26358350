//! Working can be copied: every line follows from the figures that are printed in it.

use bayes_tutor::chart::{ChartForm, Equation, Factor, Product};
use bayes_tutor::diagram::{self, DiagramSource, Marking};
use bayes_tutor::engine::Value;
use bayes_tutor::lesson::DiagramName;
use bayes_tutor::number::{
    Exactness, Figure, Probability, Ratio, power_of_ten, read_number, show, sum,
};
use bayes_tutor::scenario::Scenario;
use bayes_tutor::tutor::working;
use fastrand::Rng;
use proptest::prelude::*;

use crate::enumeration::{any_givens, any_network, any_question};
use crate::problems::{every_problem, posed};
use crate::support::{any_scenario, lessons, seeded};

/// The value of printed arithmetic, and half a unit in its last place if it is a lone decimal.
fn read(text: &str) -> (Ratio, Ratio) {
    // The nought tells the reader that points are decimal points.
    let value =
        read_number(&format!("{text} + 0.0")).unwrap_or_else(|error| panic!("`{text}`: {error}"));
    let (digits, exponent) =
        text.trim_end_matches('%').split_once("×10^").unwrap_or((text.trim_end_matches('%'), "0"));
    let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len()) as isize;
    let places =
        places + if text.ends_with('%') { 2 } else { 0 } - exponent.parse::<isize>().unwrap_or(0);
    (value, power_of_ten(-places) / Ratio::from(2))
}

/// A product can be longer than a field takes, so its factors are read one at a time.
fn calculate(expression: &str) -> Ratio {
    if expression.contains(['+', '−', '÷']) {
        return read(expression).0;
    }
    expression.split(" × ").fold(Ratio::ONE, |product, factor| product * read(factor).0)
}

/// Redoes each calculation as a student with a calculator would, and returns how many there were.
pub fn redo(scenario: &Scenario) -> usize {
    let worked = working(scenario.question(), scenario);
    let page = worked.lines.join("\n");
    for sum in &worked.calculations {
        assert!(page.contains(&sum.expression) && page.contains(&sum.result.text), "{page}");
        let (left, (right, slack)) =
            (calculate(&sum.expression), read(&sum.result.text.replace(',', "")));
        let follows = match sum.result.relation {
            Exactness::Exact => left == right,
            Exactness::Rounded => &left - &right <= slack && &right - &left <= slack,
            Exactness::Above => left > right,
            Exactness::Below => left < right,
        };
        assert!(follows, "{} is not {}:\n{page}", sum.expression, sum.result);
    }
    if let Value::Probability(_) = scenario.value(scenario.question()) {
        let last = worked.lines.last().unwrap();
        assert!(last.contains(&scenario.write(scenario.question())), "{page}");
    }
    worked.calculations.len()
}

#[test]
fn every_line_for_every_kind_of_problem_follows_from_its_printed_figures() {
    let lessons = lessons();
    let steps = lessons.iter().flat_map(|it| it.steps());
    let taught = steps.flat_map(|step| {
        step.task.asked().iter().map(|it| step.scenario().asking(it.clone()).unwrap())
    });
    assert!(every_problem().chain(taught).map(|it| redo(&it)).sum::<usize>() > 300);
}

#[test]
fn the_working_reads_as_it_should() {
    let page = |it: Scenario| working(it.question(), &it).lines.join("\n");
    insta::assert_snapshot!(every_problem().map(page).collect::<Vec<_>>().join("\n\n"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn so_does_every_line_for_any_table(scenario in any_scenario()) {
        redo(&scenario);
    }

    #[test]
    fn the_formula_gives_its_answer_from_the_numbers_in_it(scenario in any_scenario()) {
        let marking = Marking::default();
        let chart = diagram::chart(DiagramName::Formula, &DiagramSource::new(&scenario, &marking));
        let ChartForm::Formula(equations) = &chart.form else { panic!("{chart:?}") };
        let Equation { top, bottoms, value, .. } = equations.last().unwrap();
        let split = scenario.split();
        let asked = split.subject.event.among(&split.outcomes[split.seen].event);
        let Value::Probability(truth) = scenario.value(&asked.into()) else { return Ok(()) };
        let product = |it: &Product| it.factors.iter().fold(Ratio::ONE, |product, it| {
            let Factor::Figure(figure) = it else { panic!("{it:?}") };
            // A hypothesis that nobody has may have no rate, and adds nothing.
            if product.is_zero() { product } else { product * read(&figure.known().unwrap().text).0 }
        });
        for terms in bottoms {
            let redone = Probability::new((product(top) / sum(&terms.iter().map(product).collect::<Vec<_>>())).min(Ratio::ONE));
            prop_assert!(show::comes_to(&redone.unwrap(), &show::percent(&truth)), "{:?}", equations);
            prop_assert_eq!(value, &Some(Figure::Known(show::percent(&truth))));
        }
    }

    #[test]
    fn and_for_any_question_on_any_givens(seed: u64, is_a_network: bool) {
        let rng = &mut Rng::with_seed(seed);
        let (sizes, lines, _) = if is_a_network { any_network(rng) } else { any_givens(rng) };
        redo(&posed(&lines.join("; "), &any_question(&sizes, rng).0));
    }

    #[test]
    fn and_when_a_cause_must_be_found_from_its_effect(
        rates in prop::collection::vec(1..20u32, 6),
        question in prop::sample::select(vec!["P(b)", "P(b | c)", "P(a | c)", "P(a & b & c)", "P(c | b)", "P(b or c)"]),
    ) {
        let names = ["b", "a", "c | a & b", "c | a & not b", "c | not a & b", "c | not a & not b"];
        let mut givens: Vec<String> = names.iter().zip(rates).map(|(it, part)| format!("P({it}) = {part}/20")).collect();
        givens.push("independent".to_owned());
        let effect = posed(&givens.join("; "), "P(c)").result().unwrap().canonicalize();
        givens[0] = format!("P(c) = {effect}");
        redo(&posed(&givens.join("; "), question));
    }

    #[test]
    fn and_for_two_clues_with_awkward_rates(
        rates in prop::collection::vec((1..97u32, prop::sample::select(vec![97, 100, 365, 10_000])), 5),
        question in prop::sample::select(vec!["P(h | a & b)", "P(h | a, not b)", "P(a or b)", "P(b | a)", "odds(h | a & b)"]),
    ) {
        let givens = ["h", "a | h", "a | not h", "b | h", "b | not h"].iter().zip(rates);
        let givens: String = givens.map(|(it, (part, whole))| format!("P({it}) = {part}/{whole}; ")).collect();
        let calculations = redo(&posed(&format!("{givens}independent"), question));
        prop_assert!(calculations > 0);
    }
}

#[test]
fn a_count_of_people_stays_whole() {
    let suspects = posed("N() = 10001; N(g) = 1; P(s | g) = 1; P(s | not g) = 1/1000", "P(g | s)");
    let page = working(suspects.question(), &suspects).lines.join(" ");
    assert!(page.contains("1 + 10 = 11") && page.contains("1/11"), "{page}");
}

#[test]
fn a_rare_answer_keeps_its_working_and_a_division_by_a_rate_can_be_typed_back() {
    let rates = "P(h) = 1/97; P(a | h) = 32/365; P(a | not h) = 7/365; P(b | h) = 1/365; P(b | not h) = 15%";
    assert!(redo(&posed(&format!("{rates}; independent"), "P(h | a & b)")) > 2);
    assert_eq!(read_number("6 ÷ 30%").unwrap(), Ratio::from(20));
}

#[test]
fn the_working_for_numbered_draws_heeds_the_condition() {
    let page = |question: &str| {
        let scenario = posed("x: 1 to 6; P(x) = equal", question);
        working(scenario.question(), &scenario).lines.join("\n")
    };
    let clash = page("P(second x = 1 | second x = 4)");
    assert!(clash.contains("cannot happen together") && !clash.contains("anything"), "{clash}");
    let sum = "first x + second x + third x > 5";
    assert!(page(&format!("P({sum})")).contains("each of the 206 branches"));
    assert!(!page(&format!("P({sum} | second x = 1)")).contains("206"));
    assert!(!page("P(first x != second x & second x != third x)").contains("30 branches"));
}

#[test]
fn zero_is_written_plainly_to_any_number_of_digits() {
    assert_eq!(show::factor(&Ratio::ZERO, 14).text, "0%");
}

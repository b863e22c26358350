//! Verdicts, and the wrong answers that are recognised.

use bayes_tutor::engine::{Quantity, Situation};
use bayes_tutor::number::{Probability, show};
use bayes_tutor::tutor::{Verdict, grade, mistakes, worked};

use crate::support::{lesson, rates, situation};

fn disease() -> Situation {
    lesson("disease-test").steps()[0].situation().clone()
}

fn assert_verdicts(situation: &Situation, quantity: &str, cases: &[(&str, &[&str])]) {
    let quantity = Quantity::parse(quantity, situation.names()).unwrap();
    for (wanted, answer) in
        cases.iter().flat_map(|(wanted, answers)| answers.iter().map(move |it| (wanted, it)))
    {
        let verdict = match grade(answer, &quantity, situation, Vec::new()) {
            Ok(Verdict::Mistaken(mistake)) => mistake.explanation,
            Ok(verdict) => format!("{verdict:?}"),
            Err(_) => "unreadable".to_owned(),
        };
        assert!(verdict.starts_with(wanted), "{answer} gave `{verdict}`, not `{wanted}`");
    }
}

#[test]
fn the_first_rule_that_fits_decides() {
    let cases: [(&str, &[&str]); 8] = [
        ("Right", &["8/107", "7.5", "7.48%", "1 in 13", "7.4%", ".075", "0,075", "8:99"]),
        ("80%", &["80%", "80"]),
        ("0.8%", &["0.8%", "0.8"]),
        ("About 8.1%", &["8/99", "8.1%"]),
        ("About 88.9%", &["89%"]),
        ("Close", &["7%", "8%", "1 in 14"]),
        ("Wrong", &["20%", "0", "100"]),
        ("unreadable", &["", "lots", "120"]),
    ];
    assert_verdicts(&disease(), "P(sick | positive)", &cases);
}

#[test]
fn none_and_all_are_right_only_when_exact() {
    assert_verdicts(
        &disease(),
        "P(healthy | negative)",
        &[("Close", &["100%"]), ("Right", &["99.8%"]), ("Wrong", &["98%"])],
    );
    assert_verdicts(
        &disease(),
        "P(sick | negative)",
        &[("Close", &["0%"]), ("About 0.22% compares", &["2/891"])],
    );
    let certain = situation(rates("50%", "80% 0"), 100, &[0]);
    assert_verdicts(&certain, "P(h0 | o0)", &[("Right", &["100", "1"]), ("Wrong", &["99.9%"])]);
}

#[test]
fn counts_odds_and_ratios_have_their_own_forms() {
    let cases: [(&str, &[&str]); 4] = [
        ("Right", &["99"]),
        ("891 is the number of", &["891"]),
        ("Wrong", &["100"]),
        ("unreadable", &["10%", "98.5"]),
    ];
    assert_verdicts(&disease(), "N(healthy & positive)", &cases);
    assert_verdicts(
        &disease(),
        "odds(sick | positive)",
        &[("Right", &["8:99", "16 to 198"]), ("unreadable", &["7.5%"])],
    );
    assert_verdicts(
        &situation(rates("50%", "80% 30%"), 100, &[0]),
        "LR(o0)",
        &[("Right", &["2.667", "2,667", "2.7"])],
    );
    assert_verdicts(
        &disease(),
        "LR(positive)",
        &[("Right", &["8", "80/10"]), ("0.125 is the ratio upside down", &["1/8"])],
    );
}

#[test]
fn the_ten_usual_mistakes_are_recognised_in_order() {
    let situation = disease();
    let found =
        mistakes(&Quantity::parse("P(sick | positive)", situation.names()).unwrap(), &situation);
    let values: Vec<_> = found
        .iter()
        .map(|it| show::percent(&Probability::new(it.value.clone()).unwrap()))
        .collect();
    assert_eq!(
        values,
        ["80%", "0.8%", "1%", "≈88.9%", "70%", "90%", "10.7%", "≈9.3%", "≈8.1%", "≈92.5%"]
    );
    insta::assert_snapshot!(
        found.iter().map(|it| it.explanation.clone()).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn every_closing_problem_has_a_worked_answer() {
    let answer = |lesson: &bayes_tutor::lesson::Lesson| {
        let step = &lesson.steps()[lesson.position("closing").unwrap()];
        format!(
            "{}: {}",
            lesson.header().id,
            worked(&step.task.asked()[0], step.situation()).join(" ")
        )
    };
    insta::assert_snapshot!(
        crate::support::lessons().iter().map(answer).collect::<Vec<_>>().join("\n\n")
    );
}

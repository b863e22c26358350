//! The engine against slow listings of every case, which are plainly right.

use bayes_tutor::engine::Value;
use bayes_tutor::number::{Ratio, divide, round_to_places, show};
use fastrand::Rng;
use proptest::prelude::*;

use crate::problems::{answer, state};
use crate::support::seeded;
use crate::working::redo;

/// A value for each variable, and a weight.
type Case = (Vec<usize>, Ratio);
type DiagnosticTest = Box<dyn Fn(&[usize]) -> bool>;

fn every_case(sizes: &[usize]) -> Vec<Vec<usize>> {
    sizes.iter().fold(vec![Vec::new()], |cases, size| {
        cases
            .iter()
            .flat_map(|case| (0..*size).map(move |value| [&case[..], &[value]].concat()))
            .collect()
    })
}

fn chance(
    cases: &[Case],
    event: &dyn Fn(&[usize]) -> bool,
    given: &dyn Fn(&[usize]) -> bool,
) -> Option<Ratio> {
    let total = |test: &dyn Fn(&[usize]) -> bool| {
        cases
            .iter()
            .filter(|it| test(&it.0))
            .fold(Ratio::ZERO, |sum, it| (sum + &it.1).canonicalize().relax())
    };
    let whole = total(given);
    (!whole.is_zero()).then(|| total(&|case| event(case) && given(case)) / whole)
}

/// Any event about variables `v0`, `v1`… whose values are numbers from 0.
fn any_event(sizes: &[usize], depth: u32, rng: &mut Rng) -> (String, DiagnosticTest) {
    let (one, two) = (rng.usize(..sizes.len()), rng.usize(..sizes.len()));
    let value = rng.usize(..sizes[one]);
    let kind = rng.u8(..if depth == 0 { 3 } else { 7 });
    if kind < 2 {
        return (format!("v{one} = {value}"), Box::new(move |case| case[one] == value));
    } else if kind == 2 {
        return (
            format!("v{one} + v{two} > {value}"),
            Box::new(move |case| case[one] + case[two] > value),
        );
    }
    let ((left, a), (right, b)) =
        (any_event(sizes, depth - 1, rng), any_event(sizes, depth - 1, rng));
    match kind {
        3 => (format!("not ({left})"), Box::new(move |case| !a(case))),
        4 | 5 => (format!("({left}) or ({right})"), Box::new(move |case| a(case) || b(case))),
        _ => (
            format!("not (not ({left}) or not ({right})) & v0 >= 0"),
            Box::new(move |case| a(case) && b(case)),
        ),
    }
}

fn declarations(sizes: &[usize]) -> Vec<String> {
    sizes.iter().enumerate().map(|(at, size)| format!("v{at}: 0 to {}", size - 1)).collect()
}

fn any_shares(size: usize, least: u64, rng: &mut Rng) -> Vec<Ratio> {
    let weights: Vec<u64> = (0..size).map(|at| rng.u64(least..6) + u64::from(at == 0)).collect();
    weights.iter().map(|it| divide(*it, weights.iter().sum::<u64>()).unwrap()).collect()
}

/// The statements of a random network, and every case of it.
pub fn any_network(rng: &mut Rng) -> (Vec<usize>, Vec<String>, Vec<Case>) {
    let sizes: Vec<usize> = (0..rng.usize(2..5)).map(|_| rng.usize(2..4)).collect();
    let mut cases: Vec<Case> =
        every_case(&sizes).into_iter().map(|case| (case, Ratio::ONE)).collect();
    let (mut lines, mut links) = (declarations(&sizes), 0);
    for (variable, size) in sizes.iter().enumerate() {
        let parents: Vec<usize> = (0..variable).filter(|_| rng.bool()).collect();
        links += parents.len();
        for row in every_case(&parents.iter().map(|it| sizes[*it]).collect::<Vec<_>>()) {
            let shares = any_shares(*size, 0, rng);
            let after: Vec<String> = parents
                .iter()
                .zip(&row)
                .map(|(parent, value)| format!("v{parent} = {value}"))
                .collect();
            let bar = if after.is_empty() { "" } else { " | " };
            lines.extend((1..*size).map(|it| {
                format!(
                    "P(v{variable} = {it}{bar}{}) = {}",
                    after.join(" & "),
                    show::exact(&shares[it])
                )
            }));
            let in_row = |case: &&mut Case| {
                parents.iter().zip(&row).all(|(parent, value)| case.0[*parent] == *value)
            };
            cases
                .iter_mut()
                .filter(in_row)
                .for_each(|(case, weight)| *weight *= &shares[case[variable]]);
        }
    }
    lines.extend((links < sizes.len() * (sizes.len() - 1) / 2).then(|| "independent".to_owned()));
    (sizes, lines, cases)
}

/// A question about any two events.
pub fn any_question(sizes: &[usize], rng: &mut Rng) -> (String, DiagnosticTest, DiagnosticTest) {
    let ((event, a), (given, b)) = (any_event(sizes, 2, rng), any_event(sizes, 1, rng));
    if rng.u8(..4) == 0 {
        (format!("P({event})"), a, Box::new(|_| true))
    } else {
        (format!("P({event} | {given})"), a, b)
    }
}

/// Some true statements about a random joint in which every case is possible, and that joint.
pub fn any_givens(rng: &mut Rng) -> (Vec<usize>, Vec<String>, Vec<Case>) {
    let sizes: Vec<usize> = (0..rng.usize(2..4)).map(|_| rng.usize(2..4)).collect();
    let all = every_case(&sizes);
    let cases: Vec<Case> = all.iter().cloned().zip(any_shares(all.len(), 1, rng)).collect();
    let mut lines = declarations(&sizes);
    for _ in 0..rng.usize(1..=all.len() + 4) {
        let (quantity, event, given) = any_question(&sizes, rng);
        lines.extend(
            chance(&cases, &event, &given).map(|it| format!("{quantity} = {}", show::exact(&it))),
        );
    }
    (sizes, lines, cases)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn tables_give_what_listing_every_case_gives(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (sizes, lines, cases) = any_network(rng);
        for _ in 0..5 {
            let (question, event, given) = any_question(&sizes, rng);
            let (scenario, asked) = state(&format!("{}; {question}", lines.join("; "))).unwrap();
            if let Some(truth) = chance(&cases, &event, &given) {
                prop_assert_eq!(answer(&scenario, &asked[0]), show::exact(&truth), "{} from {:?}", question, lines);
            }
        }
    }

    #[test]
    fn any_true_givens_fix_the_truth_or_bound_it_as_tightly_as_can_be(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (sizes, lines, cases) = any_givens(rng);
        let (question, event, given) = any_question(&sizes, rng);
        let Some(truth) = chance(&cases, &event, &given) else { return Ok(()) };
        let (scenario, asked) = state(&format!("{}; {question}", lines.join("; "))).unwrap();
        if scenario.value(&asked[0]) != Value::Open {
            prop_assert_eq!(answer(&scenario, &asked[0]), show::exact(&truth));
            prop_assert!(scenario.range(&asked[0]).is_none_or(|[least, most]| least == most));
            return Ok(());
        }
        let [least, most] = scenario.range(&asked[0]).unwrap().map(|it| it.to_ratio().unwrap());
        prop_assert!(least <= truth && truth <= most && least < most);
        let allows = |value: Ratio| state(&format!("{}; {question} = {}", lines.join("; "), show::exact(&round_to_places(&value, 24)))).is_ok();
        let hair = (&most - &least) / Ratio::from(1000u16);
        prop_assert!(allows(&least + &hair) && allows(&most - &hair), "{} from {:?}", question, lines);
        prop_assert!(!allows(&least - &hair) && !allows(&most + &hair), "{} from {:?}", question, lines);
    }

    #[test]
    fn draws_give_what_listing_every_hand_gives(seed: u64, stay_out: bool) {
        let rng = &mut Rng::with_seed(seed);
        let urns: Vec<Vec<u64>> = (0..2).map(|_| (0..3).map(|at| rng.u64(0..3) + 2 * u64::from(at < 2)).collect()).collect();
        let mut lines = vec!["bag: p, q; colour: c0, c1, c2; P(p) = 1/3; k: c0 in 3; m: not c2 in 3; n: c1 in 3; after: c1 in next 1".to_owned()];
        for (bag, urn) in ["p", "q"].into_iter().zip(&urns) {
            lines.extend((0..2).map(|it| format!("P(c{it} | {bag}) = {} of {}", urn[it], urn.iter().sum::<u64>())));
        }
        lines.extend(stay_out.then(|| "without replacement".to_owned()));
        // A case is a bag, and then four draws.
        let weigh = |case: Vec<usize>| {
            let (mut urn, mut weight) = (urns[case[0]].clone(), divide(1 + case[0], 3u8).unwrap());
            for colour in &case[1..] {
                weight *= divide(urn[*colour], urn.iter().sum::<u64>()).unwrap();
                urn[*colour] = urn[*colour].saturating_sub(stay_out.into());
            }
            (case, weight)
        };
        let cases: Vec<Case> = every_case(&[2, 3, 3, 3, 3]).into_iter().map(weigh).collect();
        let [a, b, c, k] = [3, 3, 3, 4].map(|size| rng.usize(..size));
        let hits = |case: &[usize]| case[1..4].iter().filter(|it| **it == 0).count();
        let ones = |case: &[usize]| case[1..4].iter().filter(|it| **it == 1).count();
        type Holds<'a> = &'a dyn Fn(&[usize]) -> bool;
        let questions: [(String, Holds, Holds); 15] = [
            (format!("P(p | c{a}, c{b}, c{c})"), &|it| it[0] == 0, &|it| it[1..4] == [a, b, c]),
            (format!("P(next c{c} | c{a}, c{b})"), &|it| it[3] == c, &|it| it[1..3] == [a, b]),
            (format!("P(next not c{c} | q, c{a})"), &|it| it[2] != c, &|it| it[..2] == [1, a]),
            (format!("P(q | not (c{a}, c{b}) or (c{c}, c{c}, c{a}))"), &|it| it[0] == 1, &|it| it[1..3] != [a, b] || it[1..4] == [c, c, a]),
            (format!("P(p | k >= {k})"), &|it| it[0] == 0, &|it| hits(it) >= k),
            (format!("P(k = {k} | c{a})"), &|it| hits(it) == k, &|it| it[1] == a),
            (format!("P(next c{b} | k = {k} & c{a})"), &|it| it[4] == b, &|it| hits(it) == k && it[1] == a),
            (format!("P(first c{a} | third not c{b} or fourth c{c})"), &|it| it[1] == a, &|it| it[3] != b || it[4] == c),
            (format!("P(next c{a} | (c{b}, c{c}) or (c{c}, c{a}))"), &|it| it[3] == a, &|it| it[1..3] == [b, c] || it[1..3] == [c, a]),
            (format!("P(k = {k} | second c{a} & fourth c{b})"), &|it| hits(it) == k, &|it| it[2] == a && it[4] == b),
            (format!("P(k > n | third not c{a})"), &|it| hits(it) > ones(it), &|it| it[3] != a),
            (format!("P(p | m = {k} & n = {a})"), &|it| it[0] == 0, &|it| hits(it) + ones(it) == k && ones(it) == a),
            (format!("P(after = 1 | k = {k} & second c{b})"), &|it| it[4] == 1, &|it| hits(it) == k && it[2] == b),
            (format!("P(k = {k} | first colour = third colour or second c{a})"), &|it| hits(it) == k, &|it| it[1] == it[3] || it[2] == a),
            (format!("P(after = 0 | c{a}, c{b})"), &|it| it[3] != 1, &|it| it[1..3] == [a, b]),
        ];
        for (question, event, given) in questions {
            let (scenario, asked) = state(&format!("{}; {question}", lines.join("; "))).unwrap();
            let truth = chance(&cases, event, given).map_or("undefined".to_owned(), |it| show::exact(&it));
            prop_assert_eq!(answer(&scenario, &asked[0]), truth, "{} from {:?}", question, lines);
            redo(&scenario.asking(asked[0].clone()).unwrap());
        }
    }

    #[test]
    fn any_statement_is_read_or_refused_at_a_place_in_it(
        text in "(P|N|odds|LR|mean|k:|z:|is P|2 P|are )?\\(?((not |next |second )?(a|b|x|k|red|3|50%|observed|\\PC)( or | to | in |[ &|,()'*=<+/-]){0,2}){0,6}\\)?( = (1%|3 of 4|equal|equal if x > 1|x/6|2|1:2:3|1, 0|2 each|2 P\\(a\\)|P\\(x\\) = 1)| / P\\(a\\)| independent)?\\??"
    ) {
        match state(&format!("x: 1 to 3; c: red, blue; P(a) = 10%; P(red | a) = 1 of 2; {text}")) {
            Ok((scenario, asked)) => {
                for question in asked {
                    let again = scenario.vocabulary().parse(&scenario.vocabulary().write(&question));
                    let again = again.map(|it| answer(&scenario, &it));
                    prop_assert_eq!(again, Ok(answer(&scenario, &question)));
                    prop_assert!(scenario.asking(question).unwrap().crowd() > 0 || scenario.model().is_counted());
                }
            }
            Err(refusal) => prop_assert!(refusal.split(' ').count() > 3, "{}", refusal),
        }
    }
}

#[test]
fn four_dice_can_be_compared_in_more_ways_than_one() {
    let cases: Vec<Case> =
        every_case(&[6; 4]).into_iter().map(|it| (it, divide(1u8, 1296u16).unwrap())).collect();
    let truth = chance(&cases, &|it| it.iter().sum::<usize>() + 4 > 14, &|it| {
        it[0] != it[3] || it[1] > it[2]
    });
    let question = "P(first x + second x + third x + fourth x > 14 | first x != fourth x or second x > third x)";
    let (scenario, asked) = state(&format!("x: 1 to 6; P(x) = equal; {question}")).unwrap();
    assert_eq!(answer(&scenario, &asked[0]), show::exact(&truth.unwrap()));
    redo(&scenario.asking(asked[0].clone()).unwrap());
}

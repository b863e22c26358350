//! Problems and lessons of any size.

use anyhow::{Context, Result};
use bayes_tutor::engine::GivenValue;
use bayes_tutor::number::{Ratio, show};
use bayes_tutor::scenario::{Builder, Name, Scenario, Statement};

/// Hypotheses, outcomes, observations, and decimal places in each rate. The last makes weights of
/// about 9,000 digits.
pub const SIZES: [Size; 3] = [(2, 2, 1, 2), (20, 2, 10, 2), (128, 16, 999, 9)];
pub type Size = (usize, usize, usize, u32);

/// Random numbers, so that nothing can be tuned to them.
pub fn scenario((k, m, observations, places): Size, counted: bool) -> Result<Scenario> {
    let (mut rng, whole) = (fastrand::Rng::with_seed(1), 10u64.pow(places));
    let named = |letter, count| {
        (0..count).map(|index| Name::new(&format!("{letter}{index}"))).collect::<Result<_, _>>()
    };
    let mut builder = Builder::of(named('h', k)?, named('o', m)?)?;
    if counted {
        builder.give_counts(
            &(0..k).map(|_| (0..m).map(|_| rng.u64(1..whole)).collect()).collect::<Vec<_>>(),
        );
    } else {
        let mut shares = |size: usize| -> Vec<GivenValue> {
            let share = |_| Ratio::from(rng.u64(1..=whole / size as u64)) / Ratio::from(whole);
            (1..size).map(share).map(GivenValue::from).collect()
        };
        builder.give_rates(shares(k), (0..k).map(|_| shares(m)).collect());
    }
    // Unrelated totals make long weights, so the limit on digits allows counts few observations.
    let observations = if counted { observations.min(7) } else { observations };
    let observed: Vec<_> = (0..observations).map(|_| (1, rng.u64(..m as u64) as usize)).collect();
    Ok(builder.build()?.observing(&observed)?)
}

/// One cause and several clues, ending on the question. Without `independent` its answer is open.
pub fn clues(count: usize, independent: bool) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut lines = vec!["P(h) = 3%".to_owned()];
    for clue in 0..count {
        lines.push(format!("P(c{clue} | h) = {}%", rng.u8(50..100)));
        lines.push(format!("P(c{clue} | not h) = {}%", rng.u8(1..50)));
    }
    lines.extend(independent.then(|| "independent".to_owned()));
    let seen: Vec<String> = (0..count).map(|clue| format!("c{clue}")).collect();
    lines.push(format!("P(h | {})", seen.join(" & ")));
    lines
}

/// A loaded die, and a question about the sum of some rolls.
pub fn rolls(count: usize) -> Vec<String> {
    let places = ["first x", "second x", "third x", "fourth x"];
    let question = format!("P(first x = 6 | {} > {})", places[..count].join(" + "), 3 * count);
    let rates = (1..6).map(|face| format!("P(x = {face}) = {}%", 10 + 2 * face));
    ["x: 1 to 6".to_owned()].into_iter().chain(rates).chain([question]).collect()
}

/// A coin that may be bent, and how many of some flips were heads.
pub fn flips(count: usize) -> Vec<String> {
    let givens = ["P(bent) = 30%", "P(heads | bent) = 61.3%", "P(heads | not bent) = 50%"];
    let counted = [format!("k: heads in {count}"), format!("P(bent | k >= {})", count * 56 / 100)];
    givens.map(str::to_owned).into_iter().chain(counted).collect()
}

pub fn stated(statements: &[String]) -> Result<Scenario> {
    let (mut builder, lines): (_, Vec<Statement>) =
        (Builder::default(), statements.iter().map(Statement::from).collect());
    let mut questions = builder.read(&lines).map_err(|mut refusals| refusals.remove(0).1)?;
    Ok(builder.build()?.asking(questions.remove(0))?)
}

pub fn problem(size: Size, flags: &[&str]) -> Result<Vec<String>> {
    let scenario = scenario(size, false)?;
    let (priors, likelihoods) = scenario.rates().context("the rates are open")?;
    let mut words: Vec<String> =
        ["solve"].iter().chain(flags).chain(&["--prior"]).map(|it| (*it).to_owned()).collect();
    words.extend(priors.iter().map(show::exact));
    for outcome in 0..size.1 {
        words.push("--likelihood".to_owned());
        words.extend(likelihoods.iter().map(|row| show::exact(&row[outcome])));
    }
    words.extend(
        ["--outcomes".to_owned()]
            .into_iter()
            .chain((0..size.1).map(|outcome| format!("o{outcome}"))),
    );
    let observed: Vec<String> =
        scenario.observed().iter().map(|(_, outcome)| format!("o{outcome}")).collect();
    Ok([words, vec!["--observe".to_owned(), observed.join(",")]].concat())
}

/// A lesson of about this size, thick with live text.
pub fn lesson_of(bytes: usize) -> String {
    let (start, sentence) = (
        include_str!("../../data/new-lesson.toml"),
        "Of {N(fire)} fires, {P(alarm | fire)} ring. ",
    );
    let steps = (bytes / 500).min(190);
    let text = sentence
        .repeat((bytes.saturating_sub(start.len()) / steps).saturating_sub(40) / sentence.len());
    (0..steps).fold(start.to_owned(), |lesson, step| {
        lesson + &format!("[[step]]\nid = \"s{step}\"\ntext = \"{text}\"\n")
    })
}

/// A scenario with as many observations, drawn at the first hypothesis's rates. After a long run of any
/// others, its chance is too small to type.
pub fn favouring_the_first(scenario: &Scenario) -> Result<Scenario> {
    let (_, likelihoods) = scenario.rates().context("the rates are open")?;
    let mut rng = fastrand::Rng::with_seed(2);
    let mut draw = || {
        let mut left = rng.f64();
        let is_reached = |rate: &Ratio| {
            left -= rate.to_f64().value();
            left < 0.0
        };
        (1, likelihoods[0].iter().position(is_reached).unwrap_or(0))
    };
    let later = (1..scenario.observed().len()).map(|_| draw());
    Ok(scenario.observing(&[(1, 0)].into_iter().chain(later).collect::<Vec<_>>())?)
}

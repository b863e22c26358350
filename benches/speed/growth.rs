//! The app and the commands on ordinary input, at ten times that, and at the stated limits.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bayes_tutor::engine::GivenValue;
use bayes_tutor::lesson::{Course, DiagramName};
use bayes_tutor::number::{Ratio, show};
use bayes_tutor::progress::{Autosave, Store};
use bayes_tutor::scenario::{Builder, Name, Scenario, Statement};
use bayes_tutor::tui::{App, ClickRegions, Preferences, Start};
use bayes_tutor::tutor::{Lab, system_clock};
use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use strum::IntoEnumIterator;

use crate::{BINARY, median, milliseconds};

/// Hypotheses, outcomes, observations, and decimal places in each rate. The last makes weights of
/// about 9,000 digits.
const SIZES: [Size; 3] = [(2, 2, 1, 2), (20, 2, 10, 2), (128, 16, 999, 9)];
type Size = (usize, usize, usize, u32);

pub fn print() -> Result<()> {
    println!("| Milliseconds | Ordinary | Ten times | At the limits |\n|---|--:|--:|--:|");
    let arrows = [KeyCode::Right, KeyCode::Left];
    let diagrams =
        DiagramName::iter().filter(|name| name.family() == *name && *name != DiagramName::Decision);
    for name in diagrams {
        let time = |size| {
            let counted = name == DiagramName::ChiSquare;
            let scenario = scenario(size, counted)?;
            name.check(&scenario).map_err(anyhow::Error::msg)?;
            let mut app = showing(name, &scenario)?;
            select_a_likelihood(&mut app, size);
            keys(app, arrows)
        };
        row(&format!("Lab: a slider, `{name}` first"), SIZES.map(time));
    }
    let counted = |size| keys(showing(DiagramName::Curve, &scenario(size, true)?)?, arrows);
    row("Lab: a count, `curve` first", SIZES.map(counted));
    row(
        "Lab: an observation",
        SIZES.map(|size| keys(lab(&scenario(size, false)?)?, ['+', 'u'].map(KeyCode::Char))),
    );

    let pinned = |size| {
        let mut app = lab(&scenario(size, false)?)?;
        press(&mut app, KeyCode::Char('p'));
        keys(app, arrows)
    };
    row("Lab: a slider, with a pin", SIZES.map(pinned));
    row("Lab: an aim", SIZES.map(|size| aim(size, true)));
    row("Lab: an aim, with a count", SIZES.map(aim_a_count));
    row("Lab: an aim, at a mean", SIZES.map(aim_a_mean));
    row("Lab: an aim, out of reach", SIZES.map(|size| aim(size, false)));

    row("`solve`", SIZES.map(|size| run(&problem(size, &[])?)));
    row("`solve --json`", SIZES.map(|size| run(&problem(size, &["--json"])?)));
    for (name, independent, counts) in
        [("independent", true, [2, 5, 11]), ("open", false, [2, 3, 5])]
    {
        let problems = counts.map(|count| clues(count, independent));
        let name = format!("{}, {} and {} {name} clues", counts[0], counts[1], counts[2]);
        row(
            &format!("Lab: a slider, {name}"),
            problems.each_ref().map(|it| keys(lab(&stated(it)?)?, arrows)),
        );
        let ranked =
            |problem: &Vec<String>| keys(showing(DiagramName::Levers, &stated(problem)?)?, arrows);
        row("The same, with `levers` first", problems.each_ref().map(ranked));
        row(
            &format!("`solve`: {name}"),
            problems.map(|it| run(&[vec!["solve".to_owned()], it].concat())),
        );
    }
    let sheet = |count| run(&["practice", "--seed", "1", "--worksheet", count].map(str::to_owned));
    row("`--worksheet`: 10, 100, 1,000", ["10", "100", "1000"].map(sheet));
    let folder = tempfile::tempdir()?;
    let check = |bytes: usize| {
        let path = folder.path().join("lesson.toml");
        std::fs::write(&path, lesson_of(bytes))?;
        run(&["check".to_owned(), path.display().to_string()])
    };
    row("`check`: 5 kB, 50 kB, 1 MiB", [5_000, 50_000, 1_040_000].map(check));
    Ok(())
}

/// A case that does not apply, such as a Venn diagram of twenty hypotheses, is left blank.
fn row<const N: usize>(name: &str, times: [Result<f64>; N]) {
    let cell = |index: usize| match times.get(index) {
        Some(Ok(time)) => format!("{time:.2}"),
        _ => String::new(),
    };
    println!("| {name} | {} | {} | {} |", cell(0), cell(1), cell(2));
}

fn timed(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || began.elapsed() < Duration::from_millis(300) {
        let start = Instant::now();
        work()?;
        times.push(milliseconds(start.elapsed()));
    }
    Ok(median(times))
}

fn lab(scenario: &Scenario) -> Result<App> {
    let start = Start::Alone(Box::new(Lab::new(scenario)));
    let autosave = Autosave::open(Store::new(None), &Course::built_in()?, system_clock, drop);
    Ok(App::new(
        Course::built_in()?,
        autosave,
        start,
        Preferences { colour: true, ascii: false, mouse: true, motion: true },
    ))
}

/// The lab with one diagram turned to the front.
fn showing(name: DiagramName, scenario: &Scenario) -> Result<App> {
    let mut app = lab(scenario)?;
    let earlier = DiagramName::iter().take_while(|other| *other != name);
    for _ in earlier.filter(|other| other.family() == *other && other.suits(scenario)) {
        press(&mut app, KeyCode::Tab);
    }
    Ok(app)
}

fn press(app: &mut App, key: KeyCode) {
    app.handle(&Event::Key(key.into()), &mut ClickRegions::default());
}

fn keys(mut app: App, keys: [KeyCode; 2]) -> Result<f64> {
    let (mut keys, mut terminal) =
        (keys.into_iter().cycle(), Terminal::new(TestBackend::new(120, 40))?);
    timed(|| {
        press(&mut app, keys.next().unwrap_or(KeyCode::Null));
        terminal.draw(|frame| drop(black_box(app.draw(frame))))?;
        ensure!(app.is_running(), "the app has ended");
        Ok(())
    })
}

/// Moving one changes more than moving a prior does. They come after the priors.
fn select_a_likelihood(app: &mut App, (hypotheses, ..): Size) {
    (1..hypotheses).for_each(|_| press(app, KeyCode::Down));
}

/// From Enter to the frame. The aim is half of the present result, or else a result that is out of reach.
fn aim(size: Size, is_within_reach: bool) -> Result<f64> {
    let scenario = scenario(size, false)?;
    let scenario = if is_within_reach { favouring_the_first(&scenario)? } else { scenario };
    let half = scenario.result().context("it has no result")? * Ratio::from(50u8);
    let target = if is_within_reach { show::significant(&half, 3).text } else { "99.9".to_owned() };
    time_an_aim(&scenario, &target, is_within_reach, |app| select_a_likelihood(app, size))
}

/// The same in a table of counts, with the first cell as the slider.
fn aim_a_count(size: Size) -> Result<f64> {
    let scenario = scenario(size, true)?;
    let doubled = scenario.moved(0, &(scenario.setting(0).value * Ratio::from(2u8)).into());
    let result = doubled.and_then(|it| it.result()).context("it has no result")?;
    time_an_aim(&scenario, &show::significant(&(result * Ratio::from(100u8)), 6).text, true, |_| ())
}

/// The same for the mean rate of a coin, with a prior as the slider.
fn aim_a_mean((values, _, observations, _): Size) -> Result<f64> {
    let mut rng = fastrand::Rng::with_seed(1);
    let rates: Vec<String> = (1..=values).map(|it| format!("{}/{}", it, values + 1)).collect();
    let mut lines = vec![format!("rate: {}", rates.join(", ")), "flip: heads, tails".to_owned()];
    let prior = |rate| format!("P(rate = {rate}) = {}/{}", rng.u32(1..100), 100 * values);
    lines.extend(rates[1..].iter().map(prior));
    lines.extend(["P(heads | rate) = rate", "mean(rate | observed)"].map(str::to_owned));
    let flips: Vec<_> = (0..observations).map(|_| (1, usize::from(rng.bool()))).collect();
    let scenario = stated(&lines)?.observing(&flips)?;
    let slider = (values - 1) / 2;
    let halved =
        scenario.moved(slider, &(scenario.setting(slider).value / Ratio::from(2u8)).into());
    let target =
        show::significant(&halved.and_then(|it| it.result()).context("it has no result")?, 8);
    time_an_aim(&scenario, &target.text, true, |app| {
        (0..slider).for_each(|_| press(app, KeyCode::Down))
    })
}

fn time_an_aim(
    scenario: &Scenario,
    target: &str,
    moves: bool,
    select: impl Fn(&mut App),
) -> Result<f64> {
    let mut terminal = Terminal::new(TestBackend::new(120, 40))?;
    let once = |_| {
        let mut app = lab(scenario)?;
        select(&mut app);
        press(&mut app, KeyCode::Char('='));
        app.handle(&Event::Paste(target.to_owned()), &mut ClickRegions::default());
        let start = Instant::now();
        press(&mut app, KeyCode::Enter);
        terminal.draw(|frame| drop(black_box(app.draw(frame))))?;
        let time = milliseconds(start.elapsed());
        let has_moved = app.scenario().is_some_and(|it| it.result() != scenario.result());
        ensure!(has_moved == moves, "the aim went otherwise");
        Ok(time)
    };
    Ok(median((0..9).map(once).collect::<Result<_>>()?))
}

/// The same, with as many observations drawn at the first hypothesis's rates. After a long run of any
/// others, its chance is too small to type.
fn favouring_the_first(scenario: &Scenario) -> Result<Scenario> {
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

fn run(arguments: &[String]) -> Result<f64> {
    timed(|| {
        let status = Command::new(BINARY).args(arguments).stdout(Stdio::null()).status()?;
        ensure!(status.success(), "the command failed");
        Ok(())
    })
}

/// Random numbers, so that nothing can be tuned to them.
fn scenario((k, m, observations, places): Size, counted: bool) -> Result<Scenario> {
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
fn clues(count: usize, independent: bool) -> Vec<String> {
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

fn stated(statements: &[String]) -> Result<Scenario> {
    let (mut builder, lines): (_, Vec<Statement>) =
        (Builder::default(), statements.iter().map(Statement::from).collect());
    let mut questions = builder.read(&lines).map_err(|mut refusals| refusals.remove(0).1)?;
    Ok(builder.build()?.asking(questions.remove(0))?)
}

fn problem(size: Size, flags: &[&str]) -> Result<Vec<String>> {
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
fn lesson_of(bytes: usize) -> String {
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

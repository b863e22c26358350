//! The app and the commands on ordinary input, at ten times that, and at the stated limits.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bayes_tutor::lesson::{Course, DiagramName};
use bayes_tutor::number::{Ratio, show};
use bayes_tutor::progress::{Autosave, Store};
use bayes_tutor::scenario::Scenario;
use bayes_tutor::tui::{App, ClickRegions, Preferences, Start};
use bayes_tutor::tutor::{Lab, system_clock};
use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use strum::IntoEnumIterator;

use crate::inputs::{
    SIZES, Size, clues, favouring_the_first, flips, lesson_of, problem, rolls, scenario, stated,
};
use crate::{BINARY, median, milliseconds};

const ARROWS: [KeyCode; 2] = [KeyCode::Right, KeyCode::Left];

pub fn print() -> Result<()> {
    println!("| Milliseconds | Ordinary | Ten times | At the limits |\n|---|--:|--:|--:|");
    let diagrams =
        DiagramName::iter().filter(|name| name.family() == *name && *name != DiagramName::Decision);
    for name in diagrams {
        let time = |size| {
            let counted = name == DiagramName::ChiSquare;
            let scenario = scenario(size, counted)?;
            name.check(&scenario).map_err(anyhow::Error::msg)?;
            let mut app = showing(name, &scenario)?;
            select_a_likelihood(&mut app, size);
            keys(app, ARROWS)
        };
        row(&format!("Lab: a slider, `{name}` first"), SIZES.map(time));
    }
    let counted = |size| keys(showing(DiagramName::Curve, &scenario(size, true)?)?, ARROWS);
    row("Lab: a count, `curve` first", SIZES.map(counted));
    row(
        "Lab: an observation",
        SIZES.map(|size| keys(lab(&scenario(size, false)?)?, ['+', 'u'].map(KeyCode::Char))),
    );

    let pinned = |size| {
        let mut app = lab(&scenario(size, false)?)?;
        press(&mut app, KeyCode::Char('p'));
        keys(app, ARROWS)
    };
    row("Lab: a slider, with a pin", SIZES.map(pinned));
    row("Lab: an aim", SIZES.map(|size| aim(size, true)));
    row("Lab: an aim, with a count", SIZES.map(aim_a_count));
    row("Lab: an aim, at a mean", SIZES.map(aim_a_mean));
    row("Lab: an aim, out of reach", SIZES.map(|size| aim(size, false)));

    row("Lab: a statement is removed", SIZES.map(remove_a_statement));
    let asking = |question: &str, size| -> Result<Scenario> {
        let scenario = scenario(size, false)?;
        let fewer = scenario.observing(&scenario.observed()[1..])?;
        Ok(fewer.asking(fewer.vocabulary().parse(question)?)?)
    };
    let next = |size| keys(lab(&asking("P(next o0 | observed)", size)?)?, ARROWS);
    row("Lab: a slider, asking about the next draw", SIZES.map(next));
    let ratio = |size| time_an_aim(&asking("LR(o0 | h0)", size)?, "1000000", false, |_| ());
    row("Lab: an aim with no formula", SIZES.map(ratio));
    let drawn = [
        ("a sum of 2, 3 and 4 rolls of a die", [2, 3, 4].map(rolls)),
        ("a count in 10, 100 and 1,000 flips", [10, 100, 1000].map(flips)),
    ];
    for (name, problems) in drawn {
        slider_rows(name, &problems);
    }

    row("`solve`", SIZES.map(|size| run(&problem(size, &[])?)));
    row("`solve --json`", SIZES.map(|size| run(&problem(size, &["--json"])?)));
    for (name, independent, counts) in
        [("independent", true, [2, 5, 11]), ("open", false, [2, 3, 5])]
    {
        let problems = counts.map(|count| clues(count, independent));
        let name = format!("{}, {} and {} {name} clues", counts[0], counts[1], counts[2]);
        slider_rows(&name, &problems);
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

fn slider_rows(name: &str, problems: &[Vec<String>; 3]) {
    let plain = |problem: &Vec<String>| keys(lab(&stated(problem)?)?, ARROWS);
    row(&format!("Lab: a slider, {name}"), problems.each_ref().map(plain));
    let ranked =
        |problem: &Vec<String>| keys(showing(DiagramName::Levers, &stated(problem)?)?, ARROWS);
    row("The same, with `levers` first", problems.each_ref().map(ranked));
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

/// From Enter on the first statement to the frame. Without it two priors are open.
fn remove_a_statement(size: Size) -> Result<f64> {
    use KeyCode::{Char, Down, Enter};
    let scenario = scenario(size, false)?;
    let choose = |app: &mut App| {
        [Char('e'), Down, Down, Down, Enter].into_iter().for_each(|it| press(app, it))
    };
    time_enter(&scenario, choose, |after| after.model().is_open())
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
    let type_it = |app: &mut App| {
        select(app);
        press(app, KeyCode::Char('='));
        app.handle(&Event::Paste(target.to_owned()), &mut ClickRegions::default());
    };
    time_enter(scenario, type_it, |after| (after.result() != scenario.result()) == moves)
}

/// From Enter to its frame, in a lab that `prepare` has got ready.
fn time_enter(
    scenario: &Scenario,
    prepare: impl Fn(&mut App),
    is_as_meant: impl Fn(&Scenario) -> bool,
) -> Result<f64> {
    let mut terminal = Terminal::new(TestBackend::new(120, 40))?;
    let once = |_| {
        let mut app = lab(scenario)?;
        prepare(&mut app);
        let start = Instant::now();
        press(&mut app, KeyCode::Enter);
        terminal.draw(|frame| drop(black_box(app.draw(frame))))?;
        let time = milliseconds(start.elapsed());
        ensure!(app.scenario().is_some_and(&is_as_meant), "the key did something else");
        Ok(time)
    };
    Ok(median((0..9).map(once).collect::<Result<_>>()?))
}

fn run(arguments: &[String]) -> Result<f64> {
    timed(|| {
        let status = Command::new(BINARY).args(arguments).stdout(Stdio::null()).status()?;
        ensure!(status.success(), "the command failed");
        Ok(())
    })
}

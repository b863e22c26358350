//! Random keys, clicks, pastes and resizes on every screen. `MONKEY_EVENTS` asks for a longer run.

use std::mem::discriminant;

use bayes_tutor::lesson::Lesson;
use bayes_tutor::tui::{Preferences, Start};
use bayes_tutor::tutor::{Activity, Command, ExerciseGenerator, Lab, LessonRun, Practice};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use fastrand::Rng;

use crate::problems::{PROBLEMS, posed};
use crate::support::screen::{KEYS, Screen, USUAL, lab_at, start_at};
use crate::support::{assert_counts_add_up, lesson, lessons, send};

const EVENTS_IN_A_RUN: usize = 250;
const PASTES: [&str; 10] = [
    "P(a | b) = 1%",
    "P(a & b)",
    "independent",
    "1 in 3",
    "1e-29",
    "999999999999",
    "0",
    "病気\u{1b}[2J\n",
    "-x",
    "100",
];

#[test]
fn nothing_panics_and_counts_always_add_up() {
    let events: usize =
        std::env::var("MONKEY_EVENTS").map_or(12_000, |events| events.parse().unwrap());
    let lessons = lessons();
    for seed in 0..events.div_ceil(EVENTS_IN_A_RUN) as u64 {
        let rng = &mut Rng::with_seed(seed);
        // Each kind of task gets its turn, however few steps have it.
        let mut kinds: Vec<_> = Vec::new();
        for kind in lessons.iter().flat_map(Lesson::steps).map(|it| discriminant(&it.task)) {
            kinds.extend(Some(kind).filter(|it| !kinds.contains(it)));
        }
        let steps =
            lessons.iter().flat_map(|lesson| lesson.steps().iter().map(move |it| (lesson, it)));
        let wanted = kinds[(seed / 4) as usize % kinds.len()];
        let (lesson, step) = rng
            .choice(steps.filter(|(_, it)| discriminant(&it.task) == wanted).collect::<Vec<_>>())
            .unwrap();
        let start = match seed % 4 {
            0 => Start::Menu,
            1 if seed % 8 == 1 => lab_at(&any_stated(rng)),
            1 => lab_at(step.scenario()),
            _ => start_at(&lesson.header().id, &step.id),
        };
        let mut screen = Screen::new(
            start,
            Preferences { colour: rng.bool(), ascii: rng.bool(), mouse: true, motion: rng.bool() },
        );
        if seed % 8 == 0 {
            screen.press(rng.choice(["end up up enter", "end enter"]).unwrap());
        }
        for _ in 0..EVENTS_IN_A_RUN {
            if !screen.app.is_running() {
                screen = Screen::new(lab_at(step.scenario()), USUAL);
            }
            act(&mut screen, rng);
            screen.app.advance(std::time::Duration::from_millis(rng.u64(..500)));
            if rng.u8(..4) == 0 {
                screen.app.look_ahead();
            }
            let text = screen.text();
            assert!(
                !text.contains("NaN") && !text.contains(|c: char| c.is_control() && c != '\n'),
                "seed {seed}:\n{text}"
            );
            screen.app.scenario().inspect(|scenario| assert_counts_add_up(scenario));
        }
    }
}

#[test]
fn looking_ahead_changes_nothing_that_is_shown() {
    let starts: [fn() -> Start; 3] = [
        || lab_at(lessons()[1].steps()[0].scenario()),
        || start_at("disease-test", &lesson("disease-test").steps()[0].id),
        || Start::OverMenu(Box::new(Practice::new(ExerciseGenerator::seeded(1, None)).unwrap())),
    ];
    let keys: Vec<&str> = "left right right up down pagedown pageup tab tab shift-tab shift-right home end u u U r p v + -"
        .split(' ')
        .collect();
    for (seed, start) in (0..).zip(starts) {
        let [mut ahead, mut plain] = [start(), start()].map(|it| Screen::new(it, USUAL));
        let mut rng = Rng::with_seed(seed);
        for key in (0..300).map(|_| rng.choice(&keys).unwrap()) {
            ahead.app.look_ahead();
            assert_eq!(ahead.press(key).text(), plain.press(key).text(), "after {key}");
        }
    }
}

#[test]
fn a_lesson_that_the_menu_opens_ahead_is_as_it_was_left() {
    let [mut ahead, mut plain] = [(); 2].map(|()| Screen::new(Start::Menu, USUAL));
    let keys = "down enter pagedown pagedown esc enter pagedown esc down down up enter esc end up enter esc home enter";
    for key in keys.split(' ') {
        ahead.app.look_ahead();
        assert_eq!(ahead.press(key).text(), plain.press(key).text(), "after {key}");
    }
}

/// A dialog keeps the charts that are behind it, so it must change none of them.
#[test]
fn the_lab_s_charts_stay_the_same_for_as_long_as_a_dialog_is_open() {
    let (mut lab, mut rng, mut kept) =
        (Lab::new(lessons()[1].steps()[0].scenario()), Rng::with_seed(1), 0);
    let charts = |lab: &Lab| (0..3).map(|at| lab.chart(at)).collect::<Vec<_>>();
    for _ in 0..400 {
        let text = rng.choice(["50", "200", "cold", "P(sick)", ""]).unwrap().to_owned();
        let commands = [
            Command::Edit,
            Command::Aim,
            Command::Cancel,
            Command::Choose(rng.usize(..15)),
            Command::Submit(text),
        ];
        let (command, before) = (rng.choice(commands).unwrap(), charts(&lab));
        send(&mut lab, command.clone());
        if command == Command::Cancel || lab.view().dialog.is_some() {
            assert_eq!(charts(&lab), before, "after {command:?}");
            kept += 1;
        }
    }
    assert!((100..380).contains(&kept), "{kept}");
}

/// The screen keeps its charts when another slider is selected, unless one says that it follows that.
#[test]
fn a_chart_says_if_it_follows_the_selected_slider() {
    let mut followers = 0;
    let mut compare = |activity: &mut dyn Activity| {
        let charts = |it: &dyn Activity| (0..4).map_while(|at| it.chart(at)).collect::<Vec<_>>();
        for slider in activity.view().movable.into_iter().take(3).rev() {
            let before = charts(activity);
            send(activity, Command::Select(slider));
            let after = charts(activity);
            assert_eq!(before.len(), after.len());
            for (old, new) in before.iter().zip(&after).filter(|(old, new)| old != new) {
                assert!(old.follows_the_selection, "{old:?} became {new:?}");
                followers += 1;
            }
        }
    };
    for lesson in lessons() {
        (0..lesson.steps().len()).for_each(|at| compare(&mut LessonRun::new(lesson.clone(), at)));
        let mut lab = Lab::new(lesson.steps()[0].scenario());
        send(&mut lab, Command::Pin);
        for _ in 0..12 {
            compare(&mut lab);
            send(&mut lab, Command::Turn(1));
        }
    }
    assert!(followers > 20);
}

/// One of the problems that are stated as a book would state them.
fn any_stated(rng: &mut Rng) -> bayes_tutor::scenario::Scenario {
    let (statements, questions) = rng.choice(PROBLEMS).unwrap();
    posed(statements, rng.choice(*questions).unwrap().0)
}

fn act(screen: &mut Screen, rng: &mut Rng) {
    let place = (rng.u16(..=screen.size.0), rng.u16(..=screen.size.1));
    let event = match rng.u8(..100) {
        0..2 => return screen.size = (rng.u16(..160), rng.u16(..50)),
        2..5 => return screen.size = (80, 24),
        5..20 => {
            let left = MouseButton::Left;
            let kinds = [
                MouseEventKind::Down(left),
                MouseEventKind::Down(left),
                MouseEventKind::Drag(left),
                MouseEventKind::Up(left),
                MouseEventKind::ScrollDown,
            ];
            screen.mouse(rng.choice(kinds).unwrap(), place);
            return;
        }
        20..24 => Event::Paste(rng.choice(PASTES).unwrap().repeat(if rng.u8(..10) == 0 {
            500
        } else {
            1
        })),
        // Every letter that is bound, but for those that quit or write a file.
        24..48 => Event::Key(
            KeyCode::Char(
                rng.choice("0123456789./:%+-=puUdddtTrveeog?hjklé  ".chars().collect::<Vec<_>>())
                    .unwrap(),
            )
            .into(),
        ),
        48..58 => Event::Key(KeyCode::Enter.into()),
        _ => Event::Key(KeyEvent::new(
            rng.choice(KEYS).unwrap().1,
            if rng.u8(..8) == 0 { KeyModifiers::SHIFT } else { KeyModifiers::NONE },
        )),
    };
    screen.send(&event);
}

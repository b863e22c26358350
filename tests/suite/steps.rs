//! The steps in which the learner does the thinking: pictures, crowds, picking, setting up and games.

use std::time::Duration;

use crate::support::lessons;
use bayes_tutor::chart::ChartForm;
use bayes_tutor::lesson::Task;
use bayes_tutor::number::Figure;
use bayes_tutor::tui::Preferences;
use bayes_tutor::tutor::{Activity, Command, GameMove, LessonRun};
use crossterm::event::{MouseButton, MouseEventKind};
use insta::assert_snapshot;

use crate::support::screen::{Screen, USUAL, start_at};
use crate::support::{Home, assert_has, learner, lesson, send};

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

fn run(id: &str, step: &str) -> LessonRun {
    let lesson = lesson(id);
    let index = lesson.position(step).unwrap();
    LessonRun::new(lesson, index)
}

#[test]
fn the_steps_look_as_they_should() {
    assert_snapshot!("picture", Screen::step("jars", "guess").press("right").text());
    assert_snapshot!(
        "crowd",
        Screen::step("disease-test", "crowd").press("enter enter enter").text()
    );
    assert_snapshot!(
        "select",
        Screen::step("jars", "pick").press("space down down space d").text()
    );
    assert_snapshot!("setup", Screen::step("disease-test", "doctors").press("1 2 3 4").text());
    assert_snapshot!("game", Screen::step("three-doors", "game").text());
    assert_snapshot!("decision", Screen::step("decide", "threshold").text());
    assert_snapshot!("range", Screen::step("suits", "told").press("down enter").text());
}

#[test]
fn a_jar_holds_as_many_white_candies_as_its_slider_says() {
    let mut screen = Screen::step("jars", "telling");
    for (typed, white) in [("60", 100), ("7", 47), ("100", 140)] {
        let text = screen.press(typed).press("enter").text();
        let jars: String = text.lines().skip(1).take_while(|it| !it.contains("Jar 1")).collect();
        assert_eq!([jars.matches('○').count(), jars.matches('●').count()], [white, 200 - white]);
    }
}

#[test]
fn a_hunch_is_set_with_keys_or_the_mouse_and_never_by_enter_alone() {
    assert_has(Screen::step("jars", "guess").press("enter").text().as_str(), "Set the track");
    assert_has(&Screen::step("jars", "guess").press("right right enter").text(), "Your hunch: 60%");
    let mut screen = Screen::step("jars", "guess");
    let (x, y) = screen.find("100%");
    screen.mouse(CLICK, (x + 3, y - 1));
    assert_has(&screen.press("enter").text(), "Your hunch: 100%");
}

#[test]
fn a_crowd_moves_for_under_a_second_and_rests_where_no_motion_puts_it() {
    let mut still = Screen::step("disease-test", "crowd");
    let mut moving =
        Screen::new(start_at("disease-test", "crowd"), Preferences { motion: true, ..USUAL });
    for _ in 0..3 {
        assert!(!still.press("enter").app.is_moving() && moving.press("enter").app.is_moving());
        let mut frames = Vec::new();
        while moving.app.is_moving() {
            moving.app.advance(Duration::from_millis(50));
            frames.push(moving.buffer());
        }
        assert!(frames.len() < 20 && frames.last() == Some(&still.buffer()));
        frames.dedup();
        assert!(frames.len() > 5);
    }
}

#[test]
fn no_frame_of_a_moving_crowd_sends_more_than_8_kb() {
    use ratatui::backend::Backend;
    use ratatui_crossterm::CrosstermBackend;
    let crowds = lessons().into_iter().flat_map(|lesson| {
        let steps = lesson.steps().iter().filter(|it| matches!(it.task, Task::Crowd(_)));
        steps.map(|it| (lesson.header().id.clone(), it.id.clone())).collect::<Vec<_>>()
    });
    let mut frames = 0;
    for (lesson, step) in crowds {
        let preferences = Preferences { motion: true, ..USUAL };
        let mut screen = Screen::new(start_at(&lesson, &step), preferences).sized(120, 40);
        for _ in 0..3 {
            let mut before = screen.press("enter").buffer();
            while screen.app.is_moving() {
                screen.app.advance(Duration::from_micros(16_667));
                let (after, mut sent) = (screen.buffer(), Vec::new());
                CrosstermBackend::new(&mut sent).draw(before.diff(&after).into_iter()).unwrap();
                assert!(sent.len() <= 8000, "{lesson}, {step}: {} bytes", sent.len());
                (before, frames) = (after, frames + 1);
            }
        }
    }
    assert!(frames > 300);
}

#[test]
fn a_key_never_waits_for_a_crowd() {
    let mut moving =
        Screen::new(start_at("disease-test", "crowd"), Preferences { motion: true, ..USUAL });
    assert_has(&moving.press("enter enter enter enter").text(), "step 3 of");
}

#[test]
fn a_wrong_pick_is_told_what_it_would_answer() {
    let said = |picks: &[&[usize]]| {
        let mut run = run("disease-test", "negative");
        picks.iter().for_each(|it| drop(send(&mut run, Command::Pick(it.to_vec()))));
        run.view().note.unwrap().prose.text
    };
    assert_has(&said(&[&[0, 1]]), "who would be in play for P(negative | sick)");
    assert_has(&said(&[&[0, 2]]), "who would be in play for P(sick | positive)");
    assert_has(&said(&[&[0, 1, 2, 3]]), "would answer P(sick), as if you had no news");
    assert_has(&said(&[&[1, 3], &[1]]), "would answer P(healthy | negative)");
}

#[test]
fn brackets_appear_only_where_the_learner_has_clicked() {
    let mut screen = Screen::step("disease-test", "negative");
    assert!(!screen.text().contains("(891)"));
    let leaf = screen.find("891");
    screen.mouse(CLICK, leaf);
    assert_eq!(screen.text().matches("(891)").count(), 2);
}

#[test]
fn a_set_up_reads_as_it_should_with_each_kind_of_slip() {
    let input = "steps\ncan't\n1\n2\n3\n4\n1\nnot needed\nnot needed\n1\n5\n6\n2\n100\n1000\n18\n49\n18/67\n";
    assert_snapshot!(Home::new().feed("learn disease-test --step 9 --plain", input).out);
}

#[test]
fn help_after_a_miss_is_the_next_smaller_step_and_not_the_finished_tree() {
    let mut screen = Screen::step("professors", "closing");
    assert!(!screen.press("33 enter").text().contains("Tree"));
    let offer = screen.find("[Take it in steps]");
    screen.mouse(CLICK, offer);
    assert_has(&screen.text(), "First, what does that ask for?");
    assert!(!screen.text().contains("9,999"));
}

#[test]
fn it_cannot_be_told_is_on_offer_everywhere_and_right_only_where_it_is_true() {
    for (step, is_right) in [("told", true), ("closing", false)] {
        let mut run = run("suits", step);
        assert!(run.view().offers(&Command::CannotTell));
        send(&mut run, Command::CannotTell);
        assert_eq!(run.view().is_open, !is_right);
    }
}

/// The long-run totals of Bayes' rule and of each fixed way to play, over a thousand rounds.
fn long_run(id: &str, step: &str) -> Vec<f64> {
    let mut run = run(id, step);
    let step = run.step().clone();
    learner::solve(&mut run, &step);
    (0..10).for_each(|_| drop(send(&mut run, Command::Play(GameMove::LongRun))));
    let ChartForm::Table(table) = run.view().scores.unwrap().form else { panic!("no table") };
    let total = |figure: &Figure| figure.known().unwrap().value.to_f64().value();
    table.rows[1..].iter().map(|row| total(&row.cells[1].as_ref().unwrap().figure)).collect()
}

/// Each margin is six standard deviations or more.
#[test]
fn games_pay_what_the_odds_say_and_bayes_rule_does_best() {
    let [best, stay, switch] = long_run("three-doors", "game")[..] else { panic!() };
    assert!(best == switch && stay + switch == 1000.0 && (switch - 667.0).abs() < 90.0);
    let [_, stay, switch] = long_run("three-doors", "stand-in")[..] else { panic!() };
    assert!((stay - 333.0).abs() < 90.0 && (switch - 333.0).abs() < 90.0);
    let [best, blind] = long_run("jars", "mystery")[..] else { panic!() };
    assert!(blind == 0.0 && best > 15_000.0);
    let [best, treat, home] = long_run("decide", "shift")[..] else { panic!() };
    assert!(best > treat && treat > home && (treat + 8000.0).abs() < 800.0);
}

#[test]
fn the_host_never_opens_your_door_or_the_car() {
    let mut run = run("three-doors", "game");
    for round in 0..30 {
        let prompt = |run: &LessonRun| run.view().task.unwrap().prompt.text;
        send(&mut run, Command::Play(GameMove::Choose(round % 3)));
        let door = prompt(&run).chars().find(char::is_ascii_digit).unwrap();
        send(&mut run, Command::Play(GameMove::Act(0)));
        assert_ne!(door.to_digit(10), Some(round as u32 % 3 + 1));
        assert!(
            prompt(&run).starts_with("The car was")
                && !prompt(&run).contains(&format!("door {door}"))
        );
        send(&mut run, Command::Play(GameMove::Again));
    }
}

#[test]
fn an_authors_trap_speaks_even_where_no_number_is_right() {
    assert_has(&Screen::step("smokers", "told").press("1/3 enter").text(), "Multiplying supposes");
}

#[test]
fn a_picture_in_words_has_every_figure_of_its_captions() {
    assert_has(&Home::new().run("learn simpson --plain").out, "Open surgery 273 of 350 worked");
}

#[test]
fn a_decision_is_drawn_at_both_ends_of_a_slider() {
    for (key, best) in [("home", "send home"), ("end", "treat")] {
        assert_has(
            &Screen::step("decide", "threshold").press(key).text(),
            &format!("best now: {best}"),
        );
    }
}

#[test]
fn pressing_on_after_the_last_look_never_skips_the_game() {
    let mut screen = Screen::step("decide", "shift");
    assert_has(&screen.press("right right enter enter enter").text(), "round 1 of 6");
}

#[test]
fn a_number_in_hand_does_not_cover_one_that_has_been_placed() {
    let mut screen = Screen::step("disease-test", "doctors");
    let text = screen.press("2 enter").text();
    assert!(text.contains("Where does 5% go") && text.matches("0.1%").count() == 3, "{text}");
}

#[test]
fn a_hint_for_a_long_run_keeps_every_factor() {
    let lesson = crate::support::load(
        "format = 1\nid = 'l'\ntitle = 'L'\n[scenario.main]\npopulation = 64\n\
         given = ['P(sick) = 50%', 'P(hit | sick) = 50%', 'P(hit | not sick) = 0']\n\
         [[step]]\nid = 'ask'\ntext = 'Five.'\nask = 'N(sick & hit*5)'\n",
    );
    let mut run = LessonRun::new(lesson.unwrap(), 0);
    send(&mut run, Command::Submit("29".to_owned()));
    assert_has(&run.view().note.unwrap().prose.text, "50%, 5 times over,");
}

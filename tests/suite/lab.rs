//! Building a problem of one's own in the lab.

use bayes_tutor::lesson::{SourceFile, read_problem, write_problem};
use bayes_tutor::number::Count;
use bayes_tutor::tutor::{Edit, SavedProblem};

use crate::problems::{answer, every_problem};
use crate::support::screen::Screen;
use crate::support::{assert_counts_add_up, assert_has, course, exact, lessons, rates, scenario};

fn lab() -> Screen {
    Screen::lab(&course().lab_scenario().unwrap())
}

/// Opens the edit menu and picks items in turn.
fn edit<'a>(screen: &'a mut Screen, items: &[&str]) -> &'a mut Screen {
    screen.press("e");
    for item in items {
        for _ in 0..60 {
            if !screen.text().contains(&format!("▸ {item}")) {
                screen.press("down");
            }
        }
        screen.press("enter");
    }
    screen
}

/// Replaces what a prompt holds, and accepts it.
fn enter<'a>(screen: &'a mut Screen, text: &str) -> &'a mut Screen {
    screen.press(&"backspace ".repeat(60)).send(&crossterm::event::Event::Paste(text.to_owned()));
    screen.press("enter")
}

fn ask<'a>(screen: &'a mut Screen, question: &str) -> &'a mut Screen {
    enter(edit(screen, &["Ask another"]), question)
}

fn value(screen: &Screen, quantity: &str) -> String {
    exact(screen.app.scenario().unwrap(), quantity)
}

#[test]
fn the_lab_looks_as_it_should() {
    insta::assert_snapshot!("lab", lab().text());
    insta::assert_snapshot!("lab-edit", lab().press("e").text());
}

#[test]
fn things_can_be_renamed_added_and_removed() {
    let mut screen = lab();
    edit(&mut screen, &["Rename", "sick"]).press("flu enter");
    edit(&mut screen, &["Add a hypothesis"]).press("cold enter");
    edit(&mut screen, &["Add an outcome"]).press("unclear enter");
    assert_eq!([value(&screen, "P(cold)"), value(&screen, "P(unclear | flu)")], ["1/10", "1/10"]);
    assert!(!screen.text().contains("venn"));
    edit(&mut screen, &["Remove a hyp", "healthy"]);
    edit(&mut screen, &["Remove a hyp", "positive"]);
    assert_has(&screen.text(), "nothing observed");
    assert_eq!(screen.app.scenario().unwrap().table_size(), Some((2, 2)));
    assert_eq!(value(screen.press("home r"), "P(flu)"), "9/109");
    assert_eq!(value(edit(&mut screen, &["Reset everything"]), "P(sick | observed)"), "8/107");
}

#[test]
fn a_refused_name_loses_nothing() {
    let mut screen = lab();
    screen.press("right");
    assert_has(
        &edit(&mut screen, &["Rename", "sick"]).press("Healthy enter").text(),
        "is used twice",
    );
    assert_eq!(value(screen.press("esc"), "P(sick)"), "1/50");
}

#[test]
fn rates_become_counts_and_back_with_any_population() {
    let mut screen = lab();
    edit(&mut screen, &["Set the population"]).press("5,000 enter");
    edit(&mut screen, &["Enter counts"]).press("45 enter");
    assert_eq!([value(&screen, "N()"), value(&screen, "P(sick | positive)")], ["5005", "1/12"]);
    assert_has(&screen.press("tab ".repeat(12).as_str()).text(), "df 1");
    edit(&mut screen, &["Enter rates"]);
    assert_eq!([value(&screen, "N()"), value(&screen, "P(positive | sick)")], ["5005", "9/11"]);
}

#[test]
fn observations_draws_and_lessons_are_all_at_hand() {
    let mut screen = lab();
    assert_eq!(value(screen.press("+"), "P(sick | observed)"), "64/163");
    assert_eq!(value(screen.press("u -"), "P(sick | observed)"), "16/907");
    assert_has(&screen.press("u T t d").text(), "1,011");
    edit(&mut screen, &["Start from a lesson", "Three doors", "The game show"]);
    assert_has(
        &ask(&mut screen, "P(door 2 | observed)").text(),
        "P(door 2 | opens 3) = [100] out of",
    );
}

#[test]
fn statements_can_be_added_changed_and_removed() {
    let mut screen = lab();
    let problem = "P(A) = 0.4; P(B) = 0.5; P(A & B)";
    assert_has(&enter(edit(&mut screen, &["Start a new"]), problem).text(), "open: from 0% to 40%");
    enter(edit(&mut screen, &["Add a statement"]), "independent");
    assert_eq!(value(&screen, "P(A & B)"), "1/5");
    enter(edit(&mut screen, &["Change a statement", "P(B)"]), "P(B) = 1 in 4");
    assert_has(&ask(&mut screen, "P(A or B)").text(), "55%");
    assert_eq!(value(edit(&mut screen, &["Remove a statement", "indep"]), "P(A & B)"), "open");
}

#[test]
fn every_change_can_be_undone_and_redone() {
    let changes: [fn(&mut Screen) -> &mut Screen; 8] = [
        |it| it.press("right right"),
        |it| it.press("+"),
        |it| edit(it, &["Rename", "sick"]).press("flu enter"),
        |it| edit(it, &["Add a hypothesis"]).press("cold enter"),
        |it| edit(it, &["Enter counts"]),
        |it| edit(it, &["Start from a lesson", "Three doors", "The game show"]),
        |it| ask(it, "P(door 2)"),
        |it| edit(it, &["Reset everything"]),
    ];
    let state = |screen: &Screen| write_problem(screen.app.scenario().unwrap(), None);
    let mut screen = lab();
    let mut states = vec![state(&screen)];
    states.extend(changes.map(|change| state(change(&mut screen))));
    assert!(states.array_windows().all(|[one, next]| one != next));
    states.iter().rev().skip(1).for_each(|it| assert_eq!(state(screen.press("u")), *it));
    states.iter().skip(1).for_each(|it| assert_eq!(state(screen.press("U")), *it));
}

#[test]
fn any_problem_is_saved_as_a_file_that_gives_the_same_answer() {
    let lessons = lessons();
    let taught = lessons.iter().flat_map(|it| it.steps()).map(|it| it.scenario().clone());
    for scenario in every_problem().chain(taught) {
        let text = write_problem(&scenario, None);
        let again = &SavedProblem { name: "p.toml".to_owned(), text: text.clone() }
            .read()
            .map(|it| it.scenario)
            .unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(
            answer(again, again.question()),
            answer(&scenario, scenario.question()),
            "{text}"
        );
        assert_eq!(write_problem(again, None), text);
    }
}

#[test]
fn a_share_of_random_draws_is_not_called_the_probability() {
    let text = lab().press("T").text();
    assert_has(&text, "Drawn for P(sick | positive)");
}

#[test]
fn changing_the_form_never_changes_the_problem() {
    let mut screen = Screen::lab(&scenario(rates("1.3%", "83% 7.7%"), 1000, &[0]));
    let figures =
        |screen: &Screen| ["P(h0)", "P(o0 | h0)", "P(o0 | h1)"].map(|it| value(screen, it));
    let before = figures(&screen);
    assert_eq!(figures(edit(&mut screen, &["Enter counts"])), before);
    assert_eq!(figures(edit(&mut screen, &["Enter rates"])), before);
}

#[test]
fn a_reset_can_be_undone() {
    let mut screen = lab();
    assert_eq!(value(screen.press("right r"), "P(sick)"), "1/100");
    assert_eq!(value(screen.press("u"), "P(sick)"), "1/50");
}

#[test]
fn every_question_is_answered_and_saved_and_outlasts_a_change_of_name() {
    let mut screen = lab();
    let problem = "P(rain) = 40%; P(late) = 50%; P(rain coat) = 10%; independent; E: rain or late; P(E) / P(rain); P(not rain); P(rain coat); are rain and late disjoint?";
    enter(edit(&mut screen, &["Start a new"]), problem);
    edit(&mut screen, &["Rename", "rain"]).press("snow enter");
    let text = screen.press("8 0 enter").text();
    for answer in ["P(E) / P(snow)? 1.125.", "P(not snow) is 20%.", "P(rain coat)", "No."] {
        assert_has(&text, answer);
    }
    let text = write_problem(screen.app.scenario().unwrap(), None);
    let saved = read_problem(&SourceFile { name: "mine".into(), text: text.into() }, None)
        .unwrap()
        .scenario;
    assert_eq!(saved.further_answers(), screen.app.scenario().unwrap().further_answers());
    assert!(ask(&mut screen, "P(late)").app.scenario().unwrap().also_asked().is_empty());
}

#[test]
fn an_aim_moves_the_slider_that_is_marked_after_an_undo() {
    let mut screen = lab();
    enter(
        edit(&mut screen, &["Start a new"]),
        "P(A) = 0.5; P(B | A) = 0.4; P(B | not A) = 0.1; P(A | B)",
    );
    enter(edit(&mut screen, &["Add a statement"]), "P(C) = 0.3");
    assert_has(&screen.press("down u").text(), "▸ P(B | A)");
    assert_eq!(value(screen.press("= 9 0 enter"), "P(B | A)"), "9/10");
}

#[test]
fn the_counts_that_are_known_add_up_while_a_rate_is_missing() {
    let whole = scenario(rates("1%", "80% 5%"), 1000, &[0]);
    for (missing, seen) in (0..3).flat_map(|it| (0..6).map(move |seen| (it, seen))) {
        let open = Edit::RemoveStatement(missing).apply("", &whole).unwrap();
        let open = open.observing(&vec![(1, 0); seen]).unwrap();
        for population in (1..60).chain([1000, 2000, 20_000]) {
            assert_counts_add_up(&open.with_population(Count::capped(population)).unwrap());
        }
    }
}

#[test]
fn a_slider_that_an_undo_takes_away_is_not_tried_ahead() {
    let mut screen = lab();
    edit(&mut screen, &["Add a hypothesis"]).press("cold enter down down down down right");
    screen.press("u u").app.look_ahead();
    assert_eq!(screen.app.scenario().unwrap().table_size(), Some((2, 2)));
}

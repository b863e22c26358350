//! Building a problem of one's own in the lab.

use crate::support::screen::Screen;
use crate::support::{assert_has, course, exact};

fn lab() -> Screen {
    Screen::lab(course().lab_situation().unwrap())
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

fn value(screen: &Screen, quantity: &str) -> String {
    exact(screen.app.situation().unwrap(), quantity)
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
    edit(&mut screen, &["Remove", "healthy"]);
    edit(&mut screen, &["Remove", "positive"]);
    assert_has(&screen.text(), "nothing observed");
    assert_eq!(screen.app.situation().unwrap().scenario().model().size(), (2, 2));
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
    assert_has(&screen.press("tab ".repeat(11).as_str()).text(), "df = 1");
    edit(&mut screen, &["Enter rates"]);
    assert_eq!([value(&screen, "N()"), value(&screen, "P(positive | sick)")], ["5005", "9/11"]);
}

#[test]
fn observations_draws_and_lessons_are_all_at_hand() {
    let mut screen = lab();
    assert_eq!(value(screen.press("+"), "P(sick | observed)"), "64/163");
    assert_eq!(value(screen.press("u -"), "P(sick | observed)"), "16/907");
    assert_has(&screen.press("u T t d").text(), "1,011");
    edit(&mut screen, &["Start from", "Three doors: The game show"]);
    assert_has(
        &edit(&mut screen, &["Ask about", "door 2"]).text(),
        "P(door 2 | opens 3) = [100] out of",
    );
}

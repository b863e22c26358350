//! Problems that are saved under a name, and opened from a file or a lesson.

use crate::support::{Home, assert_has};

const FILE: &str = "given = ['P(rain) = 20%', 'P(wet | rain) = 90%', 'P(wet | not rain) = 10%']\nquestion = 'P(rain | wet)'\n";

#[test]
fn a_saved_problem_is_short_is_listed_and_opens_by_its_name() {
    let home = Home::new();
    assert_has(&home.feed("lab --plain", "set 1 5%\nsave\nclinic\n").out, "Lab clinic");
    insta::assert_snapshot!(home.read("problems/clinic.toml"));
    assert_has(&home.run("list").out, "Saved problems clinic P(sick | positive) ≈ 29.6%");
    assert_has(&home.run("solve clinic").out, "40/135");
    assert_has(&home.feed("lab jars --plain", "edit\nOpen a saved\nclinic\n").out, "40 out of 135");
    assert!(home.run("check problems/clinic.toml").ok);
}

#[test]
fn the_lab_lists_saved_problems_by_their_numbers_and_says_why_one_will_not_open() {
    let home = Home::new();
    let dice = "given = ['x: 1 to 6', 'low: x = 1', { quantity = 'P(x = 2)', value = '1/3' }, 'P(x = 3) = 0']";
    home.write("problems/dice.toml", format!("{dice}\nquestion = 'P(low)'"));
    home.write("problems/long.toml", format!("{dice}\n# {}", "x".repeat(9000)));
    home.write("problems/wrong.toml", "given = ['P(a) = 200%']");
    home.write(
        "problems/seen.toml",
        format!("{dice}\nquestion = 'P(low | observed)'\nobserve = 'x = 2'"),
    );
    home.write("problems/torn.toml", "given = ['P(a");
    let observing = "observe positive\nobserve negative\nsave run\n";
    let out =
        home.feed("lab --plain", &format!("{observing}edit\nOpen a saved\nwrong\nlong\n")).out;
    for wanted in [
        "dice: P(low), from 1/3, 0",
        "long: a file of 10 kB",
        "torn: cannot be read",
        "seen: P(low | x = 2), from",
        "run: P(sick | positive, positive, negative), from 1%, 80%, 10%",
        "wrong.toml:1: a probability cannot",
        "Lab long",
    ] {
        assert_has(&out, wanted);
    }
}

#[test]
fn a_saved_problem_opens_though_its_independence_adds_nothing() {
    let home = Home::new();
    home.feed("lab --plain", "edit\nAdd a statement\nindependent\nsave idle\n");
    assert_has(&home.read("problems/idle.toml"), "independent");
    assert_has(&home.run("solve idle").out, "8/107");
    assert_has(&home.run("lab idle --plain").out, "8 out of 107");
}

#[test]
fn saving_replaces_a_file_only_when_told_to() {
    let home = Home::new();
    home.write("mine.toml", "my notes");
    for declining in ["", "cancel\n", "\n", "1\nother.toml\n"] {
        assert_has(
            &home.feed("lab --plain", &format!("save\nmine.toml\n{declining}")).out,
            "is there already",
        );
        assert_eq!(home.read("mine.toml"), "my notes");
    }
    home.feed("lab --plain", "save\nmine.toml\nreplace\n");
    assert_eq!(home.read("mine.toml"), home.read("other.toml"));
}

#[test]
fn a_file_or_a_lesson_opens_and_further_statements_change_it() {
    let home = Home::with_released();
    home.write("lawn.toml", FILE);
    let cases = [
        ("lawn.toml", "9/13"),
        ("lawn 'P(rain) = 10%'", "1/2"),
        ("lawn 'P(wet)'", "13/50"),
        ("disease-test", "8/107"),
        ("disease-test --scenario scanner", "18/67"),
        ("disease-test --observe ++", "64/163"),
        ("released.toml --scenario scanner 'P(banned) = 50%'", "18/19"),
        ("two-tests --scenario apart", "40/51"),
    ];
    for (problem, wanted) in cases {
        let ran = home.run(&format!("solve {problem} --json"));
        let json: serde_json::Value =
            serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{problem}: {}", ran.err));
        assert_eq!(json["answers"][0]["exact"], wanted, "{problem}");
        assert!(home.run(&format!("lab {problem} --plain")).ok, "{problem}");
    }
}

#[test]
fn a_wrong_name_or_a_wrong_file_gets_its_fix() {
    let home = Home::new();
    home.write("lawn.toml", FILE);
    home.write("bad.toml", FILE.replace("question", "questoin"));
    let cases = [
        ("solve desease-test", "did you mean `disease-test`?"),
        ("solve jars --scenario factry", "did you mean `factory`?"),
        ("solve lawn.toml --scenario x", "holds one problem"),
        ("solve 'P(a) = 1%' --scenario x", "needs a lesson"),
        ("solve lawn.toml --prior 1%", "change it with a statement"),
        ("solve missing.toml", "cannot read missing.toml"),
        ("solve bad.toml", "did you mean `question`?"),
        ("learn lawn.toml --plain", "open it with `lab`"),
    ];
    cases.into_iter().for_each(|(command, wanted)| assert_has(&home.run(command).err, wanted));
}

#[test]
fn a_problem_is_never_saved_over_a_lesson_or_under_its_name() {
    let home = Home::new();
    assert!(home.run("new mine").ok);
    let lesson = home.read("mine.toml");
    assert_has(&home.feed("lab mine.toml --plain", "save\n\n1\n").out, "is not a problem");
    assert_eq!(home.read("mine.toml"), lesson);
    assert_has(&home.feed("lab jars --plain", "save\njars\n").out, "the name of a lesson");
}

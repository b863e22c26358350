//! Lesson files as people write and save them, good and bad.

use bayes_tutor::lesson::{Goal, Lesson, Scope, SourceFile};
use bayes_tutor::tutor::{Activity, Command, LessonRun, Progress};
use proptest::prelude::*;

use crate::support::{Home, assert_has, course, exact, lend, load, seeded};

const TEMPLATE: &str = include_str!("../../data/new-lesson.toml");

/// Everything that a lesson says, with the numbers filled in.
fn told(lesson: &Lesson) -> String {
    let step = |step: &bayes_tutor::lesson::Step| {
        let answers = step.task.asked().iter().map(|it| step.scenario().in_brief(it));
        [&step.text, &step.prompt, &step.after]
            .map(|it| it.render(&step.scenarios).text)
            .into_iter()
            .chain(answers)
            .collect::<Vec<_>>()
    };
    lesson.steps().iter().flat_map(step).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_bad_file_gets_all_its_problems_with_their_lines_and_fixes() {
    for file in std::fs::read_dir("tests/bad-lessons").unwrap() {
        let path = file.unwrap().path();
        let problems = load(&SourceFile::read(&path).unwrap().text).unwrap_err();
        insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), problems);
    }
}

#[test]
fn of_too_many_problems_the_first_in_the_file_are_reported() {
    let keys: String = (10..100).rev().map(|it| format!("z{it} = 1\n")).collect();
    let first = load(&format!("format = 1\nid = \"a\"\ntitle = \"A\"\n{keys}")).unwrap_err();
    assert_has(&first.to_string(), "unknown key `z99`");
}

#[test]
fn a_file_means_the_same_however_it_was_typed_and_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let variants = [
        TEMPLATE.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{TEMPLATE}").into_bytes(),
        utf16(&format!("\u{feff}{TEMPLATE}")),
        TEMPLATE
            .replace("P(fire", "p( Fire")
            .replace(" | ", "|")
            .replace("no fire)", "No  FIRE )")
            .into_bytes(),
        TEMPLATE
            .replace("\"2%\"", "0.02")
            .replace("\"90%\"", "\"0,9\"")
            .replace("\"5%\"", "\"1 in 20\"")
            .into_bytes(),
        TEMPLATE
            .replace("1000", "\"1 000\"")
            .replace("show = [\"tree\"]", "show = \"Tree\"")
            .into_bytes(),
    ];
    let (home, clean) = (Home::new(), told(&load(TEMPLATE).unwrap()));
    for (index, bytes) in variants.iter().enumerate() {
        home.write("lesson.toml", bytes);
        let lesson =
            Lesson::load(&SourceFile::read(&home.path().join("lesson.toml")).unwrap()).unwrap();
        assert_eq!(told(&lesson), clean, "variant {index}");
    }
}

fn with_scenario(scenario: &str, step: &str) -> Lesson {
    load(&format!(
        "format = 1\nid = 'x'\ntitle = 'X'\n[scenario.s]\n{scenario}\n[[step]]\nid = 'a'\n{step}"
    ))
    .unwrap()
}

#[test]
fn names_may_hold_accents_other_scripts_and_punctuation() {
    let scenario = "hypotheses = ['Été', 'R&D (old)']\noutcomes = ['陽性', 'нет']\ngiven = [
        { quantity = 'P(e\u{301}te\u{301})', value = 0.1 },
        { quantity = 'P(陽性 | ÉTÉ)', value = 1 },
        { quantity = 'P(НЕТ | r&d (old))', value = '90%' }]";
    assert_eq!(
        told(&with_scenario(scenario, "text = '{P(R&D (old) | 陽性) as fraction}'")).trim(),
        "90/190"
    );
}

#[test]
fn live_text_agrees_with_its_numbers() {
    let scenario = "unit = 'cat/cats'\nhypotheses = ['a', 'b']\noutcomes = ['x', 'y']\ngiven = [
        { quantity = 'N(a & x)', value = 0 }, { quantity = 'N(a & y)', value = 1 },
        { quantity = 'N(b & x)', value = 2 }, { quantity = 'N(b & y)', value = 1 }]";
    let forms = "? no cat sits / # cat sits / # cats sit";
    let text = format!(
        "text = '{{N(a & x) {forms}}}, {{N(a) {forms}}}, {{N(b) {forms}}}; {{P(a) vs P(b) ? less / same / more}} {{{{a}}}} 2 * 3'"
    );
    assert_eq!(
        told(&with_scenario(scenario, &text)).trim(),
        "no cat sits, 1 cat sits, 3 cats sit; less {a} 2 * 3"
    );
}

#[test]
fn a_step_sets_one_prior_like_a_slider_or_several_outright() {
    let scenario = "hypotheses = ['a', 'b', 'c']\noutcomes = ['x', 'y']\ngiven = [
        { quantity = 'P(a)', value = '50%' }, { quantity = 'P(b)', value = '40%' },
        { quantity = 'P(x | a)', value = 1 }, { quantity = 'P(x | b)', value = 0 }, { quantity = 'P(x | c)', value = 0 }]";
    let third = |set| {
        exact(
            with_scenario(scenario, &format!("text = 't'\nset = {{ {set} }}")).steps()[0]
                .scenario(),
            "P(c)",
        )
    };
    assert_eq!([third("'P(a)' = 0"), third("'P(a)' = 0.1, 'P(b)' = 0.2")], ["1/5", "7/10"]);
}

#[cfg(unix)]
#[test]
fn input_beyond_the_limits_is_refused_under_a_memory_cap() {
    let names = |count: usize| {
        format!("{:?}", (0..count).map(|index| format!("n{index}")).collect::<Vec<_>>())
    };
    let cases = [
        (TEMPLATE.to_owned() + &"#".repeat(1 << 20), "larger than 1 MiB"),
        (TEMPLATE.replace("[\"fire\", \"no fire\"]", &names(129)), "2 to 128 hypotheses"),
        (TEMPLATE.replace("[\"alarm\", \"silence\"]", &names(17)), "2 to 16 outcomes"),
        (TEMPLATE.to_owned() + "observe = 'alarm*1000000000000'", "at most 1,000 observations"),
        (TEMPLATE.replace("\"2%\"", "1e-999999999"), "at most 30 digits"),
        (TEMPLATE.replace("= 1000", "= 1e13"), "at most 1,000,000,000,000"),
        (
            TEMPLATE.replace("\"90%\"", "0.123456789012345") + "observe = 'alarm*1000'",
            "more than 10,000 digits",
        ),
        (TEMPLATE.to_owned() + &"[[step]]\n".repeat(100_000), "1 to 200 steps"),
        (TEMPLATE.to_owned() + "hints = " + &"[".repeat(500_000), "lesson.toml:"),
    ];
    let home = Home::new();
    let cap = if cfg!(target_os = "linux") { "ulimit -v 400000;" } else { "" };
    for (text, cause) in cases {
        home.write("lesson.toml", text);
        let ran = home.shell(&format!("{cap} exec \"$0\" check lesson.toml"), "");
        assert!(!ran.ok && ran.err.len() < 20_000);
        assert_has(&ran.err, cause);
    }
    assert_has(
        &home.shell(&format!("{cap} exec \"$0\" check /dev/zero"), "").err,
        "larger than 1 MiB",
    );
}

#[test]
fn a_file_in_another_encoding_is_refused_with_the_fix() {
    let home = Home::new();
    home.write("lesson.toml", b"format = 1\ntitle = \"caf\xe9\"\n");
    assert_has(
        &home.run("check lesson.toml").err,
        "lesson.toml:2: this is not UTF-8 text; save the file as UTF-8",
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_lesson_either_plays_or_says_where_it_is_wrong(
        which in 0..20usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..4u8, "[{}()|&,.*?/\"=0-9é\\n]|not |observed|true"), 1..3),
    ) {
        let text = course().entries[which].source().unwrap().text;
        let mut pieces: Vec<&str> = text.split_inclusive([' ', '\n', '"', '(', ')', '{']).collect();
        let mut lines;
        for (at, from, kind, junk) in &edits {
            let (at, from) = (at.index(pieces.len()), pieces[from.index(pieces.len())]);
            match kind {
                0 => pieces[at] = from,
                1 => pieces[at] = junk,
                2 => pieces.insert(at, junk),
                _ => {
                    lines = pieces[at..].iter().position(|piece| piece.ends_with('\n')).unwrap_or(0);
                    pieces.drain(at..at + lines);
                }
            }
        }
        match load(&pieces.concat()) {
            Err(problems) => prop_assert!(problems.lines().count() > 0 && problems.to_string().contains("lesson.toml:")),
            Ok(lesson) => {
                for index in 0..lesson.steps().len() {
                    let mut run = LessonRun::new(lesson.clone(), index);
                    (0..3).for_each(|_| drop(lend(&Progress::default(), |it| run.update(Command::Hint, it))));
                    let shown = format!("{:?}", run.view());
                    prop_assert!(!shown.contains("NaN"));
                }
            }
        }
    }
}

#[test]
fn a_number_in_a_goal_is_the_same_kind_of_thing_as_the_other_side() {
    let holds = |goal: &str| {
        let lesson = load(TEMPLATE).unwrap();
        let condition =
            Goal::parse(goal, &mut Scope::new(&lesson.scenarios()[0], &Vec::new())).unwrap();
        condition.holds(&lesson.steps()[0].scenarios)
    };
    let goals = [
        "N(silence) <= 1,000",
        "odds(fire | alarm) = 18/49",
        "odds(fire) = 1:49",
        "odds(fire) * LR(alarm) = odds(fire | alarm)",
        "P(fire) = 0,02",
    ];
    assert_eq!(goals.map(holds), [true; 5]);
    assert_eq!(
        told(
            &load(
                &(TEMPLATE
                    .replace("\"2%\"", "\"1/3\"")
                    .split("[[step]]")
                    .next()
                    .unwrap()
                    .to_owned()
                    + "[[step]]\nid = 'a'\ntext = '{N(fire) * P(alarm | fire)}'")
            )
            .unwrap()
        )
        .trim(),
        "300"
    );
}

#[test]
fn a_goal_or_a_prediction_puts_its_own_quantity_in_focus() {
    let tasks = [
        "goal = '99.9% < P(no fire | silence)'",
        "predict = { watch = 'P(no fire | silence)', slider = 'P(fire)', to = '50%' }",
    ];
    for task in tasks {
        let lesson = load(&format!("{TEMPLATE}\n[[step]]\nid = 'z'\ntext = 'Z'\n{task}")).unwrap();
        let step = lesson.steps().last().unwrap();
        assert_eq!(step.scenario().write(step.scenario().question()), "P(no fire | silence)");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_steps_with_long_runs_open_in_little_memory() {
    let names: Vec<String> = (0..128).map(|index| format!("h{index}")).collect();
    let rate = |(index, name)| format!("P(a | {name}) = 0.{}", 100_000_007 + index * 6_999_997);
    let mut givens: Vec<String> = (0u64..).zip(&names).map(rate).collect();
    givens.extend(names.iter().map(|name| format!("P({name}) = 1/128")));
    let start = format!(
        "format = 1\nid = 'b'\ntitle = 'B'\n[scenario.s]\nhypotheses = {names:?}\noutcomes = ['a', 'b']\ngiven = {givens:?}\n"
    );
    let step = |index| {
        format!(
            "[[step]]\nid = 's{index}'\ntext = '{{P(h1 | observed)}}'\nobserve = 'a*500, b*{}'\n",
            300 + index
        )
    };
    let home = Home::new();
    home.write("b.toml", start + &(0..200).map(step).collect::<String>());
    let ran = home.shell("ulimit -d 30000; exec \"$0\" learn b.toml --plain", "");
    assert!(ran.ok && ran.out.contains("step 1 of 200"), "{}", ran.err);
}

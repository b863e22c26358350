//! The tutor as lines of text and prompts.

use crate::support::{Home, assert_has, learner, lessons};

#[test]
fn the_whole_course_can_be_played_from_the_menu() {
    let (home, mut lines) = (Home::new(), Vec::new());
    for lesson in lessons() {
        lines.push(String::new());
        lesson
            .steps()
            .iter()
            .for_each(|step| lines.extend(learner::lines(step).into_iter().chain([String::new()])));
    }
    let ran = home.feed("--plain", &(lines.join("\n") + "\n"));
    assert!(ran.ok && ran.err.is_empty() && !ran.out.contains(['\x1b', '─', '█']));
    assert_eq!(ran.out.matches("You have finished").count(), lessons().len());
    for (id, lesson) in home.progress()["lessons"].as_object().unwrap() {
        assert!(
            lesson["steps"]
                .as_object()
                .unwrap()
                .values()
                .all(|it| it["outcome"] == "right" || it["outcome"] == "seen"),
            "{id}: {lesson}"
        );
    }
}

#[test]
fn a_dialogue_reads_as_it_should() {
    let input = "\nlots\n80\nhint\nset 1 5\n8/107\nglossary base rate\n\nskip\nset base rate to 1 in 9\nshow curve\nback\n";
    insta::assert_snapshot!(
        Home::with_released().feed("learn released.toml --step 4 --plain", input).out
    );
}

#[test]
fn practice_and_the_test_work_and_the_end_of_input_is_a_clean_exit() {
    let practice = Home::new().feed("practice --seed 1 --plain", &"hint\nhint\n\n".repeat(8));
    assert!(practice.ok && practice.err.is_empty());
    ["problem 2", "So P("].into_iter().for_each(|it| assert_has(&practice.out, it));
    assert_has(
        &Home::new().feed("practice --test --plain", &"skip\n".repeat(10)).out,
        "You solved 0 of 10",
    );
}

#[test]
fn the_lab_opens_as_it_was_left_and_keeps_the_problem_before_it() {
    let problems = [
        ("--prior 0.3% --sensitivity 99.7% --specificity 98.5%", "set specificity 99\n"),
        ("--prior 1% --lr-positive 8 --lr-negative 2/9", "set 1 1 in 9\nobserve negative\n"),
        ("--prior 90/365 --sensitivity 2% --evidence 150/365 --population 1825", "set 2 3\n"),
        (
            "--prior 1/3 1/3 1/3 --likelihood 1/2 1 0 --likelihood 1/4 0 0 --names \"it's\" 'b $HOME' --names=-c",
            "set 1 10\nobserve E3\nobserve E3\n",
        ),
        ("--counts 50 10 --counts 30 30 --outcomes + - --unit man/men", "set 2 12\nobserve -\n"),
        ("'P(A) = 0.4' 'P(B) = 0.5' 'P(A or B) = 0.7' 'P(A | B)'", "set 3 60\n"),
    ];
    let home = Home::new();
    let result = |text: &str| text.lines().rfind(|it| it.starts_with("P(")).unwrap().to_owned();
    for (problem, input) in problems {
        let untouched = result(&Home::new().run(&format!("lab --plain {problem}")).out);
        let left = result(&home.feed(&format!("lab --plain {problem}"), input).out);
        assert_ne!(left, untouched);
        assert_eq!(result(&home.run("lab --plain").out), left);
    }
    assert_has(
        &home.feed("lab --plain", "edit\nOpen an earlier\n").out,
        "P(present | positive), from 0.3%",
    );
}

#[test]
fn feedback_uses_the_figures_of_the_story_and_of_the_screen() {
    let said =
        |step: &str, input: &str| Home::new().feed(&format!("learn {step} --plain"), input).out;
    assert_has(&said("rain-summer --step 2", "91\n"), "90 of every 365");
    let crowd = said("courtroom --step 6", "set 1 1 in 5000\nshow tree\n");
    assert_has(crowd.rsplit("Tree.").next().unwrap(), "5,000 people in all. Branch guilty 1 ");
}

#[test]
fn a_prediction_is_judged_at_the_value_that_is_on_show() {
    let said = Home::new().feed("learn second-opinion --step 8 --plain", "1\nset 1 80\n").out;
    assert_has(&said, "False alarms 70%. Type set, its number and a value. A surprise: at 70%");
}

#[test]
fn an_aim_that_is_out_of_reach_leaves_no_prompt_open() {
    let ran = Home::new().feed("lab disease-test --plain", "aim 2 90%\naim 1 50%\n");
    assert_has(&ran.out, "The nearest is ≈9.2%, at 100%.");
    assert_has(&ran.out, "“Base rate” at exactly 1/9 (≈11.1%) gives 50%.");
}

#[test]
fn a_button_that_begins_like_a_command_can_be_typed() {
    let ran = Home::new().feed("learn jars --step 9 --plain", "draw again\n");
    let seen = ran.out.lines().rfind(|it| it.starts_with("Seen:")).unwrap();
    assert_eq!(seen.matches(',').count(), 1, "{seen}");
    assert_has(&Home::new().feed("lab --plain", "hint\n").out, "That is for a lesson.");
}

#[test]
fn the_menu_has_help_summaries_skills_and_the_glossary() {
    let said = Home::new().feed("--plain", "help\nabout 3\nskills\nglossary prior\n").out;
    for wanted in
        ["Traps:", "about NUMBER", "Why most positives can be false", ": not met yet.", "rior. "]
    {
        assert_has(&said, wanted);
    }
}

#[test]
fn the_lab_selects_sliders_takes_back_and_tells_a_pinned_twin() {
    let last = |lines: &str| {
        let said = Home::new().feed("lab --plain", lines).out;
        said.rsplit("\n> ").nth(1).unwrap().to_owned()
    };
    assert_has(&last("select 3\nshow curve\n"), "Against “False alarms”");
    assert_has(
        &last("observe negative\nset 1 5\ntake back\n"),
        "P(sick | positive) = 40 out of 135",
    );
    assert_has(&last("pin\nset 1 5\nshow grid\n"), "Pinned: Grid");
    assert_has(&last("undo\n"), "the last observation is taken back");
    // A refused name must not leave its prompt to take the next command for a name.
    assert_has(&last("save jars\nshow grid\n"), "Grid.");
}

#[test]
fn a_diagram_is_told_when_asked_for_beside_a_picture_and_by_solve() {
    let home = Home::new();
    for lesson in crate::support::lessons() {
        let has_both =
            |it: &bayes_tutor::lesson::Step| it.picture.is_some() && !it.diagrams.is_empty();
        let Some(index) = lesson.steps().iter().position(has_both) else { continue };
        let (id, step) = (&lesson.header().id, &lesson.steps()[index]);
        let said = home
            .feed(
                &format!("learn {id} --step {} --plain", index + 1),
                &format!("show {}\n", step.diagrams[0].name),
            )
            .out;
        let alt = step.picture.as_ref().unwrap().alt.render(&step.scenarios).text;
        assert_eq!(said.matches(&alt).count(), 1, "{said}");
    }
    let said =
        home.run("solve --plain --diagram tree --prior 1% --sensitivity 80% --specificity 90%").out;
    assert_has(&said, "Branch present 10 (1%)");
}

#[test]
fn doing_the_last_step_that_was_left_finishes_a_lesson() {
    let home = Home::new();
    let lesson = "format = 1\nid = 'l'\ntitle = 'L'\n[scenario.main]\n\
        [[scenario.main.given]]\nquantity = 'P(a)'\nvalue = '50%'\n\
        [[step]]\nid = 'ask'\ntext = 'Half.'\nask = 'P(not a)'\n[[step]]\nid = 'end'\ntext = 'End.'\n";
    std::fs::write(home.path().join("l.toml"), lesson).unwrap();
    home.feed("learn l.toml --plain", "skip\n\n");
    assert_has(&home.run("list .").out, "1 left to do");
    home.feed("learn l.toml --plain", "50%\n");
    assert_has(&home.run("list .").out, "done");
    // Its givens are written as tables, and the lab must still find them.
    assert_has(&home.feed("learn . --plain", "lab\n").out, "P(a) 50%");
}

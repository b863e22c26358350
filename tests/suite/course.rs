//! Rules that every step of the built-in course must keep.

use bayes_tutor::chart::ChartForm;
use bayes_tutor::engine::{GivenValue, Quantity, Value};
use bayes_tutor::lesson::{
    DiagramName, Lesson, Sliders, Step, Task, Template, glossary, write_problem,
};
use bayes_tutor::number::{Count, Ratio, show};
use bayes_tutor::render::words;
use bayes_tutor::text::Emphasis;
use bayes_tutor::tui::Preferences;
use bayes_tutor::tutor::{Activity, Command, Input, LessonRun, Verdict, mistakes};

use crate::diagrams::{cells, offered};
use crate::support::screen::{self, Screen, USUAL, start_at};
use crate::support::{
    assert_counts_add_up, assert_has, course, grade, learner, lesson, lessons, send, squeeze,
};

/// Each step of the course, as a lesson and a place in it.
fn places() -> Vec<(Lesson, usize)> {
    let each = |lesson: Lesson| (0..lesson.steps().len()).map(move |index| (lesson.clone(), index));
    lessons().into_iter().flat_map(each).collect()
}

/// Each step of the course, freshly opened and with its lesson's id.
fn runs() -> impl Iterator<Item = (String, LessonRun)> {
    places()
        .into_iter()
        .map(|(lesson, index)| (lesson.header().id.clone(), LessonRun::new(lesson, index)))
}

#[test]
fn each_lesson_opens_on_a_picture_keeps_the_learner_busy_and_closes_on_a_new_problem() {
    assert_eq!(lessons().len(), std::fs::read_dir("lessons").unwrap().count() - 1);
    let mut rhythms = Vec::new();
    for (place, (lesson, entry)) in lessons().iter().zip(course().entries).enumerate() {
        let (steps, id) = (lesson.steps(), &lesson.header().id);
        let (first, closing) = (&steps[0], &steps[lesson.position("closing").unwrap()]);
        assert!((7..=12).contains(&steps.len()) && first.picture.is_some(), "{id}");
        assert!(entry.cover().is_some_and(|it| it.size()[0] <= 28 && it.size()[1] <= 16), "{id}");
        assert_eq!(steps.iter().filter(|it| matches!(it.task, Task::Read)).count(), 1, "{id}");
        assert!(closing.skill.is_some() && closing.titles != first.titles, "{id}");
        assert!(place < 2 || closing.diagrams.is_empty(), "{id}");
        rhythms
            .push(steps[..5].iter().map(|it| std::mem::discriminant(&it.task)).collect::<Vec<_>>());
    }
    assert!(rhythms.array_windows().all(|[one, next]| one != next));
}

#[test]
fn a_lesson_read_a_step_at_a_time_is_the_lesson_read_whole() {
    // A scenario keeps what it has worked out, so it is compared by what it states.
    let written = |step: &Step| {
        let stated: Vec<String> = step.scenarios.iter().map(|it| write_problem(it, None)).collect();
        format!("{:?} {stated:?}", Step { scenarios: Vec::new(), ..step.clone() })
    };
    for entry in course().entries {
        let (whole, lazy) = (entry.load().unwrap(), entry.open().unwrap());
        assert_eq!(format!("{:?}", lazy.header()), format!("{:?}", whole.header()));
        assert_eq!(entry.id, whole.header().id, "a built-in lesson's file is named for its id");
        assert_eq!(lazy.ids().len(), whole.steps().len());
        for (index, step) in whole.steps().iter().enumerate() {
            // Opened afresh, so that no step relies on another having been read.
            let alone = entry.open().unwrap().step(index).unwrap();
            assert_eq!(lazy.ids()[index], step.id);
            assert_eq!(written(&alone), written(step), "{}: {}", entry.id, step.id);
        }
    }
}

#[test]
fn no_screen_brings_more_than_two_terms() {
    for (id, run) in runs() {
        let step = run.step();
        let whys = if let Task::Choose(choices) = &step.task {
            choices.iter().map(|it| &it.why).collect()
        } else {
            Vec::new()
        };
        let terms = |text: &Template| {
            text.render(&step.scenarios).marks.iter().filter(|it| it.1 == Emphasis::Term).count()
        };
        assert!(
            [&step.text, &step.after].into_iter().chain(whys).map(terms).sum::<usize>() <= 2,
            "{id}, step {}",
            step.id
        );
    }
}

#[test]
fn a_hunch_or_a_range_from_the_opening_later_stands_beside_the_answer() {
    let mut compared = 0;
    for lesson in lessons() {
        let (first, id) = (&lesson.steps()[0], &lesson.header().id);
        let (keys, wanted) = match first.task {
            Task::Guess(_) => ("42 enter".to_owned(), "your hunch"),
            Task::Ask(_) => (learner::keys(first), "as first told"),
            _ => continue,
        };
        let mut screen = Screen::step(id, &first.id);
        screen.press(&keys);
        let is_shown = |step: &Step| {
            screen.press("pagedown").press(&learner::keys(step)).text().contains(wanted)
        };
        assert!(
            lesson.steps()[1..lesson.position("closing").unwrap()].iter().any(is_shown),
            "{id}"
        );
        compared += 1;
    }
    assert_eq!(compared, 17);
}

#[test]
fn the_original_stories_soon_have_a_slider_with_the_tree_and_the_grid() {
    for id in
        ["jars", "soda-candy", "disease-test", "rain-summer", "suits", "professors", "smokers"]
    {
        let is_live = |step: &Step| {
            let names: Vec<_> = step.diagrams.iter().map(|it| it.name).collect();
            step.sliders == Sliders::Live
                && names.starts_with(&[DiagramName::Tree, DiagramName::Grid])
        };
        assert!(lesson(id).steps()[..4].iter().any(is_live), "{id}");
    }
}

/// Checks that the story, the diagrams and the tutor's words are all on screen.
fn assert_whole(screen: &mut Screen, run: &LessonRun) {
    let (text, view) = (screen.text(), run.view());
    assert!(
        !text.contains("more: ↑↓") && !text.contains("larger window") && !text.contains('…'),
        "{text}"
    );
    assert_has(&text, &view.story.text);
    if let Some(ChartForm::Picture(picture)) = run.chart(0).map(|it| it.form) {
        assert!(
            !squeeze(&text).contains(&squeeze(&picture.alt)),
            "no room for the picture:\n{text}"
        );
    }
    view.note.iter().for_each(|note| assert_has(&text, &note.prose.text));
    (0..view.own_charts.min(2))
        .for_each(|index| assert_has(&text, &run.chart(index).unwrap().title));
}

#[test]
fn nothing_is_cut_off_through_hints_and_mistakes() {
    for ((lesson, index), size) in
        places().into_iter().flat_map(|it| [(it.clone(), (80, 24)), (it, (140, 45))])
    {
        let step = &lesson.steps()[index];
        let open = || {
            (
                Screen::step(&lesson.header().id, &step.id).sized(size.0, size.1),
                LessonRun::new(lesson.clone(), index),
            )
        };
        let (mut screen, mut run) = open();
        assert_whole(&mut screen, &run);
        while let Some(hint) =
            run.view().buttons.concat().iter().find(|it| it.command == Command::Hint)
        {
            let button = screen.find(&format!("[{}]", hint.label));
            screen.mouse(
                crossterm::event::MouseEventKind::Down(crossterm::event::MouseButton::Left),
                button,
            );
            send(&mut run, Command::Hint);
            assert_whole(&mut screen, &run);
        }
        let (mut screen, mut run) = open();
        if !matches!(step.task, Task::Play(_)) {
            learner::solve(&mut run, step);
            assert_whole(screen.press(&learner::keys(step)), &run);
        }
        let (mut screen, mut run) = open();
        match &step.task {
            Task::Ask(asked @ Quantity::Probability(_)) => {
                let typed =
                    mistakes(asked, step.scenario()).into_iter().map(|it| show::exact(&it.value));
                for typed in typed.filter(|it| {
                    grade(it, asked, step.scenario()).is_ok_and(|it| it != Verdict::Right)
                }) {
                    if !run.view().is_open {
                        break;
                    }
                    send(&mut run, Command::Submit(typed.clone()));
                    assert_whole(screen.press(&typed).press("enter"), &run);
                }
            }
            Task::Choose(choices) => {
                for index in (0..choices.len()).filter(|index| !choices[*index].correct) {
                    send(&mut run, Command::Choose(index));
                    assert_whole(screen.press(&(index + 1).to_string()), &run);
                }
            }
            _ => {}
        }
    }
}

#[test]
fn every_slider_goes_to_both_ends_with_sound_counts_and_sound_grammar() {
    let mut driven = 0;
    for (id, run) in runs().filter(|(_, run)| run.step().sliders == Sliders::Live) {
        let step = run.step();
        for slider in 0..step.movable.len() {
            let mut screen = Screen::step(&id, &step.id);
            screen
                .press(&if matches!(step.task, Task::Crowd(_)) {
                    learner::keys(step) + " up"
                } else if run.view().is_locked() {
                    "enter".into()
                } else {
                    String::new()
                })
                .press(&"down ".repeat(slider));
            let mut visited = std::collections::BTreeSet::new();
            for key in ["home"].into_iter().chain(["right"; 64]).chain(["end"]) {
                let text = squeeze(&screen.press(key).text());
                for fault in [
                    "NaN",
                    "more: ↑↓",
                    "larger window",
                    " 1 sick people",
                    " 1 who are",
                    " 1 people",
                ] {
                    assert!(
                        !text.contains(fault),
                        "`{fault}` in {id}, step {}:\n{}",
                        step.id,
                        screen.text()
                    );
                }
                let scenario = screen.app.scenario().unwrap();
                assert_counts_add_up(scenario);
                visited.insert(scenario.setting(step.movable[slider]).value);
            }
            assert!(visited.len() > 20, "slider {slider} of {id}, step {} hardly moved", step.id);
            driven += 1;
        }
    }
    assert!(driven > 30);
}

/// All that the step's diagrams and the glossary would show or say.
fn everything_shown(run: &LessonRun) -> String {
    let examples =
        glossary().unwrap().into_iter().filter_map(|term| Some(run.example(&term)?.text));
    let charts = (0..run.view().own_charts).filter_map(|index| run.chart(index));
    let diagrams =
        charts.flat_map(|it| [screen::text(&cells(&it, (130, 30)).unwrap()), words::chart(&it)]);
    diagrams.chain(examples).collect::<Vec<_>>().join("\n")
}

/// A step with every diagram. The course's round numbers coincide, so it gets ones that do not.
fn with_odd_numbers(step: &Step) -> LessonRun {
    let mut scenario = step.scenario().with_just_one(None);
    for (index, slider) in (0u64..).zip(0..scenario.sliders().len()) {
        let value = match *scenario.sliders()[slider].quantity {
            Quantity::Count(_) => Ratio::from(1319 + 977 * index * index),
            _ => Ratio::from(1370 + (index * index * 1931) % 4999) / Ratio::from(10_000),
        };
        scenario = scenario.moved(slider, &GivenValue::from(value)).unwrap_or(scenario);
    }
    let mut step = step.clone();
    step.diagrams = offered(&scenario).map(Into::into).collect();
    step.scenarios[0] = scenario.with_population(Count::capped(987_654)).unwrap_or(scenario);
    LessonRun::new(Lesson::generated("", None, step), 0)
}

fn shows(run: &LessonRun, form: &str) -> bool {
    let text = everything_shown(run).replace("]:(", ":");
    let mut words = text.split(|c: char| !c.is_ascii_digit() && !",.:%".contains(c));
    words.any(|word| word.trim_end_matches([',', '.', ':']) == form.replace('≈', ""))
}

#[test]
fn no_diagram_and_no_glossary_entry_shows_what_an_open_question_asks_for() {
    let mut checked = 0;
    for (id, run) in runs() {
        let mut run = with_odd_numbers(run.step());
        let step = run.step().clone();
        let is_typed = matches!(step.task, Task::Guess(_) | Task::Ask(_) | Task::Fill(_));
        for asked in step
            .task
            .asked()
            .iter()
            .filter(|it| is_typed && step.scenario().value(it) != Value::Open)
        {
            let forms = match step.scenario().value(asked) {
                Value::Probability(it) | Value::Odds(it) => {
                    [show::percent(&it), show::percent(&it.complement()), show::odds(&it)]
                        .map(|it| it.to_string())
                        .to_vec()
                }
                _ => vec![step.scenario().in_brief(asked)],
            };
            if step.scenario().sliders().iter().any(|it| *it.quantity == *asked) {
                assert!(shows(&run, &forms[0]), "a given must stay");
                break;
            }
            // Prior odds restate a given, which stays.
            let prior_odds = matches!(asked, Quantity::Odds(chance) if chance.given.is_everyone());
            for form in forms.iter().skip(if prior_odds { 2 } else { 0 }) {
                assert!(
                    !shows(&run, form),
                    "{id}, step {} shows {form}:\n{}",
                    step.id,
                    everything_shown(&run)
                );
            }
            if matches!(step.task, Task::Guess(_)) {
                break;
            }
            std::assert_matches!(run.view().input(), Some(Input::Number(_)));
            send(&mut run, Command::Submit(learner::right_answer(step.scenario(), asked)));
            checked += usize::from(forms.iter().any(|form| shows(&run, form)));
        }
    }
    assert!(checked > 40, "only {checked} answers appeared once their question was closed");
}

#[test]
fn the_curve_does_not_give_a_prediction_away() {
    let mut screen = Screen::released("perfect");
    assert!(!screen.text().contains("7.5%"));
    let (_, run) = runs().find(|(_, run)| run.step().id == "perfect").unwrap();
    assert_has(
        &everything_shown(&with_odd_numbers(run.step())),
        "The curve appears once you have answered.",
    );
}

#[test]
fn ascii_mode_draws_every_step_in_ascii() {
    for (id, run) in runs() {
        let mut screen =
            Screen::new(start_at(&id, &run.step().id), Preferences { ascii: true, ..USUAL })
                .sized(140, 45);
        for keys in [
            String::new(),
            learner::keys(run.step()),
            "f3 tab tab tab tab".into(),
            "tab tab tab".into(),
            "e".into(),
            "?".into(),
        ] {
            let text = screen.press(&keys).text();
            assert!(text.chars().all(|it| it.is_ascii() || it == 'é'), "{text}");
        }
    }
}

#[test]
fn every_term_of_the_glossary_has_an_example() {
    let (_, run) = runs().find(|(_, run)| run.step().id == "p-value").unwrap();
    let mut run = run;
    send(&mut run, Command::Hint);
    let entries = glossary()
        .unwrap()
        .into_iter()
        .map(|term| format!("{}: {}", term.name, run.example(&term).unwrap().text));
    insta::assert_snapshot!(entries.collect::<Vec<_>>().join("\n"));
}

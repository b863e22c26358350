//! Generated problems, fading help, the review schedule and the final test.

use std::collections::BTreeSet;

use bayes_tutor::engine::Value;
use bayes_tutor::lesson::{Skill, Task};
use bayes_tutor::number::show;
use bayes_tutor::tutor::{
    Activity, Command, ExerciseGenerator, Input, NumberKind, Practice, Progress, ProgressChange,
    ReasoningSlip, Reply, Verdict, WantedAnswer, mistakes,
};
use strum::IntoEnumIterator;

use crate::support::learner::solve;
use crate::support::{assert_counts_add_up, assert_has, grade, send};

const DAY: u64 = 24 * 60 * 60;

/// Plays a round, in which `answer` does each step. Returns the skills that came up, and the summary.
fn play(progress: &mut Progress, answer: impl Fn(&mut Practice)) -> (Vec<Skill>, String) {
    let mut practice = Practice::new(ExerciseGenerator::new(progress, None, || 2 * DAY)).unwrap();
    let mut skills = Vec::new();
    loop {
        skills.extend(practice.step().skill);
        answer(&mut practice);
        let reply = send(&mut practice, Command::Next);
        practice.take_changes().iter().for_each(|change| progress.apply(change, 2 * DAY));
        if let Reply::Report(_, lines) = reply {
            return (skills, lines.into_iter().map(|it| it.text + "\n").collect());
        }
    }
}

fn rightly(practice: &mut Practice) {
    let step = practice.step().clone();
    solve(practice, &step);
    assert!(!practice.view().is_open, "{}", practice.view().story.text);
}

#[test]
fn problems_are_varied_work_out_on_paper_and_have_distinct_answers() {
    let (mut practice, mut settings, mut texts) =
        (ExerciseGenerator::seeded(1, None), BTreeSet::new(), BTreeSet::new());
    for _ in 0..400 {
        let problem = practice.next_exercise().unwrap();
        let (scenario, text) =
            (&problem.scenario, format!("{} {}", problem.story(), problem.question));
        assert!(!problem.story().contains(['{', '≈']), "{text}");
        assert_counts_add_up(scenario);
        match &problem.wanted {
            WantedAnswer::Choice(choices) => {
                assert_eq!(choices.iter().filter(|it| it.correct).count(), 1, "{text}");
                assert_eq!(BTreeSet::from_iter(problem.options()).len(), choices.len(), "{text}");
            }
            WantedAnswer::Number(asked, _) if scenario.value(asked) == Value::Open => {
                assert_eq!(problem.skill, Skill::Missing)
            }
            WantedAnswer::Number(asked, _) => {
                assert_has(&problem.solution()[0], &scenario.in_brief(asked));
                for mistake in
                    mistakes(asked, scenario).into_iter().filter(|_| problem.skill != Skill::Odds)
                {
                    let typed = if asked.chance().is_some() && mistake.value.is_one() {
                        "100%".to_owned()
                    } else {
                        show::exact(&mistake.value)
                    };
                    let verdict = grade(&typed, asked, scenario);
                    assert_eq!(verdict, Ok(Verdict::Mistaken(mistake)), "{text}");
                }
            }
        }
        settings.insert(problem.title);
        assert!(texts.insert(text));
    }
    assert!(settings.len() > 20);
    for wording in [
        "% of",
        "1 in ",
        " of every ",
        "specificity",
        "P(B | not A)",
        "two signs",
        "What is wrong",
        "What else",
    ] {
        assert!(texts.iter().any(|it| it.contains(wording)), "{wording}");
    }
}

#[test]
fn a_round_ends_and_takes_in_every_skill_that_is_due() {
    let mut progress = Progress::default();
    let (skills, summary) = play(&mut progress, rightly);
    assert_eq!(skills.len(), 8);
    assert_has(&summary, "You solved 8 of 8");

    let mut progress = Progress::default();
    Skill::iter()
        .for_each(|skill| progress.apply(&ProgressChange::Skill { skill, right: true }, 0));
    assert_eq!(BTreeSet::from_iter(play(&mut progress, rightly).0), Skill::iter().collect());
}

#[test]
fn a_habit_is_remembered_tempted_again_and_said_to_have_gone() {
    let mut progress = Progress::default();
    let home = crate::support::Home::with_released();
    home.feed("learn released.toml --step 4 --plain", "80\n");
    assert_eq!(home.progress()["slips"], serde_json::json!({ "reversed": 0 }));

    progress.apply(&ProgressChange::Slip { slip: ReasoningSlip::Reversed, was_made: true }, 0);
    let (_, summary) = play(&mut progress, |_| {});
    assert_has(&summary, &format!("will tempt you into: - {}", ReasoningSlip::Reversed.habit()));
    let (_, summary) = play(&mut progress, rightly);
    assert_has(&summary, &format!("You have stopped: - {}", ReasoningSlip::Reversed.habit()));
    assert!(progress.slips().is_empty());
}

#[test]
fn a_seed_repeats_a_run_for_every_skill() {
    for skill in Skill::iter() {
        let stories = |seed| {
            let mut practice = ExerciseGenerator::seeded(seed, Some(skill));
            (0..20).map(|_| practice.next_exercise().unwrap().story()).collect::<Vec<_>>()
        };
        assert_eq!(stories(7), stories(7));
        assert_ne!(stories(7), stories(8));
    }
}

#[test]
fn help_fades_with_success_and_returns_after_a_miss() {
    let mut practice = Practice::new(ExerciseGenerator::seeded(2, Some(Skill::Posterior))).unwrap();
    let mut help = Vec::new();
    for _ in 0..4 {
        help.push(match practice.step().task {
            Task::Fill(_) => "fill",
            Task::Select(_) => "select",
            Task::Setup(_) => "set up",
            _ => "divide",
        });
        rightly(&mut practice);
        send(&mut practice, Command::Next);
    }
    assert_eq!(help, ["fill", "divide", "select", "set up"]);
    send(&mut practice, Command::Submit("100%".into()));
    assert!(practice.view().own_charts == 0 && practice.view().offers(&Command::TakeOffer));
    send(&mut practice, Command::Next);
    std::assert_matches!(practice.step().task, Task::Fill(_));
}

#[test]
fn intervals_grow_only_with_reviews_that_were_due_and_a_miss_starts_again() {
    let (mut progress, skill) = (Progress::default(), Skill::Odds);
    let (mut day, mut waits) = (0, Vec::new());
    for _ in 0..6 {
        (0..3)
            .for_each(|_| progress.apply(&ProgressChange::Skill { skill, right: true }, day * DAY));
        let wait = (0..).find(|wait| !progress.due((day + wait) * DAY).is_empty()).unwrap();
        waits.push(wait);
        day += wait;
    }
    assert_eq!((waits, progress.mastery(skill).as_str()), (vec![1, 3, 7, 21, 60, 60], "●●●●●"));
    progress.apply(&ProgressChange::Skill { skill, right: false }, DAY);
    assert_eq!((progress.due(DAY), progress.mastery(skill).as_str()), (vec![skill], "○○○○○"));
}

#[test]
fn practice_takes_what_is_due_first_and_no_skill_that_has_not_been_met() {
    let mut progress = Progress::default();
    progress.apply(&ProgressChange::Skill { skill: Skill::Odds, right: true }, 0);
    let skills = |clock| {
        let mut practice = ExerciseGenerator::new(&progress, None, clock);
        (0..12).map(|_| practice.next_exercise().unwrap().skill).collect::<Vec<_>>()
    };
    assert_eq!((skills(|| 60)[0], skills(|| 2 * DAY)[0]), (Skill::Posterior, Skill::Odds));
    assert!(!skills(|| 60).contains(&Skill::Independence));
}

#[test]
fn the_final_test_gives_one_try_and_no_help_and_reports_by_skill() {
    let mut test = Practice::final_test(ExerciseGenerator::seeded(4, None)).unwrap();
    let report = loop {
        let view = test.view();
        assert!(view.own_charts == 0 && !view.offers(&Command::Hint));
        match view.input() {
            Some(Input::Number(NumberKind::Odds)) => {
                drop(send(&mut test, Command::Submit("1000:1".into())))
            }
            _ => {
                let step = test.step().clone();
                solve(&mut test, &step);
            }
        }
        if let Reply::Report(_, report) = send(&mut test, Command::Next) {
            break report;
        }
    };
    insta::assert_snapshot!(report.into_iter().map(|it| it.text).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_habit_shown_in_a_round_is_not_said_to_have_gone_in_it() {
    let has_slipped = std::cell::Cell::new(false);
    let slip_once = |practice: &mut Practice| {
        let step = practice.step().clone();
        let found = step.answered().map_or_default(|it| mistakes(it, step.scenario()));
        let reversed = found.into_iter().find(|it| {
            it.slip == Some(ReasoningSlip::Reversed) && matches!(step.task, Task::Ask(_))
        });
        if let Some(mistake) = reversed.filter(|_| !has_slipped.replace(true)) {
            send(practice, Command::Submit(show::exact(&mistake.value)));
        }
        rightly(practice);
    };
    let (_, summary) = play(&mut Progress::default(), slip_once);
    assert!(
        summary.contains(ReasoningSlip::Reversed.habit()) && !summary.contains("You have stopped"),
        "{summary}"
    );
}

#[test]
fn a_problem_whose_tree_had_to_be_shown_is_not_counted_as_unaided() {
    let (_, summary) = play(&mut Progress::default(), |practice| {
        if !matches!(practice.step().task, Task::Fill(_)) {
            return rightly(practice);
        }
        while practice.view().is_open {
            send(practice, Command::Hint);
        }
    });
    assert_has(&summary, "After a positive 0 of");
}

//! Ten fresh problems without help, and the report on them.

use strum::IntoEnumIterator;

use super::{Practice, Progress, Session};
use crate::lesson::{Course, Emphasis, Prose, Skill};

pub(super) const SKILLS: [Skill; 10] = [
    Skill::Joint,
    Skill::Evidence,
    Skill::Posterior,
    Skill::Negative,
    Skill::Independence,
    Skill::Posterior,
    Skill::Odds,
    Skill::TwoObservations,
    Skill::ThreeHypotheses,
    Skill::Posterior,
];

pub(super) fn question(problems: &mut Practice, skill: Skill) -> anyhow::Result<Session> {
    Ok(Session::open(problems.problem_for(skill)?.unaided(), None, 0, None).strict())
}

/// The skill of each problem, and whether it was answered right.
#[derive(Clone, Debug)]
pub struct TestReport(pub(super) Vec<(Skill, bool)>);

impl TestReport {
    /// The report, line by line: the score, each skill with the lessons to revisit, and the
    /// learner's first guesses.
    pub fn lines(&self, course: &Course, progress: &Progress) -> Vec<Prose> {
        let score = |of: &dyn Fn(Skill) -> bool| {
            let results = || self.0.iter().filter(|(skill, _)| of(*skill));
            (results().filter(|(_, right)| *right).count(), results().count())
        };
        let heading = |text: String| {
            let mut prose = Prose::default();
            prose.push(&text, Some(Emphasis::Term));
            prose
        };
        let (right, asked) = score(&|_| true);
        let mut lines =
            vec![heading(format!("You solved {right} of {asked} without help.")), Prose::default()];
        for skill in Skill::iter() {
            let (right, asked) = score(&|other| other == skill);
            let teachers =
                course.entries.iter().filter(|entry| entry.header.teaches.contains(&skill));
            let titles: Vec<&str> =
                teachers.map(|entry| entry.header.title.as_str()).take(2).collect();
            let (mark, advice) = match right == asked {
                true => ('✓', String::new()),
                false if titles.is_empty() => ('✗', "Practise this.".to_owned()),
                false => ('✗', format!("Revisit: {}", titles.join("; "))),
            };
            lines.push(
                format!("{mark} {:<17} {right} of {asked}   {advice}", skill.title())
                    .trim_end()
                    .into(),
            );
        }

        let guesses: Vec<_> = (course.entries.iter())
            .filter_map(|entry| {
                let steps = &progress.lessons.get(&entry.key)?.steps;
                Some((&entry.header.title, steps.values().find_map(|step| step.guess.as_ref())?))
            })
            .collect();
        let near = guesses.iter().filter(|(_, guess)| guess.near).count();
        lines.push(Prose::default());
        lines.push(match guesses.len() {
            0 => "Each lesson opens with a guess. Yours will be set beside this result.".into(),
            made => heading(format!("Your first guesses were close in {near} of {made}.")),
        });
        let recall = |(title, guess): (&String, &super::Guess)| {
            format!("  {title}: you guessed {}, and it was {}", guess.said, guess.truth).into()
        };
        lines.extend(guesses.into_iter().map(recall));
        lines
    }
}

//! `practice --worksheet`: problems and their answers, as Markdown.

use crate::lesson::Skill;
use crate::plain::output::Output;
use crate::tutor::ExerciseGenerator;

pub(super) fn run(
    count: usize,
    seed: Option<u64>,
    skill: Option<Skill>,
    output: &mut Output,
) -> anyhow::Result<()> {
    let seed = seed.unwrap_or_else(|| fastrand::u64(..100_000));
    let mut practice = ExerciseGenerator::seeded(seed, skill);
    let problems =
        (0..count).map(|_| practice.next_exercise()).collect::<anyhow::Result<Vec<_>>>()?;

    output.line("# Bayes' rule: problems\n\nAll the figures are invented.")?;
    for (number, problem) in (1..).zip(&problems) {
        output.line(format!(
            "\n{number}. **{}.** {} {}",
            problem.title,
            problem.story(),
            problem.question
        ))?;
        problem.options().iter().try_for_each(|option| output.line(format!("    - {option}")))?;
    }
    output.line("\n# Answers")?;
    for (number, problem) in (1..).zip(&problems) {
        let [answer, working] = problem.solution();
        output.line(format!("\n{number}. **{answer}** {working}"))?;
    }
    let skill = skill.map_or_default(|skill| format!(" --skill {skill}"));
    Ok(output.line(format!(
        "\nMade with `bayes-tutor practice --worksheet {count} --seed {seed}{skill}`."
    ))?)
}

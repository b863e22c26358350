//! The interactive commands: the menu, `learn`, `practice` and `lab`.

use std::io::{IsTerminal, stdin, stdout};
use std::path::Path;

use anyhow::ensure;

use super::args::Options;
use super::problem_args::ProblemArgs;
use crate::lesson::{Course, ProblemFile, Skill};
use crate::plain::PlainFrontEnd;
use crate::plain::output::{self, Output};
use crate::progress::{self, Autosave, Store};
use crate::tui::{self, Preferences, Start};
use crate::tutor::{ExerciseGenerator, Lab, LessonRun, Practice, TutorContext, system_clock};

/// The course that `target` names, and the lesson in it unless it names a folder. A built-in id
/// comes first, so a folder that happens to share its name is written `./name`.
pub(super) fn resolve(target: &Path) -> anyhow::Result<(Course, Option<usize>)> {
    let with_extension = target.with_added_extension("toml");
    let file = Some(&*with_extension).filter(|it| !target.exists() && it.is_file());
    // No id has an extension.
    if target.extension().is_none() {
        let (course, name) = (Course::built_in()?, target.to_string_lossy());
        match course.position(&name) {
            Some(index) => return Ok((course, Some(index))),
            None if file.is_none() && !target.exists() => return Err(course.unknown(&name)),
            None => {}
        }
    }
    let path = file.unwrap_or(Course::folder_or_file(target));
    Ok((Course::open(path)?, (!path.is_dir()).then_some(0)))
}

pub(super) fn menu(options: Options, output: &mut Output) -> anyhow::Result<()> {
    launch(Course::built_in()?, options, output, |_| Ok(Start::Menu))
}

pub(super) fn lesson(
    target: Option<&Path>,
    step: Option<usize>,
    options: Options,
    output: &mut Output,
) -> anyhow::Result<()> {
    let Some(target) = target else { return menu(options, output) };
    let (course, index) = resolve(target)?;
    ensure!(
        index.is_some() || step.is_none(),
        "--step needs one lesson; name a file in that folder"
    );
    launch(course, options, output, |context| match index {
        Some(index) => Ok(Start::OverMenu(Box::new(LessonRun::open(
            &context.course.entries[index],
            step,
            context.progress,
        )?))),
        None => Ok(Start::Menu),
    })
}

pub(super) fn practice(
    seed: Option<u64>,
    skill: Option<Skill>,
    test: bool,
    options: Options,
    output: &mut Output,
) -> anyhow::Result<()> {
    launch(Course::built_in()?, options, output, |context| {
        let exercises = seed.map_or_else(
            || ExerciseGenerator::new(context.progress, skill, context.clock),
            |seed| ExerciseGenerator::seeded(seed, skill),
        );
        let practice =
            if test { Practice::final_test(exercises) } else { Practice::new(exercises) };
        Ok(Start::OverMenu(Box::new(practice?)))
    })
}

pub(super) fn lab(
    problem: &ProblemArgs,
    options: Options,
    output: &mut Output,
) -> anyhow::Result<()> {
    launch(Course::built_in()?, options, output, |context| {
        let lab = if *problem == ProblemArgs::default() {
            Lab::resume(context)?
        } else {
            // A lesson's name is no name to save a problem under.
            let name = problem.source_name().filter(|it| context.course.position(it).is_none());
            let stated = problem.read()?;
            let file = ProblemFile { scenario: stated.pictured()?, pinned: stated.pinned };
            Lab::named(file, name.unwrap_or_default())
        };
        Ok(Start::Alone(Box::new(lab)))
    })
}

/// Runs the tutor as prompts or on the full screen.
fn launch(
    course: Course,
    options: Options,
    output: &mut Output,
    start: impl FnOnce(&TutorContext) -> anyhow::Result<Start>,
) -> anyhow::Result<()> {
    let (store, on_terminal) =
        (Store::new(progress::folder()), stdin().is_terminal() && stdout().is_terminal());
    if options.plain || (on_terminal && output::is_dumb_terminal()) {
        let autosave =
            Autosave::open(store, &course, system_clock, |warning| output::warn(&warning));
        let start = autosave.lend(&course, start)?;
        let mut dialogue = PlainFrontEnd { course: &course, autosave, output };
        return match start {
            Start::Menu => dialogue.menu(),
            Start::OverMenu(activity) | Start::Alone(activity) => {
                dialogue.work_through(activity).map(drop)
            }
        };
    }
    let preferences = Preferences {
        colour: output::colour_is_wanted(),
        ascii: options.ascii,
        mouse: !options.no_mouse,
        motion: !options.no_motion,
    };
    let warnings = tui::run(course, store, preferences, |context| {
        // A mistake in the lesson is the more useful thing to hear of, so it comes first.
        let start = start(context)?;
        ensure!(
            on_terminal,
            "the full screen needs a terminal; add --plain for lines of text and prompts"
        );
        Ok(start)
    })?;
    warnings.iter().for_each(|warning| output::warn(warning));
    Ok(())
}

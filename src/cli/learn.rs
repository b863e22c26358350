//! The interactive commands: the menu, `learn`, `practice` and `lab`.

use std::io::{IsTerminal, stdin, stdout};
use std::path::Path;

use anyhow::ensure;

use super::args::Options;
use super::output::{self, Output};
use super::problem_args::ProblemArgs;
use super::{plain, reopen};
use crate::lesson::{Course, Skill};
use crate::progress::{self, Store};
use crate::tui::{self, Look, Start};
use crate::tutor::{Practice, Progress, Study, system_clock};

/// The course that `target` names, and the lesson in it unless it names a folder. A built-in id
/// comes first, so a folder that happens to share its name is written `./name`.
pub(super) fn resolve(target: &Path) -> anyhow::Result<(Course, Option<usize>)> {
    let course = Course::built_in()?;
    let with_extension = target.with_added_extension("toml");
    let path = match course.find(&target.to_string_lossy()) {
        Ok(index) => return Ok((course, Some(index))),
        Err(_) if !target.exists() && with_extension.is_file() => &with_extension,
        Err(_) if target.exists() || target.extension().is_some() => Course::folder_or_file(target),
        Err(unknown) => return Err(unknown),
    };
    Ok((Course::open(path)?, (!path.is_dir()).then_some(0)))
}

pub(super) fn menu(options: Options, output: &mut Output) -> anyhow::Result<()> {
    launch(Course::built_in()?, options, output, |_, _| Ok(Start::Menu))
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
    launch(course, options, output, |course, progress| match index {
        Some(index) => {
            Ok(Start::Study(Study::lesson(&course.entries[index], step, progress)?.into()))
        }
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
    launch(Course::built_in()?, options, output, |_, progress| {
        let problems = seed.map_or_else(
            || Practice::new(progress, skill, system_clock),
            |seed| Practice::seeded(seed, skill),
        )?;
        Ok(Start::Study(
            if test { Study::final_test(problems)? } else { Study::practice(problems)? }.into(),
        ))
    })
}

pub(super) fn lab(
    problem: &ProblemArgs,
    options: Options,
    output: &mut Output,
) -> anyhow::Result<()> {
    launch(Course::built_in()?, options, output, |course, _| {
        let situation = if *problem == ProblemArgs::default() {
            course.lab_situation()?
        } else {
            problem.pictured()?
        };
        Ok(Start::Lab(situation.into()))
    })
}

/// Runs the tutor as prompts or on the full screen.
fn launch(
    course: Course,
    options: Options,
    output: &mut Output,
    start: impl FnOnce(&Course, &Progress) -> anyhow::Result<Start>,
) -> anyhow::Result<()> {
    let store = Store::new(progress::folder());
    let on_terminal = stdin().is_terminal() && stdout().is_terminal();
    let built = if options.plain || (on_terminal && output::is_dumb_terminal()) {
        plain::run(&course, store, start, output)?
    } else {
        let look = Look {
            colour: output::colour_is_wanted(),
            ascii: options.ascii,
            mouse: !options.no_mouse,
        };
        let farewell = tui::run(course, store, look, |course, progress| {
            // A mistake in the lesson is the more useful thing to hear of, so it comes first.
            let start = start(course, progress)?;
            ensure!(
                on_terminal,
                "the full screen needs a terminal; add --plain for lines of text and prompts"
            );
            Ok(start)
        })?;
        farewell.warnings.iter().for_each(|warning| output::warn(warning));
        farewell.built
    };
    if let Some(situation) = built {
        output.raw(format!("To open this again:\n{}\n", reopen::command(&situation)).as_bytes())?;
    }
    Ok(())
}

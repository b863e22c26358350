//! `check`: reports everything that is wrong with some lessons.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::output::Output;
use crate::lesson::{Course, Lesson, Source};

pub(super) fn run(paths: &[PathBuf], output: &mut Output) -> anyhow::Result<()> {
    let mut failures = 0;
    let mut check = |source: anyhow::Result<Source>| match source
        .and_then(|source| Ok((Lesson::load(&source)?.steps().len(), source.name)))
    {
        Ok((steps, name)) => {
            output.line(format!("ok  {name} ({steps} step{})", if steps == 1 { "" } else { "s" }))
        }
        Err(error) => {
            failures += 1;
            output.flush().map(|()| super::report(&error))
        }
    };
    if paths.is_empty() {
        Course::built_in()?.entries.iter().try_for_each(|entry| check(entry.source()))?;
    }
    for path in paths {
        sources(Course::folder_or_file(path)).try_for_each(&mut check)?;
    }
    ensure!(failures == 0, "{failures} {} to fix", if failures == 1 { "file" } else { "files" });
    Ok(())
}

/// A file, or each lesson in a folder and then anything wrong with the folder as a course.
fn sources(path: &Path) -> impl Iterator<Item = anyhow::Result<Source>> {
    let (files, fault) = match path.is_dir() {
        true => (Course::lesson_files(path).unwrap_or_default(), Course::open(path).err()),
        false => (vec![path.to_owned()], None),
    };
    files.into_iter().map(|file| Source::read(&file)).chain(fault.map(Err))
}

//! Writes the files that a learner asks for, and never over another without their word.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use crate::lesson::{Course, SourceFile};
use crate::progress::Autosave;
use crate::render::svg;
use crate::tutor::{Activity, Command, Export, ExportContent};

/// Writes a file and tells the activity how that went. Returns what to tell the learner, unless the
/// activity has a question for them.
pub fn save(
    export: &Export,
    activity: &mut dyn Activity,
    autosave: &Autosave,
    course: &Course,
) -> anyhow::Result<Option<String>> {
    let (path, text) = match &export.content {
        ExportContent::Problem(text) => {
            ensure!(
                course.position(&export.name).is_none(),
                "`{}` is the name of a lesson; choose another",
                export.name
            );
            let path = autosave.store().problem_path(&export.name)?;
            ensure!(
                !SourceFile::read(&path).is_ok_and(|it| it.is_a_problem().is_ok_and(|is| !is)),
                "the file {} is there already, and is not a problem; choose another name",
                path.display()
            );
            (path, text.clone())
        }
        ExportContent::Picture(charts) => {
            check_picture_name(export.name.as_ref())?;
            (export.name.clone().into(), svg::document(charts))
        }
    };
    let folder = path.parent().unwrap_or(&path);
    let was_written =
        match fs::create_dir_all(folder).and_then(|()| write(&path, &text, export.replaces)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => false,
            written => written
                .map(|()| true)
                .with_context(|| format!("cannot write {}", path.display()))?,
        };
    autosave.lend(course, |context| activity.update(Command::Saved(was_written), context));
    let path = std::path::absolute(&path).unwrap_or(path);
    Ok(was_written.then(|| format!("Saved {}.", path.display())))
}

/// A file that is replaced stays whole until the new one is, and a write that fails leaves nothing.
pub fn write(path: &Path, text: &str, replaces: bool) -> io::Result<()> {
    let draft = if replaces {
        path.with_added_extension(format!("{:x}", fastrand::u32(..)))
    } else {
        path.to_owned()
    };

    let mut file = File::create_new(&draft)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Refuses a file that is not meant for SVG, so that a slip cannot write over a lesson.
pub fn check_picture_name(path: &Path) -> anyhow::Result<()> {
    let is_svg = Export::is_a_picture;
    ensure!(
        is_svg(path) && path.canonicalize().is_ok_and(|it| is_svg(&it)) == path.exists(),
        "a diagram is saved as SVG, and {} is not an .svg file; choose a name that ends in .svg",
        path.display()
    );
    Ok(())
}

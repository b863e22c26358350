//! `new`: writes a lesson to start from.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, bail};

use crate::plain::output::Output;
use crate::text::capitalized;
use crate::text::has_unprintable;

const TEMPLATE: &str = include_str!("../../data/new-lesson.toml");

pub(super) fn run(name: &str, output: &mut Output) -> anyhow::Result<()> {
    let name = name.trim().trim_end_matches(".toml");
    let id = name.rsplit(std::path::is_separator).next().unwrap_or(name);
    if id.is_empty() || id.starts_with('.') || has_unprintable(name) {
        bail!("a lesson needs a plain name, as in `bayes-tutor new smoke-alarm`");
    } else if id.eq_ignore_ascii_case("course") {
        bail!("course.toml is for the order of a folder's lessons; choose another name");
    }
    let title = capitalized(&id.replace(['-', '_'], " "));
    // A JSON string is also a TOML string.
    let header = format!(
        "id = {}\ntitle = {}",
        serde_json::to_string(id)?,
        serde_json::to_string(title.trim())?
    );
    let text = TEMPLATE.replace("\r\n", "\n").replacen(
        "id = \"my-lesson\"\ntitle = \"My lesson\"",
        &header,
        1,
    );

    let path = format!("{name}.toml");
    match File::create_new(Path::new(&path)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{path} already exists; choose another name")
        }
        file => file
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {path}"))?,
    }
    output.line(format!("Wrote {path}. Run it, and it reloads each time you save:"))?;
    Ok(output.line(format!("  bayes-tutor learn {}", argument(&path)?))?)
}

/// A path as a shell and the program will both take it. Double quotes serve in every shell, as far
/// as nothing in them is special.
fn argument(path: &str) -> anyhow::Result<String> {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    let has_only = |signs: &str| path.chars().all(|it| it.is_alphanumeric() || signs.contains(it));
    Ok(if has_only("-_./") {
        path
    } else if has_only("-_./ '(),&") || cfg!(windows) {
        format!("\"{path}\"")
    } else {
        shlex::try_quote(&path)?.into_owned()
    })
}

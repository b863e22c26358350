//! `course.toml`: the order of a course's lessons, and its parts.

use super::diagnostics::{Diagnostics, Report};
use super::node::{TomlNode, walk};
use crate::lesson::SourceFile;
use crate::text::{is_same_name, suggestion};

/// What a `course.toml` says.
#[derive(Debug, Default)]
pub struct CourseFile {
    pub id: Option<String>,
    pub title: Option<String>,
    /// The id of the lesson that the lab starts from.
    pub lab: Option<String>,
    /// The part and the id of each lesson, in order.
    pub order: Vec<(String, String)>,
    /// How long the short path takes, and the ids of its lessons.
    pub short_path: Option<(String, Vec<String>)>,
    /// The ids of the lessons that earlier editions did not have.
    pub added: Vec<String>,
}

/// Reads an outline for the lessons with these `ids`.
pub fn outline(source: &SourceFile, ids: &[&str]) -> Result<CourseFile, Diagnostics> {
    let lesson = |node: TomlNode| {
        let id = node.line()?;
        let known = ids.iter().copied().find(|known| is_same_name(known, &id));
        let missing = || {
            format!("no lesson here has the id `{id}`; {}", suggestion(&id, ids.iter().copied()))
        };
        node.check(known.map(str::to_owned).ok_or_else(missing))
    };
    let part = |node: TomlNode| {
        let title = node.table(&["title", "lessons"])?.need("title", "`title = \"Part one\"`");
        let lessons = node.need("lessons", "a list of lesson ids")?.each(lesson)?;
        let title = title?.line()?;
        Some(lessons.into_iter().map(|id| (title.clone(), id)).collect::<Vec<_>>())
    };
    let short_path = |node: TomlNode| {
        let takes = node.table(&["takes", "lessons"])?.need("takes", "`takes = \"about an hour\"`");
        let lessons = node.need("lessons", "a list of lesson ids")?.each(lesson)?;
        Some((takes?.line()?, lessons))
    };
    let report = Report::default();
    let outline = walk(&source.text, &report, |root| {
        root.table(&["id", "title", "lab", "part", "short_path", "added"])?;
        Some(CourseFile {
            id: root.get("id").and_then(TomlNode::line),
            title: root.get("title").and_then(TomlNode::line),
            lab: root.get("lab").and_then(lesson),
            short_path: root.get("short_path").and_then(short_path),
            added: root.get("added").and_then(|it| it.each(lesson)).unwrap_or_default(),
            order: root.get("part").and_then(|it| it.each(part)).unwrap_or_default().concat(),
        })
    });
    report.finish(source, outline)
}

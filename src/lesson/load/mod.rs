//! From TOML to a validated lesson. `docs/format.md` describes the format.

mod actions;
mod art;
pub(super) mod built_in;
mod diagnostics;
mod game;
mod live_text;
mod node;
mod outline;
mod picture;
mod playable;
mod problem;
mod scenario;
mod step;
mod task;

pub use diagnostics::Diagnostics;
pub(super) use outline::{CourseFile, outline};

use std::rc::Rc;

use super::{Lesson, LessonHeader, NamedScenario, ProblemFile, Skill, SourceFile};
use crate::chart::Art;
use crate::number::{Count, read_count};
use diagnostics::Report;
use node::{TomlNode, walk};

const FORMAT: &str = "1";
const NEWER: &str = "this version reads only `format = 1`; update bayes-tutor";
const KEYS: [&str; 11] = [
    "format", "id", "title", "summary", "teaches", "edition", "cover", "art", "picture",
    "scenario", "step",
];
const MAX_SCENARIOS: usize = 32;
const MAX_STEPS: usize = 200;

/// How far a lesson is checked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CheckDepth {
    /// That it is well formed.
    Form,
    /// Also that each task can be done, which means doing it.
    FormAndPlay,
}

pub(super) fn lesson(source: &SourceFile, checks: CheckDepth) -> Result<Lesson, Diagnostics> {
    let report = Report::default();
    report.finish(source, walk(&source.text, &report, |root| read_lesson(root, checks)))
}

/// The problem in a file, or `None` if the file is a lesson.
pub(super) fn problem(source: &SourceFile) -> Result<Option<ProblemFile>, Diagnostics> {
    let report = Report::default();
    let read = |root: TomlNode| match root.get("format") {
        _ if !problem::is_one(root) => Some(None),
        Some(format) if format.text()? != FORMAT => format.refuse(NEWER),
        _ => problem::read(root).map(Some),
    };
    report.finish(source, walk(&source.text, &report, read))
}

/// A few words that tell a problem from others, without the work of solving it.
pub(super) fn problem_preview(text: &str) -> Option<String> {
    walk(text, &Report::default(), problem::preview)
}

/// As much of a lesson's header as can be read.
pub(super) fn header(text: &str) -> LessonHeader {
    walk(text, &Report::default(), |root| Some(read_header(root))).unwrap_or_default()
}

/// A lesson's first scenario, without the work of reading its steps.
pub(super) fn first_scenario(source: &SourceFile) -> Result<NamedScenario, Diagnostics> {
    let report = Report::default();
    let first = walk(&source.text, &report, |root| {
        let (key, node) =
            *root.need("scenario", "a table such as [scenario.main]")?.entries()?.first()?;
        scenario::read(key.get_ref(), node, &Vec::new()).ok()
    });
    report.finish(source, first)
}

/// The drawing that stands for a lesson on the menu, if its `[art]` comes before its scenarios.
pub(super) fn cover(text: &str) -> Option<Rc<Art>> {
    let start = text.split("\n[scenario").next()?.trim_end();
    walk(start, &Report::default(), |root| picture::Gallery::new(root).art(root.get("cover")?))
}

fn read_header(root: TomlNode) -> LessonHeader {
    let line = |node: Option<TomlNode>| node.and_then(TomlNode::line).unwrap_or_default();
    LessonHeader {
        id: line(root.need("id", "`id = \"my-lesson\"` at the top")),
        title: line(root.need("title", "`title = \"My lesson\"` at the top")),
        summary: line(root.get("summary")),
        edition: root.get("edition").and_then(|it| it.parse(read_count)).map_or(1, Count::get),
        teaches: root
            .get("teaches")
            .and_then(|it| it.each(|it| it.parse(Skill::parse)))
            .unwrap_or_default(),
    }
}

fn read_lesson(root: TomlNode, checks: CheckDepth) -> Option<Lesson> {
    if problem::is_one(root) {
        return root.refuse("this is a problem, not a lesson; open it with `lab` or `solve`");
    }
    if let Some(format) = root.need("format", "`format = 1` as the first line")
        && format.text()? != FORMAT
    {
        return format.refuse(NEWER);
    }
    let header = read_header(root.table(&KEYS)?);

    let (mut scenarios, mut broken) = (Vec::new(), Vec::new());
    let declared =
        root.need("scenario", "a table such as [scenario.main]").and_then(TomlNode::entries);
    for (index, (key, node)) in declared.iter().flatten().enumerate() {
        if index == MAX_SCENARIOS {
            return node.refuse(format!("a lesson can have at most {MAX_SCENARIOS} scenarios"));
        }
        match scenario::read(key.get_ref(), *node, &scenarios) {
            Ok(scenario) => scenarios.push(scenario),
            Err(stand_in) => {
                broken.push(key.get_ref().to_string());
                scenarios.extend(stand_in.map(|it| *it));
            }
        }
    }
    if declared.is_some_and(|declared| declared.is_empty()) {
        root.get("scenario")?.note("name the scenario, as in [scenario.main]");
    }

    let listed = root.need("step", "a table headed [[step]]")?;
    let nodes = listed.items();
    if !(1..=MAX_STEPS).contains(&nodes.len()) {
        return listed
            .refuse(format!("a lesson needs 1 to {MAX_STEPS} steps, each headed [[step]]"));
    }
    let (mut ids, gallery) = (std::collections::BTreeSet::new(), picture::Gallery::new(root));
    gallery.check();
    root.get("cover").and_then(|name| gallery.art(name));
    let steps = listed.each(|node| {
        let id = node.table(&step::KEYS)?.need("id", "a name such as `id = \"first-guess\"`");
        let id = id.and_then(|id| match id.line()? {
            line if ids.insert(line.clone()) => Some(line),
            line => id.refuse(format!("another step has the id `{line}`; give each its own")),
        });
        let step = step::read(&id.unwrap_or_default(), node, &scenarios, &broken, &gallery)?;
        if checks == CheckDepth::FormAndPlay {
            playable::check(node, &step);
        }
        // A long run has long weights, and a lesson can have 200 of them.
        step.scenarios.iter().for_each(|scenario| scenario.model().forget());
        Some(step)
    })?;
    Some(Lesson { header, scenarios, steps })
}

//! Reads a built-in lesson a piece at a time, since most of it is not needed for the first screen.
//!
//! That skips the checks, and relies on how these files are laid out: the steps come last, and each
//! starts with its id. A test compares every step read here with the same step read whole.

use std::cell::OnceCell;
use std::rc::Rc;

use super::diagnostics::{Diagnostics, Report};
use super::node::{Document, TomlNode, walk};
use super::picture::Gallery;
use super::{read_header, scenario, step};
use crate::lesson::lazy::StepReader;
use crate::lesson::{LazyLesson, NamedScenario, ScenarioLookup, SourceFile, Step};

const STEP_HEADING: &str = "\n[[step]]";

/// All that comes before the steps.
struct Preamble {
    source: SourceFile,
    document: Document<'static>,
    scenarios: Vec<(String, OnceCell<Option<NamedScenario>>)>,
}

/// The text before the steps.
pub(in crate::lesson) fn preamble(text: &str) -> &str {
    text.find(STEP_HEADING).map_or(text, |at| &text[..=at])
}

pub(in crate::lesson) fn lesson(name: &str, text: &'static str) -> Result<LazyLesson, Diagnostics> {
    let (source, report) =
        (SourceFile { name: name.to_owned(), text: text.into() }, Report::default());
    let mut starts: Vec<usize> = text.match_indices(STEP_HEADING).map(|(at, _)| at + 1).collect();
    starts.push(text.len());
    let read = || {
        let document = Document::parse(preamble(text), &report)?;
        let root = document.root(&report);
        let header = read_header(root);
        let declared = root.get("scenario")?.entries()?.into_iter();
        let scenarios =
            declared.map(|(key, _)| (key.get_ref().to_string(), OnceCell::new())).collect();
        let preamble = Rc::new(Preamble { source: source.clone(), document, scenarios });
        let unread = |&[start, end]: &[usize; 2]| {
            let (preamble, table) = (Rc::clone(&preamble), &text[start..end]);
            let id = table.split('"').nth(1)?;
            let read: StepReader = Box::new(move || preamble.step(id, table).map(Rc::new));
            Some((id.to_owned(), read))
        };
        Some(LazyLesson::new(header, starts.array_windows().map(unread).collect::<Option<_>>()?))
    };
    report.finish(&source, read())
}

impl Preamble {
    fn step(&self, id: &str, table: &str) -> Result<Step, Diagnostics> {
        let report = Report::default();
        let gallery = Gallery::new(self.document.root(&report));
        let read = |root: TomlNode| {
            step::read(id, *root.get("step")?.items().first()?, self, &[], &gallery)
        };
        report.finish(&self.source, walk(table, &report, read))
    }
}

impl ScenarioLookup for Preamble {
    fn keys(&self) -> Vec<&str> {
        self.scenarios.iter().map(|(key, _)| key.as_str()).collect()
    }

    fn at(&self, position: usize) -> Option<&NamedScenario> {
        let (key, scenario) = self.scenarios.get(position)?;
        let read = || {
            let report = Report::default();
            scenario::read(key, self.document.root(&report).get("scenario")?.get(key)?, self).ok()
        };
        scenario.get_or_init(read).as_ref()
    }
}

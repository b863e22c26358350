//! What is wrong with a file, and where.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::lesson::SourceFile;
use crate::text::printable;

/// More problems than this are more than anyone reads.
const MAX_PROBLEMS: usize = 50;
/// A message may quote its file, and no more than this many characters of one are kept.
const MAX_MESSAGE: usize = 400;

/// Every problem found in one file. Displays as excerpts with the cause and the fix.
#[derive(Clone, Debug)]
pub struct Diagnostics {
    source: SourceFile,
    list: Vec<(Range<usize>, String)>,
}

/// Collects problems while a file is read, so that one run reports them all.
#[derive(Debug, Default)]
pub(super) struct Report(RefCell<Vec<(Range<usize>, String)>>);

impl Report {
    pub fn add(&self, span: Range<usize>, message: &str) {
        let mut list = self.0.borrow_mut();
        let problem = (span, printable(&message.chars().take(MAX_MESSAGE).collect::<String>()));
        // A picture is read once for each step that shows it.
        if list.len() < MAX_PROBLEMS && !list.contains(&problem) {
            list.push(problem);
        }
    }

    /// `value` if there is one and nothing went wrong on the way to it.
    pub fn finish<T>(&self, source: &SourceFile, value: Option<T>) -> Result<T, Diagnostics> {
        let mut list = self.0.take();
        list.sort_by_cached_key(|(span, _)| span.start);
        value
            .filter(|_| list.is_empty())
            .ok_or_else(|| Diagnostics { source: source.clone(), list })
    }
}

impl Diagnostics {
    /// An error on one line. For a file with several problems, that is the first.
    pub fn in_brief(error: &anyhow::Error) -> String {
        let first = error.downcast_ref::<Self>().and_then(|it| it.lines().next());
        first.unwrap_or_else(|| format!("{error:#}"))
    }

    /// Each problem on one line, as `file:line: message`.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.list.iter().map(|(span, message)| {
            let before = self.source.text.bytes().take(span.start);
            let line = before.filter(|byte| *byte == b'\n').count() + 1;
            format!("{}:{line}: {message}", self.source.name)
        })
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.source.text.as_ref();
        let groups = self.list.iter().map(|(span, message)| {
            // One line of excerpt is enough to find the place.
            let start = text.floor_char_boundary(span.start);
            let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
            let end = text.floor_char_boundary(span.end.clamp(start, line_end));
            let excerpt = Snippet::source(text)
                .path(self.source.name.as_str())
                .annotation(AnnotationKind::Primary.span(start..end));
            Renderer::plain().render(&[Level::ERROR.primary_title(message).element(excerpt)])
        });
        f.write_str(&groups.collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

//! A problem as it is kept on disk.

use crate::lesson::{ProblemFile, SourceFile, read_problem};

/// A problem's file: its name, and its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedProblem {
    /// The file's name.
    pub name: String,
    /// Its text.
    pub text: String,
}

impl SavedProblem {
    /// The problem, or what is wrong with its file.
    pub fn read(&self) -> anyhow::Result<ProblemFile> {
        let source = SourceFile { name: self.name.clone(), text: self.text.clone().into() };
        read_problem(&source, None)
    }

    /// The file's name without its ending.
    pub fn title(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |it| it.0)
    }

    /// Its question and the answer.
    pub fn summary(&self) -> String {
        self.read()
            .map_or("cannot be read".to_owned(), |it| it.scenario.equation(it.scenario.question()))
    }
}

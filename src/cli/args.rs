//! The commands and their flags.

use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Parser, Subcommand};

use super::problem_args::ProblemArgs;
use crate::lesson::{DiagramName, Skill};

/// Learn Bayes' rule with guided lessons, live sliders and exact numbers.
///
/// With no command, it opens the course menu.
#[derive(Debug, Parser)]
#[command(version, after_help = "Example:\n  bayes-tutor learn disease-test")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Terminal")]
pub(super) struct Options {
    /// Use lines of text and prompts, for screen readers and pipes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true)]
    pub no_mouse: bool,
    /// Go straight to the end of anything that moves
    #[arg(long, global = true)]
    pub no_motion: bool,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum CliCommand {
    /// Open a lesson, a lesson file, or a folder of lessons
    #[command(
        after_help = "Examples:\n  bayes-tutor learn jars --step 3\n  bayes-tutor learn my-lesson.toml"
    )]
    Learn {
        /// A lesson's id from `list`, a .toml file, or a folder
        #[arg(value_name = "LESSON|FILE|FOLDER", value_hint = clap::ValueHint::AnyPath)]
        lesson: Option<PathBuf>,
        /// Start at this step, not where you stopped
        #[arg(long, value_name = "N", requires = "lesson")]
        step: Option<usize>,
    },
    /// Solve a round of fresh problems, take the final test, or print a worksheet
    #[command(
        after_help = "Examples:\n  bayes-tutor practice --skill odds\n  bayes-tutor practice --worksheet 10 --seed 7"
    )]
    Practice {
        /// Repeat the same problems, whatever your progress
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Keep to one skill: joint, evidence, posterior, negative, independence, odds, two-observations, three-hypotheses, either, backwards, two-tests, decision, direction, missing or meaning
        #[arg(long, value_parser = Skill::parse)]
        skill: Option<Skill>,
        /// Print N problems and then their worked answers, as Markdown
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
        worksheet: Option<u16>,
        /// Take the final test: ten problems without help
        #[arg(long, conflicts_with_all = ["skill", "worksheet"])]
        test: bool,
    },
    /// Explore a problem with sliders and every diagram; with none, go on where you stopped
    #[command(
        after_help = "Examples:\n  bayes-tutor lab --prior 2% --sensitivity 90% --specificity 95%\n  bayes-tutor lab disease-test --scenario scanner\n  bayes-tutor lab my-problem.toml"
    )]
    Lab {
        #[command(flatten)]
        problem: ProblemArgs,
    },
    /// Work one problem out, as steps, JSON or a diagram
    #[command(after_help = "Examples:
  bayes-tutor solve --prior 1% --sensitivity 80% --false-positive 10%
  bayes-tutor solve --prior 90/365 --sensitivity 2% --evidence 150/365 --json
  bayes-tutor solve --prior 1/3 1/3 1/3 --likelihood 1/2 1 0 --diagram table
  bayes-tutor solve --counts 50 10 --counts 30 30 --names men women
  bayes-tutor solve 'P(A) = 0.4' 'P(B) = 0.5' 'P(A or B) = 0.7' 'P(A | B)'
  bayes-tutor solve 'x: 1 to 6' 'y: 1 to 6' 'P(x) = equal' 'P(y) = equal' independent 'P(x + y = 8)'
  bayes-tutor solve disease-test 'P(sick) = 5%'

Two different tests:
  bayes-tutor solve 'P(ill) = 1%' 'P(a | ill) = 80%' 'P(a | not ill) = 10%' \\
    'P(b | ill) = 90%' 'P(b | not ill) = 2%' independent 'P(ill | a & b)'")]
    Solve(SolveArgs),
    /// List the lessons, your progress and your saved problems
    #[command(after_help = "Example:\n  bayes-tutor list")]
    List {
        /// A folder of your own lessons
        folder: Option<PathBuf>,
    },
    /// Forget your progress in one lesson, or all of it
    #[command(after_help = "Example:\n  bayes-tutor reset jars")]
    Reset {
        /// A lesson's id, a .toml file, or a folder
        lesson: Option<PathBuf>,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Write NAME.toml, a short lesson to make your own
    #[command(after_help = "Example:\n  bayes-tutor new smoke-alarm")]
    New {
        /// The name of the lesson and its file
        name: String,
    },
    /// Report every fault in lesson files and problem files
    #[command(after_help = "Example:\n  bayes-tutor check smoke-alarm.toml")]
    Check {
        /// Files or folders; with none, the built-in course
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print a completion script for your shell
    #[command(after_help = "Example:\n  bayes-tutor completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Debug)]
pub(super) struct SolveArgs {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print a diagram: tree, grid, double-tree, icons, area, venn, curve, levers, formula, odds, table, measures, chi-square or decision
    #[arg(long, value_name = "NAME", value_parser = DiagramName::parse)]
    pub diagram: Option<DiagramName>,
    /// Save the diagram, or else the tree, as SVG
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemArgs,
}

/// Gives the real cause of two unknown flags: `-5%`, and the one figure that a news story gives.
pub(super) fn explain(error: clap::Error) -> clap::Error {
    let unknown =
        error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument);
    let flag = unknown.map_or_default(ToString::to_string);
    let is_negative = flag
        .strip_prefix('-')
        .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == '.'));
    let cause = if is_negative {
        "a probability or a count cannot be negative\n"
    } else if flag == "--accuracy" {
        "a test has two accuracies: --sensitivity on those who have the condition, and --specificity on those who do not. If you were told only one figure, try it for both\n"
    } else {
        return error;
    };
    clap::Error::raw(ErrorKind::InvalidValue, cause)
}

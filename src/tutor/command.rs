//! What a learner can ask for, however they ask, and what comes of it.

use super::{GameMove, ProgressChange, StepView, TutorContext};
use crate::chart::{Chart, StandaloneChart};
use crate::engine::GivenValue;
use crate::lesson::{DiagramName, GlossaryEntry, Lesson};
use crate::scenario::{Observation, Scenario, UpOrDown};
use crate::text::Prose;

/// Something that a learner works through.
pub trait Activity {
    /// Acts on a command.
    fn update(&mut self, command: Command, context: &TutorContext) -> Reply;

    /// All that there is to show, but for the charts.
    fn view(&self) -> StepView;

    /// One of the view's charts, the most wanted first. Each is made only when there is room for it.
    fn chart(&self, index: usize) -> Option<Chart>;

    /// The numbers as they now stand.
    fn scenario(&self) -> &Scenario;

    /// A term applied to those numbers, unless that would give an answer away.
    fn example(&self, term: &GlossaryEntry) -> Option<Prose>;

    /// What has happened since the last call that should be saved.
    fn take_changes(&mut self) -> Vec<ProgressChange>;

    /// A copy, on which a command can be tried before it is given.
    fn copy(&self) -> Box<dyn Activity>;

    /// The key of the lesson that is open.
    fn lesson_key(&self) -> Option<&str> {
        None
    }

    /// Swaps in a new version of that lesson.
    fn reload(&mut self, _lesson: Lesson) {}
}

/// One thing that a learner asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Answers a question or a dialog with text.
    Submit(String),
    /// Answers with the percentage that an estimate's track has been set to.
    Estimate(u8),
    /// Picks one of a question's answers, or of a dialog's items.
    Choose(usize),
    /// Answers with the groups at these positions among those on offer.
    Pick(Vec<usize>),
    /// Answers that the number in hand is not needed.
    SetAside,
    /// Answers that the story does not settle its question.
    CannotTell,
    /// Asks for the next hint, or the worked answer.
    Hint,
    /// Takes the next smaller step, or the diagrams that are on offer.
    TakeOffer,
    /// Makes a move in a game.
    Play(GameMove),
    /// Moves a crowd on a stage.
    Advance,
    /// Shows whatever is moving as it is at a moment from 0 to 1. Any other command ends the motion.
    Moment(f64),
    /// Goes on a step, skipping any open task.
    Next,
    /// Goes back a step.
    Back,
    /// Changes the numbers.
    Adjust(ScenarioChange),
    /// Sets a slider to a typed value.
    Type(usize, String),
    /// Selects a slider, for the curve to follow.
    Select(usize),
    /// Brings a later diagram to the front, or if negative an earlier one.
    Turn(isize),
    /// Brings one diagram to the front.
    Show(DiagramName),
    /// Shows the first diagram in its next form.
    NextForm,
    /// Takes back the last change.
    Undo,
    /// Makes again a change that was taken back.
    Redo,
    /// Opens the lab's list of edits.
    Edit,
    /// Saves the problem, or the first diagram as a picture.
    Save,
    /// Says how that went: whether the file was written, or else is there already.
    Saved(bool),
    /// Pins the present state to compare with, or if it is pinned already, unpins it.
    Pin,
    /// Asks for a result to aim for with the selected slider.
    Aim,
    /// Closes a dialog.
    Cancel,
    /// Opens these numbers in the lab.
    OpenLab,
}

/// One change to the numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum ScenarioChange {
    /// Moves the slider at this position.
    Slide(usize, SliderMove),
    /// Adds an observation.
    Observe(Observation),
    /// Takes back the last observation.
    TakeBack,
    /// Draws this many cases at random.
    Draw(usize),
    /// Puts everything back as it started.
    Reset,
}

/// A way to move a slider.
#[derive(Clone, Debug, PartialEq)]
pub enum SliderMove {
    /// Some stops up or down.
    By(UpOrDown, usize),
    /// To a point on its track, from 0 to 1.
    Along(f64),
    /// To an exact value.
    To(GivenValue),
}

/// What a front end must do after a command, besides showing the new view.
pub enum Reply {
    /// Nothing.
    Done,
    /// Tell the learner this.
    Notice(String),
    /// The command was not taken, so keep any text that was typed. The reason is here or in the view.
    Refused(Option<String>),
    /// The activity is over. Say this, and leave it.
    Finished(String),
    /// The activity is over. Show a report with this title in its place.
    Report(&'static str, Vec<Prose>),
    /// Open another activity over this one.
    Open(Box<dyn Activity>),
    /// Write a file, and answer with [`Command::Saved`].
    Save(Export),
}

/// A file that the learner has asked for.
pub struct Export {
    /// Its name, as they typed it.
    pub name: String,
    /// What goes in it.
    pub content: ExportContent,
    /// Whether they have agreed to replace a file of that name.
    pub replaces: bool,
}

/// What a file is to hold.
pub enum ExportContent {
    /// The text of a problem file.
    Problem(String),
    /// A drawing of one or more charts.
    Picture(Vec<StandaloneChart>),
}

impl Export {
    /// Whether a file of this name is for a drawing, and not for a problem.
    pub fn is_a_picture(name: &std::path::Path) -> bool {
        name.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"))
    }
}

impl Command {
    /// The moment of a motion that it asks for.
    pub fn moment(&self) -> Option<f64> {
        if let Self::Moment(moment) = self { Some(*moment) } else { None }
    }
}

impl Reply {
    /// A refusal whose reason is made into a sentence.
    pub fn refusing(reason: impl ToString) -> Self {
        Self::Refused(Some(crate::text::sentence(&reason.to_string())))
    }
}

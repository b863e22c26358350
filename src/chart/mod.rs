//! What a diagram shows, as plain data that is already masked and marked.
//!
//! A renderer sees nothing but a [`Chart`], so it cannot show a hidden answer or work out a figure.
//! Lengths and areas are floats from 0 to 1, and are missing wherever their figure is not known.

mod art;
mod crowd_stage;
mod forms;
mod illustration;
mod mark;
mod simpler;

use crate::number::Figure;

pub use art::{Art, Ink};
pub use crowd_stage::CrowdStage;
pub use forms::{
    Axis, Bar, Crowd, CrowdGroup, Equation, Factor, Mosaic, MovingCrowd, MovingGroup, Plot,
    Product, RejoinedNode, Series, Sets, Strip, Table, TableRow, Tree, TreeNode, UprightAxis,
    quarter_labels,
};
pub use illustration::{Illustration, Sprite};
pub use mark::{Mark, MarkId, Role};
pub use simpler::SimplerChart;

/// One diagram, ready to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// A short heading: `Tree`. A chart with none stands in the middle of its room, and speaks for itself.
    pub title: String,
    /// A few words for the other end of the heading.
    pub caption: String,
    /// An assumption that its numbers rest on, which is the last thing to go when room is short.
    pub remark: &'static str,
    /// What is drawn.
    pub form: ChartForm,
    /// Whether it would be another chart if another slider were selected.
    pub follows_the_selection: bool,
    /// The same with fewer groups, for less room.
    pub simpler: Option<SimplerChart>,
}

/// The few shapes that every diagram takes.
#[derive(Clone, Debug, PartialEq)]
pub enum ChartForm {
    /// Groups that split into smaller groups.
    Tree(Tree),
    /// Figures in rows and columns, perhaps with a bar for each row.
    Table(Table),
    /// Upright bars on one scale, and the share at the top of that scale.
    Bars(Vec<Bar>, f64),
    /// Curves against two axes.
    Plot(Plot),
    /// A square cut into strips, each partly filled.
    Mosaic(Mosaic),
    /// A mark for each case.
    Crowd(Crowd),
    /// The same marks, as news thins them out.
    MovingCrowd(MovingCrowd),
    /// A picture of a story.
    Picture(Illustration),
    /// Two overlapping sets.
    Sets(Box<Sets>),
    /// The same fraction, written in several ways.
    Formula(Vec<Equation>),
    /// A sentence: why there is no picture, or what one means.
    Note(String),
    /// Forms one above another. Those after the first are left out if there is no room.
    Stack(Vec<ChartForm>),
}

/// The answer to the question that the charts are about.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The question in notation.
    pub question: String,
    /// The group that counts and all that it is counted among, where counts help.
    pub counts: Option<[Mark; 2]>,
    /// Its value.
    pub figure: Figure,
    /// The least and the most that it can be, if it is open.
    pub range: Option<[Figure; 2]>,
    /// A sentence on why it has no value, if it is undefined.
    pub why_undefined: Option<String>,
    /// Bars that set it beside something. The last is the answer itself.
    pub bars: Vec<Bar>,
    /// Whether the bar before it is one that the learner set, which is never left out for room.
    pub is_compared: bool,
    /// Where that bar ended before the learner changed anything, if that is somewhere else.
    pub began: Option<f64>,
}

/// A chart with the words that let it stand alone, as on a slide.
#[derive(Clone, Debug, PartialEq)]
pub struct StandaloneChart {
    /// The chart.
    pub chart: Chart,
    /// The question in the problem's own words.
    pub question: String,
    /// What the two marked groups are.
    pub key: Vec<(Role, String)>,
    /// The answer in a sentence.
    pub result: String,
}

impl Chart {
    /// Whether it shows the story itself, and so stands without a title or a frame.
    pub fn is_a_picture(&self) -> bool {
        self.title.is_empty()
    }

    /// A chart with no caption and no simpler form.
    pub fn new(title: impl Into<String>, form: ChartForm) -> Self {
        Self {
            title: title.into(),
            caption: String::new(),
            remark: "",
            form,
            follows_the_selection: false,
            simpler: None,
        }
    }

    /// The same chart with a caption.
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// The same chart, and each simpler one, with a remark.
    pub fn remarked(self, remark: &'static str) -> Self {
        Self {
            remark,
            simpler: self.simpler.map(|it| it.map(move |it| it.remarked(remark))),
            ..self
        }
    }

    /// Its caption and its remark together.
    pub fn subtitle(&self) -> String {
        let gap = if self.caption.is_empty() || self.remark.is_empty() { "" } else { " · " };
        format!("{}{gap}{}", self.caption, self.remark)
    }

    /// The same chart, and each simpler one, under another title.
    pub fn titled(self, title: String) -> Self {
        let own = title.clone();
        Self {
            title: own,
            simpler: self.simpler.map(|it| it.map(move |it| it.titled(title.clone()))),
            ..self
        }
    }

    /// The same chart, with simpler and simpler ones behind it.
    pub fn or_simpler(self, mut others: impl Iterator<Item = Self>) -> Self {
        Self { simpler: others.next().map(|next| next.or_simpler(others).into()), ..self }
    }

    /// This chart, and then each simpler one. `iter::successors` would make one more than is asked for.
    pub fn versions(&self) -> impl Iterator<Item = &Self> {
        let mut last: Option<&Self> = None;
        std::iter::from_fn(move || {
            last = Some(match last {
                None => self,
                Some(chart) => chart.simpler.as_ref()?.get(),
            });
            last
        })
    }
}

impl ChartForm {
    /// Whether its colours stand for the question's two groups, as those of curves, odds and ranges do not.
    pub fn needs_a_key(&self) -> bool {
        let has_the_rest =
            |row: &TableRow| row.cells.iter().flatten().any(|it| it.role == Role::Rest);
        match self {
            Self::Table(table) => table.rows.iter().any(has_the_rest),
            Self::Stack(forms) => forms.iter().all(Self::needs_a_key),
            Self::Plot(_) => false,
            _ => true,
        }
    }

    /// Whether it sets out the question's groups, as a list of measures does not.
    pub fn marks_a_group(&self) -> bool {
        match self {
            Self::Table(table) => !table.headings.is_empty(),
            Self::Note(_) | Self::Picture(_) => false,
            Self::Stack(forms) => forms.iter().any(Self::marks_a_group),
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;

    #[test]
    fn a_simpler_chart_is_made_only_when_it_is_reached() {
        let note = |title: &str| Chart::new(title, ChartForm::Note(String::new()));
        let made = Rc::new(Cell::new(0));
        let counter = Rc::clone(&made);
        let simpler = SimplerChart::new(move || {
            counter.update(|it| it + 1);
            note("simple")
        });
        let chart = Chart { simpler: Some(simpler), ..note("full") }.remarked("a remark");
        let titles = |count| chart.versions().take(count).map(|it| &*it.title).collect::<Vec<_>>();
        assert_eq!((titles(1), made.get()), (vec!["full"], 0));
        assert_eq!((titles(3), made.get()), (vec!["full", "simple"], 1));
    }
}

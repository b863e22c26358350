//! One figure in a chart, and the group that it is about.

use crate::number::Figure;
use crate::text::between;

/// What a group is to the question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It counts: the numerator.
    Counted,
    /// It is in play, but does not count.
    Rest,
    /// It is all that is in play: the denominator.
    Among,
    /// It is out of play, or nothing is marked.
    #[default]
    Outside,
}

/// Which cases a mark stands for. It is the same in every chart of a scenario and while its sliders
/// move, so a mark can be followed from frame to frame, and picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MarkId {
    /// A bit for each hypothesis.
    pub rows: u128,
    /// A bit for each outcome.
    pub columns: u128,
}

/// A figure, and how it is to stand out.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// Its group.
    pub id: MarkId,
    /// Its value.
    pub figure: Figure,
    /// Its group's part in the question.
    pub role: Role,
    /// Whether the last wrong answer counted this group.
    pub mistaken: bool,
    /// Whether this is the blank that the learner is filling.
    pub asked: bool,
}

impl From<Figure> for Mark {
    fn from(figure: Figure) -> Self {
        Self { id: MarkId::default(), figure, role: Role::Outside, mistaken: false, asked: false }
    }
}

impl Role {
    /// Whether it is one of the two groups that a question compares.
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Counted | Self::Rest)
    }

    pub(super) fn bracket(self, text: String) -> String {
        match self {
            Self::Counted => between("[", &text, "]"),
            Self::Rest => between("(", &text, ")"),
            Self::Among | Self::Outside => text,
        }
    }
}

impl Mark {
    /// The figure with the signs that carry its role where there is no colour.
    pub fn bracketed(&self) -> String {
        let sign = self.figure.sign();
        if sign.is_empty() {
            return sign;
        }
        let text = self.role.bracket(sign);
        if self.mistaken { between("<", &text, ">") } else { text }
    }
}

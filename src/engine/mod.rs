//! The mathematics: any small set of discrete variables, any givens about them, and exact answers.
//! It knows no names, no words and no sliders.
//!
//! [`Givens`] are solved into a [`Model`], which gives any [`Quantity`] its [`Value`]. A
//! [`Derivation`] says how a value follows from the givens, and a [`CountTable`] pictures a model as
//! whole cases.

mod count_table;
mod derivation;
mod draws;
mod error;
mod event;
mod factor;
mod givens;
mod independence;
mod joint;
pub mod limits;
mod memo;
mod model;
mod quantity;
mod range;
mod rate_curve;
mod region;
mod rescale;
mod rounding;
mod search;
mod set;
mod solve;
mod space;
mod summary;
mod sweep;
mod trail;
mod value;

pub use count_table::CountTable;
pub use derivation::{BranchRate, Derivation, Method, Rule, SumReason};
pub use error::Error;
pub use event::{Event, EventTerm, VariableComparison};
pub use factor::VariableGrid;
pub use givens::{
    CountRatio, DrawTally, Given, GivenValue, Givens, Replacement, VariableFormula, WhichDraws,
};
pub use independence::{IndependenceTest, WhyNoChiSquare};
pub use model::Model;
pub use quantity::{Chance, Quantity, SummaryStatistic};
pub use rate_curve::{CurveSubject, RateCurve, from_log_odds};
pub use set::IndexSet;
pub use sweep::{Sweep, WhyNoSweep};
pub use value::{RoundedCount, Value};

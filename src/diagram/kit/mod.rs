//! What diagrams and screens are drawn with.

mod bars;
mod columns;
pub mod palette;
mod sheet;
mod text;
mod twigs;

pub use columns::Columns;
pub use sheet::{Room, Sheet};
pub use text::{clip, trimmed, wrap};
pub(super) use twigs::{Spacing, Twigs};

/// The lengths that names are clipped to, one after another, until a form fits.
pub(super) const NAME_WIDTHS: [usize; 3] = [24, 12, 8];

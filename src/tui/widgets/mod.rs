//! The parts that screens are put together from.

mod bands;
mod buttons;
mod canvas;
mod footer;
mod gallery;
mod header;
mod list;
mod question;
mod sliders;

pub use bands::bands;
pub use buttons::buttons;
pub use canvas::{Canvas, Part, Target};
pub use footer::Footer;
pub use gallery::Gallery;
pub use header::Header;
pub use list::{first_in_view, list, pointer};
pub use question::question;
pub use sliders::{givens_line, sliders};

/// The widest that prose is set.
pub const PROSE_WIDTH: usize = 84;

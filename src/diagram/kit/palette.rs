//! Every style in the program. They keep to the terminal's own foreground, background and ANSI
//! colours, so that they suit light and dark themes, and none carries a meaning by itself.

use ratatui::style::Style;

/// Ordinary text.
pub const PLAIN: Style = Style::new();
/// Headings, and figures that the engine computed.
pub const STRONG: Style = Style::new().bold();
/// Lines, tracks and backgrounds. Never words that must be read.
pub const FAINT: Style = Style::new().dark_gray();
/// The focus, keys and new terms.
pub const ACCENT: Style = Style::new().blue().bold();
/// The group that counts: the numerator.
pub const COUNTED: Style = Style::new().magenta().bold();
/// The rest of the group that it is counted among.
pub const REST: Style = Style::new().cyan().bold();
/// A selected button, a text cursor, or the group that a wrong answer counted.
pub const PICKED: Style = Style::new().reversed();
/// A right answer.
pub const RIGHT: Style = Style::new().green().bold();
/// A wrong answer, or something to heed.
pub const HEED: Style = Style::new().yellow().bold();

//! Every style in the program. They keep to the terminal's own foreground, background and ANSI
//! colours, and none carries a meaning by itself. Words are only ever magenta or light blue, the two
//! colours that can be read on both black and white in the default palette.

use ratatui::style::Style;

/// Ordinary text.
pub const PLAIN: Style = Style::new();
/// Headings, and figures that the engine computed.
pub const STRONG: Style = Style::new().bold();
/// Lines, tracks and backgrounds. Never words that must be read.
pub const FAINT: Style = Style::new().dark_gray();
/// The focus, keys and new terms.
pub const ACCENT: Style = Style::new().light_blue().bold();
/// The group that counts: the numerator.
pub const COUNTED: Style = Style::new().magenta().bold();
/// The rest of the group that it is counted among.
pub const REST: Style = Style::new().light_blue().bold();
/// A selected button, a text cursor, or the group that a wrong answer counted.
pub const PICKED: Style = Style::new().reversed();
/// The tick beside a right answer.
pub const RIGHT: Style = Style::new().green().bold();
/// A wrong answer, or something to heed.
pub const HEED: Style = Style::new().magenta().bold();

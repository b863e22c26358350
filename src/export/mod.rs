//! A diagram outside the app: as text, as text with colours, or as SVG.

mod ascii;
mod svg;

use anyhow::Context;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

pub use ascii::{ascii_glyph, ascii_text};

use crate::diagram::{Panel, Room, Stage};
use crate::lesson::DiagramName;

/// The room that an exported diagram is tried in: a page's width first, and wider if it must be.
const ROOMS: [Room; 2] = [Room { width: 78, height: 16 }, Room { width: 140, height: 40 }];

/// A diagram that has been drawn, with the same widget that the app uses.
#[derive(Debug)]
pub struct Drawing(Buffer);

impl From<Buffer> for Drawing {
    fn from(buffer: Buffer) -> Self {
        Self(buffer)
    }
}

impl Drawing {
    /// Draws a diagram, or says why it has no meaning here.
    pub fn new(name: DiagramName, stage: &Stage) -> anyhow::Result<Self> {
        let scenario = stage.bench.situation().scenario();
        name.suits(scenario).map_err(anyhow::Error::msg)?;
        let (k, m) = scenario.model().size();
        let rooms = ROOMS.map(|room| Room { height: room.height.max(k * m + 2), ..room });
        let panel = rooms.into_iter().find_map(|room| Panel::new(name.into(), stage, None, room));
        let panel = panel
            .with_context(|| format!("the `{name}` diagram is too large to draw; try `table`"))?;
        let Room { width, height } = panel.size();
        let mut buffer = Buffer::empty(Rect::new(0, 0, width as u16, height as u16));
        panel.render(buffer.area, &mut buffer);
        Ok(Self(buffer))
    }

    /// Each row's cells, less those covered by a wide character and the blanks at its end.
    fn rows(&self) -> impl Iterator<Item = Vec<&Cell>> {
        self.0.content.chunks(usize::from(self.0.area.width).max(1)).map(|row| {
            let (mut cells, mut x) = (Vec::new(), 0);
            while let Some(cell) = row.get(x) {
                cells.push(cell);
                x += cell.symbol().width().max(1);
            }
            cells.truncate(
                cells.iter().rposition(|cell| cell.symbol() != " ").map_or(0, |last| last + 1),
            );
            cells
        })
    }

    /// The drawing with no escape codes.
    pub fn text(&self) -> String {
        self.rows()
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    /// The drawing with ANSI colours.
    pub fn ansi(&self) -> String {
        let paint = |run: &[&Cell]| {
            let colour = match run[0].fg {
                Color::Magenta => Some(anstyle::AnsiColor::Magenta),
                Color::LightBlue => Some(anstyle::AnsiColor::BrightBlue),
                Color::DarkGray => Some(anstyle::AnsiColor::BrightBlack),
                Color::Green => Some(anstyle::AnsiColor::Green),
                _ => None,
            };
            let effects = anstyle::Effects::new()
                .set(anstyle::Effects::BOLD, run[0].modifier.contains(Modifier::BOLD))
                .set(anstyle::Effects::INVERT, run[0].modifier.contains(Modifier::REVERSED));
            let style = anstyle::Style::new().fg_color(colour.map(Into::into)).effects(effects);
            format!("{style}{}{style:#}", run.iter().map(|cell| cell.symbol()).collect::<String>())
        };
        self.rows()
            .map(|row| {
                row.chunk_by(|one, two| one.style() == two.style()).map(paint).collect::<String>()
                    + "\n"
            })
            .collect()
    }
}

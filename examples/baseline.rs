//! The least that a ratatui program with a slider can do. `cargo bench` times the tutor against it.

use crossterm::event::{KeyCode, read};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Block, Gauge, Paragraph};
use ratatui::{Frame, Terminal};
use ratatui_crossterm::CrosstermBackend;

fn main() -> std::io::Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(std::io::stdout()))?;
    enable_raw_mode()?;
    let mut percent = 50;
    loop {
        terminal.draw(|frame| draw(frame, percent))?;
        percent = match read()?.as_key_press_event().map(|key| key.code) {
            Some(KeyCode::Left) => percent.saturating_sub(1),
            Some(KeyCode::Right) => 100.min(percent + 1),
            Some(KeyCode::Char('q')) => return disable_raw_mode(),
            _ => percent,
        };
    }
}

#[expect(clippy::disallowed_methods, reason = "this terminal has the usual viewport")]
fn draw(frame: &mut Frame, percent: u16) {
    let [slider, text] =
        frame.area().layout(&Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]));
    frame.render_widget(Gauge::default().block(Block::bordered()).percent(percent), slider);
    frame.render_widget(Paragraph::new(format!("{percent} in 100")).block(Block::bordered()), text);
}

//! Remakes every picture in `assets/`, by pressing keys in the app itself.

mod screen;

use std::time::Duration;

use anyhow::Result;
use bayes_tutor::diagram::{self, DiagramSource, Marking};
use bayes_tutor::lesson::{Course, DiagramName};
use bayes_tutor::progress::{Autosave, Store};
use bayes_tutor::render::svg;
use bayes_tutor::tui::{App, ClickRegions, Preferences, Start};
use bayes_tutor::tutor::{Lab, system_clock};
use crossterm::event::Event;
use crossterm::event::KeyCode::{self, Char, Down, Enter, Right};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use strum::IntoEnumIterator;

/// Keys, and the tenths of a second for which the screen then rests.
const DEMO: &[(&[KeyCode], u64)] = &[
    (&[Down, Down, Enter, Char('8'), Char('0'), Enter, Enter], 14),
    (&[Enter], 16),
    (&[Enter], 10),
    (&[Enter], 30),
    (&[Right; 2], 7),
    (&[Right; 3], 7),
    (&[Right; 4], 24),
];
/// The time from one frame of the recording to the next, while something moves.
const FRAME: Duration = Duration::from_millis(50);

fn main() -> Result<()> {
    let (scenario, marking) = (Course::built_in()?.lab_scenario()?, Marking::default());
    let source = DiagramSource::new(&scenario, &marking);
    for name in DiagramName::iter().filter(|it| it.family() == *it && it.suits(&scenario)) {
        let chart = diagram::standalone(name, diagram::chart(name, &source), &source);
        save(name.as_str(), svg::document(&[chart]))?;
    }
    let lab = Start::Alone(Box::new(Lab::new(&scenario)));
    save("lab", still(lab, &[Char('p'), Char('='), Char('5'), Char('0'), Enter], (100, 28))?)?;
    save("menu", still(Start::Menu, &[Down, Down], (80, 24))?)?;
    save("demo", recording()?)
}

fn save(name: &str, document: String) -> Result<()> {
    Ok(std::fs::write(format!("assets/{name}.svg"), document)?)
}

fn still(start: Start, keys: &[KeyCode], size: (u16, u16)) -> Result<String> {
    let mut app = open(start)?;
    press(&mut app, keys);
    Ok(screen::film(&[(drawn(&app, size)?, FRAME)]))
}

fn recording() -> Result<String> {
    let (mut app, mut frames) = (open(Start::Menu)?, Vec::new());
    for (keys, tenths) in DEMO {
        press(&mut app, keys);
        while app.is_moving() {
            frames.push((drawn(&app, (80, 24))?, FRAME));
            app.advance(FRAME);
        }
        frames.push((drawn(&app, (80, 24))?, Duration::from_millis(100 * tenths)));
    }
    Ok(screen::film(&frames))
}

fn open(start: Start) -> Result<App> {
    let autosave = Autosave::open(Store::new(None), &Course::built_in()?, system_clock, drop);
    let preferences = Preferences { colour: true, ascii: false, mouse: false, motion: true };
    Ok(App::new(Course::built_in()?, autosave, start, preferences))
}

fn press(app: &mut App, keys: &[KeyCode]) {
    for key in keys {
        app.handle(&Event::Key((*key).into()), &mut ClickRegions::default());
    }
}

fn drawn(app: &App, (width, height): (u16, u16)) -> Result<Buffer> {
    let mut terminal = Terminal::new(TestBackend::new(width, height))?;
    Ok(terminal.draw(|frame| drop(app.draw(frame)))?.buffer.clone())
}

//! The full-screen app.
//!
//! A key becomes an action through the top screen's bindings, the action updates that screen, and
//! drawing only reads it. [`run`] is the loop, and [`App`] is everything in it but the terminal.

mod app;
mod field;
mod focus;
mod input;
mod keys;
mod message;
mod regions;
mod screens;
#[cfg(unix)]
mod signals;
mod terminal;
mod watch;
mod widgets;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Context as _;
use crossterm::event::Event;

pub use app::{App, Preferences, Start};
pub use regions::ClickRegions;
pub use terminal::Terminal;

use crate::lesson::Course;
use crate::progress::{Autosave, Store};
use crate::tutor::{TutorContext, system_clock};

use message::Message;
use watch::Watch;

/// Sixty to a second.
const FRAME: Duration = Duration::from_micros(16_667);

/// After a frame that took longer than this, looking ahead would keep the next key waiting.
const QUICK: Duration = Duration::from_millis(2);

/// Runs the app until the learner leaves. `start` chooses the first screen. It returns whatever went wrong with
/// saving, to be said again once the terminal is back to normal.
pub fn run(
    course: Course,
    store: Store,
    preferences: Preferences,
    start: impl FnOnce(&TutorContext) -> anyhow::Result<Start>,
) -> anyhow::Result<Vec<String>> {
    #[cfg(unix)]
    signals::hold().context("cannot listen for signals")?;
    let (sender, receiver) = mpsc::channel();
    let warn = sender.clone();
    let autosave = Autosave::open(store, &course, system_clock, move |text| {
        drop(warn.send(Message::Warning(text)))
    });
    let start = autosave.lend(&course, start)?;
    let mut app = App::new(course, autosave, start, preferences);

    let mut terminal = Terminal::enter(preferences.mouse).context("cannot set up the terminal")?;
    let mut began = Instant::now();
    let mut regions = terminal.draw(|frame| app.draw(frame))?;
    let mut was_quick = began.elapsed() < QUICK;
    // These start threads, so they wait until the first frame is out.
    input::listen(sender.clone());
    #[cfg(unix)]
    signals::listen(sender.clone());

    // Until the input thread is listening, a resize goes unheard.
    terminal.note_resize();

    let (mut warnings, mut watch, mut frame_due) = (Vec::new(), None::<Watch>, None::<Instant>);
    // The loop sleeps until something happens or a frame of motion is due, handles all that is waiting, and draws once.
    'running: loop {
        let mut changed = false;
        if app.open_file() != watch.as_ref().map(|watch| watch.file.as_path()) {
            watch = app.open_file().map(|file| Watch::new(file, &sender));
            // The file is read after the watch is set, so that no save falls between the two.
            if app.reload() {
                regions = terminal.draw(|frame| app.draw(frame))?;
            }
        }
        if was_quick {
            app.look_ahead();
        } else {
            app.save();
        }
        let first = match frame_due.filter(|_| app.is_moving()) {
            Some(due) => receiver.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => Some(receiver.recv()?),
        };
        began = Instant::now();
        // Frames keep to their own beat, however many keys come between them.
        if let Some(due) = frame_due.as_mut().filter(|due| **due <= Instant::now()) {
            let frames = 1 + due.elapsed().div_duration_f64(FRAME) as u32;
            changed = app.is_moving();
            app.advance(FRAME * frames);
            *due += FRAME * frames;
        }
        for message in first.into_iter().chain(receiver.try_iter()) {
            changed |= match message {
                Message::Input(Event::Resize(..)) => {
                    terminal.note_resize();
                    true
                }
                Message::Input(event) => app.handle(&event, &mut regions),
                Message::FileSaved => {
                    watch = None;
                    false
                }
                Message::Warning(text) => {
                    warnings.push(text.clone());
                    app.notify(text);
                    true
                }
                #[cfg(unix)]
                Message::Suspend(who) => {
                    terminal.release_for(|| signals::suspend(who))?;
                    true
                }
                #[cfg(not(unix))]
                Message::Suspend(_) => false,
                Message::Quit => break 'running,
            };
            if !app.is_running() {
                break 'running;
            }
        }
        frame_due = frame_due.or(Some(Instant::now() + FRAME)).filter(|_| app.is_moving());
        if changed {
            regions = terminal.draw(|frame| app.draw(frame))?;
            was_quick = began.elapsed() < QUICK;
        }
    }
    drop(terminal);
    drop(app);
    warnings.extend(receiver.try_iter().filter_map(Message::into_warning));
    Ok(warnings)
}

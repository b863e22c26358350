//! The threads that feed the loop's one channel. Each sleeps until it has something to send.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use notify::Watcher;

/// Anything that can wake the loop.
pub(super) enum Message {
    Input(Event),
    /// Something in the course's folder has changed.
    FileSaved,
    /// Something is wrong, and the learner should know.
    Warning(String),
    Suspend,
    Quit,
}

impl Message {
    pub fn into_warning(self) -> Option<String> {
        if let Self::Warning(text) = self { Some(text) } else { None }
    }
}

pub(super) fn listen_for_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let message = match event {
                Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. }) => continue,
                // Raw mode turns off the terminal's own handling of Ctrl-Z.
                Event::Key(KeyEvent {
                    code: KeyCode::Char('z'),
                    modifiers: KeyModifiers::CONTROL,
                    ..
                }) if cfg!(unix) => Message::Suspend,
                event => Message::Input(event),
            };
            sender.send(message).ok();
        }
        sender.send(Message::Quit).ok();
    });
}

/// Signals have a thread of their own, because the input thread never returns from reading a
/// terminal that has closed.
#[cfg(unix)]
pub(super) fn listen_for_signals(sender: Sender<Message>) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in &mut signals {
            sender.send(if signal == SIGTSTP { Message::Suspend } else { Message::Quit }).ok();
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn listen_for_signals(_: Sender<Message>) -> std::io::Result<()> {
    Ok(())
}

/// Watches a folder and not a file, because many editors save by replacing the file. The watch
/// lasts as long as the value returned.
pub(super) fn watch(folder: &Path, sender: Sender<Message>) -> Option<impl Watcher + use<>> {
    let saved = sender.clone();
    let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Reading a lesson is an event too, and must not set off another reading.
        if event.is_ok_and(|event| event.kind.is_modify() || event.kind.is_create()) {
            saved.send(Message::FileSaved).ok();
        }
    });
    let watching = watcher
        .and_then(|mut it| it.watch(folder, notify::RecursiveMode::NonRecursive).map(|()| it));
    watching
        .map_err(|error| {
            sender.send(Message::Warning(format!("Saved edits will not reload: {error}.")))
        })
        .ok()
}

//! Reads the terminal, and mends two things that reach crossterm in pieces.
//!
//! A slow link can split an arrow key after its first byte, which alone is Esc. And the Windows
//! console has no bracketed paste, so a paste comes as a burst of keys.

use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseEventKind};

use super::message::{Message, SuspendScope};

/// How long the rest of a key may take to follow its first byte. Neovim waits as long.
const REST_OF_KEY: Duration = Duration::from_millis(50);
/// Nobody types two keys this close together.
const REST_OF_PASTE: Duration = Duration::from_millis(2);
const PASTE_END: &str = "\x1b[201~";

pub(super) fn listen(sender: Sender<Message>) {
    let next = |wait: Option<Duration>| match wait {
        Some(wait) if !event::poll(wait).ok()? => None,
        _ => event::read().ok(),
    };
    std::thread::spawn(move || {
        for event in (InputMender { next, pending: None, pastes_are_keys: cfg!(windows) }) {
            let message = match event {
                Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => continue,
                // Raw mode turns off the terminal's own handling of Ctrl-Z.
                Event::Key(key) if cfg!(unix) && is_control(key, 'z') => {
                    Message::Suspend(SuspendScope::Job)
                }
                event => Message::Input(event),
            };
            sender.send(message).ok();
        }
        sender.send(Message::Quit).ok();
    });
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter) && key.is_press()
}

/// Whole events, from a source that gives the next one within a time or whenever it comes.
struct InputMender<Source> {
    next: Source,
    /// An event that was read ahead and turned out to stand alone.
    pending: Option<Event>,
    pastes_are_keys: bool,
}

impl<Source: FnMut(Option<Duration>) -> Option<Event>> Iterator for InputMender<Source> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            let event = self.pending.take().or_else(|| (self.next)(None))?;
            match character(&event) {
                Some('\x1b') => match self.character_within(REST_OF_KEY, |it| "[O".contains(it)) {
                    Some(_) => {
                        if let Some(event) = self.rest_of_sequence() {
                            return Some(event);
                        }
                    }
                    None => return Some(event),
                },
                Some(first) if self.pastes_are_keys => {
                    let rest = std::iter::from_fn(|| {
                        self.character_within(REST_OF_PASTE, |it| it != '\x1b')
                    });
                    let text: String = [first].into_iter().chain(rest).collect();
                    // A held key that has queued up repeats one character, and is not a paste.
                    let is_one_key = text.chars().all(|it| it == first) && !first.is_ascii_digit();
                    return Some(if text.len() == 1 || is_one_key {
                        event
                    } else {
                        Event::Paste(text)
                    });
                }
                _ => return Some(event),
            }
        }
    }
}

impl<Source: FnMut(Option<Duration>) -> Option<Event>> InputMender<Source> {
    /// The next character, if one comes in time and is wanted. Anything else is kept for later.
    fn character_within(&mut self, wait: Duration, wanted: impl Fn(char) -> bool) -> Option<char> {
        let mut events = std::iter::from_fn(|| (self.next)(Some(wait)));
        let event = events.find(|event| !event.is_key_release())?;
        let found = character(&event).filter(|it| wanted(*it));
        self.pending = found.is_none().then_some(event);
        found
    }

    /// What an escape sequence stands for, once its first two characters have gone by. One that
    /// the app has no use for is dropped whole.
    fn rest_of_sequence(&mut self) -> Option<Event> {
        let mut numbers = String::new();
        let last = loop {
            match self.character_within(REST_OF_KEY, |it| it.is_ascii_graphic())? {
                parameter @ '0'..='?' => numbers.push(parameter),
                last => break last,
            }
        };
        let (number, held) = numbers.split_once(';').unwrap_or((&numbers, "1"));
        let code = match (last, number) {
            ('~', "200") => return Some(self.rest_of_paste()),
            ('A', _) => KeyCode::Up,
            ('B', _) => KeyCode::Down,
            ('C', _) => KeyCode::Right,
            ('D', _) => KeyCode::Left,
            ('H', _) | ('~', "1" | "7") => KeyCode::Home,
            ('F', _) | ('~', "4" | "8") => KeyCode::End,
            ('Z', _) => KeyCode::BackTab,
            ('P'..='S', _) => KeyCode::F(last as u8 - b'O'),
            ('~', "3") => KeyCode::Delete,
            ('~', "5") => KeyCode::PageUp,
            ('~', "6") => KeyCode::PageDown,
            _ => return None,
        };
        let held = if held == "2" { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
        Some(Event::Key(KeyEvent::new(code, held)))
    }

    /// The mark that ends a paste may come whole, and crossterm then drops it, so a pause ends one too.
    fn rest_of_paste(&mut self) -> Event {
        let mut text = String::new();
        while !text.ends_with(PASTE_END)
            && let Some(character) = self.character_within(REST_OF_KEY, |_| true)
        {
            text.push(character);
        }
        Event::Paste(text.trim_end_matches(PASTE_END).to_owned())
    }
}

/// The character that a key press would put into a file.
fn character(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    match key.code {
        _ if is_control(key, 'j') => Some('\n'),
        _ if !(key.modifiers - KeyModifiers::SHIFT).is_empty() => None,
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        KeyCode::Esc => Some('\x1b'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Mends typed characters, in which `|` is a pause.
    fn mend(typed: &str, pastes_are_keys: bool) -> Vec<Event> {
        let mut characters = typed.chars();
        let next = |wait: Option<Duration>| {
            let character = characters.find(|it| *it != '|' || wait.is_some())?;
            (character != '|').then(|| key(character))
        };
        InputMender { next, pending: None, pastes_are_keys }.collect()
    }

    fn key(character: char) -> Event {
        Event::Key(KeyEvent::from(match character {
            '\x1b' => KeyCode::Esc,
            '\n' => KeyCode::Enter,
            other => KeyCode::Char(other),
        }))
    }

    #[test]
    fn a_split_key_is_put_together_and_esc_alone_stays_esc() {
        let [right, page] = [KeyCode::Right, KeyCode::PageDown].map(|it| Event::Key(it.into()));
        assert_eq!(mend("\x1b[C\x1b[6~", false), [right, page]);
        assert_eq!(mend("\x1b|[C", false), ['\x1b', '[', 'C'].map(key));
        assert_eq!(mend("\x1bq\x1b[<0;4;5M1", false), ['\x1b', 'q', '1'].map(key));
        assert_eq!(mend("\x1b[200~q\x1b[201~", false), [Event::Paste("q".into())]);
    }

    #[test]
    fn where_a_paste_comes_as_keys_it_is_text_and_typing_is_still_keys() {
        assert_eq!(mend("1 per 9\n|q", true), [Event::Paste("1 per 9\n".into()), key('q')]);
        assert_eq!(mend("r|\n", true), ['r', '\n'].map(key));
    }
}

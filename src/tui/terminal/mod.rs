//! Taking over the terminal, drawing on it, and giving it back as it was.

mod contents;
mod pen;

use std::io::{self, BufWriter, Stdout, Write};
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{ExecutableCommand, QueueableCommand, cursor, style};
use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::{Frame, TerminalOptions, Viewport};

use ratatui_crossterm::CrosstermBackend;

use contents::TerminalContents;

/// Enough for any ordinary frame, so that each is one write.
const FRAME_BYTES: usize = 1 << 17;

/// crossterm's own command also asks for every movement of the mouse, which would wake the app.
#[cfg(unix)]
const CLICKS_AND_DRAGS: &[u8] = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h";

/// Whether there is anything to restore. The panic hook and `Drop` may both try.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in full-screen mode. It is restored when this is dropped, and on a panic.
#[derive(Debug)]
pub struct Terminal {
    /// It is here to make each `Frame`. With a viewport of any size it would fill a second buffer that
    /// is never used, so its viewport is empty and its first buffer is sized here.
    inner: ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    contents: TerminalContents,
    mouse: bool,
    /// Whether to ask the size again before the next frame. Asking takes three system calls.
    resized: bool,
}

impl Terminal {
    /// Takes over the terminal.
    pub fn enter(mouse: bool) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::ZERO) };
        let inner = ratatui::Terminal::with_options(backend, options)?;
        let mut terminal = Self { inner, contents: Default::default(), mouse, resized: true };
        terminal.take()?;
        Ok(terminal)
    }

    fn take(&mut self) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        let out = self.inner.backend_mut();
        out.queue(EnterAlternateScreen)?.queue(cursor::Hide)?;
        // Older Windows consoles have no bracketed paste, and the app works without it.
        out.queue(EnableBracketedPaste).ok();
        if self.mouse {
            #[cfg(unix)]
            out.write_all(CLICKS_AND_DRAGS)?;
            #[cfg(not(unix))]
            out.queue(crossterm::event::EnableMouseCapture)?;
        }
        Ok(())
    }

    /// Sends the cells that have changed, as one synchronized write.
    pub fn draw<T>(&mut self, paint: impl FnOnce(&mut Frame) -> T) -> io::Result<T> {
        self.inner.backend_mut().queue(BeginSynchronizedUpdate)?;
        if mem::take(&mut self.resized) {
            self.fit_the_window()?;
        }
        let painted = paint(&mut self.inner.get_frame());
        let mut buffer = mem::take(self.inner.current_buffer_mut());
        let out = self.inner.backend_mut();
        self.contents.update(&buffer, out)?;
        out.queue(EndSynchronizedUpdate)?.flush()?;
        // The terminal may be waiting for this very processor, and all that is left to do can wait.
        std::thread::yield_now();
        buffer.reset();
        *self.inner.current_buffer_mut() = buffer;
        Ok(painted)
    }

    /// Starts again from a blank screen, if the window is not the size of the last frame.
    fn fit_the_window(&mut self) -> io::Result<()> {
        let area = Rect::from(self.inner.size()?);
        if area != self.contents.area {
            // `Buffer::resize` clones each cell, which takes several times as long.
            let buffer = self.inner.current_buffer_mut();
            buffer.content.resize_with(area.area() as usize, || Cell::EMPTY);
            buffer.area = area;
            self.contents = TerminalContents::blank(area);
            self.inner.backend_mut().queue(terminal::Clear(terminal::ClearType::All))?;
        }
        Ok(())
    }

    /// Notes that the window may have changed size.
    pub fn note_resize(&mut self) {
        self.resized = true;
    }

    /// Gives the terminal back while `pause` runs, and then has everything redrawn.
    pub fn release_for(&mut self, pause: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        restore();
        pause()?;
        // What was on the screen is gone, so the next frame starts afresh.
        self.contents = TerminalContents::default();
        self.note_resize();
        self.take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried whatever became of the last, since the terminal may be gone.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        out.execute(EndSynchronizedUpdate).ok();
        out.execute(DisableMouseCapture).ok();
        out.execute(DisableBracketedPaste).ok();
        out.execute(style::SetAttribute(style::Attribute::Reset)).ok();
        out.execute(LeaveAlternateScreen).ok();
        out.execute(cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

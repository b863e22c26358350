//! The real program in a pseudo-terminal. Tests wait for a condition, never for a time.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::screen::KEYS;
use super::{BINARY, Home, squeeze};

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
pub const FRAME_START: &str = "\x1b[?2026h";
pub const FRAME_END: &str = "\x1b[?2026l";

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    input: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    settings: String,
    pub parser: vt100::Parser,
    pub raw: Vec<u8>,
}

impl Pty {
    pub fn start(home: &Home, arguments: &str) -> Self {
        Self::spawn(home, BINARY, &shlex::split(arguments).unwrap(), &[])
    }

    pub fn spawn(
        home: &Home,
        program: &str,
        arguments: &[String],
        environment: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(home.path());
        command.env("BAYES_TUTOR_HOME", home.path());
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        environment.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                sender.send(chunk[..length].to_vec()).ok();
            }
        });
        let (input, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        Self { master: pair.master, child, input, output, settings, parser, raw: Vec::new() }
    }

    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.input.write_all(bytes.as_bytes()).unwrap();
        self
    }

    /// Presses named keys, and types any other word.
    pub fn press(&mut self, script: &str) -> &mut Self {
        let bytes =
            |word: &str| KEYS.iter().find(|key| key.0 == word).map_or(word, |key| key.2).to_owned();
        self.send(&script.split_whitespace().map(bytes).collect::<String>())
    }

    pub fn text(&self) -> String {
        self.parser.screen().rows(0, 1000).collect::<Vec<_>>().join("\n")
    }

    /// Takes in more output. Returns `false` once there will be no more.
    #[track_caller]
    fn read(&mut self) -> bool {
        match self.output.recv_timeout(PATIENCE) {
            Ok(bytes) => {
                self.parser.process(&bytes);
                self.raw.extend(bytes);
                true
            }
            Err(RecvTimeoutError::Disconnected) => false,
            Err(RecvTimeoutError::Timeout) => panic!("nothing more happened on:\n{}", self.text()),
        }
    }

    /// Waits until a whole frame meets a condition.
    #[track_caller]
    pub fn until(&mut self, condition: impl Fn(&Self) -> bool) -> &mut Self {
        let whole = |pty: &Self| {
            !pty.parser.screen().alternate_screen() || pty.raw.ends_with(FRAME_END.as_bytes())
        };
        while !(whole(self) && condition(self)) {
            assert!(self.read(), "the program ended on:\n{}", self.text());
        }
        self
    }

    #[track_caller]
    pub fn wait(&mut self, wanted: &str) -> &mut Self {
        self.until(|pty| squeeze(&pty.text()).contains(&squeeze(wanted)))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser
            .screen_mut()
            .set_size(rows.max(2).try_into().unwrap(), cols.max(2).try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Waits for the end, and says whether it was a success.
    #[track_caller]
    pub fn finish(&mut self) -> bool {
        while self.read() {}
        self.child.wait().unwrap().success()
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.settings);
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

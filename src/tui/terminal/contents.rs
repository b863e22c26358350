//! What the terminal shows, and the bytes that turn it into the next frame.
//!
//! This does the work of ratatui's second buffer, its diff and its backend. `docs/speed.md` says what
//! that saves.

use std::cell::LazyCell;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::ops::Range;

use crossterm::QueueableCommand;
use crossterm::cursor::{MoveTo, MoveToColumn};
use crossterm::terminal::{Clear, ClearType};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Rect;

use super::pen::Pen;

/// A jump takes about five bytes, so a gap up to this long is written as spaces.
const SHORT_GAP: &[u8] = b"     ";

/// A cell in a fifth of its size: its symbol in the low half, and its [`Pen`] in the high one.
type CellCode = u64;

/// A space that cannot be seen, whatever its style.
const BLANK: CellCode = 0;
/// The second half of a wide character.
const COVERED: CellCode = CellCode::MAX;

/// Every cell that is on the screen, row by row.
#[derive(Debug, Default)]
pub(super) struct TerminalContents {
    pub area: Rect,
    cells: Vec<CellCode>,
}

impl TerminalContents {
    pub fn blank(area: Rect) -> Self {
        Self { area, cells: vec![BLANK; area.area() as usize] }
    }

    /// Writes whatever differs in a frame of the same size. It starts and ends in the plain style.
    pub fn update(&mut self, frame: &Buffer, out: &mut impl Write) -> io::Result<()> {
        let (mut pen, width) = (Pen::default(), usize::from(frame.area.width).max(1));
        let rows = frame.content.chunks(width).zip(self.cells.chunks_mut(width));
        for (y, (row, shown)) in (0..).zip(rows) {
            update_row(row, shown, y, &mut pen, out)?;
        }
        pen.change_to(Pen::default(), out)
    }
}

fn update_row(
    row: &[Cell],
    shown: &mut [CellCode],
    y: u16,
    pen: &mut Pen,
    out: &mut impl Write,
) -> io::Result<()> {
    let blank_from =
        LazyCell::new(|| row.iter().rposition(|it| code(it) != BLANK).map_or(0, |last| last + 1));
    // The cursor's column is unknown at first, and after a wide symbol, whose width terminals dispute.
    let (mut x, mut cursor) = (0, None);
    while x < row.len() {
        let (cell, wanted) = (&row[x], code(&row[x]));
        if wanted == shown[x] {
            x += if shown.get(x + 1) == Some(&COVERED) { 2 } else { 1 };
            continue;
        }
        match cursor {
            Some(column) if column == x => {}
            Some(column) => pass(shown, column..x, *pen, out)?,
            None => {
                out.queue(MoveTo(x as u16, y))?;
            }
        }
        if wanted != BLANK || pen.fills_a_space() {
            pen.change_to(Pen::of(cell), out)?;
        }
        if wanted == BLANK && x >= *blank_from {
            shown[x..].fill(BLANK);
            out.queue(Clear(ClearType::UntilNewLine))?;
            break;
        }
        let is_wide = x + 1 < row.len() && cell.cell_width() > 1;
        if is_wide {
            // A terminal that takes this symbol for a narrow one would leave the next cell as it was.
            out.write_all(b"  ")?;
            out.queue(MoveToColumn(x as u16))?;
            shown[x + 1] = COVERED;
        }
        out.write_all(cell.symbol().as_bytes())?;
        shown[x] = wanted;
        (x, cursor) = if is_wide { (x + 2, None) } else { (x + 1, Some(x + 1)) };
    }
    Ok(())
}

/// Takes the cursor past some cells that have not changed.
fn pass(shown: &[CellCode], gap: Range<usize>, pen: Pen, out: &mut impl Write) -> io::Result<()> {
    let is_blank = || !pen.fills_a_space() && shown[gap.clone()].iter().all(|it| *it == BLANK);
    match SHORT_GAP.get(..gap.len()).filter(|_| is_blank()) {
        Some(spaces) => out.write_all(spaces),
        None => out.queue(MoveToColumn(gap.end as u16)).map(drop),
    }
}

/// Any one character fits as it is. A longer symbol, such as a flag, is hashed.
#[inline(always)]
fn code(cell: &Cell) -> CellCode {
    let pen = Pen::of(cell);
    let symbol = match *cell.symbol().as_bytes() {
        [b' '] if !pen.fills_a_space() => return BLANK,
        [a] => a.into(),
        [a, b] => u32::from_le_bytes([a, b, 0, 0]),
        [a, b, c] => u32::from_le_bytes([a, b, c, 0]),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        ref bytes => foldhash::quality::FixedState::default().hash_one(bytes) as u32,
    };
    u64::from(symbol) | u64::from(pen.0) << u32::BITS
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use ratatui::layout::Position;
    use ratatui::style::{Color, Modifier, Style};

    use super::*;
    use crate::render::palette::{ACCENT, FAINT, PICKED, PLAIN, STRONG};

    const AREA: Rect = Rect::new(0, 0, 24, 4);

    const WORDS: [&str; 8] =
        ["a", "two words", "● ● ●", "é─e\u{301}\u{323}", "確率", "率 a", " ", "            "];
    const STYLES: [Style; 6] = [PLAIN, STRONG, FAINT, ACCENT, PICKED, FAINT.bg(Color::Indexed(32))];

    /// Some of an earlier frame, with random words over it.
    fn next_frame(old: &Buffer, rng: &mut Rng) -> Buffer {
        let mut new = if rng.bool() { old.clone() } else { Buffer::empty(AREA) };
        for _ in 0..rng.u8(..12) {
            let [word, style] = [WORDS.len(), STYLES.len()].map(|it| rng.u64(..it as u64) as usize);
            let (x, y) = (rng.u16(..AREA.width), rng.u16(..AREA.height));
            new.set_string(x, y, WORDS[word], Style::reset().patch(STYLES[style]));
        }
        // Nothing is drawn over half of a wide character.
        for at in 1..new.content.len() {
            if new.content[at - 1].cell_width() == 2 {
                new.content[at].reset();
            }
        }
        new
    }

    fn colour(colour: Color) -> vt100::Color {
        if let Color::Indexed(it) = colour { vt100::Color::Idx(it) } else { vt100::Color::Default }
    }

    #[test]
    fn a_terminal_shows_each_frame_in_turn() {
        let mut rng = Rng::with_seed(1);
        let mut terminal =
            vt100::Parser::new(AREA.height.try_into().unwrap(), AREA.width.try_into().unwrap(), 0);
        let (mut old, mut contents) = (Buffer::empty(AREA), TerminalContents::blank(AREA));
        for _ in 0..3000 {
            let (new, mut bytes) = (next_frame(&old, &mut rng), Vec::new());
            contents.update(&new, &mut bytes).unwrap();
            terminal.process(&bytes);
            for Position { x, y } in AREA.positions() {
                let (wanted, seen) = (&new[(x, y)], terminal.screen().cell(y, x).unwrap());
                let context = || format!("({x}, {y}) from {old:?} to {new:?}");
                assert_eq!(seen.contents().trim(), wanted.symbol().trim(), "{}", context());
                if seen.is_wide_continuation() {
                    continue;
                }
                let back = (colour(wanted.bg), wanted.modifier.contains(Modifier::REVERSED));
                assert_eq!((seen.bgcolor(), seen.inverse()), back, "{}", context());
                if code(wanted) != BLANK {
                    let front = (colour(wanted.fg), wanted.modifier.contains(Modifier::BOLD));
                    assert_eq!((seen.fgcolor(), seen.bold()), front, "{}", context());
                }
            }
            old = new;
        }
    }

    #[test]
    fn spaces_cost_a_byte_each_and_an_emptied_row_costs_three() {
        let written = |old: &str, new: &str| {
            let [old, new] = [old, new].map(|it| Buffer::with_lines([format!("{it:20}")]));
            let (mut contents, mut bytes) = (TerminalContents::blank(old.area), Vec::new());
            contents.update(&old, &mut io::sink()).unwrap();
            contents.update(&new, &mut bytes).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        assert_eq!(written("", "a b c        d"), "\x1b[1;1Ha b c\x1b[14Gd");
        assert_eq!(written("a whole row of words", ""), "\x1b[1;1H\x1b[K");
    }
}

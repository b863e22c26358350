//! A drawing, written with a letter for each pixel.

use strum::IntoEnumIterator;

use crate::chart::{Art, Ink};

/// The most pixels across, and down.
const MAX_SIZE: [usize; 2] = [76, 40];
/// The letter for each ink, in order.
const LETTERS: &[u8] = b"#kwarglybtpvs";

pub(super) fn read_ink(letter: char) -> Result<Ink, String> {
    let found = LETTERS.iter().position(|own| char::from(*own) == letter);
    found.and_then(|at| Ink::iter().nth(at)).ok_or_else(|| {
        let letters: Vec<String> = LETTERS.iter().map(|it| char::from(*it).into()).collect();
        format!("`{letter}` is not an ink; use `.` for none, or one of: {}", letters.join(" "))
    })
}

/// A sign needs a whole cell, so a line with a slot is two pixels high.
pub(super) fn read_art(text: &str) -> Result<Art, String> {
    let (mut art, [widest, tallest]) = (Art::default(), MAX_SIZE);
    let too_large = || format!("a drawing can be at most {widest} pixels wide and {tallest} high");
    for line in text.trim().lines().map(str::trim) {
        if line.len() > 4 * widest || art.rows.len() >= tallest {
            return Err(too_large());
        }
        let (mut row, y, slots) = (Vec::with_capacity(line.len()), art.rows.len(), art.slots.len());
        for letter in line.chars() {
            if letter == '@' {
                art.slots.push([row.len(), y]);
            }
            row.push(if matches!(letter, '.' | '@') { None } else { Some(read_ink(letter)?) });
        }
        if art.slots.len() > slots {
            art.rows.push(row.clone());
        }
        art.rows.push(row);
    }
    let width = art.rows.iter().map(Vec::len).max().ok_or("a drawing cannot be empty")?;
    art.rows.iter_mut().for_each(|row| row.resize(width, None));
    if width > widest || art.rows.len() > tallest { Err(too_large()) } else { Ok(art) }
}

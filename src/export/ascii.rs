//! Stand-ins for every character beyond ASCII that the program draws. Letters in a lesson's own
//! words are left alone.

/// Each stand-in, and the characters that it replaces.
const STAND_INS: [(char, &str); 22] = [
    ('-', "─−–—▃"),
    ('|', "│┃▏▎▍"),
    ('+', "┌┐└┘├┤┬┴┼╭╮╰╯✓"),
    ('#', "█▉▊▋▌▇▆▅■"),
    ('=', "━▄"),
    ('"', "▀“”"),
    ('_', "▁▂▖"),
    ('.', "·░…"),
    ('*', "●▪"),
    ('o', "○□"),
    ('@', "◆◐"),
    ('&', "◇"),
    ('^', "▲↑▴"),
    ('v', "↓▾"),
    ('>', "▸→≥"),
    ('<', "←≤"),
    ('~', "≈"),
    ('x', "×✗"),
    ('/', "÷"),
    ('X', "χ"),
    ('2', "²"),
    ('\'', "‘’"),
];

/// The stand-in for one character, if it has one.
pub fn ascii_glyph(glyph: char) -> Option<char> {
    (!glyph.is_ascii())
        .then(|| STAND_INS.iter().find(|(_, glyphs)| glyphs.contains(glyph)))?
        .map(|it| it.0)
}

/// `text` with stand-ins.
pub fn ascii_text(text: &str) -> String {
    text.chars().map(|glyph| ascii_glyph(glyph).unwrap_or(glyph)).collect()
}

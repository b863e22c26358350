//! Imports go one way.

use std::path::Path;

const LAYERS: [&str; 9] =
    ["number", "engine", "lesson", "tutor", "progress", "diagram", "export", "tui", "cli"];

fn source(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn each_layer_uses_only_those_before_it_and_the_core_knows_no_terminal() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let source = source(&Path::new("src").join(layer));
        let later = LAYERS[index + 1..].iter().map(|later| format!("crate::{later}"));
        let terminal =
            ["ratatui", "crossterm"].into_iter().filter(|_| index < 5).map(str::to_owned);
        for import in later.chain(terminal) {
            assert!(!source.contains(&import), "{layer} uses {import}");
        }
    }
}

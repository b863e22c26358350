//! The tutor beside `examples/baseline.rs`, each in turn, timed from outside.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::program::{CURSOR_HIDDEN, Program, SYNCHRONIZED_END};
use crate::{BINARY, median, milliseconds};

const ROUNDS: usize = 5;
const STARTS: usize = 11;
const QUIET: Duration = Duration::from_millis(10);
const SIDEWAYS: &[&str] = &["\x1b[C", "\x1b[D"];
const ONWARD: &[&str] = &["\x1b[6~"];
/// No key comes twice running, so most are not foreseen.
const MIXED: &[&str] =
    &["\x1b[C", "\t", "\x1b[B", "\x1b[1;2D", "p", "\x1b[A", "\x1b[D", "p", "\x1b[Z", "+", "u"];

/// A name, the arguments, the keys to press in turn, and how many presses there are.
type Case = (&'static str, &'static str, &'static [&'static str], usize);

const BASELINE: Case = ("Baseline", "", SIDEWAYS, 60);
const CASES: [Case; 10] = [
    ("Menu: ↑↓", "", &["\x1b[B", "\x1b[A"], 60),
    ("Lesson: a hunch, beside its picture", "learn jars", SIDEWAYS, 60),
    ("Lesson: a slider", "learn disease-test --step 3", SIDEWAYS, 60),
    ("Lesson: the next step", "learn disease-test", ONWARD, 9),
    ("Lesson from a file, which is checked", "learn lessons/jars.toml", SIDEWAYS, 60),
    ("Lab: a slider", "lab", SIDEWAYS, 60),
    ("Lab: a slider, several stops", "lab", &["\x1b[1;2C", "\x1b[1;2D"], 60),
    ("Lab: another diagram", "lab", &["\t", "\x1b[Z"], 60),
    ("Lab: eleven keys in turn, mostly unforeseen", "lab", MIXED, 66),
    ("Practice: the next step", "practice --seed 1", ONWARD, 7),
];

pub fn print() -> Result<()> {
    crate::build(&["--example", "baseline"])?;
    let baseline = Path::new(BINARY).with_file_name("examples").join("baseline");
    let (mut floors, mut ratios, mut wakings) = (Vec::new(), vec![Vec::new(); CASES.len()], 0.0);
    for _ in 0..ROUNDS {
        for (case, ratios) in CASES.into_iter().zip(&mut ratios) {
            let (floor, _) = measure(&baseline, BASELINE, CURSOR_HIDDEN)?;
            let (own, woken) = measure(Path::new(BINARY), case, SYNCHRONIZED_END)?;
            ratios.push([0, 1, 2].map(|it| own[it] / floor[it]));
            floors.push(floor);
            wakings += woken;
        }
    }
    let medians =
        |rows: &[[f64; 3]]| [0, 1, 2].map(|at| median(rows.iter().map(|it| it[at]).collect()));
    let [start, key, memory] = medians(&floors);
    println!("| Screen | First screen | Key to frame | Peak memory |\n|---|--:|--:|--:|");
    println!("| {} | {start:.2} ms | {key:.2} ms | {memory:.1} MiB |", BASELINE.0);
    for ((name, ..), ratios) in CASES.iter().zip(&ratios) {
        let [start, key, memory] = medians(ratios);
        println!("| {name} | {start:.2}× | {key:.2}× | {memory:.2}× |");
    }
    println!("\nWake-ups while idle: {wakings}");
    Ok(())
}

/// The time to the first screen and from a key to its frame, the peak memory, and the idle wake-ups.
fn measure(
    path: &Path,
    (_, arguments, keys, presses): Case,
    frame_end: &'static [u8],
) -> Result<([f64; 3], f64)> {
    let start = || Program::start(path, arguments, frame_end);
    let first_screen = |_| {
        let program = start()?;
        Ok(milliseconds(program.frames(Duration::ZERO)?[0].finished - program.started))
    };
    let starts = (0..STARTS).map(first_screen).collect::<Result<_>>()?;
    let mut program = start()?;
    program.frames(QUIET)?;
    let answer = |press: usize| {
        let sent = program.press(keys[press % keys.len()])?;
        Ok(milliseconds(program.frames(QUIET)?[0].finished - sent))
    };
    let answers = (0..presses).map(answer).collect::<Result<_>>()?;
    let switches_after = |pause| {
        std::thread::sleep(Duration::from_millis(pause));
        program.status("voluntary_ctxt_switches").map(|it| it.iter().sum::<f64>())
    };
    let (before, after) = (switches_after(200)?, switches_after(500)?);
    Ok(([median(starts), median(answers), program.status("VmHWM")?[0] / 1024.0], after - before))
}

//! The tutor beside `examples/baseline.rs`, timed from outside. They take turns at every start and
//! every key, because the machine's speed drifts from one second to the next.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::program::{CURSOR_HIDDEN, Program, SYNCHRONIZED_END};
use crate::{BINARY, median, milliseconds};

const ROUNDS: usize = 5;
const STARTS: usize = 21;
const QUIET: Duration = Duration::from_millis(10);
/// Time for the last change to reach a busy disk, and then the time for which nothing should wake.
const SAVING: Duration = Duration::from_secs(1);
const IDLE: Duration = Duration::from_millis(500);
const SIDEWAYS: &[&str] = &["\x1b[C", "\x1b[D"];
const ONWARD: &[&str] = &["\x1b[6~"];
/// No key comes twice running, so most are not foreseen.
const MIXED: &[&str] =
    &["\x1b[C", "\t", "\x1b[B", "\x1b[1;2D", "p", "\x1b[A", "\x1b[D", "p", "\x1b[Z", "+", "u"];

/// A name, the arguments, the keys to press in turn, and how many presses there are.
type Case = (&'static str, &'static str, &'static [&'static str], usize);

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
            let ([floor, own], woken) = measure(&baseline, case)?;
            ratios.push([0, 1, 2].map(|it| own[it] / floor[it]));
            floors.push(floor);
            wakings += woken;
        }
    }
    let [start, key, memory] = medians(&floors);
    println!("| Screen | First screen | Key to frame | Peak memory |\n|---|--:|--:|--:|");
    println!("| Baseline | {start:.2} ms | {key:.2} ms | {memory:.1} MiB |");
    for ((name, ..), ratios) in CASES.iter().zip(&ratios) {
        let [start, key, memory] = medians(ratios);
        println!("| {name} | {start:.2}× | {key:.2}× | {memory:.2}× |");
    }
    println!("\nWake-ups while idle: {wakings}");
    Ok(())
}

/// The median of each column.
fn medians<const N: usize>(rows: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|at| median(rows.iter().map(|it| it[at]).collect()))
}

/// For the baseline and then the tutor: the time to the first screen, the time from a key to its frame,
/// and the peak memory. And how often the tutor woke while idle.
fn measure(baseline: &Path, (_, arguments, keys, presses): Case) -> Result<([[f64; 3]; 2], f64)> {
    let start_baseline = || Program::start(baseline, "", CURSOR_HIDDEN);
    let start_tutor = || Program::start(Path::new(BINARY), arguments, SYNCHRONIZED_END);
    let first_screen = |program: Program| -> Result<f64> {
        Ok(milliseconds(program.frames(Duration::ZERO)?[0].finished - program.started))
    };
    let both = |_| Ok([first_screen(start_baseline()?)?, first_screen(start_tutor()?)?]);
    let starts = medians(&(0..STARTS).map(both).collect::<Result<Vec<_>>>()?);

    let (mut bare, mut tutor) = (start_baseline()?, start_tutor()?);
    bare.frames(QUIET)?;
    tutor.frames(QUIET)?;
    let answer = |program: &mut Program, keys: &[&str], press: usize| -> Result<f64> {
        let sent = program.press(keys[press % keys.len()])?;
        Ok(milliseconds(program.frames(QUIET)?[0].finished - sent))
    };
    let both = |press| Ok([answer(&mut bare, SIDEWAYS, press)?, answer(&mut tutor, keys, press)?]);
    let answers = medians(&(0..presses).map(both).collect::<Result<Vec<_>>>()?);

    let switches_after = |pause| {
        std::thread::sleep(pause);
        tutor.status("voluntary_ctxt_switches").map(|it| it.iter().sum::<f64>())
    };
    let (before, after) = (switches_after(SAVING)?, switches_after(IDLE)?);
    let peaks = [bare.status("VmHWM")?[0], tutor.status("VmHWM")?[0]];
    Ok(([0, 1].map(|it| [starts[it], answers[it], peaks[it] / 1024.0]), after - before))
}

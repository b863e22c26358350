//! Finds a way to meet a goal with the keys that the learner has.

use super::{Bench, Move};
use crate::engine::ladder::Direction;
use crate::lesson::{Condition, Sliders, Step};

/// More presses of one key than any fair goal needs.
const MAX_PRESSES: usize = 120;
/// More sliders than this are not searched.
const MAX_SLIDERS: usize = 24;

/// The bench after the fewest presses of one key that meet `goal`, and what was done, in words.
pub fn solve_goal(step: &Step, goal: &Condition) -> Option<(Bench, String)> {
    let names = step.situation().names();
    let search = |press: &dyn Fn(&mut Bench) -> bool| {
        let mut bench = Bench::for_step(step);
        for presses in 1..=MAX_PRESSES {
            if !press(&mut bench) {
                break;
            } else if goal.holds(bench.situations()) {
                return Some((presses, bench));
            }
        }
        None
    };
    let mut found = Vec::new();
    for &given in step.movable.iter().take(MAX_SLIDERS).filter(|_| step.sliders == Sliders::Live) {
        for direction in [Direction::Up, Direction::Down] {
            let slid = search(&|bench| bench.slide(given, &Move::By(direction, 1)).is_ok());
            found.extend(slid.and_then(|(presses, bench)| {
                let label = bench.situation().scenario().label(given);
                let how = format!("Set “{label}” to {}.", bench.setting(given)?);
                Some((presses, bench, how))
            }));
        }
    }
    for (outcome, name) in names.outcomes().iter().enumerate().filter(|_| step.tools.observe) {
        found.extend(search(&|bench| bench.observe(outcome).is_ok()).map(|(presses, bench)| {
            let times = if presses == 1 { "once".to_owned() } else { format!("{presses} times") };
            (presses, bench, format!("Observe “{}” {times}.", name.text))
        }));
    }
    found.into_iter().min_by_key(|(presses, ..)| *presses).map(|(_, bench, how)| (bench, how))
}

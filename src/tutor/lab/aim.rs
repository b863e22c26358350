//! "What would it take?": a typed result, and what is said of the search for it.

use super::Lab;
use crate::engine::Value;
use crate::number::{
    BareNumberAs, Probability, read_number, read_probability, read_signed_number, show,
};
use crate::scenario::{Scenario, SliderSolution, SliderValueKind, literal};
use crate::tutor::{Activity, NumberKind, Reply, ScenarioChange, SliderMove};

impl Lab {
    /// Moves a slider to where it gives the result in `text`, if anywhere does.
    pub(super) fn aim(&mut self, slider: usize, text: &str) -> Reply {
        let solution = match find(text, slider, self.scenario()) {
            Ok(solution) => solution,
            Err(reason) => return Reply::refusing(reason),
        };
        let label = self.scenario().label(slider);
        let (number, is_exact) = match solution {
            SliderSolution::Exact(number) => (number, true),
            SliderSolution::Rounded(number) => (number, false),
            SliderSolution::OutOfReach(number) => {
                let nearest = self.scenario().moved(slider, &number).map(|it| {
                    format!(
                        ". The nearest is {}, at {}",
                        it.in_brief(it.question()),
                        it.setting_figure(slider, &number)
                    )
                });
                return Reply::refusing(format!(
                    "“{label}” cannot do that alone{}",
                    nearest.unwrap_or_default()
                ));
            }
            SliderSolution::TooExtreme => {
                return Reply::refusing(format!(
                    "“{label}” could do that only at a value too extreme to aim at"
                ));
            }
        };
        self.dialog = None;
        match self.adjust(&ScenarioChange::Slide(slider, SliderMove::To(number))) {
            Reply::Done => Reply::Notice(arrival(slider, is_exact, self.scenario())),
            refusal => refusal,
        }
    }
}

fn find(text: &str, slider: usize, scenario: &Scenario) -> Result<SliderSolution, String> {
    if scenario.value(scenario.question()) == Value::Open {
        return Err("the givens leave the answer open, so there is no one result to aim".to_owned());
    }
    let target = match NumberKind::of(scenario.question()) {
        // A bare number is odds to 1, whether its comma marks decimals or thousands.
        NumberKind::Odds if text.trim().replace(',', "").parse::<f64>().is_ok() => {
            let odds = read_number(text).map_err(|error| error.to_string())?;
            Ok(Probability::from_odds(&odds).ok_or("odds cannot be negative")?.ratio().clone())
        }
        NumberKind::Probability | NumberKind::Odds => {
            read_probability(text, BareNumberAs::Percent).map(|it| it.value.ratio().clone())
        }
        NumberKind::Count => read_number(text),
        NumberKind::Plain => read_signed_number(text),
    };
    scenario.aim(slider, &target.map_err(|error| error.to_string())?).ok_or_else(|| {
        format!("the question has no one answer, wherever “{}” stands", scenario.label(slider))
    })
}

/// What to say of a slider that has been moved to meet an aim.
fn arrival(slider: usize, is_exact: bool, scenario: &Scenario) -> String {
    let (label, number) = (scenario.label(slider), scenario.setting(slider));
    let shown = scenario.setting_figure(slider, &number);
    let quantity = &scenario.sliders()[slider].quantity;
    let in_full = literal(quantity, &number);
    let result = scenario.in_brief(scenario.question());
    if !is_exact && SliderValueKind::of(quantity) == SliderValueKind::Count {
        format!("“{label}” at {shown} gives {result}. That is the nearest whole count.")
    } else if !is_exact {
        format!(
            "“{label}” at {in_full} gives {result}. That is rounded from a value too long to write."
        )
    } else if show::decimal(&number.value, 4).is_exact() || in_full == shown.to_string() {
        format!("“{label}” at exactly {shown} gives {result}.")
    } else {
        format!("“{label}” at exactly {in_full} ({shown}) gives {result}.")
    }
}

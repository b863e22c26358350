//! A game in words, buttons and a table of scores.

use super::round::{Decision, Evidence, TOP_SCORE};
use super::{GameMove, LONG_RUN, Phase, Playing, belief};
use crate::chart::{Bar, Chart, ChartForm, Mark, Role, Table, TableRow};
use crate::lesson::Step;
use crate::number::{Figure, Ratio, show, sum};
use crate::text::{Emphasis, Prose, capitalized};
use crate::tutor::{Input, TaskView};

impl Playing {
    /// Each move that has a button now, with its words.
    pub fn moves(&self) -> Vec<(String, GameMove)> {
        match &self.phase {
            Phase::Choosing(chosen) => {
                let selection = &self.game.choose[chosen.len()];
                let values = self.scenario.vocabulary().variables()[selection.variable]
                    .values
                    .iter()
                    .enumerate();
                values
                    .map(|(at, name)| {
                        (
                            capitalized(format!("{} {}", selection.button, name.text).trim()),
                            GameMove::Choose(at),
                        )
                    })
                    .collect()
            }
            Phase::Deciding(_, seen) => {
                let actions = self
                    .scenario
                    .actions()
                    .iter()
                    .enumerate()
                    .map(|(at, it)| (capitalized(&it.name), GameMove::Act(at)));
                let priced = seen.on_offer(&self.game).map(|(at, look)| {
                    let price = if look.price.is_zero() {
                        String::new()
                    } else {
                        format!(" (costs {})", show::number(&look.price))
                    };
                    (look.button.clone() + &price, GameMove::Look(at))
                });
                actions.chain(priced).collect()
            }
            Phase::Revealed(..) => vec![
                ("Another round".to_owned(), GameMove::Again),
                (format!("Play {LONG_RUN}"), GameMove::LongRun),
            ],
        }
    }

    /// What has happened in this round, and what is asked now.
    pub fn view(&self, step: &Step) -> TaskView {
        let own = step.prompt.render(&step.scenarios);
        let prompt = match &self.phase {
            Phase::Choosing(chosen) => self.game.choose[chosen.len()].prompt.as_str().into(),
            Phase::Deciding(_, seen) if !step.prompt.is_empty() => {
                self.news(&Evidence::default(), seen, "Seen", step).then(own)
            }
            Phase::Deciding(_, seen) => {
                let subject = self.scenario.vocabulary().write_event(&self.scenario.focus().event);
                let question = if self.takes_a_bet() {
                    format!("How likely is “{subject}”?")
                } else {
                    "What will you do?".to_owned()
                };
                self.news(&Evidence::default(), seen, "Seen", step).then(question.into())
            }
            Phase::Revealed(round, [own, best]) => {
                let scores = self.own.last().map_or_default(Vec::as_slice);
                let plays = [("You", own), ("Bayes' rule", best)].into_iter().zip(scores);
                let truth =
                    self.news(&own.0, &round.revealed(&own.0, &self.game), "The truth", step);
                plays.fold(truth, |prose, ((who, play), score)| {
                    prose.then(self.play(who, play, score))
                })
            }
        };
        TaskView {
            prompt,
            input: if self.takes_a_bet() { Input::Estimate("Your bet") } else { Input::Press },
        }
    }

    /// What `now` adds to `before`: in the author's sentences if any apply, or else as a list.
    fn news(&self, before: &Evidence, now: &Evidence, lead: &str, step: &Step) -> Prose {
        let (model, [old, new]) =
            (self.scenario.model(), [before, now].map(|it| it.event(&self.scenario)));
        let sayings = self
            .game
            .says
            .iter()
            .filter(|(when, _)| model.is_within(&new, when) && !model.is_within(&old, when));
        sayings.map(|(_, text)| text.render(&step.scenarios)).reduce(Prose::then).unwrap_or_else(
            || {
                let added = now.0.iter().enumerate().flat_map(|(variable, values)| {
                    values
                        .iter()
                        .skip(before.0.get(variable).map_or(0, Vec::len))
                        .map(move |value| (variable, *value))
                });
                let names: Vec<String> = added
                    .map(|(variable, value)| {
                        self.scenario.vocabulary().write_value(variable, value)
                    })
                    .collect();
                let mut prose = Prose::default();
                if !names.is_empty() {
                    prose.push(&format!("{lead}: "), None);
                    prose.push(&names.join(", "), Some(Emphasis::Figure));
                    prose.push(".", None);
                }
                prose
            },
        )
    }

    /// `You looked once more, chose to treat, and scored −11.`
    fn play(&self, who: &str, (seen, decision): &(Evidence, Decision), score: &Ratio) -> Prose {
        let looks =
            match (0..self.game.on_request.len()).map(|at| seen.bought(at, &self.game)).sum() {
                0 => String::new(),
                1usize => "paid to see 1 more, ".to_owned(),
                looks => format!("paid to see {looks} more, "),
            };
        let fair = belief(seen, &self.scenario);
        let done = match decision {
            Decision::Act(at) => format!("chose “{}”", self.scenario.actions()[*at].name),
            Decision::Bet(bet) if show::percent(bet) == show::percent(&fair) => {
                format!(
                    "bet {}{}",
                    show::percent(bet),
                    if *score < Ratio::ZERO { ", a fair bet that lost" } else { "" }
                )
            }
            Decision::Bet(bet) => {
                format!("bet {} where your clues gave {}", show::percent(bet), show::percent(&fair))
            }
        };
        let mut prose = Prose::from(format!("{who} {looks}{done}, and scored "));
        prose.push(&show::number(score).to_string(), Some(Emphasis::Figure));
        prose.push(".", None);
        prose
    }

    /// Everyone's total in the learner's rounds, and in as much of a long run as has gone by at `moment`.
    pub fn scores(&self, moment: f64) -> Chart {
        let long_run = &self.long_run
            [..self.long_run.len().saturating_sub(((1.0 - moment) * LONG_RUN as f64) as usize)];
        let total = |rounds: &[Vec<Ratio>], at: usize| {
            (!rounds.is_empty()).then(|| sum(rounds.iter().map(|it| &it[at])))
        };
        let names = ["You", "Bayes' rule"]
            .map(str::to_owned)
            .into_iter()
            .chain(self.fixed_ways().into_iter().map(|it| it.0));
        let totals: Vec<_> = names
            .enumerate()
            .map(|(at, name)| {
                (name, [total(&self.own, at), at.checked_sub(1).and_then(|it| total(long_run, it))])
            })
            .collect();

        // Bars are of the score in an average round, out of the most that a round can pay or has cost.
        let average = |[own, long]: &[Option<Ratio>; 2]| {
            let per = |total: &Option<Ratio>, rounds: usize| {
                Some(total.as_ref()?.to_f64().value() / rounds as f64)
            };
            per(long, long_run.len()).or(per(own, self.own.len()))
        };
        let gains = self
            .scenario
            .actions()
            .iter()
            .map(|it| sum(it.pays.iter().map(|it| &it.1).filter(|it| **it > Ratio::ZERO)));
        let best = gains.max().unwrap_or(TOP_SCORE.into()).to_f64().value();
        let reach = if best > 0.0 {
            best
        } else {
            totals.iter().filter_map(|it| average(&it.1)).fold(-1e-9, f64::min)
        };
        let row = |(at, (name, totals)): (usize, (String, [Option<Ratio>; 2]))| {
            let role = [Role::Counted, Role::Rest].get(at).copied().unwrap_or(Role::Outside);
            let span = average(&totals).map(|it| [(it / reach).clamp(0.0, 1.0); 2]);
            let cell = |(total, rounds): (Option<Ratio>, usize)| {
                let figure = total.map_or(Figure::Open, |it| {
                    Figure::Known(show::number(&it)).followed_by(&format!(
                        "in {rounds} round{}",
                        if rounds == 1 { "" } else { "s" }
                    ))
                });
                Some(Mark::from(figure))
            };
            TableRow {
                bar: Some(Bar {
                    name: name.clone(),
                    mark: Mark { role, ..Figure::Open.into() },
                    span,
                    around: None,
                }),
                cells: totals.into_iter().zip([self.own.len(), long_run.len()]).map(cell).collect(),
                name,
                remark: String::new(),
            }
        };
        let round = self.own.len() + usize::from(!matches!(self.phase, Phase::Revealed(..)));
        let caption = if round > self.game.rounds {
            format!("round {round}")
        } else {
            format!("round {round} of {}", self.game.rounds)
        };
        let table =
            Table { rows: totals.into_iter().enumerate().map(row).collect(), ..Table::default() };
        Chart::new(
            match self.scenario.actions() {
                [] => "Scores: sure and right wins 100, sure and wrong loses 300",
                _ if best > 0.0 => "Scores",
                _ => "Scores: a longer bar is a greater cost",
            },
            ChartForm::Table(table),
        )
        .captioned(caption)
    }
}
